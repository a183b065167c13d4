//! A choice for each of the eight elements of a block.

use core::array::from_fn;

use crate::arch::carryless::Line;
use crate::arch::opaque;

/// The elements in a block.
pub const BLOCK: usize = 8;

/// One byte for each lane of a block: a condition in its top bit, and an index below that.
#[derive(Clone, Copy, Default)]
pub struct Choices(pub [u8; BLOCK]);

impl zeroize::DefaultIsZeroes for Choices {}

impl Choices {
    /// The condition's bit in a byte.
    pub const SET: u8 = 0x80;

    /// Set in the lanes in which every word of `block` is 0.
    pub(super) fn where_zero(block: &[Line]) -> Self {
        let any = block
            .iter()
            .fold([0; BLOCK], |any, Line(line)| from_fn(|i| any[i] | line[i]));
        let shift = opaque(56);
        Self(any.map(|any| ((!any & any.wrapping_sub(1)) >> shift) as u8 & Self::SET))
    }

    /// Set where this is and `other` is not.
    pub fn unless(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & !other.0[i] & Self::SET))
    }

    /// The condition of element number `index` of a column.
    pub fn is_set_vartime(all: &[Self], index: usize) -> bool {
        all[index / BLOCK].0[index % BLOCK] & Self::SET != 0
    }
}

/// The blocks in a table for [`ColumnField::look_up`](super::ColumnField::look_up).
pub const TABLE_BLOCKS: usize = 4;
