//! Making signatures, as bytes.

use core::ptr;

use crate::formats::{SignatureFormat as Format, SignatureScheme as Scheme};
use crate::{Bytes, Curve, Error, Hash, SecretKey, Signature, batch, bip340, sm2};

/// A key, a digest, and the hash that goes with it. RFC 6979 needs that.
type Item<'a> = (&'a SecretKey, &'a [u8], Option<Hash>);

/// The caller's options.
#[derive(Clone, Copy)]
pub struct Signing {
    scheme: Scheme,
    format: Format,
    deterministic: bool,
    low_s: bool,
}

/// A new signature.
pub struct Made {
    /// In the format that was asked for.
    pub bytes: Bytes,
    /// For ECDSA, the last byte of the hinted format.
    pub hint: Option<u8>,
}

impl Signing {
    /// It fails for an option that the scheme does not have.
    pub fn new(
        scheme: Scheme,
        format: Option<Format>,
        deterministic: bool,
        low_s: bool,
    ) -> Result<Self, Error> {
        scheme.admit(format, low_s)?;
        Ok(Self {
            scheme,
            format: format.unwrap_or(scheme.usual_format()),
            deterministic,
            low_s,
        })
    }

    /// Whether the hash names RFC 6979's HMAC, and need not have made the digest.
    pub fn is_rfc_6979(&self) -> bool {
        self.deterministic && self.scheme == Scheme::Ecdsa
    }

    /// No signature on `curve` is longer.
    pub fn max_len(&self, curve: &Curve) -> usize {
        self.format.max_len(curve)
    }

    /// Signs one digest.
    pub fn sign(&self, item @ (key, digest, _): Item) -> Result<Bytes, Error> {
        let made = match self.scheme {
            Scheme::Ecdsa if self.deterministic => self.encode(
                item,
                key.try_sign_digest_deterministic(digest, hmac_of(item))?,
            ),
            Scheme::Ecdsa => self.encode(item, key.sign_digest(digest)?),
            Scheme::Bip340 => self.by_bip340(&bip340::SigningKey::new(key)?, digest),
            Scheme::Sm2 => self.by_sm2(&sm2::Signer::new(key)?, digest),
        };
        Ok(made?.bytes)
    }

    /// Gives a result for each item, in order.
    pub fn sign_all(&self, items: &[Item], give: &mut dyn FnMut(Result<Made, Error>)) {
        // Neighbours that share a key share its preparation.
        let by_key = items.chunk_by(|a, b| ptr::eq(a.0, b.0));
        match self.scheme {
            Scheme::Ecdsa => self.all_by_ecdsa(items, give),
            Scheme::Bip340 => by_key.for_each(|items| {
                let key = bip340::SigningKey::new(items[0].0);
                for (_, digest, _) in items {
                    give(
                        key.as_ref()
                            .map_err(Error::clone)
                            .and_then(|key| self.by_bip340(key, digest)),
                    );
                }
            }),
            Scheme::Sm2 => by_key.for_each(|items| {
                let key = sm2::Signer::new(items[0].0);
                for (_, digest, _) in items {
                    give(
                        key.as_ref()
                            .map_err(Error::clone)
                            .and_then(|key| self.by_sm2(key, digest)),
                    );
                }
            }),
        }
    }

    fn all_by_ecdsa(&self, items: &[Item], give: &mut dyn FnMut(Result<Made, Error>)) {
        let each = items.iter().map(|&item| (item.0, item.1, hmac_of(item)));
        let signatures = match self.deterministic {
            true => batch::try_sign_digests_deterministic(each),
            false => batch::sign_digests(each.map(|(key, digest, _)| (key, digest))),
        };
        match signatures {
            Ok(all) => {
                (items.iter().zip(all)).for_each(|(&item, each)| give(self.encode(item, each)))
            }
            Err(error) => items.iter().for_each(|_| give(Err(error.clone()))),
        }
    }

    fn encode(&self, (key, digest, _): Item, mut signature: Signature) -> Result<Made, Error> {
        if self.low_s {
            signature = signature.to_low_s();
        }
        Ok(Made {
            bytes: self.format.write_own(key, digest, &signature)?,
            hint: Some(signature.hint().unwrap_or(u8::MAX)),
        })
    }

    fn by_bip340(&self, key: &bip340::SigningKey, message: &[u8]) -> Result<Made, Error> {
        let signature = match self.deterministic {
            true => key.sign_with_aux(message, &[0; 32]),
            false => key.sign(message),
        };
        let bytes = Bytes::new().with(&signature?);
        Ok(Made { bytes, hint: None })
    }

    fn by_sm2(&self, key: &sm2::Signer, digest: &[u8]) -> Result<Made, Error> {
        let mut rng = getrandom::SysRng;
        let signature = key.sign(digest, (!self.deterministic).then_some(&mut rng));
        let bytes = self.format.write(&signature?.0)?;
        Ok(Made { bytes, hint: None })
    }
}

fn hmac_of((key, _, hash): Item) -> Hash {
    hash.unwrap_or(key.curve.default_hash())
}
