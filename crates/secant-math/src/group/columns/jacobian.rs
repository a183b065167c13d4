//! Blocks of points in Jacobian coordinates, for long runs of doublings on a prime curve.

use super::{Affines, Jacobians, Points, TABLE_LEN, View};
use crate::field::columns::serial::{InLane, lanes};
use crate::field::columns::{Choices, Column, Line};
use crate::field::prime::PrimeField;
use crate::group::{Group, Jacobian, JacobianPoint};
use crate::word::Int;

impl<'a> Affines<'a> {
    /// A running sum that starts at one block of points.
    pub fn lift(&self, [x, y]: View, one: &[Line]) -> Column<'a> {
        self.field.join([x, y, one].into_iter())
    }

    /// The points of running sums that are not the identity.
    pub fn normalise(&self, sums: &[Column]) -> Points<'a> {
        let f = self.field;
        let [x, y, z] =
            [0, 1, 2].map(|axis| f.join(sums.iter().map(|sum| f.part(sum, axis..axis + 1))));
        let z_inverse = f.invert(&z);
        let squared = f.square(&z_inverse);
        [f.mul(&x, &squared), f.mul(&f.mul(&y, &z_inverse), &squared)]
    }

    /// 2^`times`·p.
    pub fn doublings(&self, p: View, times: usize) -> Points<'a> {
        let Some(jacobians) = self.jacobians else {
            return (1..times).fold(self.double(p), |p, _| self.double(super::view(&p)));
        };
        let one = self.field.splat(&Int::ONE, 1);
        let doubled = (0..self.blocks(p)).map(|block| {
            let mut sum = self.lift(self.part(p, block..block + 1), &one);
            jacobians.double(&mut sum, times);
            sum
        });
        self.normalise(&doubled.collect::<std::vec::Vec<_>>())
    }
}

impl<F: PrimeField> Jacobian<F> {
    fn each_lane(&self, p: &mut [Line], update: &dyn Fn(&mut JacobianPoint<F::Elem>, usize)) {
        let f = &self.field;
        for lane in lanes() {
            let [x, y, z] = [0, 1, 2].map(|axis| f.read(&p[axis * F::WORDS..], lane));
            let mut point = JacobianPoint { x, y, z };
            update(&mut point, lane);
            for (axis, value) in [&point.x, &point.y, &point.z].into_iter().enumerate() {
                f.write(&mut p[axis * F::WORDS..], lane, value);
            }
        }
    }
}

impl<F: PrimeField> Jacobians for Jacobian<F> {
    fn double(&self, p: &mut [Line], times: usize) {
        self.each_lane(p, &|point, _| Group::double(self, point, times));
    }

    fn add_picked(&self, group: &Affines, p: &mut [Line], table: View, digits: Choices) {
        let q = group.pick::<TABLE_LEN>(&[digits], table);
        self.each_lane(p, &|point, lane| {
            self.add_distinct(
                point,
                &q.each_ref().map(|block| self.field.read(block, lane)),
            );
        });
    }
}
