//! How ten words hold twenty limbs.

use crate::arch::quad::Quad;

pub(super) const BITS: u32 = 26;
pub(super) const LIMBS: usize = 20;
pub(super) const N: usize = LIMBS / 2;

pub(super) type Words<Q> = [<Q as Quad>::Vector; N];

/// Repeats a block for each limb.
macro_rules! each_limb_number {
    ($index:ident => $body:block) => {
        crate::word::unrolled!($index < LIMBS => $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19)
    };
}
pub(super) use each_limb_number;

/// Limb `i`, in the low half of each lane.
#[inline(always)]
pub(super) fn limb<Q: Quad>(q: Q, words: &[Q::Vector], i: usize) -> Q::Vector {
    q.shr(q.fetch(&words[i / 2]), 32 * (i as u32 % 2))
}

/// The same in the whole lane. A product with 1 spreads its sign, which no shift of these vectors does.
#[inline(always)]
pub(super) fn signed_limb<Q: Quad>(q: Q, words: &Words<Q>, i: usize) -> Q::Vector {
    q.mul(limb(q, words, i), q.opaque(q.splat(1)))
}
