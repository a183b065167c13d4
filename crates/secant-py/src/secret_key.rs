//! `SecretKey`.

use std::ffi::CString;

use pyo3::{exceptions::PyTypeError, prelude::*, types::PyBytes};
use secant::{KeyFile, bip340::SigningKey, mqv::Ephemeral};
use zeroize::Zeroizing;

use crate::{
    Any, argument,
    curve::{self, Curve},
    data::Data,
    error::{WeakCurveWarning, blame, blame_key, general, invalid},
    integer, key_file,
    message::Signed,
    public_key::PublicKey,
    scalar::Scalar,
    signature::Kind,
    wiping::wiped,
};

/// A private key. It does not print or pickle, and is wiped when freed.
#[pyclass(module = "secant", frozen)]
pub struct SecretKey(pub secant::SecretKey);

#[pymethods]
impl SecretKey {
    /// Makes a key from the system's random source, on P-256 by default.
    ///
    /// A curve of less than 112 bits of strength gives a WeakCurveWarning.
    #[staticmethod]
    #[pyo3(signature = (curve=None))]
    fn generate<'py>(py: Python<'py>, curve: Option<&Any>) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let curve = curve.map_or(Ok(secant::Curve::P256), curve::resolve)?;
            let (strength, least) = (curve.strength(), secant::Curve::LEAST_STRENGTH);
            if strength < least {
                let warning =
                    format!("{curve} has about {strength} bits of strength; new keys need {least}");
                PyErr::warn(
                    py,
                    &py.get_type::<WeakCurveWarning>(),
                    &CString::new(warning)?,
                    1,
                )?;
            }
            secant::SecretKey::generate(curve)
                .map(Self)
                .map_err(general)
        })
    }

    /// Reads PKCS#8, SEC 1, PKCS#12, JWK, COSE or OpenSSH, encrypted or not: bytes, a str or a JWK's dict.
    ///
    /// The format is recognised by content. A bare scalar, in binary, hex or base64, needs `curve`;
    /// any other key must agree with it. A `password` for a key that is not encrypted is an error.
    #[staticmethod]
    #[pyo3(signature = (data, password=None, curve=None))]
    fn load<'py>(
        py: Python<'py>,
        data: &Any,
        password: Option<&Any>,
        curve: Option<&Any>,
    ) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            key_file::load(
                data,
                password,
                curve::resolve_any(curve)?,
                &KeyFile::secret_key,
            )
            .map(Self)
        })
    }

    /// Reads a big-endian scalar in [1, n − 1] at its full width, with or without a sign byte.
    #[staticmethod]
    fn from_bytes<'py>(py: Python<'py>, curve: &Any, data: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let key =
                secant::SecretKey::from_bytes(curve::resolve(curve)?, &Data::new("data", data)?);
            key.map(Self).map_err(|error| blame_key("data", error))
        })
    }

    /// The key whose scalar is `value`, in [1, n − 1].
    #[staticmethod]
    fn from_int<'py>(py: Python<'py>, curve: &Any, value: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let curve = curve::resolve(curve)?;
            let bytes = integer::natural("value", value, curve.order_bytes())?;
            let key = match bytes.len() > curve.order_bytes() {
                true => Err(secant::Error::SecretKeyOutOfRange),
                false => secant::SecretKey::from_bytes(curve, &bytes),
            };
            key.map(Self).map_err(|error| blame_key("value", error))
        })
    }

    /// The scalar, big-endian and as wide as n.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        wiped(py, || Ok(PyBytes::new(py, &self.0.to_bytes())))
    }

    /// The key as "pem" or "der" (PKCS#8), "sec1" (PEM), "jwk", "ssh", "hex" or "c" (an array).
    ///
    /// `password` encrypts "pem", "der" and "ssh". `explicit` spells a named curve out.
    #[pyo3(signature = (format="pem", *, password=None, explicit=false))]
    fn export<'py>(
        &self,
        py: Python<'py>,
        #[pyo3(from_py_with = argument::format)] format: &str,
        password: Option<&Any>,
        #[pyo3(from_py_with = argument::explicit)] explicit: bool,
    ) -> PyResult<Bound<'py, PyBytes>> {
        wiped(py, || {
            let password = Data::password(password)?;
            let password = password.as_deref();
            let file =
                py.detach(|| key_file::export_secret(&self.0, format, password, explicit))?;
            Ok(PyBytes::new(py, &file))
        })
    }

    /// The curve that the key is on.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    /// The private scalar.
    #[getter]
    fn scalar<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Scalar>> {
        wiped(py, || Ok(Scalar((&self.0).into())))
    }

    /// Computes the public key.
    fn public_key(&self, py: Python) -> PublicKey {
        py.detach(|| self.0.public_key()).into()
    }

    /// Signs a message by `scheme`: "ecdsa", "bip340" or "sm2".
    ///
    /// `hash` is a name such as "sha256". By default it is the curve's `default_hash`, SM3 for SM2, and none
    /// for BIP340, which signs the message itself. `id` is SM2's identity, "1234567812345678" by default.
    ///
    /// `format` is "der", "raw", "hinted", "star", "ethereum" or "bitcoin": by default "der", or "raw" for
    /// BIP340. The last two make "keccak256" and "bitcoin-message" the default hash.
    ///
    /// The nonce is hedged with fresh random bytes. If `deterministic` it has none, and for ECDSA is RFC
    /// 6979's. `low_s` makes ECDSA's s at most n/2, as it is in any hedged signature on secp256k1.
    #[pyo3(signature = (message, *, hash=None, format=None, deterministic=false, low_s=false, scheme="ecdsa", id=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sign<'py>(
        &self,
        message: &Any<'py>,
        hash: Option<&Any>,
        format: Option<&Any>,
        #[pyo3(from_py_with = argument::deterministic)] deterministic: bool,
        #[pyo3(from_py_with = argument::low_s)] low_s: bool,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
        id: Option<&Any>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let kind = Kind::new(scheme, id, hash, format)?.on(self.0.curve())?;
        let signed = Signed::message(message, &kind.hashing)?;
        self.signature(message.py(), &signed, &kind, [deterministic, low_s])
    }

    /// Signs a digest. For ECDSA only as many leading bits count as n has, and SM2's covers the identity.
    ///
    /// InvalidArgument is raised if it is empty or a short run of zeros, or if it is longer than n and
    /// has no hash's length.
    ///
    /// `hash` names the HMAC of RFC 6979, and matters only if `deterministic`. Otherwise as `sign`.
    #[pyo3(signature = (digest, *, hash=None, format=None, deterministic=false, low_s=false, scheme="ecdsa"))]
    fn sign_digest<'py>(
        &self,
        digest: &Any<'py>,
        hash: Option<&Any>,
        format: Option<&Any>,
        #[pyo3(from_py_with = argument::deterministic)] deterministic: bool,
        #[pyo3(from_py_with = argument::low_s)] low_s: bool,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let kind = Kind::new(scheme, None, hash, format)?.on(self.0.curve())?;
        let signed = Signed::digest(digest, &kind.hashing, self.0.curve())?;
        self.signature(digest.py(), &signed, &kind, [deterministic, low_s])
    }

    /// Signs the file at a path, or the rest of an open binary file. Otherwise as `sign`.
    #[pyo3(signature = (file, *, hash=None, format=None, deterministic=false, low_s=false, scheme="ecdsa", id=None))]
    #[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn sign_file<'py>(
        &self,
        file: &Any<'py>,
        hash: Option<&Any>,
        format: Option<&Any>,
        #[pyo3(from_py_with = argument::deterministic)] deterministic: bool,
        #[pyo3(from_py_with = argument::low_s)] low_s: bool,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
        id: Option<&Any>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let kind = Kind::new(scheme, id, hash, format)?.on(self.0.curve())?;
        let signed = Signed::file(
            file,
            &kind.hashing,
            self.0.curve(),
            Some(&|| self.0.public_key()),
        )?;
        self.signature(file.py(), &signed, &kind, [deterministic, low_s])
    }

    /// The private key of `PublicKey.add_tweak`, for BIP340.
    fn add_tweak<'py>(&self, py: Python<'py>, tweak: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let key = SigningKey::new(&self.0).map_err(|error| blame_key("self", error))?;
            let tweaked = key.add_tweak(&Data::new("tweak", tweak)?);
            Ok(Self(
                tweaked
                    .map_err(|error| blame("tweak", error))?
                    .to_secret_key(),
            ))
        })
    }

    /// Diffie–Hellman: the shared x-coordinate, as wide as the field.
    ///
    /// Pass it through a key derivation function before use. `cofactor` multiplies the point by the
    /// curve's cofactor, as SP 800-56A does.
    ///
    /// With your `ephemeral` SecretKey and the `peer_ephemeral` PublicKey it is ECMQV, which always has the
    /// cofactor. In one-pass MQV the recipient's static key stands for its ephemeral one too.
    #[pyo3(signature = (peer, *, cofactor=false, ephemeral=None, peer_ephemeral=None))]
    fn derive<'py>(
        &self,
        py: Python<'py>,
        peer: &Any,
        #[pyo3(from_py_with = argument::cofactor)] cofactor: bool,
        ephemeral: Option<&Any>,
        peer_ephemeral: Option<&Any>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        wiped(py, || {
            let peer = &argument::instance::<PublicKey>("peer", peer)?.key;
            let ours = ephemeral.map(|key| argument::instance::<Self>("ephemeral", key));
            let theirs =
                peer_ephemeral.map(|key| argument::instance::<PublicKey>("peer_ephemeral", key));
            let ephemerals = match (ours.transpose()?, theirs.transpose()?) {
                (None, None) => None,
                (Some(ours), Some(theirs)) => Some((&ours.0, &theirs.key)),
                _ => {
                    return Err(invalid(
                        "ephemeral",
                        "ECMQV needs both this and peer_ephemeral",
                    ));
                }
            };
            let secret = py.detach(|| match ephemerals {
                Some((ours, theirs)) => {
                    self.0
                        .derive_mqv(&Ephemeral::new(ours.clone()), peer, theirs)
                }
                None if cofactor => self.0.derive_cofactor(peer),
                None => self.0.derive(peer),
            });
            let secret = secret.map_err(|error| blame_key("peer", error))?;
            Ok(PyBytes::new(py, secret.as_bytes()))
        })
    }

    /// Decrypts what `PublicKey.encrypt` made with the same scheme and label.
    ///
    /// Raises InvalidCiphertext if the key, scheme or label is wrong, or the ciphertext is altered.
    #[pyo3(signature = (ciphertext, *, scheme="iso18033", label=None))]
    fn decrypt<'py>(
        &self,
        ciphertext: &Any<'py>,
        #[pyo3(from_py_with = argument::scheme)] scheme: &str,
        label: Option<&Any>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (py, ciphertext) = (ciphertext.py(), Data::new("ciphertext", ciphertext)?);
        let (scheme, label) = (
            argument::scheme_named(scheme)?,
            Data::or_empty("label", label)?,
        );
        let message = py.detach(|| scheme.decrypt(&self.0, &label, &ciphertext));
        let message = Zeroizing::new(message.map_err(|error| blame("ciphertext", error))?);
        crate::data::large_bytes(py, &message)
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Any) -> Py<Self> {
        slf
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a SecretKey cannot be pickled; use export(), with a password",
        ))
    }

    fn __repr__(&self) -> String {
        format!("<secant.SecretKey {}>", self.0.curve())
    }
}

impl SecretKey {
    fn signature<'py>(
        &self,
        py: Python<'py>,
        signed: &Signed,
        kind: &Kind,
        [deterministic, low_s]: [bool; 2],
    ) -> PyResult<Bound<'py, PyBytes>> {
        wiped(py, || {
            let (key, signing) = (&self.0, kind.signing(deterministic, low_s)?);
            let sign = |digest: &[u8]| signing.sign((key, digest, kind.hashing.hash(key.curve())));
            let signature =
                py.detach(|| signed.with_digest(key.curve(), Some(&|| key.public_key()), sign));
            Ok(PyBytes::new(
                py,
                &signature.map_err(|error| blame("scheme", error))?,
            ))
        })
    }
}
