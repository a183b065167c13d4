//! The generator's table in the profile `fast`: the entries of [`short_comb`], each as two
//! coordinates in the compact engine's form, cut to the limbs that the curve uses.

use super::Domain;
use crate::multiply::short_comb::{self, ENTRIES};
use crate::word::{CAPACITY, Word, words_for};

/// For each named curve: its [tag](Domain::tag) in 8 bytes, the number of limbs in 4, then the
/// limbs, all lowest byte first. It is read while compiling, so an image holds only the tables of
/// its own curves.
const FILE: &[u8] = include_bytes!("../../tables/combs.bin");

/// The limbs in the table of the largest curve.
pub(super) const MAX_LIMBS: usize = 2 * ENTRIES * CAPACITY;

/// Smaller curves are toys, and some kernels stretch their elements.
const LEAST_ORDER_BITS: usize = 129;

/// The limbs in a coordinate.
pub const fn width(domain: &Domain) -> usize {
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
