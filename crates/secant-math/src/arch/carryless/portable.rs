//! Carry-less products from integer ones, with no table.
//!
//! Keeping every fourth bit of each factor leaves holes that absorb the carries: a column of the
//! integer product sums fewer than 16 ones, and its lowest bit is the carry-less coefficient.

use super::{Carryless, Line};
use crate::arch::opaque;

/// Plain Rust.
#[derive(Clone, Copy)]
pub struct Portable;

/// The product of two integers of type `$word` in `$wide`, if each column sums fewer than 16 ones.
macro_rules! product_with_holes {
    ($a:expr, $b:expr, $word:ty, $wide:ty) => {{
        let mut product = 0;
        for column in 0..4 {
            let mut sum = 0;
            for i in 0..4 {
                let a = $a & (<$word>::MAX / 15) << i;
                let b = $b & (<$word>::MAX / 15) << ((column + 4 - i) % 4);
                sum ^= <$wide>::from(a).wrapping_mul(<$wide>::from(b));
            }
            product |= sum & (<$wide>::MAX / 15) << column;
        }
        product
    }};
}

/// The low and high word of the carry-less a·b.
#[cfg(limb64)]
#[inline(never)]
pub(in crate::arch) fn product(a: u64, b: u64) -> [u64; 2] {
    // Sixteen ones could meet, so the lowest four bits of a go apart. Their products with every
    // fourth bit of b do not overlap.
    let mut product = product_with_holes!(a & !15, b, u64, u128);
    for i in 0..4 {
        product ^= u128::from(a & 15).wrapping_mul(u128::from(b & (u64::MAX / 15) << i));
    }
    [product as u64, (product >> 64) as u64]
}

/// The low and high word of the carry-less a·b, by Karatsuba's method on halves.
#[cfg(not(limb64))]
#[inline(never)]
pub(in crate::arch) fn product(a: u64, b: u64) -> [u64; 2] {
    let of_halves = |a: u64, b: u64| half_product(a as u32, b as u32);
    let (low, high) = (of_halves(a, b), of_halves(a >> 32, b >> 32));
    let middle = of_halves(a ^ (a >> 32), b ^ (b >> 32)) ^ low ^ high;
    [low ^ (middle << 32), high ^ (middle >> 32)]
}

/// The carry-less a·b.
#[cfg(not(limb64))]
#[inline(never)]
pub fn half_product(a: u32, b: u32) -> u64 {
    product_with_holes!(a, b, u32, u64)
}

/// Puts a zero above each of 32 bits.
#[inline(always)]
fn spread(half: u32) -> u64 {
    let mut word = u64::from(half);
    for distance in [16, 8, 4, 2, 1] {
        word = (word | (word << distance)) & (u64::MAX / ((1 << distance) + 1));
    }
    word
}

impl Carryless for Portable {
    type Word = u64;
    type Product = [u64; 2];

    const SHIFTED_TERMS: u32 = 4;

    #[inline]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> u64 {
        word
    }

    #[inline(always)]
    fn first(self, a: u64) -> u64 {
        a
    }

    #[inline(always)]
    fn xor(self, a: u64, b: u64) -> u64 {
        a ^ b
    }

    #[inline(always)]
    fn select(self, mask: u64, if_set: u64, if_clear: u64) -> u64 {
        if_clear ^ (mask & (if_set ^ if_clear))
    }

    #[inline(always)]
    fn shl(self, a: u64, count: u32) -> u64 {
        a << count
    }

    #[inline(always)]
    fn shr(self, a: u64, count: u32) -> u64 {
        a >> count
    }

    #[inline(always)]
    fn mul(self, a: u64, b: u64) -> [u64; 2] {
        product(a, b)
    }

    #[inline(always)]
    fn xor_products(self, a: [u64; 2], b: [u64; 2]) -> [u64; 2] {
        [a[0] ^ b[0], a[1] ^ b[1]]
    }

    #[inline(always)]
    fn split(self, a: [u64; 2]) -> [u64; 2] {
        a
    }

    #[inline(always)]
    fn square(self, a: u64) -> [u64; 2] {
        [spread(a as u32), spread((a >> 32) as u32)]
    }

    fn apply<const W: usize>(self, matrix: &[Line], a: &[u64; W]) -> [u64; W] {
        let mut image = [0; W];
        for (index, lines) in matrix.as_chunks::<W>().0.iter().enumerate() {
            let bits = a[index / 8] >> (index % 8);
            let masks: [u64; 8] = core::array::from_fn(|byte| {
                opaque(((bits >> (8 * byte)) as usize & 1).wrapping_neg()) as isize as u64
            });
            for (word, Line(line)) in image.iter_mut().zip(lines) {
                *word = line
                    .iter()
                    .zip(masks)
                    .fold(*word, |sum, (column, mask)| sum ^ (column & mask));
            }
        }
        image
    }
}
