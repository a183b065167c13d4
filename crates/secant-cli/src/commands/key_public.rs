//! `secant key public`

use clap::{Args, ValueEnum};
use secant::{PublicKey, text::encode_hex};

use crate::{
    failure::Failure,
    input::Input,
    options::Keys,
    output::{Output, Sink},
};

#[derive(Args)]
pub struct Public {
    /// A private or public key, or - for standard input
    #[arg(default_value = "-")]
    key: Input,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Public {
    pub fn run(self) -> Result<(), Failure> {
        let key = self.keys.public(&self.key)?;
        self.writing
            .finish(self.writing.open(&self.output)?, &[key])
    }
}

/// How to write public keys.
#[derive(Args)]
pub struct Writing {
    /// How to write the key
    #[arg(long, default_value = "pem")]
    format: Format,
    /// Write x and one bit of y
    #[arg(long)]
    compressed: bool,
    /// Spell out the curve's parameters instead of its OID
    #[arg(long)]
    explicit: bool,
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

impl Writing {
    pub fn open(&self, output: &Output) -> Result<Sink, Failure> {
        match self.format {
            Format::Der => output.binary("use --format pem, or add -o PATH"),
            Format::Pem | Format::Hex => output.text(),
        }
    }

    /// Writes the keys one after another.
    pub fn finish(&self, sink: Sink, keys: &[PublicKey]) -> Result<(), Failure> {
        let mut bytes = Vec::new();
        for key in keys {
            let key = match self.explicit {
                true => &PublicKey::from_sec1(key.curve().to_explicit(), &key.to_sec1(false))?,
                false => key,
            };
            match self.format {
                Format::Pem => bytes.extend(key.to_spki_pem(self.compressed).bytes()),
                Format::Der => bytes.extend(key.to_spki_der(self.compressed)),
                Format::Hex => bytes.extend(
                    encode_hex(&key.to_sec1(self.compressed))
                        .iter()
                        .chain(b"\n"),
                ),
            }
        }
        sink.finish_with(&bytes)
    }
}
