//! Sums that stay near p, for values that are added again and again without a product between.

use super::loose::each_limb;
use super::{LaneField, LaneShape, Loose, Tight};
use crate::arch::lanes::Lanes;

impl<L: Lanes, S: LaneShape<N>, const N: usize> LaneField<'_, L, S, N> {
    /// a + b, with all three below 2p, or 2.01p with a fold. The result suits the next such
    /// sum, whereas [`Self::tighten`] adds 32p each time.
    #[inline(always)]
    pub fn small_sum(&self, a: &Tight<L, N>, b: &Tight<L, N>) -> Tight<L, N> {
        let sum = a.0.plus(&b.0);
        match const { S::FOLD.is_empty() } {
            true => self.raise_if_negative(&sum.minus(&self.multiple_of_p(2)), 2),
            false => self.tighten(&sum),
        }
    }

    /// a − b, with the bounds of [`Self::small_sum`]. a may also be a product, or a partial difference.
    #[inline(always)]
    pub fn small_difference(&self, a: &Loose<L, N>, b: &Tight<L, N>) -> Tight<L, N> {
        match const { S::FOLD.is_empty() } {
            true => self.raise_if_negative(&a.minus(&b.0), 2),
            false => self.tighten(&a.minus(&b.0)),
        }
    }

    /// The same, reduced only as far as a few more of them need.
    #[inline(always)]
    pub fn partial_difference(&self, a: &Loose<L, N>, b: &Tight<L, N>) -> Loose<L, N> {
        match const { S::FOLD.is_empty() } {
            true => self.small_difference(a, b).0,
            false => a.minus(&b.0),
        }
    }

    /// −a where `mask` is all ones and a elsewhere, with the bounds of [`Self::small_sum`].
    #[inline(always)]
    pub fn small_negative_if(&self, mask: L::Vector, a: &Tight<L, N>) -> Tight<L, N> {
        match const { S::FOLD.is_empty() } {
            true => self.raise_if_negative(&a.0.negate_if(mask), 2),
            false => self.tighten(&a.0.negate_if(mask)),
        }
    }

    /// The remainders of a settled product, which is below 2p, or 2.01p where the shape wraps.
    #[inline(always)]
    pub fn canonical(&self, product: &Tight<L, N>) -> Tight<L, N> {
        let mut value = *product;
        for _ in 0..if S::WRAP.is_some() { 2 } else { 1 } {
            value = self.raise_if_negative(&value.0.minus(&self.multiple_of_p(1)), 1);
        }
        value
    }

    #[inline(always)]
    fn multiple_of_p(&self, times: u64) -> Loose<L, N> {
        each_limb!(self.lanes, |i| self.lanes.splat(times * self.modulus.p[i]))
    }

    /// Adds `times`·p to the values that are negative, none of which is below minus that.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn raise_if_negative(&self, value: &Loose<L, N>, times: u64) -> Tight<L, N> {
        let (l, value, step) = (self.lanes, value.carry(), self.multiple_of_p(times));
        let negative = l.opaque(l.shr_signed(value.limbs[N - 1], 63));
        self.carry(&value.plus(&each_limb!(l, |i| l.and(negative, step.limbs[i]))))
    }
}
