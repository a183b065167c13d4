//! Bytes written as text, the way people and their tools leave it.
//!
//! Digits are decoded in constant time. The branches here tell digits from layout (spaces, marks,
//! padding), which is the same whatever the digits are.

mod encoding;
mod escapes;

use alloc::{string::String, vec, vec::Vec};

use base64ct::{Base64Unpadded, Base64UrlUnpadded, Encoding as _};
use zeroize::Zeroizing;

pub use self::encoding::{Encoding, to_utf8};
pub(super) use self::{encoding::tidy, escapes::unescape};

/// Bytes that may be secret. They never grow, so no stale copy is left behind.
pub type Buffer = Zeroizing<Vec<u8>>;

/// The bytes that a file holds in hex, base64 or binary; `None` for any other text.
pub fn decode_file(file: &[u8]) -> Option<Buffer> {
    decode_file_with(file, decode_hex)
}

pub(super) fn decode_file_with(file: &[u8], hex: fn(&[u8]) -> Option<Buffer>) -> Option<Buffer> {
    let text = tidy(file);
    let text = inside_array(&text)
        .or_else(|| after_label(&text))
        .unwrap_or(&text);
    // No early exit: a binary file may be a bare scalar.
    let is_text = text
        .iter()
        .fold(true, |so_far, &byte| so_far & is_printable(byte));
    if !is_text {
        return Some(Zeroizing::new(file.to_vec()));
    }
    let text = unescape(text);
    match decode_hex_number(&text) {
        // Hex that lost a digit would pass for base64, and give other bytes.
        Some(_) => hex(&text),
        None => decode_base64(&text),
    }
}

/// What follows the `SHA2-256(file)= ` of `openssl dgst -hex`.
fn after_label(text: &[u8]) -> Option<&[u8]> {
    let at = text
        .windows(3)
        .position(|part| part[0] == b')' && part == b")= ")?;
    str::from_utf8(text).ok().map(|_| &text[at + 3..])
}

/// The elements of the one array of hex bytes in a piece of C.
fn inside_array(text: &[u8]) -> Option<&[u8]> {
    let mut parts = text.split(|&byte| (byte == b'{') | (byte == b'}'));
    let (_, inside, _) = (parts.next()?, parts.next()?, parts.next()?);
    let is_one_array = parts.next().is_none() && without_0x(inside.trim_ascii()).is_some();
    (is_one_array && str::from_utf8(text).is_ok()).then_some(inside)
}

/// Decodes hex in either case, with any colons and white space. `0x` may stand before the whole, or
/// before each element of a list.
pub fn decode_hex(text: &[u8]) -> Option<Buffer> {
    decode_digits(text).or_else(|| decode_digits(&hex_digits(text)?))
}

/// As [`decode_hex`], but the first digit of the first byte may be left out.
pub fn decode_hex_number(text: &[u8]) -> Option<Buffer> {
    let digits = hex_digits(text)?;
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

pub(super) fn encode_base64<Alphabet: base64ct::Encoding>(bytes: &[u8]) -> Zeroizing<String> {
    let mut digits = Zeroizing::new(vec![0; Alphabet::encoded_len(bytes)]);
    let digits = Alphabet::encode(bytes, &mut digits).expect("the length was computed");
    Zeroizing::new(digits.into())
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

fn hex_digits(text: &[u8]) -> Option<Buffer> {
    let is_gap = |byte| is_space(byte) | (byte == b':');
    let words = || {
        text.split(|&byte| is_gap(byte) | (byte == b','))
            .filter(|word| !word.is_empty())
    };
    // Only 0x shows that a list with commas is not decimal.
    if words().nth(1).is_none() || !words().all(|word| without_0x(word).is_some()) {
        let digits = keep(text, |byte| !is_gap(byte));
        return Some(
            without_0x(&digits).map_or_else(|| digits.clone(), |rest| rest.to_vec().into()),
        );
    }
    let mut digits = Zeroizing::new(Vec::with_capacity(text.len()));
    for word in words().filter_map(without_0x) {
        match word.len() {
            1 => digits.push(b'0'),
            len if len % 2 == 1 => return None,
            _ => {}
        }
        digits.extend_from_slice(word);
    }
    Some(digits)
}

fn without_0x(word: &[u8]) -> Option<&[u8]> {
    // The x is tested first, as the digit before it may be secret.
    (word.get(1)? | 0x20 == b'x' && word[0] == b'0').then(|| &word[2..])
}

fn is_space(byte: u8) -> bool {
    (byte == b' ') | (byte.wrapping_sub(b'\t') < 5)
}

fn is_printable(byte: u8) -> bool {
    (byte.wrapping_sub(b' ') < 95) | is_space(byte)
}

fn keep(text: &[u8], wanted: impl Fn(u8) -> bool) -> Buffer {
    let mut kept = Zeroizing::new(Vec::with_capacity(text.len()));
    kept.extend(text.iter().copied().filter(|&byte| wanted(byte)));
    kept
}
