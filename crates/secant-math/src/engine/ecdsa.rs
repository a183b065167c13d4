//! The equations of ECDSA (FIPS 186-5, sections 6.4.1 and 6.4.2), for any kind of curve.
//!
//! The Montgomery product of an element and a plain integer is a plain integer, so only one factor
//! of each product is converted.

use super::dispatch::{with_engine, with_field};
use super::scalar::reduce_coordinate_vartime;
use super::{Affine, Domain};
use crate::arch::declassify;
use crate::field::{Field, SingleField};
use crate::word::{Int, limbs};

/// A signature.
#[derive(Clone, Copy)]
pub struct Signed {
    /// x(R) mod n.
    pub r: Int,
    /// (e + r·d)/k mod n.
    pub s: Int,
    /// The compression bit of R plus 2·⌊x(R)/n⌋, if that is at most 253.
    pub hint: Option<u8>,
}

/// Signs e in [0, n − 1]. `None` means that r or s is 0 and another nonce is needed.
pub fn sign(domain: &Domain, key: &Int, nonce: &Int, e: &Int) -> Option<Signed> {
    // Anyone can compute R from the signature and the public key.
    let (mut public, inverse) = with_engine!(domain, |engine| engine.mul_base_and_invert(nonce));
    declassify(&mut public);
    let (point, bit) = public;
    let r = reduce_coordinate_vartime(domain, &point.x);
    let mut s = with_field!(&domain.n, |scalars| {
        let r_key = scalars.mul(&scalars.element(&r), key.low_limbs());
        let numerator = scalars.add(e.low_limbs(), &r_key);
        Int::from_limbs(&match &inverse {
            Some(inverse) if cfg!(x86_backends) => scalars.mul(inverse.low_limbs(), &numerator),
            _ => scalars.divide(&numerator, nonce.low_limbs()),
        })
    });
    declassify(&mut s);
    Signed::new_vartime(domain, [r, s], point.x, bit.is_set_vartime())
}

impl Signed {
    /// From r and s, unless one is 0, and the x and the compression bit of R.
    pub(super) fn new_vartime(
        domain: &Domain,
        [r, s]: [Int; 2],
        x: Int,
        bit: bool,
    ) -> Option<Self> {
        let usable = !(r.is_zero() | s.is_zero()).is_set_vartime();
        usable.then(|| Self {
            r,
            s,
            hint: hint_vartime(domain, x, bit),
        })
    }
}

/// A hint and its opposite, with the other bit, must both stay below 255, which means "none".
///
/// Without `std` every x takes the same path, so that whole traces of signing can be compared.
pub(super) fn hint_vartime(domain: &Domain, mut x: Int, bit: bool) -> Option<u8> {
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

/// Whether (r, s) signs e in [0, n − 1] under `key`.
pub fn verify_vartime(domain: &Domain, key: &Affine, e: &Int, r: &Int, s: &Int) -> bool {
    let [u1, u2] = quotients_vartime(domain, [e, r], s);
    // u₂ is 0 only if r or s is, and such a signature must never pass.
    !u2.is_zero().is_set_vartime()
        && with_engine!(domain, |engine| engine.sum_has_x_vartime(&u1, &u2, key, r))
}

/// Two numerators over one denominator, modulo n.
pub(super) fn quotients_vartime(
    domain: &Domain,
    [first, second]: [&Int; 2],
    denominator: &Int,
) -> [Int; 2] {
    with_field!(&domain.n, |scalars| {
        let inverse = scalars.divide_vartime(&scalars.one(), denominator.low_limbs());
        [
            Int::from_limbs(&scalars.mul(&inverse, first.low_limbs())),
            Int::from_limbs(&scalars.mul(&inverse, second.low_limbs())),
        ]
    })
}

/// Whether `numerator`/`denominator` is defined and, as an integer, is r modulo n.
pub(super) fn ratio_is_vartime<F: SingleField>(
    domain: &Domain,
    f: &F,
    numerator: &F::Elem,
    denominator: &F::Elem,
    r: &Int,
) -> bool {
    if f.is_zero(denominator).is_set_vartime() {
        return false;
    }
    if cfg!(small) || domain.cofactor() > 8 {
        let x = f.integer(&f.mul(numerator, &f.invert_vartime(denominator)));
        return reduce_coordinate_vartime(domain, &x).eq_vartime(r);
    }
    // About h of r, r + n, … are in the field, and a few products are cheaper than an inversion.
    let (mut x, mut overflow) = (*r, false);
    while !overflow && domain.is_element_vartime(&x) {
        if f.equal(&f.mul(&f.element(&x), denominator), numerator)
            .is_set_vartime()
        {
            return true;
        }
        overflow = limbs::add(&mut x.0, &domain.order().0);
    }
    false
}

/// [`ratio_is_vartime`] for two integers modulo a prime p.
#[cfg(x86_backends)]
pub(super) fn has_x_vartime(
    domain: &Domain,
    p: &crate::field::prime::Modulus,
    ratio: [&Int; 2],
    r: &Int,
) -> bool {
    // Both stand for elements with the same extra factor, which cancels.
    with_field!(p, |f| {
        ratio_is_vartime(domain, &f, ratio[0].low_limbs(), ratio[1].low_limbs(), r)
    })
}
