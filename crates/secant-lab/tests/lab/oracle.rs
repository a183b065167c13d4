//! Schoolbook arithmetic on big integers, which shares nothing with the lab or the product.

use num_bigint::BigUint;
use num_traits::{One, Zero};
use secant_lab::curve::{Plain, modulus};

pub struct Field {
    pub modulus: BigUint,
    pub is_binary: bool,
}

impl Field {
    pub fn reduce(&self, mut a: BigUint) -> BigUint {
        if !self.is_binary {
            return a % &self.modulus;
        }
        while a.bits() >= self.modulus.bits() {
            a ^= &self.modulus << (a.bits() - self.modulus.bits());
        }
        a
    }

    pub fn add(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.is_binary {
            a ^ b
        } else {
            self.reduce(a + b)
        }
    }

    pub fn sub(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if self.is_binary {
            a ^ b
        } else {
            self.reduce(a + &self.modulus - b)
        }
    }

    pub fn mul(&self, a: &BigUint, b: &BigUint) -> BigUint {
        let bits = (0..a.bits()).filter(|&i| a.bit(i));
        self.reduce(if self.is_binary {
            bits.fold(BigUint::zero(), |sum, i| sum ^ (b << i))
        } else {
            a * b
        })
    }

    /// a/b.
    fn divide(&self, a: &BigUint, b: &BigUint) -> BigUint {
        if !self.is_binary {
            return self.mul(a, &b.modinv(&self.modulus).unwrap());
        }
        let (mut now, mut other) = (
            (b.clone(), a.clone()),
            (self.modulus.clone(), BigUint::zero()),
        );
        while !now.0.is_one() {
            if now.0.bits() < other.0.bits() {
                std::mem::swap(&mut now, &mut other);
            }
            let shift = now.0.bits() - other.0.bits();
            now = (now.0 ^ (&other.0 << shift), now.1 ^ (&other.1 << shift));
        }
        self.reduce(now.1)
    }
}

pub struct Oracle {
    field: Field,
    a: BigUint,
}

impl Oracle {
    pub fn new(curve: &secant::Curve) -> Self {
        Self {
            field: Field {
                modulus: modulus(curve),
                is_binary: curve.is_binary(),
            },
            a: BigUint::from_bytes_be(&curve.a()),
        }
    }

    pub fn add(&self, p: &Plain, q: &Plain) -> Plain {
        let (Some([x1, y1]), Some([x2, y2])) = (p, q) else {
            return p.clone().or(q.clone());
        };
        let (f, zero) = (&self.field, &BigUint::zero());
        // −(x, y) is (x, −y − x) on a binary curve.
        let twist = |x| if f.is_binary { x } else { zero };
        let vertical = f.add(&f.add(y1, y2), twist(x1));
        let slope = match (x1 == x2, f.is_binary) {
            (false, _) => f.divide(&f.sub(y1, y2), &f.sub(x1, x2)),
            _ if vertical.is_zero() => return None,
            (true, true) => f.divide(&(f.mul(x1, x1) ^ y1), &vertical),
            (true, false) => f.divide(&(x1 * x1 * 3u32 + &self.a), &vertical),
        };
        let linear = if f.is_binary {
            &slope ^ &self.a
        } else {
            BigUint::zero()
        };
        let x3 = f.sub(&f.add(&f.mul(&slope, &slope), &linear), &f.add(x1, x2));
        let y3 = f.sub(
            &f.mul(&slope, &f.sub(x1, &x3)),
            &f.add(y1, if f.is_binary { &x3 } else { zero }),
        );
        Some([x3, y3])
    }

    pub fn multiply(&self, k: &BigUint, p: &Plain) -> Plain {
        (0..k.bits()).rev().fold(None, |sum, i| {
            let twice = self.add(&sum, &sum);
            if k.bit(i) { self.add(&twice, p) } else { twice }
        })
    }

    /// The point of order 2 on a Koblitz curve.
    pub fn order_two() -> Plain {
        Some([BigUint::zero(), BigUint::one()])
    }
}
