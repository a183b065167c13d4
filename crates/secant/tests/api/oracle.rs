//! A prime curve in plain big integers, sharing no arithmetic with the library.

use num_bigint::BigUint;
use secant::{Curve, PublicKey, SecretKey, Signature};

/// `None` is the point at infinity.
pub type Point = Option<(BigUint, BigUint)>;

/// (X, Y, Z) stands for (X/Z, Y/Z), which saves an inversion in each step.
type Fractions = [BigUint; 3];

pub struct Oracle {
    pub curve: Curve,
    pub p: BigUint,
    pub n: BigUint,
    pub g: Point,
    a: BigUint,
    b: BigUint,
}

pub fn int(bytes: &[u8]) -> BigUint {
    BigUint::from_bytes_be(bytes)
}

pub fn small(value: u32) -> BigUint {
    value.into()
}

pub fn padded(value: &BigUint, width: usize) -> Vec<u8> {
    let bytes = value.to_bytes_be();
    [vec![0; width - bytes.len()], bytes].concat()
}

pub fn point_of(sec1: &[u8]) -> Point {
    let (x, y) = sec1[1..].split_at(sec1.len() / 2);
    Some((int(x), int(y)))
}

pub fn x_of(point: &Point) -> &BigUint {
    &point.as_ref().unwrap().0
}

/// What stands for a named curve in the hash of a nonce.
pub fn nonce_id(curve: &Curve) -> Vec<u8> {
    let sum = x_of(&point_of(&curve.generator())) + int(&curve.order());
    padded(&(sum % (1u64 << 40)), 5)
}

/// r and s.
pub fn halves(signature: &Signature) -> (BigUint, BigUint) {
    let raw = signature.to_raw();
    let (r, s) = raw.split_at(raw.len() / 2);
    (int(r), int(s))
}

impl Oracle {
    /// Curves with h = 1 and n < p, which the rare cases need, with each kind of a.
    pub fn all() -> [Self; 7] {
        [
            Curve::P192,
            Curve::P224,
            Curve::P256,
            Curve::P384,
            Curve::P521,
            Curve::SECP256K1,
            Curve::BRAINPOOL_P256R1,
        ]
        .map(Self::new)
    }

    fn new(curve: Curve) -> Self {
        Self {
            p: int(&curve.modulus()),
            n: int(&curve.order()),
            g: point_of(&curve.generator()),
            a: int(&curve.a()),
            b: int(&curve.b()),
            curve,
        }
    }

    /// i·P + j·Q.
    pub fn combine(&self, i: &BigUint, p: &Point, j: &BigUint, q: &Point) -> Point {
        let infinity = [0, 1, 0].map(small);
        let lift = |point: &Point| {
            point
                .clone()
                .map_or(infinity.clone(), |(x, y)| [x, y, small(1)])
        };
        let mut sum = infinity.clone();
        for bit in (0..i.bits().max(j.bits())).rev() {
            sum = self.add(&sum, &sum);
            for (_, point) in [(i, p), (j, q)].iter().filter(|(k, _)| k.bit(bit)) {
                sum = self.add(&sum, &lift(point));
            }
        }
        let [x, y, z] = sum;
        let z = z.modinv(&self.p)?;
        Some((x * &z % &self.p, y * &z % &self.p))
    }

    pub fn multiply(&self, k: &BigUint, point: &Point) -> Point {
        self.combine(k, point, &small(0), &None)
    }

    /// The chord or tangent rule, with slope u/v.
    fn add(&self, first: &Fractions, second: &Fractions) -> Fractions {
        let p = &self.p;
        let ([x1, y1, z1], [x2, y2, z2]) = (first, second);
        if *z1 == BigUint::ZERO || *z2 == BigUint::ZERO {
            return if *z1 == BigUint::ZERO { second } else { first }.clone();
        }
        let (x1, y1, x2, y2, z) = (
            x1 * z2 % p,
            y1 * z2 % p,
            x2 * z1 % p,
            y2 * z1 % p,
            z1 * z2 % p,
        );
        let (u, v) = if x1 == x2 && y1 == y2 {
            (
                (&x1 * &x1 * 3u8 + &self.a * &z * &z) % p,
                &y1 * &z * 2u8 % p,
            )
        } else {
            (&y2 + p - &y1, &x2 + p - &x1)
        };
        let vv = &v * &v % p;
        let x3 = (&u * &u * &z + &vv * (p + p - &x1 - &x2)) % p;
        let y3 = (u * (&x1 * &vv + p - &x3) + (p - y1) * &vv * &v) % p;
        [x3 * &v % p, y3, vv * v * z % p]
    }

    /// The point with the least x from `x` up. The library finds y, and the equation checks it.
    pub fn first_point_from(&self, mut x: BigUint) -> Point {
        let p = &self.p;
        loop {
            let square = (&x * &x * &x + &self.a * &x + &self.b) % p;
            let compressed = [vec![2], padded(&x, self.curve.field_bytes())].concat();
            let key = PublicKey::from_sec1(self.curve.clone(), &compressed);
            if square.modpow(&(p >> 1), p) == small(1) {
                let (_, y) = point_of(&key.unwrap().to_sec1(false)).unwrap();
                assert_eq!((&y * &y % p, y.bit(0)), (square, false));
                return Some((x, y));
            }
            assert_eq!(key, Err(secant::Error::NoPointWithX));
            x += 1u8;
        }
    }

    /// a/b mod n.
    pub fn divide(&self, a: &BigUint, b: &BigUint) -> BigUint {
        a * b.modinv(&self.n).unwrap() % &self.n
    }

    pub fn negate(&self, a: &BigUint) -> BigUint {
        (&self.n - a % &self.n) % &self.n
    }

    /// The R that a verifier computes.
    pub fn nonce_point(&self, q: &Point, e: &BigUint, r: &BigUint, s: &BigUint) -> Point {
        self.combine(&self.divide(e, s), &self.g, &self.divide(r, s), q)
    }

    /// The key under which verifying (r, s) on e arrives at `point`: (s·R − e·G)/r.
    pub fn key_leading_to(&self, point: &Point, e: &BigUint, r: &BigUint, s: &BigUint) -> Point {
        self.combine(
            &self.divide(s, r),
            point,
            &self.divide(&self.negate(e), r),
            &self.g,
        )
    }

    /// A digest whose leftmost bits are `e`.
    pub fn digest(&self, e: &BigUint) -> Vec<u8> {
        let width = self.curve.order_bytes();
        padded(&(e << (8 * width - self.curve.order_bits())), width)
    }

    pub fn encode(&self, point: &Point) -> Vec<u8> {
        let ((x, y), width) = (point.as_ref().unwrap(), self.curve.field_bytes());
        [vec![4], padded(x, width), padded(y, width)].concat()
    }

    pub fn public_key(&self, point: &Point) -> PublicKey {
        PublicKey::from_sec1(self.curve.clone(), &self.encode(point)).unwrap()
    }

    pub fn secret_key(&self, d: &BigUint) -> SecretKey {
        crate::key_of(&self.curve, &d.to_bytes_be()).unwrap()
    }

    pub fn raw(&self, r: &BigUint, s: &BigUint) -> Vec<u8> {
        [r, s]
            .map(|half| padded(half, self.curve.order_bytes()))
            .concat()
    }

    /// Some number in [1, n − 1], different for each seed.
    pub fn scalar(&self, seed: u32) -> BigUint {
        small(3 + seed).modpow(&small(1001), &self.n)
    }
}
