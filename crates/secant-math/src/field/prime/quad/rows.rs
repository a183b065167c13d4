//! Schoolbook products of signed limbs, row by row: a limb of a times the limbs of b. The columns that a
//! row adds to stay in registers, and none of its additions waits for another.

use core::ops::Range;

use super::limbs::each_limb;
use crate::arch::quad::Quad;
use crate::word::unrolled;

/// The most limbs in a row. Its columns leave five of sixteen registers for everything else.
pub(super) const STRIP: usize = 10;

/// The lower and the upper columns of a product.
pub(super) type Wide<Q, const N: usize> = [[<Q as Quad>::Vector; N]; 2];

/// [a, b, lower, upper], for the sum a·b + lower + upper·R. For a square, b is a small multiple of a, limb
/// by limb, so that aᵢbⱼ = aⱼbᵢ.
pub(super) type Operands<'a, Q, const N: usize> = [&'a [<Q as Quad>::Vector; N]; 4];

/// The columns of the sum, with no carries, for at most [`STRIP`] limbs.
#[inline(always)]
pub(super) fn multiply<Q: Quad, const N: usize, const IS_SQUARE: bool>(
    q: Q,
    out: &mut Wide<Q, N>,
    operands: Operands<Q, N>,
) {
    q.run_kernel(
        out,
        (operands, &()),
        #[inline(always)]
        move |out, [a, b, lower, upper], ()| {
            Sum::new(q, [a, b]).add_all_rows::<IS_SQUARE>(out, [lower, upper]);
        },
    );
}

/// The columns of a product in progress.
pub(super) struct Sum<'a, Q: Quad, const N: usize> {
    pub(super) q: Q,
    factors: [&'a [Q::Vector; N]; 2],
    columns: Wide<Q, N>,
}

impl<'a, Q: Quad, const N: usize> Sum<'a, Q, N> {
    #[inline(always)]
    pub(super) fn new(q: Q, factors: [&'a [Q::Vector; N]; 2]) -> Self {
        Self {
            q,
            factors,
            columns: const { [[Q::ZERO; N]; 2] },
        }
    }

    /// Reads the columns that a row of a tile is the first to reach. Reading them all at the start would take
    /// too many registers.
    #[inline(always)]
    pub(super) fn open(
        &mut self,
        row: usize,
        [rows, limbs]: [&Range<usize>; 2],
        [lower, upper]: [&[Q::Vector; N]; 2],
    ) {
        let by_earlier_strips = if rows.start > 0 { rows.start + N } else { 0 };
        let by_earlier_tiles = if limbs.start > 0 {
            rows.end + limbs.start
        } else {
            0
        };
        let by_earlier_rows = if row > rows.start { row + limbs.end } else { 0 };
        for k in by_earlier_strips.max(by_earlier_tiles).max(by_earlier_rows)..row + limbs.end + 1 {
            self.columns.as_flattened_mut()[k] =
                self.q.fetch(if k < N { &lower[k] } else { &upper[k - N] });
        }
    }

    #[inline(always)]
    pub(super) fn column(&self, k: usize) -> Q::Vector {
        self.columns.as_flattened()[k]
    }

    /// The barrier keeps the additions in the order of the rows.
    #[inline(always)]
    fn set(&mut self, k: usize, sum: Q::Vector) {
        self.columns.as_flattened_mut()[k] = self.q.pin(sum);
    }

    #[inline(always)]
    pub(super) fn add_product(&mut self, k: usize, factor: Q::Vector, limb: &Q::Vector) {
        let product = self.q.mul(factor, self.q.fetch(limb));
        self.set(k, self.q.add(product, self.column(k)));
    }

    /// Adds one limb of a times some limbs of b. A square takes only those from its own up, and doubles.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(super) fn add_row<const IS_SQUARE: bool>(&mut self, row: usize, mut limbs: Range<usize>) {
        let (q, [a, b]) = (self.q, self.factors);
        if IS_SQUARE && row >= limbs.end {
            return;
        }
        let mut factor = q.fetch(&a[row]);
        if IS_SQUARE {
            if row >= limbs.start {
                self.add_product(2 * row, factor, &b[row]);
                limbs.start = row + 1;
            }
            factor = q.opaque(q.add(factor, factor));
        }
        for i in limbs {
            self.add_product(row + i, factor, &b[i]);
        }
    }

    /// Adds factor·term to column k. Shifts have other ports than products, which are busy.
    #[inline(always)]
    pub(super) fn add_term(
        &mut self,
        k: usize,
        factor: Q::Vector,
        (term, size_in_lanes): (i64, &Q::Vector),
    ) {
        let (q, size) = (self.q, term.unsigned_abs());
        let product = match size.is_power_of_two() {
            true => q.shl(factor, size.ilog2()),
            false => q.mul(factor, q.fetch(size_in_lanes)),
        };
        let sum = self.column(k);
        self.set(
            k,
            if term < 0 {
                q.sub(sum, product)
            } else {
                q.add(sum, product)
            },
        );
    }

    /// Moves what column k has above its low `bits` to the next one, and gives those bits.
    #[inline(always)]
    pub(super) fn carry(&mut self, k: usize, bits: u32) -> Q::Vector {
        let (q, sum) = (self.q, self.column(k));
        self.set(k + 1, q.add(q.shr(sum, bits), self.column(k + 1)));
        q.opaque(q.and(sum, q.splat((1 << bits) - 1)))
    }

    /// Writes the whole product plus the columns of `start`.
    #[cfg_attr(not(unoptimized), inline(always))]
    fn add_all_rows<const IS_SQUARE: bool>(
        mut self,
        out: &mut Wide<Q, N>,
        start: [&[Q::Vector; N]; 2],
    ) {
        assert!(N <= STRIP);
        unrolled!(row < if N <= STRIP { N } else { 0 } => {
            self.open(row, [&(0..N); 2], start);
            self.add_row::<IS_SQUARE>(row, 0..N);
            out[0][row] = self.column(row);
        }, 0 1 2 3 4 5 6 7 8 9);
        out[1] = each_limb!(Q, |i| self.column(N + i));
    }
}
