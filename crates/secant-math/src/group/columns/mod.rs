//! Columns of affine points on any curve. A column shares one inversion, which makes a sum cost
//! 5M + S where projective coordinates take 8M + 3S.

mod jacobian;
#[cfg(x86_backends)]
mod jacobian_lanes;
mod records;

use core::cell::OnceCell;
use core::ops::Range;
use std::vec::Vec;

#[cfg(x86_backends)]
pub use jacobian_lanes::JacobianLanes;
pub use records::Records;

use crate::field::columns::{Choices, Column, ColumnField, Difference, Line};
use crate::word::Int;

/// The x and the y of points other than the identity.
pub type Points<'a> = [Column<'a>; 2];
/// The same, borrowed.
pub type View<'a> = [&'a [Line]; 2];

/// Borrows points.
pub fn view<'a>([x, y]: &'a Points) -> View<'a> {
    [x, y]
}

/// Running sums, which may be the identity.
pub struct Sums<'a> {
    /// The sums. Any point of odd order stands in for the identity.
    pub points: Points<'a>,
    /// Where a sum is the identity.
    pub is_identity: Vec<Choices>,
}

/// The odd multiples of a point that a table holds: five bits per addition.
pub const TABLE_LEN: usize = 16;

/// Formulas in Jacobian coordinates. A running sum is the blocks X, Y and Z, end to end. They need not be elements of a
/// column, but may be factors of a product.
pub trait Jacobians {
    /// p = 2^`times`·p.
    fn double(&self, p: &mut [Line], times: usize);
    /// Adds to each point of p the multiple that its digit chooses, from a table of [`TABLE_LEN`]
    /// blocks. No point of p is the identity or that multiple.
    fn add_picked(&self, group: &Affines, p: &mut [Line], table: View, digits: Choices);
}

/// The group, for points of odd order.
pub struct Affines<'a> {
    /// The field of the coordinates.
    pub field: &'a ColumnField<'a>,
    /// Formulas without an inversion, which prime curves have.
    pub jacobians: Option<&'a dyn Jacobians>,
    a: &'a Int,
    /// One block of it.
    block_of_a: OnceCell<Vec<Line>>,
    is_binary: bool,
}

impl<'a> Affines<'a> {
    /// The group of a curve with the coefficient `a`.
    pub fn new(
        field: &'a ColumnField<'a>,
        jacobians: Option<&'a dyn Jacobians>,
        a: &'a Int,
        is_binary: bool,
    ) -> Self {
        Self {
            field,
            jacobians,
            a,
            block_of_a: OnceCell::new(),
            is_binary,
        }
    }

    /// The blocks in a column of points.
    pub fn blocks(&self, [x, _]: View) -> usize {
        self.field.blocks(x)
    }

    /// Some blocks of the points.
    pub fn part<'b>(&self, p: View<'b>, blocks: Range<usize>) -> View<'b> {
        p.map(|coordinate| self.field.part(coordinate, blocks.clone()))
    }

    /// Columns of points end to end.
    pub fn join<'b>(&self, parts: impl Iterator<Item = View<'b>> + Clone) -> Points<'a> {
        [0, 1].map(|axis| self.field.join(parts.clone().map(move |part| part[axis])))
    }

    /// A column of points `times` times over.
    pub fn repeat(&self, p: View, times: usize) -> Points<'a> {
        self.join(core::iter::repeat_n(p, times))
    }

    /// Sums that start at `points`.
    pub fn sums(&self, points: Points<'a>) -> Sums<'a> {
        Sums {
            is_identity: std::vec![Choices::default(); self.blocks(view(&points))],
            points,
        }
    }

    /// value + a.
    pub fn plus_a(&self, value: Column<'a>) -> Column<'a> {
        let f = self.field;
        if self.a.bits_vartime() == 0 {
            return value;
        }
        let a = self.block_of_a.get_or_init(|| f.splat(self.a, 1).to_vec());
        f.add(&value, &f.repeat(a, f.blocks(&value)))
    }

    /// The points, negated where the condition holds.
    pub fn negate_if(&self, choices: &[Choices], [x, mut y]: Points<'a>) -> Points<'a> {
        self.field.negate_points_if(choices, &x, &mut y);
        [x, y]
    }

    /// The multiples that signed digits choose, where each point has its own. `table` holds the
    /// `LEN` columns of the first multiples, the second ones and so on, end to end.
    pub fn pick<const LEN: usize>(&self, digits: &[Choices], table: View) -> Points<'a> {
        self.negate_if(digits, self.field.pick::<LEN>(digits, table))
    }

    /// 2p.
    pub fn double(&self, p: View) -> Points<'a> {
        let [rise, run] = self.tangent(p);
        self.third_point(p, p[0], (&rise, None), run)
    }

    /// p + q, where no two have the same x.
    pub fn add_distinct(&self, p: View, q: View) -> Points<'a> {
        self.third_point(p, q[0], (q[1], Some(p[1])), self.field.sub(q[0], p[0]))
    }

    /// p += q, for any p.
    pub fn add(&self, sums: &mut Sums<'a>, q: View) {
        let (f, p) = (self.field, view(&sums.points));
        let (same_x, same_y) = (f.equal(p[0], q[0]), f.equal(p[1], q[1]));
        let [mut rise, mut run] = [f.sub(q[1], p[1]), f.sub(q[0], p[0])];
        for (chord, tangent) in [&mut rise, &mut run].into_iter().zip(self.tangent(p)) {
            f.assign_if(&same_x, chord, &tangent);
        }
        sums.points = self.third_point(p, q[0], (&rise, None), run);
        for (sum, q) in sums.points.iter_mut().zip(q) {
            f.assign_if(&sums.is_identity, sum, q);
        }
        for (is_identity, (x, y)) in sums.is_identity.iter_mut().zip(same_x.iter().zip(same_y)) {
            *is_identity = x.unless(y).unless(*is_identity);
        }
    }

    /// The numerator and the denominator of the slope at p. That is 0 only at points of order 2.
    fn tangent(&self, [x, y]: View) -> [Column<'a>; 2] {
        let (f, xx) = (self.field, self.field.square(x));
        match self.is_binary {
            true => [f.add(&xx, y), f.repeat(x, 1)],
            false => [self.plus_a(f.add(&f.add(&xx, &xx), &xx)), f.add(y, y)],
        }
    }

    /// The negative of the third point on a line through p and a point with the coordinate `x2`.
    fn third_point(
        &self,
        [x1, y1]: View,
        x2: &[Line],
        rise: Difference,
        run: Column,
    ) -> Points<'a> {
        let f = self.field;
        let inverse = f.invert(&run);
        drop(run);
        let slope = f.mul_minus(rise, &inverse, &[]);
        drop(inverse);
        if self.is_binary {
            let x = self.plus_a(f.square_minus(&slope, &[&slope, x1, x2]));
            let y = f.mul_minus((x1, Some(&x)), &slope, &[&x, y1]);
            return [x, y];
        }
        let x = f.square_minus(&slope, &[x1, x2]);
        let y = f.mul_minus((x1, Some(&x)), &slope, &[y1]);
        [x, y]
    }

    /// The columns q, 3q, 5q and so on, end to end: `len` of them, a power of two. The order of each
    /// q must exceed 2·`len`.
    pub fn odd_multiples(&self, q: View, len: usize) -> Points<'a> {
        let (mut table, mut step) = (self.repeat(q, 1), self.repeat(q, 1));
        for round in 0..len.ilog2() {
            step = self.double(view(&step));
            let further =
                self.add_distinct(view(&table), view(&self.repeat(view(&step), 1 << round)));
            table = self.join([view(&table), view(&further)].into_iter());
        }
        table
    }
}
