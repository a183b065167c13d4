//! Splits a stream into lines, in bounded memory.

use std::{
    io::{self, ErrorKind, Read},
    ops::Range,
};

use memchr::{memchr2, memmem};

use super::wiped::Wiped;
use crate::{failure::Failure, input::READ_BUFFER};

const MAX_LINE: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn too_long() -> Failure {
    Failure::error("the line is longer than 16 MB").advise("give a digest instead of the message")
}

/// The lines that one read completes, without the blank ones.
#[derive(Default)]
pub struct Piece {
    bytes: Wiped,
    /// Each line's number, counted from 1, and its place unless it is too long.
    lines: Vec<(u64, Option<Range<usize>>)>,
}

impl Piece {
    /// Each line's number, and its text without white space at either end.
    pub fn lines(&self) -> impl Iterator<Item = (u64, Option<&[u8]>)> {
        let text = |range: &Range<usize>| trimmed(&self.bytes[range.clone()]);
        let lines = self.lines.iter();
        lines.map(move |(number, range)| (*number, range.as_ref().map(text)))
    }

    /// A decoder puts U+FFFD where its input was damaged. This makes such a line invalid UTF-8, so that
    /// nobody signs or verifies a message that the file does not hold.
    pub fn spoil_replacements(&mut self) {
        let mut from = 0;
        while let Some(found) = memmem::find(&self.bytes[from..], "\u{fffd}".as_bytes()) {
            from += found;
            self.bytes[from] = 0xff;
        }
    }

    pub fn line_count(&self) -> usize {
        self.lines.len()
    }

    /// About the memory that it holds.
    pub fn size(&self) -> usize {
        self.bytes.len() + size_of_val(&self.lines[..])
    }
}

/// Files that were joined may have a mark at the start of any line.
fn trimmed(line: &[u8]) -> &[u8] {
    line.strip_prefix(BYTE_ORDER_MARK)
        .unwrap_or(line)
        .trim_ascii()
}

/// A line ends at LF, CRLF or a lone CR, none of which a JSON string can hold.
pub struct Lines<R> {
    reader: R,
    buffer: Wiped,
    /// The start of a line whose end has not come yet; `None` once that is too long.
    begun: Option<Wiped>,
    number: u64,
    ended_with_cr: bool,
    is_at_end: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Wiped::zeros(READ_BUFFER),
            begun: Some(Wiped::default()),
            number: 0,
            ended_with_cr: false,
            is_at_end: false,
        }
    }

    /// Reads until a line that is not blank has ended, and no further. `None` at the end.
    pub fn next_piece(&mut self) -> io::Result<Option<Piece>> {
        while !self.is_at_end {
            let len = match self.reader.read(&mut self.buffer) {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                other => other?,
            };
            // The last line need not have an end of its own.
            self.is_at_end = len == 0;
            if self.is_at_end {
                self.buffer[0] = b'\r';
            }
            let piece = self.split(len.max(1));
            if piece.line_count() > 0 {
                return Ok(Some(piece));
            }
        }
        Ok(None)
    }

    /// Takes in the first `len` bytes of the buffer.
    fn split(&mut self, len: usize) -> Piece {
        let new = &self.buffer[..len];
        let mut start = usize::from(self.ended_with_cr && new[0] == b'\n');
        self.ended_with_cr = new[len - 1] == b'\r';
        let mut piece = Piece::default();
        while let Some(end) = memchr2(b'\n', b'\r', &new[start..]).map(|found| start + found) {
            let line = &new[start..end];
            self.number += 1;
            match self.begun.replace(Wiped::default()) {
                Some(begun) if begun.len() + line.len() <= MAX_LINE => {
                    // Only the first line of a read can have begun before it.
                    let from = piece.bytes.len();
                    if from == 0 {
                        piece.bytes = begun;
                        piece.bytes.reserve(len - start);
                    }
                    piece.bytes.push(line);
                    if !trimmed(&piece.bytes[from..]).is_empty() {
                        let range = from..piece.bytes.len();
                        piece.lines.push((self.number, Some(range)));
                    }
                }
                _ => piece.lines.push((self.number, None)),
            }
            start = end + 1 + usize::from(new[end..].starts_with(b"\r\n"));
        }
        self.begun
            .take_if(|begun| begun.len() + (len - start) > MAX_LINE);
        if let Some(begun) = &mut self.begun {
            begun.push(&new[start..]);
        }
        piece
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(reader: impl Read) -> Vec<(u64, Vec<u8>)> {
        let (mut lines, mut all) = (Lines::new(reader), Vec::new());
        while let Some(piece) = lines.next_piece().unwrap() {
            all.extend(
                piece
                    .lines()
                    .map(|(number, text)| (number, text.unwrap().to_vec())),
            );
        }
        all
    }

    #[test]
    fn lines_are_the_same_wherever_reads_end() {
        let text = b"\xef\xbb\xbfa\r\n\r\n b \rc\n\nde";
        let expected = [(1, "a"), (3, "b"), (4, "c"), (6, "de")].map(|(n, text)| (n, text.into()));
        for second in 0..=text.len() {
            for first in 0..=second {
                let reader = text[..first]
                    .chain(&text[first..second])
                    .chain(&text[second..]);
                assert_eq!(all(reader), expected, "{first}, {second}");
            }
        }
    }
}
