//! Files of keys, certificates and signatures as packets, and packets as certificates.

use std::{collections::BTreeMap, io::Read};

use pgp::{
    packet::{PacketHeader, PacketParser, Signature, SignatureType},
    ser::Serialize,
    types::{KeyDetails, Tag},
};
use zeroize::Zeroizing;

use crate::{
    armor,
    certificate::Certificate,
    failure::{Failure, Result},
    files::{Buffer, Name},
    key::Key,
};

pub struct Packet {
    pub tag: Tag,
    pub body: Buffer,
}

impl Packet {
    pub fn all_in(file: Buffer) -> Result<Vec<Self>> {
        let damaged =
            || Failure::bad_data("a packet is damaged or cut off, or this is not OpenPGP data");
        let bytes = armor::packets_of(file)?;
        let (mut rest, mut packets) = (&bytes[..], Vec::new());
        while !rest.is_empty() {
            let next = PacketParser::new(&mut rest).next_owned();
            let mut reader = next.and_then(|next| next.ok()).ok_or_else(damaged)?;
            let mut body = Zeroizing::new(Vec::new());
            reader.read_to_end(&mut body).map_err(|_| damaged())?;
            packets.push(Self {
                tag: reader.packet_header().tag(),
                body,
            });
        }
        Ok(packets)
    }

    pub fn signature(&self) -> Option<Signature> {
        let header = PacketHeader::new_fixed(self.tag, self.body.len() as u32);
        let mut rest = &self.body[..];
        let signature =
            (self.tag == Tag::Signature).then(|| Signature::try_from_reader(header, &mut rest))?;
        signature.ok().filter(|_| rest.is_empty())
    }

    /// Appends a packet with any body.
    pub fn write(tag: Tag, body: &impl Serialize, out: &mut Vec<u8>) -> Result {
        PacketHeader::new_fixed(tag, body.write_len() as u32).to_writer(out)?;
        Ok(body.to_writer(out)?)
    }
}

/// Copies of one certificate are merged, so that a stale one hides no revocation.
#[derive(Default)]
pub struct Keyring {
    certificates: BTreeMap<Vec<u8>, Certificate>,
    /// They may stand anywhere, such as in a file of their own.
    revocations: Vec<Signature>,
}

impl Keyring {
    pub fn read(names: &[Name]) -> Result<Vec<Certificate>> {
        let mut keyring = Self::default();
        for name in names {
            let packets = Packet::all_in(name.read()?);
            let added = packets.and_then(|packets| keyring.add(&name.to_string(), &packets));
            added.map_err(|failure| failure.about(name))?;
        }
        let certificates = keyring.finish();
        match names.first() {
            Some(name) if certificates.is_empty() => Err(no_key().about(name)),
            _ => Ok(certificates),
        }
    }

    pub fn add(&mut self, source: &str, packets: &[Packet]) -> Result {
        // The certificate being read, and the part of it that signatures now belong to.
        let (mut current, mut part) = (None, Part::Primary);
        for packet in packets {
            let signature = packet.signature();
            if let Some(revocation) = signature
                .as_ref()
                .filter(|found| found.typ() == Some(SignatureType::KeyRevocation))
            {
                self.revocations.push(revocation.clone());
                continue;
            }
            if matches!(packet.tag, Tag::PublicKey | Tag::SecretKey) {
                let key = Key::parse(packet.tag, &packet.body)?;
                let fingerprint = key.fingerprint().as_bytes().to_vec();
                match self.certificates.get_mut(&fingerprint) {
                    Some(known) => known.primary.merge(key),
                    None => drop(
                        self.certificates
                            .insert(fingerprint.clone(), Certificate::new(source, key)),
                    ),
                }
                (current, part) = (Some(fingerprint), Part::Primary);
                continue;
            }
            if matches!(
                packet.tag,
                Tag::Trust
                    | Tag::Marker
                    | Tag::Padding
                    | Tag::UnassignedNonCritical(_)
                    | Tag::Experimental(_)
            ) {
                continue;
            }
            let certificate = current
                .as_ref()
                .and_then(|current| self.certificates.get_mut(current));
            part.add(certificate.ok_or_else(no_key)?, packet, signature)?;
        }
        Ok(())
    }

    pub fn finish(self) -> Vec<Certificate> {
        let mut certificates: Vec<_> = self.certificates.into_values().collect();
        for certificate in &mut certificates {
            let mut revocations = self.revocations.iter();
            certificate.is_revoked =
                revocations.any(|found| found.verify_key(&certificate.primary).is_ok());
        }
        certificates
    }
}

pub fn no_key() -> Failure {
    Failure::bad_data("this is not an OpenPGP key or certificate")
}

enum Part {
    Primary,
    User(Vec<u8>),
    Subkey(Vec<u8>),
    /// A picture.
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
            Tag::PublicSubkey | Tag::SecretSubkey => {
                let key = Key::parse(packet.tag, &packet.body)?;
                let fingerprint = key.fingerprint().as_bytes().to_vec();
                match certificate.subkeys.get_mut(&fingerprint) {
                    Some((known, _)) => known.merge(key),
                    None => drop(
                        certificate
                            .subkeys
                            .insert(fingerprint.clone(), (key, Vec::new())),
                    ),
                }
                *self = Self::Subkey(fingerprint);
            }
            // One that cannot be read is most likely a stranger's, and proves nothing.
            Tag::Signature => match self {
                Self::Primary => certificate.direct.extend(signature),
                Self::User(id) => certificate
                    .users
                    .entry(id.clone())
                    .or_default()
                    .extend(signature),
                Self::Subkey(fingerprint) => {
                    let subkey = certificate.subkeys.get_mut(fingerprint);
                    subkey.expect("it was added").1.extend(signature);
                }
                Self::Ignored => {}
            },
            _ => return Err(no_key()),
        }
        Ok(())
    }
}
