//! Four points in Jacobian coordinates, one per lane. The formulas are those of Cohen, Miyaji and Ono
//! ("Efficient elliptic curve exponentiation using mixed coordinates", 1998, section 2.2), and every lane
//! takes the same steps.
//!
//! The bounds in the comments are for the field on integers, as multiples of its P. There a product of
//! factors below x and y is below xy/32 + 0.75. Between operations X is below 4, Y below 2.1 and Z below 2.

use crate::arch::quad::Quad;
use crate::field::prime::quad::Addend::{Limbs, MinusProduct, MinusTwoSquares, Nothing};
use crate::field::prime::quad::{QuadField, Vector, blank, each_limb};
use crate::group::Coefficient;

/// The tight X, Y and Z.
pub type FourPoints<F, const N: usize> = [[Vector<F>; N]; 3];

/// The group.
#[allow(missing_docs)]
pub struct QuadJacobian<F: QuadField<N>, const N: usize> {
    pub field: F,
    pub a: Coefficient<[Vector<F>; N]>,
}

impl<F: QuadField<N>, const N: usize> QuadJacobian<F, N> {
    /// p = 2^`times`·p, in 4M + 4S each, or 3M + 4S for a = 0:
    ///
    /// ```text
    /// m = 3X² + aZ⁴    w = 2Y²    t = 2Xw
    /// X′ = m² − 2t    Y′ = m·(t − X′) − 2w²    Z′ = 2YZ
    /// ```
    ///
    /// A general a carries aZ⁴ from one doubling to the next.
    #[inline(always)]
    pub fn double(&self, [x, y, z]: &mut FourPoints<F, N>, times: usize) {
        if const { F::PREFERS_SQUARES } {
            // The conditions stand apart, so that no code is made of the call for other fields.
            if matches!(self.a, Coefficient::MinusThree) {
                return self.double_by_squares([x, y, z], times);
            }
        }
        let f = &self.field;
        let q = f.quad();
        let (mut a_z4, mut m, mut w, mut t) = (blank(q), blank(q), blank(q), blank(q));
        if let Coefficient::Any(a) = &self.a {
            a_z4 = f.mul(a, &f.square(&f.square(z)));
        }
        for left in (0..times).rev() {
            // m is below 3.1, and w, t and Z′ below 1.03.
            match self.a {
                Coefficient::MinusThree => {
                    f.square_into::<1>(&mut t, z, Nothing);
                    f.square_into::<2>(&mut w, y, Nothing);
                    f.mul_into::<3>(&mut m, [&f.add(x, &t), &f.sub(x, &t)], Nothing);
                }
                Coefficient::Zero => {
                    f.square_into::<3>(&mut m, x, Nothing);
                    f.square_into::<2>(&mut w, y, Nothing);
                }
                Coefficient::Any(_) => {
                    f.square_into::<3>(&mut m, x, Limbs(&a_z4));
                    f.square_into::<2>(&mut w, y, Nothing);
                }
            }
            f.mul_into::<2>(&mut t, [x, &w], Nothing);
            let two_z = f.scaled::<2>(z);
            f.mul_into::<1>(z, [y, &two_z], Nothing);
            // X′ is below 3.1, and so Y′ is below 2.
            f.square_into::<1>(x, &m, Limbs(&f.scaled::<-2>(&t)));
            if left > 0 && matches!(self.a, Coefficient::Any(_)) {
                let minus_two_ww = f.square_plus::<-2>(&w, Nothing);
                f.mul_into::<1>(y, [&m, &f.sub(&t, x)], Limbs(&minus_two_ww));
                let factor = f.scaled::<-2>(&a_z4);
                f.mul_into::<1>(&mut a_z4, [&minus_two_ww, &factor], Nothing);
            } else {
                f.mul_into::<1>(y, [&m, &f.sub(&t, x)], MinusTwoSquares(&w));
            }
        }
    }

    /// The same for a = −3, in 3M + 5S: Z′ = (Y + Z)² − Y² − Z² (Bernstein and Lange, "Faster addition and doubling on elliptic
    /// curves", 2007). The bounds are for P-384, where a product of factors below x and y is below
    /// xy/32 + 0.1. On P-521 every result is tight whatever was added.
    #[inline(always)]
    fn double_by_squares(&self, [x, y, z]: [&mut [Vector<F>; N]; 3], times: usize) {
        let (f, q) = (&self.field, self.field.quad());
        let (mut m, mut yy, mut zz, mut t) = (blank(q), blank(q), blank(q), blank(q));
        for _ in 0..times {
            // Y² and Z² are below 0.24, m below 1.8, t below 0.23 and Z′ below 1.1.
            f.square_into::<1>(&mut zz, z, Nothing);
            f.square_into::<1>(&mut yy, y, Nothing);
            f.mul_into::<3>(&mut m, [&f.add(x, &zz), &f.sub(x, &zz)], Nothing);
            f.mul_into::<1>(&mut t, [x, &f.scaled::<4>(&yy)], Nothing);
            let (sum, squares) = (f.add(y, z), f.sub(&f.scaled::<-1>(&yy), &zz));
            f.square_into::<1>(z, &sum, Limbs(&squares));
            // X′ and Y′ are below 0.7.
            f.square_into::<1>(x, &m, Limbs(&f.scaled::<-2>(&t)));
            f.square_into::<2>(&mut zz, &yy, Nothing);
            f.mul_into::<1>(y, [&m, &f.sub(&t, x)], Limbs(&f.scaled::<-4>(&zz)));
        }
    }

    /// p += (x, y), in 8M + 3S. No two operands have the same x, or else Z becomes 0.
    #[inline(always)]
    pub fn add_affine(&self, p: &mut FourPoints<F, N>, q: [&[Vector<F>; N]; 2]) {
        let mut scaled = [blank(self.field.quad()), blank(self.field.quad())];
        self.rescale(&mut scaled, q, &p[2]);
        self.finish_sum(p, [&scaled[0], &scaled[1]]);
    }

    /// Adds to each lane the other one of its pair, and then the other pair, in 7M + 3S each: two lanes
    /// share the work of reaching a common Z. Every lane ends with the sum of all four, or with Z = 0 if
    /// two operands had the same x.
    #[inline(always)]
    pub fn total(&self, p: &mut FourPoints<F, N>) {
        let mut scaled = [blank(self.field.quad()), blank(self.field.quad())];
        // The count is hidden, or the compiler would make two copies of the loop.
        for level in 0..crate::arch::opaque(2) {
            let other_z = self.neighbours(&p[2], level);
            self.rescale(&mut scaled, [&p[0], &p[1]], &other_z);
            *p = [scaled[0], scaled[1], self.field.mul(&p[2], &other_z)];
            let other = [
                &self.neighbours(&scaled[0], level),
                &self.neighbours(&scaled[1], level),
            ];
            self.finish_sum(p, other);
        }
    }

    #[inline(always)]
    fn neighbours(&self, a: &[Vector<F>; N], level: usize) -> [Vector<F>; N] {
        match level {
            0 => self.field.shuffle([a, a], [1, 0, 3, 2]),
            _ => self.field.shuffle([a, a], [2, 3, 0, 1]),
        }
    }

    /// Writes x·z² and y·z³, each below 0.9.
    #[inline(always)]
    fn rescale(
        &self,
        out: &mut [[Vector<F>; N]; 2],
        [x, y]: [&[Vector<F>; N]; 2],
        z: &[Vector<F>; N],
    ) {
        let f = &self.field;
        let (zz, yz) = (&f.square(z), &f.mul(y, z));
        f.mul_into::<1>(&mut out[0], [x, zz], Nothing);
        f.mul_into::<1>(&mut out[1], [yz, zz], Nothing);
    }

    /// Adds (x₂, y₂), which is given over the Z of p, in 5M + 2S.
    #[inline(always)]
    fn finish_sum(&self, [x, y, z]: &mut FourPoints<F, N>, [x2, y2]: [&[Vector<F>; N]; 2]) {
        let f = &self.field;
        f.quad().run(
            #[inline(always)]
            || {
                // h is below 4.9, r below 3, and h² below 1.51.
                let (h, r) = (&mut f.sub(x2, x), &mut f.sub(y2, y));
                f.tighten(h);
                f.tighten(r);
                let (old_y, old_z) = (
                    &each_limb!(F::Quad, |i| y[i]),
                    &each_limb!(F::Quad, |i| z[i]),
                );
                let hh = &f.square(h);
                f.mul_into::<1>(z, [old_z, h], Nothing);
                // h³ is below 0.99 and v below 0.94, so X′ = r² − h³ − 2v is below 3.91.
                let (hhh, v) = (&f.mul(h, hh), &f.mul(x, hh));
                f.square_into::<1>(x, r, Limbs(&f.sub(&f.scaled::<-2>(v), hhh)));
                // Y′ = r·(v − X′) − Y·h³ is below 2.03.
                f.mul_into::<1>(y, [r, &f.sub(v, x)], MinusProduct([hhh, old_y]));
            },
        );
    }
}
