//! Schnorr signatures on secp256k1, as Bitcoin's Taproot and Nostr use them (BIP340).
//!
//! ```
//! # #[cfg(feature = "std")] {
//! use secant::{Curve, SecretKey, bip340};
//!
//! let key = bip340::SigningKey::new(&SecretKey::generate(Curve::SECP256K1)?)?;
//! let signature = key.sign(b"reading 42")?;
//! let public = bip340::XOnlyKey::from_bytes(&key.public_key().to_bytes())?;
//! public.verify(b"reading 42", &signature)?;
//! # }
//! # Ok::<(), secant::Error>(())
//! ```
//!
//! A message may have any length, and is not hashed first. A signature is 64 bytes. Only batches need a heap.

#[cfg(feature = "std")]
mod batch;
mod public;
mod secret;

use secant_engine::{Int, scalar};
use sha2::{Digest, Sha256};

#[cfg(feature = "std")]
pub use self::batch::{Verifier, verify_batch};
pub use self::{public::XOnlyKey, secret::SigningKey};
use crate::Curve;

/// The x of R, and then s.
pub type Signature = [u8; 64];

const CURVE: Curve = Curve::SECP256K1;

/// SHA-256 of the joined `parts`, after a block that depends on `tag`. Hashes under two tags are unrelated.
pub fn tagged_hash(tag: &[u8], parts: &[&[u8]]) -> [u8; 32] {
    hash(start(tag), parts)
}

/// SHA-256, once it has taken the block of a tag.
fn start(tag: &[u8]) -> Sha256 {
    let digest = Sha256::digest(tag);
    Sha256::new().chain_update(digest).chain_update(digest)
}

fn hash(mut state: Sha256, parts: &[&[u8]]) -> [u8; 32] {
    parts.iter().for_each(|part| state.update(part));
    state.finalize().into()
}

/// The tags of a signature's hashes.
#[derive(Clone, Copy)]
enum Tag {
    Aux,
    Nonce,
    Challenge,
}

#[cfg(feature = "std")]
std::thread_local! {
    /// A tag's block would be half the work of each hash. Kept in this way it takes no lock and no heap.
    static STARTS: core::mem::ManuallyDrop<[Sha256; 3]> = core::mem::ManuallyDrop::new(Tag::NAMES.map(start));
}

impl Tag {
    const NAMES: [&[u8]; 3] = [b"BIP0340/aux", b"BIP0340/nonce", b"BIP0340/challenge"];

    fn hash(self, parts: &[&[u8]]) -> [u8; 32] {
        #[cfg(feature = "std")]
        let state = STARTS.with(|starts| starts[self as usize].clone());
        #[cfg(not(feature = "std"))]
        let state = start(Self::NAMES[self as usize]);
        hash(state, parts)
    }

    /// The hash modulo n.
    fn scalar(self, parts: &[&[u8]]) -> Int {
        let digest = crate::bytes::Scratch(self.hash(parts));
        scalar::reduce_leftmost(CURVE.domain(), &digest.0)
    }
}
