//! Products and squares, five columns at a time.
//!
//! Twice the product of a and b has the columns cₖ = Σ tₖ₋ⱼ·bⱼ, with tₘ = 2aₘ for m ≥ 0, and tₘ = aₘ₊₂₀ for the products
//! that wrap around. That is a matrix times the vector b, and the matrix is constant along each diagonal. Cut into four
//! blocks, such a matrix needs only three products of half the size (Fan and Hasan, "A new approach to subquadratic space
//! complexity parallel multipliers for extended binary fields", 2007):
//!
//! ```text
//! | T₁ T₀ | | u |   | P − (T₁ − T₀)·v |
//! | T₂ T₁ | | v | = | P + (T₂ − T₁)·u |      with P = T₁·(u + v).
//! ```
//!
//! Doing so twice leaves nine blocks of 5 × 5: 225 products of limbs instead of 400. Unlike Karatsuba's method it has no sums
//! to form afterwards, since the other two blocks just start from P.

use super::carries::{Carries, START};
use super::{LIMBS, Words, limb, signed_limb};
use crate::arch::quad::Quad;
use crate::word::unrolled;

/// The columns that are computed together. With a block's vector they take ten of the sixteen registers.
const SIDE: usize = LIMBS / 4;

type Quarter<Q> = [<Q as Quad>::Vector; SIDE];

/// Writes the tight 2·a·b + addend. If `IS_SQUARE`, b must be a multiple of a, limb by limb.
#[inline(always)]
pub(super) fn multiply<Q: Quad, const IS_SQUARE: bool>(
    q: Q,
    out: &mut Words<Q>,
    [a, b]: [&Words<Q>; 2],
    addend: Option<&Words<Q>>,
) {
    q.run_kernel(
        out,
        ([a, b, a, b], &addend),
        #[inline(always)]
        move |out, [a, b, ..], &addend| {
            let mut kernel = Kernel {
                q,
                out,
                addend,
                carries: Carries::new(q),
            };
            match const { IS_SQUARE } {
                true => kernel.square(a, b),
                false => kernel.product(a, b),
            }
        },
    );
}

struct Kernel<'a, Q: Quad> {
    q: Q,
    out: &'a mut Words<Q>,
    addend: Option<&'a Words<Q>>,
    carries: Carries<Q>,
}

impl<Q: Quad> Kernel<'_, Q> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn product(&mut self, a: &Words<Q>, b: &Words<Q>) {
        let q = self.q;
        // The diagonals of the matrix, from its top right corner down.
        let mut diagonals = const { [Q::ZERO; 2 * LIMBS - 1] };
        each_index!(i < LIMBS => {
            let own = fetch_limb(q, a, i);
            if i > 0 {
                diagonals[i - 1] = own;
            }
            diagonals[LIMBS - 1 + i] = q.add_halves(own, own);
        });
        let ((u, v), mut sums) = (b.split_at(SIDE), const { [Q::ZERO; SIDE] });
        for i in 0..SIDE { sums[i] = q.add_halves(q.fetch(&u[i]), q.fetch(&v[i])); }

        let (matrix, mut outer) = (&diagonals[2 * SIDE..], const { [[Q::ZERO; SIDE]; 2] });
        let shared = self.middle([q.opaque(q.splat(START)); SIDE], matrix, &sums);
        unrolled!(h < 2 => { outer[h] = self.corner(shared, h, false, matrix, &sums); }, 0 1);

        let mut steps = const { [Q::ZERO; 6 * SIDE - 1] };
        unrolled!(half < 2 => {
            each_index!(i < 6 * SIDE - 1 => {
                if (i >= 4 * SIDE - 1) == (half == 1) {
                    steps[i] = q.pin(q.sub_halves(q.fetch(&diagonals[i + 2 * SIDE]), q.fetch(&diagonals[i])));
                }
            });
            let (matrix, vector) = (&steps[2 * SIDE * half..], [v, u][half]);
            let shared = self.middle(const { [Q::ZERO; SIDE] }, matrix, vector);
            unrolled!(h < 2 => {
                let mut start = shared;
                for i in 0..SIDE { start[i] = if half == 0 { q.sub(q.fetch(&outer[h][i]), shared[i]) } else { q.add(q.fetch(&outer[h][i]), shared[i]) }; }
                let columns = self.corner(start, h, half == 0, matrix, vector);
                self.finish(2 * half + h, columns);
            }, 0 1);
        }, 0 1);
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn middle(&self, mut sum: Quarter<Q>, matrix: &[Q::Vector], words: &[Q::Vector]) -> Quarter<Q> {
        let (q, mut vector) = (self.q, const { [Q::ZERO; SIDE] });
        for i in 0..SIDE { vector[i] = q.add_halves(fetch_limb(q, words, i), fetch_limb(q, words, SIDE + i)); }
        each_index!(d < 2 * SIDE - 1 => { self.add_diagonal(&mut sum, false, (d, q.fetch(&matrix[SIDE + d])), &vector) });
        sum
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn corner(&self, mut sum: Quarter<Q>, h: usize, negate: bool, matrix: &[Q::Vector], words: &[Q::Vector]) -> Quarter<Q> {
        let (q, mut vector) = (self.q, const { [Q::ZERO; SIDE] });
        for i in 0..SIDE { vector[i] = fetch_limb(q, words, (1 - h) * SIDE + i); }
        each_index!(d < 2 * SIDE - 1 => {
            let step = q.sub_halves(q.fetch(&matrix[(h + 1) * SIDE + d]), q.fetch(&matrix[h * SIDE + d]));
            self.add_diagonal(&mut sum, negate ^ (h == 0), (d, step), &vector)
        });
        sum
    }

    #[inline(always)]
    fn add_diagonal(&self, sum: &mut Quarter<Q>, negate: bool, (d, entry): (usize, Q::Vector), vector: &Quarter<Q>) {
        let q = self.q;
        for row in (d + 1).saturating_sub(SIDE)..SIDE.min(d + 1) {
            let product = q.mul(entry, vector[SIDE - 1 + row - d]);
            sum[row] = q.pin(if negate { q.sub(sum[row], product) } else { q.add(sum[row], product) });
        }
    }

    /// Products off the diagonal come in equal pairs, so this takes half of them, doubled.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(&mut self, a: &Words<Q>, b: &Words<Q>) {
        let q = self.q;
        let [mut twice, mut four_times, mut others] = const { [[Q::ZERO; LIMBS]; 3] };
        each_index!(i < LIMBS => {
            let own = q.opaque(limb(q, a, i));
            twice[i] = q.add_halves(own, own);
            four_times[i] = q.add_halves(twice[i], twice[i]);
            others[i] = limb(q, b, i);
        });
        let start = q.opaque(q.splat(START));
        unrolled!(half < 2 => {
            let (first, mut columns) = (half * 2 * SIDE, [[start; SIDE]; 2]);
            self.add_pairs(columns.as_flattened_mut(), first, [&four_times, &others]);
            self.add_pairs(columns.as_flattened_mut(), first + LIMBS, [&twice, &others]);
            for i in 0..SIDE {
                let (low, high) = (first / 2 + i, (first + LIMBS) / 2 + i);
                let squares = q.add(q.mul(q.fetch(&twice[low]), q.fetch(&others[low])), q.mul(fetch_limb(q, a, high), q.fetch(&others[high])));
                let column = &mut columns.as_flattened_mut()[2 * i];
                *column = q.pin(q.add(*column, squares));
            }
            self.finish(2 * half, columns[0]);
            self.finish(2 * half + 1, columns[1]);
        }, 0 1);
    }

    /// Adds each aᵢ·bⱼ with i < j to column i + j, where the columns are those from `first` up.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_pairs(&self, columns: &mut [Q::Vector], first: usize, [a, b]: [&[Q::Vector; LIMBS]; 2]) {
        let q = self.q;
        each_index!(i < LIMBS => {
            let others = first.saturating_sub(i).max(i + 1)..LIMBS.min((first + 2 * SIDE).saturating_sub(i));
            if !others.is_empty() {
                let factor = q.fetch(&a[i]);
                for j in others {
                    let column = &mut columns[i + j - first];
                    *column = q.pin(q.add(*column, q.mul(factor, q.fetch(&b[j]))));
                }
            }
        });
    }

    /// Adds the addend to a quarter of the columns, and carries them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn finish(&mut self, quarter: usize, mut columns: Quarter<Q>) {
        let (q, first) = (self.q, quarter * SIDE);
        if let Some(addend) = self.addend {
            for i in 0..SIDE { columns[i] = q.pin(q.add(columns[i], signed_limb(q, addend, first + i))); }
        }
        for i in 0..SIDE { self.carries.push(self.out, first + i, columns[i]); }
    }
}

#[inline(always)]
fn fetch_limb<Q: Quad>(q: Q, words: &[Q::Vector], i: usize) -> Q::Vector {
    q.shr(q.fetch(&words[i / 2]), 32 * (i as u32 % 2))
}
