//! GF(p) on 32-bit words (De Win et al., section 3; Aydos et al., section 2).

mod invert;
mod multiply;

use num_bigint::BigUint;

use super::{Arithmetic, Element, MAX_PRIME_BITS, words};
use crate::{
    Result,
    error::refuse,
    integer::{bit_len, power_of_two},
    log::Log,
};

/// An element with a word to spare.
type Roomy = [u32; size_of::<Element>() / 4 + 1];

/// How a product is reduced, which decides the form of the elements.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// By an estimated quotient. Elements are plain residues.
    Barrett,
    /// By clearing the low words. The element of a is a·R mod p, with R = 2^(32t).
    Montgomery,
}

/// How an element is inverted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inversion {
    /// Kaliski's Montgomery inverse, which De Win et al. found the fastest.
    Kaliski,
    /// The binary extended Euclidean algorithm.
    Binary,
    /// The extended Euclidean algorithm, with divisions, on the big-integer crate.
    Euclid,
    /// a^(p − 2).
    Fermat,
}

/// The field of an odd prime p, with a choice of algorithms.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Prime32 {
    pub inversion: Inversion,
    pub log: Log,
    reduction: Reduction,
    /// The words in an element.
    t: usize,
    p: Roomy,
    /// ⌊R²/p⌋.
    reciprocal: Roomy,
    /// −1/p modulo 2^32.
    p_inverse: u32,
    r_squared: Element,
}

impl Prime32 {
    /// The field of p, with Kaliski's inversion.
    pub fn new(p: &BigUint, reduction: Reduction) -> Result<Self> {
        let bits = bit_len(p);
        let inverse = p.modinv(&power_of_two(32));
        let (2..=MAX_PRIME_BITS, Some(inverse)) = (bits, inverse) else {
            refuse!(
                "the lab's prime fields need an odd prime of at most {MAX_PRIME_BITS} bits, and this one has {bits}"
            );
        };
        let t = bits.div_ceil(32);
        Ok(Self {
            inversion: Inversion::Kaliski,
            log: Log::default(),
            reduction,
            t,
            p: words::from_integer(p),
            reciprocal: words::from_integer(&(power_of_two(64 * t) / p)),
            p_inverse: crate::integer::low_word(&inverse).wrapping_neg(),
            r_squared: words::from_integer(&(power_of_two(64 * t) % p)),
        })
    }

    fn p(&self) -> &[u32] {
        &self.p[..self.t]
    }

    /// Reduces a number below 2p, given as t words and the bit above them.
    #[inline]
    fn reduce_once(&self, a: &mut [u32], carry: bool) {
        if carry || !words::is_less(a, self.p()) {
            words::sub(a, self.p());
        }
    }
}

impl Arithmetic for Prime32 {
    fn encode(&self, value: &Element) -> Element {
        match self.reduction {
            Reduction::Barrett => *value,
            Reduction::Montgomery => self.mul(value, &self.r_squared),
        }
    }

    fn decode(&self, a: &Element) -> Element {
        match self.reduction {
            Reduction::Barrett => *a,
            Reduction::Montgomery => self.reduce(words::resized(a)),
        }
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        let mut sum = *a;
        let carry = words::add(&mut sum[..self.t], b);
        self.reduce_once(&mut sum[..self.t], carry);
        sum
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        let mut difference = *a;
        if words::sub(&mut difference[..self.t], b) {
            words::add(&mut difference[..self.t], self.p());
        }
        difference
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.reduce(self.product(&a[..self.t], &b[..self.t]))
    }

    fn square(&self, a: &Element) -> Element {
        self.reduce(self.integer_square(&a[..self.t]))
    }

    fn invert(&self, a: &Element) -> Element {
        if words::is_zero(a) {
            return *a;
        }
        match self.inversion {
            Inversion::Kaliski => self.invert_by_kaliski(a),
            Inversion::Binary => self.encode(&self.invert_by_halving(&self.decode(a))),
            Inversion::Euclid => self.element(&self.invert_by_division(self.integer(a))),
            Inversion::Fermat => self.invert_by_power(a),
        }
    }
}
