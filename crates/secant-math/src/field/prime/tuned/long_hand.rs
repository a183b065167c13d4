//! Kernels for any size and shape of prime: a schoolbook product, then Montgomery's reduction.

use super::Kernels;
use super::shapes::Shape;
#[cfg(x86_backends)]
use crate::arch::x86_64::Adx;
use crate::field::prime::Modulus;
use crate::word::{Mask, limbs, unrolled};

/// A processor's way to multiply by one limb.
pub trait Multiplier: Copy {
    /// [`limbs::add_product`].
    fn add_product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64;
    /// [`limbs::lookup`].
    fn lookup<const N: usize>(self, table: &[[[u64; N]; 2]], index: usize) -> [[u64; N]; 2];
    /// [`crate::field::Field::run`].
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// Plain Rust.
#[derive(Clone, Copy)]
pub struct Portable;

impl Multiplier for Portable {
    #[inline(always)]
    fn add_product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        limbs::add_product(sum, a, b)
    }

    #[inline(always)]
    fn lookup<const N: usize>(self, table: &[[[u64; N]; 2]], index: usize) -> [[u64; N]; 2] {
        limbs::lookup(table, index)
    }

    #[inline]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

#[cfg(x86_backends)]
impl Multiplier for Adx {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        Adx::add_product(self, sum, a, b)
    }

    #[inline(always)]
    fn lookup<const N: usize>(self, table: &[[[u64; N]; 2]], index: usize) -> [[u64; N]; 2] {
        Adx::lookup(self, table, index)
    }

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        Adx::run(self, body)
    }
}

/// The kernels of a multiplier and a shape.
#[derive(Clone, Copy)]
pub struct LongHand<M, S>(pub M, pub S);

impl<M: Multiplier, S> LongHand<M, S> {
    /// (low + high·R)/R mod p, for high < p. N rounds leave at most p of the low half.
    #[inline(always)]
    fn reduce<const N: usize>(&self, [mut low, high]: [[u64; N]; 2]) -> [u64; N]
    where
        S: Shape<N>,
    {
        unrolled!(_round < N => { low = self.1.reduce_limb(self.0, low) });
        self.add(&low, &high)
    }
}

impl<M: Multiplier, S: Shape<N>, const N: usize> Kernels<N> for LongHand<M, S> {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        self.1.modulus()
    }

    #[inline(always)]
    fn add(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (mut sum, p) = (*a, self.modulus().value().low_limbs::<N>());
        let carry = limbs::add(&mut sum, b);
        let borrow = limbs::sub(&mut sum, p);
        limbs::add_if(Mask::from_bool(borrow & !carry), &mut sum, p);
        sum
    }

    #[inline(always)]
    fn sub(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        let (mut difference, p) = (*a, self.modulus().value().low_limbs::<N>());
        let borrow = limbs::sub(&mut difference, b);
        limbs::add_if(Mask::from_bool(borrow), &mut difference, p);
        difference
    }

    #[inline]
    fn mul(&self, a: &[u64; N], b: &[u64; N]) -> [u64; N] {
        self.0.run(
            #[inline(always)]
            || {
                let mut wide = [[0; N]; 2];
                let t = wide.as_flattened_mut();
                unrolled!(i < N => { t[i + N] = self.0.add_product(&mut t[i..i + N], a, b[i]) });
                self.reduce(wide)
            },
        )
    }

    #[inline]
    fn square(&self, a: &[u64; N]) -> [u64; N] {
        self.0.run(
            #[inline(always)]
            || {
                let mut cross = [[0; N]; 2];
                let t = cross.as_flattened_mut();
                unrolled!(i < N - 1 => {
                    t[i + N] = self.0.add_product(&mut t[2 * i + 1..i + N], &a[i + 1..], a[i])
                });
                let (mut wide, mut squares) = (cross, cross);
                for (pair, &limb) in squares
                    .as_flattened_mut()
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(a)
                {
                    *pair = limb.carrying_mul(limb, 0).into();
                }
                limbs::add(wide.as_flattened_mut(), cross.as_flattened());
                limbs::add(wide.as_flattened_mut(), squares.as_flattened());
                self.reduce(wide)
            },
        )
    }

    #[inline(always)]
    fn lookup(&self, table: &[[[u64; N]; 2]], index: usize) -> [[u64; N]; 2] {
        self.0.lookup(table, index)
    }

    #[inline(always)]
    fn run<R>(&self, body: impl FnOnce() -> R) -> R {
        self.0.run(body)
    }
}
