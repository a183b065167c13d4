//! Products and squares.
//!
//! Twice the product of a and b has the columns cₖ = Σ tₖ₋ⱼ·bⱼ, with tₘ = 2aₘ for m ≥ 0, and tₘ = aₘ₊₂₀ for the products
//! that wrap around. That is a matrix times the vector b, and the matrix is constant along each diagonal. Cut into four
//! blocks, such a matrix needs only three products of half the size (Fan and Hasan, "A new approach to subquadratic space
//! complexity parallel multipliers for extended binary fields", 2007):
//!
//! ```text
//! | T₁ T₀ | | u |   | S − (T₁ − T₀)·v |
//! | T₂ T₁ | | v | = | S + (T₂ − T₁)·u |      with the shared S = T₁·(u + v).
//! ```
//!
//! Doing so twice leaves nine blocks of 5 × 5: 225 products of limbs instead of 400. A matrix is given by its diagonals,
//! from the top right corner down.

use super::carries::{Carries, START};
use super::words::{LIMBS, Words, each_limb_number, limb, signed_limb};
use crate::arch::quad::Quad;
use crate::word::unrolled;

/// The side of a block. Its columns and its vector take ten of the sixteen registers.
const SIDE: usize = LIMBS / 4;

/// So many columns, or limbs.
type Quarter<Q> = [<Q as Quad>::Vector; SIDE];

/// Writes the tight 2·a·b + addend.
#[inline(always)]
pub(super) fn multiply<Q: Quad>(
    q: Q,
    out: &mut Words<Q>,
    [a, b]: [&Words<Q>; 2],
    addend: Option<&Words<Q>>,
) {
    q.run_kernel(
        out,
        ([a, b, a, b], &addend),
        #[inline(always)]
        move |out, [a, b, ..], &addend| Kernel::new(q, out, addend).multiply(a, b),
    );
}

/// Writes the tight 2·`scale`·a² + addend. Each lane has a scale of its own, within ±4.
#[inline(always)]
pub(super) fn square<Q: Quad>(
    q: Q,
    out: &mut Words<Q>,
    (a, scale): (&Words<Q>, Q::Vector),
    addend: Option<&Words<Q>>,
) {
    q.run_kernel(
        out,
        ([a; 4], &(scale, addend)),
        #[inline(always)]
        move |out, [a, ..], &(scale, addend)| Kernel::new(q, out, addend).square(a, scale),
    );
}

struct Kernel<'a, Q: Quad> {
    q: Q,
    out: &'a mut Words<Q>,
    addend: Option<&'a Words<Q>>,
    carries: Carries<Q>,
}

/// A matrix of 10 × 10, and the words of its vector.
#[derive(Clone, Copy)]
struct Half<'a, Q: Quad> {
    q: Q,
    diagonals: &'a [Q::Vector],
    words: &'a [Q::Vector],
}

impl<'a, Q: Quad> Kernel<'a, Q> {
    #[inline(always)]
    fn new(q: Q, out: &'a mut Words<Q>, addend: Option<&'a Words<Q>>) -> Self {
        Self {
            q,
            out,
            addend,
            carries: Carries::new(q),
        }
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn multiply(mut self, a: &Words<Q>, b: &Words<Q>) {
        let (q, mut diagonals) = (self.q, const { [Q::ZERO; 2 * LIMBS - 1] });
        each_limb_number!(i => {
            let own = limb(q, a, i);
            if i > 0 {
                diagonals[i - 1] = own;
            }
            diagonals[LIMBS - 1 + i] = q.add_halves(own, own);
        });
        let ((u, v), mut sums) = (b.split_at(SIDE), const { [Q::ZERO; SIDE] });
        for i in 0..SIDE {
            sums[i] = q.add_halves(q.fetch(&u[i]), q.fetch(&v[i]));
        }

        let middle = Half {
            q,
            diagonals: &diagonals[LIMBS / 2..],
            words: &sums,
        };
        let inner = middle.shared([q.opaque(q.splat(START)); SIDE]);
        let shared = [
            middle.corner(0, inner, false),
            middle.corner(1, inner, false),
        ];

        // T₁ − T₀, and T₂ − T₁, which starts at its eleventh diagonal.
        let mut differences = const { [Q::ZERO; 3 * LIMBS / 2 - 1] };
        unrolled!(half < 2 => {
            for i in [0..LIMBS - 1, LIMBS - 1..differences.len()][half].clone() {
                let [upper, lower] = [&diagonals[i], &diagonals[i + LIMBS / 2]];
                differences[i] = q.pin(q.sub_halves(q.fetch(lower), q.fetch(upper)));
            }
            let (diagonals, words) = (&differences[half * LIMBS / 2..], [v, u][half]);
            self.finish_half(half, &shared, Half { q, diagonals, words });
        }, 0 1);
    }

    /// The lower ten columns are S less a product, and the upper ten S plus one.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn finish_half(&mut self, half: usize, shared: &[Quarter<Q>; 2], product: Half<Q>) {
        let (q, is_negated) = (self.q, half == 0);
        let inner = product.shared(const { [Q::ZERO; SIDE] });
        unrolled!(corner < 2 => {
            let mut columns = inner;
            for (column, start) in columns.iter_mut().zip(&shared[corner]) {
                *column = add_or_sub(q, q.fetch(start), is_negated, *column);
            }
            self.finish(2 * half + corner, product.corner(corner, columns, is_negated));
        }, 0 1);
    }

    /// Products off the diagonal come in equal pairs, so this takes half of them, doubled. Those that do not wrap around
    /// are doubled again.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn square(mut self, a: &Words<Q>, scale: Q::Vector) {
        let (q, twice_scale) = (self.q, self.q.add(scale, scale));
        let [mut plain, mut twice, mut four_times] = const { [[Q::ZERO; LIMBS]; 3] };
        each_limb_number!(i => {
            plain[i] = limb(q, a, i);
            twice[i] = q.mul(plain[i], twice_scale);
            four_times[i] = q.add_halves(twice[i], twice[i]);
        });
        // More columns at once read fewer limbs, but the carries of the last ones have no products to hide behind.
        unrolled!(part < 3 => {
            let (quarter, count) = [(0, 2), (2, 1), (3, 1)][part];
            let (first, mut quarters) = (quarter * SIDE, [[q.opaque(q.splat(START)); SIDE]; 2]);
            let columns = quarters[..count].as_flattened_mut();
            add_pairs(q, columns, first, [&four_times, &plain]);
            add_pairs(q, columns, first + LIMBS, [&twice, &plain]);
            for i in first.div_ceil(2)..(first + count * SIDE).div_ceil(2) {
                let unwrapped = q.mul(q.fetch(&twice[i]), q.fetch(&plain[i]));
                let high = q.fetch(&plain[i + LIMBS / 2]);
                let squares = q.add(unwrapped, q.mul(q.opaque(q.mul(high, scale)), high));
                columns[2 * i - first] = q.pin(q.add(columns[2 * i - first], squares));
            }
            self.finish(quarter, quarters[0]);
            if count == 2 {
                self.finish(quarter + 1, quarters[1]);
            }
        }, 0 1 2);
    }

    /// Adds the addend to a quarter of the columns, and carries them.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn finish(&mut self, quarter: usize, mut columns: Quarter<Q>) {
        let (q, first) = (self.q, quarter * SIDE);
        if let Some(addend) = self.addend {
            for (k, column) in (first..).zip(&mut columns) {
                *column = q.pin(q.add(*column, signed_limb(q, addend, k)));
            }
        }
        unrolled!(i < SIDE => { self.carries.push(self.out, first + i, columns[i]) }, 0 1 2 3 4);
    }
}

impl<Q: Quad> Half<'_, Q> {
    /// `sum` plus the S of this matrix, when it is cut into blocks in its turn.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn shared(self, mut sum: Quarter<Q>) -> Quarter<Q> {
        let (q, mut vector) = (self.q, const { [Q::ZERO; SIDE] });
        for (i, entry) in vector.iter_mut().enumerate() {
            *entry = q.add_halves(limb(q, self.words, i), limb(q, self.words, SIDE + i));
        }
        unrolled!(index < 2 * SIDE - 1 => {
            let diagonal = q.fetch(&self.diagonals[SIDE + index]);
            add_diagonal(q, &mut sum, false, (index, diagonal), &vector);
        }, 0 1 2 3 4 5 6 7 8);
        sum
    }

    /// `sum`, plus or minus what the first or the second five columns have beside that S.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn corner(self, corner: usize, mut sum: Quarter<Q>, is_negated: bool) -> Quarter<Q> {
        let (q, mut vector) = (self.q, const { [Q::ZERO; SIDE] });
        for (i, entry) in vector.iter_mut().enumerate() {
            *entry = limb(q, self.words, (1 - corner) * SIDE + i);
        }
        let diagonals = &self.diagonals[corner * SIDE..];
        unrolled!(index < 2 * SIDE - 1 => {
            let diagonal = q.sub_halves(q.fetch(&diagonals[SIDE + index]), q.fetch(&diagonals[index]));
            add_diagonal(q, &mut sum, is_negated ^ (corner == 0), (index, diagonal), &vector);
        }, 0 1 2 3 4 5 6 7 8);
        sum
    }
}

/// Adds or subtracts the products of one diagonal of a block.
#[inline(always)]
fn add_diagonal<Q: Quad>(
    q: Q,
    sum: &mut Quarter<Q>,
    is_negated: bool,
    (index, diagonal): (usize, Q::Vector),
    vector: &Quarter<Q>,
) {
    for row in (index + 1).saturating_sub(SIDE)..SIDE.min(index + 1) {
        let product = q.mul(diagonal, vector[SIDE - 1 + row - index]);
        sum[row] = q.pin(add_or_sub(q, sum[row], is_negated, product));
    }
}

#[inline(always)]
fn add_or_sub<Q: Quad>(q: Q, a: Q::Vector, is_negated: bool, b: Q::Vector) -> Q::Vector {
    if is_negated { q.sub(a, b) } else { q.add(a, b) }
}

/// Adds each aᵢ·bⱼ with i < j to column i + j, if that is among `columns`, which start at `first`.
#[cfg_attr(not(unoptimized), inline(always))]
fn add_pairs<Q: Quad>(
    q: Q,
    columns: &mut [Q::Vector],
    first: usize,
    [a, b]: [&[Q::Vector; LIMBS]; 2],
) {
    each_limb_number!(i => {
        let end = LIMBS.min((first + columns.len()).saturating_sub(i));
        let others = first.saturating_sub(i).max(i + 1)..end;
        if !others.is_empty() {
            let factor = q.fetch(&a[i]);
            for j in others {
                let column = &mut columns[i + j - first];
                *column = q.pin(q.add(*column, q.mul(factor, q.fetch(&b[j]))));
            }
        }
    });
}
