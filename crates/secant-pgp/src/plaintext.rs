//! What is signed or encrypted: its mode and its limits.

use std::io::{self, Cursor, Read};

use clap::ValueEnum;
use pgp::{
    composed::Message,
    packet::{PacketParser, SignatureType},
};

use crate::{
    failure::{Code, Failure, Result},
    files::{self, STDIN},
    verification::MAX_SIGNATURES,
};

/// The `pgp` crate checks a message's integrity in memory, and up to 2^30 bytes with its packets.
pub const MAX_LEN: usize = 1_000_000_000;
const MAX_COMPRESSIONS: usize = 4;
/// Each signature is two packets.
const MAX_PACKETS: usize = 4 * MAX_SIGNATURES;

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

/// Undoes the compression of a decrypted message. The limit counts every byte of every layer: read
/// lazily, a layer could spend any time and memory on packets that are not data.
pub fn decompress(mut message: Message<'static>, limit: u64) -> Result<Message<'static>> {
    let refuse = |cause: &str| Err(Failure::bad_data(cause).about(STDIN));
    let mut left = limit;
    for _ in 0..=MAX_COMPRESSIONS {
        let Message::Compressed { reader, is_nested } = message else {
            return match &message {
                Message::Literal { .. } => Ok(message),
                Message::Signed { reader, .. }
                    if reader.num_signatures().map_err(damaged)? > MAX_SIGNATURES =>
                {
                    refuse("the message has too many signatures")
                }
                Message::Signed { reader, .. }
                    if reader.get_ref().map_err(damaged)?.is_literal() =>
                {
                    Ok(message)
                }
                _ => refuse(
                    "the message is encrypted twice, or compressed inside its signature; that is not supported",
                ),
            };
        };
        let (mut reader, mut packets) = (reader.decompress().map_err(damaged)?, Vec::new());
        let len = (&mut reader)
            .take(left.saturating_add(1))
            .read_to_end(&mut packets)
            .map_err(damaged)?;
        let Some(rest) = left.checked_sub(len as u64) else {
            return refuse(&format!(
                "decompression passes the limit of {limit} bytes; raise --max-decompressed"
            ));
        };
        // This reads the layer around it to its end, and so checks that.
        Message::Compressed { reader, is_nested }
            .as_data_vec()
            .map_err(damaged)?;
        if !has_few_packets(&packets).map_err(damaged)? {
            return refuse("the message has too many packets");
        }
        (message, left) = (
            Message::from_bytes(Cursor::new(packets)).map_err(damaged)?,
            rest,
        );
    }
    refuse("the message is compressed too many times")
}

fn has_few_packets(packets: &[u8]) -> pgp::errors::Result<bool> {
    let mut parser = PacketParser::new(packets);
    for _ in 0..=MAX_PACKETS {
        let Some(packet) = parser.next_ref() else {
            return Ok(true);
        };
        io::copy(&mut packet?, &mut io::sink())?;
    }
    Ok(false)
}
