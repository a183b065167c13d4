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
    /// Ordinary verification.
    Verification,
    /// A random linear combination.
    Combination,
}

impl Batch<'_> {
    pub(in crate::engine) fn has_lanes(&self) -> bool {
        match self.cpu {
            Cpu::Portable => false,
            #[cfg(target_arch = "aarch64")]
            Cpu::Neon(_) => false,
            #[cfg(x86_backends)]
            Cpu::Adx(_) => false,
            #[cfg(x86_backends)]
            _ => true,
        }
    }

    /// Whether columns beat a loop over `count` items.
    pub(super) fn pays(&self, work: Work, count: usize) -> bool {
        // For prime and for binary curves.
        let least = match (work, self.has_lanes()) {
            _ if self.is_forced => [1, 1],
            (Work::Fixed, true) => [32, 24],
            (Work::Fixed, false) => [64, 64],
            (Work::Variable, true) => [6, 32],
            (Work::Variable, false) => [128, 96],
            (Work::Verification, true) => [14, 40],
            (Work::Verification, false) => [8, 96],
            (Work::Combination, true) => [128, 128],
            (Work::Combination, false) => [64, 96],
        }[usize::from(self.domain.is_binary())];
        count >= least && self.domain.order_bits() >= LEAST_ORDER_BITS
    }

    /// Whether columns verify under a key that has no rows. Without lanes, a prime curve does better
    /// to share its doublings between the key and the generator.
    pub(super) fn verifies_in_columns(&self) -> bool {
        self.is_forced || self.has_lanes() || self.domain.is_binary()
    }

    /// The signatures from which a key gets rows of its own.
    pub(super) fn least_uses_for_rows(&self) -> usize {
        match self.domain.koblitz() {
            Some(_) if self.has_lanes() => 384,
            _ if self.domain.is_binary() => 128,
            _ => 64,
        }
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
            Work::Fixed | Work::Verification => 1024,
            Work::Variable => 256,
        };
        let len = count.div_ceil(count.div_ceil(longest).max(1));
        let len = len.next_multiple_of(BLOCK).max(BLOCK);
        (0..count)
            .step_by(len)
            .map(move |start| start..count.min(start + len))
    }
}

/// The entries in a row of a repeated key.
pub(super) const KEY_ROW_LEN: usize = 16;

/// The entries in a row of the generator's table for public scalars, which stays near 1 MB or below.
pub(super) fn generator_row_len(domain: &Domain) -> usize {
    if domain.field_bits() <= 384 { 128 } else { 32 }
}

/// The rows of `len` entries that a scalar needs, rounded up to whole blocks.
pub fn whole_blocks_of_rows(domain: &Domain, len: usize) -> usize {
    let width = len.ilog2() as usize + 1;
    domain.order_bits().div_ceil(width).next_multiple_of(BLOCK)
}
