//! The engine for a prime curve on four lanes. A serial engine lends it its field, and does what the
//! lanes would not make faster.

use std::vec::Vec;

use zeroize::Zeroizing;

use super::model::with_model;
use super::quad_columns::quad_columns;
use super::quad_sum::{SpreadSum, homogeneous_product};
use super::{ColumnKit, Engine, Plan, Product, Term, rows};
use crate::arch::quad::Quad;
use crate::curve::{Affine, Domain};
use crate::field::ops::FieldOps;
use crate::field::prime::quad::QuadField;
use crate::group::Coefficient;
use crate::group::quad::{QuadJacobian, QuadSpread};
use crate::multiply;
use crate::multiply::quad_comb::{self, QuadRows};
use crate::word::{Int, limbs};

/// The generator's rows, and its multiple by [`quad_comb::exceptional_scalar`].
struct Comb {
    rows: QuadRows,
    exception: Affine,
}

/// Computes a [`SpreadSum`] over some field.
pub type Summer<'a> = &'a dyn Fn(&SpreadSum) -> Product;

/// The engine over the field `F`. If `IS_SPREAD`, a secret multiplication has its point across the lanes.
pub struct QuadEngine<'a, F, const N: usize, const IS_SPREAD: bool = false> {
    /// The curve.
    pub domain: &'a Domain,
    /// Its field on lanes.
    pub lanes: F,
    /// Any engine for the same curve.
    pub serial: &'a dyn Engine,
    /// What computes a sum across the lanes, on curves where that beats the serial engine.
    pub sums: Option<Summer<'a>>,
}

impl<'a, F: QuadField<N>, const N: usize, const IS_SPREAD: bool> QuadEngine<'a, F, N, IS_SPREAD> {
    /// The generator's table, once the curve has been used often enough to repay building it.
    fn comb(&self) -> Option<&'a Comb> {
        let build = || {
            let (coordinates, exception) = plain_comb(self.domain, self.serial);
            let rows = QuadRows::new(&self.lanes, &coordinates);
            Comb { rows, exception }
        };
        quad_comb::fits(&self.domain.n).then(|| self.domain.tables.get(build))?
    }

    /// k·G for k in [1, n − 1], or Z = 0 for the exceptional scalar and its negative.
    #[inline(never)]
    fn by_comb(&self, comb: &Comb, k: &Int) -> Product {
        // Only a doubling reads the coefficient.
        let (field, a) = (self.lanes, Coefficient::Zero);
        let point = field.quad().run(
            #[inline(always)]
            || {
                QuadSpread(field).gathered(&comb.rows.mul(
                    &QuadJacobian { field, a },
                    &self.domain.n,
                    k,
                ))
            },
        );
        homogeneous_product(&QuadSpread(field), &point)
    }

    /// Whether to use a point's table. Only the serial engine can read one, and its doublings are slower
    /// than spread ones, so that pays only if the table leaves few of them.
    fn gains_from(&self, plan: &Plan) -> bool {
        plan.doublings() <= self.domain.order_bits() / 4
    }
}

/// The plain coordinates of the comb's entries, and the multiple for its exceptional scalar.
fn plain_comb(domain: &Domain, serial: &dyn Engine) -> (Vec<Int>, Affine) {
    let field = serial.field();
    let elements = rows::coordinates(domain, field, quad_comb::row_count(domain.order_bits()));
    let multiple = serial.mul(
        &quad_comb::exceptional_scalar(&domain.n),
        domain.generator(),
    );
    let mut exception = *domain.generator();
    with_model(domain, field, &mut |model| {
        exception = model.affine(&multiple).0
    });
    (
        Vec::from_iter(elements.iter().map(|element| field.integer(element))),
        exception,
    )
}

/// Gives the comb's product the right point if k was its exceptional scalar, which is odd, or the
/// negative of that.
fn mend(product: &mut Product, k: &Int, domain: &Domain, exception: &Affine) {
    let (is_wrong, mut y) = (limbs::is_zero(&product.z), domain.negated(exception).y);
    limbs::assign_if(k.bit(0), &mut y.0, &exception.y.0);
    limbs::assign_if(is_wrong, &mut product.x, &exception.x.0);
    limbs::assign_if(is_wrong, &mut product.y, &y.0);
    limbs::assign_if(is_wrong, &mut product.z, &Int::ONE.0);
}

impl<F: QuadField<N>, const N: usize, const IS_SPREAD: bool> Engine
    for QuadEngine<'_, F, N, IS_SPREAD>
{
    fn mul_base(&self, k: &Int) -> Zeroizing<Product> {
        let Some(comb) = self.comb() else {
            return match IS_SPREAD {
                true => self.mul(k, self.domain.generator()),
                false => self.serial.mul_base(k),
            };
        };
        let mut product = Zeroizing::new(self.by_comb(comb, k));
        mend(&mut product, k, self.domain, &comb.exception);
        product
    }

    fn mul(&self, k: &Int, q: &Affine) -> Zeroizing<Product> {
        if const { IS_SPREAD } {
            let group = QuadSpread(self.lanes);
            let multiple = multiply::mul(&group, &self.domain.n, k, &group.point(&q.x, &q.y));
            Zeroizing::new(homogeneous_product(&group, &multiple))
        } else {
            self.serial.mul(k, q)
        }
    }

    fn sum_vartime(&self, of_generator: &Int, terms: &[Term]) -> Product {
        let has_table = terms[0]
            .table
            .is_some_and(|table| self.gains_from(table.plan));
        match self.sums.filter(|_| !has_table) {
            Some(sum) => sum(&SpreadSum {
                domain: self.domain,
                of_generator,
                terms,
            }),
            None => self.serial.sum_vartime(of_generator, terms),
        }
    }

    fn gains_from_short_scalars(&self, plan: Option<&Plan>) -> bool {
        self.serial.gains_from_short_scalars(plan)
    }

    fn field(&self) -> &dyn FieldOps {
        self.serial.field()
    }

    fn columns(&self, visit: &mut dyn FnMut(ColumnKit)) {
        quad_columns(self.lanes, (self.domain, self.serial), visit);
    }
}
