//! ECDSA (FIPS 186-5, section 6).

mod digest;
pub(crate) mod hedged;
mod nonce_point;
mod prepared;
pub(crate) mod rfc6979;
mod sign;
mod signature;
mod traits;
pub(crate) mod verify;

pub(crate) use secant_math::engine::nonce_point::Known;

pub use self::{prepared::PreparedKey, signature::Signature};
