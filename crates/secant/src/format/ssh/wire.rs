//! SSH's data types (RFC 4251, section 5).

use alloc::vec::Vec;

use zeroize::Zeroizing;

use crate::{Error, format::text::Buffer};

pub(super) const MALFORMED: Error = Error::MalformedFile {
    what: "a field of the SSH key",
};

/// What is left to read.
pub(super) struct Reader<'a>(pub &'a [u8]);

impl<'a> Reader<'a> {
    pub fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or(Error::Truncated)
    }

    pub fn number(&mut self) -> Result<u32, Error> {
        let (number, rest) = self.0.split_first_chunk().ok_or(Error::Truncated)?;
        self.0 = rest;
        Ok(u32::from_be_bytes(*number))
    }

    pub fn string(&mut self) -> Result<&'a [u8], Error> {
        let len = self.number()?;
        self.bytes(len.try_into().map_err(|_| Error::Truncated)?)
    }
}

/// Each part with its length before it.
pub(super) fn strings(parts: &[&[u8]]) -> Buffer {
    let len = parts.iter().map(|part| 4 + part.len()).sum();
    let mut bytes = Zeroizing::new(Vec::with_capacity(len));
    for part in parts {
        bytes.extend((part.len() as u32).to_be_bytes());
        bytes.extend_from_slice(part);
    }
    bytes
}
