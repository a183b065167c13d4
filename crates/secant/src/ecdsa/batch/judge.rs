//! The last step of ordinary verification in a batch, which also notes whether hints were right.

use std::vec::Vec;

use secant_engine::columns::{Columns, Multiples};
use secant_engine::{self as engine, Int, Term};

use super::claim::{Claim, Task, quotients_vartime};
use crate::ecdsa::{Known, hint};

/// Where the verdicts go.
pub(super) struct Judge<'a, 'b> {
    pub columns: &'a Columns<'a>,
    pub verdicts: &'b mut [Option<bool>],
    pub checks_hints: bool,
    /// Whether a claim would have failed a combination.
    pub saw_failure: bool,
}

impl<'a> Judge<'a, '_> {
    /// Adds u₁·G to each u₂·Q, and compares.
    pub(super) fn finish_vartime(&mut self, tasks: &[&Task], u1: &[Int], of_keys: Multiples<'a>) {
        let domain = self.columns.domain;
        let sums = self.columns.plus_base_multiples_vartime(of_keys, u1);
        let has_point =
            |task: &&Task| matches!(task.claim.known, Known::Point(_) | Known::RecoveryId(_));
        let (x, y) = (sums.x(), tasks.iter().any(has_point).then(|| sums.y()));
        let bits =
            (self.checks_hints && !self.saw_failure).then(|| sums.compression_bits_vartime());
        for (at, task @ Task { claim, .. }) in tasks.iter().enumerate() {
            let is_valid = !sums.is_identity_vartime(at)
                && match (claim.known, &y) {
                    (Known::Point(point), Some(y)) => {
                        x[at].eq_vartime(&point.x) && y[at].eq_vartime(&point.y)
                    }
                    // Only a prime curve has recovery ids, so the bit is the lowest of y.
                    (Known::RecoveryId(id), Some(y)) => hint::compressed_vartime(
                        domain, claim.r, id,
                    )
                    .is_some_and(|(stated, bit)| {
                        x[at].eq_vartime(&stated) && y[at].bit_vartime(0) == bit
                    }),
                    _ => domain.reduce_coordinate_vartime(&x[at]).eq_vartime(claim.r),
                };
            self.record_vartime(task, is_valid, bits.as_ref().map(|bits| (&x[at], bits[at])));
        }
    }

    /// Verifies one at a time, with one inversion for all. Claims that a trusted R makes faster are
    /// left open.
    pub(super) fn one_by_one_vartime(&mut self, mut tasks: Vec<&Task>) {
        let domain = self.columns.domain;
        tasks.retain(|task| match task.claim.known {
            Known::Nothing => true,
            Known::Hint(_) => self.checks_hints || self.saw_failure,
            Known::Point(_) | Known::RecoveryId(_) => false,
        });
        let [u1, u2] = quotients_vartime(self.columns, &tasks);
        for (task, (u1, u2)) in tasks.iter().zip(u1.iter().zip(&u2)) {
            let Claim { key, r, known, .. } = task.claim;
            let term = [Term::new(u2, key)];
            if self.saw_failure || matches!(known, Known::Nothing) {
                self.record_vartime(task, engine::sum_has_x_vartime(domain, u1, &term, r), None);
                continue;
            }
            let point = engine::sum_vartime(domain, u1, &term);
            let point =
                point.filter(|point| domain.reduce_coordinate_vartime(&point.x).eq_vartime(r));
            let compressed = (point.as_ref())
                .map(|point| (&point.x, engine::compression_bit_vartime(domain, point)));
            self.record_vartime(task, point.is_some(), compressed);
        }
    }

    /// `found` is the x and the compression bit of the true R, where hints are being checked.
    fn record_vartime(&mut self, task: &Task, is_valid: bool, found: Option<(&Int, bool)>) {
        let (domain, claim) = (self.columns.domain, task.claim);
        self.verdicts[task.index] = Some(is_valid);
        self.saw_failure |= match (claim.known, found) {
            _ if !claim.can_combine(self.columns) => false,
            (Known::Hint(hint), Some((x, bit))) if is_valid => {
                hint::of_compressed_vartime(domain, *x, bit) != Some(hint)
                    && hint::compressed_vartime(domain, claim.r, hint).is_some()
            }
            _ => !is_valid,
        };
    }
}
