//! Which keys of a certificate may be used, by its self-signatures.

use std::collections::BTreeMap;

use pgp::{
    crypto::public_key::PublicKeyAlgorithm,
    packet::{Signature, SignatureType, SubpacketData},
    types::{ExpirationDuration, KeyDetails, Tag},
};

use crate::{
    armor::Verbatim,
    curves,
    failure::{Code, Failure, Result},
    key::Key,
    time,
};

/// A transferable key, public or secret. Its signatures have not been checked.
pub struct Certificate {
    /// The file that it came from.
    pub source: String,
    pub primary: Key,
    pub is_revoked: bool,
    pub direct: Vec<Signature>,
    pub users: BTreeMap<Vec<u8>, Vec<Signature>>,
    /// By fingerprint.
    pub subkeys: BTreeMap<Vec<u8>, (Key, Vec<Signature>)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Usage {
    Signing,
    Encryption,
}

/// A key with the valid self-signatures that describe it, the one that prevails first.
pub struct Bound<'a> {
    key: &'a Key,
    signatures: Vec<&'a Signature>,
    is_revoked: bool,
}

impl Certificate {
    pub fn new(source: &str, primary: Key) -> Self {
        Self {
            source: source.to_owned(),
            primary,
            is_revoked: false,
            direct: Vec::new(),
            users: BTreeMap::new(),
            subkeys: BTreeMap::new(),
        }
    }

    pub fn keys(&self) -> impl Iterator<Item = &Key> {
        [&self.primary]
            .into_iter()
            .chain(self.subkeys.values().map(|(key, _)| key))
    }

    /// At least one key, or else why the newest candidate cannot serve.
    pub fn keys_for(&self, usage: Usage, now: u64) -> Result<Vec<&Key>> {
        self.bound_primary(usage)?.require_live(usage, now)?;
        let mut candidates: Vec<_> = self.keys().filter(|key| usage.fits(key)).collect();
        candidates.sort_by_key(|key| time::seconds(key.created_at()));
        let (mut usable, mut refusal) = (
            Vec::new(),
            usage.refuse(&self.primary, "it has no ECDH subkey for encryption"),
        );
        for key in candidates {
            match self.require_usable(key, usage, now) {
                Ok(()) => usable.push(key),
                Err(failure) => refusal = failure,
            }
        }
        if usable.is_empty() {
            Err(refusal)
        } else {
            Ok(usable)
        }
    }

    pub fn require_usable(&self, key: &Key, usage: Usage, now: u64) -> Result {
        self.bound_primary(usage)?.require_live(usage, now)?;
        let bound = self.bound(key, usage)?;
        bound.require_live(usage, now)?;
        let flags = bound.find(|field| match field {
            SubpacketData::KeyFlags(flags) => Some(flags),
            _ => None,
        });
        match (usage, flags) {
            (Usage::Signing, Some(flags)) if !flags.sign() => {
                Err(usage.refuse(key, "it is not marked for signing"))
            }
            (Usage::Encryption, Some(flags))
                if !(flags.encrypt_comms() || flags.encrypt_storage()) =>
            {
                Err(usage.refuse(key, "it is not marked for encryption"))
            }
            _ => Ok(()),
        }
    }

    /// One of this certificate's keys, if it truly belongs here. It may have expired since.
    pub fn bound<'a>(&'a self, key: &'a Key, usage: Usage) -> Result<Bound<'a>> {
        let primary = self.bound_primary(usage)?;
        let Some((_, signatures)) = self.subkeys.get(key.fingerprint().as_bytes()) else {
            return Ok(primary);
        };
        key.point()?;
        let is_true =
            |signature: &Signature| signature.verify_subkey_binding(&self.primary, key).is_ok();
        let of_kind = |kind| {
            signatures
                .iter()
                .filter(move |found| found.typ() == Some(kind) && is_true(found))
        };
        let binding = newest(of_kind(SignatureType::SubkeyBinding)).ok_or_else(|| {
            usage.refuse(
                key,
                "it is not bound to its primary key by a valid signature",
            )
        })?;
        // Otherwise anyone could adopt a stranger's signing key, and claim its signatures.
        let consents = |back: &Signature| {
            is_acceptable(back) && back.verify_primary_key_binding(key, &self.primary).is_ok()
        };
        if usage == Usage::Signing && !embedded(binding).any(consents) {
            return Err(usage.refuse(
                key,
                "it is not bound to its primary key: it has no valid back-signature",
            ));
        }
        Ok(Bound {
            key,
            signatures: vec![binding],
            is_revoked: of_kind(SignatureType::SubkeyRevocation).next().is_some(),
        })
    }

    /// By the self-signature on the primary user ID, then by the one on the key itself.
    pub fn bound_primary(&self, usage: Usage) -> Result<Bound<'_>> {
        let key = &self.primary;
        key.point()?;
        let on_users = self.users.iter().filter_map(|(id, signatures)| {
            let is_true = |found: &&Signature| {
                found
                    .verify_certification(key, Tag::UserId, &Verbatim(id))
                    .is_ok()
            };
            let (revocations, bindings): (Vec<_>, Vec<_>) = signatures
                .iter()
                .filter(is_true)
                .partition(|found| found.typ() == Some(SignatureType::CertRevocation));
            newest(bindings).filter(|binding| {
                revocations
                    .iter()
                    .all(|revocation| created(revocation) < created(binding))
            })
        });
        let on_user = on_users.max_by_key(|binding| (binding.is_primary(), created(binding)));
        let on_key = newest(
            self.direct
                .iter()
                .filter(|found| found.verify_key(key).is_ok()),
        );
        let signatures: Vec<_> = on_user.into_iter().chain(on_key).collect();
        if signatures.is_empty() {
            return Err(usage.refuse(key, "it has no valid self-signature"));
        }
        Ok(Bound {
            key,
            signatures,
            is_revoked: self.is_revoked,
        })
    }
}

impl<'a> Bound<'a> {
    pub fn find<T>(&self, pick: impl Fn(&'a SubpacketData) -> Option<T>) -> Option<T> {
        let configs = self
            .signatures
            .iter()
            .filter_map(|signature| signature.config());
        configs
            .flat_map(|config| config.hashed_subpackets())
            .find_map(|field| pick(&field.data))
    }

    pub fn require_live(&self, usage: Usage, now: u64) -> Result {
        if self.is_revoked {
            return Err(usage.refuse(self.key, "it is revoked"));
        }
        let lifetime = self
            .signatures
            .iter()
            .find_map(|signature| signature.key_expiration_time());
        let ends = [
            end_of(time::seconds(self.key.created_at()), lifetime),
            expiry(self.signatures[0]),
        ];
        match ends.into_iter().flatten().min() {
            Some(end) if end <= now => {
                Err(usage.refuse(self.key, &format!("it expired on {}", time::show(end))))
            }
            _ => Ok(()),
        }
    }
}

impl Usage {
    /// Keys of algorithms that are not supported fit too, so that a refusal can name them.
    fn fits(self, key: &Key) -> bool {
        match self {
            Self::Signing => key.algorithm() != PublicKeyAlgorithm::ECDH,
            Self::Encryption => key.algorithm() != PublicKeyAlgorithm::ECDSA,
        }
    }

    fn refuse(self, key: &Key, cause: &str) -> Failure {
        let code = match self {
            Self::Signing => Code::CannotSign,
            Self::Encryption => Code::CannotEncrypt,
        };
        Failure::new(code, cause).about(key)
    }
}

/// Whether a signature that verifies may be relied on. Revocations count even if not.
pub fn is_acceptable(signature: &Signature) -> bool {
    signature.config().is_some_and(|config| {
        // The `pgp` crate refuses critical fields of unknown types, and leaves these to its caller.
        let has_unknown_demand = config.hashed_subpackets().any(|field| {
            field.is_critical
                && matches!(
                    field.data,
                    SubpacketData::Notation(_) | SubpacketData::Experimental(..)
                )
        });
        curves::is_sound(config.hash_alg) && config.created().is_some() && !has_unknown_demand
    })
}

pub fn created(signature: &Signature) -> u64 {
    signature.created().map_or(0, time::seconds)
}

pub fn expiry(signature: &Signature) -> Option<u64> {
    end_of(created(signature), signature.signature_expiration_time())
}

fn end_of(start: u64, lifetime: Option<ExpirationDuration>) -> Option<u64> {
    Some(start + u64::from(lifetime?.as_secs()?))
}

fn newest<'a>(signatures: impl IntoIterator<Item = &'a Signature>) -> Option<&'a Signature> {
    signatures
        .into_iter()
        .filter(|found| is_acceptable(found))
        .max_by_key(|found| created(found))
}

fn embedded(signature: &Signature) -> impl Iterator<Item = &Signature> {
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
