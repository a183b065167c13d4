//! The secrets that the operations run on.

use std::convert::Infallible;

use secant::rand_core::{TryCryptoRng, TryRng};
use secant::{Curve, Hash, SecretKey};

/// Room for the longest scalar and for the longest draw from the random source.
const CAPACITY: usize = 128;

/// Big-endian and aligned to the end. It has no pointers, so a copy moves all of it.
#[derive(Clone, Copy)]
pub struct Secret {
    scalar: [u8; CAPACITY],
    /// What the random source gives.
    entropy: [u8; CAPACITY],
}

impl Secret {
    /// A secret that looks random and is the same in every run.
    pub fn seeded(curve: &Curve, seed: u8) -> Self {
        let block = |index| Hash::Sha512.digest(&[seed, index]);
        let mut source = Self::of(&[&block(0)[..], &block(1)[..]].concat());
        let key = SecretKey::generate_with_rng(curve.clone(), &mut source).expect("a nonzero draw");
        Self {
            entropy: source.entropy,
            ..Self::of(&key.to_bytes())
        }
    }

    /// Random secrets, then extreme ones, each with its name.
    pub fn variety(curve: &Curve) -> Vec<(&'static str, Self)> {
        let mut largest = curve.order().to_vec();
        *largest.last_mut().expect("n has bytes") -= 1; // n is odd.
        let mut sparse = vec![0; curve.order_bytes() / 2];
        sparse[0] = 0x80;
        vec![
            ("a random secret", Self::seeded(curve, 1)),
            ("another random secret", Self::seeded(curve, 2)),
            ("1", Self::of(&[1])),
            ("n − 1", Self::of(&largest)),
            ("a power of two of half the length", Self::of(&sparse)),
        ]
    }

    /// Key generation reduces its draw modulo n, so it also arrives at `value`.
    fn of(value: &[u8]) -> Self {
        let mut bytes = [0; CAPACITY];
        bytes[CAPACITY - value.len()..].copy_from_slice(value);
        Self {
            scalar: bytes,
            entropy: bytes,
        }
    }

    pub fn scalar(&self, curve: &Curve) -> &[u8] {
        &self.scalar[CAPACITY - curve.order_bytes()..]
    }
}

impl TryRng for Secret {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.try_next_u64()? as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        let mut bytes = [0; 8];
        self.try_fill_bytes(&mut bytes)?;
        Ok(u64::from_be_bytes(bytes))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.copy_from_slice(&self.entropy[CAPACITY - bytes.len()..]);
        Ok(())
    }
}

impl TryCryptoRng for Secret {}
