//! The engine for any prime curve over any implementation of its field.

use super::ecdsa::ratio_is_vartime;
use super::{Affine, Domain, Engine};
use crate::field::prime::{PrimeField, sqrt_vartime};
use crate::group::{Group, Jacobian, JacobianPoint};
use crate::multiply::{self, Term, comb};
use crate::word::{Int, Mask};

/// The entries in a row of a table that is built at run time: six bits per addition.
#[cfg(feature = "std")]
pub(super) const GENERIC_ROW_LEN: usize = 32;
/// The odd multiples of a point that a verification computes.
pub(super) const VERIFY_TABLE_LEN: usize = 8;

/// The rows of [`comb::mul`] for the generator.
type Rows<E, const LEN: usize> = [[[E; 2]; LEN]];

/// A curve whose generator's table has `LEN` entries in a row.
pub(super) struct Prime<'a, F: PrimeField, const LEN: usize> {
    domain: &'a Domain,
    pub(super) group: Jacobian<F>,
    stored_rows: Option<&'a Rows<F::Elem, LEN>>,
}

impl<'a, F: PrimeField, const LEN: usize> Prime<'a, F, LEN> {
    pub(super) fn new(domain: &'a Domain, field: F) -> Self {
        let is_minus_three = domain
            .modulus()
            .minus(domain.a())
            .eq_vartime(&Int::from_word(3));
        let a = (!is_minus_three).then(|| field.element(domain.a()));
        Self {
            domain,
            group: Jacobian::new(field, a),
            stored_rows: None,
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn with_rows(self, rows: &'a Rows<F::Elem, LEN>) -> Self {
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
        let (a, b) = (f.element(self.domain.a()), f.element(self.domain.b()));
        f.add(&f.mul(&f.add(&f.square(x), &a), x), &b)
    }

    fn rows(&self) -> Option<&'a Rows<F::Elem, LEN>> {
        #[cfg(feature = "std")]
        return self.stored_rows.or_else(|| {
            self.domain
                .rows(super::lazy::SCALAR, || self.compute_rows())
                .map(|rows| &rows[..])
        });
        #[cfg(not(feature = "std"))]
        self.stored_rows
    }

    #[cfg(feature = "std")]
    pub(super) fn compute_rows(&self) -> std::vec::Vec<[[F::Elem; 2]; LEN]> {
        let generator = self.entry(self.domain.generator());
        let to_entry = |point: &_| self.group.to_affine(point);
        comb::rows_vartime(&self.group, &self.domain.n, &generator, to_entry)
    }
}

impl<F: PrimeField, const LEN: usize> Engine for Prime<'_, F, LEN> {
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
            .find(|y| y.bit(0).is_set_vartime() == bit)
    }

    fn compression_bit_vartime(&self, point: &Affine) -> bool {
        point.y.bit(0).is_set_vartime()
    }

    fn mul_base(&self, k: &Int) -> (Affine, Mask) {
        let point = match self.rows() {
            Some(rows) => self.affine(&comb::mul(&self.group, &self.domain.n, k, rows)),
            None => self.mul(k, self.domain.generator()),
        };
        (point, point.y.bit(0))
    }

    fn mul(&self, k: &Int, q: &Affine) -> Affine {
        self.affine(&multiply::mul(
            &self.group,
            &self.domain.n,
            k,
            &self.entry(q),
        ))
    }

    fn sum_has_x_vartime(&self, u1: &Int, u2: &Int, q: &Affine, r: &Int) -> bool {
        let len = multiply::table_len(self.domain.order_bits(), VERIFY_TABLE_LEN);
        let multiples_of = |point| -> [_; VERIFY_TABLE_LEN] {
            self.group.odd_multiples_vartime(&self.entry(point), len)
        };
        let computed;
        let of_generator = match self.rows() {
            Some([first, ..]) => &first[..],
            _ => {
                computed = multiples_of(self.domain.generator());
                &computed[..len]
            }
        };
        let terms = [
            Term {
                scalar: u1,
                multiples: of_generator,
            },
            Term {
                scalar: u2,
                multiples: &multiples_of(q)[..len],
            },
        ];
        let sum = multiply::sum_vartime(&self.group, terms);
        let f = &self.group.field;
        ratio_is_vartime(self.domain, f, &sum.x, &f.square(&sum.z), r)
    }
}
