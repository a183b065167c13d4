//! GF(2^m) in a polynomial basis on 32-bit words (Hankerson, López Hernandez and Menezes,
//! section 3). Algorithm numbers are theirs.

pub mod basis;
mod invert;
mod multiply;
pub mod normal;
mod reduce;

use num_bigint::BigUint;

use super::{Arithmetic, Element, MAX_DEGREE, words};
use crate::{Result, error::refuse, integer::bit_len, log::Log};

/// An unreduced product.
pub type Wide = [u32; 2 * size_of::<Element>() / 4];

/// How a product is formed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Multiplier {
    /// Algorithm 1.
    ShiftAndAdd,
    /// Algorithm 2.
    RightToLeftComb,
    /// Algorithm 3.
    LeftToRightComb,
    /// Algorithm 4.
    WindowedComb,
    /// Two levels of Karatsuba's method over algorithm 4.
    Karatsuba,
}

/// How a product is reduced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reduction {
    /// Algorithm 5.
    ByBits,
    /// Algorithm 6.
    ByWords,
}

/// How an element is inverted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Inversion {
    /// Algorithm 8.
    Euclid,
    /// Algorithm 9, then the division by x^k.
    Almost,
    /// Algorithm 10.
    ModifiedAlmost,
}

/// The field of an irreducible trinomial or pentanomial f = x^m + r(x), with a choice of algorithms.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Binary32 {
    pub multiplier: Multiplier,
    pub reduction: Reduction,
    pub inversion: Inversion,
    pub log: Log,
    m: usize,
    /// The words in an element.
    t: usize,
    f: Element,
    /// The exponents of r, highest first. The last is 0.
    tail: Vec<usize>,
    /// x^k·r(x) for k below 32, each without its zero words at the top.
    shifted_tails: Vec<Vec<u32>>,
    /// 1/f modulo x^32.
    f_inverse: u32,
}

impl Binary32 {
    /// The field of `f`, which has one bit per coefficient, with the paper's choice of algorithms.
    pub fn new(f: &BigUint) -> Result<Self> {
        let m = bit_len(f).saturating_sub(1);
        if !(2..=MAX_DEGREE).contains(&m) || !f.bit(0) || !matches!(f.count_ones(), 3 | 5) {
            refuse!(
                "the lab's binary fields need a trinomial or pentanomial of degree at most \
                 {MAX_DEGREE}, and this one has degree {m} and {} terms",
                f.count_ones()
            );
        }
        let r = f - crate::integer::power_of_two(m);
        let f: Element = words::from_integer(f);
        Ok(Self {
            multiplier: Multiplier::WindowedComb,
            reduction: Reduction::ByWords,
            inversion: Inversion::Euclid,
            log: Log::default(),
            m,
            t: m.div_ceil(32),
            f,
            tail: (0..m).rev().filter(|&e| words::bit(&f, e)).collect(),
            shifted_tails: (0..32)
                .map(|k| (&r << k as usize).to_u32_digits())
                .collect(),
            f_inverse: reduce::inverse_of_word(f[0]),
        })
    }

    /// m.
    pub fn degree(&self) -> usize {
        self.m
    }

    /// f, with one bit per coefficient.
    pub fn polynomial(&self) -> BigUint {
        BigUint::from_slice(&self.f)
    }

    /// The exponents of f between m and 0, highest first.
    pub fn middle_exponents(&self) -> &[usize] {
        &self.tail[..self.tail.len() - 1]
    }
}

/// As in `x^233+x^74+1`.
impl std::fmt::Display for Binary32 {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "x^{}+", self.m)?;
        self.middle_exponents()
            .iter()
            .try_for_each(|e| write!(f, "x^{e}+"))?;
        f.write_str("1")
    }
}

impl Arithmetic for Binary32 {
    fn add(&self, a: &Element, b: &Element) -> Element {
        let mut sum = *a;
        words::xor(&mut sum, b);
        sum
    }

    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.add(a, b)
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.reduce(match self.multiplier {
            Multiplier::ShiftAndAdd => return self.shift_and_add(a, b),
            Multiplier::RightToLeftComb => self.right_to_left_comb(a, b),
            Multiplier::LeftToRightComb => self.left_to_right_comb(a, b),
            Multiplier::WindowedComb => self.windowed_comb(a, b, self.m),
            Multiplier::Karatsuba => self.karatsuba(a, b),
        })
    }

    fn square(&self, a: &Element) -> Element {
        self.reduce(self.spread(a))
    }

    fn invert(&self, a: &Element) -> Element {
        // None of the three ends on 0 (errata H4).
        if words::is_zero(a) {
            return *a;
        }
        match self.inversion {
            Inversion::Euclid => self.invert_by_euclid(a),
            Inversion::Almost => {
                let (b, k) = self.almost_inverse(a);
                self.divide_by_power_of_x(&b, k)
            }
            Inversion::ModifiedAlmost => self.modified_almost_inverse(a),
        }
    }
}
