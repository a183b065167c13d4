//! What a signature may say about its point R beyond r = x(R) mod n. Everything here is public.
//!
//! A hint is one byte: the compression bit of R plus 2·⌊x(R)/n⌋.

use secant_engine::word::{Word, limbs};
use secant_engine::{self as engine, Affine, Domain, Int};

/// The hint that leads to `point`, if one does.
pub(crate) fn of_point_vartime(domain: &Domain, point: &Affine) -> Option<u8> {
    of_compressed_vartime(
        domain,
        point.x,
        engine::compression_bit_vartime(domain, point),
    )
}

/// The same for a compressed point. A hint and its opposite, with the other bit, must both stay below
/// 255, which means "none".
///
/// Without `std` every x takes the same path, so that whole traces of signing can be compared.
pub(crate) fn of_compressed_vartime(domain: &Domain, mut x: Int, bit: bool) -> Option<u8> {
    let quotient_bits = domain.field_bits().saturating_sub(domain.order_bits()) + 1;
    let mut quotient = 0;
    for _ in 1..1 << quotient_bits.min(7) {
        let exceeds = !x.is_less(domain.order());
        if cfg!(feature = "std") && !exceeds.is_set_vartime() {
            break;
        }
        let less = x.minus(domain.order());
        limbs::assign_if(exceeds, &mut x.0, &less.0);
        quotient += exceeds.word() as u8 & 1;
    }
    (quotient < 127).then_some(2 * quotient + u8::from(bit))
}

/// The point of order n that a hint leads to, if there is one.
pub(crate) fn point_vartime(domain: &Domain, r: &Int, hint: u8) -> Option<Affine> {
    point_above_vartime(domain, r, (hint / 2).into(), hint % 2 == 1)
}

/// The point of order n with x = r + `quotient`·n and a compression bit, if there is one.
pub(crate) fn point_above_vartime(
    domain: &Domain,
    r: &Int,
    quotient: u32,
    bit: bool,
) -> Option<Affine> {
    let point = engine::decompress_vartime(domain, &x_vartime(domain, r, quotient)?, bit).ok()?;
    engine::is_in_subgroup_vartime(domain, &point).then_some(point)
}

/// The x and the compression bit that a hint stands for, if that x is an element of the field.
#[cfg(feature = "std")]
pub(crate) fn compressed_vartime(domain: &Domain, r: &Int, hint: u8) -> Option<(Int, bool)> {
    let x = x_vartime(domain, r, u32::from(hint / 2))?;
    domain.is_element_vartime(&x).then_some((x, hint % 2 == 1))
}

/// r + `quotient`·n, if an integer can hold it.
pub(crate) fn x_vartime(domain: &Domain, r: &Int, quotient: u32) -> Option<Int> {
    let mut x = *r;
    (limbs::add_product(&mut x.0, &domain.order().0, Word::from(quotient)) == 0).then_some(x)
}

/// Whether finding R costs less than knowing it saves. That needs a square root that is one
/// exponentiation, as for p ≡ 3 mod 4, and no subgroup test.
#[inline]
pub(crate) fn is_cheap_to_follow(domain: &Domain) -> bool {
    domain.cofactor() == 1 && domain.modulus().bit_vartime(1)
}
