//! Fast, constant-time ECDSA and ECDH on short Weierstrass curves.
//!
//! ```
//! # #[cfg(feature = "std")] {
//! use secant::{Curve, SecretKey};
//!
//! let key = SecretKey::generate(Curve::P256)?;
//! let signature = key.sign(b"reading 42")?;
//! key.public_key().verify(b"reading 42", &signature)?;
//!
//! let peer = SecretKey::generate(Curve::P256)?;
//! let ours = key.derive(&peer.public_key())?;
//! let theirs = peer.derive(&key.public_key())?;
//! assert_eq!(ours.as_bytes(), theirs.as_bytes());
//! # }
//! # Ok::<(), secant::Error>(())
//! ```
//!
//! A curve is a run-time value, and a value that exists is valid: a [`PublicKey`] is in the
//! subgroup of order n, and the halves of a [`Signature`] are in range. Secrets are wiped on drop.
//!
//! `batch` does many operations at once, and a [`PreparedKey`] verifies sooner than its key.
//! [`ecies`] encrypts to a public key, and [`handshake`] authenticates a device and a server.
//! [`bip340`] and `sm2` are other signatures, [`ecqv`] has implicit certificates, and [`mqv`] is an
//! authenticated key agreement. `x509` verifies and issues certificates. [`Point`] and [`Scalar`] give the arithmetic itself.
//!
//! # Features
//!
//! | Feature | Gives |
//! |---|---|
//! | `std` (default) | The system's random source; the tuned back ends; the keys of certificates, archives, and encrypted, JWK, COSE and OpenSSH keys; explanations; batches; SM2; the forms of Ethereum and Bitcoin. Implies the next three |
//! | `alloc` | Key and parameter files, in PEM and DER; custom curves on the heap, and their reports |
//! | `binary` | Curves over GF(2^m) |
//! | `max-256`, `max-384`, `max-640` (default) | Room for curves up to that many bits |
//! | `small`, `fast` | Without `std`: the least code, or tables and assembly. `fast` wins, and neither means `small` |
//! | `x509` (default) | Verifying and issuing X.509 certificates. Implies `std` |
//! | `half-size` (default) | Faster verification of signatures that have a hint or their point R |
//! | `serde` | `Serialize` and `Deserialize` for curves, hashes, keys and signatures, as text. Implies `alloc` |
//! | `hazmat` | Signing with the caller's nonce, for known-answer tests |

#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod aead;
mod arithmetic;
mod backend;
#[cfg(feature = "std")]
pub mod batch;
pub mod bip340;
mod bytes;
#[cfg(feature = "std")]
mod combination;
mod curve;
mod depth;
mod des;
mod ecdh;
mod ecdsa;
pub mod ecies;
pub mod ecqv;
mod error;
#[cfg(feature = "std")]
mod explain;
mod format;
mod glitch;
pub mod handshake;
mod hash;
mod hedged;
mod key;
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub mod memory;
pub mod mqv;
#[doc(hidden)]
pub mod pieces;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod records;
#[cfg(feature = "serde")]
mod serde;
#[cfg(feature = "std")]
#[doc(hidden)]
pub mod signing;
#[cfg(feature = "std")]
pub mod sm2;
mod std_traits;
#[cfg(feature = "x509")]
pub mod x509;

pub use {rand_core, signature, zeroize};

pub use crate::{
    arithmetic::{Point, Scalar},
    backend::Backend,
    bytes::{Bytes, SecretBytes},
    curve::{Curve, CurveParameters, CurveStorage},
    ecdh::SharedSecret,
    ecdsa::{FlashKey, PreparedKey, Signature},
    error::Error,
    hash::{Hash, Hasher},
    key::{PublicKey, SecretKey},
};

#[cfg(feature = "alloc")]
pub use crate::{
    curve::{CurveReport, Finding, Outcome},
    format::KeyFile,
};

#[cfg(feature = "std")]
pub use crate::{
    ecdsa::{BitcoinAddressKind, DerSignature, DerSigner, DerVerifier},
    explain::Mistake,
    format::KeySet,
};

/// Shared with this project's front ends. No stability promise.
#[cfg(feature = "std")]
#[doc(hidden)]
pub use crate::format::{inspect, named as formats, readings};

/// Shared with this project's front ends. No stability promise.
#[cfg(feature = "alloc")]
#[doc(hidden)]
pub use crate::{curve::seed, format::text};

/// Shared with this project's front ends. No stability promise.
#[doc(hidden)]
pub use secant_engine::{Depth, secretly};
