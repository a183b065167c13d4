//! y² = x³ − 3x + b in projective coordinates, by the complete formulas of Renes, Costello and
//! Batina ("Complete addition formulas for prime order elliptic curves", 2016).
//!
//! They have no exception among points of odd order, so each lane of a vector can hold any point.

use crate::field::Field;

/// The group of a curve with a = −3.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Projective<F: Field> {
    pub field: F,
    pub b: F::Elem,
}

/// (X : Y : Z) with x = X/Z and y = Y/Z. The identity has Z = 0.
pub type ProjectivePoint<F> = [<F as Field>::Elem; 3];

impl<F: Field> Projective<F> {
    /// p + q.
    pub fn add(&self, p: &ProjectivePoint<F>, q: &ProjectivePoint<F>) -> ProjectivePoint<F> {
        let (f, [x1, y1, z1], [x2, y2, z2]) = (&self.field, p, q);
        f.run(
            #[inline(always)]
            || {
                let xy = f.sum_of_products([x1, y2], [y1, x2]);
                let xz = f.sum_of_products([x1, z2], [z1, x2]);
                let yz = f.sum_of_products([y1, z2], [z1, y2]);
                self.finish([f.mul(x1, x2), f.mul(y1, y2), f.mul(z1, z2), xy, xz, yz])
            },
        )
    }

    /// p + q for an affine q.
    pub fn add_affine(&self, p: &ProjectivePoint<F>, q: &[F::Elem; 2]) -> ProjectivePoint<F> {
        let (f, [x1, y1, z1], [x2, y2]) = (&self.field, p, q);
        f.run(
            #[inline(always)]
            || {
                let xy = f.sum_of_products([x1, y2], [y1, x2]);
                let xz = f.add(x1, &f.mul(z1, x2));
                let yz = f.add(y1, &f.mul(z1, y2));
                self.finish([f.mul(x1, x2), f.mul(y1, y2), *z1, xy, xz, yz])
            },
        )
    }

    /// The sum, from xx = X₁X₂, xy = X₁Y₂ + Y₁X₂ and the like.
    #[inline(always)]
    fn finish(&self, products: [F::Elem; 6]) -> ProjectivePoint<F> {
        let (f, [xx, yy, zz, xy, xz, yz]) = (&self.field, products);
        let m = f.triple(&f.sub(&xz, &f.mul(&self.b, &zz)));
        let u = f.triple(&f.sub(&f.mul(&self.b, &xz), &f.add(&xx, &f.triple(&zz))));
        let w = f.triple(&f.sub(&xx, &zz));
        let (a, b) = (f.add(&yy, &m), f.sub(&yy, &m));
        [
            f.sum_of_products([&a, &xy], [&f.neg(&yz), &u]),
            f.sum_of_products([&a, &b], [&w, &u]),
            f.sum_of_products([&b, &yz], [&xy, &w]),
        ]
    }
}
