//! Character encodings, and the invisible characters that editors and web pages add.

use alloc::vec::Vec;

use zeroize::Zeroizing;

use super::{Buffer, is_printable};

/// Fewer bytes than this may be a number that only looks like text.
const SURELY_TEXT: usize = 16;

/// How a text file stores its characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// UTF-8, or anything else that agrees with ASCII.
    Utf8,
    /// UTF-16, low byte first, as PowerShell writes it.
    Utf16Le,
    /// UTF-16, high byte first.
    Utf16Be,
}

impl Encoding {
    /// The encoding of a file that begins with `head`, and the length of its byte-order mark.
    /// UTF-16 without a mark is known by eight characters of ASCII.
    pub fn detect(head: &[u8]) -> (Self, usize) {
        let is_wide = |low: usize| {
            head.first_chunk::<SURELY_TEXT>().is_some_and(|head| {
                head.chunks(2).fold(true, |so_far, unit| {
                    so_far & is_printable(unit[low]) & (unit[1 - low] == 0)
                })
            })
        };
        match head {
            [0xef, 0xbb, 0xbf, ..] => (Self::Utf8, 3),
            [0xff, 0xfe, ..] => (Self::Utf16Le, 2),
            [0xfe, 0xff, ..] => (Self::Utf16Be, 2),
            _ if is_wide(0) => (Self::Utf16Le, 0),
            _ if is_wide(1) => (Self::Utf16Be, 0),
            _ => (Self::Utf8, 0),
        }
    }
}

/// The contents of a file without its byte-order mark, and out of UTF-16 if it was in that.
pub fn to_utf8(file: &[u8]) -> Buffer {
    let (encoding, mark) = Encoding::detect(file);
    let read = match encoding {
        Encoding::Utf8 => return Zeroizing::new(file[mark..].to_vec()),
        Encoding::Utf16Le => u16::from_le_bytes,
        Encoding::Utf16Be => u16::from_be_bytes,
    };
    // A tool that knows no UTF-16 may have added a newline of one byte.
    let (units, [] | [b'\n']) = file[mark..].as_chunks() else {
        return Zeroizing::new(file.to_vec());
    };
    let mut text = Zeroizing::new(Vec::with_capacity(3 * units.len()));
    for character in char::decode_utf16(units.iter().map(|&unit| read(unit))) {
        let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
        text.extend(character.encode_utf8(&mut [0; 4]).bytes());
    }
    text
}

/// As [`to_utf8`], with plain spaces for invisible characters, and without the terminator of a C
/// string or a DOS file.
pub(crate) fn tidy(file: &[u8]) -> Buffer {
    let mut text = to_utf8(file);
    if text.len() <= SURELY_TEXT {
        return text;
    }
    for at in 0..text.len() {
        if text[at].is_ascii() {
            continue;
        }
        let len = match text[at..] {
            // A no-break space; a zero-width space; the mark of a second file that was appended.
            [0xc2, 0xa0, ..] => 2,
            [0xe2, 0x80, 0x8b, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
            _ => 0,
        };
        text[at..at + len].fill(b' ');
    }
    if let Some(last @ (0 | 0x1a)) = text.last_mut() {
        *last = b' ';
    }
    text
}
