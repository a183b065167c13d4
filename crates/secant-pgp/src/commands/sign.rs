//! `secant-pgp sign`

use std::io::{self, Write};

use clap::Args;
use pgp::{
    armor::BlockType,
    packet::SignatureHasher,
    types::{Password, Tag},
};

use crate::{
    armor::Armor,
    failure::Result,
    files::{Name, unreadable_input},
    keyring::Keyring,
    packet::Packet,
    passwords::Passwords,
    plaintext::Mode,
    signer::Signer,
};

#[derive(Args)]
#[command(after_help = "Example:\n  secant-pgp sign meter.key < report.pdf > report.sig")]
pub struct Sign {
    /// The secret keys; each makes one signature
    #[arg(required = true)]
    keys: Vec<Name>,
    /// A signature of text holds whatever its line ends
    #[arg(long = "as", value_name = "MODE", default_value = "binary")]
    mode: Mode,
    #[command(flatten)]
    passwords: Passwords,
    #[command(flatten)]
    armor: Armor,
}

impl Sign {
    pub fn run(self) -> Result {
        let passwords = self.passwords.read()?;
        let keys = Keyring::read(&self.keys)?.all()?;
        let signers = Signer::of_each(&keys, &passwords)?;
        let mut hashers = Hashers(Vec::new());
        for signer in &signers {
            hashers.0.push(
                signer
                    .begin(self.mode.signature_type(), Vec::new())?
                    .into_hasher()?,
            );
        }
        match self.mode {
            Mode::Binary => io::copy(&mut io::stdin(), &mut hashers).map(drop),
            Mode::Text => hashers.write_all(&self.mode.read_input()?),
        }
        .map_err(unreadable_input)?;

        let mut packets = Vec::new();
        for (hasher, signer) in hashers.0.into_iter().zip(&signers) {
            Packet::write(
                Tag::Signature,
                &hasher.sign(signer, &Password::empty())?,
                &mut packets,
            )?;
        }
        self.armor.write_output(BlockType::Signature, &packets)
    }
}

struct Hashers(Vec<SignatureHasher>);

impl Write for Hashers {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0
            .iter_mut()
            .try_for_each(|hasher| hasher.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
