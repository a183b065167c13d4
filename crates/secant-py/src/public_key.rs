//! `PublicKey` and `PreparedKey`.

use std::hash::{Hash, Hasher};

use pyo3::{prelude::*, types::PyBytes};
use secant::{
    Error, KeyFile, Mistake, Signature,
    bip340::XOnlyKey,
    formats::SignatureFormat,
    signing::{Hashing, Policy, Rejection},
};

use crate::{
    Any, argument,
    curve::{self, Curve},
    data::{Data, large_bytes},
    error::{InvalidSignature, blame, blame_key, blame_signature, invalid},
    integer, key_file,
    message::Signed,
    point::Point,
    signature::Kind,
    wiping::wiped,
};

/// A public key: a point of order n on its curve. Keys compare, hash and pickle.
#[pyclass(module = "secant", frozen, subclass, eq, hash)]
pub struct PublicKey {
    pub key: secant::PublicKey,
    /// Only a `PreparedKey` has one.
    table: Option<Box<secant::PreparedKey>>,
}

/// A PublicKey with a table of its multiples, from `PublicKey.prepare`. It verifies sooner.
#[pyclass(module = "secant", frozen, extends = PublicKey)]
pub struct PreparedKey {
    /// The bytes in the table.
    #[pyo3(get)]
    size: usize,
}

/// An ECDSA signature that has yet to be decoded, which is work for a detached thread.
struct Claim<'a> {
    curve: &'a secant::Curve,
    bytes: Data,
    format: SignatureFormat,
    hashing: Hashing,
}

impl<'a> Claim<'a> {
    fn new(
        curve: &'a secant::Curve,
        signature: &Any,
        hash: Option<&Any>,
        format: &str,
    ) -> PyResult<Self> {
        let format = argument::named("format", format)?;
        Ok(Self {
            curve,
            bytes: Data::new("signature", signature)?,
            format,
            hashing: Hashing::of_ecdsa(argument::any_hash(hash)?, Some(format)),
        })
    }

    fn message(&self, message: &Any) -> PyResult<Signed<'_>> {
        Signed::message(message, &self.hashing)
    }

    fn digest(&self, digest: &Any) -> PyResult<Signed<'_>> {
        Signed::digest(digest, &self.hashing, self.curve)
    }

    fn examine<T: Send>(
        &self,
        py: Python,
        signed: &Signed,
        work: impl FnOnce(&[u8], &Signature) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let result = py.detach(|| {
            let signature = self.format.read(self.curve, &self.bytes)?;
            signed.with_digest(self.curve, None, |digest| work(digest, &signature))
        });
        result.map_err(blame_signature)
    }

    fn signers(&self, py: Python, signed: &Signed) -> PyResult<Vec<PublicKey>> {
        self.examine(py, signed, |digest, signature| {
            let keys = Vec::from_iter(signature.recover(digest)?.map(PublicKey::from));
            if keys.is_empty() {
                signature.check_hint()?;
            }
            Ok(keys)
        })
    }
}

#[pymethods]
impl PublicKey {
    /// Reads SPKI, an X.509 certificate, chain or request, JWK, COSE, OpenSSH or an unencrypted private key.
    ///
    /// `data` is bytes, a str or a JWK's dict. The format is recognised by content. A bare point, in binary, hex or base64, needs `curve`;
    /// any other key must agree with it. A certificate's signature and dates are not checked.
    ///
    /// A bare number is refused, as it may be a private scalar or an x; with `scheme="bip340"` it is an x. A
    /// key that brings a curve on which its sender could forge is refused, unless `curve` is that curve.
    #[staticmethod]
    #[pyo3(signature = (data, curve=None, *, scheme="ecdsa"))]
    fn load<'py>(
        py: Python<'py>,
        data: &Any,
        curve: Option<&Any>,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
    ) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let hashing = Kind::new(scheme, None, None, None)?.hashing;
            let curve = hashing
                .curve(curve::resolve_any(curve)?)
                .map_err(|error| blame("curve", error))?;
            let take = |file: &KeyFile| hashing.scheme().public_key(file);
            key_file::load(data, None, curve, &take).map(Self::from)
        })
    }

    /// Reads BIP340's 32 bytes: the point of secp256k1 with this x and an even y.
    #[staticmethod]
    fn from_x_only(data: &Any) -> PyResult<Self> {
        let key = XOnlyKey::from_bytes(&Data::new("data", data)?)
            .map_err(|error| blame_key("data", error))?;
        Ok(key.as_public_key().clone().into())
    }

    /// The 32 bytes of x, for BIP340.
    fn to_x_only(&self) -> PyResult<Vec<u8>> {
        Ok(self.x_only()?.to_bytes().into())
    }

    /// BIP340's key plus `tweak` times G, and whether that sum has an odd y. `tweak` has 32 bytes.
    fn add_tweak(&self, tweak: &Any) -> PyResult<(Self, bool)> {
        let tweaked = self.x_only()?.add_tweak(&Data::new("tweak", tweak)?);
        let (key, is_odd) = tweaked.map_err(|error| blame("tweak", error))?;
        Ok((key.as_public_key().clone().into(), is_odd))
    }

    /// The tweak that makes Taproot's output key of this one (BIP341), for a tree of scripts or for none.
    #[pyo3(signature = (merkle_root=None))]
    fn taproot_tweak(&self, merkle_root: Option<&Any>) -> PyResult<Vec<u8>> {
        let root = merkle_root
            .map(|root| Data::new("merkle_root", root))
            .transpose()?;
        let root = root.as_deref().map(TryInto::try_into).transpose();
        let root = root.map_err(|_| invalid("merkle_root", "it must have 32 bytes"))?;
        Ok(self.x_only()?.taproot_tweak(root).into())
    }

    /// Reads a SEC 1 point, compressed or not, and nothing else.
    #[staticmethod]
    fn from_bytes(py: Python, curve: &Any, data: &Any) -> PyResult<Self> {
        let (curve, data) = (curve::resolve(curve)?, Data::new("data", data)?);
        let key = py.detach(|| secant::PublicKey::from_sec1(curve, &data));
        key.map(Self::from)
            .map_err(|error| blame_key("data", error))
    }

    /// The keys under which `signature` is valid for `message`.
    ///
    /// A "der" or "raw" signature usually gives two, and any other at most one. Any signature
    /// gives some key, so this proves nothing until the key is recognised.
    #[staticmethod]
    #[pyo3(signature = (curve, signature, message, *, hash=None, format="der"))]
    fn recover(
        curve: &Any,
        signature: &Any,
        message: &Any,
        hash: Option<&Any>,
        #[pyo3(from_py_with = argument::format)] format: &str,
    ) -> PyResult<Vec<Self>> {
        let curve = curve::resolve(curve)?;
        let claim = Claim::new(&curve, signature, hash, format)?;
        claim.signers(message.py(), &claim.message(message)?)
    }

    /// As `recover`, from a digest.
    #[staticmethod]
    #[pyo3(signature = (curve, signature, digest, *, format="der"))]
    fn recover_digest(
        curve: &Any,
        signature: &Any,
        digest: &Any,
        #[pyo3(from_py_with = argument::format)] format: &str,
    ) -> PyResult<Vec<Self>> {
        let curve = curve::resolve(curve)?;
        let claim = Claim::new(&curve, signature, None, format)?;
        claim.signers(digest.py(), &claim.digest(digest)?)
    }

    /// The SEC 1 point.
    #[pyo3(signature = (*, compressed=false))]
    fn to_bytes(&self, #[pyo3(from_py_with = argument::compressed)] compressed: bool) -> Vec<u8> {
        self.key.to_sec1(compressed).to_vec()
    }

    /// The key as "pem" or "der" (SPKI), "jwk", "ssh", "hex" (the SEC 1 point) or "c" (an array).
    ///
    /// "prepared" and "prepared-c" add multiples of it, for firmware that keeps them in flash.
    /// On secp256k1 also as "x-only" (in hex), or as its "ethereum" or "bitcoin" (P2PKH) address. `explicit`
    /// spells a named curve out.
    #[pyo3(signature = (format="pem", *, compressed=false, explicit=false))]
    fn export(
        &self,
        #[pyo3(from_py_with = argument::format)] format: &str,
        #[pyo3(from_py_with = argument::compressed)] compressed: bool,
        #[pyo3(from_py_with = argument::explicit)] explicit: bool,
    ) -> PyResult<Vec<u8>> {
        key_file::export_public(&self.key, format, compressed, explicit)
    }

    /// The curve that the key is on.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.key.curve().clone())
    }

    /// The key's point.
    #[getter]
    fn point(&self) -> Point {
        Point((&self.key).into())
    }

    /// Returns None if `signature` is this key's for `message`, and else raises InvalidSignature.
    ///
    /// The keywords are as for `SecretKey.sign`; the scheme and the format are never guessed. `low_s`
    /// refuses an s above n/2.
    #[pyo3(signature = (signature, message, *, hash=None, format=None, low_s=false, scheme="ecdsa", id=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn verify(
        &self,
        signature: &Any,
        message: &Any,
        hash: Option<&Any>,
        format: Option<&Any>,
        #[pyo3(from_py_with = argument::low_s)] low_s: bool,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
        id: Option<&Any>,
    ) -> PyResult<()> {
        let kind = Kind::new(scheme, id, hash, format)?.on(self.key.curve())?;
        let (bytes, policy) = (Data::new("signature", signature)?, kind.policy(low_s)?);
        let signed = Signed::message(message, &kind.hashing)?;
        message.py().detach(|| self.judge(&bytes, &signed, policy))
    }

    /// As `verify`, for a digest that `SecretKey.sign_digest` would take.
    ///
    /// Hash the message yourself. Anyone can make a valid signature of a digest that they may choose.
    #[pyo3(signature = (signature, digest, *, format=None, low_s=false, scheme="ecdsa"))]
    fn verify_digest(
        &self,
        signature: &Any,
        digest: &Any,
        format: Option<&Any>,
        #[pyo3(from_py_with = argument::low_s)] low_s: bool,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
    ) -> PyResult<()> {
        let kind = Kind::new(scheme, None, None, format)?.on(self.key.curve())?;
        let (bytes, policy) = (Data::new("signature", signature)?, kind.policy(low_s)?);
        let signed = Signed::digest(digest, &kind.hashing, self.key.curve())?;
        digest.py().detach(|| self.judge(&bytes, &signed, policy))
    }

    /// As `verify`, for the file at a path or the rest of an open binary file.
    #[pyo3(signature = (signature, file, *, hash=None, format=None, low_s=false, scheme="ecdsa", id=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn verify_file(
        &self,
        signature: &Any,
        file: &Any,
        hash: Option<&Any>,
        format: Option<&Any>,
        #[pyo3(from_py_with = argument::low_s)] low_s: bool,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
        id: Option<&Any>,
    ) -> PyResult<()> {
        let kind = Kind::new(scheme, id, hash, format)?.on(self.key.curve())?;
        let (bytes, policy) = (Data::new("signature", signature)?, kind.policy(low_s)?);
        let signed = Signed::file(
            file,
            &kind.hashing,
            self.key.curve(),
            Some(&|| self.key.clone()),
        )?;
        file.py().detach(|| self.judge(&bytes, &signed, policy))
    }

    /// After a failed `verify`, the usual mistakes that account for it, in a sentence; or None.
    ///
    /// It tries other hashes and line endings, and r and s swapped or reversed, which takes about a
    /// hundred verifications. `signature` is DER, raw or hinted. It is a lead for a person: the
    /// signature is still invalid.
    #[pyo3(signature = (signature, message, *, hash=None))]
    fn explain(
        &self,
        py: Python,
        signature: &Any,
        message: &Any,
        hash: Option<&Any>,
    ) -> PyResult<Option<String>> {
        let (signature, message) = (
            Data::new("signature", signature)?,
            Data::new("message", message)?,
        );
        let hash = argument::hash(hash, self.key.curve())?;
        Ok(in_words(
            py.detach(|| self.key.explain(&message, hash, &signature)),
        ))
    }

    /// As `explain`, where only the digest is known.
    fn explain_digest(
        &self,
        py: Python,
        signature: &Any,
        digest: &Any,
    ) -> PyResult<Option<String>> {
        let (curve, signature) = (self.key.curve(), Data::new("signature", signature)?);
        let signed = Signed::digest(digest, &Hashing::of_ecdsa(None, None), curve)?;
        Ok(in_words(py.detach(|| {
            signed.with_digest(curve, None, |digest| {
                self.key.explain_digest(digest, &signature)
            })
        })))
    }

    /// Verifies a signature, and rewrites it as "hinted" or "star", which verify sooner.
    #[pyo3(signature = (signature, message, *, hash=None, format="der", to="hinted"))]
    fn add_hint(
        &self,
        signature: &Any,
        message: &Any,
        hash: Option<&Any>,
        #[pyo3(from_py_with = argument::format)] format: &str,
        #[pyo3(from_py_with = argument::to)] to: &str,
    ) -> PyResult<Vec<u8>> {
        let claim = Claim::new(self.key.curve(), signature, hash, format)?;
        self.complete(message.py(), &claim, &claim.message(message)?, to)
    }

    /// As `add_hint`, from a digest.
    #[pyo3(signature = (signature, digest, *, format="der", to="hinted"))]
    fn add_hint_digest(
        &self,
        signature: &Any,
        digest: &Any,
        #[pyo3(from_py_with = argument::format)] format: &str,
        #[pyo3(from_py_with = argument::to)] to: &str,
    ) -> PyResult<Vec<u8>> {
        let claim = Claim::new(self.key.curve(), signature, None, format)?;
        self.complete(digest.py(), &claim, &claim.digest(digest)?, to)
    }

    /// The same key with a table of at most `max_size` bytes, for verifying many signatures.
    ///
    /// By default it is the fastest table, of up to 330 kB on P-256 and 1.6 MB on P-521.
    #[pyo3(signature = (max_size=None))]
    fn prepare(&self, py: Python, max_size: Option<&Any>) -> PyResult<Py<PreparedKey>> {
        let max_size = max_size
            .map(|size| integer::small("max_size", size))
            .transpose()?;
        let table = py.detach(|| match max_size {
            Some(size) => secant::PreparedKey::new(&self.key, size),
            None => self.key.prepare(),
        });
        let prepared = PreparedKey { size: table.size() };
        let base = Self {
            key: self.key.clone(),
            table: Some(Box::new(table)),
        };
        Py::new(py, PyClassInitializer::from(base).add_subclass(prepared))
    }

    /// Encrypts a message to this key.
    ///
    /// `scheme` is "iso18033", "ecaes", "hpke", "bouncycastle", "apple", "apple-variable-iv",
    /// "suci-b", "eciespy" or "sm2". `label` is authenticated but not sent; some schemes take none.
    #[pyo3(signature = (message, *, scheme="iso18033", label=None))]
    fn encrypt<'py>(
        &self,
        message: &Any<'py>,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
        label: Option<&Any>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, message) = (message.py(), Data::new("message", message)?);
        let (scheme, label) = (
            argument::scheme_named(scheme)?,
            Data::or_empty("label", label)?,
        );
        let ciphertext = py.detach(|| scheme.encrypt(&self.key, &label, &message));
        large_bytes(py, &ciphertext.map_err(|error| blame("message", error))?)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (Curve, Vec<u8>))> {
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        Ok((from_bytes, (self.curve(), self.to_bytes(false))))
    }

    fn __repr__(&self) -> String {
        let class = if self.table.is_some() {
            "PreparedKey"
        } else {
            "PublicKey"
        };
        format!(
            "<secant.{class} {} {:x}>",
            self.key.curve(),
            self.key.to_sec1(true)
        )
    }
}

#[pymethods]
impl PreparedKey {
    /// The table is built again, not stored: one from outside could not be trusted.
    fn __reduce__<'py>(slf: &Bound<'py, Self>) -> PyResult<(Any<'py>, (PublicKey, usize))> {
        let prepare = slf.py().get_type::<PublicKey>().getattr("prepare")?;
        let key = slf.as_super().get().key.clone();
        Ok((prepare, (key.into(), slf.get().size)))
    }
}

impl PublicKey {
    fn x_only(&self) -> PyResult<XOnlyKey> {
        XOnlyKey::from_public_key(&self.key).map_err(|error| blame_key("self", error))
    }

    fn judge(&self, signature: &[u8], signed: &Signed, policy: Policy) -> PyResult<()> {
        let (key, table) = (&self.key, self.table.as_deref());
        let read = policy
            .read_exactly(key.curve(), signature)
            .map_err(blame_signature)?;
        let verify = |digest: &[u8]| policy.verify((key, table), digest, &read);
        let verdict = signed.with_digest(key.curve(), Some(&|| key.clone()), verify);
        verdict.map_err(|rejection| match rejection {
            Rejection::HighS => {
                InvalidSignature::new_err("signature: its s is above n/2, which low_s refuses")
            }
            Rejection::Mismatch(error) => blame_signature(error),
        })
    }

    fn complete(&self, py: Python, claim: &Claim, signed: &Signed, to: &str) -> PyResult<Vec<u8>> {
        let to: SignatureFormat = argument::named("to", to)?;
        claim.examine(py, signed, |digest, signature| {
            Ok(to
                .write(&self.key.complete_signature(digest, signature)?)?
                .to_vec())
        })
    }
}

fn in_words(mistakes: Vec<Mistake>) -> Option<String> {
    (!mistakes.is_empty()).then(|| Mistake::sentence(&mistakes))
}

impl From<secant::PublicKey> for PublicKey {
    fn from(key: secant::PublicKey) -> Self {
        Self { key, table: None }
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.key.to_sec1(false));
    }
}
