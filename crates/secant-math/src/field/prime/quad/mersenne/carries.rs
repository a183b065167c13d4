//! From the columns of a product to a tight element.
//!
//! These vectors cannot shift a lane to the right with its sign, so a column holds [`START`] beside its value. That has three parts:
//! - 2^63 makes it positive. Its carry is then 2^37 too large,
//! - which −2^37 takes back in the next column;
//! - 2^25 rounds the carry to the nearest, and is taken from the limb afterwards.

use super::words::{BITS, LIMBS, N, Words, each_limb_number};
use crate::arch::quad::Quad;

const HALF: i64 = 1 << (BITS - 1);
const MASK: i64 = (1 << BITS) - 1;
const CARRY_EXCESS: i64 = 1 << (63 - BITS);
/// What each column must hold beside its value.
pub(super) const START: i64 = i64::MIN.wrapping_sub(CARRY_EXCESS) + HALF;

/// A chain of carries, which takes the columns from the lowest up.
pub(super) struct Carries<Q: Quad> {
    q: Q,
    carry: Q::Vector,
    /// The column before this one, with its carry in.
    previous: Q::Vector,
    /// Columns 0 and 1 in the same way, which wait for the carry out of the top.
    lowest: [Q::Vector; 2],
}

impl<Q: Quad> Carries<Q> {
    #[inline(always)]
    pub(super) fn new(q: Q) -> Self {
        Self {
            q,
            carry: q.splat(CARRY_EXCESS),
            previous: Q::ZERO,
            lowest: [Q::ZERO; 2],
        }
    }

    #[inline(always)]
    fn halves(&self, low: i64, high: i64) -> Q::Vector {
        self.q.splat(low | (high << 32))
    }

    /// Takes column `k`, and writes the words that it completes.
    #[inline(always)]
    pub(super) fn push(&mut self, out: &mut Words<Q>, k: usize, column: Q::Vector) {
        let (q, is_top) = (self.q, k + 1 == LIMBS);
        // The top limb has a bit more, so it is rounded by twice as much.
        let column = match is_top {
            true => q.opaque(q.add(column, q.splat(HALF))),
            false => column,
        };
        let (sum, extra) = (q.add(column, self.carry), u32::from(is_top));
        self.carry = q.shr(sum, BITS + extra);
        if k < 2 {
            self.lowest[k] = sum;
        } else if k % 2 == 1 {
            let masks = self.halves(MASK, (1 << (BITS + extra)) - 1);
            let limbs = q.and(q.join_halves(self.previous, sum), masks);
            out[k / 2] = q.sub_halves(limbs, self.halves(HALF, HALF << extra));
        }
        self.previous = sum;
        if is_top {
            out[0] = self.wrap_around();
        }
    }

    /// The lowest word. Since 2^521 = 1, the carry out of the top joins limb 0, and what that carries stays in limb 1.
    /// The top's carry is 2^36 too large, and so that of limb 0 is by 2^10.
    #[inline(always)]
    fn wrap_around(&self) -> Q::Vector {
        let (q, mask) = (self.q, self.q.splat(MASK));
        let first = q.add(q.and(self.lowest[0], mask), self.carry);
        let second = q.add(q.and(self.lowest[1], mask), q.shr(first, BITS));
        let excess = self.halves(HALF, HALF + (CARRY_EXCESS >> (BITS + 1)));
        q.sub_halves(q.join_halves(q.and(first, mask), second), excess)
    }
}

/// The tight element of columns that do not hold [`START`] yet.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn tight<Q: Quad>(q: Q, columns: &[Q::Vector; LIMBS]) -> Words<Q> {
    let (mut out, mut carries) = (const { [Q::ZERO; N] }, Carries::new(q));
    each_limb_number!(k => {
        carries.push(&mut out, k, q.opaque(q.add(columns[k], q.splat(START))));
    });
    out
}
