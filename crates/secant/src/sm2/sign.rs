//! Signing (GB/T 32918.2, section 6).

use core::fmt;

use rand_core::TryCryptoRng;
use secant_engine::{self as engine, Int, Wipe, declassify, scalar, secretly_with_steps};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{Signature, VerifyingKey, scalar_of_digest};
use crate::{
    Error, Hash, Scalar, SecretKey, bytes::Scratch, depth, ecdsa::Known, hedged, secretly,
};

/// A private key with its owner's identity. It is wiped on drop.
#[derive(Clone)]
pub struct SigningKey {
    signer: Signer,
    public: VerifyingKey,
}

impl SigningKey {
    /// A key that hashes with SM3.
    ///
    /// # Errors
    ///
    /// [`Error::NotInScheme`] for an identity of over 8,191 bytes, or for the scalar n − 1.
    pub fn new(key: &SecretKey, id: &[u8]) -> Result<Self, Error> {
        Self::with_hash(key, id, Hash::Sm3)
    }

    /// As [`new`](Self::new), with another hash.
    pub fn with_hash(key: &SecretKey, id: &[u8], hash: Hash) -> Result<Self, Error> {
        secretly(depth::SCHEMES, || {
            Ok(Self {
                signer: Signer::new(key)?,
                public: VerifyingKey::with_hash(&key.public_key(), id, hash)?,
            })
        })
    }

    /// The key that verifies its signatures.
    pub fn verifying_key(&self) -> &VerifyingKey {
        &self.public
    }

    /// Signs a message, with a nonce that is hedged as [ECDSA's](SecretKey::sign_digest) is. It fails if
    /// the system gives no random bytes.
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_digest_with_rng(&self.public.digest(message), &mut getrandom::SysRng)
    }

    /// Signs what [`VerifyingKey::digest`] gave, with fresh bytes from `rng`.
    ///
    /// # Errors
    ///
    /// [`Error::RandomSource`], or that of [`check_digest`](crate::Curve::check_digest).
    pub fn sign_digest_with_rng<R>(&self, digest: &[u8], rng: &mut R) -> Result<Signature, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        self.signer.sign(digest, Some(rng))
    }

    /// The same without fresh bytes, so that equal inputs give equal signatures. The standard has no
    /// such nonce, so other programs give other signatures.
    pub fn sign_digest_deterministic(&self, digest: &[u8]) -> Result<Signature, Error> {
        self.signer.sign(digest, None::<&mut getrandom::SysRng>)
    }

    /// Signs a digest with the caller's nonce, big-endian. **For known-answer tests only:** a nonce
    /// that is known, repeated or even slightly biased gives the key away.
    #[cfg(feature = "hazmat")]
    pub fn sign_digest_with_nonce(&self, digest: &[u8], nonce: &[u8]) -> Result<Signature, Error> {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            let curve = &self.signer.key.curve;
            let k = Scalar::from_bytes(curve.clone(), nonce)?;
            let signature =
                self.signer
                    .try_nonce(wipe, &scalar_of_digest(curve, digest)?, k.value());
            signature.ok_or(Error::UnusableNonce)
        })
    }
}

impl fmt::Debug for SigningKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SigningKey")
            .field("public", &self.public)
            .finish_non_exhaustive()
    }
}

impl ZeroizeOnDrop for SigningKey {}

/// All that signing a digest takes.
#[derive(Clone)]
pub(crate) struct Signer {
    key: SecretKey,
    /// 1/(1 + d).
    inverse: Scalar,
}

impl Signer {
    /// On a toy curve, some pairs of a key and a digest have no usable nonce.
    const MAX_NONCES: usize = 1024;

    pub fn new(key: &SecretKey) -> Result<Self, Error> {
        secretly(depth::SCALARS, || {
            let one = Scalar::new(key.curve.clone(), Int::ONE);
            let reason = "an SM2 private key must be below n-1";
            let inverse = (&one + Scalar::from(key))?.invert();
            Ok(Self {
                key: key.clone(),
                inverse: inverse.ok_or(Error::NotInScheme { reason })?,
            })
        })
    }

    /// Without a random source, the signature is deterministic.
    pub fn sign<R: TryCryptoRng + ?Sized>(
        &self,
        digest: &[u8],
        rng: Option<&mut R>,
    ) -> Result<Signature, Error> {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            let e = scalar_of_digest(&self.key.curve, digest)?;
            let fresh = rng.map_or(Ok(Scratch::new()), hedged::fresh)?;
            let mut nonces = hedged::nonces(hedged::SM2, &self.key, &e, &fresh.0);
            let found = (0..Self::MAX_NONCES).find_map(|_| self.try_nonce(wipe, &e, &nonces()));
            found.ok_or(Error::UnusableNonce)
        })
    }

    /// Steps A4 to A6, with s = (k − r·d)/(1 + d) written as (k + r)/(1 + d) − r. The arithmetic is the engine's, since each
    /// operation of a [`Scalar`] would wipe the stack again.
    fn try_nonce(&self, wipe: Wipe, e: &Int, k: &Int) -> Option<Signature> {
        let domain = self.key.curve.domain();
        let point =
            scalar::is_scalar(domain, k).then(|| engine::mul_base_to_secret(wipe, domain, k))?;
        let mut r = scalar::add(domain, e, &domain.reduce(&point.x));
        declassify(&mut r);
        let k_plus_r = Zeroizing::new(scalar::add(domain, k, &r));
        let mut s = scalar::subtract(
            domain,
            &scalar::multiply(domain, &k_plus_r, self.inverse.value()),
            &r,
        );
        declassify(&mut s);
        let is_usable = !(r.is_zero() | k_plus_r.is_zero() | s.is_zero()).declassify();
        is_usable.then(|| {
            Signature(crate::Signature {
                curve: self.key.curve.clone(),
                r,
                s,
                known: Known::Nothing.into(),
            })
        })
    }
}
