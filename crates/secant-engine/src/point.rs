//! Whether coordinates are a point of order n, and the point that a compressed one stands for.

use secant_math::Int;
use secant_math::curve::{Affine, Domain};
use secant_math::word::Word;

use crate::dispatch::with_curve;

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

/// Partial validation (SEC 1, section 3.2.3) of any pair of integers.
pub fn check_on_curve_vartime(domain: &Domain, point: &Affine) -> Result<(), PointError> {
    if !(domain.is_element_vartime(&point.x) && domain.is_element_vartime(&point.y)) {
        return Err(PointError::OutOfRange);
    }
    let on_curve = with_curve!(domain, |_, model| model.is_on_curve_vartime(point));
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

/// Whether a point of the curve has order n.
pub fn is_in_subgroup_vartime(domain: &Domain, point: &Affine) -> bool {
    domain.cofactor() == 1 || with_curve!(domain, |_, model| model.is_in_subgroup_vartime(point))
}

/// Finds the order of a point outside the subgroup, by taking each prime out of h·n in turn.
#[cold]
fn wrong_order_vartime(domain: &Domain, point: &Affine) -> PointError {
    let kills = |k: &Int| with_curve!(domain, |_, model| model.is_killed_by_vartime(k, point));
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
    let y = with_curve!(domain, |_, model| model.solve_for_y_vartime(x, bit));
    y.map(|y| Affine { x: *x, y }).ok_or(PointError::NoSuchX)
}

/// The bit that stands for y in a compressed point.
pub fn compression_bit_vartime(domain: &Domain, point: &Affine) -> bool {
    with_curve!(domain, |_, model| model.compression_bit_vartime(point))
}
