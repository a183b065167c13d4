//! One key or subkey, which verifies with Secant's ECDSA through the `pgp` crate's traits.

use std::{fmt, io};

use pgp::{
    crypto::{hash::HashAlgorithm, public_key::PublicKeyAlgorithm},
    packet::PubKeyInner,
    ser::Serialize,
    types::{
        EncryptedSecretParams, Fingerprint, KeyDetails, KeyId, KeyVersion, Mpi, Password,
        PlainSecretParams, PublicParams, S2kParams, SecretParams, SignatureBytes, Tag, Timestamp,
        VerifyingKey,
    },
};
use secant::{Curve, PublicKey, SecretKey, Signature};
use zeroize::Zeroizing;

use crate::{
    curves,
    failure::{Code, Failure, Result, to_pgp},
    files::Buffer,
    lock, passwords,
};

/// The S2K type with which GnuPG marks a secret that it has left out, or that is on a card.
const GNU_STUB: u8 = 101;

pub struct Key {
    pub details: PubKeyInner,
    tag: Tag,
    /// A key of another algorithm can stand in a certificate, and fails only if it is needed.
    point: Result<PublicKey>,
    /// The packet's secret part, perhaps encrypted.
    pub secret: Option<Buffer>,
}

impl Key {
    /// Reads the body of any of the four key packets.
    pub fn parse(tag: Tag, body: &[u8]) -> Result<Self> {
        let damaged =
            || Failure::bad_data("a key packet is damaged, or its point is not on its curve");
        let ([version, created @ .., algorithm], mut rest) =
            body.split_first_chunk::<6>().ok_or_else(damaged)?;
        let algorithm = PublicKeyAlgorithm::from(*algorithm);
        if *version != 4 {
            return Err(unsupported(format_args!(
                "a key has version {version}, and only 4 is supported"
            )));
        }
        if algorithm == PublicKeyAlgorithm::ECDH
            && rest.starts_with(&curves::oid_field(&Curve::SECP256K1))
        {
            return Err(unsupported(
                "it has an ECDH key on secp256k1, which is supported for signing only",
            ));
        }
        let parameters = PublicParams::try_from_reader(algorithm, None, &mut rest).map_err(
            |_| match algorithm {
                PublicKeyAlgorithm::ECDSA | PublicKeyAlgorithm::ECDH => damaged(),
                _ => unsupported(format_args!("a key has the algorithm {algorithm:?}")),
            },
        )?;
        let is_secret = matches!(tag, Tag::SecretKey | Tag::SecretSubkey);
        if is_secret && matches!(parameters, PublicParams::Unknown { .. }) {
            // There is no telling where its public part ends.
            return Err(unsupported(format_args!(
                "a secret key has the algorithm {algorithm:?}"
            )));
        }
        if is_secret == rest.is_empty() {
            return Err(damaged());
        }
        let created = Timestamp::from_secs(u32::from_be_bytes(*created));
        let has_secret = !matches!(rest, [] | [254 | 255, _, GNU_STUB, ..]);
        Ok(Self {
            point: point_of(algorithm, &parameters),
            details: PubKeyInner::new(KeyVersion::V4, algorithm, created, None, parameters)
                .map_err(|_| damaged())?,
            secret: has_secret.then(|| Zeroizing::new(rest.to_vec())),
            tag,
        })
    }

    pub fn point(&self) -> Result<&PublicKey> {
        self.point
            .as_ref()
            .map_err(|failure| failure.clone().about(self))
    }

    /// Keeps the secret of another copy of this key.
    pub fn merge(&mut self, copy: Self) {
        if self.secret.is_none() {
            *self = copy;
        }
    }

    /// The scalar, by the first password that fits.
    pub fn unlock(&self, passwords: &[Password]) -> Result<SecretKey> {
        let point = self.point()?;
        let refuse = |code, cause| Failure::new(code, cause).about(self);
        let damaged = || {
            refuse(
                Code::BadData,
                "its secret part is damaged, or does not match its public part",
            )
        };
        let secret = self.secret.as_ref().ok_or_else(damaged)?;
        let plain = match &SecretParams::from_slice(
            secret,
            KeyVersion::V4,
            self.algorithm(),
            self.public_params(),
        ) {
            Ok(SecretParams::Plain(plain)) => plain.clone(),
            Ok(SecretParams::Encrypted(locked)) => {
                passwords::require_affordable(locked.string_to_key_params())
                    .map_err(|failure| failure.about(self))?;
                let cause = match passwords {
                    [] => "it is protected by a password; give --with-key-password",
                    _ => "the password is wrong",
                };
                let unlock = |password| self.open(locked, password);
                (passwords.iter().find_map(unlock))
                    .ok_or_else(|| refuse(Code::KeyIsProtected, cause))?
            }
            Err(_) => return Err(damaged()),
        };
        let scalar = Zeroizing::new(match &plain {
            PlainSecretParams::ECDSA(scalar) => scalar.to_bytes(),
            PlainSecretParams::ECDH(scalar) => scalar.to_bytes(),
            _ => return Err(damaged()),
        });
        // The packet leaves out a scalar's leading zeros.
        let mut padded = Zeroizing::new(vec![0; point.curve().order_bytes()]);
        let zeros = padded.len().checked_sub(scalar.len()).ok_or_else(damaged)?;
        padded[zeros..].copy_from_slice(&scalar);
        // Whoever can edit the file could otherwise have the scalar used on a weaker curve.
        let key = SecretKey::from_bytes(point.curve().clone(), &padded).ok();
        key.filter(|key| key.public_key() == *point)
            .ok_or_else(damaged)
    }

    fn open(
        &self,
        locked: &EncryptedSecretParams,
        password: &Password,
    ) -> Option<PlainSecretParams> {
        let S2kParams::Cfb { .. } = locked.string_to_key_params() else {
            return locked.unlock(password, &self.details, Some(self.tag)).ok();
        };
        let scalar = lock::open(locked, &password.read())?;
        PlainSecretParams::try_from_reader_no_checksum(
            &scalar[..],
            KeyVersion::V4,
            self.algorithm(),
            self.public_params(),
        )
        .ok()
    }
}

fn unsupported(cause: impl fmt::Display) -> Failure {
    Failure::new(Code::UnsupportedAlgorithm, cause)
}

/// The `pgp` crate has a type for each curve, but writes all alike: the OID, then the point.
fn point_of(algorithm: PublicKeyAlgorithm, parameters: &PublicParams) -> Result<PublicKey> {
    let named = match parameters {
        PublicParams::ECDSA(key) => key.curve(),
        PublicParams::ECDH(key) => key.curve(),
        _ => {
            return Err(unsupported(format_args!(
                "its algorithm is {algorithm:?}, not ECDSA or ECDH"
            )));
        }
    };
    let oid = named.oid_str();
    let curve = curves::find(&oid).ok_or_else(|| {
        let name = Curve::from_name(&oid).map_or(named.name(), |curve| curve.name());
        unsupported(format_args!(
            "its curve is not supported: {name} (OID {oid})"
        ))
    })?;
    let point = Mpi::try_from_reader(&parameters.to_bytes()?[1 + named.oid().len()..])?;
    PublicKey::from_sec1(curve, point.as_ref()).map_err(Failure::bad_data)
}

impl VerifyingKey for Key {
    fn verify(
        &self,
        _: HashAlgorithm,
        digest: &[u8],
        signature: &SignatureBytes,
    ) -> pgp::errors::Result<()> {
        let point = self.point().map_err(|failure| to_pgp(failure.message))?;
        let width = point.curve().order_bytes();
        let mut raw = Vec::new();
        if let (PublicKeyAlgorithm::ECDSA, SignatureBytes::Mpis(halves)) =
            (self.algorithm(), signature)
        {
            for half in halves {
                raw.resize(raw.len() + width.saturating_sub(half.len()), 0);
                raw.extend(half.as_ref());
            }
        }
        Signature::from_raw(point.curve().clone(), &raw)
            .and_then(|signature| point.verify_digest(digest, &signature))
            .map_err(to_pgp)
    }
}

/// Implements `KeyDetails` by a field that does.
macro_rules! key_details {
    ($type:ty, $field:ident) => {
        impl KeyDetails for $type {
            fn version(&self) -> KeyVersion {
                self.$field.version()
            }
            fn legacy_key_id(&self) -> KeyId {
                self.$field.legacy_key_id()
            }
            fn fingerprint(&self) -> Fingerprint {
                self.$field.fingerprint()
            }
            fn algorithm(&self) -> PublicKeyAlgorithm {
                self.$field.algorithm()
            }
            fn created_at(&self) -> Timestamp {
                self.$field.created_at()
            }
            fn legacy_v3_expiration_days(&self) -> Option<u16> {
                None
            }
            fn public_params(&self) -> &PublicParams {
                self.$field.public_params()
            }
        }
    };
}

pub(crate) use key_details;

key_details!(Key, details);

/// The public part.
impl Serialize for Key {
    fn to_writer<W: io::Write>(&self, writer: &mut W) -> pgp::errors::Result<()> {
        self.details.to_writer(writer)
    }

    fn write_len(&self) -> usize {
        self.details.write_len()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if matches!(self.tag, Tag::PublicKey | Tag::SecretKey) {
            "key"
        } else {
            "subkey"
        };
        write!(f, "{kind} {:X}", self.fingerprint())
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
