//! Signatures as bytes, and the options of signing and verifying.

use pyo3::prelude::*;
use secant::{Bytes, Curve, Error, Hash, SecretKey, Signature, formats::SignatureFormat};

use crate::{
    Any,
    argument::{self, named},
    curve,
    data::Data,
    error::{blame_signature, invalid},
};

pub struct Signing {
    pub hash: Hash,
    pub deterministic: bool,
    format: SignatureFormat,
    low_s: bool,
}

impl Signing {
    pub fn new(
        curve: &Curve,
        hash: Option<&Any>,
        format: &str,
        deterministic: bool,
        low_s: bool,
    ) -> PyResult<Self> {
        Ok(Self {
            hash: argument::hash(hash, curve)?,
            format: named("format", format)?,
            deterministic,
            low_s,
        })
    }

    /// No signature on `curve` is longer.
    pub fn max_len(&self, curve: &Curve) -> usize {
        self.format.max_len(curve)
    }

    pub fn sign(&self, key: &SecretKey, digest: &[u8]) -> Result<Bytes, Error> {
        let signature = match self.deterministic {
            true => key.try_sign_digest_deterministic(digest, self.hash)?,
            false => key.sign_digest(digest)?,
        };
        self.encode(key, digest, signature)
    }

    pub fn encode(
        &self,
        key: &SecretKey,
        digest: &[u8],
        mut signature: Signature,
    ) -> Result<Bytes, Error> {
        if self.low_s {
            signature = signature.to_low_s();
        }
        self.format.write_own(key, digest, &signature)
    }
}

/// Rewrites a signature from `format` in the format `to`, without verifying it.
///
/// "hinted" and "star" hold more than "der" and "raw": `PublicKey.add_hint` goes that way.
#[pyfunction]
#[pyo3(signature = (curve, signature, *, format="der", to))]
pub fn convert_signature(
    curve: &Any,
    signature: &Any,
    #[pyo3(from_py_with = argument::format)] format: &str,
    #[pyo3(from_py_with = argument::to)] to: &str,
) -> PyResult<Vec<u8>> {
    let (curve, signature) = (curve::resolve(curve)?, Data::new("signature", signature)?);
    let [format, to]: [SignatureFormat; 2] = [named("format", format)?, named("to", to)?];
    if to.tells_the_point() && !format.tells_the_point() {
        return Err(invalid(
            "to",
            "that format needs the key and the message: use PublicKey.add_hint",
        ));
    }
    let converted = format
        .read(&curve, &signature)
        .and_then(|read| read.check_hint().and_then(|()| to.write(&read)));
    Ok(converted.map_err(blame_signature)?.to_vec())
}
