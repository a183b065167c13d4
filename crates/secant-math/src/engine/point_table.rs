//! A table of one point's multiples, which leaves a sum fewer doublings (Antipa, Brown, Gallant,
//! Lambert, Struik and Vanstone, "Accelerated verification of ECDSA signatures", 2005, Case 2, and
//! larger tables of its kind).
//!
//! The table lies in bytes that the caller owns. Its entries have the form that all serial engines
//! share.

use super::plan::{GENERATOR_SPAN, HOLDS_GENERATOR, Plan};
use crate::group::Group;
use crate::multiply::NafTerm;
use crate::multiply::spaced::{Grid, SpacedTerm, each_spaced_entry_vartime, spaced_sum_vartime};
use crate::word::{Int, Stored};

/// The bytes that were filled by a plan.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct PointTable<'a> {
    pub plan: &'a Plan,
    pub bytes: &'a [u8],
}

impl PointTable<'_> {
    /// A multiple of the generator, whose rows a build with `std` has; a signed multiple of the
    /// table's point; and perhaps an `other` term.
    pub(super) fn sum_vartime<G: Group<Entry = [C; 2]>, C: Stored + Copy, const LEN: usize>(
        &self,
        group: &G,
        (of_generator, generator_rows): (&Int, &[[G::Entry; LEN]]),
        (scalar, negative): (&Int, bool),
        other: Option<NafTerm<G::Entry>>,
    ) -> G::Point {
        let plan = self.plan;
        let (own_bytes, generator_bytes) = self.bytes.split_at(plan.point_size());
        let read = |bytes: &[u8], grid: Grid, row, index| {
            let entry = &bytes[(row * grid.len + index) * plan.entry_size..][..plan.entry_size];
            let (x, y) = entry.split_at(plan.entry_size / 2);
            [C::read(x), C::read(y)]
        };
        let count = if other.is_some() { 3 } else { 2 };
        let other = other.unwrap_or(NafTerm::new(&Int::ZERO, &[]));
        let terms = [
            SpacedTerm {
                scalar: of_generator,
                negative: false,
                grid: plan.generator,
                entry: &|row, index| match HOLDS_GENERATOR {
                    true => read(generator_bytes, plan.generator, row, index),
                    false => generator_rows[row * plan.span / GENERATOR_SPAN][index],
                },
            },
            SpacedTerm {
                scalar,
                negative,
                grid: plan.point,
                entry: &|row, index| read(own_bytes, plan.point, row, index),
            },
            SpacedTerm {
                scalar: other.scalar,
                negative: other.negative,
                grid: Grid {
                    rows: 1,
                    len: other.multiples.len(),
                },
                entry: &|_, index| other.multiples[index],
            },
        ];
        spaced_sum_vartime(group, plan.span, &terms[..count])
    }
}

/// Writes the table of `point` to `bytes`, which is just long enough.
pub(super) fn fill_vartime<G: Group<Entry = [C; 2]>, C: Stored + Copy>(
    group: &G,
    point: &G::Entry,
    (span, grid): (usize, Grid),
    to_entry: &dyn Fn(&G::Point) -> G::Entry,
    bytes: &mut [u8],
) {
    let mut places = bytes.chunks_exact_mut(bytes.len() / (2 * grid.rows * grid.len));
    each_spaced_entry_vartime(group, point, (span, grid), to_entry, &mut |entry| {
        for (coordinate, place) in entry.iter().zip(&mut places) {
            coordinate.write(place);
        }
    });
}
