//! [`Carryless`] on PCLMULQDQ. A word is the low half of a register; the high half holds anything.

use core::arch::x86_64::*;

use super::{Adx, avx2};
use crate::arch::carryless::{Carryless, Line};

impl Carryless for Adx {
    type Word = __m128i;
    type Product = __m128i;

    const SHIFTED_TERMS: u32 = 1;

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        Adx::run(self, body)
    }

    intrinsics! {
        fn splat(self, word: u64) -> __m128i { _mm_cvtsi64_si128(word as i64) }
        fn first(self, a: __m128i) -> u64 { _mm_cvtsi128_si64(a) as u64 }
        fn xor(self, a: __m128i, b: __m128i) -> __m128i { _mm_xor_si128(a, b) }
        fn select(self, mask: u64, if_set: __m128i, if_clear: __m128i) -> __m128i {
            self.xor(if_clear, _mm_and_si128(self.splat(mask), self.xor(if_set, if_clear)))
        }
        fn shl(self, a: __m128i, count: u32) -> __m128i { _mm_sll_epi64(a, self.splat(count.into())) }
        fn shr(self, a: __m128i, count: u32) -> __m128i { _mm_srl_epi64(a, self.splat(count.into())) }
        fn mul(self, a: __m128i, b: __m128i) -> __m128i { _mm_clmulepi64_si128::<0>(a, b) }
        fn xor_products(self, a: __m128i, b: __m128i) -> __m128i { _mm_xor_si128(a, b) }
        fn split(self, a: __m128i) -> [__m128i; 2] { [a, _mm_unpackhi_epi64(a, a)] }
    }

    fn apply<const W: usize>(self, matrix: &[Line], a: &[__m128i; W]) -> [__m128i; W] {
        // SAFETY: the token proves AVX2.
        unsafe { avx2::apply(matrix, a) }
    }
}
