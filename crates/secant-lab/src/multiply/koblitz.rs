//! Multiplication with τ in place of doubling (Hankerson et al., algorithms 20, 22 and 23).

use num_bigint::BigUint;
use secant_math::group::Group;

use super::window::odd_multiple;
use crate::{
    Error, Result,
    curve::{Curve, Point, Points, System},
    recode::{
        Digits,
        tau::{GUARD_BITS, Koblitz, Link, Tau, Window},
    },
};

/// The three stages of a τ-adic method, which section 5.3 times apart.
pub struct TauMethod {
    koblitz: Koblitz,
    window: Option<Window>,
    chain: Vec<Link>,
}

impl TauMethod {
    /// The method with a window of the given width, or with the plain τ-adic NAF.
    pub fn new(curve: &Curve, width: Option<usize>) -> Result<Self> {
        let koblitz = Koblitz::of(curve)?;
        let window = width.map(|width| koblitz.window(width));
        let chain = window.as_ref().map_or(Some(Vec::new()), Window::chain);
        let chain = chain.ok_or(Error(
            "no chain of single additions gives this window's digits".into(),
        ))?;
        Ok(Self {
            koblitz,
            window,
            chain,
        })
    }

    /// k partmod δ.
    pub fn reduce(&self, k: &BigUint) -> Tau {
        self.koblitz.reduce_partially(k, GUARD_BITS)
    }

    /// The digits of a reduced scalar.
    pub fn digits(&self, rho: Tau) -> Digits {
        match &self.window {
            Some(window) => window.naf(rho),
            None => self.koblitz.naf(rho),
        }
    }

    /// α_u·P for each digit u, by one addition each.
    pub(super) fn table(&self, affine: &System, p: &Point) -> Vec<Point> {
        let mut table = vec![*p; self.chain.len() + 1];
        for link in &self.chain {
            let [shifted, plain] = [link.shifted, link.plain]
                .map(|(place, is_negative)| affine.signed(is_negative, &table[place]));
            let shifted = (0..link.power).fold(shifted, |point, _| affine.frobenius(&point));
            table[link.target] = affine.sum(&shifted, &plain);
        }
        table
    }

    /// The curve operations for given digits: the table, the loop and the way back to affine.
    pub fn curve_operations(&self, system: &System, digits: &[i32], p: &Point) -> Point {
        system.to_affine(&evaluate(
            system,
            digits,
            &self.table(&system.curve.affine(), p),
        ))
    }
}

/// Σ τ^i·`digits[i]`·P.
pub(super) fn evaluate(system: &System, digits: &[i32], table: &[Point]) -> Point {
    let mut sum = Point::Infinity;
    for &digit in digits.iter().rev() {
        sum = system.frobenius(&sum);
        if let Some(term) = odd_multiple(system, table, digit) {
            system.add(&mut sum, &term);
        }
    }
    sum
}
