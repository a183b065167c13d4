//! Field and curve arithmetic behind the `secant` crate. Internal: no stability promise.
//!
//! Each layer uses only those after it: [`engine`], [`curve`], [`multiply`], [`group`], [`field`],
//! [`word`], [`arch`]. The hot code is generic, and each back end's crate compiles its own copy. A
//! function may branch on its input only if its name says `vartime`; lengths, moduli and curve
//! constants are always public.

#![no_std]

#[cfg(any(feature = "std", feature = "oracle", test))]
extern crate std;

#[allow(unsafe_code)]
pub mod arch;
pub mod curve;
pub mod engine;
pub mod field;
pub mod group;
pub mod multiply;
pub mod word;

#[cfg(any(feature = "oracle", test))]
#[doc(hidden)]
pub mod oracle;

#[cfg(feature = "audit")]
pub use arch::audit;
pub use arch::{Depth, Wipe, declassify, secretly, secretly_with_steps};
pub use word::Int;

/// Whether this build takes the least code over speed: it has neither `std` nor `fast`.
pub const IS_SMALL: bool = cfg!(small);
