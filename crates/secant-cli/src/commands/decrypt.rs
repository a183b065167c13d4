//! `secant decrypt`

use clap::Args;

use super::encrypt::{Format, Writer, explain};
use crate::{failure::Failure, input::Input, options::Keys, output::Output};

/// A longer ciphertext goes to a file that has no name, and that only this user could open.
const SPOOLED_IN_MEMORY: usize = 1 << 20;

#[derive(Args)]
#[command(
    after_help = "Nothing is written until the whole ciphertext has been authenticated. \
A large one is copied to TMPDIR meanwhile.

Examples:
  secant decrypt --key key.pem report.enc -o report.pdf
  secant decrypt --key key.pem --label backup photos.enc | tar x"
)]
pub struct Decrypt {
    /// Your private key
    #[arg(long)]
    key: Input,
    /// The ciphertext [default: standard input]
    file: Option<Input>,
    #[command(flatten)]
    format: Format,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Decrypt {
    pub fn run(self) -> Result<(), Failure> {
        let mut sink = self
            .output
            .binary("add -o PATH, or pipe it to a pager")?
            .secret();
        let key = self.keys.secret(&self.key)?;
        let file = self.file.unwrap_or_default();
        let Format { scheme, label } = self.format;
        let spool = tempfile::spooled_tempfile(SPOOLED_IN_MEMORY);
        scheme
            .decrypt_stream(
                &key,
                label.as_bytes(),
                file.open()?,
                spool,
                Writer(&mut sink),
            )
            .map_err(|error| explain(error, &self.key, &file))?;
        sink.finish_with(&[])
    }
}
