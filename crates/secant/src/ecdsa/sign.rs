//! Signing (FIPS 186-5, 6.4.1).

use rand_core::TryCryptoRng;
use secant_engine::{self as engine, Int, Wipe, secretly_with_steps};
use zeroize::Zeroizing;

use super::{Known, equation::Signed, rfc6979};
use crate::{Error, Hash, SecretKey, Signature, depth, glitch, hash::Routines, hedged};

impl SecretKey {
    /// Signs a message, hashed with the curve's [default hash](crate::Curve::default_hash).
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`] if the system gives no random bytes.
    ///
    /// # Examples
    ///
    /// ```
    /// use secant::{Curve, SecretKey};
    ///
    /// let key = SecretKey::generate(Curve::P256)?;
    /// let (first, second) = (key.sign(b"reading 42")?, key.sign(b"reading 42")?);
    /// assert_ne!(first, second);
    /// key.public_key().verify(b"reading 42", &second)?;
    /// # Ok::<(), secant::Error>(())
    /// ```
    #[cfg(feature = "std")]
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_digest(&self.curve.default_digest(message))
    }

    /// Signs a [digest](crate::Curve::check_digest); only as many leading bits count as n has.
    ///
    /// The nonce is hedged: it is a hash of the key, the digest and fresh random bytes, so a random
    /// source that repeats gives nothing away. One that fails is an error. On secp256k1 the
    /// signature has [a low s](Signature::is_low_s), as Bitcoin and Ethereum demand.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`], or that of [`check_digest`](crate::Curve::check_digest).
    ///
    /// # Examples
    ///
    /// ```
    /// use secant::{Curve, Hash, SecretKey};
    ///
    /// let key = SecretKey::generate(Curve::P256)?;
    /// let digest = Hash::Sha3_256.digest(b"reading 42");
    /// key.public_key().verify_digest(&digest, &key.sign_digest(&digest)?)?;
    /// # Ok::<(), secant::Error>(())
    /// ```
    #[cfg(feature = "std")]
    pub fn sign_digest(&self, digest: &[u8]) -> Result<Signature, Error> {
        self.sign_digest_with_rng(digest, &mut getrandom::SysRng)
    }

    /// Signs a digest with a hedged nonce, whose fresh bytes come from `rng`.
    pub fn sign_digest_with_rng<R>(&self, digest: &[u8], rng: &mut R) -> Result<Signature, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            let e = self.curve.scalar_of_digest(digest)?;
            Ok(self.sign_hedged(wipe, &e, &hedged::fresh(rng)?.0))
        })
    }

    /// Signs a digest with the nonce of RFC 6979, so that equal inputs give equal signatures.
    /// `hash` is the HMAC's; the RFC has it be the one that made the digest.
    ///
    /// Without `std` it signs twice and compares, so that a glitch cannot give the key away.
    ///
    /// It fails if the bytes [cannot be a digest](crate::Curve::check_digest).
    ///
    /// ```
    /// use secant::{Curve, Hash, SecretKey};
    ///
    /// let key = SecretKey::from_bytes(Curve::P256, &[7; 32])?;
    /// let sign = |digest: &[u8]| key.try_sign_digest_deterministic(digest, Hash::Sha256);
    /// let digest = Hash::Sha256.digest(b"reading 42");
    /// assert_eq!(sign(&digest)?, sign(&digest)?);
    /// assert!(sign(b"").is_err());
    /// # Ok::<(), secant::Error>(())
    /// ```
    #[inline(always)]
    pub fn try_sign_digest_deterministic(
        &self,
        digest: &[u8],
        hash: Hash,
    ) -> Result<Signature, Error> {
        self.try_sign_digest_with_hmac(digest, hash.routines())
    }

    /// The same, for a caller that has the hash's code.
    #[doc(hidden)]
    pub fn try_sign_digest_with_hmac(
        &self,
        digest: &[u8],
        hash: &'static Routines,
    ) -> Result<Signature, Error> {
        Ok(self.sign_by_rfc6979(&self.curve.scalar_of_digest(digest)?, hash))
    }

    /// As [`try_sign_digest_deterministic`](Self::try_sign_digest_deterministic), for the output of a
    /// hash, with which it cannot fail. Bytes that cannot be a digest are hashed with `hash` first,
    /// so that the signature covers all of them.
    #[inline(always)]
    pub fn sign_digest_deterministic(&self, digest: &[u8], hash: Hash) -> Signature {
        self.sign_by_rfc6979(
            &self.curve.scalar_of_digest_or_message(digest, hash),
            hash.routines(),
        )
    }

    /// Signs a digest with the caller's nonce, big-endian. **For known-answer tests only:** a nonce
    /// that is known, repeated or even slightly biased gives the key away.
    #[cfg(feature = "hazmat")]
    pub fn sign_digest_with_nonce(&self, digest: &[u8], nonce: &[u8]) -> Result<Signature, Error> {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            let e = self.curve.scalar_of_digest(digest)?;
            Int::from_be_bytes(nonce)
                .and_then(|nonce| self.try_nonce(wipe, &e, &Zeroizing::new(nonce)))
                .ok_or(Error::UnusableNonce)
        })
    }

    fn sign_hedged(&self, wipe: Wipe, e: &Int, fresh: &[u8; hedged::FRESH_BYTES]) -> Signature {
        let mut signature =
            self.sign_with_first_usable(wipe, e, hedged::nonces(hedged::ECDSA, self, e, fresh));
        signature.lower_s_where_usual();
        signature
    }

    fn sign_by_rfc6979(&self, e: &Int, hash: &'static Routines) -> Signature {
        let sign =
            |wipe: Wipe| self.sign_with_first_usable(wipe, e, rfc6979::nonces(self, e, hash));
        let are_same = |a: &Signature, b: &Signature| a == b && a.hint() == b.hint();
        secretly_with_steps(depth::SCHEMES, |wipe| {
            glitch::confirmed(|| sign(wipe), are_same)
        })
    }

    /// A rejected candidate is independent of the one that is used, so the retry tells nothing.
    ///
    /// A usable nonce exists even on a toy curve. Only two values of r fail, and as n > 4√q they
    /// stand for fewer than n/8 + 2 of the (n − 1)/2 values of x.
    pub(crate) fn sign_with_first_usable(
        &self,
        wipe: Wipe,
        e: &Int,
        mut candidates: impl FnMut() -> Zeroizing<Int>,
    ) -> Signature {
        loop {
            if let Some(signature) = self.try_nonce(wipe, e, &candidates()) {
                return signature;
            }
        }
    }

    fn try_nonce(&self, wipe: Wipe, e: &Int, nonce: &Int) -> Option<Signature> {
        let domain = self.curve.domain();
        if !engine::scalar::is_scalar(domain, nonce) {
            return None;
        }
        Signed::with_nonce(wipe, domain, &self.scalar, nonce, e)
            .map(|signed| self.signature(signed))
    }

    pub(crate) fn signature(&self, Signed { r, s, hint }: Signed) -> Signature {
        Signature {
            curve: self.curve.clone(),
            r,
            s,
            known: hint.map_or(Known::Nothing, Known::Hint).into(),
        }
    }
}
