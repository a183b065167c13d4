//! u₁·G + u₂·Q for many public scalars and points.

use std::vec::Vec;

use secant_math::Int;
use secant_math::curve::Affine;
use secant_math::field::columns::{BLOCK, Choices};
use secant_math::group::columns::{self, Points, view};
use secant_math::multiply::columns::comb::Rows;

use super::curve::Columns;
use super::planner::{Planner, Work};

/// The entries in a row of [`SharedRows`].
const ROW_LEN: usize = 16;

/// A column of the multiples u₂·Q.
pub struct Multiples<'a>(Points<'a>);

/// The rows of up to [`MAX_POINTS`](Self::MAX_POINTS) points, whose multiples then need no doubling.
pub struct SharedRows(Rows);

impl SharedRows {
    /// The points whose rows are built side by side.
    pub const MAX_POINTS: usize = BLOCK;
}

/// A column of sums.
pub struct Sums<'a> {
    columns: &'a Columns<'a>,
    sums: columns::Sums<'a>,
    count: usize,
}

impl<'a> Columns<'a> {
    /// Each scalar in [1, n − 1] times the point with its index.
    pub fn multiples_vartime<'b>(
        &self,
        planner: &Planner,
        scalars: &[Int],
        point: &dyn Fn(usize) -> &'b Affine,
    ) -> Multiples<'a> {
        let parts = planner.runs(Work::Variable, scalars.len()).map(|run| {
            let points = self.load(run.len(), &|index| point(run.start + index));
            self.mul(&scalars[run], view(&points))
        });
        let parts: Vec<_> = parts.collect();
        Multiples(self.group.join(parts.iter().map(view)))
    }

    /// The rows of `count` points.
    pub fn rows_vartime<'b>(
        &self,
        count: usize,
        point: &dyn Fn(usize) -> &'b Affine,
    ) -> SharedRows {
        let row_count = (self.domain.order_bits()).div_ceil(ROW_LEN.ilog2() as usize + 1);
        let points = self.load(count, point);
        SharedRows(Rows::new_vartime(
            &self.group,
            (view(&points), count),
            ROW_LEN,
            row_count,
        ))
    }

    /// Each scalar in [1, n − 1] times the point of `rows` whose number `owner` gives.
    pub fn multiples_by_rows_vartime(
        &self,
        rows: &SharedRows,
        scalars: &[Int],
        owner: &dyn Fn(usize) -> usize,
    ) -> Multiples<'a> {
        Multiples(
            rows.0
                .mul_vartime(&self.group, &self.domain.n, scalars, owner),
        )
    }

    /// Adds u₁·G to each of the `multiples`, for scalars u₁ in [1, n − 1].
    pub fn plus_base_multiples_vartime(
        &'a self,
        multiples: Multiples<'a>,
        scalars: &[Int],
    ) -> Sums<'a> {
        let rows = self.generator_rows();
        let of_generator = rows.mul_vartime(&self.group, &self.domain.n, scalars, &|_| 0);
        let mut sums = self.group.sums(multiples.0);
        self.group.add(&mut sums, view(&of_generator));
        Sums {
            columns: self,
            sums,
            count: scalars.len(),
        }
    }
}

impl Sums<'_> {
    /// Whether the sum with this index is the identity. Its coordinates then mean nothing.
    #[inline]
    pub fn is_identity_vartime(&self, index: usize) -> bool {
        Choices::is_set_vartime(&self.sums.is_identity, index)
    }

    /// Each x.
    pub fn x(&self) -> Vec<Int> {
        (self.columns.group.field).store(&self.sums.points[0], self.count)
    }

    /// Each y.
    pub fn y(&self) -> Vec<Int> {
        (self.columns.group.field).store(&self.sums.points[1], self.count)
    }

    /// Each compression bit.
    pub fn compression_bits_vartime(&self) -> Vec<bool> {
        (self.columns).compression_bits_vartime(view(&self.sums.points), self.count)
    }
}
