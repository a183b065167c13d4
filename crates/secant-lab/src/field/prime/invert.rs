//! Inversions modulo p, for a ≠ 0 (De Win et al., section 3.3).

use std::mem::swap;

use num_bigint::BigUint;
use num_traits::One;

use super::{Prime32, Reduction, Roomy};
use crate::field::{Arithmetic, Element, words, words::hex};
use crate::{
    integer::{residue, signed},
    log::step,
};

impl Prime32 {
    /// The first phase of Kaliski's method: y ≡ 2^k/a, and k (errata D5).
    pub fn almost_inverse(&self, a: &Element) -> (Element, usize) {
        let mut storage: [Roomy; 4] = [self.p, words::resized(a), [0; _], words::resized(&[1])];
        let [u, v, r, s] = storage.each_mut().map(|all| &mut all[..=self.t]);
        let mut k = 0;
        while !words::is_zero(v) {
            // The rows for u and for v mirror each other.
            let is_u = u[0] & 1 == 0 || (v[0] & 1 == 1 && words::is_less(v, u));
            let [halved, other, summed, doubled] = match is_u {
                true => [&mut *u, &mut *v, &mut *r, &mut *s],
                false => [&mut *v, &mut *u, &mut *s, &mut *r],
            };
            if halved[0] & 1 == 1 {
                words::sub(halved, other);
                words::add(summed, doubled);
            }
            words::shift_down(halved, 1);
            words::shift_up(doubled, 1);
            k += 1;
            step!(
                self.log,
                "  k = {k}  u = {}  v = {}  r = {}  s = {}",
                hex(u),
                hex(v),
                hex(r),
                hex(s)
            );
        }
        let carry = r[self.t] != 0;
        self.reduce_once(&mut r[..self.t], carry);
        (
            self.sub(&Element::default(), &words::resized(&r[..self.t])),
            k,
        )
    }

    /// Both phases. For the element a·R the first gives 2^k/(a·R), so the way to R/a is to double.
    pub(super) fn invert_by_kaliski(&self, a: &Element) -> Element {
        let (mut y, k) = self.almost_inverse(a);
        match self.reduction {
            Reduction::Barrett => {
                step!(self.log, "  y = −r = {}; halve it {k} times", hex(&y));
                (0..k)
                    .step_by(32)
                    .for_each(|done| self.halve(&mut y, (k - done).min(32)));
            }
            Reduction::Montgomery => {
                step!(
                    self.log,
                    "  y = −r = {}; double it {} times",
                    hex(&y),
                    64 * self.t - k
                );
                (k..64 * self.t).for_each(|_| y = self.add(&y, &y));
            }
        }
        y
    }

    /// y/2^`times` mod p, for up to 32 halvings at once.
    fn halve(&self, y: &mut Element, times: usize) {
        let mut sum: Roomy = words::resized(y);
        let q = y[0].wrapping_mul(self.p_inverse) & (u32::MAX >> (32 - times));
        words::add_product(&mut sum[..=self.t], &self.p, q);
        words::shift_down(&mut sum[..=self.t], times);
        *y = words::resized(&sum);
    }

    /// Keeps b·a ≡ u and c·a ≡ v while it halves and subtracts, for a plain residue a.
    pub(super) fn invert_by_halving(&self, a: &Element) -> Element {
        let (mut u, mut v): (Element, Element) = (*a, words::resized(&self.p));
        let (mut b, mut c): (Element, Element) = (words::resized(&[1]), Element::default());
        loop {
            while u[0] & 1 == 0 {
                words::shift_down(&mut u[..self.t], 1);
                self.halve(&mut b, 1);
            }
            if words::is_one(&u) {
                return b;
            }
            if words::is_less(&u[..self.t], &v[..self.t]) {
                swap(&mut u, &mut v);
                swap(&mut b, &mut c);
            }
            words::sub(&mut u[..self.t], &v);
            b = self.sub(&b, &c);
        }
    }

    pub(super) fn invert_by_division(&self, a: BigUint) -> BigUint {
        let p = BigUint::from_slice(&self.p);
        let (_, v) =
            crate::scheme::fraction::by_euclid(&a, &p, &(BigUint::one() + 1u32), &self.log);
        residue(&v, &p)
    }

    pub(super) fn invert_by_power(&self, a: &Element) -> Element {
        let exponent = signed(&BigUint::from_slice(&self.p)) - 2u32;
        (0..exponent.bits() - 1)
            .rev()
            .fold(*a, |power, bit| match exponent.bit(bit) {
                true => self.mul(&self.square(&power), a),
                false => self.square(&power),
            })
    }
}
