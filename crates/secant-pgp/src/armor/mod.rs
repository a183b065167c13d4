//! ASCII armour.

pub mod private;

use std::io::{self, Read};

use clap::Args;
use pgp::{
    armor::{self, BlockType, Dearmor},
    ser::Serialize,
};
use secant::text;
use zeroize::Zeroizing;

use crate::{
    failure::{Failure, Result},
    files::Buffer,
    output,
};

#[derive(Args)]
pub struct Armor {
    /// Write binary instead of ASCII armour
    #[arg(long)]
    no_armor: bool,
}

impl Armor {
    pub fn write_output(&self, kind: BlockType, packets: &[u8]) -> Result {
        if self.no_armor {
            return output::write(packets);
        }
        if kind == BlockType::PrivateKey {
            return output::write(&private::armored(packets));
        }
        let mut text = Zeroizing::new(Vec::with_capacity(packets.len() / 2 * 3 + 128));
        armor::write(&Verbatim(packets), kind, &mut *text, None, true)?;
        output::write(&text)
    }
}

/// Bytes that are already in their serial form.
pub struct Verbatim<'a>(pub &'a [u8]);

impl Serialize for Verbatim<'_> {
    fn to_writer<W: io::Write>(&self, writer: &mut W) -> pgp::errors::Result<()> {
        Ok(writer.write_all(self.0)?)
    }

    fn write_len(&self) -> usize {
        self.0.len()
    }
}

/// The packets of a binary file, or of every armoured block in a text.
///
/// The `pgp` crate reads one tidy block. Real files have several, and text around them, and have
/// been indented or saved as UTF-16.
pub fn packets_of(file: Buffer) -> Result<Buffer> {
    if file.is_empty() {
        return Err(Failure::bad_data("it is empty"));
    }
    if is_binary(&file) {
        return Ok(file);
    }
    let mut text = text::to_utf8(&file);
    drop(file);
    // A web page turns spaces into no-break spaces, C2 A0. Armour has no other use for those bytes.
    text.retain_mut(|byte| {
        if *byte == 0xa0 {
            *byte = b' ';
        }
        *byte != 0xc2
    });
    let mut packets = Zeroizing::new(Vec::with_capacity(text.len()));
    let mut block = Zeroizing::new(Vec::with_capacity(text.len() + 2));
    let mut digits = 0;
    let lines = text.split(|&byte| byte == b'\n' || byte == b'\r');
    for line in lines.map(tidy).flat_map(cut_after_end).map(tidy) {
        // Lines with a colon are headers, and none of those matters.
        let is_header = line.contains(&b':');
        // After whole groups of digits this is no padding. No checksum, however wrong or malformed,
        // is a reason to refuse (RFC 9580, 6.1).
        let is_checksum = line.starts_with(b"=") && digits % 4 == 0;
        if line.starts_with(b"-----BEGIN PGP ") && block.is_empty() {
            block.extend([line, b"\n\n"].concat());
            digits = 0;
        } else if !(block.is_empty() || line.is_empty() || is_header || is_checksum) {
            block.extend(line);
            block.push(b'\n');
            digits += line.iter().filter(|&&byte| byte > b' ').count();
            if line.starts_with(END) {
                decode(&block, &mut packets)
                    .ok_or_else(|| Failure::bad_data("its ASCII armour is damaged"))?;
                block.clear();
            }
        }
    }
    match (block.is_empty(), packets.is_empty()) {
        (false, _) => Err(Failure::bad_data("its ASCII armour is cut off")),
        (_, true) => Err(Failure::bad_data("this is not OpenPGP data")),
        _ => Ok(packets),
    }
}

const END: &[u8] = b"-----END PGP ";

/// Files that were joined each bring their byte-order mark.
fn tidy(line: &[u8]) -> &[u8] {
    line.strip_prefix(b"\xef\xbb\xbf")
        .unwrap_or(line)
        .trim_ascii()
}

/// A block's last line, and what follows its dashes: a closing quote, or the next block of a file that had no final newline.
fn cut_after_end(line: &[u8]) -> [&[u8]; 2] {
    const DASHES: &[u8] = b"-----";
    let name = line.strip_prefix(END).unwrap_or_default();
    let name_len = name.windows(DASHES.len()).position(|part| part == DASHES);
    line.split_at(name_len.map_or(line.len(), |len| END.len() + len + DASHES.len()))
        .into()
}

/// Appends the packets of one tidy block.
fn decode(block: &[u8], packets: &mut Vec<u8>) -> Option<()> {
    match block.strip_prefix(private::BEGIN) {
        Some(rest) => packets.extend(private::decoded(rest)?.iter()),
        None => _ = Dearmor::new(block).read_to_end(packets).ok()?,
    }
    Some(())
}

/// A packet's first byte has its top bit set, and packets are not UTF-8 for long.
fn is_binary(file: &[u8]) -> bool {
    match file {
        // A packet of type 62 begins like a byte-order mark, but no text goes on with a NUL.
        [0xfe, 0xff, 0, 0, ..] => true,
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [0xef, 0xbb, 0xbf, ..] => false,
        [0x80..=0xff, ..] => str::from_utf8(file).is_err(),
        _ => false,
    }
}
