//! y² + xy = x³ + ax² + b over a binary field, in the lambda coordinates of Oliveira, López, Aranha
//! and Rodríguez-Henríquez ("Lambda coordinates for binary elliptic curves", 2013).
//!
//! A point is (x, λ) with λ = x + y/x, and its negative is (x, λ + 1). The point of order 2 has
//! x = 0 and no λ, so everything here is for the subgroup of odd order.

use super::Group;
use crate::field::Field;
use crate::field::binary::BinaryField;
use crate::word::{Int, Mask};

/// The group of a curve. The formulas do not involve b.
#[derive(Clone, Copy)]
pub struct Lambda<F: Field> {
    /// The field of the coordinates.
    pub field: F,
    a: Coefficient<F::Elem>,
}

#[derive(Clone, Copy)]
enum Coefficient<E> {
    Zero,
    One,
    Any(E),
}

/// [X, L, Z] with x = X/Z and λ = L/Z. The identity has Z = 0.
pub type LambdaPoint<F> = [<F as Field>::Elem; 3];

/// x and λ of a point other than the identity.
pub fn affine_of_lambda<F: BinaryField>(f: &F, [x, l, z]: [&F::Elem; 3]) -> [F::Elem; 2] {
    let z_inverse = f.invert(z);
    [f.mul(x, &z_inverse), f.mul(l, &z_inverse)]
}

/// p + q for an affine q, in 8M + 2S. See [`add_incomplete`] for its domain.
pub fn add_affine_incomplete<F: Field>(f: &F, p: &mut LambdaPoint<F>, q: &[F::Elem; 2]) {
    f.run(
        #[inline(always)]
        || *p = finish_sum(f, p, [&p[0], &p[1]], q, None),
    );
}

/// p + q in 11M + 2S, for points other than the identity.
///
/// For p = −q it gives the identity. For p = q it gives X = Z = 0, which is no point.
pub fn add_incomplete<F: Field>(f: &F, p: &mut LambdaPoint<F>, [x2, l2, z2]: &LambdaPoint<F>) {
    f.run(
        #[inline(always)]
        || {
            *p = finish_sum(
                f,
                p,
                [&f.mul(&p[0], z2), &f.mul(&p[1], z2)],
                &[*x2, *l2],
                Some(z2),
            )
        },
    );
}

/// The sum, given X₁Z₂ and L₁Z₂.
#[inline(always)]
fn finish_sum<F: Field>(
    f: &F,
    [_, l1, z1]: &LambdaPoint<F>,
    [x1_z2, l1_z2]: [&F::Elem; 2],
    [x2, l2]: &[F::Elem; 2],
    z2: Option<&F::Elem>,
) -> LambdaPoint<F> {
    let x2_z1 = f.mul(x2, z1);
    let a = f.add(l1_z2, &f.mul(l2, z1));
    let b = f.square(&f.add(x1_z2, &x2_z1));
    let (first, second) = (f.mul(&a, x1_z2), f.mul(&a, &x2_z1));
    let ab = f.mul(&a, &b);
    let ab_z2 = match z2 {
        Some(z2) => f.mul(&ab, z2),
        None => ab,
    };
    let x = f.mul(&first, &second);
    let square = f.square(&f.add(&second, &b));
    let z = f.mul(&ab_z2, z1);
    [x, f.add(&square, &f.mul(&ab_z2, &f.add(l1, z1))), z]
}

impl<F: BinaryField> Lambda<F> {
    /// The group of a curve with the coefficient `a`.
    pub fn new(field: F, a: &Int) -> Self {
        let a = match a.bits_vartime() {
            0 => Coefficient::Zero,
            1 => Coefficient::One,
            _ => Coefficient::Any(field.element(a)),
        };
        Self { field, a }
    }

    /// The point with the coordinates x ≠ 0 and y.
    pub fn point(&self, [x, y]: &[F::Elem; 2]) -> LambdaPoint<F> {
        let xx = self.field.square(x);
        [xx, self.field.add(&xx, y), *x]
    }

    /// The first `len` points as entries, with one inversion between them (Montgomery's trick).
    pub fn to_entries<const N: usize>(
        &self,
        points: &[LambdaPoint<F>; N],
        len: usize,
    ) -> [[F::Packed; 2]; N] {
        let f = &self.field;
        let mut product = f.one();
        let mut products_before = [product; N];
        for ([_, _, z], before) in points.iter().zip(&mut products_before).take(len) {
            *before = product;
            product = f.mul(&product, z);
        }
        let mut inverse = f.invert(&product);
        let mut entries = [[f.pack(&inverse); 2]; N];
        for index in (0..len.min(N)).rev() {
            let [x, l, z] = &points[index];
            let z_inverse = f.mul(&inverse, &products_before[index]);
            inverse = f.mul(&inverse, z);
            entries[index] = [f.pack(&f.mul(x, &z_inverse)), f.pack(&f.mul(l, &z_inverse))];
        }
        entries
    }

    /// −p.
    pub fn negated(&self, [x, l, z]: &LambdaPoint<F>) -> LambdaPoint<F> {
        [*x, self.field.add(l, z), *z]
    }

    /// p = τ^`power`(p), where τ squares the coordinates. It maps a Koblitz curve to itself.
    pub fn frobenius(&self, p: &mut LambdaPoint<F>, power: usize) {
        self.field.frobenius_each(p, power);
    }

    /// p += q, for any p and any q but the identity.
    pub fn add_point(&self, p: &mut LambdaPoint<F>, q: &LambdaPoint<F>) {
        let was_identity = self.field.is_zero(&p[2]);
        let mut doubled = *q;
        self.double(&mut doubled, 1);
        add_incomplete(&self.field, p, q);
        let sum = self.select(self.needed_doubling(p), &doubled, p);
        *p = self.select(was_identity, q, &sum);
    }

    /// One of two points.
    pub fn select(
        &self,
        mask: Mask,
        if_set: &LambdaPoint<F>,
        if_clear: &LambdaPoint<F>,
    ) -> LambdaPoint<F> {
        let f = &self.field;
        f.run(
            #[inline(always)]
            || {
                let mut chosen = *if_clear;
                for (chosen, if_set) in chosen.iter_mut().zip(if_set) {
                    *chosen = f.select(mask, if_set, chosen);
                }
                chosen
            },
        )
    }

    /// Whether an incomplete addition was given equal points. Opposite ones leave X ≠ 0.
    fn needed_doubling(&self, [x, _, z]: &LambdaPoint<F>) -> Mask {
        self.field.is_zero(z) & self.field.is_zero(x)
    }
}

impl<F: BinaryField> Group for Lambda<F> {
    type Point = LambdaPoint<F>;
    /// The affine x and λ.
    type Entry = [F::Packed; 2];

    fn identity(&self) -> Self::Point {
        [self.field.one(), self.field.one(), self.field.zero()]
    }

    fn lift(&self, [x, l]: &Self::Entry) -> Self::Point {
        [self.field.unpack(x), self.field.unpack(l), self.field.one()]
    }

    /// 4M + 4S for a = 0 or 1.
    fn double(&self, p: &mut Self::Point, times: usize) {
        let f = &self.field;
        f.run(
            #[inline(always)]
            || {
                for _ in 0..times {
                    let [x, l, z] = &*p;
                    let (lz, zz, ll, xz) = (f.mul(l, z), f.square(z), f.square(l), f.mul(x, z));
                    let t = match &self.a {
                        Coefficient::Zero => f.add(&ll, &lz),
                        Coefficient::One => f.add(&f.add(&ll, &lz), &zz),
                        Coefficient::Any(a) => f.add(&f.add(&ll, &lz), &f.mul(a, &zz)),
                    };
                    let (z, t_lz) = (f.mul(&t, &zz), f.mul(&t, &lz));
                    let (x, xxzz) = (f.square(&t), f.square(&xz));
                    *p = [x, f.add(&f.add(&xxzz, &x), &f.add(&t_lz, &z)), z];
                }
            },
        );
    }

    fn add(&self, p: &mut Self::Point, q: &Self::Entry) {
        self.add_point(p, &self.lift(q));
    }

    fn add_distinct(&self, p: &mut Self::Point, [x, l]: &Self::Entry) {
        add_affine_incomplete(
            &self.field,
            p,
            &[self.field.unpack(x), self.field.unpack(l)],
        );
        debug_assert!(!self.needed_doubling(p).is_set_vartime());
    }

    /// Every exception gives Z = 0, the identity as an operand included.
    fn add_vartime(&self, p: &mut Self::Point, q: &Self::Entry) {
        let (f, before) = (&self.field, *p);
        add_affine_incomplete(f, p, &[f.unpack(&q[0]), f.unpack(&q[1])]);
        if f.is_zero(&p[2]).is_set_vartime() {
            *p = before;
            self.add(p, q);
        }
    }

    #[inline]
    fn negate_if(&self, negate: Mask, [x, l]: &Self::Entry) -> Self::Entry {
        [*x, self.field.add_one_if(negate, l)]
    }

    fn lookup(&self, table: &[Self::Entry], index: usize) -> Self::Entry {
        self.field.lookup_packed(table, index)
    }

    fn odd_multiples_vartime<const N: usize>(
        &self,
        q: &Self::Entry,
        len: usize,
    ) -> [Self::Entry; N] {
        let mut points = [self.lift(q); N];
        let mut step = points[0];
        self.double(&mut step, 1);
        for index in 1..len.min(N) {
            points[index] = points[index - 1];
            add_incomplete(&self.field, &mut points[index], &step);
        }
        self.to_entries(&points, len)
    }
}
