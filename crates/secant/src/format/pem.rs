//! PEM armour (RFC 7468), read leniently and written strictly.

use alloc::{string::String, vec::Vec};

use base64ct::{Base64, Encoding};

use super::text::{self, Buffer};
use crate::{Error, bytes::Scratch};

const BEGIN: &str = "-----BEGIN ";
const END: &str = "-----END ";
const DASHES: &str = "-----";
const LINE_DIGITS: usize = 64;
const LINE_BYTES: usize = LINE_DIGITS / 4 * 3;

pub(super) struct Block<'a> {
    pub label: &'a [u8],
    body: &'a [u8],
}

impl Block<'_> {
    /// Whether the block has the headers of OpenSSL's older encryption (RFC 1421).
    pub fn is_encrypted(&self) -> bool {
        self.body.trim_ascii_start().starts_with(b"Proc-Type:")
    }

    pub fn decode(&self) -> Result<Buffer, Error> {
        text::decode_base64(&text::unescape(self.body)).ok_or(Error::MalformedPem)
    }
}

/// Every block in `text`, whatever stands around them and however their lines are broken.
pub(super) fn blocks(mut text: &[u8]) -> Result<Vec<Block<'_>>, Error> {
    let mut blocks = Vec::new();
    while let Some((_, rest)) = split_once(text, BEGIN) {
        let (label, rest) = split_once(rest, DASHES).ok_or(Error::Truncated)?;
        let (body, rest) = split_once(rest, END).ok_or(Error::Truncated)?;
        let (end_label, rest) = split_once(rest, DASHES).ok_or(Error::Truncated)?;
        if end_label != label || split_once(body, BEGIN).is_some() {
            return Err(Error::Truncated);
        }
        blocks.push(Block { label, body });
        text = rest;
    }
    Ok(blocks)
}

/// Every marker begins with a dash and no base64 digit is one, so secret digits all take one path.
fn split_once<'a>(text: &'a [u8], marker: &str) -> Option<(&'a [u8], &'a [u8])> {
    let at = text
        .windows(marker.len())
        .position(|window| window[0] == b'-' && window == marker.as_bytes())?;
    Some((&text[..at], &text[at + marker.len()..]))
}

/// The string is allocated once, so wiping it leaves no copy of `der` behind.
pub(super) fn encode(label: &str, der: &[u8]) -> String {
    let frame = BEGIN.len() + label.len() + DASHES.len() + 1;
    let body = der.len().div_ceil(LINE_BYTES) * (LINE_DIGITS + 1);
    let mut pem = String::with_capacity(2 * frame + body);
    pem.extend([BEGIN, label, DASHES, "\n"]);
    let mut line = Scratch::<LINE_DIGITS>::new();
    for bytes in der.chunks(LINE_BYTES) {
        let digits = Base64::encode(bytes, &mut line.0).expect("a line has room for its bytes");
        pem.extend([digits, "\n"]);
    }
    pem.extend([END, label, DASHES, "\n"]);
    pem
}
