//! The generator's table in the profile `fast`: the entries of [`short_comb`], each as two
//! coordinates in the compact engine's form, cut to the limbs that the curve uses.

use super::Domain;
use super::dispatch::with_engine;
use crate::group::Group;
use crate::multiply::Term;
use crate::multiply::short_comb::{self, COMB_LEN, ENTRIES};
use crate::word::{CAPACITY, Int, Word, limbs, words_for};

/// For each named curve: its [tag](Domain::tag) in 8 bytes, the number of limbs in 4, then the
/// limbs, all lowest byte first. It is read while compiling, so an image holds only the tables of
/// its own curves.
const FILE: &[u8] = include_bytes!("../../tables/combs.bin");

/// The limbs in the table of the largest curve.
pub(super) const MAX_LIMBS: usize = 2 * ENTRIES * CAPACITY;

/// Smaller curves are toys, and some kernels stretch their elements.
const LEAST_ORDER_BITS: usize = 129;

/// The limbs in a coordinate.
const fn width(domain: &Domain) -> usize {
    match domain.is_binary() {
        true => words_for(domain.field_bits()),
        false => domain.n.limbs(),
    }
}

/// The limbs in a curve's table, or 0 if it has none.
pub const fn len(domain: &Domain) -> usize {
    let bits = domain.order_bits();
    match bits >= LEAST_ORDER_BITS && short_comb::suits(bits) {
        true => 2 * ENTRIES * width(domain),
        false => 0,
    }
}

/// The bytes of a named curve's table, or none while the file lacks it.
pub(super) const fn find(domain: &Domain) -> &'static [[u8; 4]] {
    let mut rest = FILE.as_chunks().0;
    while let [low, high, len, tail @ ..] = rest {
        let table;
        (table, rest) = tail.split_at(u32::from_le_bytes(*len) as usize);
        let tag = u32::from_le_bytes(*low) as u64 | (u32::from_le_bytes(*high) as u64) << 32;
        if tag == domain.tag() {
            return table;
        }
    }
    &[]
}

pub(super) const fn limbs_of<const LEN: usize>(bytes: &[[u8; 4]]) -> [Word; LEN] {
    let (mut limbs, mut index) = ([0; LEN], 0);
    while index < LEN {
        limbs[index] = Word::from_le_bytes(bytes[index]);
        index += 1;
    }
    limbs
}

impl Domain {
    pub(super) const fn with_comb(mut self, comb: &'static [Word]) -> Self {
        self.comb = comb;
        self
    }
}

/// Computes a curve's table into a slice of [`len`] limbs.
pub fn fill_vartime(domain: &Domain, table: &mut [Word]) {
    if !table.is_empty() {
        with_engine!(domain, |engine| engine.fill_comb_vartime(table));
    }
}

/// [`fill_vartime`] for one kind of curve. `to_entry` converts a running sum.
pub(super) fn fill_with_vartime<G: Group<Entry = [C; 2]>, C: AsRef<[Word]> + Copy>(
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
    term: Term<'_, G::Entry>,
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
