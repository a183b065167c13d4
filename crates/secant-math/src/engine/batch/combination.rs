//! Many signatures whose R is known, as one equation: Σ z·(u₁G + u₂Q − R) is the identity, for
//! random multipliers z.
//!
//! Valid signatures with the right R always pass. If one bracket is not the identity it has the prime
//! order n, since Q and R do. Then at most one of the 2^128 values of its z passes, since they differ
//! modulo n.

use std::vec::Vec;

use super::claim::Task;
use super::{Bulk, scalars};
use crate::engine::nonce_point::Known;
use crate::engine::{Affine, is_high_vartime, negate_scalar, reduce_wide};
use crate::group::bulk::{Records, view};
use crate::multiply::bulk::buckets::{Signed, Windows, window_sums_vartime};
use crate::word::{Int, Word};

const MULTIPLIER_BYTES: usize = 16;
/// From here on n exceeds 2^129, and so the multipliers, between −2^127 and 2^127, differ modulo n.
const LEAST_ORDER_BITS: usize = 130;
/// The random bytes behind the point that the buckets start at.
const START_BYTES: usize = 32;

/// Fills a buffer with bytes that no signer can predict, or says that it cannot.
pub type Random<'a> = &'a mut dyn FnMut(&mut [u8]) -> bool;

impl Bulk<'_> {
    /// Whether a signature of which so much is known can be part of a combination.
    pub(super) fn can_combine(&self, known: &Known) -> bool {
        self.domain.order_bits() >= LEAST_ORDER_BITS
            && match known {
                Known::Nothing => false,
                Known::Hint(_) => self.can_follow_hints(),
                Known::Point(_) => true,
            }
    }

    /// The indices of the tasks that have an R, if all of those are valid with it. The numbers of
    /// the keys are below `key_bound`.
    pub(super) fn combine_vartime(
        &self,
        tasks: &[&Task],
        key_bound: usize,
        random: Random,
    ) -> Option<Vec<usize>> {
        let (domain, group) = (self.domain, &self.group);
        let mut bytes = std::vec![0; START_BYTES + MULTIPLIER_BYTES * tasks.len()];
        random(&mut bytes).then_some(())?;
        let (start, multipliers) = bytes.split_at(START_BYTES);

        // The points are each R in the order of the tasks, and then the different keys.
        let (mut keys, mut key_places) = (Vec::new(), std::vec![None; key_bound]);
        for task in tasks {
            key_places[task.key].get_or_insert_with(|| {
                keys.push(task.claim.key);
                keys.len() - 1
            });
        }
        let mut points = Records::new(group, tasks.len() + keys.len());
        let has_r = self.place_nonce_points_vartime(tasks, &mut points);
        let loaded = self.load(keys.len(), &|index| keys[index]);
        points.scatter(view(&loaded), tasks.len()..tasks.len() + keys.len());

        // A task without an R has the multiplier 0, which leaves it out.
        let multipliers = multipliers.as_chunks().0.iter().zip(&has_r);
        let mut terms = Vec::with_capacity(tasks.len() + keys.len());
        terms.extend(multipliers.map(multiplier));
        let key_of = |task: &Task| key_places[task.key].unwrap_or(0);
        let (g, of_keys) = scalars::combined(self, tasks, &terms, (keys.len(), &key_of));
        terms.extend(of_keys.iter().enumerate().map(|sum| self.spread(sum)));

        // The equation holds if the terms add up to g·G, and so the buckets to that and their starts.
        let windows = Windows::new(terms.len(), domain.order_bytes());
        let start = reduce_wide(domain, start);
        let shape = [windows.start_weight(), windows.width, windows.count];
        let expected = scalars::plus_series(domain, &g, &start, shape);
        let [start, expected] = [&start, &expected].map(|k| self.base_multiple_vartime(k));
        let (start, expected) = (start?, expected?);

        let start = self.load(1, &|_| &start);
        let sums = window_sums_vartime(group, &windows, (&terms, &points), view(&start))?;
        let sums = self.store(view(&sums), windows.count);
        let total = self.engine.horner_vartime(&sums, windows.width)?;
        let valid = tasks.iter().zip(has_r).filter(|&(_, has_r)| has_r);
        total
            .eq_vartime(&expected)
            .then(|| valid.map(|(task, _)| task.index).collect())
    }

    /// Puts each task's R in the place of its own number, and tells which tasks have one. The other
    /// places get a point of the group too, since a lane that is idle adds the first.
    fn place_nonce_points_vartime(&self, tasks: &[&Task], points: &mut Records) -> Vec<bool> {
        let (mut has_r, mut given, mut wanted) =
            (std::vec![false; tasks.len()], Vec::new(), Vec::new());
        for (place, Task { claim, .. }) in tasks.iter().enumerate() {
            match claim.known {
                Known::Point(point) => {
                    has_r[place] = true;
                    given.push((place, point));
                }
                &Known::Hint(hint) => wanted.extend(self.wanted_vartime(claim.r, hint, place)),
                Known::Nothing => {}
            }
        }
        self.follow_hints_vartime(wanted, points, &mut has_r);
        if !has_r[0] {
            given.push((0, self.domain.generator()));
        }
        let loaded = self.load(given.len(), &|index| given[index].1);
        points.scatter(view(&loaded), given.iter().map(|&(place, _)| place));
        has_r
    }

    /// A scalar as ±(k + m·n) with k below n/2, where m varies with the `number` of its term so that
    /// the top window has all sizes of digit.
    fn spread(&self, (number, k): (usize, &Int)) -> Signed {
        let domain = self.domain;
        let negative = is_high_vartime(domain, k);
        let size = if negative {
            negate_scalar(domain, k)
        } else {
            *k
        };
        let spare_bits = 8 * domain.order_bytes() - domain.order_bits();
        let size = match number % (1 << spare_bits.saturating_sub(1)) {
            0 => size,
            m => size.plus(&domain.order().times_word(m as Word)),
        };
        Signed { size, negative }
    }

    fn base_multiple_vartime(&self, k: &Int) -> Option<Affine> {
        (!k.is_zero().is_set_vartime()).then(|| self.engine.mul_base(k).0)
    }
}

/// One of ±1, …, ±2^127 if the signature is used, and otherwise 0.
fn multiplier((bytes, &is_used): (&[u8; MULTIPLIER_BYTES], &bool)) -> Signed {
    let bits = u128::from_le_bytes(*bytes);
    let size = if is_used { (bits >> 1) + 1 } else { 0 };
    Signed {
        size: Int::from_words(&[size as u64, (size >> 64) as u64]),
        negative: bits % 2 == 1,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The bound on errors needs 2^128 different multipliers, none of them 0.
    #[test]
    fn every_random_bit_counts_in_a_multiplier() {
        let of = |bits: u128, is_used| {
            let Signed { size, negative } = multiplier((&bits.to_le_bytes(), &is_used));
            let [low, high] = size.low_words().map(u128::from);
            (negative, low | (high << 64))
        };
        assert_eq!([of(0, true), of(1, true)], [(false, 1), (true, 1)]);
        for bit in 0..127 {
            assert_eq!(of(2 << bit, true), (false, (1 << bit) + 1));
        }
        assert_eq!([of(!0, true), of(!0, false)], [(true, 1 << 127), (true, 0)]);
    }
}
