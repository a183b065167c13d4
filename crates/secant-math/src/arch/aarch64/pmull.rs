//! [`Carryless`] on PMULL. A word is the low half of a register; the high half holds anything.

use core::arch::aarch64::*;

use super::Neon;
use crate::arch::carryless::{Carryless, Line};

impl Carryless for Neon {
    type Word = uint64x2_t;
    type Product = uint64x2_t;

    const SHIFTED_TERMS: u32 = 1;

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "neon,aes")]
        #[inline]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the token proves the features.
        unsafe { with_features(body) }
    }

    intrinsics! {
        fn splat(self, word: u64) -> uint64x2_t { vdupq_n_u64(word) }
        fn first(self, a: uint64x2_t) -> u64 { vgetq_lane_u64::<0>(a) }
        fn xor(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t { veorq_u64(a, b) }
        fn select(self, mask: u64, if_set: uint64x2_t, if_clear: uint64x2_t) -> uint64x2_t {
            vbslq_u64(self.splat(mask), if_set, if_clear)
        }
        fn shl(self, a: uint64x2_t, count: u32) -> uint64x2_t { vshlq_u64(a, vdupq_n_s64(count.into())) }
        fn shr(self, a: uint64x2_t, count: u32) -> uint64x2_t { vshlq_u64(a, vdupq_n_s64(-i64::from(count))) }
        fn mul(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t { product(a, b) }
        fn xor_products(self, a: uint64x2_t, b: uint64x2_t) -> uint64x2_t { veorq_u64(a, b) }
        fn split(self, a: uint64x2_t) -> [uint64x2_t; 2] { [a, vdupq_laneq_u64::<1>(a)] }
    }

    fn apply<const W: usize>(self, matrix: &[Line], a: &[uint64x2_t; W]) -> [uint64x2_t; W] {
        // SAFETY: the token proves NEON.
        unsafe { apply(matrix, a) }
    }
}

/// These intrinsics inline only into a function that names their features.
#[inline]
#[target_feature(enable = "neon,aes")]
fn product(a: uint64x2_t, b: uint64x2_t) -> uint64x2_t {
    vreinterpretq_u64_p128(vmull_p64(vgetq_lane_u64::<0>(a), vgetq_lane_u64::<0>(b)))
}

/// [`Carryless::apply`] for the default layout, two bytes of a word at a time.
#[target_feature(enable = "neon")]
fn apply<const W: usize>(matrix: &[Line], a: &[uint64x2_t; W]) -> [uint64x2_t; W] {
    let pair = |[low, high]: [u64; 2]| vcombine_u64(vcreate_u64(low), vcreate_u64(high));
    let mut sums = [vdupq_n_u64(0); W];
    for (&word, blocks) in a.iter().zip(matrix.as_chunks::<W>().0.as_chunks::<8>().0) {
        let word = vdupq_laneq_u64::<0>(word);
        for (bit, lines) in blocks.iter().enumerate() {
            for quarter in 0..4 {
                let tested = 1 << (16 * quarter + bit);
                let mask = opaque(vtstq_u64(word, pair([tested, tested << 8])));
                for (sum, Line(line)) in sums.iter_mut().zip(lines) {
                    let images = pair(line.as_chunks().0[quarter]);
                    *sum = veorq_u64(*sum, vandq_u64(images, mask));
                }
            }
        }
    }
    for sum in &mut sums {
        *sum = veorq_u64(*sum, vdupq_laneq_u64::<1>(*sum));
    }
    sums
}

/// Hides a mask from the optimiser.
#[inline]
#[target_feature(enable = "neon")]
fn opaque(mut mask: uint64x2_t) -> uint64x2_t {
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        core::arch::asm!(
            "/* {0:v} */",
            inout(vreg) mask,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    mask
}
