//! For tests: schoolbook arithmetic on big integers, and seeded operands aimed at carries.

use std::vec::Vec;

use num_bigint::BigUint;

use crate::Int;
use crate::engine::{Affine, Domain};

pub fn big(int: &Int) -> BigUint {
    let mut bytes = [0; Int::MAX_BYTES];
    int.write_be_bytes(&mut bytes);
    BigUint::from_bytes_be(&bytes)
}

pub fn int(value: &BigUint) -> Int {
    Int::from_be_bytes(&value.to_bytes_be()).unwrap()
}

/// SplitMix64.
pub struct Rng(u64);

impl Rng {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    }

    /// A value below `bound`: uniform, or made of words that provoke carries, or near the bound.
    pub fn below(&mut self, bound: &BigUint) -> BigUint {
        let style = self.next() % 4;
        let mut word = |_| match (style, self.next()) {
            (0, uniform) => uniform as u32,
            (_, choice) => {
                [0, 0, !0, !0, !0, 1, !1, 1 << 31, (choice >> 32) as u32][choice as usize % 9]
            }
        };
        let words: Vec<u32> = (0..bound.bits().div_ceil(32)).map(&mut word).collect();
        let value = BigUint::new(words) % bound;
        match style {
            1 => bound - 1u8 - (value >> (self.next() % bound.bits())),
            _ => value,
        }
    }
}

/// An affine point, or `None` for the identity.
pub type Point = Option<(BigUint, BigUint)>;

pub fn point(affine: &Affine) -> Point {
    Some((big(&affine.x), big(&affine.y)))
}

pub fn affine(point: &Point) -> Affine {
    let (x, y) = point.as_ref().unwrap();
    Affine {
        x: int(x),
        y: int(y),
    }
}

/// The chord-and-tangent rule.
pub fn add(domain: &Domain, first: &Point, second: &Point) -> Point {
    let (Some((x1, y1)), Some((x2, y2))) = (first, second) else {
        return first.clone().or(second.clone());
    };
    let p = &big(domain.modulus());
    let slope = if x1 != x2 {
        (y2 + p - y1) * ((x2 + p - x1) % p).modinv(p)?
    } else if y1 == y2 {
        (x1 * x1 * 3u8 + big(domain.a())) * (y1 * 2u8 % p).modinv(p)?
    } else {
        return None;
    } % p;
    let x3 = (&slope * &slope + p + p - x1 - x2) % p;
    let y3 = (slope * (x1 + p - &x3) + p - y1) % p;
    Some((x3, y3))
}

pub fn mul(domain: &Domain, k: &BigUint, base: &Point) -> Point {
    (0..k.bits()).rev().fold(None, |sum, bit| {
        let doubled = add(domain, &sum, &sum);
        if k.bit(bit) {
            add(domain, &doubled, base)
        } else {
            doubled
        }
    })
}
