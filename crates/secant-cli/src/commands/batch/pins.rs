//! What the caller states holds for every record. A record may repeat it, and never override it.

use std::{borrow::Cow, fmt::Display};

use ctutils::CtEq;
use secant::{Curve, Error, Hash, PublicKey, SecretKey, text::Buffer};

use super::record::{Digest, Field, Record};
use crate::{failure::Failure, options::require_length_of};

/// A key that `--key` can give, or a record.
pub trait Key: Clone {
    fn curve(&self) -> &Curve;
    fn read(curve: Curve, bytes: &[u8]) -> Result<Self, Error>;
    fn is_same(&self, other: &Self) -> bool;
}

impl Key for PublicKey {
    fn curve(&self) -> &Curve {
        self.curve()
    }

    fn read(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_sec1_lenient(curve, bytes)
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other
    }
}

impl Key for SecretKey {
    fn curve(&self) -> &Curve {
        self.curve()
    }

    fn read(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        Self::from_bytes(curve.clone(), bytes).map_err(|error| {
            let point = PublicKey::from_sec1_lenient(curve, bytes);
            point.map_or(error, |_| Error::SecretKeyRequired)
        })
    }

    fn is_same(&self, other: &Self) -> bool {
        self.to_bytes()[..].ct_eq(&other.to_bytes()[..]).into()
    }
}

/// `--key`, `--curve` and `--hash`.
pub struct Pins<K> {
    key: Option<K>,
    /// With the option that it comes from.
    curve: Option<(Curve, &'static str)>,
    hash: Option<Hash>,
}

impl<K: Key> Pins<K> {
    /// A key pins its curve too: one scalar that signs on two curves can give itself away.
    pub fn new(key: Option<K>, curve: Option<Curve>, hash: Option<Hash>) -> Self {
        let of_key = key.as_ref().map(|key| (key.curve().clone(), "--key"));
        Self {
            curve: of_key.or(curve.map(|curve| (curve, "--curve"))),
            key,
            hash,
        }
    }

    pub fn curve(&self, record: &Record<'_>) -> Result<Curve, Failure> {
        match (&self.curve, record.curve()?) {
            (Some((pinned, option)), Some(stated)) if *pinned != stated => {
                Err(contradiction(&stated, option, pinned))
            }
            (Some((pinned, _)), _) => Ok(pinned.clone()),
            (None, Some(stated)) => Ok(stated),
            (None, None) if record.has(Field::Key) => {
                Err(Failure::error("the record has no curve").advise("add one, or give --curve"))
            }
            (None, None) => Err(no_key()),
        }
    }

    /// The record's key on `curve`. The inner error is that of a key which no pin contradicts, but
    /// which is not valid.
    pub fn key(
        &self,
        record: &Record<'_>,
        curve: &Curve,
    ) -> Result<Result<Cow<'_, K>, Error>, Failure> {
        let read = |bytes: Buffer| K::read(curve.clone(), &bytes);
        match (&self.key, record.hex(Field::Key)?.map(read)) {
            (Some(pinned), None) => Ok(Ok(Cow::Borrowed(pinned))),
            (Some(pinned), Some(Ok(stated))) if pinned.is_same(&stated) => {
                Ok(Ok(Cow::Borrowed(pinned)))
            }
            (Some(_), Some(_)) => Err(Failure::error("the record's key is not the one of --key")),
            (None, Some(stated)) => Ok(stated.map(Cow::Owned)),
            (None, None) => Err(no_key()),
        }
    }

    /// The digest that the record gives or whose message it gives, and the hash that goes with it.
    /// For RFC 6979 the record's hash names the HMAC, and need not have made the digest.
    pub fn digest(
        &self,
        record: &Record<'_>,
        curve: &Curve,
        is_for_rfc_6979: bool,
    ) -> Result<(Digest, Hash), Failure> {
        let stated = record.hash()?;
        let hash = match (self.hash, stated) {
            (Some(pinned), Some(stated)) if pinned != stated => {
                return Err(contradiction(&stated, "--hash", &pinned));
            }
            (pinned, stated) => pinned.or(stated).unwrap_or(curve.default_hash()),
        };
        let digest = record.digest(hash)?;
        if self.hash.is_some() && digest.len() != hash.digest_len() {
            let stated = format!("a digest of {} bytes", digest.len());
            return Err(contradiction(&stated, "--hash", &hash));
        }
        if stated.is_some() && !is_for_rfc_6979 {
            require_length_of(hash, &digest)?;
        }
        curve.check_digest(&digest)?;
        Ok((digest, hash))
    }
}

impl Pins<SecretKey> {
    pub fn secret_key(&self, record: &Record<'_>) -> Result<Cow<'_, SecretKey>, Failure> {
        let key = self.key(record, &self.curve(record)?)?;
        key.map_err(|error| Failure::from(error).about(Field::Key))
    }
}

fn no_key() -> Failure {
    Failure::error("the record has no key").advise("add one, or give --key")
}

fn contradiction(stated: &dyn Display, option: &str, pinned: &dyn Display) -> Failure {
    Failure::error(format!(
        "the record names {stated}, but {option} demands {pinned}"
    ))
}
