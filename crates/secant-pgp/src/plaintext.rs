//! What is signed or encrypted: its mode and its limits.

use clap::ValueEnum;
use pgp::packet::SignatureType;

use crate::{
    failure::{Code, Failure, Result},
    files::{self, STDIN},
};

/// The `pgp` crate checks a message's integrity in memory, and up to 2^30 bytes with its packets.
pub const MAX_LEN: usize = 1_000_000_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Mode {
    Binary,
    Text,
}

impl Mode {
    pub fn signature_type(self) -> SignatureType {
        match self {
            Self::Binary => SignatureType::Binary,
            Self::Text => SignatureType::Text,
        }
    }

    /// All of standard input. Text gets OpenPGP's line ends.
    pub fn read_input(self) -> Result<Vec<u8>> {
        let data = files::read_input(MAX_LEN)?;
        if self == Self::Binary {
            return Ok(data);
        }
        let text = String::from_utf8(data).map_err(|_| {
            Failure::new(Code::ExpectedText, "this is not UTF-8; leave out --as text").about(STDIN)
        })?;
        let text = text.replace("\r\n", "\n").replace('\n', "\r\n");
        if text.len() > MAX_LEN {
            return Err(Failure::bad_data(format!(
                "with CR LF it is over the limit of {MAX_LEN} bytes"
            ))
            .about(STDIN));
        }
        Ok(text.into_bytes())
    }
}

pub fn with_line_feeds(text: &[u8]) -> Vec<u8> {
    let ends_line = |at: usize| text[at..].starts_with(b"\r\n");
    (0..text.len())
        .filter(|&at| !ends_line(at))
        .map(|at| text[at])
        .collect()
}

pub fn damaged<E>(_: E) -> Failure {
    Failure::bad_data("the message is damaged, altered or cut off").about(STDIN)
}
