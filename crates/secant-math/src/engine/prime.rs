//! The engine for any prime curve over any implementation of its field.

use super::scalar::reduce_coordinate_vartime;
use super::{Affine, Domain, Engine};
use crate::field::prime::{PrimeField, sqrt_vartime};
use crate::group::{Group, Jacobian, JacobianPoint};
use crate::multiply::{self, Term, comb};
use crate::word::{Int, limbs};

/// The entries in a row of a generator's table: seven bits per addition.
pub(super) const ROW_LEN: usize = 64;
/// The odd multiples of a point that a verification computes.
pub(super) const VERIFY_TABLE_LEN: usize = 8;

/// The rows of [`comb::mul`] for the generator.
type Rows<E> = [[[E; 2]; ROW_LEN]];

pub(super) struct Prime<'a, F: PrimeField> {
    domain: &'a Domain,
    pub(super) group: Jacobian<F>,
    rows: Option<&'a Rows<F::Elem>>,
}

impl<'a, F: PrimeField> Prime<'a, F> {
    pub(super) fn new(domain: &'a Domain, field: F) -> Self {
        let is_minus_three = domain
            .modulus()
            .minus(domain.a())
            .eq_vartime(&Int::from_word(3));
        let a = (!is_minus_three).then(|| field.element(domain.a()));
        Self {
            domain,
            group: Jacobian::new(field, a),
            rows: None,
        }
    }

    #[cfg(feature = "std")]
    pub(super) fn with_rows(self, rows: &'a Rows<F::Elem>) -> Self {
        Self {
            rows: Some(rows),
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

    /// Whether `numerator`/`denominator` is defined and is r modulo n.
    pub(super) fn ratio_is_vartime(
        &self,
        numerator: &F::Elem,
        denominator: &F::Elem,
        r: &Int,
    ) -> bool {
        let f = &self.group.field;
        if f.is_zero(denominator).is_set_vartime() {
            return false;
        }
        if self.domain.cofactor() > 1 {
            let x = f.integer(&f.mul(numerator, &f.invert_vartime(denominator)));
            return reduce_coordinate_vartime(self.domain, &x).eq_vartime(r);
        }
        // Only r and perhaps r + n are below p, and a product is cheaper than an inversion.
        let (mut x, mut overflow) = (*r, false);
        while !overflow && self.domain.is_element_vartime(&x) {
            if f.equal(&f.mul(&f.element(&x), denominator), numerator)
                .is_set_vartime()
            {
                return true;
            }
            overflow = limbs::add(&mut x.0, &self.domain.order().0);
        }
        false
    }
}

impl<F: PrimeField> Engine for Prime<'_, F> {
    fn is_on_curve_vartime(&self, point: &Affine) -> bool {
        let (f, [x, y]) = (&self.group.field, self.entry(point));
        f.equal(&f.square(&y), &self.right_side(&x))
            .is_set_vartime()
    }

    fn is_in_subgroup_vartime(&self, point: &Affine) -> bool {
        let product = multiply::mul_vartime(&self.group, self.domain.order(), &self.entry(point));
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

    fn mul_base(&self, k: &Int) -> Affine {
        match self.rows {
            Some(rows) => self.affine(&comb::mul(&self.group, &self.domain.n, k, rows)),
            None => self.mul(k, self.domain.generator()),
        }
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
        let of_generator = match self.rows {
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
        self.ratio_is_vartime(&sum.x, &self.group.field.square(&sum.z), r)
    }
}
