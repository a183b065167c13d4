//! Verification (GB/T 32918.2, section 7).

use std::vec::Vec;

use secant_engine::columns::{Planner, Work};
use secant_engine::{self as engine, Int, Term, scalar};

use super::{Signature, identity_hash, scalar_of_digest};
use crate::{
    Bytes, Curve, Error, Hash, Hasher, PublicKey,
    batch::{by_curve, in_blocks},
    ecdsa::verify::verdict,
};

/// A public key with its owner's identity.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VerifyingKey {
    key: PublicKey,
    hash: Hash,
    z: Bytes,
}

impl VerifyingKey {
    /// A key that hashes with SM3.
    ///
    /// # Errors
    ///
    /// [`Error::NotInScheme`] for an identity of over 8,191 bytes.
    pub fn new(key: &PublicKey, id: &[u8]) -> Result<Self, Error> {
        Self::with_hash(key, id, Hash::Sm3)
    }

    /// As [`new`](Self::new), with another hash.
    pub fn with_hash(key: &PublicKey, id: &[u8], hash: Hash) -> Result<Self, Error> {
        let (key, z) = (key.clone(), identity_hash(key, id, hash)?);
        Ok(Self { key, hash, z })
    }

    /// Starts the digest of a message that comes in pieces.
    pub fn hasher(&self) -> Hasher {
        let mut hasher = self.hash.hasher();
        hasher.update(&self.z);
        hasher
    }

    /// The digest that is signed for a message. It covers the identity and the key.
    pub fn digest(&self, message: &[u8]) -> Bytes {
        let mut hasher = self.hasher();
        hasher.update(message);
        hasher.finalize()
    }

    /// Verifies the signature of a message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] unless this key signed this message under this identity, or
    /// [`Error::CurveMismatch`] if the signature was read for another curve.
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        self.verify_digest(&self.digest(message), signature)
    }

    /// As [`verify`](Self::verify), for what [`digest`](Self::digest) gave.
    pub fn verify_digest(&self, digest: &[u8], signature: &Signature) -> Result<(), Error> {
        verify_digest(&self.key, digest, &signature.0)
    }
}

/// [`VerifyingKey::verify`] for each key, message and signature.
pub fn verify_batch<'a>(
    items: impl IntoIterator<Item = (&'a VerifyingKey, &'a [u8], &'a Signature)>,
) -> Vec<Result<(), Error>> {
    let hashed = |(key, message, signature): (&'a VerifyingKey, _, &'a Signature)| {
        (&key.key, key.digest(message), &signature.0)
    };
    in_blocks(items.into_iter().map(hashed), |block| {
        let items = block.iter();
        verify_digests(&mut items.map(|(key, digest, signature)| (*key, &digest[..], *signature)))
    })
}

type Item<'a> = (&'a PublicKey, &'a [u8], &'a crate::Signature);

/// A signature is valid if s·G + t·P has an x that is `residue` modulo n.
struct Claim {
    /// r + s, which is not 0.
    t: Int,
    /// r − e.
    residue: Int,
}

impl Claim {
    fn new(&(key, digest, signature): &Item) -> Result<Self, Error> {
        key.curve.require_same(&signature.curve)?;
        let (domain, e) = (key.curve.domain(), scalar_of_digest(&key.curve, digest)?);
        let t = scalar::add(domain, &signature.r, &signature.s);
        verdict(!t.is_zero().is_set_vartime())?;
        let residue = scalar::subtract(domain, &signature.r, &e);
        Ok(Self { t, residue })
    }
}

pub(crate) fn verify_digest(
    key: &PublicKey,
    digest: &[u8],
    signature: &crate::Signature,
) -> Result<(), Error> {
    let Claim { t, residue } = Claim::new(&(key, digest, signature))?;
    let (domain, term) = (key.curve.domain(), Term::new(&t, &key.point));
    verdict(engine::sum_has_x_vartime(
        domain,
        &signature.s,
        &[term],
        &residue,
    ))
}

pub(crate) fn verify_digests(items: &mut dyn Iterator<Item = Item>) -> Vec<Result<(), Error>> {
    let serve = |curve: &Curve, items: Vec<Item>| {
        let (planner, mut verdicts) = (Planner::new(curve.domain()), Vec::new());
        let (together, alone) = items.split_at(planner.share(Work::Double, items.len()));
        for run in planner.runs(Work::Double, together.len()) {
            verdicts.extend(verify_run_vartime(&planner, &together[run]));
        }
        let each = |&(key, digest, signature): &Item| verify_digest(key, digest, signature);
        verdicts.extend(alone.iter().map(each));
        verdicts
    };
    by_curve(items, |(key, ..)| &key.curve, serve)
}

fn verify_run_vartime(planner: &Planner, items: &[Item]) -> Vec<Result<(), Error>> {
    let claims = Vec::from_iter(items.iter().map(Claim::new));
    let pairs = claims
        .iter()
        .zip(items)
        .filter_map(|(claim, (key, _, signature))| {
            Some((&signature.s, &claim.as_ref().ok()?.t, &key.point))
        });
    let mut sums = planner.sums_vartime(&Vec::from_iter(pairs)).into_iter();
    let judge = |claim: Result<Claim, Error>| {
        let (residue, sum) = (claim?.residue, sums.next().flatten());
        let x = sum.map(|sum| planner.domain.reduce_coordinate_vartime(&sum.x));
        verdict(x.is_some_and(|x| x.eq_vartime(&residue)))
    };
    claims.into_iter().map(judge).collect()
}
