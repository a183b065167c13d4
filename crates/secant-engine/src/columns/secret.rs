//! Multiples by many secret scalars, in constant time.

use std::vec::Vec;

use secant_math::curve::Affine;
use secant_math::declassify;
use secant_math::group::columns::view;
use secant_math::word::{Int, Wiped};

use super::planner::{Planner, Work};
use crate::{multiples, scalar};

impl Planner<'_> {
    /// [`multiples::mul_base`] for each scalar.
    pub fn mul_base(&self, scalars: &[&Int]) -> Vec<Affine> {
        let (share, mut points) = (self.share(Work::Fixed, scalars.len()), Vec::new());
        if share > 0 {
            self.with_columns(&mut |columns| {
                for run in self.runs(Work::Fixed, share) {
                    let multiples =
                        columns.mul_base(&gathered(scalars[run.clone()].iter().copied()));
                    points.extend(columns.store(view(&multiples), run.len()));
                }
            });
            declassify(&mut points[..]);
        }
        let alone = |k: &&Int| multiples::mul_base(self.domain, k);
        points.extend(scalars[share..].iter().map(alone));
        points
    }

    /// [`multiples::mul_to_x`] for each scalar and point. The results are secret.
    pub fn mul_to_x(&self, items: &[(&Int, &Affine)], cofactor: bool) -> Wiped<Int> {
        let (domain, share) = (self.domain, self.share(Work::Variable, items.len()));
        let mut xs = Wiped(Vec::with_capacity(items.len()));
        if share > 0 {
            self.with_columns(&mut |columns| {
                for items in self.runs(Work::Variable, share).map(|run| &items[run]) {
                    let mut scalars = gathered(items.iter().map(|item| item.0));
                    if cofactor && domain.cofactor() > 1 {
                        for k in scalars.iter_mut() {
                            *k = scalar::times_cofactor(domain, k);
                        }
                    }
                    let points = columns.load(items.len(), &|index| items[index].1);
                    let [x, _] = columns.mul(&scalars, view(&points));
                    xs.0.extend_from_slice(&Wiped(columns.group.field.store(&x, items.len())));
                }
            });
        }
        let alone = |(k, point): &(&Int, &Affine)| {
            multiples::mul_to_x(crate::Wipe::AT_ONCE, domain, k, point, cofactor)
        };
        xs.0.extend(items[share..].iter().map(alone));
        xs
    }
}

fn gathered<'a>(scalars: impl ExactSizeIterator<Item = &'a Int>) -> Wiped<Int> {
    Wiped(scalars.copied().collect())
}
