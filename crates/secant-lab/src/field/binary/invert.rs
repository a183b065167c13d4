//! The three inversions of section 3.4, for a ≠ 0. The letters are the paper's.

use std::mem::swap;

use super::Binary32;
use crate::field::{Element, words, words::hex};
use crate::log::step;

impl Binary32 {
    /// The starting values of b, c, u and v.
    fn start(&self, a: &Element) -> [Element; 4] {
        [words::resized(&[1]), Element::default(), *a, self.f]
    }

    /// Algorithm 8.
    pub(super) fn invert_by_euclid(&self, a: &Element) -> Element {
        let mut storage = self.start(a);
        let [mut b, mut c, mut u, mut v] = storage.each_mut().map(|all| &mut all[..=self.m / 32]);
        let (mut u_bits, mut v_bits) = (words::bit_len(u), self.m + 1);
        while u_bits > 1 {
            if u_bits < v_bits {
                swap(&mut u, &mut v);
                swap(&mut b, &mut c);
                swap(&mut u_bits, &mut v_bits);
            }
            let j = u_bits - v_bits;
            words::xor_at(u, &v[..v_bits.div_ceil(32)], j);
            words::xor_at(b, c, j);
            u_bits = words::bit_len(&u[..u_bits.div_ceil(32)]);
            step!(
                self.log,
                "  j = {j}  u = {}  v = {}  b = {}  c = {}",
                hex(u),
                hex(v),
                hex(b),
                hex(c)
            );
        }
        words::resized(b)
    }

    /// Algorithm 9: b and k ≤ 2m − 1 with a·b ≡ x^k. A run of steps 2.1 is one shift.
    pub fn almost_inverse(&self, a: &Element) -> (Element, usize) {
        let mut storage = self.start(a);
        let [mut b, mut c, mut u, mut v] = storage.each_mut().map(|all| &mut all[..=self.m / 32]);
        let mut k = 0;
        loop {
            while u[0] & 1 == 0 {
                let run = u[0].trailing_zeros().min(31) as usize;
                words::shift_down(u, run);
                words::shift_up(c, run);
                k += run;
            }
            step!(
                self.log,
                "  k = {k}  u = {}  v = {}  b = {}  c = {}",
                hex(u),
                hex(v),
                hex(b),
                hex(c)
            );
            if words::is_one(u) {
                return (words::resized(b), k);
            }
            if words::bit_len(u) < words::bit_len(v) {
                swap(&mut u, &mut v);
                swap(&mut b, &mut c);
            }
            words::xor(u, v);
            words::xor(b, c);
        }
    }

    /// Algorithm 10.
    pub(super) fn modified_almost_inverse(&self, a: &Element) -> Element {
        let mut storage = self.start(a);
        let [mut b, mut c, mut u, mut v] = storage.each_mut().map(|all| &mut all[..=self.m / 32]);
        loop {
            while u[0] & 1 == 0 {
                words::shift_down(u, 1);
                if b[0] & 1 == 1 {
                    words::xor(b, &self.f);
                }
                words::shift_down(b, 1);
            }
            step!(
                self.log,
                "  u = {}  v = {}  b = {}  c = {}",
                hex(u),
                hex(v),
                hex(b),
                hex(c)
            );
            if words::is_one(u) {
                return words::resized(b);
            }
            if words::bit_len(u) < words::bit_len(v) {
                swap(&mut u, &mut v);
                swap(&mut b, &mut c);
            }
            words::xor(u, v);
            words::xor(b, c);
        }
    }
}
