//! `secant-pgp extract-cert`

use std::io;

use clap::Args;
use pgp::{armor::BlockType, types::Tag};

use crate::{
    armor::{Armor, Verbatim},
    failure::{Code, Failure, Result},
    files::{self, STDIN},
    key::Key,
    keyring::Keyring,
    packet::Packet,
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
    for certificate in keyring.all()? {
        certificate.require_genuine(&certificate.primary, Code::BadData)?;
    }

    let mut public = Vec::new();
    for Packet { tag, body } in &packets {
        match *tag {
            Tag::SecretKey | Tag::PublicKey => {
                Packet::write(Tag::PublicKey, &Key::parse(*tag, body)?, &mut public)
            }
            Tag::SecretSubkey | Tag::PublicSubkey => match public_part_of_newer(body) {
                Some(part) => Packet::write(Tag::PublicSubkey, &Verbatim(part), &mut public),
                None => Packet::write(Tag::PublicSubkey, &Key::parse(*tag, body)?, &mut public),
            },
            Tag::UserId | Tag::UserAttribute | Tag::Signature => {
                Packet::write(*tag, &Verbatim(body), &mut public)
            }
            _ => Ok(()),
        }?;
    }
    Ok(public)
}

/// A key of version 5 or 6 states the length of its public values, after its version, date and
/// algorithm (RFC 9580, 5.5.2.3).
fn public_part_of_newer(body: &[u8]) -> Option<&[u8]> {
    let (head @ [5 | 6, _, _, _, _, _, len @ ..], _) = body.split_first_chunk::<10>()? else {
        return None;
    };
    body.get(..head.len().checked_add(u32::from_be_bytes(*len) as usize)?)
}
