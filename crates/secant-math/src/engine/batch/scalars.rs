//! The arithmetic modulo n of many signatures, with one inversion between them.
//!
//! The Montgomery product of an element and a plain integer is a plain integer, so only one factor
//! of each product is converted.

use std::vec::Vec;

use crate::engine::Domain;
use crate::engine::dispatch::with_field;
use crate::field::prime::Montgomery;
use crate::field::{Field, SingleField};
use crate::word::{Int, Wiped, Word};

/// The elements 1/v for plain integers v in [1, n − 1], by Montgomery's trick.
///
/// Every product divides by R once, and the two directions cancel that: with Pᵢ the product of the
/// values before i over Rⁱ, R/vᵢ is Pᵢ·(R/Pᵢ₊₁)/R.
fn inverses<'a, const N: usize>(
    f: &Montgomery<N>,
    values: impl DoubleEndedIterator<Item = &'a Int> + ExactSizeIterator + Clone,
) -> Wiped<[Word; N]> {
    let mut product = *Int::ONE.low_limbs();
    let before = values.clone().map(|value| {
        let next = f.mul(&product, value.low_limbs());
        core::mem::replace(&mut product, next)
    });
    let mut inverses = Wiped(before.collect::<Vec<_>>());
    let mut inverse = f.divide(&f.one(), &product);
    for (slot, value) in inverses.iter_mut().zip(values).rev() {
        *slot = f.mul(&inverse, slot);
        inverse = f.mul(&inverse, value.low_limbs());
    }
    inverses
}

/// (e + r·d)/k for each [d, k, e] and its r.
pub(super) fn second_halves(domain: &Domain, items: &[[&Int; 3]], r: &[Int]) -> Vec<Int> {
    with_field!(&domain.n, |f| {
        let inverses = inverses(&f, items.iter().map(|[_, nonce, _]| *nonce));
        let mut halves = Vec::with_capacity(items.len());
        for (([key, _, e], r), inverse) in items.iter().zip(r).zip(&*inverses) {
            let numerator = f.add(e.low_limbs(), &f.mul(&f.element(r), key.low_limbs()));
            halves.push(Int::from_limbs(&f.mul(inverse, &numerator)));
        }
        halves
    })
}

/// e/s and r/s for each [e, r, s].
pub(super) fn quotients(domain: &Domain, items: &[[&Int; 3]]) -> Vec<[Int; 2]> {
    with_field!(&domain.n, |f| {
        let inverses = inverses(&f, items.iter().map(|[.., s]| *s));
        let mut quotients = Vec::with_capacity(items.len());
        for ([e, r, _], inverse) in items.iter().zip(&*inverses) {
            quotients.push([e, r].map(|top| Int::from_limbs(&f.mul(inverse, top.low_limbs()))));
        }
        quotients
    })
}

/// Adds ±z·u to the sum with the given number, for each (number, z, whether negative, u).
pub(super) fn add_multiples<'a>(
    domain: &Domain,
    sums: &mut [Int],
    terms: &mut dyn Iterator<Item = (usize, &'a Int, bool, &'a Int)>,
) {
    with_field!(&domain.n, |f| {
        // The sums are gathered over R, and converted once each.
        let mut gathered = std::vec![f.zero(); sums.len()];
        for (number, z, negative, u) in terms {
            let (sum, product) = (&mut gathered[number], f.mul(u.low_limbs(), z.low_limbs()));
            *sum = match negative {
                true => f.sub(sum, &product),
                false => f.add(sum, &product),
            };
        }
        for (sum, gathered) in sums.iter_mut().zip(&gathered) {
            let gathered = f.element(&Int::from_limbs(gathered));
            *sum = Int::from_limbs(&f.add(sum.low_limbs(), &gathered));
        }
    });
}

/// k·`weight`·(1 + 2^`width` + 2^(2·`width`) + …), with `count` terms in the bracket.
pub(super) fn times_series(domain: &Domain, k: &Int, [weight, width, count]: [usize; 3]) -> Int {
    with_field!(&domain.n, |f| {
        let [weight, ratio] = [weight, 1 << width].map(|small| Int::from_word(small as Word));
        let (term, ratio) = (f.mul(&f.element(&weight), k.low_limbs()), f.element(&ratio));
        Int::from_limbs(&(0..count).fold(f.zero(), |sum, _| f.add(&f.mul(&ratio, &sum), &term)))
    })
}
