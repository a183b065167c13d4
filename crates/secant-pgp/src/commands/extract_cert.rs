//! `secant-pgp extract-cert`

use std::io;

use clap::Args;
use pgp::{armor::BlockType, types::Tag};

use crate::{
    armor::{Armor, Verbatim},
    certificate::Usage,
    failure::{Code, Failure, Result},
    files::{self, STDIN},
    key::Key,
    keyring::{Keyring, Packet},
};

#[derive(Args)]
#[command(after_help = "Example:\n  secant-pgp extract-cert < meter.key > meter.cert")]
pub struct ExtractCert {
    #[command(flatten)]
    armor: Armor,
}

impl ExtractCert {
    pub fn run(self) -> Result {
        let public = extract().map_err(|failure| failure.about(STDIN))?;
        self.armor.write_output(BlockType::PublicKey, &public)
    }
}

/// An expired or revoked key passes: its certificate is how others learn of that.
fn extract() -> Result<Vec<u8>> {
    let packets = Packet::all_in(files::read_small(io::stdin())?)?;
    if !packets.iter().any(|packet| packet.tag == Tag::SecretKey) {
        return Err(Failure::bad_data("this is not a secret key"));
    }
    let mut keyring = Keyring::default();
    keyring.add(STDIN, &packets)?;
    for certificate in keyring.finish() {
        certificate
            .bound_primary(Usage::Signing)
            .map_err(|failure| match failure.code {
                Code::CannotSign => Failure::bad_data(failure.message),
                _ => failure,
            })?;
    }

    let mut public = Vec::new();
    for Packet { tag, body } in &packets {
        match *tag {
            Tag::SecretKey | Tag::PublicKey => {
                Packet::write(Tag::PublicKey, &Key::parse(*tag, body)?, &mut public)
            }
            Tag::SecretSubkey | Tag::PublicSubkey => {
                Packet::write(Tag::PublicSubkey, &Key::parse(*tag, body)?, &mut public)
            }
            Tag::UserId | Tag::UserAttribute | Tag::Signature => {
                Packet::write(*tag, &Verbatim(body), &mut public)
            }
            _ => Ok(()),
        }?;
    }
    Ok(public)
}
