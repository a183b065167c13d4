//! A short way through the records that programs usually write: one flat object without escapes.
//! `serde_json` reads all others, and gives every error.

use memchr::memchr;

/// Visits the name of each member, without its quotes, and its value as JSON text. `None` if the line
/// is not such an object, perhaps after some visits.
pub fn members<'a>(line: &'a str, mut visit: impl FnMut(&'a str, &'a str)) -> Option<()> {
    // Without an early exit this is a few vector instructions.
    let is_special = |found, byte| found | (byte < b' ') | (byte == b'\\');
    if line.bytes().fold(false, is_special) {
        return None;
    }
    let mut rest = line.strip_prefix('{')?;
    loop {
        let (name, after_name) = split_string(rest.trim_ascii_start())?;
        let value = after_name.strip_prefix(':')?.trim_ascii_start();
        let (value, after_value) = split_string(value).or_else(|| split_word(value))?;
        visit(&name[1..name.len() - 1], value);
        match after_value {
            "}" => return Some(()),
            _ => rest = after_value.strip_prefix(',')?,
        }
    }
}

fn split_string(text: &str) -> Option<(&str, &str)> {
    let len = memchr(b'"', text.strip_prefix('"')?.as_bytes())?;
    Some(text.split_at(len + 2))
}

/// A constant, or a whole number without a sign.
fn split_word(text: &str) -> Option<(&str, &str)> {
    let len = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
    let is_valid = match &text.as_bytes()[..len] {
        b"true" | b"false" | b"null" | b"0" => true,
        [b'1'..=b'9', digits @ ..] => digits.iter().all(u8::is_ascii_digit),
        _ => false,
    };
    is_valid.then(|| text.split_at(len))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde_json::value::RawValue;

    use super::*;

    /// Whether the short way takes a line, which it must then read as `serde_json` does.
    fn is_taken(line: &str) -> bool {
        let mut found = BTreeMap::new();
        let outcome = members(line, |name, value| _ = found.insert(name, value));
        if outcome.is_some() {
            let expected: BTreeMap<&str, &RawValue> = serde_json::from_str(line).expect(line);
            let expected = expected.into_iter().map(|(name, raw)| (name, raw.get()));
            assert_eq!(found, expected.collect(), "{line}");
        }
        outcome.is_some()
    }

    #[test]
    fn lines_one_edit_from_a_record_are_read_as_json_or_left() {
        let line = r#"{"id": 10, "key":"0é","":"a,b:{}", "x":true,"y":null,"hint":0}"#;
        assert!(is_taken(line));
        let (mut taken, mut left) = (0, 0);
        for (at, old) in line.char_indices().chain([(line.len(), ' ')]) {
            let tails = [at, line.len().min(at + old.len_utf8())].map(|from| &line[from..]);
            let edits = (0..128u8).map(|byte| char::from(byte).to_string());
            for edit in edits.chain(["", "é", "\u{a0}", "\"\""].map(String::from)) {
                for tail in tails {
                    match is_taken(&[&line[..at], &edit, tail].concat()) {
                        true => taken += 1,
                        false => left += 1,
                    }
                }
            }
            assert_eq!(is_taken(&line[..at]), at == line.len());
        }
        assert!(taken > 1000 && left > 1000);
    }
}
