//! Optimal normal bases, which De Win et al. reject as slow in software (section 4.1).
//!
//! Bit i of an element is its coefficient of β^(2^i), so a square is a rotation.

use num_bigint::BigUint;

use super::{
    Binary32,
    basis::{Matrix, root},
};
use crate::field::{Arithmetic, Element, words};
use crate::{Error, Result, error::refuse, integer::power_of_two, log::Log};

/// GF(2^m) in an optimal normal basis, with the ways to and from a polynomial basis.
pub struct NormalBasis {
    /// From the polynomial basis.
    pub to_normal: Matrix,
    /// Back to the polynomial basis.
    pub to_polynomial: Matrix,
    /// The pairs (i, j) for which β_i·β_j has the term β_0. Optimal means that there are 2m − 1.
    pub terms: Vec<(usize, usize)>,
}

impl NormalBasis {
    /// The basis of type II, or else of type I, for the degree of `field`.
    pub fn new(field: &Binary32, log: &Log) -> Result<Self> {
        let m = field.m;
        let Some(polynomial) = minimal_polynomial(m) else {
            refuse!(
                "GF(2^{m}) has no optimal normal basis: one needs m + 1 or 2m + 1 to be a prime \
                 whose residues the powers of 2 reach, as for m = 11, 191 or 233"
            );
        };
        let beta = root(field, &polynomial, log)?;
        let conjugates = std::iter::successors(Some(beta), |power| Some(field.square(power)));
        let to_polynomial = Matrix(conjugates.take(m).collect());
        let to_normal = to_polynomial.inverse();
        let to_normal = to_normal.ok_or(Error("the conjugates of β are no basis".into()))?;
        // β_i·β_j is β·β_(j−i), squared i times.
        let mut terms = Vec::new();
        for (gap, conjugate) in to_polynomial.0.iter().enumerate() {
            let product = to_normal.apply(&field.mul(&beta, conjugate));
            let places = (0..m).filter(|&i| words::bit(&product, (m - i) % m));
            terms.extend(places.map(|i| (i, (i + gap) % m)));
        }
        Ok(Self {
            to_normal,
            to_polynomial,
            terms,
        })
    }

    /// a².
    pub fn square(&self, a: &Element) -> Element {
        let (m, mut square) = (self.to_normal.0.len(), *a);
        words::shift_up(&mut square[..=m / 32], 1);
        square[0] |= u32::from(words::bit(a, m - 1));
        words::truncate(&mut square, m);
        square
    }

    /// a·b. Bit k is Σ a_(i+k)·b_(j+k) over the terms, so rotations give all bits at once.
    pub fn mul(&self, a: &Element, b: &Element) -> Element {
        let m = self.to_normal.0.len();
        // Entry i is the operand rotated down by i, which is up by m − i.
        let rotations = |operand: &Element| {
            let mut all = vec![*operand; m];
            (1..m)
                .rev()
                .for_each(|i| all[i] = self.square(&all[(i + 1) % m]));
            all
        };
        let (a, b, mut c) = (rotations(a), rotations(b), Element::default());
        for &(i, j) in &self.terms {
            for (c, (a, b)) in c.iter_mut().zip(a[i].iter().zip(&b[j])) {
                *c ^= a & b;
            }
        }
        c
    }
}

/// The polynomial whose roots are an optimal normal basis of degree m, if there is one.
fn minimal_polynomial(m: usize) -> Option<BigUint> {
    let powers_of_two = |p| std::iter::successors(Some(2 % p), move |power| Some(2 * power % p));
    // Type II: ±2^i reach every residue modulo p = 2m + 1, and β = γ + 1/γ for a γ of order p.
    let p = 2 * m + 1;
    if powers_of_two(p)
        .take(m)
        .position(|power| power == 1 || power == p - 1)
        == Some(m - 1)
    {
        let start = (BigUint::from(1u32), BigUint::from(3u32));
        return Some(
            (1..m)
                .fold(start, |(before, f), _| (f.clone(), (f << 1u32) ^ before))
                .1,
        );
    }
    // Type I: 2^i reach every residue modulo m + 1, and β has that order.
    let is_type_one = powers_of_two(m + 1).take(m).position(|power| power == 1) == Some(m - 1);
    is_type_one.then(|| power_of_two(m + 1) - 1u32)
}
