//! From how many items on each method pays, and how many it takes at a time. All are measured.

use core::ops::Range;

use super::Batch;
use crate::arch::Cpu;
use crate::engine::Domain;
use crate::field::bulk::BLOCK;

/// Smaller orders could be reached within a table of odd multiples.
pub const LEAST_ORDER_BITS: usize = 10;

/// A kind of work on columns.
#[derive(Clone, Copy)]
pub(super) enum Work {
    /// Multiples of the generator.
    Fixed,
    /// Multiples of other points.
    Variable,
    /// A random linear combination.
    Combination,
}

impl Batch<'_> {
    pub(in crate::engine) fn has_lanes(&self) -> bool {
        match self.cpu {
            Cpu::Portable => false,
            #[cfg(x86_backends)]
            Cpu::Adx(_) => false,
            #[cfg(x86_backends)]
            _ => true,
        }
    }

    /// Whether columns beat a loop over `count` items.
    pub(super) fn pays(&self, work: Work, count: usize) -> bool {
        let least = match (work, self.has_lanes(), self.domain.is_binary()) {
            _ if self.is_forced => 1,
            (Work::Fixed, true, _) => 24,
            (Work::Fixed, false, _) => 64,
            (Work::Variable, true, false) => 6,
            (Work::Variable, true, true) => 16,
            (Work::Variable, false, _) => 64,
            (Work::Combination, true, _) => 128,
            (Work::Combination, false, _) => 64,
        };
        count >= least && self.domain.order_bits() >= LEAST_ORDER_BITS
    }

    /// How many of `count` items go into columns. Without lanes, a block that is not full wastes
    /// more than it saves.
    pub(super) fn share(&self, work: Work, count: usize) -> usize {
        match self.pays(work, count) {
            false => 0,
            true if self.has_lanes() || self.is_forced => count,
            true => count / BLOCK * BLOCK,
        }
    }

    /// The first `count` items in runs that fit the cache and still share each inversion widely.
    pub(super) fn runs(&self, work: Work, count: usize) -> impl Iterator<Item = Range<usize>> {
        let longest = match work {
            Work::Combination => 4096,
            Work::Fixed => 1024,
            Work::Variable => 256,
        };
        let len = count.div_ceil(count.div_ceil(longest).max(1));
        let len = len.next_multiple_of(BLOCK).max(BLOCK);
        (0..count)
            .step_by(len)
            .map(move |start| start..count.min(start + len))
    }
}

/// The signatures from which a key of a batch gets rows of its own, and the entries in each row.
pub(super) const REPEATED_KEY: (usize, usize) = (48, 16);

/// The entries in a row of the generator's table for public scalars, which stays near 1 MB or below.
pub(super) fn generator_row_len(domain: &Domain) -> usize {
    if domain.field_bits() <= 384 { 128 } else { 32 }
}

/// The rows of `len` entries that a scalar needs, rounded up to whole blocks.
pub fn whole_blocks_of_rows(domain: &Domain, len: usize) -> usize {
    let width = len.ilog2() as usize + 1;
    domain.order_bits().div_ceil(width).next_multiple_of(BLOCK)
}
