//! The last step of ordinary verification in a batch, which also notes whether hints were right.

use std::vec::Vec;

use super::claim::{Claim, Task};
use super::{Bulk, scalars};
use crate::engine::ecdsa::hint_vartime;
use crate::engine::nonce_point::Known;
use crate::engine::reduce_coordinate_vartime;
use crate::field::bulk::Choices;
use crate::group::bulk::{Points, view};
use crate::word::Int;

/// Where the verdicts go.
pub(super) struct Judge<'a, 'b> {
    pub bulk: &'a Bulk<'a>,
    pub verdicts: &'b mut [Option<bool>],
    pub checks_hints: bool,
    /// Whether a claim would have failed a combination.
    pub saw_failure: bool,
}

impl<'a> Judge<'a, '_> {
    /// Adds u₁·G to each u₂·Q, and compares.
    pub(super) fn finish_vartime(&mut self, tasks: &[&Task], u1: &[Int], of_keys: Points<'a>) {
        let (Bulk { domain, group, .. }, count) = (self.bulk, tasks.len());
        let rows = self.bulk.generator_rows();
        let of_generator = rows.mul_vartime(group, &domain.n, u1, &|_| 0);
        let mut sums = group.sums(of_keys);
        group.add(&mut sums, view(&of_generator));

        let x = group.field.store(&sums.points[0], count);
        let has_point = |task: &&Task| matches!(task.claim.known, Known::Point(_));
        let y = (tasks.iter().any(has_point)).then(|| group.field.store(&sums.points[1], count));
        let bits = (self.checks_hints && !self.saw_failure)
            .then(|| self.bulk.compression_bits(view(&sums.points)));
        for (at, task @ Task { claim, .. }) in tasks.iter().enumerate() {
            let is_valid = !Choices::is_set_vartime(&sums.is_identity, at)
                && match (claim.known, &y) {
                    (Known::Point(point), Some(y)) => {
                        x[at].eq_vartime(&point.x) && y[at].eq_vartime(&point.y)
                    }
                    _ => reduce_coordinate_vartime(domain, &x[at]).eq_vartime(claim.r),
                };
            let bit = bits.as_ref().map(|bits| Choices::is_set_vartime(bits, at));
            self.record_vartime(task, is_valid, bit.map(|bit| (&x[at], bit)));
        }
    }

    /// Verifies with the single engine and one inversion for all. Claims that a trusted R makes
    /// faster are left open.
    pub(super) fn one_by_one_vartime(&mut self, mut tasks: Vec<&Task>) {
        let Bulk { domain, engine, .. } = self.bulk;
        tasks.retain(|task| match task.claim.known {
            Known::Nothing => true,
            Known::Hint(_) => self.checks_hints || self.saw_failure,
            Known::Point(_) => false,
        });
        let [u1, u2] = scalars::quotients(self.bulk, &tasks);
        for (task, (u1, u2)) in tasks.iter().zip(u1.iter().zip(&u2)) {
            let Claim { key, r, known, .. } = task.claim;
            if self.saw_failure || matches!(known, Known::Nothing) {
                self.record_vartime(task, engine.sum_has_x_vartime(u1, u2, key, r), None);
                continue;
            }
            let point = engine.sum_vartime(u1, u2, key);
            let point =
                point.filter(|point| reduce_coordinate_vartime(domain, &point.x).eq_vartime(r));
            let compressed = point
                .as_ref()
                .map(|point| (&point.x, engine.compression_bit_vartime(point)));
            self.record_vartime(task, point.is_some(), compressed);
        }
    }

    /// `found` is the x and the compression bit of the true R, where hints are being checked.
    fn record_vartime(&mut self, task: &Task, is_valid: bool, found: Option<(&Int, bool)>) {
        let (bulk, claim) = (self.bulk, task.claim);
        self.verdicts[task.index] = Some(is_valid);
        self.saw_failure |= match (claim.known, found) {
            (known, _) if !bulk.can_combine(known) => false,
            (&Known::Hint(hint), Some((x, bit))) if is_valid => {
                hint_vartime(bulk.domain, *x, bit) != Some(hint)
                    && bulk.wanted_vartime(claim.r, hint, 0).is_some()
            }
            _ => !is_valid,
        };
    }
}
