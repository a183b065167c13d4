//! Vectors whose lanes hold unknown numbers within bounds.
//!
//! Each number has an interval, and is an exact expression in the inputs. An instruction that may drop bits, or round,
//! puts a new unknown in the expression for what it keeps or loses. Where the code passes the other part on, as it
//! does a carry, that unknown cancels. Where it does not, the result depends on the unknown and is no longer the
//! value that was claimed. So nothing here needs to be told which overflows are meant.
//!
//! Expressions are compared at one pseudo-random point modulo p, where every unknown has a *residue* of its own. Two
//! different polynomials of degree d agree there with a probability of at most d/p (Schwartz, "Fast probabilistic
//! algorithms for verification of polynomial identities", 1980).

mod algebra;
mod elements;
mod floats;
mod forms;
mod lane;
mod simd128;
mod trial;
mod vectors;

pub use algebra::{Interval, Radix};
pub use elements::{Bounds, Format, Holder};
pub use simd128::Two;
pub use trial::{Fault, Refusal, Trial, each_path, products_of, random, refuse, stored_by};
pub use vectors::{Eight, Four};
