//! Whole operations on a curve that is a run-time value. Types end here.
//!
//! Operations are free functions over a [`Domain`], so that firmware links only those it calls.
//! Scalars are in [1, n − 1] and points are in the subgroup of order n, unless a function says
//! that it checks this.

#[cfg(feature = "std")]
pub mod arithmetic;
#[cfg(feature = "std")]
pub mod batch;
#[cfg(feature = "binary")]
mod binary;
#[cfg(x86_backends)]
mod binary_lanes;
#[cfg(stored_combs)]
pub mod combs;
pub mod curves;
mod dispatch;
mod domain;
mod ecdsa;
#[cfg(feature = "std")]
mod lazy;
#[cfg(feature = "half-size")]
pub mod midpoints;
pub mod nonce_point;
#[cfg(feature = "std")]
pub mod p256;
pub mod prepared;
mod prime;
#[cfg(x86_backends)]
mod prime_lanes;
mod scalar;
#[cfg(test)]
mod tests;
pub mod validate;

pub use domain::{Domain, TableRoom};
pub use ecdsa::{Signed, sign, verify_vartime};
pub use scalar::{
    digest_to_scalar, is_high_vartime, is_scalar, leftmost_bits, negate_scalar,
    reduce_coordinate_vartime, reduce_wide,
};

use zeroize::{Zeroize, Zeroizing};

use crate::arch::declassify;
use crate::multiply::spaced::Shape;
use crate::word::{Int, Mask, Word};
use dispatch::with_engine;
use prepared::{Goal, Scalars, Table};

/// A point other than the identity.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(Debug, PartialEq))]
#[allow(missing_docs)]
pub struct Affine {
    pub x: Int,
    pub y: Int,
}

impl Affine {
    fn eq_vartime(&self, other: &Self) -> bool {
        self.x.eq_vartime(&other.x) && self.y.eq_vartime(&other.y)
    }
}

impl Zeroize for Affine {
    fn zeroize(&mut self) {
        self.x.zeroize();
        self.y.zeroize();
    }
}

/// Why coordinates are not a point of the subgroup.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PointError {
    /// A coordinate is not an element of the field.
    OutOfRange,
    /// The coordinates do not satisfy the curve's equation.
    NotOnCurve,
    /// No point has the x and the bit of a compressed encoding.
    NoSuchX,
    /// The point is on the curve, but its order is not n.
    NotInSubgroup {
        /// The part of its order that divides the cofactor.
        small_order: u32,
        /// Whether its order is n times that.
        times_n: bool,
    },
}

/// The group operations of one curve on one back end.
trait Engine {
    /// Whether two elements of the field satisfy the curve's equation.
    fn is_on_curve_vartime(&self, point: &Affine) -> bool;
    /// Whether a point of the curve has order n.
    fn is_in_subgroup_vartime(&self, point: &Affine) -> bool;
    /// Whether k·`point` is the identity, for any k and any point of the curve.
    fn is_killed_by_vartime(&self, k: &Int, point: &Affine) -> bool;
    /// The y that goes with an element x and a compression bit.
    fn solve_for_y_vartime(&self, x: &Int, bit: bool) -> Option<Int>;
    /// The compression bit of SEC 1, section 2.3.3.
    fn compression_bit_vartime(&self, point: &Affine) -> bool;
    /// k·G and its compression bit.
    fn mul_base(&self, k: &Int) -> (Affine, Mask);
    /// [`Self::mul_base`], with the element 1/k modulo n if this engine finds both sooner together.
    #[inline(always)]
    fn mul_base_and_invert(&self, k: &Int) -> ((Affine, Mask), Option<Zeroizing<Int>>) {
        (self.mul_base(k), None)
    }
    /// k·q for a public q.
    fn mul(&self, k: &Int, q: &Affine) -> Affine;
    /// Whether u₁·G + u₂·q is a point whose x is r modulo n. u₁ may be 0.
    fn sum_has_x_vartime(&self, u1: &Int, u2: &Int, q: &Affine, r: &Int) -> bool;
    /// u₁·G + u₂·q, unless that is the identity. u₁ may be 0.
    fn sum_vartime(&self, u1: &Int, u2: &Int, q: &Affine) -> Option<Affine>;

    /// Whether verification arrives at a given point, if this engine can tell that faster than it
    /// can verify.
    fn half_size_verdict_vartime(
        &self,
        _: &nonce_point::Equation,
        _key: &Affine,
        _: Fetch,
    ) -> Option<bool> {
        None
    }

    /// [`combs::fill_vartime`].
    #[cfg(stored_combs)]
    fn fill_comb_vartime(&self, table: &mut [Word]);
    /// Writes a table of `point` with rows so many bits apart.
    fn fill_spaced_vartime(&self, point: &Affine, layout: (usize, Shape), bytes: &mut [u8]);
    /// Whether a sum over a key's table is the goal, if the table makes this engine faster.
    fn spaced_sum_reaches_vartime(&self, _: &Table, _: &Scalars, _: Goal) -> Option<bool>;

    /// Hands over the loops for columns, and on a prime curve the Jacobian formulas.
    #[cfg(feature = "std")]
    fn with_kernels(&self, visit: WithKernels);
    /// Whether the points of a column of lanes add up to one whose x is r modulo n. `None` if two
    /// operands had the same x.
    #[cfg(feature = "std")]
    fn total_has_x_vartime(&self, _: crate::group::bulk::View, _r: &Int) -> Option<bool> {
        None
    }
    /// Σ 2^(`shift`·i)·`points[i]`, unless that is the identity.
    #[cfg(feature = "std")]
    fn horner_vartime(&self, points: &[Affine], shift: usize) -> Option<Affine>;
}

#[cfg(feature = "std")]
type WithKernels<'a> =
    &'a mut dyn FnMut(&dyn crate::field::bulk::Kernels, Option<&dyn crate::group::bulk::Jacobians>);

/// A point of order n that is costly to find, and may not exist.
type Fetch<'a> = &'a dyn Fn() -> Option<Affine>;

/// Partial validation (SEC 1, section 3.2.3) of any pair of integers.
pub fn check_on_curve_vartime(domain: &Domain, point: &Affine) -> Result<(), PointError> {
    if !(domain.is_element_vartime(&point.x) && domain.is_element_vartime(&point.y)) {
        return Err(PointError::OutOfRange);
    }
    let on_curve = with_engine!(domain, |engine| engine.is_on_curve_vartime(point));
    on_curve.then_some(()).ok_or(PointError::NotOnCurve)
}

/// The rest of full validation, for a point that is on the curve.
pub fn check_subgroup_vartime(domain: &Domain, point: &Affine) -> Result<(), PointError> {
    if is_in_subgroup_vartime(domain, point) {
        Ok(())
    } else {
        Err(wrong_order_vartime(domain, point))
    }
}

fn is_in_subgroup_vartime(domain: &Domain, point: &Affine) -> bool {
    domain.cofactor() == 1 || with_engine!(domain, |engine| engine.is_in_subgroup_vartime(point))
}

/// Finds the order of a point outside the subgroup, by taking each prime out of h·n in turn.
#[cold]
fn wrong_order_vartime(domain: &Domain, point: &Affine) -> PointError {
    let kills = |k: &Int| with_engine!(domain, |engine| engine.is_killed_by_vartime(k, point));
    let (mut small_order, mut unfactored, mut prime) = (domain.cofactor(), domain.cofactor(), 2);
    while unfactored > 1 {
        if prime > unfactored / prime {
            prime = unfactored;
        }
        if unfactored % prime != 0 {
            prime += 1;
            continue;
        }
        unfactored /= prime;
        if kills(&domain.order().times_word(Word::from(small_order / prime))) {
            small_order /= prime;
        }
    }
    let times_n = !kills(&Int::from_word(Word::from(small_order)));
    PointError::NotInSubgroup {
        small_order,
        times_n,
    }
}

/// The point of the curve with any integer `x` and a compression bit. It may lie outside the
/// subgroup.
pub fn decompress_vartime(domain: &Domain, x: &Int, bit: bool) -> Result<Affine, PointError> {
    if !domain.is_element_vartime(x) {
        return Err(PointError::OutOfRange);
    }
    let y = with_engine!(domain, |engine| engine.solve_for_y_vartime(x, bit));
    y.map(|y| Affine { x: *x, y }).ok_or(PointError::NoSuchX)
}

/// The bit that stands for y in a compressed point.
pub fn compression_bit_vartime(domain: &Domain, point: &Affine) -> bool {
    with_engine!(domain, |engine| engine.compression_bit_vartime(point))
}

/// k·G, which is public.
pub fn public_point(domain: &Domain, k: &Int) -> Affine {
    let mut point = with_engine!(domain, |engine| engine.mul_base(k).0);
    declassify(&mut point);
    point
}

/// The x of k·`peer`, or of h·k·`peer` if `cofactor`. The result is secret.
pub fn shared_x(domain: &Domain, k: &Int, peer: &Affine, cofactor: bool) -> Int {
    // The peer has order n, so h·k may be reduced.
    let scaled = (cofactor && domain.cofactor() > 1).then(|| scalar::times_cofactor(domain, k));
    let scaled = Zeroizing::new(scaled);
    let k = scaled.as_ref().unwrap_or(k);
    Zeroizing::new(shared_point(domain, k, peer)).x
}

/// k·`peer`. The result is secret.
pub fn shared_point(domain: &Domain, k: &Int, peer: &Affine) -> Affine {
    with_engine!(domain, |engine| engine.mul(k, peer))
}
