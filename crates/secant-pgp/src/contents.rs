//! What is inside the encryption: data, under layers of signatures and compression.

use std::{io::Read, mem};

use pgp::{
    packet::{CompressedData, DataMode, LiteralDataHeader, OnePassSignature, Signature},
    types::Tag,
};

use crate::{
    failure::{Failure, Result},
    files::STDIN,
    packet::Packet,
    plaintext::damaged,
    verification::MAX_SIGNATURES,
};

const MAX_COMPRESSIONS: usize = 4;
/// In one layer. Each signature is two packets.
const MAX_PACKETS: usize = 4 * MAX_SIGNATURES;

pub struct Contents {
    pub data: Vec<u8>,
    pub is_text: bool,
    pub signatures: Vec<Signature>,
}

impl Contents {
    /// The limit counts every decompressed byte of every layer, since a layer could spend any time
    /// and memory on packets that are not data.
    pub fn read(mut layer: Vec<u8>, limit: u64) -> Result<Self> {
        let (mut left, mut signatures) = (limit, Vec::new());
        for _ in 0..=MAX_COMPRESSIONS {
            let core = core_of(mem::take(&mut layer), &mut signatures)?;
            if core.tag == Tag::LiteralData {
                return Self::of_literal(core, signatures);
            }
            let compressed = CompressedData::try_from_reader(core.header(), &core.body[..]);
            let compressed = compressed.map_err(damaged)?;
            let reader = compressed.decompress().map_err(damaged)?;
            let len = reader.take(left.saturating_add(1)).read_to_end(&mut layer);
            left = left
                .checked_sub(len.map_err(damaged)? as u64)
                .ok_or_else(|| {
                    refuse(&format!(
                        "decompression passes the limit of {limit} bytes; raise --max-decompressed"
                    ))
                })?;
        }
        Err(refuse("the message is compressed too many times"))
    }

    fn of_literal(mut literal: Packet, signatures: Vec<Signature>) -> Result<Self> {
        let mut rest = &literal.body[..];
        let header = LiteralDataHeader::try_from_reader(&mut rest).map_err(damaged)?;
        let header_len = literal.body.len() - rest.len();
        let mut data = mem::take(&mut *literal.body);
        data.drain(..header_len);
        Ok(Self {
            data,
            is_text: matches!(header.mode(), DataMode::Text | DataMode::Utf8),
            signatures,
        })
    }
}

/// The one literal or compressed packet of a layer, whose signatures are added to `signatures`.
///
/// A signature stands before that packet, or a one-pass packet announces it there and it follows,
/// the last announced first (RFC 9580, 10.3). One that cannot be read spoils no other (5.2.5).
fn core_of(layer: Vec<u8>, signatures: &mut Vec<Signature>) -> Result<Packet> {
    let (mut announced, mut core) = (Vec::new(), None);
    for (index, packet) in Packet::each_in(&layer).enumerate() {
        let packet = packet.map_err(damaged)?;
        match (packet.tag, &core) {
            _ if index == MAX_PACKETS => return Err(refuse("the message has too many packets")),
            _ if packet.is_ignorable() => {}
            (Tag::Signature, None) => signatures.extend(packet.signature()),
            (Tag::OnePassSignature, None) => announced
                .push(OnePassSignature::try_from_reader(packet.header(), &packet.body[..]).ok()),
            (Tag::LiteralData | Tag::CompressedData, None) => core = Some(packet),
            (Tag::Signature, Some(_)) => {
                let announcement = announced.pop().ok_or_else(|| damaged(()))?;
                let signature = packet.signature();
                signatures.extend(signature.filter(|found| {
                    announcement.is_some_and(|announcement| announcement.matches(found))
                }));
            }
            (Tag::PublicKeyEncryptedSessionKey | Tag::SymKeyEncryptedSessionKey, None) => {
                return Err(refuse(
                    "the message is encrypted twice; that is not supported",
                ));
            }
            _ => return Err(damaged(())),
        }
    }
    if signatures.len() > MAX_SIGNATURES {
        return Err(refuse("the message has too many signatures"));
    }
    core.filter(|_| announced.is_empty())
        .ok_or_else(|| damaged(()))
}

fn refuse(cause: &str) -> Failure {
    Failure::bad_data(cause).about(STDIN)
}
