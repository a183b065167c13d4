//! [`Quad`] on 256-bit registers.

use core::arch::asm;
use core::arch::x86_64::*;
use core::mem::transmute;

use super::{Avx2, Fma, avx2::opaque};
use crate::arch::mxcsr;
use crate::arch::quad::{FloatQuad, Quad};

impl<const HAS_FMA: bool> Quad for Avx2<HAS_FMA> {
    type Vector = __m256i;

    // SAFETY: both types are 32 bytes of plain integers.
    const ZERO: __m256i = unsafe { transmute([0u64; 4]) };

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "adx,bmi1,bmi2,avx2,pclmulqdq,fma")]
        #[inline]
        fn with_fma<R>(body: impl FnOnce() -> R) -> R {
            body()
        }
        if const { HAS_FMA } {
            // SAFETY: the token proves the features.
            unsafe { with_fma(body) }
        } else {
            self.0.run(body)
        }
    }

    #[inline(always)]
    fn run_kernel<T, A, C>(
        self,
        out: &mut T,
        ([a, b, c, d], more): ([&A; 4], &C),
        body: impl FnOnce(&mut T, [&A; 4], &C),
    ) {
        macro_rules! with_features {
            ($features:literal) => {{
                #[target_feature(enable = $features)]
                #[inline(never)]
                fn kernel<T, A, C>(
                    out: &mut T,
                    (a, b): (&A, &A),
                    (c, d): (&A, &A),
                    more: &C,
                    body: impl FnOnce(&mut T, [&A; 4], &C),
                ) {
                    align_frame();
                    body(out, [a, b, c, d], more);
                }
                // SAFETY: the token proves the features.
                unsafe { kernel(out, (a, b), (c, d), more, body) }
            }};
        }
        if const { HAS_FMA } {
            with_features!("avx2,fma")
        } else {
            with_features!("avx2")
        }
    }

    #[inline(always)]
    fn load(self, values: &[u64; 4]) -> __m256i {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute(*values) }
    }

    #[inline(always)]
    fn store(self, a: __m256i) -> [u64; 4] {
        // SAFETY: both types are 32 bytes of plain integers.
        unsafe { transmute(a) }
    }

    #[inline(always)]
    fn fetch(self, a: &__m256i) -> __m256i {
        // SAFETY: a reference is valid and aligned.
        unsafe { core::ptr::read_volatile(a) }
    }

    /// The compiler finds the one or two instructions for each constant pattern.
    #[inline(always)]
    fn shuffle(self, a: __m256i, b: __m256i, [i, j, k, l]: [usize; 4]) -> __m256i {
        let from = self.load(&[i as u64, j as u64, k as u64, l as u64]);
        // SAFETY: the token proves AVX2, and this intrinsic touches only registers.
        let is_b = unsafe { _mm256_cmpgt_epi64(from, self.splat(3)) };
        self.select(is_b, self.permute_by(b, from), self.permute_by(a, from))
    }

    intrinsics! {
        fn opaque(self, a: __m256i) -> __m256i { opaque(a) }
        fn pin(self, a: __m256i) -> __m256i { pin(a) }
        fn splat(self, value: i64) -> __m256i { _mm256_set1_epi64x(value) }
        fn bytes_at_top(self, bytes: [u8; 8], half: usize) -> __m256i {
            let four = (u64::from_le_bytes(bytes) >> (32 * half)) as i32;
            _mm256_slli_epi64::<56>(_mm256_cvtepu8_epi64(_mm_cvtsi32_si128(four)))
        }
        fn add(self, a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi64(a, b) }
        fn sub(self, a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi64(a, b) }
        fn mul(self, a: __m256i, b: __m256i) -> __m256i { _mm256_mul_epi32(a, b) }
        fn and(self, a: __m256i, b: __m256i) -> __m256i { _mm256_and_si256(a, b) }
        fn or(self, a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn xor(self, a: __m256i, b: __m256i) -> __m256i { _mm256_xor_si256(a, b) }
        fn shl(self, a: __m256i, count: u32) -> __m256i { _mm256_sllv_epi64(a, self.splat(count.into())) }
        fn shr(self, a: __m256i, count: u32) -> __m256i { _mm256_srlv_epi64(a, self.splat(count.into())) }
        fn add_halves(self, a: __m256i, b: __m256i) -> __m256i { _mm256_add_epi32(a, b) }
        fn sub_halves(self, a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi32(a, b) }
        fn join_halves(self, low: __m256i, high: __m256i) -> __m256i {
            _mm256_blend_epi32::<0b1010_1010>(low, _mm256_slli_epi64::<32>(high))
        }
        fn equal(self, a: __m256i, b: __m256i) -> __m256i { opaque(_mm256_cmpeq_epi64(a, b)) }
        fn is_negative(self, a: __m256i) -> __m256i { opaque(_mm256_cmpgt_epi64(Self::ZERO, a)) }
        fn select(self, mask: __m256i, if_set: __m256i, if_clear: __m256i) -> __m256i {
            _mm256_blendv_epi8(if_clear, if_set, mask)
        }
        fn permute_by(self, a: __m256i, from: __m256i) -> __m256i {
            let low = self.add(from, from);
            _mm256_permutevar8x32_epi32(a, self.join_halves(low, self.add(low, self.splat(1))))
        }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn pin(mut a: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe { asm!("/* {0} */", inout(ymm_reg) a, options(nomem, nostack, preserves_flags)) };
    a
}

/// Gives the caller a local that needs the alignment of a vector. Without one the compiler may leave its
/// frame unaligned, and then every other vector that it spills lies across two cache lines.
#[inline(always)]
fn align_frame() {
    let local = core::mem::MaybeUninit::<__m256i>::uninit();
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        asm!("/* {0} */", in(reg) local.as_ptr(), options(readonly, nostack, preserves_flags))
    };
}

macro_rules! on_floats {
    ($intrinsic:ident($($argument:ident),*)) => {
        _mm256_castpd_si256($intrinsic($(_mm256_castsi256_pd($argument)),*))
    };
}

impl FloatQuad for Fma {
    fn with_default_rounding(self, body: &mut dyn FnMut()) {
        mxcsr::with_default(body);
    }

    intrinsics! {
        fn float_add(self, a: __m256i, b: __m256i) -> __m256i { on_floats!(_mm256_add_pd(a, b)) }
        fn float_sub(self, a: __m256i, b: __m256i) -> __m256i { on_floats!(_mm256_sub_pd(a, b)) }
        fn float_mul(self, a: __m256i, b: __m256i) -> __m256i { on_floats!(_mm256_mul_pd(a, b)) }
        fn float_mul_add(self, a: __m256i, b: __m256i, c: __m256i) -> __m256i {
            on_floats!(_mm256_fmadd_pd(a, b, c))
        }
    }
}
