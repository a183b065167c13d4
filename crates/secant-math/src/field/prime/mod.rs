//! Prime fields in Montgomery form. The integers modulo a group's order are one too.

mod modulus;
mod montgomery;
#[cfg(all(limb64, feature = "std"))]
pub mod p256;
#[cfg(x86_backends)]
pub mod p256_lanes;
mod safegcd;
mod sqrt;
#[cfg(test)]
mod tests;

pub use modulus::Modulus;
pub use montgomery::{Compact, Montgomery};
pub use sqrt::sqrt_vartime;

use super::SingleField;

/// The integers modulo an odd prime.
pub trait PrimeField: SingleField<Elem: Send + Sync + 'static> {
    /// The prime.
    fn modulus(&self) -> &Modulus;
    /// a/2.
    fn half(&self, a: &Self::Elem) -> Self::Elem;
}
