//! The group law and the field of scalars, for callers who build their own schemes.
//!
//! Scalars here are in [0, n − 1] and secret. Points are public.

use zeroize::Zeroizing;

use super::dispatch::{with_engine, with_field};
use super::{Affine, Domain, public_point, shared_point};
use crate::arch::declassify;
use crate::field::{Field, SingleField};
use crate::word::{Int, limbs};

/// a + b mod n.
pub fn add(domain: &Domain, a: &Int, b: &Int) -> Int {
    // With `std`, an `Int` has room for a bit more than any n.
    let mut sum = a.plus(b);
    let reduced = Zeroizing::new(sum.minus(domain.order()));
    limbs::assign_if(!sum.is_less(domain.order()), &mut sum.0, &reduced.0);
    sum
}

/// a − b mod n.
pub fn subtract(domain: &Domain, a: &Int, b: &Int) -> Int {
    add(domain, a, &Zeroizing::new(domain.order().minus(b)))
}

/// a·b mod n.
pub fn multiply(domain: &Domain, a: &Int, b: &Int) -> Int {
    with_field!(&domain.n, |scalars| {
        Int::from_limbs(&scalars.mul(&scalars.element(a), b.low_limbs()))
    })
}

/// 1/a mod n, or 0 for a = 0.
pub fn invert(domain: &Domain, a: &Int) -> Int {
    with_field!(&domain.n, |scalars| {
        Int::from_limbs(&scalars.divide(Int::ONE.low_limbs(), a.low_limbs()))
    })
}

/// k·`point`, which is public, unless that is the identity.
pub fn multiple(domain: &Domain, k: &Int, point: &Affine) -> Option<Affine> {
    // The result shows whether k is 0.
    if k.is_zero().declassify() {
        return None;
    }
    if point.eq_vartime(domain.generator()) {
        return Some(public_point(domain, k));
    }
    let mut product = shared_point(domain, k, point);
    declassify(&mut product);
    Some(product)
}

/// The sum of two points, unless that is the identity.
pub fn sum_vartime(domain: &Domain, points: &[Affine; 2]) -> Option<Affine> {
    with_engine!(domain, |engine| engine.horner_vartime(points, 0))
}
