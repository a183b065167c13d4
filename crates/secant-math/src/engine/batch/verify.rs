//! The verdicts of many signatures: from one combination where R is known, and otherwise from the
//! point that ordinary verification arrives at.

use std::vec::Vec;

use super::claim::{Claim, Task, tasks_vartime};
use super::combination::Random;
use super::judge::Judge;
use super::sizes::{KEY_ROW_LEN, Work};
use super::{Batch, Bulk, scalars};
use crate::field::bulk::BLOCK;
use crate::group::bulk::view;
use crate::multiply::bulk::comb::Rows;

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
            let [u1, u2] = scalars::quotients(bulk, tasks);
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
                let [u1, u2] = scalars::quotients(bulk, tasks);
                judge.finish_vartime(
                    tasks,
                    &u1,
                    rows.mul_vartime(&bulk.group, order, &u2, &owner),
                );
            }
        }
    }
}
