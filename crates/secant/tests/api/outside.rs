//! Points outside the subgroup, on any curve with a cofactor, by the affine formulas in plain big
//! integers.

use num_bigint::BigUint;
use secant::{Curve, Error, PublicKey};

type Point = Option<[BigUint; 2]>;

/// A point whose order is `small_order`, or n times that.
pub struct Outsider {
    pub sec1: Vec<u8>,
    pub compressed: Vec<u8>,
    pub small_order: u32,
    pub times_n: bool,
}

/// A point of each order that divides the cofactor, alone and added to G.
pub fn outsiders(curve: &Curve) -> Vec<Outsider> {
    let plain = Plain::new(curve);
    let (torsion, order) = plain.torsion();
    let generator = curve.generator();
    let (x, y) = generator[1..].split_at(curve.field_bytes());
    let generator = Some([x, y].map(BigUint::from_bytes_be));
    assert_eq!(plain.multiply(&order.into(), &torsion), None);

    let mut all = Vec::new();
    for small_order in (2..=order).filter(|divisor| order % divisor == 0) {
        let alone = plain.multiply(&(order / small_order).into(), &torsion);
        for (point, times_n) in [(plain.add(&alone, &generator), true), (alone, false)] {
            // Encoding the identity panics, so no smaller multiple of the torsion point vanishes.
            let [sec1, compressed] = plain.encode(&point);
            all.push(Outsider {
                sec1,
                compressed,
                small_order,
                times_n,
            });
        }
    }
    all
}

/// A compressed point whose x is that of no point.
pub fn unsolvable(curve: &Curve) -> Vec<u8> {
    let plain = Plain::new(curve);
    let x = plain.some_xs().find(|x| plain.lift(x).is_none()).unwrap();
    [vec![2], plain.bytes(&x)].concat()
}

struct Plain<'a> {
    curve: &'a Curve,
    modulus: BigUint,
    a: BigUint,
    b: BigUint,
}

impl<'a> Plain<'a> {
    fn new(curve: &'a Curve) -> Self {
        let [modulus, a, b] =
            [curve.modulus(), curve.a(), curve.b()].map(|value| BigUint::from_bytes_be(&value));
        Self {
            curve,
            modulus,
            a,
            b,
        }
    }

    /// A point of the largest order that divides the cofactor, with that order.
    fn torsion(&self) -> (Point, u32) {
        let root = |value: &BigUint| {
            (1..self.curve.field_bits()).fold(value.clone(), |v, _| self.mul(&v, &v))
        };
        match (self.curve.is_binary(), self.curve.cofactor()) {
            (true, 2) => return (Some([BigUint::ZERO, root(&self.b)]), 2),
            (true, 4) => return (self.lift(&root(&root(&self.b))), 4),
            _ => {}
        }
        // The library's word only picks the point. The caller checks the order.
        let claimed = |x: &BigUint| match PublicKey::from_sec1(
            self.curve.clone(),
            &[vec![2], self.bytes(x)].concat(),
        ) {
            Err(Error::PointNotInSubgroup { small_order, .. }) => small_order,
            _ => 1,
        };
        let x = self
            .some_xs()
            .take(200)
            .find(|x| claimed(x) == self.curve.cofactor());
        let x = x
            .or_else(|| self.some_xs().take(200).max_by_key(claimed))
            .unwrap();
        let n = BigUint::from_bytes_be(&self.curve.order());
        (self.multiply(&n, &self.lift(&x)), claimed(&x))
    }

    fn some_xs(&self) -> impl Iterator<Item = BigUint> {
        let first =
            BigUint::from_bytes_be(&self.curve.generator()[1..][..self.curve.field_bytes()]);
        std::iter::successors(Some(first), |x| {
            Some(self.plus(&self.mul(x, &self.mul(x, x)), &3u8.into()))
        })
    }

    fn lift(&self, x: &BigUint) -> Point {
        let xx = self.mul(x, x);
        if !self.curve.is_binary() {
            let square = ((xx + &self.a) * x + &self.b) % &self.modulus;
            assert!(self.modulus.bit(1));
            let y = square.modpow(&((&self.modulus + 1u8) >> 2), &self.modulus);
            return (self.mul(&y, &y) == square).then(|| [x.clone(), y]);
        }
        // z² + z = c, by IEEE 1363, A.4.7. It works for any θ of trace 1.
        let c = x ^ &self.a ^ self.divide(&self.b, &xx);
        for theta in std::iter::once(1u8.into()).chain(self.some_xs()) {
            let (mut z, mut w) = (BigUint::ZERO, c.clone());
            for _ in 1..self.curve.field_bits() {
                let ww = self.mul(&w, &w);
                (z, w) = (self.mul(&z, &z) ^ self.mul(&ww, &theta), ww ^ &c);
            }
            if w != BigUint::ZERO {
                break;
            } else if self.mul(&z, &z) ^ &z == c {
                return Some([x.clone(), self.mul(x, &z)]);
            }
        }
        None
    }

    fn multiply(&self, k: &BigUint, point: &Point) -> Point {
        (0..k.bits()).rev().fold(None, |sum, bit| {
            let twice = self.add(&sum, &sum);
            if k.bit(bit) {
                self.add(&twice, point)
            } else {
                twice
            }
        })
    }

    fn add(&self, first: &Point, second: &Point) -> Point {
        let (Some([x1, y1]), Some([x2, y2])) = (first, second) else {
            return first.clone().or(second.clone());
        };
        let is_binary = self.curve.is_binary();
        let negated = if is_binary {
            x1 ^ y1
        } else {
            self.minus(&BigUint::ZERO, y1)
        };
        let slope = if x1 != x2 {
            self.divide(&self.minus(y2, y1), &self.minus(x2, x1))
        } else if *y2 == negated {
            return None;
        } else if is_binary {
            x1 ^ self.divide(y1, x1)
        } else {
            self.divide(&(x1 * x1 * 3u8 + &self.a), &(y1 * 2u8))
        };
        let mut x = self.minus(&self.mul(&slope, &slope), &self.plus(x1, x2));
        if is_binary {
            x ^= &slope ^ &self.a;
        }
        let y = self.minus(&self.mul(&slope, &self.minus(x1, &x)), y1);
        Some([x.clone(), if is_binary { y ^ x } else { y }])
    }

    fn plus(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.curve.is_binary() {
            a ^ b
        } else {
            (a + b) % &self.modulus
        }
    }

    fn minus(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.curve.is_binary() {
            a ^ b
        } else {
            (a + &self.modulus - b) % &self.modulus
        }
    }

    fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if !self.curve.is_binary() {
            return a * b % &self.modulus;
        }
        let mut product = BigUint::ZERO;
        for bit in (0..b.bits()).rev() {
            product <<= 1;
            if b.bit(bit) {
                product ^= a;
            }
            if product.bits() == self.modulus.bits() {
                product ^= &self.modulus;
            }
        }
        product
    }

    fn divide(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if !self.curve.is_binary() {
            return self.mul(a, &b.modinv(&self.modulus).unwrap());
        }
        let (mut u, mut v) = (
            [b.clone(), 1u8.into()],
            [self.modulus.clone(), BigUint::ZERO],
        );
        while u[0].bits() > 1 {
            if u[0].bits() < v[0].bits() {
                (u, v) = (v, u);
            }
            let shift = u[0].bits() - v[0].bits();
            u[0] ^= &v[0] << shift;
            u[1] ^= &v[1] << shift;
        }
        self.mul(a, &u[1])
    }

    fn bytes(&self, value: &BigUint) -> Vec<u8> {
        let bytes = value.to_bytes_be();
        [vec![0; self.curve.field_bytes() - bytes.len()], bytes].concat()
    }

    /// Uncompressed, and compressed.
    fn encode(&self, point: &Point) -> [Vec<u8>; 2] {
        let [x, y] = point.as_ref().unwrap();
        let bit = match self.curve.is_binary() {
            true => *x != BigUint::ZERO && self.divide(y, x).bit(0),
            false => y.bit(0),
        };
        [
            [vec![4], self.bytes(x), self.bytes(y)].concat(),
            [vec![2 + u8::from(bit)], self.bytes(x)].concat(),
        ]
    }
}
