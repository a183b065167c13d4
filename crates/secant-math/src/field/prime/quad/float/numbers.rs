//! Integers in floating-point numbers, and the places of limbs.

use crate::arch::quad::{FloatQuad, Quad};

/// Adding this to a number within ±2^51 rounds it to an integer, which then stands in the low bits.
pub(super) const ROUNDER: f64 = 3.0 * power(51);

pub(super) type Limbs<Q, const N: usize> = [<Q as Quad>::Vector; N];

#[inline(always)]
pub(super) const fn power(exponent: usize) -> f64 {
    (1u64 << exponent) as f64
}

/// Arithmetic with constants.
pub(super) trait Numbers: FloatQuad {
    #[inline(always)]
    fn constant(self, value: f64) -> Self::Vector {
        self.splat(value.to_bits() as i64)
    }

    /// a·factor + b.
    #[inline(always)]
    fn times_plus(self, a: Self::Vector, factor: f64, b: Self::Vector) -> Self::Vector {
        self.float_mul_add(a, self.constant(factor), b)
    }

    /// The integer nearest to a/`unit`, and what is left of a.
    #[inline(always)]
    fn split(self, a: Self::Vector, unit: f64) -> (Self::Vector, Self::Vector) {
        let rounder = self.constant(ROUNDER);
        let high = self.float_sub(self.times_plus(a, 1.0 / unit, rounder), rounder);
        (high, self.times_plus(high, -unit, a))
    }
}

impl<Q: FloatQuad> Numbers for Q {}

/// How the bits of a prime are shared among `N` limbs.
pub trait Places<const N: usize>: Copy + 'static {
    /// The prime is just below 2 to this power.
    const BITS: usize;
    /// The columns that have products. The numbers of two limbs add up to that of their column, modulo this.
    const COLUMNS: usize;

    /// The bit at which a limb or a column starts.
    #[inline(always)]
    fn place(index: usize) -> usize {
        (index * Self::BITS).div_ceil(N)
    }

    /// The bits of a limb or a column.
    #[inline(always)]
    fn width(index: usize) -> usize {
        Self::place(index + 1) - Self::place(index)
    }
}
