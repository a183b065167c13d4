//! Overwrites the stack beneath the caller, by means of a frame that is one array.
//!
//! What clears the array must push no register, as that might hold a secret of the caller's and would land below the array.

use core::mem::MaybeUninit;

/// How many bytes of stack some work takes.
///
/// The figures are measured, and the scans of `docs/testing.md` fail if one is too small. One that is too large costs
/// time, and stack that a small thread may not have.
#[derive(Clone, Copy)]
pub struct Depth(
    #[cfg(feature = "std")] usize,
    // A function for each size lets a tool that reads the image find the most stack that it can need.
    #[cfg(not(feature = "std"))] fn(),
);

#[cfg(not(feature = "std"))]
impl Depth {
    /// This many bytes, a multiple of 16.
    pub const fn of<const BYTES: usize>() -> Self {
        #[repr(align(8))]
        struct Frame<const BYTES: usize>([MaybeUninit<u8>; BYTES]);

        #[inline(never)]
        fn wipe<const BYTES: usize>() {
            const { assert!(BYTES.is_multiple_of(16)) };
            let mut frame = Frame([MaybeUninit::uninit(); BYTES]);
            // SAFETY: the frame has so many rows and their alignment, and they allow any bytes.
            clear(unsafe {
                core::slice::from_raw_parts_mut(frame.0.as_mut_ptr().cast(), BYTES / 16)
            });
        }
        Self(wipe::<BYTES>)
    }

    #[inline(always)]
    pub(super) fn wipe(self) {
        self.0();
    }
}

/// The toolchain's `memset` pushes registers. Only volatile writes keep the loop from becoming a call of it.
#[cfg(not(feature = "std"))]
#[inline(never)]
fn clear(rows: &mut [[MaybeUninit<u32>; 4]]) {
    for [a, b, c, d] in rows {
        // SAFETY: each is a place of its own.
        unsafe {
            a.as_mut_ptr().write_volatile(0);
            b.as_mut_ptr().write_volatile(0);
            c.as_mut_ptr().write_volatile(0);
            d.as_mut_ptr().write_volatile(0);
        }
    }
}

#[cfg(feature = "std")]
impl Depth {
    /// This many bytes.
    pub const fn of<const BYTES: usize>() -> Self {
        Self(BYTES)
    }

    /// The most that is ever wiped.
    pub const LIMIT: usize = 64 << 10;

    /// The same, for a size that is found at run time.
    pub const fn new(bytes: usize) -> Self {
        Self(bytes)
    }

    /// Enough for this, and for a step that starts so many bytes down.
    pub(super) fn or_below(self, start: usize, step: Self) -> Self {
        Self(self.0.max(start.saturating_add(step.0)))
    }

    /// Rust has no array of a run-time length, so this takes the least frame that is long enough.
    #[inline(never)]
    pub(super) fn wipe(self) {
        macro_rules! in_frames_of_kilobytes {
            ($($size:literal)*) => {
                match self.0 {
                    $(len if len <= $size << 10 => wipe_top::<{ $size << 10 }>(len),)*
                    len => wipe_top::<{ Depth::LIMIT }>(len),
                }
            };
        }
        in_frames_of_kilobytes!(2 4 8 12 16 20 24 32 40 48 56);
    }
}

/// An address at a fixed distance beneath the caller's frame. Stacks grow downwards on all of Rust's targets.
#[cfg(feature = "std")]
#[inline(never)]
pub(super) fn position() -> usize {
    let local = 0u8;
    zeroize::optimization_barrier(&local);
    (&raw const local).addr()
}

/// Clears the `len` bytes beneath the caller, or `BYTES` if that is fewer.
#[cfg(feature = "std")]
#[inline(always)]
fn wipe_top<const BYTES: usize>(len: usize) {
    #[inline(never)]
    fn by_memset<const BYTES: usize>(len: usize) {
        let mut frame = [MaybeUninit::<u8>::uninit(); BYTES];
        frame[BYTES.saturating_sub(len)..].fill(MaybeUninit::new(0));
        zeroize::optimization_barrier(&frame);
    }
    #[cfg(target_arch = "x86_64")]
    if std::is_x86_feature_detected!("avx") {
        // SAFETY: the processor has the feature.
        return unsafe { by_vectors::<BYTES>(len) };
    }
    by_memset::<BYTES>(len);
}

/// At these sizes the C library's `memset` is `rep stosb`, which takes 60% longer on Zen 5.
#[cfg(all(feature = "std", target_arch = "x86_64"))]
#[target_feature(enable = "avx")]
#[inline(never)]
fn by_vectors<const BYTES: usize>(len: usize) {
    use core::arch::x86_64::{__m256i, _mm256_setzero_si256};

    // An array of vectors would be aligned by a gap above it. Here at most 31 bytes lie above the last vector.
    let mut frame = [MaybeUninit::<u8>::uninit(); BYTES];
    frame[BYTES - 32..].fill(MaybeUninit::new(0));
    // SAFETY: both types allow any bytes. Only volatile writes keep the loop from becoming a call of `memset`.
    unsafe {
        for vector in frame[BYTES.saturating_sub(len)..]
            .align_to_mut::<MaybeUninit<__m256i>>()
            .1
        {
            vector.as_mut_ptr().write_volatile(_mm256_setzero_si256());
        }
    }
    zeroize::optimization_barrier(&frame);
}
