//! Changes of basis (De Win et al., section 4.4): find a root of the old modulus in the new field,
//! and send each power of x to that power of the root.

use num_bigint::BigUint;
use num_traits::{One, Zero};

use super::Binary32;
use crate::field::{Arithmetic, Element, words, words::hex};
use crate::{
    Result,
    error::refuse,
    integer::{Seeded, bit_len, power_of_two},
    log::{Log, step},
};

/// A linear map over GF(2), as the images of the bits.
pub struct Matrix(pub Vec<Element>);

impl Matrix {
    /// The image of `a`.
    pub fn apply(&self, a: &Element) -> Element {
        let mut image = Element::default();
        for (index, row) in self.0.iter().enumerate() {
            if words::bit(a, index) {
                words::xor(&mut image, row);
            }
        }
        image
    }

    /// The inverse map, if there is one, by Gauss–Jordan elimination.
    pub fn inverse(&self) -> Option<Self> {
        let mut rows: Vec<_> = (0..self.0.len()).map(|i| (self.0[i], unit(i))).collect();
        for column in 0..rows.len() {
            let found = (column..rows.len()).find(|&row| words::bit(&rows[row].0, column))?;
            rows.swap(column, found);
            let pivot = rows[column];
            for (index, (image, source)) in rows.iter_mut().enumerate() {
                if index != column && words::bit(image, column) {
                    words::xor(image, &pivot.0);
                    words::xor(source, &pivot.1);
                }
            }
        }
        Some(Self(rows.iter().map(|row| row.1).collect()))
    }
}

/// The element with only bit `index` set.
pub fn unit(index: usize) -> Element {
    let mut element = Element::default();
    element[index / 32] = 1 << (index % 32);
    element
}

/// The isomorphism from the polynomial basis of `from` to that of `to`.
pub fn conversion(from: &Binary32, to: &Binary32, log: &Log) -> Result<Matrix> {
    if from.m != to.m {
        refuse!("GF(2^{}) and GF(2^{}) are different fields", from.m, to.m);
    }
    let root = root(to, &from.polynomial(), log)?;
    let powers = std::iter::successors(Some(unit(0)), |power| Some(to.mul(power, &root)));
    Ok(Matrix(powers.take(to.m).collect()))
}

/// The irreducible trinomial of degree m with the lowest middle term that suits the almost inverse:
/// one that is at least a word above the constant term.
pub fn suitable_trinomial(m: usize) -> Option<Binary32> {
    let trinomial = |e| Binary32::new(&(power_of_two(m) + power_of_two(e) + 1u32));
    (32..m)
        .map_while(|e| trinomial(e).ok())
        .find(is_irreducible)
}

/// Rabin's test: x^(2^m) = x, and x^(2^d) − x is prime to f for each smaller d that divides m.
fn is_irreducible(field: &Binary32) -> bool {
    let mut power = unit(1);
    for d in 1..field.m {
        power = field.square(&power);
        if field.m.is_multiple_of(d) {
            let (mut a, mut b) = (
                field.polynomial(),
                field.integer(&field.add(&power, &unit(1))),
            );
            while !b.is_zero() {
                (a, b) = (b.clone(), binary_remainder(a, &b));
            }
            if !a.is_one() {
                return false;
            }
        }
    }
    field.square(&power) == unit(1)
}

/// A root in `field` of g, an irreducible binary polynomial of the same degree.
///
/// The trace Tr(u·t) is 0 at about half of the roots, so a gcd with it splits g (Berlekamp).
pub(super) fn root(field: &Binary32, g: &BigUint, log: &Log) -> Result<Element> {
    let m = field.m;
    // t^(2^i) mod g, whose coefficients are 0 or 1.
    let square = |a: &BigUint| {
        let mut square = BigUint::zero();
        (0..a.bits()).for_each(|i| square.set_bit(2 * i, a.bit(i)));
        Some(binary_remainder(square, g))
    };
    let conjugates: Vec<_> = std::iter::successors(Some(2u32.into()), square)
        .take(m)
        .collect();
    let mut factor: Vec<Element> = (0..=m)
        .map(|i| words::resized(&[g.bit(i as u64).into()]))
        .collect();
    let mut seeded = Seeded(1998);
    // A try splits a factor with probability at least 1/2.
    for _ in 0..256 {
        let (mut u, mut trace) = (field.element(&seeded.bits(m)), vec![Element::default(); m]);
        for conjugate in &conjugates {
            for i in (0..m).filter(|&i| conjugate.bit(i as u64)) {
                words::xor(&mut trace[i], &u);
            }
            u = field.square(&u);
        }
        let common = gcd(field, factor.clone(), trace);
        if (2..factor.len()).contains(&common.len()) {
            factor = common;
            step!(
                log,
                "  a gcd with a trace leaves a factor of degree {}",
                factor.len() - 1
            );
        }
        if let [constant, leading] = factor[..] {
            let root = field.mul(&constant, &field.invert(&leading));
            step!(log, "  its root is {}", hex(&root));
            return Ok(root);
        }
    }
    refuse!("the polynomial {g:#x} has no root in GF(2^{m})")
}

fn binary_remainder(mut a: BigUint, divisor: &BigUint) -> BigUint {
    while a.bits() >= divisor.bits() {
        a ^= divisor << (bit_len(&a) - bit_len(divisor));
    }
    a
}

/// Euclid's algorithm on polynomials over the field, lowest coefficient first.
fn gcd(field: &Binary32, mut a: Vec<Element>, mut b: Vec<Element>) -> Vec<Element> {
    loop {
        while b.pop_if(|top| words::is_zero(top)).is_some() {}
        let Some((leading, rest)) = b.split_last() else {
            return a;
        };
        let inverse = field.invert(leading);
        while a.len() >= b.len()
            && let Some(top) = a.pop()
        {
            let (quotient, shift) = (field.mul(&top, &inverse), a.len() - rest.len());
            for (a, b) in a[shift..].iter_mut().zip(rest) {
                words::xor(a, &field.mul(&quotient, b));
            }
        }
        std::mem::swap(&mut a, &mut b);
    }
}
