//! Prime fields in Montgomery form. The integers modulo a group's order are one too.

mod compact;
#[cfg(all(limb64, feature = "std"))]
mod jumps;
#[cfg(x86_backends)]
pub mod lanes;
mod modulus;
mod montgomery;
mod safegcd;
mod sqrt;
#[cfg(test)]
mod tests;
#[cfg(all(limb64, feature = "std"))]
pub mod tuned;

pub use compact::Compact;
pub use modulus::Modulus;
pub use montgomery::Montgomery;
#[cfg(x86_backends)]
pub use safegcd::divide_both;
pub use sqrt::sqrt_vartime;

use super::SingleField;
use crate::word::{Stored, Word};

/// The integers modulo an odd prime.
pub trait PrimeField:
    SingleField<Elem: AsRef<[Word]> + AsMut<[Word]> + Stored + Send + Sync + 'static>
{
    /// The prime.
    fn modulus(&self) -> &Modulus;
    /// a/2.
    fn half(&self, a: &Self::Elem) -> Self::Elem;
    /// `table[index]`, found by reading every pair of coordinates.
    fn lookup(&self, table: &[[Self::Elem; 2]], index: usize) -> [Self::Elem; 2];
}
