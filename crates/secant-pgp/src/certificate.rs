//! Which keys of a certificate may be used, by its self-signatures.

use std::{cell::OnceCell, collections::BTreeMap};

use pgp::{
    crypto::public_key::PublicKeyAlgorithm,
    packet::{Signature, SignatureType, SubpacketData},
    types::{KeyDetails, Tag},
};

use crate::{
    armor::Verbatim,
    failure::{Code, Failure, Result},
    key::Key,
    signature::{self, created, embedded, end_of, expiry, fields},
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
    /// Why a subkey was left out of `subkeys`, if one was.
    pub unsupported_subkey: Option<Failure>,
    /// What describes the primary key, or why nothing does. Every subkey depends on it.
    description: OnceCell<std::result::Result<Vec<Signature>, String>>,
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
            unsupported_subkey: None,
            description: OnceCell::new(),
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
        let mut usable = Vec::new();
        let mut refusal = (self.unsupported_subkey.clone())
            .unwrap_or_else(|| usage.refuse(&self.primary, "it has no ECDH subkey for encryption"));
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

    /// That the primary key has signed `key` at all, whatever the date or hash. This shows that
    /// the file was not altered, and is all that the owner of a secret key needs.
    pub fn require_genuine(&self, key: &Key, code: Code) -> Result {
        self.primary.point()?;
        key.point()?;
        let refuse = |cause| Err(Failure::new(code, cause).about(key));
        match self.subkeys.get(key.fingerprint().as_bytes()) {
            Some((_, signatures)) => {
                let mut bindings = self.on_subkey(key, signatures, SignatureType::SubkeyBinding);
                bindings.next().map_or_else(|| refuse(UNBOUND), |_| Ok(()))
            }
            None => {
                let mut own = self.on_users().flatten().chain(self.on_primary());
                own.next().map_or_else(|| refuse(UNSIGNED), |_| Ok(()))
            }
        }
    }

    /// One of this certificate's keys, if it truly belongs here. It may have expired since.
    fn bound<'a>(&'a self, key: &'a Key, usage: Usage) -> Result<Bound<'a>> {
        let Some((_, signatures)) = self.subkeys.get(key.fingerprint().as_bytes()) else {
            return self.bound_primary(usage);
        };
        key.point()?;
        let of_kind = |kind| self.on_subkey(key, signatures, kind);
        let mut choice = Choice::new(&self.primary, key);
        let binding = choice.newest(of_kind(SignatureType::SubkeyBinding));
        let binding = binding.ok_or_else(|| usage.refuse(key, &choice.explain(UNBOUND)))?;
        if usage == Usage::Signing {
            // Otherwise anyone could adopt a stranger's signing key, and claim its signatures.
            let consents = embedded(binding).filter(|back| {
                back.verify_primary_key_binding(key, &self.primary).is_ok()
                    && expiry(back).is_none_or(|end| end > time::now())
            });
            let mut choice = Choice::new(key, &self.primary);
            if choice.newest(consents).is_none() {
                let cause = "it is not bound to its primary key: it has no valid back-signature";
                return Err(usage.refuse(key, &choice.explain(cause)));
            }
        }
        Ok(Bound {
            key,
            signatures: vec![binding],
            is_revoked: of_kind(SignatureType::SubkeyRevocation).next().is_some(),
        })
    }

    pub fn bound_primary(&self, usage: Usage) -> Result<Bound<'_>> {
        let key = &self.primary;
        key.point()?;
        match self.description.get_or_init(|| self.describe_primary()) {
            Ok(signatures) => Ok(Bound {
                key,
                signatures: signatures.iter().collect(),
                is_revoked: self.is_revoked,
            }),
            Err(cause) => Err(usage.refuse(key, cause)),
        }
    }

    /// The self-signature on the primary user ID, then the one on the key itself.
    fn describe_primary(&self) -> std::result::Result<Vec<Signature>, String> {
        let mut choice = Choice::new(&self.primary, &self.primary);
        let on_users = self.on_users().filter_map(|signatures| {
            let (revocations, bindings): (Vec<_>, Vec<_>) =
                signatures.partition(|found| found.typ() == Some(SignatureType::CertRevocation));
            choice.newest(bindings).filter(|binding| {
                revocations
                    .iter()
                    .all(|revocation| created(revocation) < created(binding))
            })
        });
        let on_user = on_users.max_by_key(|binding| (binding.is_primary(), created(binding)));
        // GnuPG signs the key itself only to name a revoker, and keeps the expiry and the uses on
        // the user IDs. If such a signature could stand alone, cutting those off would lift both.
        let on_key = choice.newest(self.on_primary().filter(|found| {
            fields(found).any(|field| {
                matches!(
                    field,
                    SubpacketData::KeyFlags(_) | SubpacketData::KeyExpirationTime(_)
                )
            })
        }));
        let signatures: Vec<_> = on_user.into_iter().chain(on_key).cloned().collect();
        if signatures.is_empty() {
            return Err(choice.explain(UNSIGNED));
        }
        Ok(signatures)
    }

    /// For each user ID, the primary key's signatures on it that verify.
    fn on_users(&self) -> impl Iterator<Item = impl Iterator<Item = &Signature>> {
        self.users.iter().map(|(id, signatures)| {
            signatures.iter().filter(|found| {
                found
                    .verify_certification(&self.primary, Tag::UserId, &Verbatim(id))
                    .is_ok()
            })
        })
    }

    fn on_primary(&self) -> impl Iterator<Item = &Signature> {
        (self.direct.iter()).filter(|found| found.verify_key(&self.primary).is_ok())
    }

    fn on_subkey<'a>(
        &self,
        key: &Key,
        signatures: &'a [Signature],
        kind: SignatureType,
    ) -> impl Iterator<Item = &'a Signature> {
        signatures.iter().filter(move |found| {
            found.typ() == Some(kind) && found.verify_subkey_binding(&self.primary, key).is_ok()
        })
    }
}

const UNSIGNED: &str = "it has no valid self-signature";
const UNBOUND: &str = "it is not bound to its primary key by a valid signature";

/// Picks among self-signatures that verify, and remembers why it passed one over. Revocations do
/// not come here: they count whatever their flaws.
struct Choice<'k> {
    signer: &'k Key,
    /// When the younger of the signing and the signed key was made.
    earliest: u64,
    flaw: Option<&'static str>,
}

impl<'k> Choice<'k> {
    fn new(signer: &'k Key, signed: &Key) -> Self {
        Self {
            signer,
            earliest: time::seconds(signer.created_at()).max(time::seconds(signed.created_at())),
            flaw: None,
        }
    }

    fn newest<'a>(
        &mut self,
        signatures: impl IntoIterator<Item = &'a Signature>,
    ) -> Option<&'a Signature> {
        let curve = self.signer.point().ok()?.curve();
        let is_valid = |found: &&Signature| {
            let flaw = signature::flaw(found, curve).or(match created(found) {
                made if made < self.earliest => Some("is older than the key"),
                made if made > time::now() => Some("is dated in the future; check the clock"),
                _ => None,
            });
            self.flaw = flaw.or(self.flaw);
            flaw.is_none()
        };
        let valid = signatures.into_iter().filter(is_valid);
        valid.max_by_key(|found| created(found))
    }

    fn explain(&self, refusal: &str) -> String {
        match self.flaw {
            Some(flaw) => format!("{refusal}: one {flaw}"),
            None => refusal.to_owned(),
        }
    }
}

impl<'a> Bound<'a> {
    pub fn find<T>(&self, pick: impl Fn(&'a SubpacketData) -> Option<T>) -> Option<T> {
        let signatures = self.signatures.iter();
        signatures.flat_map(|&found| fields(found)).find_map(pick)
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
