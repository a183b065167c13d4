//! The formats of signatures.

use crate::{Bytes, Curve, Error, SecretKey, Signature};

formats! {
    /// How a signature is written.
    SignatureFormat {
        Der = "der", "A SEQUENCE of r and s, as OpenSSL writes it";
        Raw = "raw", "r then s, each as wide as the curve's order";
        Hinted = "hinted", "raw, then one hint byte";
        Star = "star", "ECDSA*: R as a SEC 1 point, then s";
    }
}

impl SignatureFormat {
    /// Reads a signature in exactly this format.
    #[inline]
    pub fn read(self, curve: &Curve, bytes: &[u8]) -> Result<Signature, Error> {
        match self {
            Self::Der => Signature::from_der(curve.clone(), bytes),
            Self::Raw => Signature::from_raw(curve.clone(), bytes),
            Self::Hinted => Signature::from_hinted(curve.clone(), bytes),
            Self::Star => Signature::from_star(curve.clone(), bytes),
        }
    }

    /// Writes a signature. ECDSA* fails unless R is known.
    #[inline]
    pub fn write(self, signature: &Signature) -> Result<Bytes, Error> {
        match self {
            Self::Der => Ok(signature.to_der()),
            Self::Raw => Ok(signature.to_raw()),
            Self::Hinted => Ok(signature.to_hinted()),
            Self::Star => signature.to_star(false),
        }
    }

    /// Writes a signature that `key` has just made of `digest`. A large cofactor leaves no room for a
    /// hint, and ECDSA* must then find R again.
    pub fn write_own(
        self,
        key: &SecretKey,
        digest: &[u8],
        signature: &Signature,
    ) -> Result<Bytes, Error> {
        match self == Self::Star && signature.hint().is_none() {
            true => self.write(&key.public_key().complete_signature(digest, signature)?),
            false => self.write(signature),
        }
    }

    /// Whether it tells R, and not only r.
    pub fn tells_the_point(self) -> bool {
        matches!(self, Self::Hinted | Self::Star)
    }

    /// No signature on `curve` has more bytes.
    pub fn max_len(self, curve: &Curve) -> usize {
        let scalar = curve.order_bytes();
        match self {
            // Three tags, four bytes of lengths and two sign bytes.
            Self::Der => 2 * scalar + 9,
            Self::Raw => 2 * scalar,
            Self::Hinted => 2 * scalar + 1,
            Self::Star => 1 + 2 * curve.field_bytes() + scalar,
        }
    }
}
