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

/// What a signature says about R beyond r.
#[derive(Clone, Copy)]
pub enum Known {
    /// Ordinary ECDSA.
    Nothing,
    /// It may be wrong, and the signature valid all the same.
    Hint(u8),
    /// ECDSA*: a point of order n. If it is wrong, the signature is invalid.
    Point(Affine),
}

/// r + `quotient`·n, if an integer can hold it.
pub(super) fn x_of_vartime(domain: &Domain, r: &Int, quotient: u32) -> Option<Int> {
    let mut x = *r;
    (limbs::add_product(&mut x.0, &domain.order().0, Word::from(quotient)) == 0).then_some(x)
}

/// The point of order n with x = r + `quotient`·n and a compression bit, if there is one.
pub fn point_of_vartime(domain: &Domain, r: &Int, quotient: u32, bit: bool) -> Option<Affine> {
    let point = decompress_vartime(domain, &x_of_vartime(domain, r, quotient)?, bit).ok()?;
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

    /// The verdict of ordinary ECDSA, which a right hint may bring sooner; or that of ECDSA*, for
    /// which verification must arrive at the given point.
    #[inline]
    pub fn holds_vartime(&self, domain: &Domain, key: &Affine, known: &Known) -> bool {
        match known {
            Known::Point(point) => self.holds_at_vartime(domain, key, point),
            Known::Hint(hint) if self.hint_confirms_vartime(domain, key, *hint) == Some(true) => {
                true
            }
            _ => verify_vartime(domain, key, self.e, self.r, self.s),
        }
    }

    fn holds_at_vartime(&self, domain: &Domain, key: &Affine, point: &Affine) -> bool {
        self.shortcut_vartime(domain, key, &|| Some(*point))
            .unwrap_or_else(|| {
                let found = self.point_vartime(domain, key);
                found.is_some_and(|found| found.eq_vartime(point))
            })
    }

    /// `None` where a hint saves nothing.
    pub(super) fn hint_confirms_vartime(
        &self,
        domain: &Domain,
        key: &Affine,
        hint: u8,
    ) -> Option<bool> {
        self.shortcut_vartime(domain, key, &self.cheap_point_vartime(domain, hint)?)
    }

    /// A way to find the point of a hint. The square root eats the gain of knowing it unless it is
    /// one exponentiation, and so would a subgroup test.
    pub(super) fn cheap_point_vartime(
        &self,
        domain: &Domain,
        hint: u8,
    ) -> Option<impl Fn() -> Option<Affine>> {
        let is_cheap = domain.cofactor() == 1 && domain.modulus().bit_vartime(1);
        is_cheap
            .then_some(move || point_of_vartime(domain, self.r, (hint / 2).into(), hint % 2 == 1))
    }

    fn shortcut_vartime(&self, domain: &Domain, key: &Affine, point: super::Fetch) -> Option<bool> {
        with_engine!(domain, |engine| engine
            .half_size_verdict_vartime(self, key, point))
    }

    /// v·u₁, and u₂ as a fraction ±u/v whose u has at most `bits` bits. Then u₁G + u₂Q = R exactly if (v·u₁)G ± uQ − vR is the
    /// identity, provided that R has order n.
    #[cfg(feature = "half-size")]
    pub(super) fn scaled_vartime(
        &self,
        domain: &Domain,
        bits: usize,
    ) -> (Int, crate::multiply::Fraction) {
        use super::dispatch::with_field;
        use crate::field::{Field, SingleField};
        let [u1, u2] = quotients_vartime(domain, [self.e, self.r], self.s);
        let fraction = crate::multiply::fraction_vartime(&u2, domain.order(), bits);
        let scaled = with_field!(&domain.n, |scalars| {
            Int::from_limbs(&scalars.mul(&scalars.element(&fraction.denominator), u1.low_limbs()))
        });
        (scaled, fraction)
    }
}
