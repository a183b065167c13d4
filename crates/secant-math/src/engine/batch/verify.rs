//! The verdicts of many signatures: from one combination where R is known, and otherwise from the
//! point that ordinary verification arrives at.

use std::hash::{BuildHasher, RandomState};
use std::vec::Vec;

use super::sizes::{KEY_ROW_LEN, Work};
use super::{Batch, Bulk, scalars};
use crate::engine::ecdsa::hint_vartime;
use crate::engine::nonce_point::{Equation, Known};
use crate::engine::{Affine, Domain, reduce_coordinate_vartime};
use crate::field::bulk::{BLOCK, Choices};
use crate::group::bulk::{Points, view};
use crate::multiply::bulk::comb::Rows;
use crate::word::Int;

/// A signature under a key, with its e in [0, n − 1].
#[allow(missing_docs)]
pub struct Claim<'a> {
    pub key: &'a Affine,
    pub e: Int,
    pub r: &'a Int,
    pub s: &'a Int,
    pub known: &'a Known,
}

/// What earlier signatures on a curve have shown about the worth of knowing R.
#[derive(Clone, Debug, Default)]
pub struct Combiner {
    /// Whether the last signatures would have failed a combination.
    is_wary: bool,
    /// The signatures that a combination has settled.
    pub combined: u64,
    /// The combinations that failed.
    pub failures: u64,
}

/// Fills a buffer with bytes that no signer can predict, or says that it cannot.
pub type Random<'a> = &'a mut dyn FnMut(&mut [u8]) -> bool;

/// A claim among others.
pub(super) struct Task<'a> {
    pub claim: &'a Claim<'a>,
    /// Its place among the claims.
    pub index: usize,
    /// Equal keys have the same number, which is below the number of claims.
    pub key: usize,
}

impl Batch<'_> {
    /// The verdict of each claim.
    pub fn verify_vartime(
        &self,
        claims: &[Claim],
        combiner: &mut Combiner,
        random: Random,
    ) -> Vec<bool> {
        let mut verdicts = Vec::with_capacity(claims.len());
        for claims in self
            .runs(Work::Combination, claims.len())
            .map(|run| &claims[run])
        {
            let (mut settled, mut saw_failure) = (std::vec![None; claims.len()], false);
            if self.pays(Work::Verification, claims.len()) {
                self.with_columns_vartime(&mut |bulk| {
                    saw_failure = self.settle_vartime(bulk, claims, &mut settled, combiner, random);
                });
            }
            verdicts.extend(settled.into_iter().zip(claims).map(|(verdict, claim)| {
                verdict.unwrap_or_else(|| claim.verdict_vartime(self.domain, &mut saw_failure))
            }));
            combiner.is_wary = saw_failure;
        }
        verdicts
    }

    /// Finds the verdicts for which columns pay, and tells whether a claim fails a combination.
    fn settle_vartime(
        &self,
        bulk: &Bulk,
        claims: &[Claim],
        verdicts: &mut [Option<bool>],
        combiner: &mut Combiner,
        random: Random,
    ) -> bool {
        let tasks = tasks_vartime(claims);
        let with_r = tasks
            .iter()
            .filter(|task| bulk.can_combine(task.claim.known));
        let with_r: Vec<_> = with_r.collect();
        let mut saw_failure = false;
        if !combiner.is_wary && self.pays(Work::Combination, with_r.len()) {
            match bulk.combine_vartime(&with_r, claims.len(), random) {
                Some(valid) => {
                    combiner.combined += valid.len() as u64;
                    valid.into_iter().for_each(|at| verdicts[at] = Some(true));
                }
                None => (saw_failure, combiner.failures) = (true, combiner.failures + 1),
            }
        }

        // The rows have no digits for u₁ = 0.
        let is_open = |task: &&Task| {
            verdicts[task.index].is_none() && !task.claim.e.is_zero().is_set_vartime()
        };
        let open: Vec<_> = tasks.iter().filter(is_open).collect();
        let mut judge = Judge {
            bulk,
            verdicts,
            checks_hints: combiner.is_wary,
            saw_failure,
        };
        self.judge_vartime(&mut judge, open);
        judge.saw_failure
    }

    /// Ordinary verification. A key that signed many gets rows, and so needs no doublings.
    fn judge_vartime(&self, judge: &mut Judge, tasks: Vec<&Task>) {
        let (bulk, order) = (judge.bulk, &self.domain.n);
        let mut uses = std::vec![0; judge.verdicts.len()];
        tasks.iter().for_each(|task| uses[task.key] += 1);
        let (least_uses, row_len) = (self.least_uses_for_rows(), KEY_ROW_LEN);
        let is_repeated = |task: &&Task| uses[task.key] >= least_uses;
        let (mut repeated, others): (Vec<_>, Vec<_>) = tasks.into_iter().partition(is_repeated);

        let others = match self.verifies_in_columns() {
            true => &others[..self.share(Work::Verification, others.len())],
            false => {
                judge.one_by_one_vartime(others);
                &[]
            }
        };
        for tasks in self
            .runs(Work::Verification, others.len())
            .map(|run| &others[run])
        {
            let [u1, u2] = scalars::quotients(self.domain, tasks);
            let parts = self.runs(Work::Variable, tasks.len()).map(|run| {
                let keys = bulk.load(run.len(), &|index| tasks[run.start + index].claim.key);
                bulk.mul(&u2[run], view(&keys))
            });
            let parts: Vec<_> = parts.collect();
            judge.finish_vartime(tasks, &u1, bulk.group.join(parts.iter().map(view)));
        }

        repeated.sort_by_key(|task| task.key);
        let by_key: Vec<_> = repeated.chunk_by(|a, b| a.key == b.key).collect();
        for keys in by_key.chunks(BLOCK) {
            let points = bulk.load(keys.len(), &|index| keys[index][0].claim.key);
            let row_count = order.bits().div_ceil(row_len.ilog2() as usize + 1);
            let rows =
                Rows::new_vartime(&bulk.group, (view(&points), keys.len()), row_len, row_count);
            let tasks = keys.concat();
            for tasks in self.runs(Work::Fixed, tasks.len()).map(|run| &tasks[run]) {
                let owner = |index: usize| keys.partition_point(|of| of[0].key < tasks[index].key);
                let [u1, u2] = scalars::quotients(self.domain, tasks);
                judge.finish_vartime(
                    tasks,
                    &u1,
                    rows.mul_vartime(&bulk.group, order, &u2, &owner),
                );
            }
        }
    }
}

/// Turns multiples of keys into verdicts.
struct Judge<'a, 'b> {
    bulk: &'a Bulk<'a>,
    verdicts: &'b mut [Option<bool>],
    checks_hints: bool,
    /// Whether a claim would have failed a combination.
    saw_failure: bool,
}

impl<'a> Judge<'a, '_> {
    /// Adds u₁·G to each u₂·Q, and compares.
    fn finish_vartime(&mut self, tasks: &[&Task], u1: &[Int], of_keys: Points<'a>) {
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
    fn one_by_one_vartime(&mut self, mut tasks: Vec<&Task>) {
        let Bulk { domain, engine, .. } = self.bulk;
        tasks.retain(|task| match task.claim.known {
            Known::Nothing => true,
            Known::Hint(_) => self.checks_hints || self.saw_failure,
            Known::Point(_) => false,
        });
        let [u1, u2] = scalars::quotients(domain, &tasks);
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

impl Claim<'_> {
    /// The verdict without columns. After one failure more are likely, and a hint would double the
    /// work of each.
    fn verdict_vartime(&self, domain: &Domain, saw_failure: &mut bool) -> bool {
        let Self {
            key,
            e,
            r,
            s,
            known,
        } = self;
        let equation = Equation { e, r, s };
        let Known::Hint(hint) = known else {
            return equation.holds_vartime(domain, key, known);
        };
        if !*saw_failure {
            match equation.hint_confirms_vartime(domain, key, *hint) {
                Some(true) => return true,
                verdict => *saw_failure = verdict.is_some(),
            }
        }
        let is_valid = equation.holds_vartime(domain, key, &Known::Nothing);
        *saw_failure |= !is_valid;
        is_valid
    }
}

/// The claims with a number for each key: the index of its first claim.
///
/// The keys are hashed by a random multiplier, into a table with open addressing. `HashMap` takes a
/// twentieth of a combination's time.
fn tasks_vartime<'a>(claims: &'a [Claim<'a>]) -> Vec<Task<'a>> {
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
