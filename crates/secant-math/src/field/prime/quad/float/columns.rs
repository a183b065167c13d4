//! The columns of a product of limbs in floating point.
//!
//! A fused multiply-add finds both halves of a product of limbs exactly (Emmart, Zheng and Weems, "Faster
//! modular exponentiation using double precision floating point arithmetic on the GPU", 2018). A column of w bits
//! starts at h = 3·2^(w + 51), where neighbouring numbers are 2^w apart. For each product,
//!
//! ```text
//! h′ = a·b + h, rounded        gains a·b to the nearest multiple of 2^w,
//! a·b + (h − h′)               is the rest, within ±2^(w − 1), and exact.
//! ```
//!
//! That holds while a column's products stay within ±2^(w + 51), so that h keeps its exponent. The rests go to the column
//! itself, and what h gained to the next. A column must stay within ±2^53, up to which integers are exact.

use core::marker::PhantomData;

use super::numbers::{Limbs, Numbers, Places, ROUNDER, power};
use crate::arch::quad::FloatQuad;
use crate::word::unrolled;

/// A product in progress.
pub struct Columns<'a, Q: FloatQuad, S, const N: usize, const IS_SQUARE: bool> {
    pub(super) q: Q,
    pub(super) shape: PhantomData<S>,
    /// a, b, 2b and the addend. If `IS_SQUARE`, b is a multiple of a, limb by limb.
    pub(super) operands: [&'a Limbs<Q, N>; 4],
    /// Which of them have begun is known when this is compiled.
    pub(super) sums: [Option<Q::Vector>; 16],
}

impl<Q: FloatQuad, S: Places<N>, const N: usize, const IS_SQUARE: bool>
    Columns<'_, Q, S, N, IS_SQUARE>
{
    /// Adds the products of up to six columns from `first` up, side by side: each product waits for the one
    /// before it in its column.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn add_products(&mut self, first: usize, count: usize) {
        let (q, mut highs) = (self.q, [Q::ZERO; 6]);
        unrolled!(index < 6 => {
            highs[index] = q.constant(ROUNDER * power(S::width(first + index)));
        }, 0 1 2 3 4 5);
        unrolled!(i < N => { self.add_row(i, first, &mut highs[..count]) }, 0 1 2 3 4 5 6 7 8 9 10);
        unrolled!(index < 6 => {
            if index < count {
                self.close(first + index, highs[index]);
            }
        }, 0 1 2 3 4 5);
    }

    /// Gives the next column what h has gained in column k, and column k its addend.
    #[inline(always)]
    fn close(&mut self, k: usize, high: Q::Vector) {
        let q = self.q;
        self.add_at(
            k + 1,
            q.times_plus(high, 1.0 / power(S::width(k)), q.constant(-ROUNDER)),
        );
        if k < N {
            self.add_at(k, q.fetch(&self.operands[3][k]));
        }
    }

    /// Adds the products of limb i of a in those columns. A square takes only those with limbs from its own up, and doubles.
    #[cfg_attr(not(unoptimized), inline(always))]
    #[allow(unused_assignments)] // The last column has no other after it.
    fn add_row(&mut self, i: usize, first: usize, highs: &mut [Q::Vector]) {
        let (q, mut fetched) = (self.q, None);
        unrolled!(index < 6 => {
            let (k, j) = (first + index, (first + index + S::COLUMNS - i) % S::COLUMNS);
            if index < highs.len() && j < N && (j >= i || !IS_SQUARE) {
                let limb = match fetched {
                    Some(limb) => limb,
                    None => q.fetch(&self.operands[0][i]),
                };
                fetched = Some(limb);
                let left = if IS_SQUARE && j > i { q.float_add(limb, limb) } else { limb };
                // Two places that were rounded up may add up to one more than their column's.
                let is_doubled = S::place(i) + S::place(j) > S::place(i + j);
                let right = &self.operands[1 + usize::from(is_doubled)][j];
                self.add_product(k, &mut highs[index], left, right);
            }
        }, 0 1 2 3 4 5);
    }

    /// The instruction overwrites an operand, so reading `right` twice saves a copy.
    #[inline(always)]
    fn add_product(&mut self, k: usize, high: &mut Q::Vector, left: Q::Vector, right: &Q::Vector) {
        let q = self.q;
        let higher = q.float_mul_add(left, q.fetch(right), *high);
        let rest = q.float_mul_add(left, q.fetch(right), q.float_sub(*high, higher));
        self.add_at(k, rest);
        *high = higher;
    }

    #[inline(always)]
    pub(super) fn sum(&self, k: usize) -> Q::Vector {
        self.sums[k].unwrap_or(Q::ZERO)
    }

    #[inline(always)]
    pub(super) fn add_at(&mut self, k: usize, value: Q::Vector) {
        let q = self.q;
        self.sums[k] = Some(q.pin(match self.sums[k] {
            Some(sum) => q.float_add(sum, value),
            None => value,
        }));
    }
}
