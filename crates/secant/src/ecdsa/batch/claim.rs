//! The signatures of a batch.

use std::vec::Vec;

use secant_engine::{Affine, Domain, Int, columns::Columns};

use crate::combination::{self, Relation, Stated};
use crate::ecdsa::{Known, equation::Equation, hint};

/// A signature under a key, with its e in [0, n − 1].
pub(crate) struct Claim<'a> {
    pub key: &'a Affine,
    pub e: Int,
    pub r: &'a Int,
    pub s: &'a Int,
    pub known: Known<'a>,
}

pub(super) type Task<'a> = combination::Task<'a, Claim<'a>>;

impl Relation for Claim<'_> {
    fn key(&self) -> &Affine {
        self.key
    }

    fn fractions(&self) -> [&Int; 3] {
        [&self.e, self.r, self.s]
    }

    #[inline]
    fn point_vartime(&self, domain: &Domain) -> Option<Stated<'_>> {
        match self.known {
            Known::Nothing => None,
            Known::Hint(hint) | Known::RecoveryId(hint) => {
                let (x, bit) = hint::compressed_vartime(domain, self.r, hint)?;
                Some(Stated::Compressed(x, bit))
            }
            Known::Point(point) => Some(Stated::Whole(point)),
        }
    }
}

impl Claim<'_> {
    /// Whether enough is known of R for it to be part of a combination.
    pub(super) fn can_combine(&self, columns: &Columns) -> bool {
        columns.domain.order_bits() >= combination::LEAST_ORDER_BITS
            && match self.known {
                Known::Nothing => false,
                Known::Hint(_) | Known::RecoveryId(_) => columns.can_decompress(),
                Known::Point(_) => true,
            }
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
        let Known::Hint(hint) = *known else {
            return equation.holds_vartime(domain, key, *known);
        };
        if !*saw_failure {
            match equation.hint_confirms_vartime(domain, key, hint) {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combination::tasks_vartime;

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
            known: Known::Nothing,
        });
        let numbers = Vec::from_iter(tasks_vartime(&claims).iter().map(|task| task.key));
        assert_eq!(numbers, [0, 1, 2, 1, 0]);
    }
}
