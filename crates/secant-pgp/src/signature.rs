//! What a signature says of itself, and whether that lets it count.

use pgp::{
    packet::{Signature, SignatureVersion, SubpacketData},
    types::{ExpirationDuration, Fingerprint, KeyId},
};
use secant::Curve;

use crate::{curves, time};

/// Why a signature by a key on `curve` may not be relied on, even if it verifies.
pub fn flaw(signature: &Signature, curve: &Curve) -> Option<&'static str> {
    // Version 3 covers only a type and a date, and version 6 is for keys of that version.
    if signature.version() != SignatureVersion::V4 {
        return Some("is not of version 4");
    }
    // The `pgp` crate refuses critical fields of unknown types, and leaves these to its caller.
    let mut hashed = signature.config()?.hashed_subpackets();
    let has_unknown_demand = hashed.any(|field| {
        field.is_critical
            && matches!(
                field.data,
                SubpacketData::Notation(_)
                    | SubpacketData::Experimental(..)
                    | SubpacketData::Other(..)
            )
    });
    let hash = signature.hash_alg()?;
    if !curves::is_sound(hash) {
        Some("has a weak hash")
    } else if !curves::is_long_enough(hash, curve) {
        Some("has a hash that is too short for the curve")
    } else if signature.created().is_none() {
        Some("has no date")
    } else if has_unknown_demand {
        Some("has an unknown critical field")
    } else {
        None
    }
}

/// The fields that the signature covers.
pub fn fields(signature: &Signature) -> impl Iterator<Item = &SubpacketData> {
    let config = signature.config().into_iter();
    config.flat_map(|config| config.hashed_subpackets().map(|field| &field.data))
}

pub fn embedded(signature: &Signature) -> impl Iterator<Item = &Signature> {
    let fields = signature.config().into_iter().flat_map(|config| {
        config
            .hashed_subpackets()
            .chain(config.unhashed_subpackets())
    });
    fields.filter_map(|field| match &field.data {
        SubpacketData::EmbeddedSignature(inner) => Some(&**inner),
        _ => None,
    })
}

/// A signature that names recipients counts only in a message to one of them, so that none can
/// pass it on as if it were written to someone else (RFC 9580, 5.2.3.36).
pub fn is_meant_for(signature: &Signature, reader: Option<&Fingerprint>) -> bool {
    let named = fields(signature).filter_map(|field| match field {
        SubpacketData::IntendedRecipientFingerprint(recipient) => Some(recipient),
        _ => None,
    });
    let mut named = named.peekable();
    named.peek().is_none() || named.any(|recipient| Some(recipient) == reader)
}

/// The short name by which a packet refers to a key.
pub type Id = [u8; 8];

pub fn id(key_id: &KeyId) -> Id {
    id_at_end(key_id.as_ref())
}

/// A version 4 key's ID is the end of its fingerprint.
pub fn id_at_end(fingerprint: &[u8]) -> Id {
    fingerprint.last_chunk().copied().unwrap_or_default()
}

/// The keys that the signature names as its maker. With none, any key may have made it.
pub fn issuers(signature: &Signature) -> Vec<Id> {
    let fingerprints = signature.issuer_fingerprint().into_iter();
    let mut ids: Vec<_> = fingerprints
        .map(|fingerprint| id_at_end(fingerprint.as_bytes()))
        .chain(signature.issuer_key_id().into_iter().map(id))
        .collect();
    ids.sort_unstable();
    ids.dedup();
    ids
}

pub fn created(signature: &Signature) -> u64 {
    signature.created().map_or(0, time::seconds)
}

pub fn expiry(signature: &Signature) -> Option<u64> {
    end_of(created(signature), signature.signature_expiration_time())
}

pub fn end_of(start: u64, lifetime: Option<ExpirationDuration>) -> Option<u64> {
    Some(start + u64::from(lifetime?.as_secs()?))
}
