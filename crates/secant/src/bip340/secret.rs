//! Private keys, and signing.

use core::fmt;

use rand_core::TryCryptoRng;
use secant_engine::{self as engine, Int, Wipe, scalar, secretly_with_steps, word::limbs};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use super::{CURVE, Signature, Tag, XOnlyKey};
use crate::{
    Error, Scalar, SecretBytes, SecretKey, bytes::Scratch, depth, glitch, hedged, secretly,
};

/// A private key with its public one, which each signature hashes. It is wiped on drop.
#[derive(Clone)]
pub struct SigningKey {
    /// The one of d and −d whose point has an even y.
    scalar: Zeroizing<Int>,
    public: XOnlyKey,
}

impl SigningKey {
    /// Computes the public key. It fails off secp256k1.
    pub fn new(key: &SecretKey) -> Result<Self, Error> {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            CURVE.require_same(&key.curve)?;
            Self::of_scalar(wipe, &key.scalar).ok_or(Error::SecretKeyOutOfRange)
        })
    }

    /// The key that verifies its signatures.
    pub fn public_key(&self) -> &XOnlyKey {
        &self.public
    }

    /// The private key of [`public_key`](Self::public_key): the one that was given, or its negative.
    pub fn to_secret_key(&self) -> SecretKey {
        secretly(depth::COPYING, || SecretKey {
            curve: CURVE,
            scalar: self.scalar.clone(),
        })
    }

    /// Signs a message, with fresh bytes from the system's random source. It fails if that does.
    #[cfg(feature = "std")]
    pub fn sign(&self, message: &[u8]) -> Result<Signature, Error> {
        self.sign_with_rng(message, &mut getrandom::SysRng)
    }

    /// Signs a message, with fresh bytes from `rng`. It fails if that does.
    pub fn sign_with_rng<R>(&self, message: &[u8], rng: &mut R) -> Result<Signature, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            self.sign_once(wipe, message, &hedged::fresh(rng)?.0)
        })
    }

    /// Signs a message with the standard's `aux_rand`. The nonce hashes the key and the message too, so
    /// any value is safe, and equal inputs give equal signatures. Fresh bytes guard against faults.
    ///
    /// # Errors
    ///
    /// [`Error::UnusableNonce`] if a hash is 0 modulo n, which nobody can bring about.
    pub fn sign_with_aux(&self, message: &[u8], aux: &[u8; 32]) -> Result<Signature, Error> {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            glitch::confirmed(|| self.sign_once(wipe, message, aux), PartialEq::eq)
        })
    }

    /// The arithmetic is the engine's, since each operation of a [`Scalar`] would wipe the stack again.
    fn sign_once(&self, wipe: Wipe, message: &[u8], aux: &[u8; 32]) -> Result<Signature, Error> {
        let (curve, mut masked) = (CURVE, Scratch(Tag::Aux.hash(&[aux])));
        for (byte, secret) in masked
            .0
            .iter_mut()
            .zip(&*SecretBytes::new(&self.scalar, 32))
        {
            *byte ^= secret;
        }
        let (domain, p) = (curve.domain(), self.public.to_bytes());
        let k = Zeroizing::new(Tag::Nonce.scalar(&[&masked.0, &p, message]));
        // A nonce and its point are a key pair, and get their even y in the same way.
        let nonce = Self::of_scalar(wipe, &k).ok_or(Error::UnusableNonce)?;
        let r = nonce.public.to_bytes();
        let e = Tag::Challenge.scalar(&[&r, &p, message]);
        let product = Zeroizing::new(scalar::multiply(domain, &e, &self.scalar));
        let mut s = scalar::add(domain, &product, &nonce.scalar);
        engine::declassify(&mut s);

        let mut signature = [0; 64];
        signature[..32].copy_from_slice(&r);
        s.write_be_bytes(&mut signature[32..]);
        Ok(signature)
    }

    /// The private key of [`XOnlyKey::add_tweak`], which fails for the same tweaks.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<Self, Error> {
        secretly_with_steps(depth::SCHEMES, |wipe| {
            let tweak = Scalar::from_bytes(CURVE, tweak)?;
            let sum = Zeroizing::new(scalar::add(CURVE.domain(), &self.scalar, tweak.value()));
            Self::of_scalar(wipe, &sum).ok_or(Error::PointAtInfinity)
        })
    }

    /// `None` for 0.
    fn of_scalar(wipe: Wipe, k: &Int) -> Option<Self> {
        let curve = CURVE;
        let domain = curve.domain();
        let point =
            scalar::is_scalar(domain, k).then(|| engine::mul_base_to_secret(wipe, domain, k))?;
        let ((public, is_odd), mut scalar) = (XOnlyKey::of_point(&point), Zeroizing::new(*k));
        limbs::assign_if(is_odd, &mut scalar.0, &scalar::negate(domain, k).0);
        Some(Self { scalar, public })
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
