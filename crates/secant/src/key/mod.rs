//! Keys, and the checks that make them valid.

mod public;
mod secret;

pub(crate) use self::secret::EXTRA_BYTES;
pub use self::{public::PublicKey, secret::SecretKey};
