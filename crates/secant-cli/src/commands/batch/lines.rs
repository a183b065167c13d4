//! Splits a stream into lines, in bounded memory.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};

use zeroize::Zeroizing;

use crate::{failure::Failure, input::READ_BUFFER};

const MAX_LINE: usize = 16 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub fn too_long() -> Failure {
    Failure::error("the line is longer than 16 MB").advise("give a digest instead of the message")
}

pub struct Line {
    /// Counted from 1.
    pub number: u64,
    /// Without white space at either end; `None` if the line is too long.
    pub text: Option<Zeroizing<Vec<u8>>>,
}

/// A line ends at LF, CRLF or a lone CR, none of which a JSON string can hold.
pub struct Lines<R> {
    reader: BufReader<R>,
    line: Zeroizing<Vec<u8>>,
    number: u64,
    ended_with_cr: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(reader: R) -> Self {
        Self {
            reader: BufReader::with_capacity(READ_BUFFER, reader),
            line: Zeroizing::new(Vec::with_capacity(READ_BUFFER)),
            number: 0,
            ended_with_cr: false,
        }
    }

    /// The next line that is not blank, and those after it that have arrived already. So a group
    /// is at most one line and one buffer, and is empty only at the end.
    pub fn next_group(&mut self) -> io::Result<Vec<Line>> {
        let mut group = Vec::new();
        while group.is_empty() || !self.must_wait() {
            match self.next()? {
                Some(Line {
                    text: Some(text), ..
                }) if text.is_empty() => {}
                Some(line) => group.push(line),
                None => break,
            }
        }
        Ok(group)
    }

    /// Whether the next line needs another read, which may block.
    fn must_wait(&self) -> bool {
        let buffered = self.reader.buffer();
        line_end(&buffered[self.rest_of_crlf(buffered)..]).is_none()
    }

    fn next(&mut self) -> io::Result<Option<Line>> {
        self.line.clear();
        let mut fits = true;
        loop {
            match self.reader.fill_buf() {
                Ok([]) if self.line.is_empty() && fits => return Ok(None),
                Ok([]) => break,
                Ok(_) => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                Err(error) => return Err(error),
            }
            self.reader.consume(self.rest_of_crlf(self.reader.buffer()));
            let buffered = self.reader.buffer();
            let end = line_end(buffered);
            let piece = &buffered[..end.unwrap_or(buffered.len())];
            fits &= self.line.len() + piece.len() <= MAX_LINE;
            if fits {
                self.line.extend_from_slice(piece);
            }
            self.ended_with_cr = end.is_some_and(|end| buffered[end] == b'\r');
            self.reader
                .consume(piece.len() + usize::from(end.is_some()));
            if end.is_some() {
                break;
            }
        }
        self.number += 1;
        if self.number == 1 && matches!(self.line[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
            return Err(io::Error::other("the file is in UTF-16; save it as UTF-8"));
        }
        // Files that were joined may have a mark at the start of any line.
        let text = self
            .line
            .strip_prefix(BYTE_ORDER_MARK)
            .unwrap_or(&self.line);
        Ok(Some(Line {
            number: self.number,
            text: fits.then(|| text.trim_ascii().to_vec().into()),
        }))
    }

    /// 1 if `buffered` begins with the LF of a CRLF whose CR ended the last line, else 0.
    fn rest_of_crlf(&self, buffered: &[u8]) -> usize {
        usize::from(self.ended_with_cr && buffered.first() == Some(&b'\n'))
    }
}

fn line_end(bytes: &[u8]) -> Option<usize> {
    bytes
        .iter()
        .position(|&byte| byte == b'\n' || byte == b'\r')
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all(reader: impl Read) -> Vec<(u64, Vec<u8>)> {
        let mut lines = Lines::new(reader);
        std::iter::from_fn(|| {
            let line = lines.next().unwrap()?;
            Some((line.number, line.text.unwrap().to_vec()))
        })
        .collect()
    }

    #[test]
    fn lines_are_the_same_wherever_a_read_ends() {
        let text = b"\xef\xbb\xbfa\r\n\r\n b \rc\n\nd";
        let expected: Vec<_> = (1..)
            .zip(["a", "", "b", "c", "", "d"].map(Vec::from))
            .collect();
        for split in 0..=text.len() {
            assert_eq!(
                all(text[..split].chain(&text[split..])),
                expected,
                "{split}"
            );
        }
    }
}
