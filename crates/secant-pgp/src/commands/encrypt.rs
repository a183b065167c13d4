//! `secant-pgp encrypt`

use clap::Args;
use pgp::{
    armor::BlockType,
    composed::MessageBuilder,
    crypto::sym::SymmetricKeyAlgorithm::{AES128, AES256},
    packet::{DataMode, SubpacketData},
    types::{Password, SigningKey},
};
use rand::rngs::OsRng;

use crate::{
    armor::Armor,
    certificate::Usage,
    failure::{Code, Failure, Result},
    files::Name,
    keyring::Keyring,
    plaintext::Mode,
    signer::{Passwords, Signer},
    time,
};

#[derive(Args)]
#[command(after_help = "Examples:
  secant-pgp encrypt depot.cert < readings.csv > readings.asc
  secant-pgp encrypt --sign-with meter.key depot.cert < readings.csv > readings.asc")]
pub struct Encrypt {
    /// The recipients' certificates
    #[arg(required = true)]
    certs: Vec<Name>,
    /// Sign with these secret keys too; may be repeated
    #[arg(long, value_name = "KEYS")]
    sign_with: Vec<Name>,
    /// Text is UTF-8, and gets the recipient's line ends
    #[arg(long = "as", value_name = "MODE", default_value = "binary")]
    mode: Mode,
    #[command(flatten)]
    passwords: Passwords,
    #[command(flatten)]
    armor: Armor,
}

impl Encrypt {
    pub fn run(self) -> Result {
        let (certificates, keys) = (Keyring::read(&self.certs)?, Keyring::read(&self.sign_with)?);
        let (mut recipients, mut cipher) = (Vec::new(), AES256);
        for certificate in &certificates {
            let usable = certificate.keys_for(Usage::Encryption, time::now());
            recipients.extend(usable.map_err(|failure| failure.about(&certificate.source))?);
            let preferred =
                certificate
                    .bound_primary(Usage::Encryption)?
                    .find(|field| match field {
                        SubpacketData::PreferredSymmetricAlgorithms(ciphers) => Some(ciphers),
                        _ => None,
                    });
            // Every implementation must read AES-128.
            if !preferred.is_some_and(|ciphers| ciphers.contains(&AES256)) {
                cipher = AES128;
            }
        }
        let signers = Signer::of_each(&keys, &self.passwords.read()?)?;

        let mut builder =
            MessageBuilder::from_bytes("", self.mode.read_input()?).seipd_v1(OsRng, cipher);
        if self.mode == Mode::Text {
            builder.data_mode(DataMode::Utf8)?.sign_text();
        }
        for key in recipients {
            builder
                .encrypt_to_key(OsRng, key)
                .map_err(|error| Failure::new(Code::CannotEncrypt, error))?;
        }
        for signer in &signers {
            builder.sign(signer, Password::empty(), signer.hash_alg());
        }
        self.armor
            .write_output(BlockType::Message, &builder.to_vec(OsRng)?)
    }
}
