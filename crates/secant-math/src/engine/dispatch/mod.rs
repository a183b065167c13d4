//! Chooses the code that serves a curve, once per operation.

#[cfg(not(feature = "std"))]
pub(super) mod compact;
#[cfg(feature = "std")]
pub(super) mod hosted;
#[cfg(feature = "std")]
mod prime;

#[cfg(not(feature = "std"))]
pub(super) use compact::{with_engine, with_field};
#[cfg(feature = "std")]
pub(super) use hosted::{with_engine, with_field};
