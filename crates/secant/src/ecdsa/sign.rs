//! Signing (FIPS 186-5, 6.4.1).

use rand_core::TryCryptoRng;
use secant_math::{Int, engine};
use zeroize::Zeroizing;

use super::{Known, hedged, rfc6979};
use crate::{Error, Hash, SecretKey, Signature, bytes::Scratch};

impl SecretKey {
    /// Signs a message, hashed with the curve's [default hash](crate::Curve::default_hash).
    #[cfg(feature = "std")]
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_digest(&self.curve.default_hash().digest(message))
    }

    /// Signs a digest of any length; only as many leading bits count as n has.
    ///
    /// The nonce is hedged: it is a hash of the key, the digest and fresh random bytes, so a random
    /// source that repeats gives nothing away. One that fails is an error.
    #[cfg(feature = "std")]
    pub fn sign_digest(&self, digest: &[u8]) -> Result<Signature, Error> {
        self.sign_digest_with_rng(digest, &mut getrandom::SysRng)
    }

    /// Signs a digest with a hedged nonce, whose fresh bytes come from `rng`.
    pub fn sign_digest_with_rng<R>(&self, digest: &[u8], rng: &mut R) -> Result<Signature, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        let mut fresh = Scratch::new();
        rng.try_fill_bytes(&mut fresh.0)
            .map_err(|_| Error::RandomSource)?;
        Ok(self.sign_hedged(digest, &fresh.0))
    }

    /// Signs a digest with the nonce of RFC 6979, so that equal inputs give equal signatures.
    /// `hash` is the HMAC's; the RFC has it be the one that made the digest.
    pub fn sign_digest_deterministic(&self, digest: &[u8], hash: Hash) -> Signature {
        let e = engine::digest_to_scalar(self.curve.domain(), digest);
        self.sign_with_first_usable(&e, rfc6979::nonces(self, &e, hash))
    }

    /// Signs a digest with the caller's nonce, big-endian. **For known-answer tests only:** a nonce
    /// that is known, repeated or even slightly biased gives the key away.
    #[cfg(feature = "hazmat")]
    pub fn sign_digest_with_nonce(&self, digest: &[u8], nonce: &[u8]) -> Result<Signature, Error> {
        let e = engine::digest_to_scalar(self.curve.domain(), digest);
        Int::from_be_bytes(nonce)
            .and_then(|nonce| self.try_nonce(&e, &Zeroizing::new(nonce)))
            .ok_or(Error::UnusableNonce)
    }

    fn sign_hedged(&self, digest: &[u8], fresh: &[u8; hedged::FRESH_BYTES]) -> Signature {
        let e = engine::digest_to_scalar(self.curve.domain(), digest);
        self.sign_with_first_usable(&e, hedged::nonces(self, &e, fresh))
    }

    /// A rejected candidate is independent of the one that is used, so the retry tells nothing.
    ///
    /// A usable nonce exists even on a toy curve. Only two values of r fail, and as n > 4√q they
    /// stand for fewer than n/8 + 2 of the (n − 1)/2 values of x.
    pub(crate) fn sign_with_first_usable(
        &self,
        e: &Int,
        mut candidates: impl FnMut() -> Zeroizing<Int>,
    ) -> Signature {
        loop {
            if let Some(signature) = self.try_nonce(e, &candidates()) {
                return signature;
            }
        }
    }

    fn try_nonce(&self, e: &Int, nonce: &Int) -> Option<Signature> {
        let domain = self.curve.domain();
        if !engine::is_scalar(domain, nonce) {
            return None;
        }
        engine::sign(domain, &self.scalar, nonce, e).map(|signed| self.signature(signed))
    }

    pub(crate) fn signature(&self, engine::Signed { r, s, hint }: engine::Signed) -> Signature {
        Signature {
            curve: self.curve.clone(),
            r,
            s,
            known: hint.map_or(Known::Nothing, Known::Hint),
        }
    }
}
