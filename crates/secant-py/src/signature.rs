//! Signatures as bytes, and the options of signing and verifying.

use pyo3::prelude::*;
use secant::{Bytes, Curve, Error, Hash, SecretKey, Signature};

use crate::{
    Any, argument, curve,
    data::Data,
    error::{blame_signature, invalid, unknown},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Der,
    Raw,
    Hinted,
    Star,
}

impl Format {
    pub fn named(argument: &str, name: &str) -> PyResult<Self> {
        match name {
            "der" => Ok(Self::Der),
            "raw" => Ok(Self::Raw),
            "hinted" => Ok(Self::Hinted),
            "star" => Ok(Self::Star),
            _ => Err(unknown(argument, name, ["der", "raw", "hinted", "star"])),
        }
    }

    pub fn read(self, curve: &Curve, bytes: &[u8]) -> Result<Signature, Error> {
        let read = match self {
            Self::Der => Signature::from_der,
            Self::Raw => Signature::from_raw,
            Self::Hinted => Signature::from_hinted,
            Self::Star => Signature::from_star,
        };
        read(curve.clone(), bytes)
    }

    pub fn write(self, signature: &Signature) -> Result<Bytes, Error> {
        match self {
            Self::Der => Ok(signature.to_der()),
            Self::Raw => Ok(signature.to_raw()),
            Self::Hinted => Ok(signature.to_hinted()),
            Self::Star => signature.to_star(false),
        }
    }
}

pub struct Signing {
    pub hash: Hash,
    pub deterministic: bool,
    format: Format,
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
            format: Format::named("format", format)?,
            deterministic,
            low_s,
        })
    }

    /// No signature on `curve` is longer.
    pub fn max_len(&self, curve: &Curve) -> usize {
        let scalar = curve.order_bytes();
        match self.format {
            // Three tags, four bytes of lengths and two sign bytes.
            Format::Der => 2 * scalar + 9,
            Format::Raw => 2 * scalar,
            Format::Hinted => 2 * scalar + 1,
            Format::Star => 1 + 2 * curve.field_bytes() + scalar,
        }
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
        // A large cofactor leaves no room for a hint, and R must be found again.
        if self.format == Format::Star && signature.hint().is_none() {
            signature = key.public_key().complete_signature(digest, &signature)?;
        }
        self.format.write(&signature)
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
    let (format, to) = (Format::named("format", format)?, Format::named("to", to)?);
    if let (Format::Der | Format::Raw, Format::Hinted | Format::Star) = (format, to) {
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
