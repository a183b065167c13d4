//! Blocks of points in Jacobian coordinates, as two halves of four.

use super::jacobian::{FourPoints, QuadJacobian};
use crate::arch::quad::Quad;
use crate::field::columns::quad::FourIntegers;
use crate::field::columns::{Choices, Line, TwoQuads, Vectors};
use crate::field::prime::quad::{QuadField, Vector};
use crate::group::columns::{Affines, Jacobians, TABLE_LEN, View};
use crate::word::Int;

impl<F: QuadField<N>, const N: usize> QuadJacobian<F, N> {
    #[inline(always)]
    fn element(&self, lines: &[Line], half: usize) -> [Vector<F>; N] {
        self.field.unpack(&self.field.read(lines, half))
    }

    /// Changes each half of a running sum by `update`, which must be `#[inline(always)]`.
    #[inline(always)]
    fn each_half(&self, lines: &mut [Line], update: impl Fn(&mut FourPoints<F, N>, usize)) {
        let (f, words) = (&self.field, F::LAYOUT.words);
        f.quad().run(
            #[inline(always)]
            || {
                for half in 0..crate::arch::opaque(2).min(2) {
                    let mut p = [
                        self.element(lines, half),
                        self.element(&lines[words..], half),
                        self.element(&lines[2 * words..], half),
                    ];
                    update(&mut p, half);
                    for (block, coordinate) in lines.chunks_exact_mut(words).zip(&p) {
                        f.write(block, half, &f.pack(coordinate));
                    }
                }
            },
        );
    }

    /// The X and Z² of the sum of all the points of a column. Z is 0 if two operands had the same x.
    pub fn total_vartime(&self, [x, y]: View) -> [Int; 2] {
        let (f, words) = (&self.field, F::LAYOUT.words);
        let [x, zz, ..] = f.quad().run(
            #[inline(always)]
            || {
                let mut p = [self.element(x, 0), self.element(y, 0), f.one()];
                for part in 1..2 * (x.len() / words) {
                    let (at, half) = (part / 2 * words, part % 2);
                    let q = [&self.element(&x[at..], half), &self.element(&y[at..], half)];
                    self.add_affine(&mut p, q);
                }
                self.total(&mut p);
                f.integers(&f.shuffle([&p[0], &f.square(&p[2])], [0, 5, 2, 3]))
            },
        );
        [x, zz]
    }
}

impl<F: QuadField<N>, const N: usize> Jacobians for QuadJacobian<F, N> {
    fn double(&self, lines: &mut [Line], times: usize) {
        self.each_half(
            lines,
            #[inline(always)]
            |p, _| self.double(p, times),
        );
    }

    fn add_picked(&self, _: &Affines, lines: &mut [Line], table: View, digits: Choices) {
        let (f, vectors) = (&self.field, TwoQuads(self.field.quad()));
        let [xs, ys] = table.map(|axis| &axis[..TABLE_LEN * F::LAYOUT.words]);
        self.each_half(
            lines,
            #[inline(always)]
            |p, half| {
                let (indices, negative) = (
                    vectors.indices(digits)[half],
                    vectors.conditions(digits)[half],
                );
                let [x, y] = &f.scan([(xs, half), (ys, half)], [indices, negative]);
                self.add_affine(p, [x, y]);
            },
        );
    }
}
