//! The engine for any binary curve over any implementation of its field.

use super::{Affine, Domain, Engine};
use crate::field::binary::{BinaryField, solve_quadratic_vartime};
use crate::group::lambda::{Lambda, LambdaPoint};
use crate::multiply::comb;
use crate::multiply::ladder::{self, Rungs};
use crate::multiply::tau::{self, Koblitz};
use crate::word::{Int, Mask};

/// The entries in a row of the generator's table: six bits per addition.
pub(super) const ROW_LEN: usize = 32;

pub(super) type Row<F> = [[<F as BinaryField>::Packed; 2]; ROW_LEN];

/// A curve with the multiplication methods `M`.
pub(super) struct Binary<'a, F: BinaryField, M> {
    pub(super) domain: &'a Domain,
    pub(super) group: Lambda<F>,
    methods: core::marker::PhantomData<M>,
}

/// What differs between one element at a time and lanes.
pub(super) trait Methods<F: BinaryField>: Sized {
    /// [`ladder::climb`].
    fn climb(f: &F, b: &F::Elem, x: &F::Elem, k: &Int, bits: usize) -> Rungs<F>;
    /// [`tau::mul`].
    fn tau_mul(group: &Lambda<F>, curve: &Koblitz, k: &Int, q: &LambdaPoint<F>) -> LambdaPoint<F>;
    /// k·G, if there is a table for it.
    fn comb(curve: &Binary<F, Self>, k: &Int) -> Option<LambdaPoint<F>>;

    /// [`tau::mul_vartime`].
    fn tau_mul_vartime(
        group: &Lambda<F>,
        curve: &Koblitz,
        k: &Int,
        q: &LambdaPoint<F>,
    ) -> LambdaPoint<F> {
        Self::tau_mul(group, curve, k, q)
    }

    /// [`Self::comb`] for a public k.
    fn comb_vartime(curve: &Binary<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        Self::comb(curve, k)
    }
}

impl<'a, F: BinaryField, M: Methods<F>> Binary<'a, F, M> {
    pub(super) fn new(domain: &'a Domain, field: F) -> Self {
        Self {
            domain,
            group: Lambda::new(field, domain.a()),
            methods: core::marker::PhantomData,
        }
    }

    fn coordinates(&self, point: &Affine) -> [F::Elem; 2] {
        [
            self.group.field.element(&point.x),
            self.group.field.element(&point.y),
        ]
    }

    fn point(&self, point: &Affine) -> LambdaPoint<F> {
        self.group.point(&self.coordinates(point))
    }

    fn coefficients(&self) -> [F::Elem; 2] {
        [
            self.group.field.element(self.domain.a()),
            self.group.field.element(self.domain.b()),
        ]
    }

    /// The coordinates, and the compression bit: the lowest of y/x = λ + x.
    fn affine(&self, point: &LambdaPoint<F>) -> (Affine, Mask) {
        let (f, [x, lambda]) = (&self.group.field, self.group.to_affine(point));
        let ratio = f.add(&lambda, &x);
        (
            Affine {
                x: f.integer(&x),
                y: f.integer(&f.mul(&x, &ratio)),
            },
            f.integer(&ratio).bit(0),
        )
    }

    fn multiple(&self, k: &Int, q: &Affine) -> LambdaPoint<F> {
        if let Some(koblitz) = self.domain.koblitz() {
            return M::tau_mul(&self.group, koblitz, k, &self.point(q));
        }
        let (q, [_, b]) = (self.coordinates(q), self.coefficients());
        let rungs = M::climb(&self.group.field, &b, &q[0], k, self.domain.order_bits());
        ladder::recover(&self.group, &q, &rungs)
    }

    fn projective_sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> LambdaPoint<F> {
        let mut sum = self.multiple_vartime(u2, q);
        if !u1.is_zero().is_set_vartime() {
            let without_table = || self.multiple_vartime(u1, self.domain.generator());
            self.group.add_point(
                &mut sum,
                &M::comb_vartime(self, u1).unwrap_or_else(without_table),
            );
        }
        sum
    }

    fn base_multiple(&self, k: &Int) -> LambdaPoint<F> {
        M::comb(self, k).unwrap_or_else(|| self.multiple(k, self.domain.generator()))
    }

    /// Off Koblitz curves this is the ladder too, which measures faster than a NAF in lambda
    /// coordinates.
    fn multiple_vartime(&self, k: &Int, q: &Affine) -> LambdaPoint<F> {
        match self.domain.koblitz() {
            Some(koblitz) => M::tau_mul_vartime(&self.group, koblitz, k, &self.point(q)),
            None => self.multiple(k, q),
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn compute_rows(&self) -> std::vec::Vec<Row<F>> {
        let to_entry = |point: &_| self.group.to_entries(&[*point], 1)[0];
        let generator = to_entry(&self.point(self.domain.generator()));
        comb::rows_vartime(&self.group, &self.domain.n, &generator, to_entry)
    }
}

impl<F: BinaryField, M: Methods<F>> Engine for Binary<'_, F, M> {
    fn is_on_curve_vartime(&self, point: &Affine) -> bool {
        let (f, [x, y], [a, b]) = (
            &self.group.field,
            self.coordinates(point),
            self.coefficients(),
        );
        let right = f.add(&f.mul(&f.square(&x), &f.add(&x, &a)), &b);
        f.equal(&f.mul(&y, &f.add(&y, &x)), &right).is_set_vartime()
    }

    /// A point is a double exactly if Tr(x) = Tr(a). Then its halves have x² = y + x·(λ + 1), where
    /// λ² + λ = x + a (Knudsen, "Elliptic scalar multiplication using point halving", 1999).
    fn is_in_subgroup_vartime(&self, point: &Affine) -> bool {
        let (f, [x, y], [a, _]) = (
            &self.group.field,
            self.coordinates(point),
            self.coefficients(),
        );
        let x_plus_a = f.add(&x, &a);
        match self.domain.cofactor() {
            2 => !f.trace(&x_plus_a).is_set_vartime(),
            // Here Tr(a) = 0, and so Tr(x) = 0 for a double.
            4 => solve_quadratic_vartime(f, &x_plus_a)
                .is_some_and(|lambda| !f.trace(&f.add(&y, &f.mul(&x, &lambda))).is_set_vartime()),
            _ => self.is_killed_by_vartime(self.domain.order(), point),
        }
    }

    fn is_killed_by_vartime(&self, k: &Int, point: &Affine) -> bool {
        if point.x.is_zero().is_set_vartime() {
            return !k.bit(0).is_set_vartime();
        }
        let (f, [x, _], [_, b]) = (
            &self.group.field,
            self.coordinates(point),
            self.coefficients(),
        );
        let [_, z, ..] = M::climb(f, &b, &x, k, k.bits_vartime());
        f.is_zero(&z).is_set_vartime()
    }

    /// SEC 1, section 2.3.4: z = y/x solves z² + z = x + a + b/x².
    fn solve_for_y_vartime(&self, x: &Int, bit: bool) -> Option<Int> {
        let (f, [a, b]) = (&self.group.field, self.coefficients());
        if x.is_zero().is_set_vartime() {
            return (!bit).then(|| f.integer(&f.sqrt(&b)));
        }
        let x = f.element(x);
        let c = f.add(&f.add(&x, &a), &f.mul(&b, &f.square(&f.invert_vartime(&x))));
        let z = solve_quadratic_vartime(f, &c)?;
        let y = f.mul(&x, &z);
        let is_other = f.integer(&z).bit(0).is_set_vartime() != bit;
        Some(f.integer(&if is_other { f.add(&y, &x) } else { y }))
    }

    fn compression_bit_vartime(&self, point: &Affine) -> bool {
        let (f, [x, y]) = (&self.group.field, self.coordinates(point));
        f.integer(&f.mul(&y, &f.invert_vartime(&x)))
            .bit(0)
            .is_set_vartime()
    }

    fn mul_base(&self, k: &Int) -> (Affine, Mask) {
        self.affine(&self.base_multiple(k))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Affine {
        self.affine(&self.multiple(k, q)).0
    }

    fn sum_has_x_vartime(&self, u1: &Int, u2: &Int, q: &Affine, r: &Int) -> bool {
        let (f, [x, _, z]) = (&self.group.field, self.projective_sum_vartime(u1, u2, q));
        super::ecdsa::ratio_is_vartime(self.domain, f, &x, &z, r)
    }

    fn sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> Option<Affine> {
        let sum = self.projective_sum_vartime(u1, u2, q);
        (!self.group.field.is_zero(&sum[2]).is_set_vartime()).then(|| self.affine(&sum).0)
    }
}

/// One element at a time.
pub(super) struct Scalar;

impl Scalar {
    fn rows<'a, F: BinaryField>(_curve: &Binary<'a, F, Self>) -> Option<&'a [Row<F>]> {
        #[cfg(feature = "std")]
        return _curve
            .domain
            .rows(super::lazy::SCALAR, || _curve.compute_rows())
            .map(|rows| &rows[..]);
        #[cfg(not(feature = "std"))]
        None
    }
}

impl<F: BinaryField> Methods<F> for Scalar {
    fn climb(f: &F, b: &F::Elem, x: &F::Elem, k: &Int, bits: usize) -> Rungs<F> {
        ladder::climb(f, b, x, k, bits)
    }

    fn tau_mul(group: &Lambda<F>, curve: &Koblitz, k: &Int, q: &LambdaPoint<F>) -> LambdaPoint<F> {
        tau::mul(group, curve, k, q)
    }

    fn comb(curve: &Binary<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        Self::rows(curve).map(|rows| comb::mul(&curve.group, &curve.domain.n, k, rows))
    }

    fn tau_mul_vartime(
        group: &Lambda<F>,
        curve: &Koblitz,
        k: &Int,
        q: &LambdaPoint<F>,
    ) -> LambdaPoint<F> {
        tau::mul_vartime(group, curve, k, q)
    }

    fn comb_vartime(curve: &Binary<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        Self::rows(curve).map(|rows| comb::mul_vartime(&curve.group, &curve.domain.n, k, rows))
    }
}
