//! Integers modulo the order n.

use super::Domain;
use super::dispatch::with_field;
use crate::field::{Field, SingleField};
use crate::word::{Int, WORD_BITS, Word};

/// Whether any integer lies in [1, n − 1]. Reveals only the verdict.
pub fn is_scalar(domain: &Domain, value: &Int) -> bool {
    (!value.is_zero() & value.is_less(domain.order())).declassify()
}

/// The integer of the first bits of `bytes`, as many as n has: `bits2int` of RFC 6979.
pub fn leftmost_bits(domain: &Domain, bytes: &[u8]) -> Int {
    let kept = bytes.get(..domain.order_bytes()).unwrap_or(bytes);
    let value = Int::from_low_be_bytes(kept);
    match (8 * kept.len()).saturating_sub(domain.order_bits()) {
        0 => value,
        excess => value.shifted_right(excess),
    }
}

/// The e of ECDSA, in [0, n − 1], for a digest of any length.
pub fn digest_to_scalar(domain: &Domain, digest: &[u8]) -> Int {
    let mut e = leftmost_bits(domain, digest);
    if cfg!(small) {
        return reduce(domain, &e);
    }
    // e has no more bits than n, so it is below 2n.
    let (reduced, too_large) = (e.minus(domain.order()), !e.is_less(domain.order()));
    crate::word::limbs::assign_if(too_large, &mut e.0, &reduced.0);
    e
}

/// A big-endian integer of any length modulo n. The result may be 0.
pub fn reduce_wide(domain: &Domain, bytes: &[u8]) -> Int {
    with_field!(&domain.n, |scalars| {
        // Horner's rule in radix R. Entering Montgomery form multiplies by R, and a product with
        // the element 1 reduces.
        let mut sum = None;
        for chunk in bytes.rchunks(domain.n.limbs() * WORD_BITS / 8).rev() {
            let low = scalars.mul(&scalars.one(), Int::from_low_be_bytes(chunk).low_limbs());
            let high = sum.map(|sum| scalars.element(&sum));
            sum = Some(Int::from_limbs(
                &high.map_or(low, |high| scalars.add(&high, &low)),
            ));
        }
        sum.unwrap_or(Int::ZERO)
    })
}

/// A coordinate modulo n.
pub fn reduce_coordinate_vartime(domain: &Domain, x: &Int) -> Int {
    // A coordinate is below about h·n, and h is rarely above 4. Firmware keeps to one path.
    let mut rest = *x;
    let subtractions = if cfg!(feature = "std") { 4 } else { 0 };
    for _ in 0..subtractions {
        if rest.is_less(domain.order()).is_set_vartime() {
            return rest;
        }
        rest = rest.minus(domain.order());
    }
    reduce(domain, x)
}

/// x mod n, for an x that fits the limbs of n.
fn reduce(domain: &Domain, x: &Int) -> Int {
    with_field!(&domain.n, |scalars| scalars.integer(&scalars.element(x)))
}

/// h·k mod n.
pub(super) fn times_cofactor(domain: &Domain, k: &Int) -> Int {
    let h = Int::from_word(domain.cofactor() as Word);
    with_field!(&domain.n, |scalars| {
        Int::from_limbs(&scalars.mul(&scalars.element(&h), k.low_limbs()))
    })
}

/// n − k.
pub fn negate_scalar(domain: &Domain, k: &Int) -> Int {
    domain.order().minus(k)
}

/// Whether s > n/2.
pub fn is_high_vartime(domain: &Domain, s: &Int) -> bool {
    negate_scalar(domain, s).is_less(s).is_set_vartime()
}
