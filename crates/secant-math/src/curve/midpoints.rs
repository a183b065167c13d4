//! The point 2^⌈t/2⌉·G of a prime curve with an order of t bits. With it, a sum of half-size
//! scalars needs no table.

use super::{Affine, Domain};
use crate::word::{Int, WORD_BITS, Word};

/// For each named prime curve: a width w in one byte, then x(G), x and y in w bytes each, lowest
/// first. It is read while compiling, so an image holds only the points of its own curves.
const FILE: &[u8] = include_bytes!("../../tables/midpoints.bin");

/// The bits of a scalar below the midpoint.
pub const fn split(domain: &Domain) -> usize {
    domain.order_bits().div_ceil(2)
}

impl Domain {
    /// The same prime curve, with its midpoint from the file.
    pub(super) const fn with_stored_midpoint(mut self) -> Self {
        let mut rest = FILE;
        while let [width, tail @ ..] = rest {
            let width = *width as usize;
            let record;
            (record, rest) = tail.split_at(3 * width);
            let (key, point) = record.split_at(width);
            let (x, y) = point.split_at(width);
            let is_ours = width == self.field_bytes()
                && from_le_bytes(key).minus(&self.generator().x).bits_vartime() == 0;
            if is_ours {
                self.midpoint = Some(Affine {
                    x: from_le_bytes(x),
                    y: from_le_bytes(y),
                });
                break;
            }
        }
        self
    }
}

const fn from_le_bytes(bytes: &[u8]) -> Int {
    let (mut value, mut index) = (Int::ZERO, 0);
    while index < bytes.len() {
        value.0[8 * index / WORD_BITS] |= (bytes[index] as Word) << (8 * index % WORD_BITS);
        index += 1;
    }
    value
}

/// The record of a curve with this `midpoint`.
#[cfg(feature = "std")]
pub fn record(domain: &Domain, midpoint: &Affine) -> std::vec::Vec<u8> {
    let width = domain.field_bytes();
    let mut record = std::vec![width as u8];
    for value in [&domain.generator().x, &midpoint.x, &midpoint.y] {
        let bytes = value.0.iter().flat_map(|limb| limb.to_le_bytes());
        record.extend(bytes.take(width));
    }
    record
}
