//! Reduction modulo f, from the top (section 3.2) and from the bottom (section 3.4).

use super::{Binary32, Reduction, Wide};
use crate::field::{Element, words, words::hex};
use crate::log::step;

impl Binary32 {
    /// c mod f, for c of degree at most 2m − 2.
    pub fn reduce(&self, mut c: Wide) -> Element {
        step!(self.log, "  reduce {}", hex(&c));
        match (self.reduction, self.m, &self.tail[..]) {
            (Reduction::ByBits, ..) => self.reduce_by_bits(&mut c),
            // With constants, the compiler writes out the shifts as the paper does for m = 163.
            (_, 163, [7, 6, 3, 0]) => self.reduce_by_words(&mut c, 163, &[7, 6, 3, 0]),
            (_, 233, [74, 0]) => self.reduce_by_words(&mut c, 233, &[74, 0]),
            (_, 283, [12, 7, 5, 0]) => self.reduce_by_words(&mut c, 283, &[12, 7, 5, 0]),
            (_, m, tail) => self.reduce_by_words(&mut c, m, tail),
        }
        words::resized(&c)
    }

    /// Algorithm 5. It leaves the bits that it has reduced, so they are masked (errata H2).
    fn reduce_by_bits(&self, c: &mut Wide) {
        for i in (self.m..=2 * self.m - 2).rev() {
            if words::bit(c, i) {
                let (j, k) = ((i - self.m) / 32, (i - self.m) % 32);
                words::xor(&mut c[j..], &self.shifted_tails[k]);
                step!(
                    self.log,
                    "  bit {i}: add x^{}·r(x); C = {}",
                    i - self.m,
                    hex(c)
                );
            }
        }
        words::truncate(c, self.m);
    }

    /// Algorithm 6, for any f (errata H3).
    #[inline(always)]
    fn reduce_by_words(&self, c: &mut Wide, m: usize, tail: &[usize]) {
        for i in (m / 32..=(2 * m - 2) / 32).rev() {
            let kept = m.saturating_sub(32 * i);
            loop {
                let top = c[i] >> kept;
                c[i] ^= top << kept;
                for e in tail {
                    words::xor_at(c, &[top], 32 * i + kept - m + e);
                }
                step!(
                    self.log,
                    "  word {i}: add {top:#x} at each term of r(x); C = {}",
                    hex(c)
                );
                // A term within a word of x^m sends bits back into the word that was cleared.
                if m - tail[0] >= 32 || c[i] >> kept == 0 {
                    break;
                }
            }
        }
    }

    /// b/x^k mod f, for b of degree at most m: the last stage of algorithm 9 (errata H4).
    ///
    /// A step clears as many bits as f has zeros above its constant term, up to a word.
    pub fn divide_by_power_of_x(&self, b: &Element, mut k: usize) -> Element {
        let s = self.tail[self.tail.len() - 2].min(32);
        let mut b: Wide = words::resized(b);
        while k > 0 {
            let j = s.min(k);
            let low = b[0] & (u32::MAX >> (32 - j));
            self.add_multiple_of_f(&mut b, low);
            words::shift_down(&mut b[..=self.t], j);
            k -= j;
            step!(
                self.log,
                "  add {low:#x}·f and divide by x^{j}: b = {}, k = {k}",
                hex(&b)
            );
        }
        words::resized(&b)
    }

    /// c += q·f.
    #[inline]
    pub(super) fn add_multiple_of_f(&self, c: &mut [u32], q: u32) {
        words::xor_at(c, &[q], self.m);
        for &e in &self.tail {
            words::xor_at(c, &[q], e);
        }
    }
}

/// a·b modulo x^32.
pub(super) fn low_product(mut a: u32, b: u32) -> u32 {
    let mut product = 0;
    while a != 0 {
        product ^= b << a.trailing_zeros();
        a &= a - 1;
    }
    product
}

/// 1/f modulo x^32, for odd f. That is f^31, since f^32 = f(x^32).
pub(super) fn inverse_of_word(f: u32) -> u32 {
    (0..31).fold(1, |power, _| low_product(f, power))
}
