//! Arguments that several commands share.

use clap::Args;
use secant::{Curve, Error, Hash, KeyFile, PublicKey, SecretKey, text::decode_hex};

use crate::{
    curves::parse_curve,
    explain::Signed,
    failure::{Failure, tell},
    input::Input,
    passphrase,
};

pub fn parse_hash(name: &str) -> Result<Hash, String> {
    Hash::from_name(name).map_err(|error| {
        let names: Vec<_> = Hash::all().map(Hash::name).collect();
        format!("{error}; use one of {}", names.join(", "))
    })
}

/// The digest of a batch's record. An empty one is refused: it would count as 0, which anyone can
/// sign under any key.
pub fn parse_digest(hex: &str) -> Result<Box<[u8]>, &'static str> {
    match parse_any_digest(hex)? {
        digest if digest.is_empty() => Err("the digest is empty"),
        digest => Ok(digest),
    }
}

fn parse_any_digest(hex: &str) -> Result<Box<[u8]>, &'static str> {
    let digest = decode_hex(hex.as_bytes()).map(|digest| digest[..].into());
    digest.ok_or("the digest is not hex with two digits for each byte")
}

/// How to read key files.
#[derive(Args)]
pub struct Keys {
    /// The curve of a bare point or scalar: a name, an OID or a file of parameters
    #[arg(long, value_parser = parse_curve, display_order = 90)]
    pub curve: Option<Curve>,
}

impl Keys {
    pub fn read(&self, file: &Input) -> Result<KeyFile, Failure> {
        let bytes = file.read_small()?;
        match KeyFile::parse(&bytes, self.curve.clone()) {
            Err(Error::PassphraseRequired) => {
                let passphrase = passphrase::of_key(file)?;
                KeyFile::parse_with_passphrase(&bytes, self.curve.clone(), &passphrase)
            }
            key => key,
        }
        .map_err(|error| file.blame(error))
    }

    pub fn secret(&self, file: &Input) -> Result<SecretKey, Failure> {
        self.read(file)?
            .secret_key()
            .map_err(|error| file.blame(error))
    }

    pub fn public(&self, file: &Input) -> Result<PublicKey, Failure> {
        self.read(file)?
            .public_key()
            .map_err(|error| file.blame(error))
    }
}

/// What is signed.
#[derive(Args)]
pub struct Message {
    /// The message [default: standard input]
    file: Option<Input>,
    /// A digest of any length, instead of a message
    #[arg(long, value_name = "HEX", value_parser = parse_any_digest, conflicts_with = "file")]
    digest: Option<Box<[u8]>>,
    /// sha1, sha224, sha256, sha384, sha512, sha512-224, sha512-256 or sha3-224 to sha3-512
    /// [default: sha256, sha384 or sha512, by the size of the curve]
    #[arg(long, value_parser = parse_hash)]
    hash: Option<Hash>,
}

impl Message {
    /// Whether it is named, rather than left to standard input.
    pub fn is_given(&self) -> bool {
        self.file.is_some() || self.digest.is_some()
    }

    pub fn hash(&self, curve: &Curve) -> Hash {
        self.hash.unwrap_or(curve.default_hash())
    }

    pub fn digest(&self, curve: &Curve) -> Result<Box<[u8]>, Failure> {
        if let Some(digest) = &self.digest {
            // It is most likely an unset variable.
            if digest.is_empty() {
                tell("secant: warning: the digest is empty and counts as 0, which anyone can sign");
            }
            return Ok(digest.clone());
        }
        let file = self.file.clone().unwrap_or_default();
        Ok(file.digest(self.hash(curve))?[..].into())
    }

    /// The digest, with what it takes to explain a failed verification.
    pub fn signed(&self, curve: &Curve) -> Result<Signed, Failure> {
        match self.digest {
            Some(_) => Ok(Signed::digest(self.digest(curve)?)),
            None => Signed::file(self.file.clone().unwrap_or_default(), self.hash(curve)),
        }
    }
}
