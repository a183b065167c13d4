//! The output of a batch.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use secant::{SharedSecret, Signature, text::encode_hex};
use serde_json::Value;
use zeroize::Zeroizing;

use crate::{
    failure::{Failure, Status, tell},
    input::READ_BUFFER,
    output::Sink,
};

const NO_HINT: u8 = 255;

pub enum Answer {
    Valid,
    Invalid(String),
    Signature(Box<Signature>),
    Secret(SharedSecret),
}

/// Gathers lines, and passes on only whole ones.
pub struct Report {
    sink: Sink,
    pending: Zeroizing<Vec<u8>>,
    records: u64,
    invalid: u64,
    errors: u64,
    /// It shows only on a terminal that the answers do not go to.
    progress: ProgressBar,
}

impl Report {
    pub fn new(sink: Sink) -> Self {
        let progress = if sink.is_terminal() {
            ProgressBar::hidden()
        } else {
            ProgressBar::new_spinner()
        };
        let style = ProgressStyle::with_template("{spinner} {human_pos} records in {elapsed}");
        Self {
            sink,
            // Room for the answers to one read: growing would leave a copy of secrets behind.
            pending: Zeroizing::new(Vec::with_capacity(2 * READ_BUFFER)),
            records: 0,
            invalid: 0,
            errors: 0,
            progress: progress
                .with_style(style.expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear),
        }
    }

    /// `id` is JSON text.
    pub fn add(&mut self, line: u64, id: Option<&str>, answer: Result<Answer, Failure>) {
        self.records += 1;
        self.push(format!(r#"{{"line":{line}"#));
        if let Some(id) = id {
            self.push(r#","id":"#);
            self.push(without_controls(id));
        }
        match answer {
            Ok(Answer::Valid) => self.push(r#","valid":true"#),
            Ok(Answer::Invalid(reason)) => {
                self.invalid += 1;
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
                self.errors += 1;
                self.push(format!(r#","error":{}"#, Value::from(failure.to_string())));
            }
        }
        self.push("}\n");
    }

    pub fn flush(&mut self) -> Result<(), Failure> {
        if !self.pending.is_empty() {
            self.sink.write(&self.pending)?;
            self.pending.clear();
            self.progress.set_position(self.records);
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Status, Failure> {
        self.sink.finish_with(&self.pending)?;
        self.progress.finish_and_clear();
        let Self {
            records,
            invalid,
            errors,
            ..
        } = self;
        tell(&format!(
            "records: {records}, invalid: {invalid}, errors: {errors}"
        ));
        Ok(match (errors, invalid) {
            (0, 0) => Status::Done,
            (0, _) => Status::Invalid,
            _ => Status::Error,
        })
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
