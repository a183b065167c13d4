//! Finds public keys in text: `.pub`, `authorized_keys` and `known_hosts` lines, and RFC 4716.

use alloc::{string::String, vec::Vec};

use secant_engine::word::Mask;

use super::wire::{MALFORMED, Reader};
use crate::{
    Error,
    format::{
        entry::{Entry, Format},
        scan::MAX_ENTRIES,
        text::{
            self, Buffer,
            layout::{any, begins, begins_in_any_case, is_any, is_space, split_once, words},
        },
    },
};

const BEGIN: &str = "---- BEGIN SSH2 PUBLIC KEY ----";
const END: &str = "---- END SSH2 PUBLIC KEY ----";
/// Every key begins with the length of its type, which is below 256.
const FIRST_DIGITS: &[u8] = b"AAAA";
/// Before a key in `known_hosts`, it says that the key must never be accepted.
const REVOKED: &[u8] = b"@revoked";
/// More is cut off, or a line of many keys would take quadratic space.
const MAX_COMMENT: usize = 1024;

pub(crate) fn in_text(text: &[u8]) -> Vec<Entry> {
    let mut entries = Vec::new();
    for line in lines(text).filter(|line| !line.starts_with(b"#")) {
        let (mut kind, mut rest) = first_word(line);
        let mut format = Format::SshPublic;
        while !rest.is_empty() && entries.len() <= MAX_ENTRIES {
            let (word, after) = first_word(rest);
            // A quote or an escaped line end may come before the marker.
            let ending = &kind[kind.len().saturating_sub(REVOKED.len())..];
            if begins_in_any_case(ending, REVOKED).is_set_vartime() {
                format = Format::SshRevoked;
            }
            if (is_type(kind) & begins(word, FIRST_DIGITS)).is_set_vartime() {
                let comment = &after[..after.len().min(MAX_COMMENT)];
                entries.push(Entry {
                    comment: String::from_utf8_lossy(comment).into_owned(),
                    ..Entry::new(format, of_word(kind, word))
                });
            }
            (kind, rest) = (word, after);
        }
    }
    let mut rest = text;
    while let Some((_, block)) = split_once(rest, BEGIN) {
        let (body, after) = split_once(block, END).unzip();
        let blob = body.ok_or(Error::Truncated).and_then(of_block);
        entries.push(Entry::new(Format::SshPublic, blob));
        rest = after.unwrap_or_default();
    }
    entries
}

fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    words(text, |byte| is_any(byte, b"\n\r"))
        .map(<[u8]>::trim_ascii)
        .filter(|line| !line.is_empty())
}

fn first_word(line: &[u8]) -> (&[u8], &[u8]) {
    let is_gap = |byte: &&u8| is_space(**byte).is_set_vartime();
    let (word, rest) = line.split_at(line.iter().take_while(|byte| !is_gap(byte)).count());
    (word, &rest[rest.iter().take_while(is_gap).count()..])
}

/// A quote or the name of a setting may come before the type.
fn is_type(word: &[u8]) -> Mask {
    let is_part = |at| begins(&word[at..], b"sha2-") | begins(&word[at..], b"ssh-");
    any((0..word.len()).map(is_part))
}

fn of_word(kind: &[u8], word: &[u8]) -> Result<Buffer, Error> {
    let word = text::unescape(word);
    let blob = text::decode_base64(first_word(&word).0).ok_or(MALFORMED)?;
    match kind.ends_with(Reader(&blob).string()?) {
        true => Ok(blob),
        false => Err(Error::MalformedFile {
            what: "the type before the SSH key",
        }),
    }
}

fn of_block(body: &[u8]) -> Result<Buffer, Error> {
    let mut is_continued = false;
    let is_header = |line: &&[u8]| {
        let is_header = is_continued || line.contains(&b':');
        is_continued = line.ends_with(b"\\");
        is_header
    };
    let digits: Vec<_> = lines(body).skip_while(is_header).collect();
    text::decode_base64(&digits.concat()).ok_or(MALFORMED)
}
