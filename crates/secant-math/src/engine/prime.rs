//! The engine for any prime curve over any implementation of its field.

use super::ecdsa::ratio_is_vartime;
use super::prepared::{self, Goal, Scalars, Table};
use super::{Affine, Domain, Engine};
use crate::field::prime::{PrimeField, sqrt_vartime};
use crate::group::{Coefficient, Group, Jacobian, JacobianPoint};
use crate::multiply::spaced::Shape;
use crate::multiply::{self, Term, comb, endomorphism};
use crate::word::{Int, Mask};

/// The entries in a row of the generator's table: six bits per addition.
pub(super) const ROW_LEN: usize = 32;
/// The odd multiples of a point that a verification computes.
pub(super) const VERIFY_TABLE_LEN: usize = if cfg!(small) { 1 } else { 8 };

/// The rows of [`comb::mul`] for the generator.
type Rows<E> = [[[E; 2]; ROW_LEN]];

#[cfg(any(not(stored_combs), feature = "half-size"))]
type Halves<'a, E> = ([&'a [[E; 2]]; 2], usize);

#[cfg(not(small))]
pub(super) fn is_minus_three(domain: &Domain) -> bool {
    domain
        .modulus()
        .minus(domain.a())
        .eq_vartime(&Int::from_word(3))
}

/// The kind of the coefficient a, with its `element` if it is a general one.
pub(super) fn coefficient<E>(domain: &Domain, element: impl FnOnce(&Int) -> E) -> Coefficient<E> {
    match domain.a() {
        #[cfg(not(small))]
        _ if is_minus_three(domain) => Coefficient::MinusThree,
        #[cfg(not(small))]
        a if a.is_zero().is_set_vartime() => Coefficient::Zero,
        a => Coefficient::Any(element(a)),
    }
}

/// `ENDOMORPHISM` is for secp256k1.
pub(super) struct Prime<'a, F: PrimeField, const ENDOMORPHISM: bool = false> {
    domain: &'a Domain,
    pub(super) group: Jacobian<F>,
    #[cfg(feature = "std")]
    stored_rows: Option<&'a Rows<F::Elem>>,
}

impl<'a, F: PrimeField, const ENDOMORPHISM: bool> Prime<'a, F, ENDOMORPHISM> {
    pub(super) fn new(domain: &'a Domain, field: F) -> Self {
        let a = coefficient(domain, |a| field.element(a));
        Self {
            domain,
            group: Jacobian::new(field, a),
            #[cfg(feature = "std")]
            stored_rows: None,
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn with_rows(self, rows: &'a Rows<F::Elem>) -> Self {
        Self {
            stored_rows: Some(rows),
            ..self
        }
    }

    pub(super) fn entry(&self, point: &Affine) -> [F::Elem; 2] {
        [
            self.group.field.element(&point.x),
            self.group.field.element(&point.y),
        ]
    }

    fn affine(&self, point: &JacobianPoint<F::Elem>) -> Affine {
        let [x, y] = self.group.to_affine(point);
        Affine {
            x: self.group.field.integer(&x),
            y: self.group.field.integer(&y),
        }
    }

    /// x³ + ax + b.
    fn right_side(&self, x: &F::Elem) -> F::Elem {
        let f = &self.group.field;
        let factor = f.add(&f.square(x), &f.element(self.domain.a()));
        f.add(&f.mul(&factor, x), &f.element(self.domain.b()))
    }

    /// u₁·G + u₂·q.
    #[cfg(stored_combs)]
    fn projective_sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> JacobianPoint<F::Elem> {
        let len = multiply::table_len(self.domain.order_bits(), VERIFY_TABLE_LEN);
        let of_q: [_; VERIFY_TABLE_LEN] = self.group.odd_multiples_vartime(&self.entry(q), len);
        let fixed = (self.domain, u1, &self.entry(self.domain.generator()));
        let (term, zero) = (Term::new(u2, &of_q[..len]), self.group.field.zero());
        super::combs::sum_vartime(&self.group, fixed, term, zero)
    }

    /// u₁·G + u₂·q.
    #[cfg(not(stored_combs))]
    fn projective_sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> JacobianPoint<F::Elem> {
        let len = multiply::table_len(self.domain.order_bits(), VERIFY_TABLE_LEN);
        let multiples_of = |point| -> [_; VERIFY_TABLE_LEN] {
            self.group.odd_multiples_vartime(&self.entry(point), len)
        };
        let of_q = multiples_of(q);
        let of_generator = match self.rows() {
            Some(rows) if const { ENDOMORPHISM } => {
                let ([k1, k2], images) = (
                    endomorphism::split(u2),
                    of_q.each_ref().map(self.times_lambda()),
                );
                return self.short_sum_vartime(
                    u1,
                    Self::halves_of(rows),
                    [k1.term_vartime(&of_q), k2.term_vartime(&images)],
                );
            }
            Some([first, ..]) => &first[..],
            _ => &multiples_of(self.domain.generator())[..len],
        };
        multiply::sum_vartime(
            &self.group,
            [Term::new(u1, of_generator), Term::new(u2, &of_q[..len])],
        )
    }

    /// The odd multiples of G and of 2^i·G for an i near the middle of a scalar, with that i.
    #[cfg(any(not(stored_combs), feature = "half-size"))]
    fn halves_of(rows: &Rows<F::Elem>) -> Halves<'_, F::Elem> {
        let middle = rows.len() / 2;
        (
            [&rows[0], &rows[middle]],
            middle * (ROW_LEN.ilog2() as usize + 1),
        )
    }

    /// k·G plus two terms of half the length.
    #[cfg(any(not(stored_combs), feature = "half-size"))]
    fn short_sum_vartime(
        &self,
        k: &Int,
        ([of_low, of_high], split): Halves<F::Elem>,
        [first, second]: [Term<[F::Elem; 2]>; 2],
    ) -> JacobianPoint<F::Elem> {
        let (low, high) = (k.low_bits(split), k.shifted_right(split));
        let terms = [
            Term::new(&low, of_low),
            Term::new(&high, of_high),
            first,
            second,
        ];
        multiply::sum_vartime(&self.group, terms)
    }

    /// Whether a point is the goal.
    fn reaches_vartime(&self, point: &JacobianPoint<F::Elem>, goal: Goal) -> bool {
        let f = &self.group.field;
        let is_identity = f.is_zero(&point.z).is_set_vartime();
        match goal {
            Goal::Identity => is_identity,
            Goal::Residue(r) => ratio_is_vartime(self.domain, f, &point.x, &f.square(&point.z), r),
            Goal::Point(goal) => !is_identity && self.affine(point).eq_vartime(goal),
        }
    }

    fn times_lambda(&self) -> impl Fn(&[F::Elem; 2]) -> [F::Elem; 2] {
        let (f, beta) = (
            self.group.field,
            self.group.field.element(&endomorphism::BETA),
        );
        move |[x, y]| [f.mul(x, &beta), *y]
    }

    fn rows(&self) -> Option<&'a Rows<F::Elem>> {
        #[cfg(feature = "std")]
        return self.stored_rows.or_else(|| {
            self.domain
                .rows(super::lazy::SCALAR, || self.compute_rows())
                .map(|rows| &rows[..])
        });
        #[cfg(not(feature = "std"))]
        None
    }

    #[cfg(feature = "std")]
    pub(super) fn compute_rows(&self) -> std::vec::Vec<[[F::Elem; 2]; ROW_LEN]> {
        let generator = self.entry(self.domain.generator());
        let to_entry = |point: &_| self.group.to_affine(point);
        comb::rows_vartime(&self.group, &self.domain.n, &generator, to_entry)
    }
}

impl<F: PrimeField, const ENDOMORPHISM: bool> Engine for Prime<'_, F, ENDOMORPHISM> {
    fn is_on_curve_vartime(&self, point: &Affine) -> bool {
        let (f, [x, y]) = (&self.group.field, self.entry(point));
        f.equal(&f.square(&y), &self.right_side(&x))
            .is_set_vartime()
    }

    fn is_in_subgroup_vartime(&self, point: &Affine) -> bool {
        self.is_killed_by_vartime(self.domain.order(), point)
    }

    fn is_killed_by_vartime(&self, k: &Int, point: &Affine) -> bool {
        let product = multiply::mul_vartime(&self.group, k, &self.entry(point));
        self.group.field.is_zero(&product.z).is_set_vartime()
    }

    fn solve_for_y_vartime(&self, x: &Int, bit: bool) -> Option<Int> {
        let f = &self.group.field;
        let y = sqrt_vartime(f, &self.right_side(&f.element(x)))?;
        // For y = 0 both roots are even.
        [f.integer(&y), f.integer(&f.neg(&y))]
            .into_iter()
            .find(|y| y.bit_vartime(0) == bit)
    }

    fn compression_bit_vartime(&self, point: &Affine) -> bool {
        point.y.bit(0).is_set_vartime()
    }

    fn mul_base(&self, k: &Int) -> (Affine, Mask) {
        #[cfg(stored_combs)]
        if let Some(point) = super::combs::mul(&self.group, self.domain, k, self.group.field.zero())
        {
            let point = self.affine(&point);
            return (point, point.y.bit(0));
        }
        let point = match self.rows() {
            Some(rows) => self.affine(&comb::mul(&self.group, &self.domain.n, k, rows)),
            None => self.mul(k, self.domain.generator()),
        };
        (point, point.y.bit(0))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Affine {
        if const { ENDOMORPHISM } {
            return self.affine(&endomorphism::mul(
                &self.group,
                k,
                &self.entry(q),
                self.times_lambda(),
            ));
        }
        self.affine(&multiply::mul(
            &self.group,
            &self.domain.n,
            k,
            &self.entry(q),
        ))
    }

    fn sum_has_x_vartime(&self, u1: &Int, u2: &Int, q: &Affine, r: &Int) -> bool {
        let (f, sum) = (&self.group.field, self.projective_sum_vartime(u1, u2, q));
        ratio_is_vartime(self.domain, f, &sum.x, &f.square(&sum.z), r)
    }

    fn sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> Option<Affine> {
        let sum = self.projective_sum_vartime(u1, u2, q);
        (!self.group.field.is_zero(&sum.z).is_set_vartime()).then(|| self.affine(&sum))
    }

    /// The endomorphism has halved the doublings already.
    #[cfg(feature = "half-size")]
    fn half_size_verdict_vartime(
        &self,
        equation: &super::nonce_point::Equation,
        key: &Affine,
        point: super::Fetch,
    ) -> Option<bool> {
        let is_tiny = multiply::table_len(self.domain.order_bits(), 2) == 1;
        if const { ENDOMORPHISM } || is_tiny {
            return None;
        }
        let multiples_of = |point| -> [_; VERIFY_TABLE_LEN] {
            (self.group).odd_multiples_vartime(&self.entry(point), VERIFY_TABLE_LEN)
        };
        let half = super::midpoints::split(self.domain);
        let (low, high);
        let halves = match self.rows() {
            Some(rows) => Self::halves_of(rows),
            None => {
                high = multiples_of(self.domain.midpoint.as_ref()?);
                low = multiples_of(self.domain.generator());
                ([&low[..], &high], half)
            }
        };
        let point = point()?;
        let (scaled, fraction) = equation.scaled_vartime(self.domain, half);
        let of_key = multiples_of(key);
        let of_point = multiples_of(&point);
        let terms = [
            Term {
                scalar: &fraction.numerator,
                negative: fraction.negative,
                multiples: &of_key,
            },
            Term {
                scalar: &fraction.denominator,
                negative: true,
                multiples: &of_point,
            },
        ];
        let sum = self.short_sum_vartime(&scaled, halves, terms);
        Some(self.group.field.is_zero(&sum.z).is_set_vartime())
    }

    #[cfg(stored_combs)]
    fn fill_comb_vartime(&self, table: &mut [crate::word::Word]) {
        let curve = (self.domain, &self.entry(self.domain.generator()));
        super::combs::fill_with_vartime(&self.group, curve, |sum| self.group.to_affine(sum), table);
    }

    fn fill_spaced_vartime(&self, point: &Affine, layout: (usize, Shape), bytes: &mut [u8]) {
        let to_entry = |point: &_| self.group.to_affine(point);
        prepared::fill_with_vartime(&self.group, &self.entry(point), layout, &to_entry, bytes);
    }

    /// The endomorphism alone does better than the smallest table.
    fn spaced_sum_reaches_vartime(
        &self,
        table: &Table,
        scalars: &Scalars,
        goal: Goal,
    ) -> Option<bool> {
        if ENDOMORPHISM && table.plan.doublings() > self.domain.order_bits() / 3 {
            return None;
        }
        let rows = if cfg!(feature = "std") {
            self.rows()?
        } else {
            &[]
        };
        let of_point = scalars.minus.map(|(_, point)| -> [_; VERIFY_TABLE_LEN] {
            (self.group).odd_multiples_vartime(&self.entry(point), VERIFY_TABLE_LEN)
        });
        let of_point = of_point.as_ref().map_or(&[][..], |all| all);
        let sum = table.sum_vartime(&self.group, scalars, rows, of_point);
        Some(self.reaches_vartime(&sum, goal))
    }

    #[cfg(feature = "std")]
    fn with_kernels(&self, visit: super::WithKernels) {
        let kernels = crate::field::bulk::single::Single(self.group.field);
        visit(&kernels, Some(&self.group));
    }

    #[cfg(feature = "std")]
    fn horner_vartime(&self, points: &[Affine], shift: usize) -> Option<Affine> {
        let mut sum = self.group.identity();
        for point in points.iter().rev() {
            self.group.double(&mut sum, shift);
            self.group.add_vartime(&mut sum, &self.entry(point));
        }
        (!self.group.field.is_zero(&sum.z).is_set_vartime()).then(|| self.affine(&sum))
    }
}
