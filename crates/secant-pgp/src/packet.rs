//! A sequence of packets, before their bodies are understood.

use std::{io::Read, iter};

use pgp::{
    packet::{PacketHeader, PacketParser, Signature},
    ser::Serialize,
    types::Tag,
};
use zeroize::Zeroizing;

use crate::{
    armor,
    failure::{Failure, Result},
    files::Buffer,
};

pub struct Packet {
    pub tag: Tag,
    pub body: Buffer,
}

impl Packet {
    /// The packets of a binary or armoured file, without those that a reader passes over.
    pub fn all_in(file: Buffer) -> Result<Vec<Self>> {
        Self::each_in(&armor::packets_of(file)?)
            .filter(|packet| !packet.as_ref().is_ok_and(Self::is_ignorable))
            .collect()
    }

    /// The first failure is the last item.
    pub fn each_in(mut rest: &[u8]) -> impl Iterator<Item = Result<Self>> {
        iter::from_fn(move || {
            (!rest.is_empty()).then(|| {
                Self::take(&mut rest).ok_or_else(|| {
                    rest = &[];
                    Failure::bad_data("a packet is damaged or cut off, or this is not OpenPGP data")
                })
            })
        })
    }

    fn take(rest: &mut &[u8]) -> Option<Self> {
        let left = rest.len();
        let mut reader = PacketParser::new(rest).next_owned()?.ok()?;
        let header = reader.packet_header();
        // A buffer that grew would leave a copy of a private key behind.
        let stated = header.packet_length().maybe_len().unwrap_or(0);
        let mut body = Zeroizing::new(Vec::with_capacity(left.min(stated as usize)));
        reader.read_to_end(&mut body).ok()?;
        Some(Self {
            tag: header.tag(),
            body,
        })
    }

    /// Markers, padding and the non-critical types, 40 to 63, may stand anywhere (RFC 9580, 4.3).
    pub fn is_ignorable(&self) -> bool {
        matches!(
            self.tag,
            Tag::Marker | Tag::Padding | Tag::UnassignedNonCritical(_) | Tag::Experimental(_)
        )
    }

    pub fn header(&self) -> PacketHeader {
        PacketHeader::new_fixed(self.tag, self.body.len() as u32)
    }

    /// Nothing for a signature that is malformed, which spoils no other (RFC 9580, 5.2.5).
    pub fn signature(&self) -> Option<Signature> {
        let mut rest = &self.body[..];
        let signature = (self.tag == Tag::Signature)
            .then(|| Signature::try_from_reader(self.header(), &mut rest))?;
        signature.ok().filter(|_| rest.is_empty())
    }

    /// Appends a packet with any body.
    pub fn write(tag: Tag, body: &impl Serialize, out: &mut Vec<u8>) -> Result {
        PacketHeader::new_fixed(tag, body.write_len() as u32).to_writer(out)?;
        Ok(body.to_writer(out)?)
    }
}
