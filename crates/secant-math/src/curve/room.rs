//! Where a custom curve keeps its generator's table, in firmware that has no heap.

use super::Domain;
use crate::word::Word;

/// Room for the generator's table of a custom curve. It is empty in builds that store none.
pub struct TableRoom {
    limbs: [Word; Self::LIMBS],
}

impl TableRoom {
    /// The limbs in the table of the largest curve.
    pub const LIMBS: usize = core::cfg_select! {
        stored_combs => { super::combs::MAX_LIMBS }
        _ => { 0 }
    };

    /// Unused room.
    pub const fn new() -> Self {
        Self { limbs: [0; _] }
    }

    /// As much of the room as the table of `domain` takes.
    pub fn part_for(&mut self, _domain: &Domain) -> &mut [Word] {
        core::cfg_select! {
            stored_combs => { &mut self.limbs[..super::combs::len(_domain)] }
            _ => { &mut self.limbs }
        }
    }
}

impl Default for TableRoom {
    fn default() -> Self {
        Self::new()
    }
}
