//! Eight points in Jacobian coordinates, one per lane. The formulas are those of Cohen, Miyaji and
//! Ono ("Efficient elliptic curve exponentiation using mixed coordinates", 1998, section 2.2), and
//! every lane takes the same steps.
//!
//! Every coordinate is below 36p between operations. Each sum below stays within the −32p to 96p
//! that [`LaneField::tighten`] takes, since a product is below 1.25p and no sum subtracts more than
//! twelve. With a fold only the bounds on the limbs matter.

use super::{Affines, Jacobians, TABLE_LEN, View};
use crate::arch::lanes::{LANE_NUMBERS, Lanes};
use crate::field::columns::lanes::{read, write};
use crate::field::columns::{Choices, Line, Vectors};
use crate::field::prime::lanes::{LaneField, LaneShape, Loose, Tight};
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

impl<L: Lanes, S: LaneShape<N>, const N: usize> JacobianLanes<'_, L, S, N> {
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

    /// The sum of (x₁, y₁) and (x₂, y₂), which are given over the same Z = `z`.
    #[inline(always)]
    fn finish_sum(
        &self,
        [x1, y1, z]: [&Tight<L, N>; 3],
        [x2, y2]: [&Loose<L, N>; 2],
    ) -> Point<L, N> {
        let f = &self.field;
        // Both differences have the other sign than in the paper. So have the new Y and Z, which
        // leaves the point the same. They are between −1.25p and 38p before they are tightened.
        let h = f.tighten(&x1.loose().minus(x2));
        let r = f.tighten(&y1.loose().minus(y2));
        let hh = f.settle(&f.square(&h));
        let z = f.settle(&f.dense_mul(z, &h));
        let (hhh, v) = (f.dense_mul(&h, &hh), f.dense_mul(x1, &hh));
        // X = r² + h³ − 2v, within ±2.5p.
        let x = f.square(&r).plus(&hhh).minus(&v).minus(&v);
        // Y = r·(v − X) − y₁·h³, in [0, 1.5p).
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
        let (zz, yz) = (f.settle(&f.square(z)), f.settle(&f.dense_mul(y, z)));
        [f.dense_mul(x, &zz), f.dense_mul(&yz, &zz)]
    }

    /// p += q, or p −= q where `negate` is all ones, in 8M + 3S.
    #[inline(always)]
    fn add_affine(&self, p: &mut Point<L, N>, [x, y]: &[Tight<L, N>; 2], negate: L::Vector) {
        self.field.lanes.run(
            #[inline(always)]
            || {
                let [x2, y2] = self.rescaled([x, y], &p[2]);
                *p = self.finish_sum([&p[0], &p[1], &p[2]], [&x2, &y2.negate_if(negate)]);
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
                    self.add_affine(&mut p, &[self.element(x), self.element(y)], l.zero());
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
                let z = f.settle(&f.dense_mul(&p[2], &other_z));
                *p = self.finish_sum(
                    [&f.settle(&x), &f.settle(&y), &z],
                    [&x.permute(from), &y.permute(from)],
                );
            },
        );
    }
}

impl<L: Lanes, S: LaneShape<N>, const N: usize> Jacobians for JacobianLanes<'_, L, S, N> {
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
                    a_z4 = f.dense_mul(&Tight::splat(l, a), &f.settle(&zzzz));
                }
                // Each product comes well after those that it needs, so the square of Z, or of X if
                // a is not −3, is carried from one doubling to the next.
                let is_minus_three = matches!(self.a, Coefficient::MinusThree);
                let mut square = f.square(&p[if is_minus_three { 2 } else { 0 }]);
                for left in (0..times).rev() {
                    let [x, y, z] = &p;
                    // X², less Z⁴ for a = −3: a third of the slope, but for a general a.
                    let third = match is_minus_three {
                        true => f.dense_mul(
                            &f.tighten(&x.loose().minus(&square)),
                            &f.tighten(&x.loose().plus(&square)),
                        ),
                        false => square,
                    };
                    let yy = f.settle(&f.square(y));
                    let z = f.tighten(&f.dense_mul(y, z).shift([1; 8]));
                    // 3X² + aZ⁴, below 5p before it is tightened.
                    let slope = f.tighten(&third.plus(&third).plus(&third).plus(&a_z4));
                    let slope_squared = f.square(&slope);
                    let four_t = f.dense_mul(x, &yy).shift([2; 8]);
                    // X′ = slope² − 8XY², above −10p. The run X′ − 4XY² is above −15p.
                    let x = slope_squared.minus(&four_t).minus(&four_t);
                    let (run, x) = (f.tighten(&x.minus(&four_t)), f.tighten(&x));
                    if left > 0 {
                        square = f.square(if is_minus_three { &z } else { &x });
                    }
                    // −Y′ = slope·run + 8Y⁴, below 11.25p.
                    let minus_y = if S::TERMS.is_empty() {
                        let eight_yyyy = f.square(&yy).shift([3; 8]);
                        if left > 0 && matches!(self.a, Coefficient::Any(_)) {
                            a_z4 =
                                f.dense_mul(&f.tighten(&eight_yyyy), &f.tighten(&a_z4.plus(&a_z4)));
                        }
                        f.dense_mul(&slope, &run).plus(&eight_yyyy)
                    } else {
                        f.eight_squares_plus(&yy, [&slope, &run])
                    };
                    p = [x, f.tighten(&minus_y.negated()), z];
                }
                self.write(lines, &p);
            },
        );
    }

    fn add_picked(&self, _: &Affines, lines: &mut [Line], table: View, digits: Choices) {
        let l = self.field.lanes;
        l.run(
            #[inline(always)]
            || {
                let (indices, mut q) = (l.indices(digits), [[l.zero(); N]; 2]);
                let [xs, ys] = table.map(|axis| &axis.as_chunks::<N>().0[..TABLE_LEN]);
                for (position, entry) in (0..).zip(xs.iter().zip(ys)) {
                    let hit = l.equal(indices, position);
                    for (found, block) in q.iter_mut().zip([entry.0, entry.1]) {
                        for (limb, line) in found.iter_mut().zip(block) {
                            *limb = l.select(hit, l.vector(line), *limb);
                        }
                    }
                }
                let mut p = self.read(lines);
                self.add_affine(
                    &mut p,
                    &[Tight::new(l, q[0]), Tight::new(l, q[1])],
                    l.conditions(digits),
                );
                self.write(lines, &p);
            },
        );
    }
}
