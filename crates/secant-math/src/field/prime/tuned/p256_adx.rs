//! P-256 has assembly of its own.

use super::shapes::{P256, PrimeShape};
use super::{LongHand, PrimeKernels};
use crate::arch::x86_64::Adx;
use crate::field::prime::Modulus;

type Elem = [u64; 4];

/// The kernels.
#[derive(Clone, Copy)]
pub struct P256Adx(pub Adx);

impl PrimeKernels<4> for P256Adx {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        P256.modulus()
    }

    #[inline(always)]
    fn add(&self, a: &Elem, b: &Elem) -> Elem {
        self.0.p256_add(a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &Elem, b: &Elem) -> Elem {
        self.0.p256_sub(a, b)
    }

    #[inline(always)]
    fn half(&self, a: &Elem) -> Elem {
        LongHand(self.0, P256).half(a)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn mul(&self, a: &Elem, b: &Elem) -> Elem {
        self.0.p256_mul(a, b)
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(&self, a: &Elem) -> Elem {
        self.0.p256_square(a)
    }

    #[inline(always)]
    fn lookup(&self, table: &[[Elem; 2]], index: usize) -> [Elem; 2] {
        self.0.lookup(table, index)
    }

    #[inline(always)]
    fn run<R>(&self, body: impl FnOnce() -> R) -> R {
        self.0.run(body)
    }
}
