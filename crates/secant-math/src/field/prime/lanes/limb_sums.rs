//! A product before its reduction.

use super::Tight;
use crate::arch::lanes::Lanes;
use crate::word::unrolled;

/// The 2N limbs of a product, each a sum of word products. Low halves, high halves and what is to be subtracted have their
/// own sums, which shortens the chains of dependent multiplications. Dense sums keep the two
/// halves in one sum instead, which takes fewer registers and additions.
pub(super) struct LimbSums<L: Lanes, const N: usize> {
    lanes: L,
    is_dense: bool,
    low: [[L::Vector; N]; 2],
    high: [[L::Vector; N]; 2],
    negative: [[L::Vector; N]; 2],
}

impl<L: Lanes, const N: usize> LimbSums<L, N> {
    #[inline(always)]
    pub(super) fn new(lanes: L, is_dense: bool) -> Self {
        let zeros = [[lanes.splat(0); N]; 2];
        Self {
            lanes,
            is_dense,
            low: zeros,
            high: zeros,
            negative: zeros,
        }
    }

    #[inline(always)]
    pub(super) fn sum(&self, index: usize) -> L::Vector {
        let (l, half, i) = (self.lanes, index / N, index % N);
        l.sub(
            l.add(self.low[half][i], self.high[half][i]),
            self.negative[half][i],
        )
    }

    #[inline(always)]
    pub(super) fn add(&mut self, index: usize, value: L::Vector) {
        let sum = &mut self.high.as_flattened_mut()[index];
        *sum = self.lanes.add(*sum, value);
    }

    #[inline(always)]
    pub(super) fn of_square(Tight(a): &Tight<L, N>) -> Self {
        let mut sums = Self::new(a.lanes, true);
        unrolled!(i < N => { sums.add_row(2 * i + 1, a.limbs[i], &a.limbs[i + 1..]) });
        sums.shift(1);
        unrolled!(i < N => { sums.add_row(2 * i, a.limbs[i], &a.limbs[i..=i]) });
        sums
    }

    /// Multiplies dense sums, of which none is negative yet, by 2^`count`.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn shift(&mut self, count: u64) {
        for sum in self.low.as_flattened_mut() {
            *sum = self.lanes.shl(*sum, count);
        }
    }

    /// Adds a·b from limb `index` up.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn add_row(&mut self, index: usize, a: L::Vector, b: &[L::Vector]) {
        let (low, high) = (self.low.as_flattened_mut(), self.high.as_flattened_mut());
        for (j, &b) in b.iter().enumerate() {
            low[index + j] = self.lanes.mul_add_low(low[index + j], a, b);
            let next = if self.is_dense {
                &mut low[index + j + 1]
            } else {
                &mut high[index + j + 1]
            };
            *next = self.lanes.mul_add_high(*next, a, b);
        }
    }

    /// Adds a times a signed constant at limb `index`.
    #[inline(always)]
    pub(super) fn add_term(&mut self, index: usize, a: L::Vector, term: i64) {
        let (l, b) = (self.lanes, self.lanes.splat(term.unsigned_abs()));
        let sums = if term < 0 {
            &mut self.negative
        } else {
            &mut self.low
        }
        .as_flattened_mut();
        sums[index] = l.mul_add_low(sums[index], a, b);
        sums[index + 1] = l.mul_add_high(sums[index + 1], a, b);
    }
}
