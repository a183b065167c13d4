//! Sums of public multiples with fewer doublings, from tables at regular distances up the scalar.
//!
//! Row i of a table holds odd multiples of 2^(i·span) times its point, and serves the digits of the
//! non-adjacent form from i·span up. The last row serves all that are left.

use super::naf::{Naf, recode_vartime};
use crate::group::Group;
use crate::word::{Int, Mask};

/// The size of a table.
#[derive(Clone, Copy)]
#[cfg_attr(any(test, feature = "oracle"), derive(Debug))]
pub struct Grid {
    /// The rows.
    pub rows: usize,
    /// The entries in each: a power of two.
    pub len: usize,
}

/// A scalar with the table of its point.
#[allow(missing_docs)]
pub struct SpacedTerm<'a, E> {
    pub scalar: &'a Int,
    pub negative: bool,
    pub grid: Grid,
    /// The entry in a row and at an index.
    pub entry: &'a dyn Fn(usize, usize) -> E,
}

/// The most terms of a sum.
const MAX_TERMS: usize = 3;

/// Σ scalar·point over the terms, whose rows are `span` bits apart.
pub fn spaced_sum_vartime<G: Group>(
    group: &G,
    span: usize,
    terms: &[SpacedTerm<G::Entry>],
) -> G::Point {
    let mut nafs: [Naf; MAX_TERMS] = [[0; _]; _];
    let mut height = span;
    for (term, naf) in terms.iter().zip(&mut nafs) {
        let count = recode_vartime(term.scalar, term.grid.len, naf);
        height = height.max(count.saturating_sub((term.grid.rows - 1) * span));
    }

    let (mut sum, mut doublings_owed) = (group.identity(), 0);
    for offset in (0..height).rev() {
        for (term, naf) in terms.iter().zip(&nafs) {
            let rows = term.grid.rows;
            for row in if offset < span { 0 } else { rows - 1 }..rows {
                let digit = naf.get(row * span + offset).copied().unwrap_or(0);
                if digit != 0 {
                    let multiple = (term.entry)(row, usize::from(digit.unsigned_abs() / 2));
                    let negate = Mask::from_bool((digit < 0) != term.negative);
                    group.double(&mut sum, core::mem::take(&mut doublings_owed));
                    group.add_vartime(&mut sum, &group.negate_if(negate, &multiple));
                }
            }
        }
        doublings_owed += usize::from(offset > 0);
    }
    group.double(&mut sum, doublings_owed);
    sum
}

/// The most entries in a row.
pub const MAX_ROW_LEN: usize = 32;

/// Hands over the entries of a table of `point`, row by row. `to_entry` converts a running sum.
pub fn each_spaced_entry_vartime<G: Group>(
    group: &G,
    point: &G::Entry,
    (span, grid): (usize, Grid),
    to_entry: &dyn Fn(&G::Point) -> G::Entry,
    keep: &mut dyn FnMut(&G::Entry),
) {
    let mut base = *point;
    for row in 0..grid.rows {
        let multiples = group.odd_multiples_vartime::<MAX_ROW_LEN>(&base, grid.len);
        multiples[..grid.len].iter().for_each(&mut *keep);
        if row + 1 < grid.rows {
            let mut next = group.lift(&base);
            group.double(&mut next, span);
            base = to_entry(&next);
        }
    }
}
