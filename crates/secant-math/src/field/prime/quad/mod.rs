//! Prime fields on vectors of four lanes, with one element in each lane.
//!
//! [`IntegerField`] serves every prime, and [`FloatP384`] public values on P-384. `docs/lanes.md` explains
//! both. WebAssembly has [`PackedField`] instead, which x86-64 compiles only for the proofs.

#[cfg(x86_backends)]
mod constants;
mod contract;
mod digits;
#[cfg(x86_backends)]
mod float;
#[cfg(x86_backends)]
mod integer;
#[cfg(x86_backends)]
mod kernel;
mod limbs;
mod packed;
#[cfg(x86_backends)]
mod rows;

pub use super::shapes;
#[cfg(x86_backends)]
pub use constants::Constants;
pub use contract::{Addend, OnQuad, QuadField, Vector};
#[cfg(x86_backends)]
pub use float::FloatP384;
#[cfg(x86_backends)]
pub use integer::IntegerField;
pub(crate) use limbs::{blank, each_limb};
pub use packed::PackedField;
