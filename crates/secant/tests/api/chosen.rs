//! A random source that makes key generation give a chosen scalar.

use std::convert::Infallible;

use secant::rand_core::{TryCryptoRng, TryRng};

/// Fills any buffer with this big-endian number.
pub struct Chosen<'a>(pub &'a [u8]);

impl TryRng for Chosen<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!("keys are made from bytes")
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        unreachable!("keys are made from bytes")
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        let (zeros, number) = bytes.split_at_mut(bytes.len() - self.0.len());
        zeros.fill(0);
        number.copy_from_slice(self.0);
        Ok(())
    }
}

impl TryCryptoRng for Chosen<'_> {}
