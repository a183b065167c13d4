//! Verdicts.

use std::vec::Vec;

use secant_engine::{self as engine, columns::Planner};

use super::{by_curve, in_blocks};
use crate::ecdsa::batch::{Claim, Combiner, verify_all_vartime};
use crate::{
    Curve, Error, PublicKey, Signature, combination::system_random, ecdsa::verify::verdict,
};

/// The curves whose failures a verifier remembers.
const MAX_CURVES: usize = 100;

type Item<'a> = (&'a PublicKey, &'a [u8], &'a Signature);

/// [`PublicKey::verify`] for each key, message and signature.
pub fn verify<'a>(
    items: impl IntoIterator<Item = (&'a PublicKey, &'a [u8], &'a Signature)>,
) -> Vec<Result<(), Error>> {
    Verifier::new().verify(items)
}

/// [`PublicKey::verify_digest`] for each key, digest and signature.
pub fn verify_digests<'a>(
    items: impl IntoIterator<Item = (&'a PublicKey, &'a [u8], &'a Signature)>,
) -> Vec<Result<(), Error>> {
    Verifier::new().verify_digests(items)
}

/// Verifies one batch after another.
///
/// Signatures that have a [hint](Signature::hint) are checked together, as one random linear
/// combination. An invalid one passes that with a probability of 2^-128 at most. If the combination
/// fails, each signature is verified exactly, and the combination was wasted. So a verifier stops
/// combining on that curve until it has seen a batch that would have passed. Its verdicts never depend on that.
///
/// ```
/// use secant::{Curve, Error, SecretKey, batch::Verifier};
///
/// let key = SecretKey::generate(Curve::P256)?;
/// let (public, signature) = (key.public_key(), key.sign(b"reading 42")?);
/// let items = [b"reading 42", b"reading 43"].map(|message| (&public, &message[..], &signature));
/// assert_eq!(Verifier::new().verify(items), [Ok(()), Err(Error::InvalidSignature)]);
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Verifier(Vec<(Curve, Combiner)>);

impl Verifier {
    /// A verifier that has seen no failure.
    pub fn new() -> Self {
        Self::default()
    }

    /// As the function [`verify`].
    pub fn verify<'a>(
        &mut self,
        items: impl IntoIterator<Item = (&'a PublicKey, &'a [u8], &'a Signature)>,
    ) -> Vec<Result<(), Error>> {
        let hashed = |(key, message, signature): Item<'a>| {
            (key, key.curve.default_digest(message), signature)
        };
        in_blocks(items.into_iter().map(hashed), |block| {
            let items = block.iter();
            self.verify_digests(
                items.map(|(key, digest, signature)| (*key, &digest[..], *signature)),
            )
        })
    }

    /// As the function [`verify_digests`].
    pub fn verify_digests<'a>(
        &mut self,
        items: impl IntoIterator<Item = (&'a PublicKey, &'a [u8], &'a Signature)>,
    ) -> Vec<Result<(), Error>> {
        self.verify_all(&mut items.into_iter())
    }

    /// The signatures that combinations have settled, and the combinations that have failed. For
    /// this project's tests; no stability promise.
    #[doc(hidden)]
    pub fn counts(&self) -> (u64, u64) {
        let sum = |count: fn(&Combiner) -> u64| self.0.iter().map(|(_, each)| count(each)).sum();
        (sum(|each| each.combined), sum(|each| each.failures))
    }

    fn combiner(&mut self, curve: &Curve) -> &mut Combiner {
        let known = self.0.iter().position(|(known, _)| known == curve);
        let index = known.unwrap_or_else(|| {
            // A stream of new custom curves must not be kept for ever.
            if self.0.len() == MAX_CURVES {
                self.0.remove(0);
            }
            self.0.push((curve.clone(), Combiner::default()));
            self.0.len() - 1
        });
        &mut self.0[index].1
    }

    fn verify_all(&mut self, items: &mut dyn Iterator<Item = Item>) -> Vec<Result<(), Error>> {
        let serve = |curve: &Curve, items: Vec<Item>| {
            let domain = curve.domain();
            let mut claims = Vec::with_capacity(items.len());
            let check = |(_, digest, signature): &Item| {
                curve.require_same(&signature.curve)?;
                curve.check_digest(digest)
            };
            let matched = items.iter().filter(|item| check(item).is_ok());
            claims.extend(matched.map(|(key, digest, signature)| Claim {
                key: &key.point,
                e: engine::scalar::reduce_leftmost(domain, digest),
                r: &signature.r,
                s: &signature.s,
                known: signature.known.get(),
            }));
            let verdicts = verify_all_vartime(
                &Planner::new(domain),
                &claims,
                self.combiner(curve),
                &mut system_random,
            );
            let mut verdicts = verdicts.into_iter();
            let result = |item: &Item| {
                check(item)?;
                verdict(verdicts.next() == Some(true))
            };
            items.iter().map(result).collect()
        };
        by_curve(items, |(key, ..)| &key.curve, serve)
    }
}
