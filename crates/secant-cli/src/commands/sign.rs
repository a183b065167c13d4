//! `secant sign`

use clap::Args;

use crate::{
    failure::Failure,
    input::Input,
    options::{Keys, Message},
    output::Output,
    signatures::{Format, Signing},
};

#[derive(Args)]
pub struct Sign {
    /// The private key
    #[arg(long)]
    key: Input,
    #[command(flatten)]
    message: Message,
    /// How to write the signature
    #[arg(long, default_value = "der")]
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
        let digest = self.message.digest(key.curve())?;
        let signature = self
            .signing
            .sign(&key, &digest, self.message.hash(key.curve()))?;
        let signature = match self.format {
            // The cofactor may be too large for a hint.
            Format::Star if signature.hint().is_none() => {
                key.public_key().complete_signature(&digest, &signature)?
            }
            _ => signature,
        };
        sink.finish_with(&self.format.encode(&signature)?)
    }
}
