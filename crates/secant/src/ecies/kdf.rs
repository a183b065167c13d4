//! The key derivation function of ANSI X9.63, also called KDF2, as a stream of bytes.

use sha2::Digest;

use crate::{bytes::Scratch, hash::MAX_DIGEST};

/// Hashes the joined parts into the start of the buffer, and gives the length of the digest.
/// Unlike [`crate::Hash`], a pointer to it links one hash alone.
pub(super) type HashFunction = fn(&[&[u8]], &mut [u8; MAX_DIGEST]) -> usize;

pub(super) fn hash<D: Digest>(parts: &[&[u8]], out: &mut [u8; MAX_DIGEST]) -> usize {
    let mut state = D::new();
    parts.iter().for_each(|part| state.update(part));
    let digest = state.finalize();
    out[..digest.len()].copy_from_slice(&digest);
    digest.len()
}

/// Hash(secret ‖ counter ‖ shared info) for each 32-bit counter in turn. The limit on a message
/// keeps the counter from wrapping.
pub(super) struct Kdf<'a> {
    hash: HashFunction,
    secret: [&'a [u8]; 2],
    shared_info: &'a [u8],
    counter: u32,
    block: Scratch<MAX_DIGEST>,
    unread: core::ops::Range<usize>,
}

impl<'a> Kdf<'a> {
    /// X9.63 counts from 1, and KDF1 of ISO 18033-2 from 0.
    pub fn new(
        hash: HashFunction,
        first_counter: u32,
        secret: [&'a [u8]; 2],
        shared_info: &'a [u8],
    ) -> Self {
        Self {
            hash,
            secret,
            shared_info,
            counter: first_counter,
            block: Scratch::new(),
            unread: 0..0,
        }
    }

    /// Adds the next bytes to `data`, modulo 2.
    pub fn xor_into(&mut self, mut data: &mut [u8]) {
        while !data.is_empty() {
            if self.unread.is_empty() {
                let [first, second] = self.secret;
                let parts = [first, second, &self.counter.to_be_bytes(), self.shared_info];
                self.unread = 0..(self.hash)(&parts, &mut self.block.0);
                self.counter += 1;
            }
            let (now, later) = data.split_at_mut(data.len().min(self.unread.len()));
            for (byte, mask) in now.iter_mut().zip(&self.block.0[self.unread.clone()]) {
                *byte ^= mask;
            }
            self.unread.start += now.len();
            data = later;
        }
    }

    /// The next `len` bytes, at the start of an array.
    pub fn take<const N: usize>(&mut self, len: usize) -> Scratch<N> {
        let mut bytes = Scratch::new();
        self.xor_into(&mut bytes.0[..len]);
        bytes
    }

    /// A cipher or MAC under the next bytes.
    pub fn key<T: hmac::KeyInit>(&mut self) -> T {
        let key = self.take::<MAX_KEY>(T::key_size());
        T::new_from_slice(&key.0[..T::key_size()]).expect("the key has its own length")
    }
}

/// The longest key of a cipher or a MAC, in bytes.
pub(super) const MAX_KEY: usize = 32;
