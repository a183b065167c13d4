//! `secant sign`

use clap::Args;
use secant::formats::SignatureFormat as Format;

use crate::{
    failure::Failure,
    input::Input,
    options::{Keys, Message, one_of},
    output::Output,
    signatures::Signing,
};

#[derive(Args)]
pub struct Sign {
    /// The private key
    #[arg(long)]
    key: Input,
    #[command(flatten)]
    message: Message,
    /// How to write the signature
    #[arg(long, default_value = "der", value_parser = one_of::<Format>())]
    format: Format,
    /// Write hex instead of binary
    #[arg(long)]
    hex: bool,
    #[command(flatten)]
    signing: Signing,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Sign {
    pub fn run(self) -> Result<(), Failure> {
        let sink = self.output.binary_or_hex(self.hex)?;
        let key = self.keys.secret(&self.key)?;
        let digest = match self.signing.deterministic {
            true => self.message.digest_of_any_hash(key.curve())?,
            false => self.message.digest(key.curve())?,
        };
        let signature = self
            .signing
            .sign(&key, &digest, self.message.hash(key.curve()))?;
        sink.finish_with(&self.format.write_own(&key, &digest, &signature)?)
    }
}
