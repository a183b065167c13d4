//! What depends on the processor: detection, intrinsics, assembly and the optimiser barrier.
//!
//! This is the only module with `unsafe` code. Special instructions are methods of a token that
//! exists only after its features were detected, so the layers above cannot misuse them.

/// Defines methods of a token whose bodies call intrinsics and nothing else that is unsafe.
#[cfg(any(x86_backends, all(target_arch = "aarch64", feature = "std")))]
macro_rules! intrinsics {
    ($(fn $name:ident($this:ident, $($argument:ident: $type:ty),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name($this, $($argument: $type),*) -> $result {
            // SAFETY: the token proves the features, and these intrinsics touch only registers.
            unsafe { $body }
        }
    )*};
}

#[cfg(all(target_arch = "aarch64", feature = "std"))]
pub mod aarch64;
#[cfg(feature = "audit")]
pub mod audit;
mod barrier;
#[cfg(feature = "binary")]
pub mod carryless;
#[cfg(device_kernels)]
pub mod device;
#[cfg(x86_backends)]
pub mod lanes;
pub mod multiply;
#[cfg(all(target_arch = "x86_64", feature = "std"))]
pub mod mxcsr;
mod operation;
#[cfg(four_lanes)]
pub mod quad;
mod secrecy;
#[cfg(four_lanes)]
pub mod simd128;
#[cfg(x86_backends)]
pub mod x86_64;

pub use barrier::opaque;
pub use operation::{Operation, Step, step};
pub use secrecy::{Depth, Wipe, secretly, secretly_with_steps};

/// Whether a token may be had without asking the processor, as the constant-time checks need.
#[cfg(all(
    feature = "std",
    any(target_arch = "x86_64", all(target_arch = "aarch64", not(miri)))
))]
#[inline(always)]
fn is_assumed() -> bool {
    core::cfg_select! {
        feature = "audit" => { audit::are_features_assumed() }
        _ => { false }
    }
}

/// The same for the instructions that valgrind cannot run, and only the tracer supplies.
#[cfg(x86_backends)]
#[inline(always)]
fn is_traced() -> bool {
    core::cfg_select! {
        feature = "audit" => { audit::is_tracer_assumed() }
        _ => { false }
    }
}

/// States that a value computed from secrets is public from here on. Only the constant-time
/// check sees this call; it costs nothing otherwise.
#[inline(always)]
pub fn declassify<T: ?Sized>(_value: &mut T) {
    #[cfg(feature = "audit")]
    audit::mark_public(_value);
}

/// Leaks `secret` when the constant-time check asks for it, to prove that the check can fail.
#[inline(always)]
pub fn leak_if_planted(_secret: usize) {
    #[cfg(feature = "audit")]
    audit::leak(_secret);
}
