//! The lines of output for one group of records.

use secant::{SharedSecret, Signature, text::encode_hex};
use serde_json::Value;

use super::wiped::Wiped;
use crate::failure::Failure;

const NO_HINT: u8 = 255;

pub enum Answer<'a> {
    Valid,
    Invalid(String),
    Signature(&'a Signature),
    Secret(&'a SharedSecret),
    Error(Failure),
}

#[derive(Clone, Copy, Default)]
pub struct Counts {
    pub records: u64,
    pub invalid: u64,
    pub errors: u64,
}

#[derive(Default)]
pub struct Answers {
    pub text: Wiped,
    pub counts: Counts,
}

impl Answers {
    /// `id` is JSON text.
    pub fn add(&mut self, line: u64, id: Option<&str>, answer: Answer<'_>) {
        let text = &mut self.text;
        self.counts.records += 1;
        text.push(r#"{"line":"#);
        text.push(itoa::Buffer::new().format(line));
        if let Some(id) = id {
            text.push(r#","id":"#);
            push_without_controls(text, id);
        }
        match answer {
            Answer::Valid => text.push(r#","valid":true"#),
            Answer::Invalid(reason) => {
                self.counts.invalid += 1;
                text.push(r#","valid":false,"reason":"#);
                text.push(Value::from(reason).to_string());
            }
            Answer::Signature(signature) => {
                text.push(r#","signature":""#);
                text.push(encode_hex(&signature.to_raw()));
                text.push(r#"","hint":"#);
                text.push(itoa::Buffer::new().format(signature.hint().unwrap_or(NO_HINT)));
            }
            Answer::Secret(secret) => {
                text.push(r#","secret":""#);
                text.push(encode_hex(secret.as_bytes()));
                text.push("\"");
            }
            Answer::Error(failure) => {
                self.counts.errors += 1;
                text.push(r#","error":"#);
                text.push(Value::from(failure.to_string()).to_string());
            }
        }
        text.push("}\n");
    }
}

/// The same JSON value, safe for a terminal. JSON allows tabs between tokens, and DEL and the C1
/// controls inside strings.
fn push_without_controls(text: &mut Wiped, json: &str) {
    let mut rest = json;
    while let Some((at, control)) = rest.char_indices().find(|(_, each)| each.is_control()) {
        text.push(&rest[..at]);
        match control {
            '\t' => text.push(" "),
            _ => text.push(format!("\\u{:04x}", u32::from(control))),
        }
        rest = &rest[at + control.len_utf8()..];
    }
    text.push(rest);
}
