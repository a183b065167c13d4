//! What point decompression needs, on public columns. The caller checks each result.

use std::vec::Vec;

use super::{Column, ColumnField, Line};
use crate::field::runs;
use crate::word::{Int, limbs};

/// The bits in a window of an exponent.
const WINDOW: usize = 5;

impl ColumnField<'_> {
    /// `base` to a power other than 0, by sliding windows.
    pub fn pow_vartime(&self, base: &[Line], exponent: &Int) -> Column<'_> {
        if runs::are_few_vartime(exponent) {
            let squarings = |a: &Column, times| self.squarings(a, times);
            return runs::pow_vartime(self.repeat(base, 1), exponent, squarings, |a, b| {
                self.mul(a, b)
            });
        }
        // Each window as its odd value and the position of its lowest bit, from the top down.
        let (mut windows, mut left) = (Vec::new(), exponent.bits_vartime());
        while left > 0 {
            let start = left.saturating_sub(WINDOW);
            let value = limbs::bits(&exponent.0, start, left - start) as usize;
            let zeros = value.trailing_zeros() as usize;
            windows.push((value >> zeros, start + zeros));
            left = exponent.low_bits(start).bits_vartime();
        }
        let square = self.square(base);
        let mut odd_powers = std::vec![self.repeat(base, 1)];
        while odd_powers.len() < 1 << (WINDOW - 1) {
            odd_powers.push(self.mul(&odd_powers[odd_powers.len() - 1], &square));
        }
        let (first, mut above) = windows[0];
        let mut power = self.repeat(&odd_powers[first / 2], 1);
        for &(value, position) in &windows[1..] {
            power = self.mul(
                &self.squarings(&power, above - position),
                &odd_powers[value / 2],
            );
            above = position;
        }
        self.squarings(&power, above)
    }

    /// For p ≡ 1 mod 4, a square root of about half of the squares, and of another half for another
    /// `t`. This is the Lucas sequence of [`sqrt_vartime`](crate::field::prime::sqrt_vartime).
    pub fn try_lucas_root_vartime(&self, a: &[Line], p: &Int, t: &Int) -> Column<'_> {
        let blocks = self.blocks(a);
        let two = self.splat(&Int::from_word(2), blocks);
        let trace = self.sub(&self.mul(a, &self.square(&self.splat(t, blocks))), &two);
        let (mut low, mut high) = (self.repeat(&two, 1), self.repeat(&trace, 1));
        let last_set = (2..p.bits_vartime()).find(|&index| p.bit(index).is_set_vartime());
        for index in (2..p.bits_vartime()).rev() {
            // Below the last set bit, of which P-224 has 94, only the lower term matters.
            if Some(index) < last_set {
                low = self.square_minus(&low, &[&two]);
                continue;
            }
            let middle = self.mul_minus((&low, None), &high, &[&trace]);
            (low, high) = match p.bit(index).is_set_vartime() {
                true => (middle, self.square_minus(&high, &[&two])),
                false => (self.square_minus(&low, &[&two]), middle),
            };
        }
        self.mul(&low, &self.splat(&self.loops.invert(t, true), blocks))
    }

    /// In a binary field of odd degree, a z with z² + z = c wherever there is one.
    pub fn half_trace(&self, c: &[Line]) -> Column<'_> {
        self.filled(c.len(), |out| self.loops.half_trace(out, c))
    }
}
