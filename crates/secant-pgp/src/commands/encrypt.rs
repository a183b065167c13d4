//! `secant-pgp encrypt`

use clap::Args;
use pgp::{
    armor::BlockType,
    composed::{MessageBuilder, SubpacketConfig},
    crypto::sym::SymmetricKeyAlgorithm::{AES128, AES256},
    packet::{DataMode, SubpacketData},
    types::{KeyDetails, Password, SigningKey},
};
use rand::rngs::OsRng;

use crate::{
    armor::Armor,
    certificate::Usage,
    failure::{Code, Failure, Result},
    files::Name,
    keyring::Keyring,
    passwords::Passwords,
    plaintext::Mode,
    signer::Signer,
    time,
};

/// A signature names each recipient in 23 bytes, and has less than 64 KiB for its fields.
const MAX_RECIPIENTS_OF_SIGNED: usize = 2048;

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
        let passwords = self.passwords.read()?;
        let certificates = Keyring::read(&self.certs)?.all()?;
        let keys = Keyring::read(&self.sign_with)?.all()?;
        if !keys.is_empty() && certificates.len() > MAX_RECIPIENTS_OF_SIGNED {
            return Err(Failure::bad_data(format!(
                "a signed message may have {MAX_RECIPIENTS_OF_SIGNED} recipients"
            )));
        }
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
        let signers = Signer::of_each(&keys, &passwords)?;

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
            // No recipient can then pass the signature on as if it were written to someone else.
            let named = certificates.iter().map(|recipient| {
                SubpacketData::IntendedRecipientFingerprint(recipient.primary.fingerprint())
            });
            let config = signer.begin(self.mode.signature_type(), named.collect())?;
            let fields = SubpacketConfig::UserDefined {
                hashed: config.hashed_subpackets,
                unhashed: Vec::new(),
            };
            builder.sign_with_subpackets(signer, Password::empty(), signer.hash_alg(), fields);
        }
        self.armor
            .write_output(BlockType::Message, &builder.to_vec(OsRng)?)
    }
}
