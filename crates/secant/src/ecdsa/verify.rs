//! Verification (FIPS 186-5, 6.4.2).

use secant_math::engine;

use super::Known;
use crate::{Error, PublicKey, Signature};

impl PublicKey {
    /// Verifies the signature of a message, hashed with the curve's
    /// [default hash](crate::Curve::default_hash).
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_digest(&self.curve.default_hash().digest(message), signature)
    }

    /// Verifies the signature of a digest of any length; only as many leading bits count as n has.
    /// A high s is accepted: see [`Signature::is_low_s`].
    ///
    /// Hash the message yourself. Anyone can make a valid signature of a digest that they may
    /// choose freely.
    #[inline]
    pub fn verify_digest(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        self.curve.require_same(&signature.curve)?;
        let domain = self.curve.domain();
        let e = engine::digest_to_scalar(domain, digest);
        let is_valid = match &signature.known {
            Known::Nothing => {
                engine::verify_vartime(domain, &self.point, &e, &signature.r, &signature.s)
            }
            Known::Hint(hint) => signature
                .equation(&e)
                .holds_vartime(domain, &self.point, *hint),
            Known::Point(point) => {
                signature
                    .equation(&e)
                    .holds_at_vartime(domain, &self.point, point)
            }
        };
        if is_valid {
            Ok(())
        } else {
            Err(Error::InvalidSignature)
        }
    }
}
