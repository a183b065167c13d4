//! Prime fields on vectors of four lanes, with one element in each lane.
//!
//! [`IntegerField`] serves every prime, [`MersenneP521`] that of P-521, and [`FloatField`] public values on P-384 and P-521.
//! `docs/lanes.md` explains them. WebAssembly has [`PackedField`] instead, which x86-64 compiles only for the proofs.

#[cfg(x86_backends)]
mod constants;
mod contract;
mod digits;
#[cfg(x86_backends)]
mod float;
#[cfg(x86_backends)]
mod fold;
#[cfg(x86_backends)]
mod integer;
#[cfg(x86_backends)]
mod kernel;
mod limbs;
#[cfg(x86_backends)]
mod mersenne;
mod packed;
#[cfg(x86_backends)]
mod rows;

pub use super::shapes;
#[cfg(x86_backends)]
pub use constants::Constants;
pub use contract::{Addend, OnQuad, QuadField, Vector};
#[cfg(x86_backends)]
pub use float::{FloatField, FloatShape};
#[cfg(x86_backends)]
pub use integer::IntegerField;
pub(crate) use limbs::{blank, each_limb};
#[cfg(x86_backends)]
pub use mersenne::MersenneP521;
pub use packed::PackedField;
