//! Verification (FIPS 186-5, 6.4.2).

use crate::{Error, PublicKey, Signature};

impl PublicKey {
    /// Verifies the signature of a message, hashed with the curve's
    /// [default hash](crate::Curve::default_hash).
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] unless this key signed this message, or [`Error::CurveMismatch`]
    /// if the signature was read for another curve.
    ///
    /// # Examples
    ///
    /// ```
    /// # #[cfg(feature = "std")] {
    /// use secant::{Curve, Error, SecretKey};
    ///
    /// let key = SecretKey::generate(Curve::P256)?;
    /// let (public, signature) = (key.public_key(), key.sign(b"reading 42")?);
    /// assert_eq!(public.verify(b"reading 42", &signature), Ok(()));
    /// assert_eq!(public.verify(b"reading 43", &signature), Err(Error::InvalidSignature));
    /// # }
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_digest(&self.curve.default_digest(message), signature)
    }

    /// Verifies the signature of a [digest](crate::Curve::check_digest); only as many leading bits
    /// count as n has. A high s is accepted: see [`Signature::is_low_s`].
    ///
    /// Hash the message yourself. Anyone can make a valid signature of a digest that they may
    /// choose freely.
    ///
    /// # Errors
    ///
    /// Those of [`verify`](Self::verify) and of [`check_digest`](crate::Curve::check_digest).
    #[inline]
    pub fn verify_digest(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        self.curve.require_same(&signature.curve)?;
        let domain = self.curve.domain();
        let e = self.curve.scalar_of_digest(digest)?;
        let equation = signature.equation(&e);
        verdict(equation.holds_vartime(domain, (&self.point, None), signature.known.get()))
    }
}

#[inline]
pub(crate) fn verdict(is_valid: bool) -> Result<(), Error> {
    is_valid.then_some(()).ok_or(Error::InvalidSignature)
}
