//! Table scans on 256-bit vectors.

use core::arch::asm;
use core::arch::x86_64::*;

use super::Adx;

impl Adx {
    /// `table[index]`, found by reading every entry.
    #[inline(always)]
    pub fn lookup_256(self, table: &[[[u64; 4]; 2]], index: usize) -> [[u64; 4]; 2] {
        // SAFETY: the token proves AVX2.
        unsafe { lookup_256(table, index) }
    }
}

#[target_feature(enable = "avx2")]
#[inline]
fn lookup_256(table: &[[[u64; 4]; 2]], index: usize) -> [[u64; 4]; 2] {
    let wanted = _mm256_set1_epi32(index as i32);
    let mut position = _mm256_setzero_si256();
    let mut found = [_mm256_setzero_si256(); 2];
    for entry in table {
        let mask = opaque(_mm256_cmpeq_epi32(position, wanted));
        position = _mm256_add_epi32(position, _mm256_set1_epi32(1));
        for (found, coordinate) in found.iter_mut().zip(entry) {
            // SAFETY: `coordinate` is 32 readable bytes, and the load needs no alignment.
            let coordinate = unsafe { _mm256_loadu_si256(coordinate.as_ptr().cast()) };
            *found = _mm256_or_si256(*found, _mm256_and_si256(mask, coordinate));
        }
    }
    // SAFETY: both types are 64 bytes of plain integers.
    unsafe { core::mem::transmute(found) }
}

/// The optimiser barrier for a vector mask.
#[target_feature(enable = "avx2")]
#[inline]
fn opaque(mut mask: __m256i) -> __m256i {
    // SAFETY: the template is a comment, so no instruction runs.
    unsafe {
        asm!("/* {0} */", inout(ymm_reg) mask, options(pure, nomem, nostack, preserves_flags))
    };
    mask
}
