//! The constants of a prime on integer lanes. `kernel.rs` says what M and L are.

use super::digits::PlainConstants;
use super::fold;
use super::limbs::each_limb;
use super::rows::Wide;
use super::shapes::QuadShape;
use crate::arch::quad::Quad;
use crate::field::{ops::FieldOps, prime::Modulus};

/// The constants of a prime, each in all four lanes.
pub struct Constants<Q: Quad, const N: usize> {
    /// What the columns of every product start at: their bias, less half the range of the rounds.
    pub(super) start: Wide<Q, N>,
    /// (M + 1)/2^B, in limbs of at most 2^(B − 1).
    pub(super) multiple: [Q::Vector; N],
    /// L, in the same way.
    pub(super) last_multiple: [Q::Vector; N],
    /// The sizes of the terms of M + 1, where the prime has a shape. For folding, the limbs of g and of 32g.
    pub(super) terms: [Q::Vector; 4],
    /// M/L.
    pub(super) last_factor: Q::Vector,
    pub(super) prime: [Q::Vector; N],
    /// P: p times the power of 2 that brings it between R/64 and R/32.
    pub(super) aligned_prime: [Q::Vector; N],
    /// 2^32 over the top limb of P.
    pub(super) reciprocal: Q::Vector,
    /// R mod p.
    pub(super) one: [Q::Vector; N],
    /// R² mod p.
    pub(super) radix_squared: [Q::Vector; N],
}

impl<Q: Quad, const N: usize> Constants<Q, N> {
    /// `serial` is any field modulo `p`, which has the shape `S`.
    pub fn new<S: QuadShape<N>>(q: Q, p: &Modulus, serial: &dyn FieldOps) -> Self {
        let mut plain = PlainConstants::new(p, serial, N, S::BITS);
        if !S::GAP.is_empty() {
            // Folding has R = 1.
            let one = core::array::from_fn(|index| i64::from(index == 0));
            (plain.start, plain.one, plain.radix_squared) =
                (core::array::from_fn(fold::start), one, one);
        }
        let splat = |value: i64| q.load(&[value as u64; 4]);
        let limbs = |digits: &[i64]| each_limb!(Q, |i| splat(digits[i]));
        Self {
            start: [limbs(&plain.start), limbs(&plain.start[N..])],
            multiple: limbs(&plain.multiple),
            last_multiple: limbs(&plain.last_multiple),
            terms: match *S::GAP {
                [low, high] => [low, high, 32 * low, 32 * high].map(splat),
                _ => core::array::from_fn(|index| {
                    splat(S::TERMS.get(index).map_or(0, |term| term.1.abs()))
                }),
            },
            last_factor: splat(plain.last_factor),
            prime: limbs(&plain.prime),
            aligned_prime: limbs(&plain.aligned_prime),
            reciprocal: splat(plain.reciprocal),
            one: limbs(&plain.one),
            radix_squared: limbs(&plain.radix_squared),
        }
    }
}
