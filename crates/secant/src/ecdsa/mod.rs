//! ECDSA (FIPS 186-5, section 6).

mod hedged;
mod rfc6979;
mod sign;
mod signature;
mod traits;
mod verify;

pub use self::signature::Signature;
