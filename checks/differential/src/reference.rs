//! What Secant is compared with.

use num_bigint::BigUint;
use secant::Curve;

use crate::oracle::{self, Point, big};
use secant_engine::{Domain, named};

/// Another implementation of one curve.
pub trait Reference {
    const NAME: &str;

    fn new(curve: &Curve) -> Self;

    fn generator(&self) -> Point;

    fn add(&self, first: &Point, second: &Point) -> Point;

    /// For any point of the curve, with `k` as it is.
    fn multiply(&self, k: &BigUint, point: &Point) -> Point;

    fn compression_bit(&self, point: &Point) -> bool;

    /// A point of the curve with this x, if there is one.
    fn lift(&self, x: &BigUint) -> Point;

    /// The verdict of ECDSA.
    fn verifies(&self, key: &Point, digest: &[u8], r: &BigUint, s: &BigUint) -> bool;
}

/// The leftmost bits of a digest, as many as n has.
pub fn truncated(digest: &[u8], n: &BigUint) -> BigUint {
    BigUint::from_bytes_be(digest) >> (8 * digest.len() as u64).saturating_sub(n.bits())
}

/// Affine formulas on big integers.
pub struct Schoolbook(&'static Domain, Point);

impl Reference for Schoolbook {
    const NAME: &str = "schoolbook arithmetic";

    fn new(curve: &Curve) -> Self {
        let place = Curve::all().position(|named| named == *curve).unwrap();
        let domain = named::ALL[place];
        Self(domain, oracle::point(domain.generator()))
    }

    fn generator(&self) -> Point {
        self.1.clone()
    }

    fn add(&self, first: &Point, second: &Point) -> Point {
        oracle::add(self.0, first, second)
    }

    fn multiply(&self, k: &BigUint, point: &Point) -> Point {
        oracle::mul(self.0, k, point)
    }

    fn compression_bit(&self, point: &Point) -> bool {
        oracle::compression_bit(self.0, point)
    }

    fn lift(&self, x: &BigUint) -> Point {
        let [modulus, a, b] = [self.0.modulus(), self.0.a(), self.0.b()].map(big);
        let y = match self.0.is_binary() {
            true => binary_y(x, [&a, &b], &modulus),
            false => square_root(&((x * x * x + a * x + b) % &modulus), &modulus),
        }?;
        oracle::is_on_curve(self.0, x, &y).then(|| (x.clone(), y))
    }

    fn verifies(&self, key: &Point, digest: &[u8], r: &BigUint, s: &BigUint) -> bool {
        let n = &big(self.0.order());
        let inverse = s.modinv(n).unwrap();
        let first = self.multiply(&(truncated(digest, n) * &inverse % n), &self.1);
        let sum = self.add(&first, &self.multiply(&(r * inverse % n), key));
        sum.is_some_and(|(x, _)| x % n == *r)
    }
}

/// Cipolla's method: (t + √w)^((p + 1)/2), for a t that makes w = t² − `square` no square.
fn square_root(square: &BigUint, p: &BigUint) -> Option<BigUint> {
    let is_square = |value: &BigUint| value.modpow(&(p >> 1), p) != p - 1u8;
    if *square == BigUint::ZERO || !is_square(square) {
        return is_square(square).then_some(BigUint::ZERO);
    }
    let candidates = (0u32..).map(|t| (BigUint::from(t), (p + t * t - square) % p));
    let (t, w) = { candidates }.find(|(_, w)| !is_square(w))?;
    let times = |[a, b]: &[BigUint; 2], [c, d]: &[BigUint; 2]| {
        [(a * c + b * d * &w) % p, (a * d + b * c) % p]
    };
    let (base, exponent) = ([t, 1u8.into()], (p + 1u8) >> 1u8);
    let mut power = [1u8.into(), BigUint::ZERO];
    for bit in (0..exponent.bits()).rev() {
        power = times(&power, &power);
        if exponent.bit(bit) {
            power = times(&power, &base);
        }
    }
    let [root, _] = power;
    Some(root)
}

/// y² + xy is linear in y, so Gaussian elimination solves the curve's equation.
fn binary_y(x: &BigUint, [a, b]: [&BigUint; 2], f: &BigUint) -> Option<BigUint> {
    let mul = |a: &BigUint, b: &BigUint| oracle::binary_mul(a, b, f);
    // Each row is an image and its y, placed by the length of the image.
    let mut rows = vec![None; f.bits() as usize];
    let reduce = |rows: &[Option<[BigUint; 2]>], [mut image, mut y]: [BigUint; 2]| {
        while let Some([other_image, other_y]) = &rows[image.bits() as usize] {
            image ^= other_image;
            y ^= other_y;
        }
        [image, y]
    };
    for bit in 0..f.bits() - 1 {
        let y = BigUint::from(1u8) << bit;
        let row = reduce(&rows, [mul(&(x ^ &y), &y), y]);
        if let length @ 1.. = row[0].bits() as usize {
            rows[length] = Some(row);
        }
    }
    let [rest, y] = reduce(&rows, [mul(&mul(x, x), &(x ^ a)) ^ b, BigUint::ZERO]);
    (rest == BigUint::ZERO).then_some(y)
}
