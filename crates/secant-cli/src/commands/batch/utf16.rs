//! Records as Windows saves them.

use std::io::{self, Cursor, ErrorKind, Read};

use super::wiped::Wiped;
use crate::input::READ_BUFFER;

/// A byte that is in no UTF-8, and so spoils its line alone.
const NOT_TEXT: [u8; 1] = [0xff];

/// The same text in UTF-8, if it is in UTF-16. That shows in its mark, or in the zero byte of a
/// first character.
pub fn as_utf8(mut reader: impl Read + 'static) -> io::Result<Box<dyn Read>> {
    // Standard input would keep a copy of what it fetched for a short read.
    let (mut buffer, mut start) = (Wiped::zeros(READ_BUFFER), Wiped::default());
    while start.len() < 2 {
        match reader.read(&mut buffer) {
            Ok(0) => break,
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            other => start.push(&buffer[..other?]),
        }
    }
    let unit_of: Option<fn([u8; 2]) -> u16> = match start[..] {
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => Some(u16::from_be_bytes),
        _ => None,
    };
    let reader = Cursor::new(start).chain(reader);
    Ok(match unit_of {
        None => Box::new(reader),
        Some(unit_of) => Box::new(Utf16 {
            reader,
            unit_of,
            raw: Wiped::zeros(READ_BUFFER),
            kept: 0,
            text: Cursor::default(),
        }),
    })
}

struct Utf16<R> {
    reader: R,
    unit_of: fn([u8; 2]) -> u16,
    raw: Wiped,
    /// The bytes at the start of `raw` that begin a character.
    kept: usize,
    text: Cursor<Wiped>,
}

impl<R: Read> Utf16<R> {
    /// Converts the next read, and tells whether there was anything left.
    fn refill(&mut self) -> io::Result<bool> {
        let (new, mut text) = (
            self.reader.read(&mut self.raw[self.kept..])?,
            Wiped::default(),
        );
        let len = self.kept + new;
        let mut units = self.raw[..len].as_chunks().0;
        if let [whole @ .., last] = units
            && (0xd800..0xdc00).contains(&(self.unit_of)(*last))
        {
            units = whole;
        }
        text.reserve(3 * units.len());
        for character in char::decode_utf16(units.iter().map(|&unit| (self.unit_of)(unit))) {
            match character {
                Ok(character) => text.push(character.encode_utf8(&mut [0; 4])),
                Err(_) => text.push(NOT_TEXT),
            }
        }
        let used = 2 * units.len();
        self.raw.copy_within(used..len, 0);
        self.kept = len - used;
        if new == 0 && std::mem::take(&mut self.kept) > 0 {
            text.push(NOT_TEXT);
        }
        self.text = Cursor::new(text);
        Ok(len > 0)
    }
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let len = self.text.read(buffer)?;
            if len > 0 || buffer.is_empty() || !self.refill()? {
                return Ok(len);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn converted(bytes: &[u8], split: usize) -> Vec<u8> {
        let [first, second] =
            [&bytes[..split], &bytes[split..]].map(|part| Cursor::new(part.to_vec()));
        let mut text = Vec::new();
        as_utf8(first.chain(second))
            .unwrap()
            .read_to_end(&mut text)
            .unwrap();
        text
    }

    #[test]
    fn the_text_is_the_same_wherever_a_read_ends() {
        for text in ["\u{feff}{é😀}\n", "{€😀"] {
            for order in [u16::to_le_bytes, u16::to_be_bytes] {
                let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
                for split in 0..=bytes.len() {
                    assert_eq!(converted(&bytes, split), text.as_bytes(), "{split}");
                }
            }
        }
    }

    #[test]
    fn half_a_character_is_not_text() {
        assert_eq!(converted(b"{\0\x00\xd8}\0", 3), b"{\xff}");
        assert_eq!(converted(b"{\0\x00\xd8", 3), b"{\xff");
        assert_eq!(converted(b"{\0}", 3), b"{\xff");
    }
}
