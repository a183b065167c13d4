//! What each batch command does with one record.

use std::borrow::Cow;

use secant::{Curve, PublicKey, SecretKey};

use super::{record::Record, report::Answer};
use crate::{
    commands::derive::agree,
    failure::Failure,
    signatures::{Signing, Verifying},
};

/// What `--curve` and `--key` supply to records that lack those fields.
pub struct Defaults<K> {
    pub curve: Option<Curve>,
    pub key: Option<K>,
}

impl<K> Defaults<K> {
    /// The curve of a record that has its own key.
    fn curve_for(&self, record: &Record<'_>) -> Result<Curve, Failure> {
        record
            .curve()?
            .or_else(|| self.curve.clone())
            .ok_or_else(|| {
                Failure::error("the record has no curve").advise("add one, or give --curve")
            })
    }

    /// `--key`, for a record that has none. It stays on its curve: one scalar that signs on two
    /// curves can give itself away.
    fn key_for(&self, record: &Record<'_>, curve_of: fn(&K) -> &Curve) -> Result<&K, Failure> {
        let key = self.key.as_ref().ok_or_else(|| {
            Failure::error("the record has no key").advise("add one, or give --key")
        })?;
        match record.curve()? {
            Some(named) if named != *curve_of(key) => Err(Failure::error(format!(
                "the record names {named}, but --key is on {}",
                curve_of(key)
            ))),
            _ => Ok(key),
        }
    }
}

impl Defaults<SecretKey> {
    fn secret_key(&self, record: &Record<'_>) -> Result<Cow<'_, SecretKey>, Failure> {
        let Some(scalar) = record.number("key")? else {
            return self.key_for(record, SecretKey::curve).map(Cow::Borrowed);
        };
        let curve = self.curve_for(record)?;
        SecretKey::from_bytes(curve.clone(), &scalar)
            .map(Cow::Owned)
            .map_err(|error| match PublicKey::from_sec1(curve, &scalar) {
                Ok(_) => secant::Error::SecretKeyRequired,
                Err(_) => error,
            })
            .map_err(|error| Failure::from(error).about("key"))
    }
}

pub fn sign(
    record: &Record<'_>,
    defaults: &Defaults<SecretKey>,
    signing: &Signing,
) -> Result<Answer, Failure> {
    let key = defaults.secret_key(record)?;
    let (digest, hash) = record.digest(key.curve())?;
    Ok(Answer::Signature(Box::new(
        signing.sign(&key, &digest, hash)?,
    )))
}

/// A record whose fields can be read gets a verdict, whatever bytes its key and signature hold.
pub fn verify(
    record: &Record<'_>,
    defaults: &Defaults<PublicKey>,
    verifying: &Verifying,
) -> Result<Answer, Failure> {
    let (curve, key) = match record.hex("key")? {
        Some(point) => {
            let curve = defaults.curve_for(record)?;
            (curve.clone(), PublicKey::from_sec1(curve, &point))
        }
        None => {
            let key = defaults.key_for(record, PublicKey::curve)?;
            (key.curve().clone(), Ok(key.clone()))
        }
    };
    let signature = record.required_hex("signature")?;
    let (digest, _) = record.digest(&curve)?;
    let verdict = key.map_err(Failure::from).and_then(|key| {
        verifying.verify(
            &key,
            &digest,
            &verifying.read(&curve, &signature, record.hint())?,
        )
    });
    Ok(verdict.map_or_else(|failure| Answer::Invalid(failure.cause), |()| Answer::Valid))
}

pub fn derive(record: &Record<'_>, defaults: &Defaults<SecretKey>) -> Result<Answer, Failure> {
    let key = defaults.secret_key(record)?;
    let peer = PublicKey::from_sec1(key.curve().clone(), &record.required_hex("peer")?)
        .map_err(|error| Failure::from(error).about("peer"))?;
    Ok(Answer::Secret(agree(
        &key,
        &peer,
        record.flag("cofactor")?,
    )?))
}
