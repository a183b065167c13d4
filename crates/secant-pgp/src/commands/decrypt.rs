//! `secant-pgp decrypt`

use std::{io::Cursor, mem};

use clap::Args;
use pgp::{
    composed::{DecryptionOptions, Edata, Esk, Message, PlainSessionKey, TheRing},
    crypto::{
        public_key::PublicKeyAlgorithm,
        sym::SymmetricKeyAlgorithm::{AES128, AES192, AES256},
    },
    packet::DataMode,
    types::{KeyDetails, Password, PkeskVersion},
};

use crate::{
    armor,
    certificate::{Certificate, Usage},
    ecdh,
    failure::{Code, Failure, Result, tell},
    files::{self, Name, STDIN},
    key::Key,
    keyring::Keyring,
    plaintext::{self, damaged},
    signer::Passwords,
    time::{self, Bound, parse_bound},
    verification::Verifier,
};

/// Room for the longest message in armour.
const MAX_INPUT: usize = plaintext::MAX_LEN / 2 * 3;

#[derive(Args)]
#[command(
    after_help = "Nothing is written until the whole message has passed its integrity check. \
A missing or bad signature does not fail the command: it leaves --verifications-out empty.

Examples:
  secant-pgp decrypt depot.key < readings.asc > readings.csv
  secant-pgp decrypt --verify-with meter.cert --verifications-out signers.txt depot.key \\
      < readings.asc > readings.csv && test -s signers.txt"
)]
pub struct Decrypt {
    /// The secret keys
    #[arg(required = true)]
    keys: Vec<Name>,
    /// The certificates of the signers to accept; may be repeated
    #[arg(long, value_name = "CERTS")]
    verify_with: Vec<Name>,
    /// A new file for the good signatures, as `verify` writes them
    #[arg(long, value_name = "FILE", alias = "verify-out")]
    verifications_out: Option<Name>,
    /// Ignore signatures made before this time, such as 2030-01-31T12:00:00Z
    #[arg(long, value_name = "DATE", default_value = "-", value_parser = parse_bound)]
    verify_not_before: Bound,
    /// Ignore signatures made after this time, and judge expiry at it
    #[arg(long, value_name = "DATE", default_value = "now", value_parser = parse_bound)]
    verify_not_after: Bound,
    /// The most that a compressed message may grow to
    #[arg(long, value_name = "BYTES", default_value_t = 256 << 20)]
    max_decompressed: u64,
    #[command(flatten)]
    passwords: Passwords,
}

impl Decrypt {
    pub fn run(self) -> Result {
        if self.verify_with.is_empty() == self.verifications_out.is_some() {
            let cause = "--verify-with and --verifications-out need each other";
            return Err(Failure::new(Code::IncompleteVerification, cause));
        }
        self.verifications_out
            .iter()
            .try_for_each(Name::require_absent)?;
        let verifier = Verifier {
            certificates: &Keyring::read(&self.verify_with)?,
            not_before: self.verify_not_before,
            not_after: self.verify_not_after,
        };
        let message = decrypt_input(&Keyring::read(&self.keys)?, &self.passwords.read()?)?;
        let mut message = plaintext::decompress(message, self.max_decompressed)?;
        let data = message.as_data_vec().map_err(damaged)?;

        let signatures = match &message {
            Message::Signed { reader, .. } => {
                reader.signatures().map_err(damaged)?.unwrap_or_default()
            }
            _ => &[],
        };
        let verdicts = verifier.judge(
            signatures.iter().map(|found| found.signature()),
            |index, key| Ok(message.verify_nested_explicit(index, key).is_ok()),
        )?;
        if let Some(name) = &self.verifications_out {
            name.write(verdicts.lines.as_bytes())?;
            if let Err(failure) = verdicts.require_one() {
                tell(&format!("warning: {}", failure.message));
            }
        }

        let header = message.literal_data_header().map_err(damaged)?;
        let is_text =
            header.is_some_and(|header| matches!(header.mode(), DataMode::Text | DataMode::Utf8));
        // The mode is not signed, so it may not change bytes that a signature vouches for.
        if is_text && !verdicts.has_binary {
            return files::write_output(&plaintext::with_line_feeds(&data));
        }
        files::write_output(&data)
    }
}

fn decrypt_input(certificates: &[Certificate], passwords: &[Password]) -> Result<Message<'static>> {
    let packets = armor::packets_of(files::read_input(MAX_INPUT)?.into());
    let packets = mem::take(&mut *packets.map_err(|failure| failure.about(STDIN))?);
    let refuse = |cause| Failure::bad_data(cause).about(STDIN);
    let message = Message::from_bytes(Cursor::new(packets))
        .map_err(|_| refuse("this is not an OpenPGP message, or it is damaged"))?;
    let Message::Encrypted { esk, edata, .. } = &message else {
        return Err(refuse("this message is not encrypted"));
    };
    if let Edata::SymEncryptedData { .. } = edata {
        return Err(refuse(
            "the message has no integrity protection, so anyone may have altered it",
        ));
    }
    let session_key = find_session_key(esk, certificates, passwords)?;
    if let Edata::GnupgAeadData { .. } = edata {
        // GnuPG 2.3 and later write this packet to keys that they made.
        if !matches!(session_key.sym_algorithm(), Some(AES128 | AES192 | AES256)) {
            let cause = "GnuPG's OCB packet is supported only with AES";
            return Err(Failure::new(Code::UnsupportedAlgorithm, cause).about(STDIN));
        }
        let ring = TheRing {
            session_keys: vec![session_key],
            decrypt_options: DecryptionOptions::new().enable_gnupg_aead(),
            ..TheRing::default()
        };
        return Ok(message.decrypt_the_ring(ring, true).map_err(damaged)?.0);
    }
    message
        .decrypt_with_session_key(session_key)
        .map_err(damaged)
}

fn find_session_key(
    all: &[Esk],
    certificates: &[Certificate],
    passwords: &[Password],
) -> Result<PlainSessionKey> {
    let mut refusal = Failure::new(
        Code::CannotDecrypt,
        "the message is not encrypted to any of these keys",
    );
    for certificate in certificates {
        for key in certificate
            .keys()
            .filter(|key| key.algorithm() != PublicKeyAlgorithm::ECDSA)
        {
            match try_key(all, certificate, key, passwords) {
                Ok(Some(session_key)) => return Ok(session_key),
                Ok(None) => {}
                Err(failure) => refusal = failure.about(&certificate.source),
            }
        }
    }
    if refusal.code == Code::CannotEncrypt {
        refusal.code = Code::CannotDecrypt;
    }
    Err(refusal)
}

/// Gives nothing if the message is not for this key.
fn try_key(
    all: &[Esk],
    certificate: &Certificate,
    key: &Key,
    passwords: &[Password],
) -> Result<Option<PlainSessionKey>> {
    let addressed = all.iter().filter_map(|esk| match esk {
        Esk::PublicKeyEncryptedSessionKey(esk) if esk.match_identity(key) => Some(esk),
        _ => None,
    });
    let mut addressed = addressed.peekable();
    if addressed.peek().is_none() {
        return Ok(None);
    }
    let refuse = |cause| Failure::new(Code::CannotDecrypt, cause).about(key);
    certificate.bound(key, Usage::Encryption)?;
    if key.secret.is_none() {
        return Err(refuse(
            "its secret is missing; give the secret key, not the certificate",
        ));
    }
    let secret = key.unlock(passwords)?;
    let session_key = addressed
        .find_map(|esk| {
            ecdh::unwrap_session_key(
                key,
                &secret,
                esk.values().ok()?,
                esk.version() == PkeskVersion::V3,
            )
        })
        .ok_or_else(|| refuse("the session key is damaged, or is for another key"))?;
    // To refuse would lose what was sent while the key was good.
    if let Err(failure) = certificate.require_usable(key, Usage::Encryption, time::now()) {
        tell(&format!("warning: {}", failure.message));
    }
    Ok(Some(session_key))
}
