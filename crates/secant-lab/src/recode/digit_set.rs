//! The digit sets of Brickell, Gordon, McCurley and Wilson, for a fixed base.
//!
//! A digit of the base b is ±m·j, where m·b^i·P is stored and 0 ≤ j ≤ h. More multipliers m take
//! more memory and give a smaller h, and a multiplication takes about h additions beyond one per
//! digit. With b = 2^w and m = 1 alone, the digits are the balanced ones, and h = 2^(w−1).

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::Zero;

use crate::integer::{low_word, signed};

/// The digit `multiplier`·`factor`.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Digit {
    pub multiplier: u32,
    pub factor: i32,
}

impl Digit {
    /// The digit.
    pub fn value(self) -> i32 {
        self.multiplier as i32 * self.factor
    }
}

/// A digit for each residue modulo the base.
pub struct DigitSet {
    digits: Vec<Digit>,
    /// The largest factor.
    pub h: u32,
}

impl DigitSet {
    /// The set with the multipliers 1 to `multipliers` and the least h, for a base above 2.
    pub fn new(base: u32, multipliers: u32) -> Self {
        let mut digits = vec![None::<Digit>; base as usize];
        let mut h = 0;
        loop {
            for (multiplier, factor) in (1..=multipliers).flat_map(|m| [(m, h), (m, -h)]) {
                let digit = Digit { multiplier, factor };
                let held = &mut digits[digit.value().rem_euclid(base as i32) as usize];
                // The smallest digit of a residue lets a small rest end the expansion.
                if held.is_none_or(|held| digit.value().abs() < held.value().abs()) {
                    *held = Some(digit);
                }
            }
            if let Some(digits) = digits.iter().copied().collect() {
                return Self {
                    digits,
                    h: h as u32,
                };
            }
            h += 1;
        }
    }

    /// The digits of k.
    pub fn recode(&self, k: &BigUint) -> Vec<Digit> {
        let base = signed(&self.digits.len().into());
        let (mut rest, mut digits) = (signed(k), Vec::new());
        while !rest.is_zero() {
            let digit = self.digits[low_word(rest.mod_floor(&base).magnitude()) as usize];
            rest = (rest - digit.value()) / &base;
            digits.push(digit);
        }
        digits
    }

    /// The most digits that a scalar up to `largest` has.
    pub fn len_for(&self, largest: &BigUint) -> usize {
        let reach = self
            .digits
            .iter()
            .map(|digit| digit.value().unsigned_abs())
            .max();
        let (mut rest, mut len) = (largest.clone(), 1);
        while rest > self.h.into() {
            (rest, len) = ((rest + reach.unwrap_or(0)) / self.digits.len(), len + 1);
        }
        len
    }
}
