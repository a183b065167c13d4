//! Field and curve arithmetic behind the `secant` crate. Internal: no stability promise.
//!
//! Each layer uses only those after it: [`engine`], [`multiply`], [`group`], [`field`], [`word`],
//! [`arch`]. A function may branch on its input only if its name says `vartime`; lengths, moduli
//! and curve constants are always public.

#![no_std]

#[cfg(any(feature = "std", test))]
extern crate std;

#[allow(unsafe_code)]
pub mod arch;
pub mod engine;
pub mod field;
pub mod group;
pub mod multiply;
pub mod word;

#[cfg(test)]
mod oracle;

#[cfg(feature = "audit")]
pub use arch::audit;
pub use arch::{Backend, BackendError, declassify};
pub use word::Int;
