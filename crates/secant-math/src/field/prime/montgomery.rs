//! The field for any odd modulus (Montgomery, "Modular multiplication without trial division",
//! 1985). An element is a·R mod m, always below m.

use super::{Modulus, PrimeField, safegcd};
use crate::field::{Field, SingleField};
use crate::word::{CAPACITY, Int, Mask, Word, limbs};

/// Elements of `N` limbs. If `UNROLLED`, the modulus uses them all and loops have constant length.
#[derive(Clone, Copy)]
pub struct Montgomery<'m, const N: usize, const UNROLLED: bool = true>(&'m Modulus);

/// One copy of the code for every modulus, looping over the limbs that it uses.
pub type Compact<'m> = Montgomery<'m, CAPACITY, false>;

impl<'m, const N: usize, const UNROLLED: bool> Montgomery<'m, N, UNROLLED> {
    /// The field of `modulus`, whose length must suit `N`.
    pub const fn new(modulus: &'m Modulus) -> Self {
        debug_assert!(modulus.limbs() == N || (!UNROLLED && modulus.limbs() < N));
        Self(modulus)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        if UNROLLED { N } else { self.0.limbs().min(N) }
    }

    #[inline(always)]
    fn m(&self) -> &'m [Word] {
        &self.0.value.0[..self.len()]
    }

    /// Reduces a number below 2m, given as its limbs and the bit above them.
    #[inline(always)]
    fn reduce_once(&self, mut value: [Word; N], top: bool) -> [Word; N] {
        let limbs = &mut value[..self.len()];
        let borrow = limbs::sub(limbs, self.m());
        limbs::add_if(Mask::from_bool(borrow & !top), limbs, self.m());
        value
    }

    /// numerator/denominator mod m, on plain limbs.
    pub fn divide(&self, numerator: &[Word; N], denominator: &[Word; N]) -> [Word; N] {
        self.quotient([numerator, denominator], false)
    }

    /// As [`Self::divide`], for a public denominator.
    pub fn divide_vartime(&self, numerator: &[Word; N], denominator: &[Word; N]) -> [Word; N] {
        self.quotient([numerator, denominator], true)
    }

    #[inline(never)]
    fn quotient(&self, operands: [&[Word; N]; 2], is_public: bool) -> [Word; N] {
        safegcd::divide(self.0, self.len(), operands, is_public)
    }
}

impl<const N: usize, const UNROLLED: bool> Field for Montgomery<'_, N, UNROLLED> {
    type Elem = [Word; N];
    type Mask = Mask;

    fn zero(&self) -> [Word; N] {
        [0; N]
    }

    fn one(&self) -> [Word; N] {
        *self.0.one.low_limbs()
    }

    fn add(&self, a: &[Word; N], b: &[Word; N]) -> [Word; N] {
        let mut sum = *a;
        let carry = limbs::add(&mut sum[..self.len()], b);
        self.reduce_once(sum, carry)
    }

    fn sub(&self, a: &[Word; N], b: &[Word; N]) -> [Word; N] {
        let mut difference = *a;
        let limbs = &mut difference[..self.len()];
        let borrow = limbs::sub(limbs, b);
        limbs::add_if(Mask::from_bool(borrow), limbs, self.m());
        difference
    }

    /// a·b/R. Only `a` need be below m: t stays below a + m after each limb of `b`.
    fn mul(&self, a: &[Word; N], b: &[Word; N]) -> [Word; N] {
        let m = self.m();
        let (mut product, mut top) = ([0; N], false);
        let t = &mut product[..m.len()];
        for &limb in &b[..m.len()] {
            let overflow = limbs::add_product(t, a, limb);
            let q = t[0].wrapping_mul(self.0.neg_inverse);
            // t = (t + q·m)/2^WORD_BITS
            let (_, mut carry) = q.carrying_mul_add(m[0], t[0], 0);
            for index in 1..m.len() {
                (t[index - 1], carry) = q.carrying_mul_add(m[index], t[index], carry);
            }
            (t[m.len() - 1], top) = overflow.carrying_add(carry, top);
        }
        self.reduce_once(product, top)
    }

    fn select(&self, mask: Mask, if_set: &[Word; N], if_clear: &[Word; N]) -> [Word; N] {
        let mut chosen = *if_clear;
        limbs::assign_if(mask, &mut chosen[..self.len()], if_set);
        chosen
    }
}

impl<const N: usize, const UNROLLED: bool> SingleField for Montgomery<'_, N, UNROLLED> {
    /// Reduces any value below R.
    fn element(&self, value: &Int) -> [Word; N] {
        self.mul(self.0.r_squared.low_limbs(), value.low_limbs())
    }

    fn integer(&self, a: &[Word; N]) -> Int {
        Int::from_limbs(&self.mul(a, Int::ONE.low_limbs()))
    }

    fn is_zero(&self, a: &[Word; N]) -> Mask {
        limbs::is_zero(a)
    }

    fn invert(&self, a: &[Word; N]) -> [Word; N] {
        self.divide(self.0.r_squared.low_limbs(), a)
    }

    fn invert_vartime(&self, a: &[Word; N]) -> [Word; N] {
        self.divide_vartime(self.0.r_squared.low_limbs(), a)
    }
}

impl<const N: usize, const UNROLLED: bool> PrimeField for Montgomery<'_, N, UNROLLED> {
    fn modulus(&self) -> &Modulus {
        self.0
    }

    fn lookup(&self, table: &[[[Word; N]; 2]], index: usize) -> [[Word; N]; 2] {
        limbs::lookup(table, index)
    }

    #[inline(always)]
    fn half(&self, a: &[Word; N]) -> [Word; N] {
        let mut half = *a;
        let limbs = &mut half[..self.len()];
        let carry = limbs::add_if(Mask::from_low_bit(a[0]), limbs, self.m());
        limbs::halve(limbs, carry);
        half
    }
}
