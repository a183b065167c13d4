//! Users' text on its way into a message.

use alloc::string::String;

use super::hex::is_hex;

/// The hex digits of a scalar on the smallest named curve.
const LEAST_HEX_DIGITS: usize = 28;
/// The base64 digits of the same.
const LEAST_BASE64_DIGITS: usize = 19;

/// Whether a character could move the cursor, break the line or reorder the text round it.
pub fn is_unsafe_to_show(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The text on one line, with such characters escaped.
pub fn escaped(text: &str) -> String {
    let mut line = String::new();
    for character in text.chars() {
        if is_unsafe_to_show(character) {
            line.extend(character.escape_default());
        } else {
            line.push(character);
        }
    }
    line
}

/// Whether an argument looks like key material, where a name was expected: armour, a private JWK,
/// or a long run of hex or base64. No message may repeat it. This branches on the text, which its
/// owner has already shown to every process on the machine.
pub fn could_be_secret(text: &str) -> bool {
    let is_punctuation = |character: char| !character.is_ascii_alphanumeric();
    let hex = text.split(is_punctuation).map(str::as_bytes);
    let mut run = 0;
    let mut hex = hex.map(|word| {
        run = if is_hex(word) { run + word.len() } else { 0 };
        run
    });
    let mut base64 = text.split(|each| is_punctuation(each) && !"+/-_".contains(each));
    text.contains("PRIVATE KEY")
        || text.contains("-----BEGIN")
        || text.replace('\\', "").contains("\"d\"")
        || hex.any(|run| run >= LEAST_HEX_DIGITS)
        || base64.any(is_random_base64)
}

/// A path has the same alphabet, but few capitals. Two fifths of random digits are capitals.
fn is_random_base64(word: &str) -> bool {
    let has_many = |is_kind: fn(&u8) -> bool| 8 * word.bytes().filter(is_kind).count() > word.len();
    word.len() >= LEAST_BASE64_DIGITS
        && has_many(u8::is_ascii_uppercase)
        && has_many(u8::is_ascii_lowercase)
}

/// `message` without the `arguments` that [could be secret](could_be_secret), and escaped line by
/// line. The path of something that exists, or that lies in a folder that does, is no secret.
#[cfg(feature = "std")]
pub fn fit_to_show(message: &str, arguments: impl Iterator<Item = std::ffi::OsString>) -> String {
    let mut message = String::from(message);
    for argument in arguments {
        let argument = argument.to_string_lossy();
        // A parser may quote either half of `--option=value`, or the value of `-ovalue`.
        let halves = argument.split_once('=').map_or(["", ""], <[_; 2]>::from);
        let attached = argument.get(2..).filter(|_| argument.starts_with('-'));
        for part in [&argument, halves[0], halves[1], attached.unwrap_or("")] {
            if is_secret_argument(part) {
                message = message
                    .replace(part, HIDDEN)
                    .replace(&escaped(part), HIDDEN);
            }
        }
    }
    alloc::vec::Vec::from_iter(message.lines().map(escaped)).join("\n")
}

#[cfg(feature = "std")]
const HIDDEN: &str = "(not shown, as it looks like a key)";

#[cfg(feature = "std")]
fn is_secret_argument(argument: &str) -> bool {
    let path = std::path::Path::new(argument);
    // Base64 may begin with a slash, so the root proves nothing.
    let folder = path.parent().filter(|folder| folder.parent().is_some());
    could_be_secret(argument) && !path.exists() && !folder.is_some_and(|folder| folder.exists())
}
