//! Fields on 32-bit words as the papers build them, the product's fields, and a counter over both.
//!
//! The choice of field is a run-time value, so each point formula is compiled once.

pub mod binary;
mod counting;
pub mod prime;
pub mod product;
pub mod words;

use num_bigint::BigUint;

pub use counting::{Counting, FieldCounts};

/// The largest prime field, in bits.
pub const MAX_PRIME_BITS: usize = 384;
/// The largest binary field. The combs need one word to spare.
pub const MAX_DEGREE: usize = MAX_PRIME_BITS - 32;

/// An element of any field, lowest word first. Each field has its own form for it.
pub type Element = [u32; MAX_PRIME_BITS / 32];

/// One way to compute in one field. [`Counting`] gives it the product's field traits.
pub trait Arithmetic {
    /// The element of a canonical value.
    fn encode(&self, value: &Element) -> Element {
        *value
    }
    /// The canonical value of an element.
    fn decode(&self, a: &Element) -> Element {
        *a
    }
    /// Whether a = 0.
    fn is_zero(&self, a: &Element) -> bool {
        words::is_zero(a)
    }
    /// a + b.
    fn add(&self, a: &Element, b: &Element) -> Element;
    /// a − b.
    fn sub(&self, a: &Element, b: &Element) -> Element;
    /// a·b.
    fn mul(&self, a: &Element, b: &Element) -> Element;
    /// a².
    fn square(&self, a: &Element) -> Element;
    /// 1/a, or 0 for a = 0.
    fn invert(&self, a: &Element) -> Element;

    /// The element that an integer below the field's size stands for.
    fn element(&self, value: &BigUint) -> Element {
        self.encode(&words::from_integer(value))
    }
    /// The canonical integer of an element.
    fn integer(&self, a: &Element) -> BigUint {
        BigUint::from_slice(&self.decode(a))
    }
}
