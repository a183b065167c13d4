//! DSA, DSA* and ElGamal encryption on the big-integer crate.

use num_bigint::{BigUint, Sign};
use num_traits::{One, Zero};

use super::{
    ecdsa::Signature,
    fraction::{by_euclid, power_bound},
};
use crate::{
    integer::{Seeded, bit_len, power_of_two, residue, signed},
    log::{Log, step},
};

/// The subgroup of prime order q that g generates modulo p.
#[allow(missing_docs)]
pub struct Group {
    pub p: BigUint,
    pub q: BigUint,
    pub g: BigUint,
}

impl Group {
    /// The group of the largest safe prime of 512, 768, 1024, 2048 or 3072 bits.
    pub fn safe(bits: usize) -> Option<Self> {
        let gaps = [
            (512, 38_117u32),
            (768, 468_857),
            (1024, 1_093_337),
            (2048, 1_942_289),
            (3072, 1_103_717),
        ];
        let p = power_of_two(bits) - gaps.iter().find(|gap| gap.0 == bits)?.1;
        Some(Self {
            q: &p >> 1u32,
            p,
            g: 4u32.into(),
        })
    }

    /// A group for DSA of those sizes, or of 32 bits: q is the largest prime of its size, and p the
    /// largest that is 1 modulo 2q.
    pub fn for_dsa(bits: usize) -> Option<Self> {
        let (q_bits, q_gap, steps): (_, u32, u32) = match bits {
            32 => (16, 15, 0),
            512 => (160, 47, 130),
            768 => (160, 47, 65),
            1024 => (160, 47, 252),
            2048 => (256, 189, 193),
            3072 => (256, 189, 1030),
            _ => return None,
        };
        let q = power_of_two(q_bits) - q_gap;
        let cofactor = (power_of_two(bits - 1) / &q - steps) << 1u32;
        let p = &cofactor * &q + 1u32;
        Some(Self {
            g: BigUint::from(3u32).modpow(&cofactor, &p),
            p,
            q,
        })
    }

    /// g^`exponent`.
    pub fn power(&self, exponent: &BigUint) -> BigUint {
        self.g.modpow(exponent, &self.p)
    }

    /// Signs e with the nonce k, unless r or s is 0. The R of DSA* comes with the signature.
    pub fn sign(&self, secret: &BigUint, e: &BigUint, k: &BigUint) -> Option<(Signature, BigUint)> {
        let element = self.power(k);
        Some((
            Signature::from_nonce(secret, e, k, &element % &self.q, &self.q)?,
            element,
        ))
    }

    /// Verifies a signature of DSA. A valid one gives its R.
    pub fn verify(&self, key: &BigUint, e: &BigUint, signature: &Signature) -> Option<BigUint> {
        let [u1, u2] = signature.quotients(e, &self.q)?;
        let element = self.product_of_powers(&[(&self.g, &u1), (key, &u2)]);
        (&element % &self.q == signature.r).then_some(element)
    }

    /// Π base^exponent, with shared squarings and a table of the products of the bases.
    fn product_of_powers(&self, terms: &[(&BigUint, &BigUint)]) -> BigUint {
        let mut table = vec![BigUint::one()];
        for (base, _) in terms {
            (0..table.len()).for_each(|i| table.push(&table[i] * *base % &self.p));
        }
        let len = terms.iter().map(|term| term.1.bits()).max().unwrap_or(0);
        (0..len).rev().fold(BigUint::one(), |product, bit| {
            let square = &product * &product % &self.p;
            match terms
                .iter()
                .rev()
                .fold(0, |index, term| 2 * index + usize::from(term.1.bit(bit)))
            {
                0 => square,
                index => square * &table[index] % &self.p,
            }
        })
    }

    /// ElGamal encryption of an element, with a nonce of so many bits.
    pub fn encrypt(
        &self,
        key: &BigUint,
        message: &BigUint,
        nonce_bits: usize,
        seeded: &mut Seeded,
    ) -> [BigUint; 2] {
        let k = seeded.bits(nonce_bits);
        [self.power(&k), key.modpow(&k, &self.p) * message % &self.p]
    }

    /// ElGamal decryption. An inverse keeps the gain of a short secret.
    pub fn decrypt(&self, secret: &BigUint, [shared, masked]: &[BigUint; 2]) -> Option<BigUint> {
        Some(shared.modpow(secret, &self.p).modinv(&self.p)? * masked % &self.p)
    }
}

/// Case 1 of Antipa et al. for DSA*, with its stored power of g.
pub struct StarVerifier<'a> {
    group: &'a Group,
    shift: usize,
    stored: BigUint,
    bound: BigUint,
}

impl<'a> StarVerifier<'a> {
    /// Stores g^(2^⌈t/2⌉).
    pub fn new(group: &'a Group) -> Self {
        let shift = bit_len(&group.q).div_ceil(2);
        Self {
            group,
            shift,
            stored: group.power(&power_of_two(shift)),
            bound: power_bound(&group.q, 1, 2),
        }
    }

    /// Verifies (R, s). The test that R has order q is needed (errata N3), and costs more than the
    /// short exponents save.
    pub fn verify(
        &self,
        key: &BigUint,
        e: &BigUint,
        element: &BigUint,
        s: &BigUint,
        log: &Log,
    ) -> bool {
        let Group { p, q, .. } = self.group;
        element < p && element.modpow(q, p).is_one() && self.equation_holds(key, e, element, s, log)
    }

    /// The scaled equation alone: g^(ve/s)·y^u = R^v.
    pub fn equation_holds(
        &self,
        key: &BigUint,
        e: &BigUint,
        element: &BigUint,
        s: &BigUint,
        log: &Log,
    ) -> bool {
        let Group { p, q, g } = self.group;
        let Some([u1, u2]) = (Signature {
            r: element % q,
            s: s.clone(),
        })
        .quotients(e, q) else {
            return false;
        };
        let (u, v) = by_euclid(&u2, q, &self.bound, log);
        let lambda = residue(&(&v * signed(&u1)), q);
        let (low, high) = (&lambda % power_of_two(self.shift), &lambda >> self.shift);
        step!(
            log,
            "  r/s = {u2} ≡ {u}/{v}; ve/s = {low} + {high}·2^{}",
            self.shift
        );
        let mut terms = vec![(g, &low), (&self.stored, &high), (key, &u)];
        // An inverse is dear here, so R goes to the side on which its exponent is positive.
        let right = if v.sign() == Sign::Minus {
            terms.push((element, v.magnitude()));
            BigUint::one()
        } else {
            element.modpow(v.magnitude(), p)
        };
        let left = self.group.product_of_powers(&terms);
        step!(log, "  the two sides are {left} and {right}");
        left == right && !left.is_zero()
    }
}
