//! The signatures of a batch, and which of them share a key.

use std::hash::{BuildHasher, RandomState};
use std::vec::Vec;

use secant_engine::{Affine, Domain, Int, columns::Columns};

use crate::ecdsa::{Known, equation::Equation};

/// A signature under a key, with its e in [0, n − 1].
pub(crate) struct Claim<'a> {
    pub key: &'a Affine,
    pub e: Int,
    pub r: &'a Int,
    pub s: &'a Int,
    pub known: &'a Known,
}

/// A claim among others.
pub(super) struct Task<'a> {
    pub claim: &'a Claim<'a>,
    /// Its place among the claims.
    pub index: usize,
    /// Equal keys have the same number, which is below the number of claims.
    pub key: usize,
}

impl Claim<'_> {
    /// The numerators of u₁ and u₂, and their denominator.
    pub(super) fn fractions(&self) -> [&Int; 3] {
        [&self.e, self.r, self.s]
    }

    /// The verdict without columns. After one failure more are likely, and a hint would double the
    /// work of each.
    pub(super) fn verdict_vartime(&self, domain: &Domain, saw_failure: &mut bool) -> bool {
        let Self {
            key,
            e,
            r,
            s,
            known,
        } = self;
        let (equation, key) = (Equation { e, r, s }, (*key, None));
        let Known::Hint(hint) = known else {
            return equation.holds_vartime(domain, key, known);
        };
        if !*saw_failure {
            match equation.hint_confirms_vartime(domain, key, *hint) {
                Some(true) => return true,
                verdict => *saw_failure = verdict.is_some(),
            }
        }
        let is_valid = equation.gives_r_vartime(domain, key);
        *saw_failure |= !is_valid;
        is_valid
    }
}

/// Each u₁, and each u₂.
pub(super) fn quotients_vartime(columns: &Columns, tasks: &[&Task]) -> [Vec<Int>; 2] {
    let fractions = Vec::from_iter(tasks.iter().map(|task| task.claim.fractions()));
    columns.with_scalars(|scalars| scalars.divide_pairs(&fractions))
}

/// The claims with a number for each key: the index of its first claim.
///
/// The keys are hashed by a random multiplier, into a table with open addressing. `HashMap` takes a
/// twentieth of a combination's time.
pub(super) fn tasks_vartime<'a>(claims: &'a [Claim<'a>]) -> Vec<Task<'a>> {
    let bits = claims.len().max(1).ilog2() + 2;
    let (mut firsts, multiplier) = (
        std::vec![None; 1 << bits],
        RandomState::new().hash_one(0) | 1,
    );
    let task = |(index, claim): (usize, &'a Claim)| {
        let [[x], [y]] = [&claim.key.x, &claim.key.y].map(Int::low_words);
        let mut slot = ((x ^ y).wrapping_mul(multiplier) >> (64 - bits)) as usize;
        loop {
            let key = usize::from(*firsts[slot].get_or_insert(index as u16));
            if key == index || claims[key].key.eq_vartime(claim.key) {
                return Task { claim, index, key };
            }
            slot = (slot + 1) % firsts.len();
        }
    };
    assert!(claims.len() <= 1 << u16::BITS);
    claims.iter().enumerate().map(task).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn equal_keys_share_a_number_and_others_do_not() {
        // Swapped coordinates have the same hash.
        let keys = [[1, 2], [2, 1], [1, 3], [2, 1], [1, 2]].map(|pair| {
            let [x, y] = pair.map(Int::from_word);
            Affine { x, y }
        });
        let claims = keys.each_ref().map(|key| Claim {
            key,
            e: Int::ONE,
            r: &Int::ONE,
            s: &Int::ONE,
            known: &Known::Nothing,
        });
        let numbers = Vec::from_iter(tasks_vartime(&claims).iter().map(|task| task.key));
        assert_eq!(numbers, [0, 1, 2, 1, 0]);
    }
}
