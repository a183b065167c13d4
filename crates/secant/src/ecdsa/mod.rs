//! ECDSA (FIPS 186-5, section 6).

#[cfg(feature = "std")]
pub(crate) mod batch;
#[cfg(feature = "std")]
mod chains;
#[cfg(feature = "std")]
mod der_traits;
mod digest;
pub(crate) mod equation;
mod flash_key;
mod hint;
mod known;
mod nonce_point;
mod prepared;
pub(crate) mod rfc6979;
mod sign;
mod signature;
#[cfg(test)]
mod tests;
mod traits;
pub(crate) mod verify;

pub(crate) use self::known::Known;

#[cfg(feature = "std")]
pub use self::{
    chains::BitcoinAddressKind,
    der_traits::{DerSignature, DerSigner, DerVerifier},
};
pub use self::{flash_key::FlashKey, prepared::PreparedKey, signature::Signature};
