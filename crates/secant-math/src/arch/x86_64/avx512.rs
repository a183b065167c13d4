//! [`Lanes`] on 512-bit registers.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use super::Avx512;
use crate::arch::lanes::{LANE_NUMBERS, Lanes};

impl Lanes for Avx512 {
    type Vector = __m512i;

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "adx,bmi1,bmi2,avx512f,avx512dq,avx512vl,avx512bw")]
        #[target_feature(enable = "avx512ifma,avx512vbmi,avx512vbmi2,gfni,vpclmulqdq")]
        #[inline]
        fn with_features<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        // SAFETY: the token proves the features.
        unsafe { with_features(body) }
    }

    #[inline(always)]
    fn load(self, values: &[u64; 8]) -> __m512i {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(*values) }
    }

    #[inline(always)]
    fn store(self, a: __m512i) -> [u64; 8] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute(a) }
    }

    intrinsics! {
        fn opaque(self, a: __m512i) -> __m512i { opaque(a) }
        fn add(self, a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi64(a, b) }
        fn sub(self, a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi64(a, b) }
        fn and(self, a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(self, a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn xor(self, a: __m512i, b: __m512i) -> __m512i { _mm512_xor_si512(a, b) }
        fn shl_each(self, a: __m512i, counts: __m512i) -> __m512i { _mm512_sllv_epi64(a, counts) }
        fn shl_from(self, a: __m512i, below: __m512i, count: u64) -> __m512i {
            _mm512_shldv_epi64(a, below, self.splat(count))
        }
        fn shr(self, a: __m512i, count: u64) -> __m512i { _mm512_srlv_epi64(a, self.splat(count)) }
        fn shr_signed(self, a: __m512i, count: u64) -> __m512i { _mm512_srav_epi64(a, self.splat(count)) }
        fn blend(self, a: __m512i, lanes: u8, b: __m512i) -> __m512i { _mm512_mask_blend_epi64(lanes, a, b) }
        fn permute(self, a: __m512i, from: [u64; 8]) -> __m512i {
            _mm512_permutexvar_epi64(self.load(&from), a)
        }
        fn permute_two(self, a: __m512i, b: __m512i, from: [u64; 8]) -> __m512i {
            _mm512_permutex2var_epi64(a, self.load(&from), b)
        }
        fn permute_by(self, a: __m512i, from: __m512i) -> __m512i {
            _mm512_permutexvar_epi64(from, a)
        }
        fn transpose_bytes(self, a: __m512i) -> __m512i {
            const FROM: u64 = 0x3830_2820_1810_0800;
            let steps = _mm512_mullo_epi64(self.load(&LANE_NUMBERS), self.splat(u64::MAX / 255));
            _mm512_permutexvar_epi8(self.add(self.splat(FROM), steps), a)
        }
        fn bytes_from(self, a: __m512i, starts: u64) -> __m512i {
            _mm512_multishift_epi64_epi8(self.splat(starts), a)
        }
        fn map_bytes(self, a: __m512i, matrices: __m512i) -> __m512i {
            _mm512_gf2p8affine_epi64_epi8::<0>(a, matrices)
        }
        fn clmul_even(self, a: __m512i, b: __m512i) -> __m512i {
            _mm512_clmulepi64_epi128::<0x00>(a, b)
        }
        fn clmul_odd(self, a: __m512i, b: __m512i) -> __m512i {
            _mm512_clmulepi64_epi128::<0x11>(a, b)
        }
        fn mul_add_low(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
            _mm512_madd52lo_epu64(sum, a, b)
        }
        fn mul_add_high(self, sum: __m512i, a: __m512i, b: __m512i) -> __m512i {
            _mm512_madd52hi_epu64(sum, a, b)
        }
    }
}

#[target_feature(enable = "avx512f")]
#[inline]
fn opaque(mut a: __m512i) -> __m512i {
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe { asm!("/* {0} */", inout(zmm_reg) a, options(pure, nomem, nostack, preserves_flags)) };
    a
}
