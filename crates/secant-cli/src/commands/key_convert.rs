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
    /// How to write the key. A private key stays private, and an encrypted one encrypted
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
    /// Write an encrypted key in the clear
    #[arg(long, conflicts_with_all = ["encrypt", "new_passphrase_file"])]
    unencrypted: bool,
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
        let (file, old_passphrase) = self.keys.unlock(&self.key)?;
        if !file.is_secret() {
            let format = public_format.filter(|_| !encrypts);
            let format = format.ok_or(Error::SecretKeyRequired).map_err(blame)?;
            return sink
                .finish_with(&format.encode(&file.public_key().map_err(blame)?, &self.style)?);
        }
        let key = file.secret_key().map_err(blame)?;
        let kept = old_passphrase.filter(|_| !self.unencrypted);
        if kept.is_some() && !self.format.can_encrypt() {
            let failure = Failure::error("the key is encrypted, and this format cannot be");
            return Err(self.key.blame(failure.advise(
                "use --format pem, der or ssh, or add --unencrypted to write it in the clear",
            )));
        }
        let passphrase = passphrase::new(self.new_passphrase_file.as_ref(), self.encrypt)?.or(kept);
        let bytes = self.format.encode(&key, &self.style, passphrase.as_ref())?;
        sink.secret().finish_with(&bytes)
    }
}
