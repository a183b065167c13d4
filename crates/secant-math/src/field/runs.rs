//! Powers whose exponent is a few long runs of ones, as for square roots modulo the standard primes.
//!
//! The powers a^(2^k − 1) for k = 1, 2, 4, … arise on the way through the leading run. Each run then
//! takes one product for each set bit of its length.

use crate::word::Int;

/// The longest piece of a run has 2^(`LEVELS` − 1) bits.
const LEVELS: usize = 8;
const LEAST_LEADING_ONES: usize = 32;
const MOST_RUNS: usize = 8;

/// Whether [`pow_vartime`] needs fewer products than windows do.
pub fn are_few_vartime(exponent: &Int) -> bool {
    let halved = exponent.shifted_right(1);
    let ends = exponent.0.iter().zip(&halved.0);
    let runs: u32 = ends.map(|(bits, above)| (bits & !above).count_ones()).sum();
    runs as usize <= MOST_RUNS
        && run_below_vartime(exponent, exponent.bits_vartime()) >= LEAST_LEADING_ONES
}

/// The ones in a row from bit `end` − 1 down.
fn run_below_vartime(exponent: &Int, end: usize) -> usize {
    let is_set = |&position: &usize| exponent.bit_vartime(position);
    (0..end).rev().take_while(is_set).count()
}

/// `base` to a power other than 0. `squarings` gives a^(2^k), for any k from 0.
pub fn pow_vartime<T>(
    base: T,
    exponent: &Int,
    squarings: impl Fn(&T, usize) -> T,
    mul: impl Fn(&T, &T) -> T,
) -> T {
    let bits = exponent.bits_vartime();
    let top = (run_below_vartime(exponent, bits).ilog2() as usize).min(LEVELS - 1);
    // Level j has 2^j ones. The places above the top are never read.
    let mut next = base;
    let ones: [T; LEVELS] = core::array::from_fn(|level| {
        let above = match level < top {
            true => mul(&squarings(&next, 1 << level), &next),
            false => squarings(&next, 0),
        };
        core::mem::replace(&mut next, above)
    });

    // The power covers the bits from `done` up.
    let (mut power, mut done) = (next, bits - (1 << top));
    while let end @ 1.. = exponent.low_bits(done).bits_vartime() {
        let level = (run_below_vartime(exponent, end).ilog2() as usize).min(top);
        let start = end - (1 << level);
        (power, done) = (mul(&squarings(&power, done - start), &ones[level]), start);
    }
    squarings(&power, done)
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::curve::named;
    use crate::oracle::{Rng, big, int};

    /// With shifts for squarings and sums for products, the power of 1 is the exponent itself.
    #[test]
    fn the_chain_adds_up_to_its_exponent() {
        let (one, mut rng) = (BigUint::from(1u8), Rng::new(9));
        let roots = [named::P256.modulus(), named::P521.modulus()].map(|p| big(p) >> 2);
        assert!(roots.iter().all(|root| are_few_vartime(&int(root))));
        let random = (1..600).map(|bits| rng.below(&(&one << bits)) + 1u8);
        let runs = (1..300).map(|len| ((&one << len) - 1u8) * ((&one << (len + len % 3)) + 1u8));
        for exponent in random.chain(runs).chain(roots) {
            let found = pow_vartime(one.clone(), &int(&exponent), |a, k| a << k, |a, b| a + b);
            assert_eq!(found, exponent);
        }
    }
}
