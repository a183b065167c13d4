//! The engine for any binary curve over any implementation of its field.

use super::prepared::{self, Goal, Scalars, Table};
use super::{Affine, Domain, Engine};
use crate::field::binary::{BinaryField, solve_quadratic_vartime};
use crate::group::lambda::{Lambda, LambdaPoint};
use crate::multiply::comb;
use crate::multiply::ladder::{self, Rungs};
use crate::multiply::spaced::Shape;
use crate::multiply::tau::{self, Koblitz};
use crate::word::{Int, Mask};
#[cfg(feature = "std")]
use crate::{
    arch::carryless::Carryless,
    field::binary::{Gf, Reducer},
};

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

    /// [`Engine::fill_comb_vartime`].
    #[cfg(stored_combs)]
    fn fill_comb_vartime(curve: &Binary<F, Self>, table: &mut [crate::word::Word]);

    /// [`Engine::with_kernels`].
    #[cfg(feature = "std")]
    fn with_kernels(f: &F, visit: super::WithKernels);

    /// The sum of a column of lanes, whose Z is 0 if two operands had the same x.
    #[cfg(feature = "std")]
    fn total_vartime(_: &Lambda<F>, _: crate::group::bulk::View) -> Option<LambdaPoint<F>> {
        None
    }

    /// A sum over a key's table, if the table pays.
    fn spaced_sum_vartime(_: &Binary<F, Self>, _: &Table, _: &Scalars) -> Option<LambdaPoint<F>> {
        None
    }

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
        let generator = self.entry(&self.point(self.domain.generator()));
        comb::rows_vartime(&self.group, &self.domain.n, &generator, |point| {
            self.entry(point)
        })
    }

    fn entry(&self, point: &LambdaPoint<F>) -> [F::Packed; 2] {
        self.group.to_entries(&[*point], 1)[0]
    }

    fn unless_identity_vartime(&self, point: &LambdaPoint<F>) -> Option<Affine> {
        (!self.group.field.is_zero(&point[2]).is_set_vartime()).then(|| self.affine(point).0)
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
        self.unless_identity_vartime(&self.projective_sum_vartime(u1, u2, q))
    }

    #[cfg(stored_combs)]
    fn fill_comb_vartime(&self, table: &mut [crate::word::Word]) {
        M::fill_comb_vartime(self, table);
    }

    fn fill_spaced_vartime(&self, point: &Affine, layout: (usize, Shape), bytes: &mut [u8]) {
        let (point, to_entry) = (self.entry(&self.point(point)), |point: &_| {
            self.entry(point)
        });
        prepared::fill_with_vartime(&self.group, &point, layout, &to_entry, bytes);
    }

    fn spaced_sum_reaches_vartime(
        &self,
        table: &Table,
        scalars: &Scalars,
        goal: Goal,
    ) -> Option<bool> {
        let (f, sum) = (
            &self.group.field,
            M::spaced_sum_vartime(self, table, scalars)?,
        );
        Some(match goal {
            Goal::Identity => f.is_zero(&sum[2]).is_set_vartime(),
            Goal::Residue(r) => super::ecdsa::ratio_is_vartime(self.domain, f, &sum[0], &sum[2], r),
            Goal::Point(goal) => {
                (self.unless_identity_vartime(&sum)).is_some_and(|sum| sum.eq_vartime(goal))
            }
        })
    }

    #[cfg(feature = "std")]
    fn with_kernels(&self, visit: super::WithKernels) {
        M::with_kernels(&self.group.field, visit);
    }

    #[cfg(feature = "std")]
    fn total_has_x_vartime(&self, terms: crate::group::bulk::View, r: &Int) -> Option<bool> {
        let (f, [x, _, z]) = (&self.group.field, M::total_vartime(&self.group, terms)?);
        (!f.is_zero(&z).is_set_vartime())
            .then(|| super::ecdsa::ratio_is_vartime(self.domain, f, &x, &z, r))
    }

    #[cfg(feature = "std")]
    fn horner_vartime(&self, points: &[Affine], shift: usize) -> Option<Affine> {
        let (last, rest) = points.split_last()?;
        let mut sum = self.point(last);
        for point in rest.iter().rev() {
            crate::group::Group::double(&self.group, &mut sum, shift);
            self.group.add_point(&mut sum, &self.point(point));
        }
        self.unless_identity_vartime(&sum)
    }
}

/// One element at a time.
pub(super) struct Scalar;

impl Scalar {
    fn rows<'a, F: Plain>(_curve: &Binary<'a, F, Self>) -> Option<&'a [Row<F>]> {
        #[cfg(feature = "std")]
        return _curve
            .domain
            .rows(super::lazy::SCALAR, || _curve.compute_rows())
            .map(|rows| &rows[..]);
        #[cfg(not(feature = "std"))]
        None
    }
}

/// A field that serves [`Scalar`]. With `std`, it serves columns too.
#[cfg(feature = "std")]
trait Plain: BinaryField + crate::field::bulk::single::InLane {}
#[cfg(not(feature = "std"))]
trait Plain: BinaryField<Packed = [crate::word::Word; crate::word::CAPACITY]> {}

#[cfg(feature = "std")]
impl<K: Carryless, R: Reducer, const W: usize> Plain for Gf<'_, K, R, W> {}
#[cfg(not(feature = "std"))]
impl Plain for crate::field::binary::Compact<'_> {}

impl<F: Plain> Methods<F> for Scalar {
    fn climb(f: &F, b: &F::Elem, x: &F::Elem, k: &Int, bits: usize) -> Rungs<F> {
        ladder::climb(f, b, x, k, bits)
    }

    fn tau_mul(group: &Lambda<F>, curve: &Koblitz, k: &Int, q: &LambdaPoint<F>) -> LambdaPoint<F> {
        tau::mul(group, curve, k, q)
    }

    fn comb(curve: &Binary<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        #[cfg(stored_combs)]
        if let found @ Some(_) = super::combs::mul(&curve.group, curve.domain, k, [0; _]) {
            return found;
        }
        Self::rows(curve).map(|rows| comb::mul(&curve.group, &curve.domain.n, k, rows))
    }

    #[cfg(stored_combs)]
    fn fill_comb_vartime(curve: &Binary<F, Self>, table: &mut [crate::word::Word]) {
        let generator = curve.entry(&curve.point(curve.domain.generator()));
        let to_entry = |sum: &_| curve.entry(sum);
        super::combs::fill_with_vartime(&curve.group, (curve.domain, &generator), to_entry, table);
    }

    #[cfg(feature = "std")]
    fn with_kernels(f: &F, visit: super::WithKernels) {
        visit(&crate::field::bulk::single::Single(*f), None);
    }

    /// The Frobenius map costs less than a third of a doubling, and the ladder less than a doubling
    /// with its share of the additions.
    fn spaced_sum_vartime(
        curve: &Binary<F, Self>,
        table: &Table,
        scalars: &Scalars,
    ) -> Option<LambdaPoint<F>> {
        let domain = curve.domain;
        let fraction = if domain.koblitz().is_some() { 8 } else { 2 };
        if scalars.minus.is_some() || table.plan.doublings() > domain.order_bits() / fraction {
            return None;
        }
        let rows = if cfg!(feature = "std") {
            Self::rows(curve)?
        } else {
            &[]
        };
        Some(table.sum_vartime(&curve.group, scalars, rows, &[]))
    }

    fn tau_mul_vartime(
        group: &Lambda<F>,
        curve: &Koblitz,
        k: &Int,
        q: &LambdaPoint<F>,
    ) -> LambdaPoint<F> {
        tau::mul_vartime(group, curve, k, q)
    }

    #[cfg(feature = "std")]
    fn comb_vartime(curve: &Binary<F, Self>, k: &Int) -> Option<LambdaPoint<F>> {
        Self::rows(curve).map(|rows| comb::mul_vartime(&curve.group, &curve.domain.n, k, rows))
    }
}
