//! Many verdicts at once.

use std::vec::Vec;

use secant_engine::columns::{Planner, Work};
use secant_engine::{Affine, Domain, Int};

use super::public::{Claim, is_nonce_point_vartime};
use super::{CURVE, Signature, XOnlyKey};
use crate::combination::{Relation, Stated, combine_vartime, system_random, tasks_vartime};
use crate::{Error, batch::in_blocks, ecdsa::verify::verdict};

type Item<'a> = (&'a XOnlyKey, &'a [u8], &'a Signature);

/// [`XOnlyKey::verify`] for each key, message and signature. See [`Verifier`] for the method.
///
/// ```
/// use secant::{Curve, Error, SecretKey, bip340};
///
/// let key = bip340::SigningKey::new(&SecretKey::generate(Curve::SECP256K1)?)?;
/// let signature = key.sign(b"reading 42")?;
/// let items = [b"reading 42", b"reading 43"].map(|text| (key.public_key(), &text[..], &signature));
/// assert_eq!(bip340::verify_batch(items), [Ok(()), Err(Error::InvalidSignature)]);
/// # Ok::<(), Error>(())
/// ```
pub fn verify_batch<'a>(
    items: impl IntoIterator<Item = (&'a XOnlyKey, &'a [u8], &'a Signature)>,
) -> Vec<Result<(), Error>> {
    Verifier::new().verify(items)
}

/// Verifies one batch after another.
///
/// The signatures are checked together, as one random linear combination. An invalid one passes that with
/// a probability of 2^-128 at most, whatever the others are. If the combination fails, each signature is
/// verified exactly, and the verifier stops combining until it has seen a batch that would have passed.
#[derive(Clone, Debug, Default)]
pub struct Verifier {
    is_wary: bool,
    combined: u64,
}

impl Verifier {
    /// A verifier that has seen no failure.
    pub fn new() -> Self {
        Self::default()
    }

    /// As the function [`verify_batch`].
    pub fn verify<'a>(
        &mut self,
        items: impl IntoIterator<Item = (&'a XOnlyKey, &'a [u8], &'a Signature)>,
    ) -> Vec<Result<(), Error>> {
        in_blocks(items, |block| self.verify_all(&block))
    }

    /// The signatures that combinations have settled. For this project's tests; no stability promise.
    #[doc(hidden)]
    pub fn combined(&self) -> u64 {
        self.combined
    }

    fn verify_all(&mut self, items: &[Item]) -> Vec<Result<(), Error>> {
        let curve = CURVE;
        let planner = Planner::new(curve.domain());
        let mut verdicts = std::vec![false; items.len()];
        for run in planner.runs(Work::Combined, items.len()) {
            let (mut places, mut claims) = (Vec::new(), Vec::with_capacity(run.len()));
            for (place, &(key, message, signature)) in run.clone().zip(&items[run]) {
                if let Some(claim) = Claim::new(key, message, signature) {
                    places.push(place);
                    claims.push(claim);
                }
            }
            for (place, is_valid) in places
                .into_iter()
                .zip(self.judge_vartime(&planner, &claims))
            {
                verdicts[place] = is_valid;
            }
        }
        verdicts.into_iter().map(verdict).collect()
    }

    fn judge_vartime(&mut self, planner: &Planner, claims: &[Claim]) -> Vec<bool> {
        let mut combined = None;
        if !self.is_wary && planner.pays(Work::Combined, claims.len()) {
            let tasks = tasks_vartime(claims);
            planner.with_columns_vartime(&mut |columns| {
                let tasks = Vec::from_iter(&tasks);
                combined = combine_vartime(columns, &tasks, claims.len(), &mut system_random);
            });
        }
        if let Some(valid) = combined {
            // The others have an r that is no point's x. On this curve the search for a root misses none.
            let mut verdicts = std::vec![false; claims.len()];
            self.combined += valid.len() as u64;
            valid.into_iter().for_each(|index| verdicts[index] = true);
            return verdicts;
        }
        let pairs = claims.iter().map(|claim| {
            let [u1, u2, _] = claim.fractions();
            (u1, u2, claim.key())
        });
        let sums = planner.sums_vartime(&Vec::from_iter(pairs));
        let verdicts = sums.iter().zip(claims);
        let verdicts = verdicts.map(|(sum, claim)| is_nonce_point_vartime(sum.as_ref(), &claim.r));
        let verdicts = Vec::from_iter(verdicts);
        self.is_wary = verdicts.contains(&false);
        verdicts
    }
}

impl Relation for Claim<'_> {
    fn key(&self) -> &Affine {
        &self.key.0.point
    }

    fn fractions(&self) -> [&Int; 3] {
        [&self.s, &self.minus_e, &Int::ONE]
    }

    fn point_vartime(&self, domain: &Domain) -> Option<Stated<'_>> {
        // No point of secp256k1 has x = 0.
        let is_usable = domain.is_element_vartime(&self.r) && !self.r.is_zero().is_set_vartime();
        is_usable.then_some(Stated::Compressed(self.r, false))
    }
}
