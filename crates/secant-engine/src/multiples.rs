//! Multiples of points, and their sums.
//!
//! The functions on sums are inlined without `std`, so that firmware keeps only the code for the
//! terms that it has.

use secant_math::curve::{Affine, Domain};
use secant_math::engine::{Plan, Term};
use secant_math::word::Mask;
use secant_math::{Int, Wipe, declassify};
use zeroize::Zeroizing;

use crate::dispatch::with_curve;
use crate::scalar::{self, Inverse};
use crate::secrecy;

/// k·G for a secret k in [1, n − 1]. The result is public.
pub fn mul_base(domain: &Domain, k: &Int) -> Affine {
    let mut point = mul_base_to_secret(Wipe::AT_ONCE, domain, k);
    declassify(&mut point);
    point
}

/// The same, where the result is secret too.
#[inline(always)]
pub fn mul_base_to_secret(wipe: Wipe, domain: &Domain, k: &Int) -> Affine {
    secrecy::of_generator(wipe, domain, || {
        with_curve!(domain, |engine, model| model.affine(&engine.mul_base(k)).0)
    })
}

/// [`mul_base`] with its compression bit, and the means to divide by k.
#[inline]
pub fn mul_base_and_invert<'a>(
    wipe: Wipe,
    domain: &Domain,
    k: &'a Int,
) -> ((Affine, Mask), Inverse<'a>) {
    let (mut public, found) = secrecy::of_generator(wipe, domain, || {
        with_curve!(domain, |engine, model| {
            model.affine_and_inverse(&engine.mul_base(k), k)
        })
    });
    declassify(&mut public);
    (public, Inverse { of: k, found })
}

/// k·`point` for a secret k in [1, n − 1]. The result is secret.
pub fn mul(domain: &Domain, k: &Int, point: &Affine) -> Affine {
    secrecy::of_point(Wipe::AT_ONCE, domain, || {
        with_curve!(domain, |engine, model| model
            .affine(&engine.mul(k, point))
            .0)
    })
}

/// The x of k·`point`, or of h·k·`point` if `cofactor`. The result is secret.
pub fn mul_to_x(wipe: Wipe, domain: &Domain, k: &Int, point: &Affine, cofactor: bool) -> Int {
    secrecy::of_point(wipe, domain, || {
        // The point has order n, so h·k may be reduced.
        let scaled = (cofactor && domain.cofactor() > 1).then(|| scalar::times_cofactor(domain, k));
        let scaled = Zeroizing::new(scaled);
        let k = scaled.as_ref().unwrap_or(k);
        with_curve!(domain, |engine, model| model
            .affine_x(&engine.mul(k, point)))
    })
}

/// `of_generator`·G plus one or two terms, unless that is the identity.
#[cfg_attr(not(feature = "std"), inline(always))]
pub fn sum_vartime(domain: &Domain, of_generator: &Int, terms: &[Term]) -> Option<Affine> {
    with_curve!(public domain, |engine, model| {
        let sum = engine.sum_vartime(of_generator, terms);
        (!model.is_zero_vartime(&sum.z)).then(|| model.affine(&sum).0)
    })
}

/// Whether [`sum_vartime`] gives a point whose x is `residue` modulo n. It needs no inversion.
#[cfg_attr(not(feature = "std"), inline(always))]
pub fn sum_has_x_vartime(
    domain: &Domain,
    of_generator: &Int,
    terms: &[Term],
    residue: &Int,
) -> bool {
    with_curve!(public domain, |engine, model| {
        model.has_x_vartime(&engine.sum_vartime(of_generator, terms), residue)
    })
}

/// Whether [`sum_vartime`] gives the identity. It needs no inversion.
#[cfg_attr(not(feature = "std"), inline(always))]
pub fn sum_is_identity_vartime(domain: &Domain, of_generator: &Int, terms: &[Term]) -> bool {
    with_curve!(public domain, |engine, model| {
        model.is_zero_vartime(&engine.sum_vartime(of_generator, terms).z)
    })
}

/// Σ 2^column·`addend`(column, row) over a grid of points, unless that is the identity.
#[cfg_attr(not(feature = "std"), inline(always))]
pub fn grid_sum_vartime(
    domain: &Domain,
    grid: [usize; 2],
    addend: &dyn Fn(usize, usize) -> Option<Affine>,
) -> Option<Affine> {
    with_curve!(public domain, |_, model| {
        let sum = model.grid_sum_vartime(grid, addend);
        (!model.is_zero_vartime(&sum.z)).then(|| model.affine(&sum).0)
    })
}

/// Whether a sum of two terms with short scalars is faster than one of a single term. The first term
/// has a table by this `plan`, or else both scalars have half the bits of n.
pub fn gains_from_short_scalars(domain: &Domain, plan: Option<&Plan>) -> bool {
    match cfg!(feature = "std") {
        true => with_curve!(public domain, |engine, _| engine.gains_from_short_scalars(plan)),
        // The compact engines' answer, without the cost of making one.
        false => !domain.is_binary(),
    }
}

/// The sum of two points. `None` is the identity, and nothing else about them is revealed.
pub fn add(domain: &Domain, p: Option<&Affine>, q: Option<&Affine>) -> Option<Affine> {
    secrecy::of_point(Wipe::AT_ONCE, domain, || add_without_wiping(domain, p, q))
}

fn add_without_wiping(domain: &Domain, p: Option<&Affine>, q: Option<&Affine>) -> Option<Affine> {
    let (Some(p), Some(q)) = (p, q) else {
        return p.or(q).copied();
    };
    let (sum, is_identity) = with_curve!(domain, |_, model| model.sum_of_two([p, q]));
    (!is_identity.declassify()).then_some(sum)
}

/// `of_generator`·G plus any number of terms, unless that is the identity.
pub fn long_sum_vartime<'a>(
    domain: &Domain,
    mut of_generator: &Int,
    mut terms: impl Iterator<Item = Term<'a>>,
) -> Option<Affine> {
    let mut total = None;
    while let Some(first) = terms.next() {
        // Two terms share their doublings. Firmware may lack the code for that.
        let part = match cfg!(feature = "std").then(|| terms.next()).flatten() {
            Some(second) => sum_vartime(domain, of_generator, &[first, second]),
            None => sum_vartime(domain, of_generator, &[first]),
        };
        total = add_without_wiping(domain, total.as_ref(), part.as_ref());
        of_generator = &Int::ZERO;
    }
    match of_generator.is_zero().is_set_vartime() {
        true => total,
        false => Some(mul_base(domain, of_generator)),
    }
}
