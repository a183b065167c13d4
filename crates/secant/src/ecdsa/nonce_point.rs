//! What a signature may say about its point R: finding it, and finding the signer from it.

use secant_engine::{Affine, Int};

use super::{Known, equation::Equation, hint};
use crate::{Error, PublicKey, Signature};

/// Without a hint, recovery tries about this many values of x at most.
const MAX_SEARCHED_COFACTOR: u32 = 1 << 17;

impl Signature {
    /// The same r and s with another [hint](Self::hint), or with none, as ordinary ECDSA.
    #[must_use]
    pub fn with_hint(&self, hint: Option<u8>) -> Self {
        let hint = hint.filter(|&hint| hint != u8::MAX);
        Self {
            known: hint.map_or(Known::Nothing, Known::Hint).into(),
            ..self.clone()
        }
    }

    /// Whether its hint, if it has one, leads to a point R.
    ///
    /// A verifier ignores a hint that does not. Whoever rewrites a signature without verifying it
    /// must ask first: the byte may be the end of s, pushed along by a sign byte or a header.
    pub fn check_hint(&self) -> Result<(), Error> {
        match self.known.get() {
            Known::Hint(_) if self.point().is_none() => Err(Error::UnusableHint),
            #[cfg(feature = "std")]
            Known::RecoveryId(_) if self.point().is_none() => Err(Error::InvalidNoncePoint),
            _ => Ok(()),
        }
    }

    /// The keys under which this is a valid signature of `digest`. With a hint, or as ECDSA*, there
    /// is at most one; otherwise there are usually two.
    ///
    /// Any r and s give some key, so this proves nothing until the key is recognised. It fails
    /// without a hint on a curve whose cofactor exceeds 2^17.
    ///
    /// ```
    /// # #[cfg(feature = "std")] {
    /// use secant::{Curve, Hash, SecretKey};
    ///
    /// let key = SecretKey::generate(Curve::P256)?;
    /// let digest = Hash::Sha256.digest(b"reading 42");
    /// let signature = key.sign_digest(&digest)?;
    /// assert_eq!(Vec::from_iter(signature.recover(&digest)?), [key.public_key()]);
    /// # }
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn recover(&self, digest: &[u8]) -> Result<impl Iterator<Item = PublicKey>, Error> {
        let domain = self.curve.domain();
        // The field has fewer than (h + 1)·n elements.
        let searched = match self.known.get() {
            Known::Nothing if domain.cofactor() > MAX_SEARCHED_COFACTOR => {
                return Err(Error::HintRequired);
            }
            Known::Nothing => domain.cofactor() + 1,
            _ => 0,
        };
        let found = (0..searched)
            .filter_map(|quotient| hint::point_above_vartime(domain, &self.r, quotient, false))
            .flat_map(|point| [point, domain.negated(&point)]);
        let e = self.curve.scalar_of_digest(digest)?;
        Ok(self
            .point()
            .into_iter()
            .chain(found)
            .filter_map(move |point| {
                let point = self.equation(&e).key_vartime(domain, &point)?;
                Some(PublicKey {
                    curve: self.curve.clone(),
                    point,
                })
            }))
    }

    /// The one key that a signature with a hint, a recovery id or its R gives for `digest`. It proves
    /// nothing until the key is recognised.
    ///
    /// # Errors
    ///
    /// [`Error::HintRequired`] if it has none of those, [`Error::NoSigner`] if no key has made it, or the
    /// error of [`check_digest`](crate::Curve::check_digest).
    ///
    /// ```
    /// # #[cfg(feature = "std")] {
    /// use secant::{Curve, Hash, SecretKey, Signature};
    ///
    /// let key = SecretKey::generate(Curve::SECP256K1)?;
    /// let digest = Hash::Keccak256.digest(b"reading 42");
    /// let sent = key.sign_digest(&digest)?.to_ethereum()?;
    /// assert_eq!(Signature::from_ethereum(&sent)?.signer(&digest)?, key.public_key());
    /// # }
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn signer(&self, digest: &[u8]) -> Result<PublicKey, Error> {
        self.require_point()?;
        self.recover(digest)?.next().ok_or(Error::NoSigner)
    }

    pub(crate) fn require_point(&self) -> Result<(), Error> {
        match self.known.get() {
            Known::Nothing => Err(Error::HintRequired),
            _ => Ok(()),
        }
    }

    /// R, if the signature holds it or has a hint that leads to a point.
    pub(crate) fn point(&self) -> Option<Affine> {
        match self.known.get() {
            Known::Nothing => None,
            Known::Hint(hint) => hint::point_vartime(self.curve.domain(), &self.r, hint),
            #[cfg(feature = "std")]
            Known::RecoveryId(id) => hint::point_vartime(self.curve.domain(), &self.r, id),
            Known::Point(point) => Some(*point),
        }
    }

    pub(super) fn equation<'a>(&'a self, e: &'a Int) -> Equation<'a> {
        Equation {
            e,
            r: &self.r,
            s: &self.s,
        }
    }
}

impl PublicKey {
    /// Verifies a signature as [`verify_digest`](Self::verify_digest) does, and returns it with its
    /// point R. The result has the right [hint](Signature::hint) and can be written as
    /// [ECDSA*](Signature::to_star).
    pub fn complete_signature(
        &self,
        digest: &[u8],
        signature: &Signature,
    ) -> Result<Signature, Error> {
        self.verify_digest(digest, signature)?;
        let domain = self.curve.domain();
        let e = self.curve.scalar_of_digest(digest)?;
        let point = signature
            .equation(&e)
            .point_vartime(domain, (&self.point, None));
        Ok(Signature {
            known: Known::Point(&point.ok_or(Error::InvalidSignature)?).into(),
            ..signature.clone()
        })
    }
}
