//! SM2 signatures (GB/T 32918.2). [`Scheme::SM2`](crate::ecies::Scheme::SM2) is its encryption.
//!
//! ```
//! use secant::{Curve, SecretKey, sm2};
//!
//! let secret = SecretKey::generate(Curve::SM2)?;
//! let signature = sm2::SigningKey::new(&secret, b"meter 7")?.sign(b"reading 42")?;
//! let public = sm2::VerifyingKey::new(&secret.public_key(), b"meter 7")?;
//! public.verify(b"reading 42", &signature)?;
//! # Ok::<(), secant::Error>(())
//! ```
//!
//! The signer's identity and key are hashed before the message, so both sides must give the same identity.
//! Where a protocol names none, it is [`DEFAULT_ID`]. The scheme works on every curve.

mod sign;
mod verify;

pub(crate) use self::{
    sign::Signer,
    verify::{verify_digest, verify_digests},
};
pub use self::{
    sign::SigningKey,
    verify::{VerifyingKey, verify_batch},
};
use secant_engine::{Int, scalar};

use crate::{Bytes, Curve, Error, Hash, PublicKey};

/// The identity of GM/T 0009, section 10.
pub const DEFAULT_ID: &[u8] = b"1234567812345678";

/// An SM2 signature: r and s in [1, n − 1]. It has the encodings and the errors of an ECDSA
/// [`Signature`](crate::Signature).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature(pub(crate) crate::Signature);

impl Signature {
    /// Reads a SEQUENCE of r and s in strict DER, as OpenSSL writes it.
    pub fn from_der(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        crate::Signature::from_der(curve, bytes).map(Self)
    }

    /// Reads r ‖ s, each big-endian and as wide as n.
    pub fn from_raw(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        crate::Signature::from_raw(curve, bytes).map(Self)
    }

    /// A SEQUENCE of r and s in DER.
    pub fn to_der(&self) -> Bytes {
        self.0.to_der()
    }

    /// r ‖ s, each big-endian and as wide as n.
    pub fn to_raw(&self) -> Bytes {
        self.0.to_raw()
    }
}

/// The length of an identity in bits, as Z has it.
pub(crate) fn id_bits(id: &[u8]) -> Result<u16, Error> {
    u16::try_from(id.len().saturating_mul(8)).map_err(|_| Error::NotInScheme {
        reason: "an SM2 identity has at most 8,191 bytes",
    })
}

/// Z of section 5.5, which is hashed before each message.
pub(crate) fn identity_hash(key: &PublicKey, id: &[u8], hash: Hash) -> Result<Bytes, Error> {
    let (curve, mut hasher) = (&key.curve, hash.hasher());
    let [generator, point] = [curve.generator(), key.to_sec1(false)];
    let bits = id_bits(id)?.to_be_bytes();
    for part in [
        &bits,
        id,
        &curve.a(),
        &curve.b(),
        &generator[1..],
        &point[1..],
    ] {
        hasher.update(part);
    }
    Ok(hasher.finalize())
}

/// e. Unlike ECDSA's, it comes from all the bits of a digest.
fn scalar_of_digest(curve: &Curve, digest: &[u8]) -> Result<Int, Error> {
    curve.check_digest(digest)?;
    Ok(scalar::reduce_wide(curve.domain(), digest))
}
