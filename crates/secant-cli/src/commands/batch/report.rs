//! The output of a batch.

use secant::{SharedSecret, Signature, text::encode_hex};
use serde_json::Value;
use zeroize::Zeroizing;

use crate::{
    failure::{Failure, Status},
    input::READ_BUFFER,
    output::Sink,
};

const NO_HINT: u8 = 255;

pub enum Answer {
    Valid,
    Invalid(String),
    Signature(Signature),
    Secret(SharedSecret),
}

/// Gathers lines, and passes on only whole ones.
pub struct Report {
    sink: Sink,
    pending: Zeroizing<Vec<u8>>,
    status: Status,
}

impl Report {
    pub fn new(sink: Sink) -> Self {
        Self {
            sink,
            // Room for the answers to one read: growing would leave a copy of secrets behind.
            pending: Zeroizing::new(Vec::with_capacity(2 * READ_BUFFER)),
            status: Status::Done,
        }
    }

    /// `id` is JSON text.
    pub fn add(&mut self, line: u64, id: Option<&str>, answer: Result<Answer, Failure>) {
        self.push(format!(r#"{{"line":{line}"#));
        if let Some(id) = id {
            self.push(r#","id":"#);
            self.push(without_controls(id));
        }
        match answer {
            Ok(Answer::Valid) => self.push(r#","valid":true"#),
            Ok(Answer::Invalid(reason)) => {
                self.status = self.status.max(Status::Invalid);
                self.push(format!(
                    r#","valid":false,"reason":{}"#,
                    Value::from(reason)
                ));
            }
            Ok(Answer::Signature(signature)) => {
                self.push_hex("signature", &signature.to_raw());
                self.push(format!(
                    r#","hint":{}"#,
                    signature.hint().unwrap_or(NO_HINT)
                ));
            }
            Ok(Answer::Secret(secret)) => self.push_hex("secret", secret.as_bytes()),
            Err(failure) => {
                self.status = Status::Error;
                self.push(format!(r#","error":{}"#, Value::from(failure.to_string())));
            }
        }
        self.push("}\n");
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        if !self.pending.is_empty() {
            self.sink.write(&self.pending)?;
            self.pending.clear();
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.sink.finish_with(&self.pending)?;
        Ok(self.status)
    }

    fn push(&mut self, text: impl AsRef<[u8]>) {
        self.pending.extend_from_slice(text.as_ref());
    }

    fn push_hex(&mut self, name: &str, bytes: &[u8]) {
        self.push(format!(r#","{name}":""#));
        self.push(encode_hex(bytes));
        self.push("\"");
    }
}

/// The same JSON value, safe for a terminal. JSON allows tabs between tokens, and DEL and the C1
/// controls inside strings.
fn without_controls(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\t' => safe.push(' '),
            _ if character.is_control() => safe += &format!("\\u{:04x}", u32::from(character)),
            _ => safe.push(character),
        }
    }
    safe
}
