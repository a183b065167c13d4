//! ECDSA (FIPS 186-5, section 6).

mod hedged;
mod nonce_point;
mod rfc6979;
mod sign;
mod signature;
mod traits;
mod verify;

pub(crate) use self::signature::Known;
pub use self::signature::Signature;
