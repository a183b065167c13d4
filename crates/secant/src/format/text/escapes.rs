//! What JSON, XML, shells and source code do to hex and base64.

use alloc::vec::Vec;

use secant_engine::word::Mask;
use zeroize::Zeroizing;

use super::{
    Buffer,
    hex::decode_digits,
    layout::{is_any, is_space},
};

const XML_LINE_ENDS: [&[u8]; 6] = [b"#10;", b"#13;", b"#xA;", b"#xD;", b"#xa;", b"#xd;"];

/// The text with its escapes resolved, and with spaces for its quotes.
pub(crate) fn unescape(mut text: &[u8]) -> Buffer {
    let mut plain = Zeroizing::new(Vec::with_capacity(text.len()));
    while let [first, rest @ ..] = text {
        let (byte, rest) = if !is_any(*first, b"\"'\\&").is_set_vartime() {
            (*first, rest)
        } else if is_quote(*first).is_set_vartime() {
            (b' ', after_quote(rest))
        } else if *first == b'\\' {
            after_backslash(rest)
        } else if let Some(rest) = XML_LINE_ENDS.iter().find_map(|end| rest.strip_prefix(*end)) {
            (b'\n', rest)
        } else {
            (*first, rest)
        };
        plain.push(byte);
        text = rest;
    }
    plain
}

fn is_quote(byte: u8) -> Mask {
    is_any(byte, b"\"'")
}

/// Skips whatever joins one string literal to the next.
fn after_quote(text: &[u8]) -> &[u8] {
    // A + is a digit of base64 too, but no space or quote follows that one at a literal's start.
    let is_glue = |pair: &&[u8]| {
        let is_plus = is_any(pair[0], b"+") & (is_space(pair[1]) | is_quote(pair[1]));
        (is_space(pair[0]) | is_any(pair[0], b",.\\") | is_plus).is_set_vartime()
    };
    match &text[text.windows(2).take_while(is_glue).count()..] {
        [quote, rest @ ..] if is_quote(*quote).is_set_vartime() => rest,
        _ => text,
    }
}

/// Text that was escaped twice has more backslashes, which mean the same.
fn after_backslash(text: &[u8]) -> (u8, &[u8]) {
    let text = &text[text.iter().take_while(|&&byte| byte == b'\\').count()..];
    match text {
        [b'n' | b'r' | b'\n' | b'\r', rest @ ..] => (b'\n', rest),
        [b't' | b' ' | b'"', rest @ ..] => (b' ', rest),
        [digit @ (b'/' | b'=' | b':'), rest @ ..] => (*digit, rest),
        [b'u', b'0', b'0', high, low, rest @ ..] => {
            decode_digits(&[*high, *low]).map_or((b'\\', text), |byte| (byte[0], rest))
        }
        _ => (b'\\', text),
    }
}
