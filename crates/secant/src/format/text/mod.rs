//! Bytes written as text, the way people and their tools leave it.
//!
//! Digits are decoded in constant time. The branches here tell digits from layout (spaces, marks,
//! padding), which is the same whatever the digits are: see `layout.rs`.

mod decimal;
mod encoding;
mod escapes;
mod hex;
pub(crate) mod layout;
mod shown;

use alloc::{string::String, vec, vec::Vec};

use base64ct::{Base64Unpadded, Encoding as _};
use zeroize::Zeroizing;

#[cfg(feature = "std")]
pub(crate) use self::hex::decode_digits;
use self::layout::{all, is_any, is_printable, is_space, split_once, words};
pub(crate) use self::{
    encoding::{could_be_text, tidy},
    escapes::unescape,
};
#[cfg(feature = "std")]
pub use self::{
    encoding::{lacks_its_mark, to_utf8},
    shown::fit_to_show,
};
pub use self::{
    hex::{decode_hex, encode_hex, read_hex},
    shown::{could_be_secret, escaped, is_unsafe_to_show},
};
use crate::Error;

/// Bytes that may be secret. They never grow, so no stale copy is left behind.
pub type Buffer = Zeroizing<Vec<u8>>;

/// The bytes that a file holds in hex, base64, decimal or binary; `None` for any other text.
pub fn decode_file(file: &[u8]) -> Option<Buffer> {
    read_file(file).ok()?
}

/// As [`decode_file`], with the cause where the text is faulty hex or lacks its byte-order mark.
pub fn read_file(file: &[u8]) -> Result<Option<Buffer>, Error> {
    let text = tidy(file);
    let text = inside_array(&text)
        .or_else(|| after_label(&text))
        .unwrap_or(&text);
    if !all(text.iter().map(|&byte| is_printable(byte))).is_set_vartime() {
        if encoding::lacks_its_mark(file) {
            return Err(Error::MissingByteOrderMark);
        }
        let is_prose = file.len() >= encoding::SURELY_TEXT
            && could_be_text(file).is_set_vartime()
            && str::from_utf8(text).is_ok();
        return Ok((!is_prose).then(|| Zeroizing::new(file.to_vec())));
    }
    let text = unescape(text);
    if let Some(bytes) = decimal::decode_decimal(&text) {
        return Ok(Some(bytes));
    }
    // Faulty hex would pass for base64, and give other bytes.
    match hex::is_hex(&text) {
        true => read_hex(&text).map(Some),
        false => Ok(decode_base64(&text)),
    }
}

/// Whether a signature's file is text that [`read_file`] takes for base64.
pub fn is_base64(file: &[u8]) -> bool {
    let text = unescape(&tidy(file));
    !hex::is_hex(&text) && decode_base64(&text).is_some()
}

/// What follows the `SHA2-256(file)= ` of `openssl dgst -hex`.
fn after_label(text: &[u8]) -> Option<&[u8]> {
    let (_, after) = split_once(text, ")= ")?;
    str::from_utf8(text).ok().map(|_| after)
}

/// The elements of the one array of hex numbers in a piece of C.
fn inside_array(text: &[u8]) -> Option<&[u8]> {
    let mut parts = text.split(|&byte| is_any(byte, b"{}").is_set_vartime());
    let (_, inside, _) = (parts.next()?, parts.next()?, parts.next()?);
    let mut elements = words(inside, |byte| is_space(byte) | is_any(byte, b","));
    let is_one_array = parts.next().is_none() && elements.any(hex::has_0x);
    (is_one_array && str::from_utf8(text).is_ok()).then_some(inside)
}

/// Decodes base64 in either alphabet, padded or not, with any white space.
pub fn decode_base64(text: &[u8]) -> Option<Buffer> {
    // Trying one alphabet and then the other would show whether a secret has a - or a _.
    let standard = |&byte: &u8| {
        let byte = is_any(byte, b"-").select(b'+'.into(), byte.into());
        is_any(byte as u8, b"_").select(b'/'.into(), byte) as u8
    };
    let mut padded = Zeroizing::new(Vec::with_capacity(text.len()));
    padded.extend(words(text, is_space).flatten().map(standard));
    let last_two = padded.iter().rev().take(2);
    let padding = last_two.take_while(|&&byte| is_any(byte, b"=").is_set_vartime());
    let digits = &padded[..padded.len() - padding.count()];
    let mut bytes = Zeroizing::new(vec![0; digits.len() * 3 / 4]);
    let is_decoded = Base64Unpadded::decode(digits, &mut bytes).is_ok();
    is_decoded.then_some(bytes)
}

/// Base64 in its usual alphabet, padded.
pub fn to_base64(bytes: &[u8]) -> Zeroizing<String> {
    encode_base64::<base64ct::Base64>(bytes)
}

pub(super) fn encode_base64<Alphabet: base64ct::Encoding>(bytes: &[u8]) -> Zeroizing<String> {
    let mut digits = Zeroizing::new(vec![0; Alphabet::encoded_len(bytes)]);
    let digits = Alphabet::encode(bytes, &mut digits).expect("the length was computed");
    Zeroizing::new(digits.into())
}
