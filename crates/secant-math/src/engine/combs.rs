//! Multiples of the generator in the profile `fast`, from the table that a [`Domain`] points to.

use crate::curve::{Domain, comb_width as width};
use crate::group::Group;
use crate::multiply::NafTerm;
use crate::multiply::short_comb::{self, COMB_LEN, ENTRIES};
use crate::word::{Int, Word, limbs};

/// Computes a curve's table. `to_entry` converts a running sum.
pub(super) fn fill_vartime<G: Group<Entry = [C; 2]>, C: AsRef<[Word]> + Copy>(
    group: &G,
    (domain, generator): (&Domain, &G::Entry),
    to_entry: impl Fn(&G::Point) -> G::Entry,
    table: &mut [Word],
) {
    let mut places = table.iter_mut();
    short_comb::each_entry_vartime(group, &domain.n, generator, to_entry, |entry| {
        for coordinate in entry {
            for (limb, place) in coordinate
                .as_ref()
                .iter()
                .take(width(domain))
                .zip(&mut places)
            {
                *place = *limb;
            }
        }
    });
}

/// k·G, if the curve has a table. `zero` is a coordinate whose limbs are all 0.
pub(super) fn mul<G: Group<Entry = [C; 2]>, C: AsMut<[Word]> + Copy>(
    group: &G,
    domain: &Domain,
    k: &Int,
    zero: C,
) -> Option<G::Point> {
    let width = domain.comb.len() / (2 * ENTRIES);
    let lookup = |comb: usize, index| {
        let mut found = [zero; 2];
        let entries = &domain.comb[comb * COMB_LEN * 2 * width..][..COMB_LEN * 2 * width];
        for (coordinate, offset) in found.iter_mut().zip([0, width]) {
            let coordinate = &mut coordinate.as_mut()[..width];
            limbs::lookup_part(coordinate, entries, [2 * width, offset], index);
        }
        found
    };
    (width > 0).then(|| short_comb::mul(group, &domain.n, k, lookup))
}

/// k·G plus a term. `zero` is as for [`mul`].
pub(super) fn sum_vartime<G: Group<Entry = [C; 2]>, C: AsMut<[Word]> + Copy>(
    group: &G,
    (domain, k, generator): (&Domain, &Int, &G::Entry),
    term: NafTerm<'_, G::Entry>,
    zero: C,
) -> G::Point {
    let width = domain.comb.len() / (2 * ENTRIES);
    let entry = |place: usize| {
        let (mut found, mut stored) = ([zero; 2], domain.comb.iter().skip(2 * width * place));
        for coordinate in &mut found {
            for (limb, value) in coordinate.as_mut().iter_mut().take(width).zip(&mut stored) {
                *limb = *value;
            }
        }
        found
    };
    let stored = (width > 0).then_some(entry);
    short_comb::sum_vartime(group, (&domain.n, k, generator), stored, term)
}
