//! Eight points in Jacobian coordinates, one per lane.
//!
//! Every coordinate is below 36p between operations. Each sum below stays within the −32p to 96p
//! that [`LaneField::tighten`] takes, since a product is below 1.5p and only products are
//! subtracted.

use super::{Jacobians, View};
use crate::arch::lanes::{LANE_NUMBERS, Lanes};
use crate::field::bulk::Line;
use crate::field::bulk::lanes::{read, write};
use crate::field::prime::lanes::{LaneField, Loose, Shape, Tight};
use crate::group::Coefficient;
use crate::word::Int;

/// The group.
#[allow(missing_docs)]
pub struct JacobianLanes<'a, L, S, const N: usize> {
    pub field: LaneField<'a, L, S, N>,
    pub a: Coefficient<&'a [u64; N]>,
    pub one: &'a [u64; N],
}

type Point<L, const N: usize> = [Tight<L, N>; 3];

impl<L: Lanes, S: Shape<N>, const N: usize> JacobianLanes<'_, L, S, N> {
    #[inline(always)]
    fn element(&self, block: &[Line]) -> Tight<L, N> {
        Tight::new(self.field.lanes, read(self.field.lanes, block))
    }

    #[inline(always)]
    fn read(&self, p: &[Line]) -> Point<L, N> {
        [
            self.element(p),
            self.element(&p[N..]),
            self.element(&p[2 * N..]),
        ]
    }

    #[inline(always)]
    fn write(&self, p: &mut [Line], point: &Point<L, N>) {
        for (block, value) in p.chunks_exact_mut(N).zip(point) {
            write(self.field.lanes, block, &value.limbs());
        }
    }

    /// 2p, given the slope's numerator 3X² + aZ⁴ and Y². Also returns 8Y⁴.
    #[inline(always)]
    fn finish_doubling(
        &self,
        [x, y, z]: &Point<L, N>,
        slope: &Loose<L, N>,
        yy: &Tight<L, N>,
    ) -> (Point<L, N>, Loose<L, N>) {
        let (f, slope) = (&self.field, self.field.tighten(slope));
        let four_t = f.mul(x, yy).shift([2; 8]);
        let z = f.tighten(&f.mul(y, z).shift([1; 8]));
        let x = f.square(&slope).minus(&four_t).minus(&four_t);
        let eight_yyyy = f.square(yy).shift([3; 8]);
        let y = f.mul(&slope, &f.tighten(&four_t.minus(&x)));
        (
            [f.tighten(&x), f.tighten(&y.minus(&eight_yyyy)), z],
            eight_yyyy,
        )
    }

    /// The sum of (x₁, y₁) and (x₂, y₂), which are given over the same Z = `z`.
    #[inline(always)]
    fn finish_sum(
        &self,
        [x1, y1, z]: [&Tight<L, N>; 3],
        [x2, y2]: [&Loose<L, N>; 2],
    ) -> Point<L, N> {
        let f = &self.field;
        let h = f.tighten(&x1.loose().minus(x2));
        let r = f.tighten(&y1.loose().minus(y2));
        let hh = f.settle(&f.square(&h));
        let z = f.settle(&f.mul(z, &h));
        let (hhh, v) = (f.mul(&h, &hh), f.mul(x1, &hh));
        let x = f.square(&r).plus(&hhh).minus(&v).minus(&v);
        let y = f.sum_of_products([
            [&r, &f.tighten(&v.minus(&x))],
            [y1, &f.tighten(&hhh.negated())],
        ]);
        [f.tighten(&x), f.settle(&y), z]
    }

    /// (x·z², y·z³).
    #[inline(always)]
    fn rescaled(&self, [x, y]: [&Tight<L, N>; 2], z: &Tight<L, N>) -> [Loose<L, N>; 2] {
        let f = &self.field;
        let (zz, yz) = (f.settle(&f.square(z)), f.settle(&f.mul(y, z)));
        [f.mul(x, &zz), f.mul(&yz, &zz)]
    }

    /// p += (x, y), in 8M + 3S.
    #[inline(never)]
    fn add_affine(&self, p: &mut Point<L, N>, [x, y]: View) {
        self.field.lanes.run(
            #[inline(always)]
            || {
                let [x2, y2] = self.rescaled([&self.element(x), &self.element(y)], &p[2]);
                *p = self.finish_sum([&p[0], &p[1], &p[2]], [&x2, &y2]);
            },
        );
    }

    /// The X and Z² of the sum of all the points of a column. Z is 0 if two operands had the same x.
    pub fn total_vartime(&self, [x, y]: View) -> [Int; 2] {
        let (f, l) = (&self.field, self.field.lanes);
        let [x, _, zz] = l.run(
            #[inline(always)]
            || {
                let mut p = [self.element(x), self.element(y), Tight::splat(l, self.one)];
                for (x, y) in x.chunks_exact(N).zip(y.chunks_exact(N)).skip(1) {
                    self.add_affine(&mut p, [x, y]);
                }
                for distance in [4, 2, 1] {
                    self.add_neighbour(&mut p, distance);
                }
                // Lanes differ only in the signs of Y and Z.
                let zz = f.shared_sum_of_products([[&p[2], &p[2]]]);
                f.residues(&p[0].loose().blend(0b1111_0000, &zz))
            },
        );
        [x, zz]
    }

    /// Adds to each lane the one whose number differs in the bit `distance`, in 7M + 3S. The two
    /// lanes share the work of reaching a common Z.
    #[inline(never)]
    fn add_neighbour(&self, p: &mut Point<L, N>, distance: u64) {
        let (f, l) = (&self.field, self.field.lanes);
        l.run(
            #[inline(always)]
            || {
                let from = l.store(l.xor(l.load(&LANE_NUMBERS), l.splat(distance)));
                let other_z = p[2].permute(from);
                let [x, y] = self.rescaled([&p[0], &p[1]], &other_z);
                let z = f.settle(&f.mul(&p[2], &other_z));
                *p = self.finish_sum(
                    [&f.settle(&x), &f.settle(&y), &z],
                    [&x.permute(from), &y.permute(from)],
                );
            },
        );
    }
}

impl<L: Lanes, S: Shape<N>, const N: usize> Jacobians for JacobianLanes<'_, L, S, N> {
    /// 4M + 4S, or 3M + 4S for a = 0. A general a carries aZ⁴ from one doubling to the next.
    fn double(&self, lines: &mut [Line], times: usize) {
        let (f, l) = (&self.field, self.field.lanes);
        l.run(
            #[inline(always)]
            || {
                let mut p = self.read(lines);
                // Only a prime without a known shape comes with a general a.
                let mut a_z4 = Loose::splat(l, &[0; N]);
                if S::TERMS.is_empty()
                    && let Coefficient::Any(a) = self.a
                {
                    let zzzz = f.square(&f.settle(&f.square(&p[2])));
                    a_z4 = f.mul(&Tight::splat(l, a), &f.settle(&zzzz));
                }
                for left in (0..times).rev() {
                    let [x, y, z] = &p;
                    let is_minus_three = matches!(self.a, Coefficient::MinusThree);
                    let mut third = f.square(if is_minus_three { z } else { x });
                    let yy = f.settle(&f.square(y));
                    if is_minus_three {
                        let (below, above) = (x.loose().minus(&third), x.loose().plus(&third));
                        third = f.mul(&f.tighten(&below), &f.tighten(&above));
                    }
                    let slope = third.plus(&third).plus(&third).plus(&a_z4);
                    let eight_yyyy;
                    (p, eight_yyyy) = self.finish_doubling(&p, &slope, &yy);
                    if S::TERMS.is_empty() && left > 0 && matches!(self.a, Coefficient::Any(_)) {
                        a_z4 = f.mul(&f.tighten(&eight_yyyy), &f.tighten(&a_z4.plus(&a_z4)));
                    }
                }
                self.write(lines, &p);
            },
        );
    }

    fn add_distinct(&self, lines: &mut [Line], q: View) {
        self.field.lanes.run(
            #[inline(always)]
            || {
                let mut p = self.read(lines);
                self.add_affine(&mut p, q);
                self.write(lines, &p);
            },
        );
    }
}
