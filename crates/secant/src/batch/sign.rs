//! Signatures.

use std::vec::Vec;

use rand_core::TryCryptoRng;
use secant_engine::{self as engine, Int, Wipe, columns::Planner, word::Wiped};
use zeroize::Zeroizing;

use super::{by_curve, try_in_blocks};
use crate::ecdsa::{batch::sign_all, rfc6979};
use crate::{Curve, Error, Hash, SecretKey, Signature, bytes::Scratch, depth, hedged, secretly};

/// [`SecretKey::sign`] for each key and message.
pub fn sign<'a>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a [u8])>,
) -> Result<Vec<Signature>, Error> {
    let hashed = |(key, message): (&'a SecretKey, _)| (key, key.curve.default_digest(message));
    try_in_blocks(items.into_iter().map(hashed), |block| {
        sign_digests(block.iter().map(|(key, digest)| (*key, &digest[..])))
    })
}

/// [`SecretKey::sign_digest`] for each key and digest. One digest that is refused fails them all.
pub fn sign_digests<'a>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a [u8])>,
) -> Result<Vec<Signature>, Error> {
    sign_digests_with_rng(items, &mut getrandom::SysRng)
}

/// [`SecretKey::sign_digest_with_rng`] for each key and digest. It draws fresh bytes once, and mixes
/// each item's place into them.
pub fn sign_digests_with_rng<'a, R>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a [u8])>,
    rng: &mut R,
) -> Result<Vec<Signature>, Error>
where
    R: TryCryptoRng + ?Sized,
{
    secretly(depth::SCHEMES, || {
        let fresh = hedged::fresh(rng)?;
        let mut signatures = try_in_blocks((0..).zip(items), |block| {
            let (items, mut refusal) = (block.into_iter(), Ok(()));
            let mut items = items
                .map_while(|(place, (key, digest))| Item::new(key, digest, place, &mut refusal));
            let signatures = sign_hedged(&mut items, &fresh);
            refusal.map(|()| signatures)
        })?;
        signatures
            .iter_mut()
            .for_each(Signature::lower_s_where_usual);
        Ok(signatures)
    })
}

/// [`SecretKey::try_sign_digest_deterministic`] for each key, digest and hash. One that is refused
/// fails them all.
pub fn try_sign_digests_deterministic<'a>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a [u8], Hash)>,
) -> Result<Vec<Signature>, Error> {
    try_in_blocks(items, |block| {
        let (items, mut refusal) = (block.into_iter(), Ok(()));
        let mut items =
            items.map_while(|(key, digest, hash)| Item::new(key, digest, hash, &mut refusal));
        let signatures = sign_deterministic(&mut items);
        refusal.map(|()| signatures)
    })
}

/// [`SecretKey::sign_digest_deterministic`] for each key, digest and hash.
pub fn sign_digests_deterministic<'a>(
    items: impl IntoIterator<Item = (&'a SecretKey, &'a [u8], Hash)>,
) -> Vec<Signature> {
    let items = items.into_iter();
    sign_deterministic(&mut items.map(|(key, digest, hash)| Item {
        key,
        e: key.curve.scalar_of_digest_or_message(digest, hash),
        extra: hash,
    }))
}

/// `extra` is what the nonce depends on beside the key and the digest.
struct Item<'a, T> {
    key: &'a SecretKey,
    e: Int,
    extra: T,
}

impl<'a, T> Item<'a, T> {
    /// `None` for a digest that is refused, with the cause in `refusal`.
    fn new(
        key: &'a SecretKey,
        digest: &[u8],
        extra: T,
        refusal: &mut Result<(), Error>,
    ) -> Option<Self> {
        let e = key.curve.scalar_of_digest(digest);
        let e = e.map_err(|error| *refusal = Err(error)).ok()?;
        Some(Self { key, e, extra })
    }
}

fn sign_hedged(
    items: &mut dyn Iterator<Item = Item<u64>>,
    fresh: &Scratch<{ hedged::FRESH_BYTES }>,
) -> Vec<Signature> {
    let with_nonces = |item: &Item<u64>, take: Take| {
        let mut fresh = fresh.clone();
        for (byte, place) in fresh.0.iter_mut().zip(item.extra.to_le_bytes()) {
            *byte ^= place;
        }
        take(&mut hedged::nonces(
            hedged::ECDSA,
            item.key,
            &item.e,
            &fresh.0,
        ));
    };
    let serve = |curve: &Curve, items: Vec<_>| sign_on(curve, &items, with_nonces);
    by_curve(items, |item| &item.key.curve, serve)
}

fn sign_deterministic(items: &mut dyn Iterator<Item = Item<Hash>>) -> Vec<Signature> {
    secretly(depth::SCHEMES, || {
        let with_nonces = |item: &Item<Hash>, take: Take| {
            take(&mut rfc6979::nonces(
                item.key,
                &item.e,
                item.extra.routines(),
            ));
        };
        let serve = |curve: &Curve, items: Vec<_>| sign_on(curve, &items, with_nonces);
        by_curve(items, |item| &item.key.curve, serve)
    })
}

/// Draws from an item's candidates for the nonce.
type Take<'a> = &'a mut dyn FnMut(&mut dyn FnMut() -> Zeroizing<Int>);

/// Signs with each item's first candidate that is in range. On a toy curve that may give r or s = 0,
/// and then the item is signed alone, from its first candidate again.
fn sign_on<T>(
    curve: &Curve,
    items: &[Item<T>],
    with_nonces: impl Fn(&Item<T>, Take),
) -> Vec<Signature> {
    let domain = curve.domain();
    let mut nonces = Wiped(std::vec![Int::ZERO; items.len()]);
    for (item, nonce) in items.iter().zip(&mut *nonces) {
        with_nonces(item, &mut |candidates| {
            *nonce = *candidates();
            while !engine::scalar::is_scalar(domain, nonce) {
                *nonce = *candidates();
            }
        });
    }
    let scalars = items.iter().zip(&*nonces);
    let scalars = scalars.map(|(item, nonce)| [&*item.key.scalar, nonce, &item.e]);
    let signed = sign_all(&Planner::new(domain), &scalars.collect::<Vec<_>>());

    let mut signatures = Vec::with_capacity(items.len());
    for (item, signed) in items.iter().zip(signed) {
        match signed {
            Some(signed) => signatures.push(item.key.signature(signed)),
            None => with_nonces(item, &mut |candidates| {
                signatures.push(item.key.sign_with_first_usable(
                    Wipe::AT_ONCE,
                    &item.e,
                    candidates,
                ));
            }),
        }
    }
    signatures
}
