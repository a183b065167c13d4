//! Bytes written as text, the way people and their tools leave it.
//!
//! Digits are decoded in constant time. The branches here tell digits from layout (spaces, marks,
//! padding), which is the same whatever the digits are.

use alloc::{vec, vec::Vec};

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding};
use zeroize::Zeroizing;

/// Bytes that may be secret. They never grow, so no stale copy is left behind.
pub type Buffer = Zeroizing<Vec<u8>>;

/// The contents of a file without its byte-order mark, and out of UTF-16 if it was in that.
pub(super) fn without_mark(file: &[u8]) -> Buffer {
    match file {
        [0xef, 0xbb, 0xbf, rest @ ..] => Some(Zeroizing::new(rest.to_vec())),
        [0xff, 0xfe, rest @ ..] => narrow(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => narrow(rest, u16::from_be_bytes),
        _ => None,
    }
    .unwrap_or_else(|| Zeroizing::new(file.to_vec()))
}

/// The bytes that a file holds in hex, base64 or binary; `None` for any other text.
pub fn decode_file(file: &[u8]) -> Option<Buffer> {
    let text = without_mark(file);
    // No early exit: a binary file may be a bare scalar.
    let is_text = text.iter().fold(true, |so_far, &byte| {
        so_far & ((byte.wrapping_sub(b' ') < 95) | is_space(byte))
    });
    if is_text {
        decode(&text)
    } else {
        Some(Zeroizing::new(file.to_vec()))
    }
}

/// UTF-16 as ASCII, with a byte that is not text for every other character.
fn narrow(units: &[u8], read: fn([u8; 2]) -> u16) -> Option<Buffer> {
    let (units, []) = units.as_chunks() else {
        return None;
    };
    let ascii = |&unit| u8::try_from(read(unit)).unwrap_or(u8::MAX);
    Some(Zeroizing::new(units.iter().map(ascii).collect()))
}

/// Decodes hex or, failing that, base64.
fn decode(text: &[u8]) -> Option<Buffer> {
    let digits = hex_digits(text);
    if digits.len() % 2 == 1 && decode_hex_number(text).is_some() {
        // Hex that lost a digit would pass for base64, and give other bytes.
        return None;
    }
    decode_digits(&digits).or_else(|| decode_base64(text))
}

/// Decodes hex in either case, with an optional `0x`, and any colons and white space.
pub fn decode_hex(text: &[u8]) -> Option<Buffer> {
    decode_digits(text).or_else(|| decode_digits(&hex_digits(text)))
}

/// As [`decode_hex`], but the first digit of the first byte may be left out.
pub fn decode_hex_number(text: &[u8]) -> Option<Buffer> {
    let digits = hex_digits(text);
    let mut even = Zeroizing::new(vec![b'0'; digits.len().next_multiple_of(2)]);
    even[digits.len() % 2..].copy_from_slice(&digits);
    decode_digits(&even)
}

/// Decodes base64 in either alphabet, padded or not, with any white space.
pub(super) fn decode_base64(text: &[u8]) -> Option<Buffer> {
    let padded = keep(text, |byte| !is_space(byte));
    let digits = padded
        .strip_suffix(b"==")
        .or_else(|| padded.strip_suffix(b"="))
        .unwrap_or(&padded);
    let mut bytes = Zeroizing::new(vec![0; digits.len() * 3 / 4]);
    let decoded = Base64Unpadded::decode(digits, &mut bytes).is_ok()
        || Base64UrlUnpadded::decode(digits, &mut bytes).is_ok();
    decoded.then_some(bytes)
}

/// Lower-case hex.
pub fn encode_hex(bytes: &[u8]) -> Buffer {
    let mut digits = Zeroizing::new(vec![0; 2 * bytes.len()]);
    base16ct::lower::encode(bytes, &mut digits).expect("there are two digits for each byte");
    digits
}

fn decode_digits(digits: &[u8]) -> Option<Buffer> {
    let mut bytes = Zeroizing::new(vec![0; digits.len() / 2]);
    base16ct::mixed::decode(digits, &mut bytes).ok()?;
    Some(bytes)
}

fn hex_digits(text: &[u8]) -> Buffer {
    let mut digits = keep(text, |byte| !is_space(byte) && byte != b':');
    // The x is tested first, as the digit before it may be secret.
    if digits.get(1).is_some_and(|byte| byte | 0x20 == b'x') && digits[0] == b'0' {
        digits.drain(..2);
    }
    digits
}

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

fn keep(text: &[u8], wanted: impl Fn(u8) -> bool) -> Buffer {
    let mut kept = Zeroizing::new(Vec::with_capacity(text.len()));
    kept.extend(text.iter().copied().filter(|&byte| wanted(byte)));
    kept
}
