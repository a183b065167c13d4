//! Points and scalars, for schemes that Secant does not have.

mod point;
mod scalar;

pub use self::{point::Point, scalar::Scalar};
