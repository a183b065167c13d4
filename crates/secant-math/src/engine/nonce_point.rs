//! What follows from knowing a signature's point R, and not only r = x(R) mod n: hints, ECDSA*
//! and the signer's key. Everything here is public.

use super::dispatch::with_engine;
use super::ecdsa::{hint_vartime, quotients_vartime};
use super::{
    Affine, Domain, compression_bit_vartime, decompress_vartime, negate_scalar, verify_vartime,
};
use crate::word::{Int, Word, limbs};

/// A signature's r and s with the e that it signs.
#[allow(missing_docs)]
pub struct Equation<'a> {
    pub e: &'a Int,
    pub r: &'a Int,
    pub s: &'a Int,
}

/// The point of order n with x = r + `quotient`·n and a compression bit, if there is one.
pub fn point_of_vartime(domain: &Domain, r: &Int, quotient: u32, bit: bool) -> Option<Affine> {
    let mut x = *r;
    if limbs::add_product(&mut x.0, &domain.order().0, Word::from(quotient)) != 0 {
        return None;
    }
    let point = decompress_vartime(domain, &x, bit).ok()?;
    super::is_in_subgroup_vartime(domain, &point).then_some(point)
}

/// The hint that leads to `point`, if one does.
pub fn hint_of_vartime(domain: &Domain, point: &Affine) -> Option<u8> {
    hint_vartime(domain, point.x, compression_bit_vartime(domain, point))
}

/// −`point`.
pub fn negated(domain: &Domain, Affine { x, y }: &Affine) -> Affine {
    let y = match domain.is_binary() {
        true => Int(core::array::from_fn(|index| x.0[index] ^ y.0[index])),
        // A point of odd order has y ≠ 0.
        false => domain.modulus().minus(y),
    };
    Affine { x: *x, y }
}

impl Equation<'_> {
    /// The point that ordinary verification arrives at. The signature is valid if its x gives r.
    pub fn point_vartime(&self, domain: &Domain, key: &Affine) -> Option<Affine> {
        let [u1, u2] = quotients_vartime(domain, [self.e, self.r], self.s);
        with_engine!(domain, |engine| engine.sum_vartime(&u1, &u2, key))
    }

    /// The key under which verification arrives at `point`: (s·R − e·G)/r.
    pub fn key_vartime(&self, domain: &Domain, point: &Affine) -> Option<Affine> {
        let minus_e = if self.e.is_zero().is_set_vartime() {
            *self.e
        } else {
            negate_scalar(domain, self.e)
        };
        let [u1, u2] = quotients_vartime(domain, [&minus_e, self.s], self.r);
        with_engine!(domain, |engine| engine.sum_vartime(&u1, &u2, point))
    }

    /// ECDSA*: whether verification arrives at `point`, which has order n.
    pub fn holds_at_vartime(&self, domain: &Domain, key: &Affine, point: &Affine) -> bool {
        self.shortcut_vartime(domain, key, &|| Some(*point))
            .unwrap_or_else(|| {
                let found = self.point_vartime(domain, key);
                found.is_some_and(|found| {
                    found.x.eq_vartime(&point.x) && found.y.eq_vartime(&point.y)
                })
            })
    }

    /// The verdict of ordinary ECDSA. A right `hint` may bring it sooner.
    pub fn holds_vartime(&self, domain: &Domain, key: &Affine, hint: u8) -> bool {
        self.hint_confirms_vartime(domain, key, hint) == Some(true)
            || verify_vartime(domain, key, self.e, self.r, self.s)
    }

    /// `None` where a hint saves nothing. The square root eats the gain unless it is one
    /// exponentiation, and so would a subgroup test.
    pub(super) fn hint_confirms_vartime(
        &self,
        domain: &Domain,
        key: &Affine,
        hint: u8,
    ) -> Option<bool> {
        if domain.cofactor() > 1 || !domain.modulus().bit(1).is_set_vartime() {
            return None;
        }
        let point = || point_of_vartime(domain, self.r, u32::from(hint / 2), hint % 2 == 1);
        self.shortcut_vartime(domain, key, &point)
    }

    fn shortcut_vartime(&self, domain: &Domain, key: &Affine, point: super::Fetch) -> Option<bool> {
        with_engine!(domain, |engine| engine
            .half_size_verdict_vartime(self, key, point))
    }

    /// v·u₁, and u₂ as a fraction ±u/v. Then u₁G + u₂Q = R exactly if (v·u₁)G ± uQ − vR is the
    /// identity, provided that R has order n.
    #[cfg(feature = "half-size")]
    pub(super) fn scaled_vartime(&self, domain: &Domain) -> (Int, crate::multiply::Fraction) {
        use super::dispatch::with_field;
        use crate::field::{Field, SingleField};
        let [u1, u2] = quotients_vartime(domain, [self.e, self.r], self.s);
        let fraction = crate::multiply::fraction_vartime(&u2, domain.order());
        let scaled = with_field!(&domain.n, |scalars| {
            Int::from_limbs(&scalars.mul(&scalars.element(&fraction.denominator), u1.low_limbs()))
        });
        (scaled, fraction)
    }
}
