//! Verification with short scalars (Antipa et al., section 4).
//!
//! With r/s ≡ u/v, the equation R = (e/s)G + (r/s)Q becomes (ve/s)G + uQ − vR = O. Stored multiples
//! cut the long scalars into pieces as short as v, and all the pieces share their doublings.

use num_bigint::{BigInt, BigUint, Sign};

use super::{
    ecdsa::{Signature, Starred},
    fraction::{by_euclid, power_bound},
};
use crate::{
    curve::{Curve, Point, Points, System, modulus},
    integer::{bit_len, power_of_two, residue, signed},
    log::step,
    multiply::{
        joint::sum_by_pairs,
        window::{horner, powers},
    },
    recode,
};

/// The four equations of section 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equation {
    /// Equation 4: two full scalars.
    Case1Baseline,
    /// Equation 5: four half scalars, with one more multiple of G.
    Case1,
    /// Equation 6: four half scalars, with one more multiple of G and one of Q.
    Case2Baseline,
    /// Equation 7: six thirds, with two more multiples of G and one of Q.
    Case2,
}

impl Equation {
    /// The pieces of the scalars of G and of Q.
    fn pieces(self) -> (usize, usize) {
        match self {
            Self::Case1Baseline => (1, 1),
            Self::Case1 => (2, 1),
            Self::Case2Baseline => (2, 2),
            Self::Case2 => (3, 2),
        }
    }

    fn is_scaled(self) -> bool {
        matches!(self, Self::Case1 | Self::Case2)
    }
}

/// A public key with the multiples that its certificate would carry. They are computed here,
/// because whoever may choose them can satisfy the equation for any signature (errata N4).
pub struct CertifiedKey(Vec<Point>);

/// One equation on one curve, with its multiples of G.
pub struct Verifier<'a> {
    system: System<'a>,
    equation: Equation,
    /// The bits in a piece.
    shift: usize,
    multiples: Vec<Point>,
    /// Euclid stops at the first remainder below this.
    bound: BigUint,
}

impl<'a> Verifier<'a> {
    /// Stores the multiples of G.
    pub fn new(system: System<'a>, equation: Equation) -> Self {
        let (curve, (of_g, of_q)) = (system.curve, equation.pieces());
        let shift = bit_len(&curve.n).div_ceil(of_g);
        let multiples = stored(&system, &curve.generator(), shift, of_g);
        let bound = power_bound(&curve.n, of_q as u32, of_g as u32);
        Self {
            system,
            equation,
            shift,
            multiples,
            bound,
        }
    }

    /// Prepares a key of order n.
    pub fn certify(&self, key: &Point) -> CertifiedKey {
        CertifiedKey(stored(
            &self.system,
            key,
            self.shift,
            self.equation.pieces().1,
        ))
    }

    /// Verifies a signature of ECDSA*. R must have order n, or the scaled equation accepts what
    /// ECDSA refuses (errata N3).
    pub fn verify(&self, key: &CertifiedKey, e: &BigUint, signature: &Starred) -> bool {
        let (curve, point) = (self.system.curve, &signature.point);
        if !curve.contains(point) || !curve.is_in_subgroup(point) {
            return false;
        }
        let Some(quotients) = signature.to_plain(curve).quotients(e, &curve.n) else {
            return false;
        };
        if self.equation.is_scaled() {
            return matches!(self.scaled_sum(key, quotients, point).0, Point::Infinity);
        }
        let sum = sum_by_pairs(&self.system, &self.terms(key, &quotients[0], &quotients[1]));
        curve.plain(&self.system.to_affine(&sum)) == curve.plain(point)
    }

    /// The steps of section 4.2: verifies an ordinary signature by trying each point that may be R.
    /// Moving on to the next costs one short multiplication (errata N7).
    pub fn verify_by_candidates(
        &self,
        key: &CertifiedKey,
        e: &BigUint,
        signature: &Signature,
        side_information: Option<u32>,
    ) -> bool {
        assert!(self.equation.is_scaled(), "only a scaled equation needs R");
        let (system, curve) = (&self.system, self.system.curve);
        let Some(quotients) = signature.quotients(e, &curve.n) else {
            return false;
        };
        let mut admissible = indices(curve)
            .filter(|&index| side_information.is_none_or(|wanted| wanted == index))
            .filter_map(|index| candidate(curve, &signature.r, index));
        let Some(mut point) = admissible.next() else {
            return false;
        };
        step!(curve.log, "  try R = {}", system.name(&point));
        let (mut sum, v) = self.scaled_sum(key, quotients, &point);
        while !matches!(sum, Point::Infinity) {
            let Some(next) = admissible.next() else {
                return false;
            };
            step!(
                curve.log,
                "  try R′ = {}: add v(R − R′)",
                system.name(&next)
            );
            let gap = curve.affine().sum(&point, &system.signed(true, &next));
            let gap = system.signed(v.sign() == Sign::Minus, &gap);
            sum = system.sum(&sum, &horner(system, &recode::naf(v.magnitude()), &[gap]));
            point = next;
        }
        true
    }

    /// (ve/s)G + uQ − vR, and v.
    fn scaled_sum(
        &self,
        key: &CertifiedKey,
        [u1, u2]: [BigUint; 2],
        point: &Point,
    ) -> (Point, BigInt) {
        let curve = self.system.curve;
        step!(
            curve.log,
            "  Euclid on n and x = r/s = {u2}, down to below {}",
            self.bound
        );
        let (u, v) = by_euclid(&u2, &curve.n, &self.bound, &curve.log);
        let lambda = residue(&(&v * signed(&u1)), &curve.n);
        step!(curve.log, "  u = {u}, v = {v}, ve/s = {lambda}");
        let mut terms = self.terms(key, &lambda, &u);
        terms.push((-&v, *point));
        (sum_by_pairs(&self.system, &terms), v)
    }

    /// The scalars of G and of Q in base 2^`shift`, each digit with its multiple.
    fn terms(&self, key: &CertifiedKey, of_g: &BigUint, of_q: &BigUint) -> Vec<(BigInt, Point)> {
        let (base, mut terms) = (power_of_two(self.shift), Vec::new());
        for (scalar, multiples) in [(of_g, &self.multiples), (of_q, &key.0)] {
            for (i, multiple) in multiples.iter().enumerate() {
                terms.push((signed(&((scalar >> (i * self.shift)) % &base)), *multiple));
            }
        }
        terms
    }
}

fn stored(system: &System, point: &Point, shift: usize, len: usize) -> Vec<Point> {
    system.curve.aside(|| {
        powers(system, point, shift, len)
            .iter()
            .map(|p| system.to_affine(p))
            .collect()
    })
}

/// The number of integers r + jn that can be an x.
fn x_values(curve: &Curve) -> u32 {
    let q = match curve.is_binary() {
        true => power_of_two(curve.product.field_bits()),
        false => modulus(&curve.product),
    };
    crate::integer::low_word(&((q - 1u32) / &curve.n)).saturating_add(1)
}

/// The points of order n with x ≡ r (mod n). Each has its side information: its compression bit
/// plus 2·⌊x/n⌋, which is the product's hint.
pub fn candidates<'a>(curve: &'a Curve, r: &'a BigUint) -> impl Iterator<Item = (u32, Point)> + 'a {
    indices(curve).filter_map(move |index| Some((index, candidate(curve, r, index)?)))
}

fn indices(curve: &Curve) -> std::ops::Range<u32> {
    0..x_values(curve).saturating_mul(2)
}

fn candidate(curve: &Curve, r: &BigUint, index: u32) -> Option<Point> {
    curve.decompress(&(r + &curve.n * (index / 2)), index % 2 == 1)
}

/// The side information that a signer would send.
pub fn side_information(curve: &Curve, signature: &Starred) -> Option<u32> {
    let (r, point) = (signature.to_plain(curve).r, curve.plain(&signature.point));
    candidates(curve, &r)
        .find(|(_, candidate)| curve.plain(candidate) == point)
        .map(|(index, _)| index)
}

/// The bits that single out R (errata N5).
pub fn side_information_bits(curve: &Curve) -> u32 {
    x_values(curve).next_power_of_two().ilog2() + 1
}
