//! Eight points of y² = x³ + ax + b, one per lane, by the complete formulas of Renes, Costello and
//! Batina ("Complete addition formulas for prime order elliptic curves", 2016, section 3.1).
//!
//! They have no exception among points of odd order. With xx = X₁X₂, xy = X₁Y₂ + Y₁X₂ and so on:
//!
//! ```text
//! t = a·xz + 3b·zz    A = yy − t    B = yy + t    w = 3xx + a·zz    u = a·(xx − a·zz) + 3b·xz
//! X = A·xy − yz·u     Y = A·B + w·u     Z = B·yz + xy·w
//! ```

use crate::arch::lanes::Lanes;
use crate::field::prime::lanes::{LaneField, LaneShape, Loose, Tight};

/// The group.
#[allow(missing_docs)]
pub struct Projective<'a, L: Lanes, S, const N: usize> {
    pub field: LaneField<'a, L, S, N>,
    pub a: Tight<L, N>,
    pub three_b: Tight<L, N>,
}

/// (X : Y : Z) with x = X/Z and y = Y/Z, each below 34p. The identity has Z = 0.
pub type ProjectivePoint<L, const N: usize> = [Tight<L, N>; 3];

impl<L: Lanes, S: LaneShape<N>, const N: usize> Projective<'_, L, S, N> {
    /// p += q.
    pub fn add(&self, p: &mut ProjectivePoint<L, N>, [x2, y2, z2]: &ProjectivePoint<L, N>) {
        self.field.lanes.run(
            #[inline(always)]
            || {
                let [x1, y1, z1] = &*p;
                let xz = self.settled([[x1, z2], [z1, x2]]);
                let yz = self.settled([[y1, z2], [z1, y2]]);
                self.finish(p, [x2, y2], [&self.settled([[&p[2], z2]]), &xz, &yz]);
            },
        );
    }

    /// p += q for an affine q.
    pub fn add_affine(&self, p: &mut ProjectivePoint<L, N>, [x2, y2]: &[Tight<L, N>; 2]) {
        let f = &self.field;
        f.lanes.run(
            #[inline(always)]
            || {
                let [x1, y1, z1] = &*p;
                let xz = f.tighten(&self.loose([[z1, x2]]).plus(x1.loose()));
                let yz = f.tighten(&self.loose([[z1, y2]]).plus(y1.loose()));
                self.finish(p, [x2, y2], [&p[2].clone(), &xz, &yz]);
            },
        );
    }

    /// The part of the sum that does not involve Z₂.
    #[inline(always)]
    fn finish(
        &self,
        p: &mut ProjectivePoint<L, N>,
        q: [&Tight<L, N>; 2],
        known: [&Tight<L, N>; 3],
    ) {
        let (f, [x2, y2], [zz, xz, yz]) = (&self.field, q, known);
        f.lanes.run(
            #[inline(always)]
            || {
                let [x1, y1, _] = &*p;
                let (xx, yy) = (self.loose([[x1, x2]]), self.loose([[y1, y2]]));
                let a_zz = self.loose([[&self.a, zz]]);
                let xy = self.settled([[x1, y2], [y1, x2]]);
                let t = self.loose([[&self.a, xz], [&self.three_b, zz]]);
                let u = self.loose([[&self.a, &f.tighten(&xx.minus(&a_zz))], [&self.three_b, xz]]);
                let (a, b) = (f.tighten(&yy.minus(&t)), f.tighten(&yy.plus(&t)));
                let w = f.tighten(&xx.plus(&xx).plus(&xx).plus(&a_zz));
                *p = [
                    self.settled([[&a, &xy], [yz, &f.tighten(&u.negated())]]),
                    self.settled([[&a, &b], [&w, &f.settle(&u)]]),
                    self.settled([[&b, yz], [&xy, &w]]),
                ];
            },
        );
    }

    #[inline(always)]
    fn loose<const PAIRS: usize>(&self, pairs: [[&Tight<L, N>; 2]; PAIRS]) -> Loose<L, N> {
        self.field.shared_sum_of_products(pairs)
    }

    #[inline(always)]
    fn settled<const PAIRS: usize>(&self, pairs: [[&Tight<L, N>; 2]; PAIRS]) -> Tight<L, N> {
        self.field.settle(&self.loose(pairs))
    }
}
