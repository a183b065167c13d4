//! Curves as data: their constants, the catalogue, and their tables.

mod affine;
#[cfg(stored_combs)]
mod combs;
mod domain;
#[cfg(feature = "std")]
mod lazy;
#[cfg(feature = "half-size")]
pub mod midpoints;
pub mod named;
#[cfg(feature = "std")]
pub mod p256;
mod room;

pub use affine::Affine;
#[cfg(stored_combs)]
pub(crate) use combs::width as comb_width;
#[cfg(feature = "std")]
pub use domain::BINARY_CLASSES;
pub use domain::{Domain, FieldData, Tuning};
#[cfg(feature = "std")]
pub use lazy::Tables;
pub use room::TableRoom;
