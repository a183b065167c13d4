//! ECDSA with a choice of multiplication methods, and with the checks that the papers leave out
//! (errata A4, B4). A message is given as its integer e.

use num_bigint::BigUint;
use num_traits::Zero;

use crate::{
    Result,
    curve::{Curve, Point, Points, System},
    integer::Seeded,
    log::step,
    multiply::{Method, Multiplier, Table, joint::Joint},
};

/// A key pair.
#[allow(missing_docs)]
pub struct Key {
    pub secret: BigUint,
    pub public: Point,
}

/// (r, s).
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Signature {
    pub r: BigUint,
    pub s: BigUint,
}

impl Signature {
    /// e/s and r/s modulo n, if r and s are in [1, n − 1].
    pub fn quotients(&self, e: &BigUint, n: &BigUint) -> Option<[BigUint; 2]> {
        let is_scalar = |value: &BigUint| !value.is_zero() && value < n;
        let inverse = (is_scalar(&self.r) && is_scalar(&self.s)).then(|| self.s.modinv(n))??;
        Some([e * &inverse % n, &self.r * &inverse % n])
    }

    /// The signature with the nonce k and its r, unless r or s is 0.
    pub fn from_nonce(
        secret: &BigUint,
        e: &BigUint,
        k: &BigUint,
        r: BigUint,
        n: &BigUint,
    ) -> Option<Self> {
        let s = k.modinv(n)? * (e + secret * &r) % n;
        (!r.is_zero() && !s.is_zero()).then_some(Self { r, s })
    }
}

/// A signature of ECDSA*, which has the affine point R in place of r.
#[derive(Clone)]
#[allow(missing_docs)]
pub struct Starred {
    pub point: Point,
    pub s: BigUint,
}

impl Starred {
    /// The ordinary signature (Theorem 2 of Antipa et al.). O gives r = 0, which never passes.
    pub fn to_plain(&self, curve: &Curve) -> Signature {
        Signature {
            r: x_modulo_n(curve, &self.point),
            s: self.s.clone(),
        }
    }
}

fn x_modulo_n(curve: &Curve, point: &Point) -> BigUint {
    curve
        .plain(point)
        .map_or_else(BigUint::zero, |[x, _]| x % &curve.n)
}

/// How a verifier finds u₁·G + u₂·Q.
#[derive(Clone, Copy)]
pub enum Verification {
    /// u₁·G as a signer would, and u₂·Q by this method.
    Apart(Method),
    /// Both at once.
    Joint(Joint),
}

/// ECDSA on one curve, by one choice of methods.
pub struct Ecdsa<'a> {
    base: Multiplier<'a>,
    base_table: Table,
    verification: Verification,
    for_keys: Multiplier<'a>,
}

impl<'a> Ecdsa<'a> {
    /// Multiples of G are found by `base`.
    pub fn new(system: System<'a>, base: Method, verification: Verification) -> Result<Self> {
        let for_keys = match verification {
            Verification::Apart(method) => method,
            Verification::Joint(_) => Method::Naf,
        };
        let (base, for_keys) = (
            Multiplier::new(system, base)?,
            Multiplier::new(system, for_keys)?,
        );
        let base_table = system
            .curve
            .aside(|| base.table(&system.curve.generator()))?;
        Ok(Self {
            base,
            base_table,
            verification,
            for_keys,
        })
    }

    /// The curve.
    pub fn curve(&self) -> &'a Curve {
        self.base.system.curve
    }

    /// k·P for any point, in affine coordinates.
    pub fn multiply(&self, k: &BigUint, p: &Point) -> Result<Point> {
        Ok(self.for_keys.multiply(k, &self.for_keys.table(p)?))
    }

    /// A key pair.
    pub fn generate(&self, seeded: &mut Seeded) -> Key {
        let secret = seeded.scalar(&self.curve().n);
        Key {
            public: self.base.multiply(&secret, &self.base_table),
            secret,
        }
    }

    /// Signs e, and keeps R.
    pub fn sign(&self, secret: &BigUint, e: &BigUint, seeded: &mut Seeded) -> Starred {
        let curve = self.curve();
        loop {
            let Key {
                secret: k,
                public: point,
            } = self.generate(seeded);
            if let Some(Signature { r, s }) =
                Signature::from_nonce(secret, e, &k, x_modulo_n(curve, &point), &curve.n)
            {
                if curve.is_narrated() {
                    step!(
                        curve.log,
                        "  R = k·G for k = {k}; r = x(R) mod n = {r}; s = (e + d·r)/k = {s}"
                    );
                }
                return Starred { point, s };
            }
        }
    }

    /// A seeded key, and so many messages with its signatures.
    pub fn samples(&self, count: usize) -> (Key, Vec<(BigUint, Starred)>) {
        let seeded = &mut Seeded(2005);
        let (key, messages) = (
            self.generate(seeded),
            seeded.scalars(&self.curve().n, count),
        );
        let signed = messages
            .into_iter()
            .map(|e| (e.clone(), self.sign(&key.secret, &e, seeded)))
            .collect();
        (key, signed)
    }

    /// u₁·G + u₂·Q in affine coordinates, or `None` if the method cannot take Q.
    pub fn sum(&self, [u1, u2]: [&BigUint; 2], q: &Point) -> Option<Point> {
        let system = &self.base.system;
        Some(system.to_affine(&match self.verification {
            Verification::Joint(joint) => {
                joint.sum(system, [u1, u2], [&system.curve.generator(), q])
            }
            Verification::Apart(_) => system.sum(
                &self.base.evaluate(u1, &self.base_table),
                &self.for_keys.evaluate(u2, &self.for_keys.table(q).ok()?),
            ),
        }))
    }

    /// Verifies. A valid signature comes back with its R, which is the other half of Theorem 2.
    pub fn verify(&self, key: &Point, e: &BigUint, signature: &Signature) -> Option<Starred> {
        let curve = self.curve();
        let [u1, u2] = signature.quotients(e, &curve.n)?;
        if curve.is_narrated() {
            step!(curve.log, "  u₁ = e/s = {u1}; u₂ = r/s = {u2}");
        }
        let found = Starred {
            point: self.sum([&u1, &u2], key)?,
            s: signature.s.clone(),
        };
        (found.to_plain(curve) == *signature).then_some(found)
    }
}
