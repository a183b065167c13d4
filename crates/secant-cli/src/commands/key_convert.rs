//! `secant key convert`

use clap::Args;
use secant::Error;

use crate::{
    failure::Failure,
    input::Input,
    key_formats::{KeyFormat, PublicFormat, Style, cannot_encrypt},
    options::Keys,
    output::Output,
    passphrase,
};

#[derive(Args)]
pub struct Convert {
    /// A private key, a public key or a certificate, or - for standard input
    #[arg(default_value = "-")]
    key: Input,
    /// How to write the key. A private key stays private
    #[arg(long, default_value = "pem")]
    format: KeyFormat,
    #[command(flatten)]
    style: Style,
    /// Ask for a passphrase, and encrypt the key with it
    #[arg(long)]
    encrypt: bool,
    /// Encrypt the key with the first line of this file
    #[arg(long, value_name = "FILE")]
    new_passphrase_file: Option<Input>,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Convert {
    pub fn run(self) -> Result<(), Failure> {
        let blame = |error| self.key.blame(error);
        let encrypts = self.encrypt || self.new_passphrase_file.is_some();
        if encrypts && !self.format.can_encrypt() {
            return Err(cannot_encrypt());
        }
        let public_format = self.format.public();
        let sink = public_format
            .unwrap_or(PublicFormat::Pem)
            .open(&self.output)?;
        let file = self.keys.read(&self.key)?;
        if !file.is_secret() {
            let format = public_format.filter(|_| !encrypts);
            let format = format.ok_or(Error::SecretKeyRequired).map_err(blame)?;
            return sink
                .finish_with(&format.encode(&file.public_key().map_err(blame)?, &self.style)?);
        }
        let key = file.secret_key().map_err(blame)?;
        let passphrase = passphrase::new(self.new_passphrase_file.as_ref(), self.encrypt)?;
        let bytes = self.format.encode(&key, &self.style, passphrase.as_ref())?;
        sink.secret().finish_with(&bytes)
    }
}
