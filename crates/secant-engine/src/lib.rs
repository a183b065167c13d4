//! Whole operations on a curve that is a run-time value. Types end here, and no scheme begins.
//! Internal: no stability promise.
//!
//! Operations are free functions over a [`Domain`], so that firmware links only those it calls.
//! Points are in the subgroup of order n, unless a function says that it checks this.

#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(feature = "std", test))]
extern crate std;

mod backend;
#[cfg(feature = "std")]
pub mod columns;
mod dispatch;
mod multiples;
mod point;
pub mod scalar;
mod secrecy;
pub mod tables;
#[cfg(test)]
mod tests;
pub mod validate;

pub use backend::{Backend, BackendError};
pub use multiples::*;
pub use point::*;
pub use secant_math::curve::{Affine, Domain, TableRoom, named};
pub use secant_math::engine::{Plan, PointTable, Term, slate};
#[cfg(feature = "half-size")]
pub use secant_math::multiply::{Fraction, fraction_vartime};
pub use secant_math::{
    Depth, IS_SMALL, Int, Wipe, by_multiplier, declassify, secretly, secretly_with_steps,
    with_catalogue, word,
};
