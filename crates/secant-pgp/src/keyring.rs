//! Packets as certificates.

use std::collections::BTreeMap;

use pgp::{
    packet::{Signature, SignatureType},
    types::{KeyDetails, Tag},
};

use crate::{
    certificate::Certificate,
    failure::{Code, Failure, Result, tell},
    files::Name,
    key::Key,
    packet::Packet,
    revocations::Revocations,
};

/// A user ID is hashed once for each signature on it, so a longer one may have only a few.
const LONG_USER_ID: usize = 2048;
const MAX_SIGNATURES_ON_LONG_USER_ID: usize = 64;

/// Copies of one certificate are merged, so that a stale one hides no revocation.
#[derive(Default)]
pub struct Keyring {
    certificates: BTreeMap<Vec<u8>, Certificate>,
    revocations: Revocations,
    /// Why a certificate was left out, if one was.
    unsupported: Option<Failure>,
}

impl Keyring {
    pub fn read(names: &[Name]) -> Result<Self> {
        let mut keyring = Self::default();
        for name in names {
            let packets = Packet::all_in(name.read_beside_input()?);
            let added = packets.and_then(|packets| keyring.add(&name.to_string(), &packets));
            added.map_err(|failure| failure.about(name))?;
        }
        match names.first() {
            Some(name) if keyring.certificates.is_empty() => {
                Err(keyring.unsupported.unwrap_or_else(|| no_key().about(name)))
            }
            _ => Ok(keyring),
        }
    }

    pub fn add(&mut self, source: &str, packets: &[Packet]) -> Result {
        // The certificate being read, and the part of it that signatures now belong to.
        let (mut current, mut part) = (None, Part::Primary);
        for packet in packets {
            match (packet.tag, packet.signature()) {
                (_, Some(found)) if found.typ() == Some(SignatureType::KeyRevocation) => {
                    self.revocations.add(found)?;
                }
                (Tag::PublicKey | Tag::SecretKey, _) => {
                    (current, part) = match supported_key(packet)? {
                        Ok(key) => (Some(self.add_primary(source, key)), Part::Primary),
                        Err(cause) => {
                            self.unsupported = Some(cause.about(source));
                            (None, Part::Ignored)
                        }
                    };
                }
                (Tag::Trust, _) => {}
                (_, signature) => match (&current, &part) {
                    (Some(fingerprint), _) => {
                        let certificate = self.certificates.get_mut(fingerprint);
                        part.add(certificate.expect("it was added"), packet, signature)?;
                    }
                    (None, Part::Ignored) => {}
                    (None, _) => return Err(no_key()),
                },
            }
        }
        Ok(())
    }

    /// Gives the fingerprint.
    fn add_primary(&mut self, source: &str, key: Key) -> Vec<u8> {
        let fingerprint = key.fingerprint().as_bytes().to_vec();
        match self.certificates.get_mut(&fingerprint) {
            Some(known) => known.primary.merge(key),
            None => drop(
                self.certificates
                    .insert(fingerprint.clone(), Certificate::new(source, key)),
            ),
        }
        fingerprint
    }

    /// For a command that uses each certificate: to leave one out would drop a recipient or a
    /// signature.
    pub fn all(mut self) -> Result<Vec<Certificate>> {
        match self.unsupported.take() {
            Some(cause) => Err(cause),
            None => Ok(self.supported()),
        }
    }

    /// For a command that looks for the one certificate that it needs.
    pub fn supported(self) -> Vec<Certificate> {
        if let Some(cause) = self.unsupported {
            tell(&format!("warning: {}; passing over it", cause.message));
        }
        let mut certificates: Vec<_> = self.certificates.into_values().collect();
        for certificate in &mut certificates {
            certificate.is_revoked = self.revocations.cover(&certificate.primary);
        }
        certificates
    }
}

fn no_key() -> Failure {
    Failure::bad_data("this is not an OpenPGP key or certificate")
}

/// The inner failure is for a key that is only unsupported, which does not spoil its file.
fn supported_key(packet: &Packet) -> Result<Result<Key>> {
    match Key::parse(packet.tag, &packet.body) {
        Err(failure) if failure.code != Code::UnsupportedAlgorithm => Err(failure),
        outcome => Ok(outcome),
    }
}

enum Part {
    Primary,
    User(Vec<u8>),
    Subkey(Vec<u8>),
    /// A picture, or a key that is not supported.
    Ignored,
}

impl Part {
    fn add(
        &mut self,
        certificate: &mut Certificate,
        packet: &Packet,
        signature: Option<Signature>,
    ) -> Result {
        match packet.tag {
            Tag::UserId => *self = Self::User(packet.body.to_vec()),
            Tag::UserAttribute => *self = Self::Ignored,
            Tag::PublicSubkey | Tag::SecretSubkey => *self = Self::subkey(certificate, packet)?,
            // One that cannot be read is most likely a stranger's, and proves nothing.
            Tag::Signature => {
                if let Some(signature) = signature {
                    self.add_signature(certificate, signature)?;
                }
            }
            _ => return Err(no_key()),
        }
        Ok(())
    }

    fn subkey(certificate: &mut Certificate, packet: &Packet) -> Result<Self> {
        let key = match supported_key(packet)? {
            Ok(key) => key,
            Err(cause) => {
                certificate.unsupported_subkey = Some(cause.about(&certificate.primary));
                return Ok(Self::Ignored);
            }
        };
        let fingerprint = key.fingerprint().as_bytes().to_vec();
        match certificate.subkeys.get_mut(&fingerprint) {
            Some((known, _)) => known.merge(key),
            None => drop(
                certificate
                    .subkeys
                    .insert(fingerprint.clone(), (key, Vec::new())),
            ),
        }
        Ok(Self::Subkey(fingerprint))
    }

    fn add_signature(&self, certificate: &mut Certificate, signature: Signature) -> Result {
        match self {
            Self::Primary => certificate.direct.push(signature),
            Self::User(id) => {
                let signatures = certificate.users.entry(id.clone()).or_default();
                signatures.push(signature);
                if id.len() > LONG_USER_ID && signatures.len() > MAX_SIGNATURES_ON_LONG_USER_ID {
                    return Err(Failure::bad_data(format!(
                        "a user ID of over {LONG_USER_ID} bytes has more than \
                         {MAX_SIGNATURES_ON_LONG_USER_ID} signatures"
                    )));
                }
            }
            Self::Subkey(fingerprint) => {
                let subkey = certificate.subkeys.get_mut(fingerprint);
                subkey.expect("it was added").1.push(signature);
            }
            Self::Ignored => {}
        }
        Ok(())
    }
}
