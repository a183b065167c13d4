//! The product on nine limbs of 29 bits modulo p = 2^256 − g, for a small g, without Montgomery's form.
//!
//! A limb above the ninth is *folded*: 2^261 = 32g, so it is multiplied by 32g and moved nine places down. Each round of Montgomery's
//! method would wait for a product in the round before. Here the only chains are of carries, and two of them run side by side:
//!
//! 1. Columns 15 and 16 become three limbs and are folded. They come first, since they land in columns 6 to 9.
//! 2. One chain goes from column 7 to 14. It keeps limbs 7 and 8 for later, and folds the others, with all that is above bit 256.
//! 3. The other follows it from column 0 up, and ends in those two limbs.
//!
//! The last carry is below 2^17, so the result is within ±0.51p, whatever was added to the product. The carry out of column 14 is
//! a factor too. It fits in 32 bits, since only one of that column's three products has no short top limb.

use super::limbs::each_limb;
use super::rows::{Operands, Wide};
use crate::arch::quad::Quad;
use crate::word::unrolled;

const BITS: u32 = 29;
const LIMBS: usize = 9;
/// The bits of the top limb that are below bit 256.
const TOP_BITS: u32 = 256 - 8 * BITS;
/// Each column holds 2^63 beside its value, so that it can be shifted without a sign. Its carry is then too large by this.
const EXCESS: i64 = 1 << (63 - BITS);
/// Column 8 holds this too, and gives it back at the end. That centres the result on 0.
const CENTRE: i64 = 1 << (TOP_BITS - 1);

/// What column `k` must hold beside its value.
#[inline(always)]
pub(super) const fn start(k: usize) -> i64 {
    match k {
        // No carry enters these.
        0 | 7 | 15 => i64::MIN,
        8 => i64::MIN.wrapping_sub(EXCESS) + CENTRE,
        _ => i64::MIN.wrapping_sub(EXCESS),
    }
}

/// The sum modulo p, with each limb but the top one in [0, 2^29).
#[inline(always)]
pub(super) fn multiply_and_fold<Q: Quad, const N: usize, const IS_SQUARE: bool>(
    q: Q,
    out: &mut [Q::Vector; N],
    inputs: (Operands<Q, N>, &[Q::Vector; 4]),
) {
    q.run_kernel(
        out,
        inputs,
        #[inline(always)]
        move |out, [a, b, lower, upper], gaps| {
            let rows = each_limb!(Q, |i| match IS_SQUARE {
                true => q.opaque(q.add(a[i], a[i])),
                false => q.fetch(&a[i]),
            });
            let folding = Folding::<Q, N, IS_SQUARE> {
                q,
                operands: [a, b, lower, upper],
                rows,
                gaps,
                folded: const { [[Q::ZERO; N]; 2] },
            };
            folding.write(out);
        },
    );
}

struct Folding<'a, Q: Quad, const N: usize, const IS_SQUARE: bool> {
    q: Q,
    operands: Operands<'a, Q, N>,
    /// The limbs of a, which stay in registers. For a square they are doubled.
    rows: [Q::Vector; N],
    /// The two limbs of g, and those of 32g.
    gaps: &'a [Q::Vector; 4],
    /// What has been folded into each column so far.
    folded: Wide<Q, N>,
}

impl<Q: Quad, const N: usize, const IS_SQUARE: bool> Folding<'_, Q, N, IS_SQUARE> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn write(mut self, out: &mut [Q::Vector]) {
        let (q, mut upper, mut lower) = (self.q, Q::ZERO, Q::ZERO);
        unrolled!(i < 2 => {
            let limb = self.limb(15 + i, &mut upper);
            self.fold(6 + i, limb, true);
        }, 0 1);
        // A product reads only the low half of a lane, and so does not see a carry's excess.
        self.fold(8, upper, true);

        upper = Q::ZERO;
        let (seventh, eighth) = (self.limb(7, &mut upper), self.limb(8, &mut upper));
        self.fold(0, q.shr(eighth, TOP_BITS), false);
        let eighth = q.and(eighth, q.splat((1 << TOP_BITS) - 1));
        // Column 7 starts again, as one that a carry enters.
        self.folded.as_flattened_mut()[7] = q.add(seventh, q.splat(i64::MIN.wrapping_sub(EXCESS)));

        unrolled!(k < 7 => {
            let limb = if k < 6 { self.limb(LIMBS + k, &mut upper) } else { upper };
            self.fold(k, limb, true);
            out[k] = self.limb(k, &mut lower);
        }, 0 1 2 3 4 5 6);
        let sum = q.add(q.opaque(self.folded.as_flattened()[7]), lower);
        out[7] = q.and(sum, q.splat((1 << BITS) - 1));
        out[8] = q.add(
            q.opaque(q.sub(eighth, q.splat(EXCESS + CENTRE))),
            q.shr(sum, BITS),
        );
    }

    /// Adds `limb` times g, or 32g, to columns k and k + 1.
    #[inline(always)]
    fn fold(&mut self, k: usize, limb: Q::Vector, is_scaled: bool) {
        let (q, limb) = (self.q, self.q.opaque(limb));
        unrolled!(i < 2 => {
            let column = &mut self.folded.as_flattened_mut()[k + i];
            *column = q.add(*column, q.mul(limb, q.fetch(&self.gaps[if is_scaled { 2 + i } else { i }])));
        }, 0 1);
    }

    /// The limb of column k. The carry comes in last, since the rest does not wait for it.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn limb(&self, k: usize, carry: &mut Q::Vector) -> Q::Vector {
        let (q, [a, b, lower, upper]) = (self.q, self.operands);
        // Two sums halve the chain of additions.
        let mut sums = [
            q.fetch(if k < N { &lower[k] } else { &upper[k - N] }),
            Q::ZERO,
        ];
        unrolled!(i < LIMBS => {
            let j = k.wrapping_sub(i);
            if j < LIMBS && (!IS_SQUARE || i <= j) {
                let factor = if IS_SQUARE && i == j { q.fetch(&a[i]) } else { self.rows[i] };
                sums[i % 2] = q.pin(q.add(sums[i % 2], q.mul(factor, q.fetch(&b[j]))));
            }
        }, 0 1 2 3 4 5 6 7 8);
        let sum = q.opaque(q.add(sums[0], sums[1]));
        let sum = q.add(q.opaque(q.add(sum, self.folded.as_flattened()[k])), *carry);
        *carry = q.shr(sum, BITS);
        q.and(sum, q.splat((1 << BITS) - 1))
    }
}
