//! ASCII armour.

use std::io::{self, Read};

use clap::Args;
use pgp::{
    armor::{self, BlockType, Dearmor},
    ser::Serialize,
};
use zeroize::Zeroizing;

use crate::{
    failure::{Failure, Result},
    files::{self, Buffer},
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
            return files::write_output(packets);
        }
        let mut text = Zeroizing::new(Vec::with_capacity(packets.len() / 2 * 3 + 128));
        armor::write(&Verbatim(packets), kind, &mut *text, None, true)?;
        files::write_output(&text)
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
    let text = match &file[..] {
        [] => return Err(Failure::bad_data("it is empty")),
        [0xff, 0xfe, units @ ..] => &ascii_of_utf16(units, 0),
        [0xfe, 0xff, units @ ..] => &ascii_of_utf16(units, 1),
        // A packet's first byte has its top bit set, and packets are not UTF-8 for long.
        [0x80..=0xff, ..]
            if str::from_utf8(&file).is_err() && !file.starts_with(b"\xef\xbb\xbf") =>
        {
            return Ok(file);
        }
        _ => &file,
    };
    let mut packets = Zeroizing::new(Vec::with_capacity(text.len()));
    let mut block = Zeroizing::new(Vec::with_capacity(text.len() + 2));
    for line in text.split(|&byte| byte == b'\n' || byte == b'\r') {
        let line = line
            .strip_prefix(b"\xef\xbb\xbf")
            .unwrap_or(line)
            .trim_ascii();
        if line.starts_with(b"-----BEGIN PGP ") && block.is_empty() {
            block.extend([line, b"\n\n"].concat());
        } else if !(block.is_empty() || line.is_empty() || line.contains(&b':')) {
            // Lines with a colon are headers, and none of those matters.
            block.extend(line);
            block.push(b'\n');
            if line.starts_with(b"-----END PGP ") {
                Dearmor::new(&block[..])
                    .read_to_end(&mut packets)
                    .map_err(|_| Failure::bad_data("its ASCII armour is damaged"))?;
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

/// Armour is ASCII, so any other character may become a question mark.
fn ascii_of_utf16(units: &[u8], low: usize) -> Buffer {
    let (units, _) = units.as_chunks::<2>();
    let ascii = units
        .iter()
        .map(|unit| if unit[1 - low] == 0 { unit[low] } else { b'?' });
    Zeroizing::new(ascii.collect())
}
