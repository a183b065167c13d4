//! P-256 on eight lanes. Validation and inversions stay with a scalar engine.

use super::curves::P256 as DOMAIN;
use super::p256::{ROW_LEN, TABLE, scalar_engine};
use super::prime::{Prime, VERIFY_TABLE_LEN};
use super::{Affine, Engine};
use crate::arch::lanes::Lanes;
use crate::field::prime::p256::{Elem, Kernels, P256};
use crate::field::prime::p256_lanes::{Loose, P256Lanes};
use crate::field::{Field, SingleField};
use crate::group::Group;
use crate::group::p256_across_lanes::{AcrossLanes, Entry, Point};
use crate::group::projective::Projective;
use crate::multiply::{self, OddDigits, Term, p256_comb_lanes};
use crate::word::{Int, Mask};

pub(super) struct Lanewise<L, K: Kernels> {
    lanes: L,
    scalar: Prime<'static, P256<K>, ROW_LEN>,
}

impl<L: Lanes, K: Kernels> Lanewise<L, K> {
    pub(super) fn new(lanes: L, kernels: K) -> Self {
        Self {
            lanes,
            scalar: scalar_engine(kernels),
        }
    }

    fn field(&self) -> &P256<K> {
        &self.scalar.group.field
    }

    /// The group of one point across the lanes, and the entry of `q` in it.
    fn across_lanes(&self, q: &Affine) -> (AcrossLanes<L>, Entry<L>) {
        let f = self.field();
        let (one, b, [x, y]) = (f.one(), f.element(DOMAIN.b()), self.scalar.entry(q));
        let group = AcrossLanes::new(self.lanes, [one, b, f.neg(&b)]);
        let point = self.lanes.run(
            #[inline(always)]
            || {
                Point(Loose::from_elements(
                    self.lanes,
                    &[x, x, y, y, one, one, b, b],
                ))
            },
        );
        (group, group.entry(&point))
    }

    /// The group of one point in each lane.
    fn per_lane(&self) -> Projective<P256Lanes<L>> {
        let b = self.field().element(DOMAIN.b());
        let b = self.lanes.run(
            #[inline(always)]
            || Loose::from_elements(self.lanes, &[b; 8]).tighten(),
        );
        Projective {
            field: P256Lanes(self.lanes),
            b,
        }
    }

    /// X, Y and Z as elements of the scalar field, up to a common factor.
    fn coordinates(&self, Point(point): &Point<L>) -> [Elem; 3] {
        let [x, _, y, _, z, ..] = self.lanes.run(
            #[inline(always)]
            || point.tighten().residues(),
        );
        // Adding 0 turns p into 0.
        [x, y, z].map(|residue| self.field().add(&residue, &[0; 4]))
    }

    fn affine(&self, point: &Point<L>) -> Affine {
        let (f, [x, y, z]) = (self.field(), self.coordinates(point));
        let z_inverse = f.invert(&z);
        Affine {
            x: f.integer(&f.mul(&x, &z_inverse)),
            y: f.integer(&f.mul(&y, &z_inverse)),
        }
    }
}

impl<L: Lanes, K: Kernels> Engine for Lanewise<L, K> {
    fn is_on_curve_vartime(&self, point: &Affine) -> bool {
        self.scalar.is_on_curve_vartime(point)
    }

    fn is_in_subgroup_vartime(&self, point: &Affine) -> bool {
        self.scalar.is_in_subgroup_vartime(point)
    }

    fn is_killed_by_vartime(&self, k: &Int, point: &Affine) -> bool {
        self.scalar.is_killed_by_vartime(k, point)
    }

    fn solve_for_y_vartime(&self, x: &Int, bit: bool) -> Option<Int> {
        self.scalar.solve_for_y_vartime(x, bit)
    }

    fn compression_bit_vartime(&self, point: &Affine) -> bool {
        self.scalar.compression_bit_vartime(point)
    }

    fn mul_base(&self, k: &Int) -> (Affine, Mask) {
        let digits = OddDigits::new(k, &DOMAIN.n, ROW_LEN);
        let point = self.affine(&p256_comb_lanes::mul(&self.per_lane(), &digits, &TABLE.0));
        (point, point.y.bit(0))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Affine {
        let (group, q) = self.across_lanes(q);
        self.affine(&multiply::mul(&group, &DOMAIN.n, k, &q))
    }

    fn sum_has_x_vartime(&self, u1: &Int, u2: &Int, q: &Affine, r: &Int) -> bool {
        let (group, q) = self.across_lanes(q);
        let multiples = &group.odd_multiples_vartime::<VERIFY_TABLE_LEN>(&q, VERIFY_TABLE_LEN);
        let mut sum = multiply::sum_vartime(
            &group,
            [Term {
                scalar: u2,
                multiples,
            }],
        );
        if !u1.is_zero().is_set_vartime() {
            let digits = OddDigits::new(u1, &DOMAIN.n, ROW_LEN);
            let multiple = p256_comb_lanes::mul_vartime(&self.per_lane(), &digits, &TABLE.0);
            group.add(&mut sum, &group.entry(&multiple));
        }
        let [x, _, z] = self.coordinates(&sum);
        super::ecdsa::ratio_is_vartime(&DOMAIN, self.field(), &x, &z, r)
    }
}
