//! `secant key public`

use clap::{Args, ValueEnum};
use secant::PublicKey;

use crate::{failure::Failure, input::Input, options::Keys, output::Output};

#[derive(Args)]
pub struct Public {
    /// A private or public key, or - for standard input
    #[arg(default_value = "-")]
    key: Input,
    /// How to write it
    #[arg(long, default_value = "pem")]
    format: Format,
    /// Write x and one bit of y
    #[arg(long)]
    compressed: bool,
    /// Spell out the curve's parameters instead of its OID
    #[arg(long)]
    explicit: bool,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// SPKI in PEM
    Pem,
    /// SPKI in DER
    Der,
    /// The SEC 1 point
    Hex,
}

impl Public {
    pub fn run(self) -> Result<(), Failure> {
        let Self {
            output, compressed, ..
        } = &self;
        let mut key = self.keys.public(&self.key)?;
        if self.explicit {
            key = PublicKey::from_sec1(key.curve().to_explicit(), &key.to_sec1(false))?;
        }
        match self.format {
            Format::Pem => output
                .text()?
                .finish_with(key.to_spki_pem(*compressed).as_bytes()),
            Format::Der => output
                .binary("use --format pem, or add -o PATH")?
                .finish_with(&key.to_spki_der(*compressed)),
            Format::Hex => output.hex()?.finish_with(&key.to_sec1(*compressed)),
        }
    }
}
