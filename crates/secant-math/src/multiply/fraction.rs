//! A scalar as a fraction of two integers of half its size (Antipa, Brown, Gallant, Lambert, Struik
//! and Vanstone, "Accelerated verification of ECDSA signatures", 2005).
//!
//! Euclid's algorithm on n and x keeps remainders r ≡ ±t·x, with signs that alternate and
//! r₀t₁ + r₁t₀ = n. So at the first r₁ below √n, t₁ is below √n too.

use crate::word::{Int, WORD_BITS, Word, limbs};

/// ±`numerator`/`denominator` modulo n. Neither is 0.
#[allow(missing_docs)]
pub struct Fraction {
    pub negative: bool,
    pub numerator: Int,
    pub denominator: Int,
}

/// The fraction of x in [1, n − 1] whose numerator has at most `goal` bits, for a goal above 0. The
/// denominator is then at most n/2^`goal`.
pub fn fraction_vartime(x: &Int, n: &Int, goal: usize) -> Fraction {
    let ([mut r0, mut r1], [mut t0, mut t1]) = ([*n, *x], [Int::ZERO, Int::ONE]);
    let mut negative = false;
    while r1.bits_vartime() > goal {
        let bits = r0.bits_vartime();
        let shift = bits.saturating_sub(WORD_BITS);
        let leading = [&r0, &r1].map(|r| limbs::bits(&r.0, shift, WORD_BITS));
        if let Some(([[a, b], [c, d]], swapped)) =
            leading_steps(leading, goal.saturating_sub(shift))
        {
            let [p, q] = [
                r0.times_word(a).minus(&r1.times_word(b)),
                r1.times_word(d).minus(&r0.times_word(c)),
            ];
            let [s, t] = [
                t0.times_word(a).plus(&t1.times_word(b)),
                t1.times_word(d).plus(&t0.times_word(c)),
            ];
            ([r0, r1], [t0, t1]) = if swapped {
                ([q, p], [t, s])
            } else {
                ([p, q], [s, t])
            };
            negative ^= swapped;
        } else {
            // The quotient is too large or too close to call, so take away one power of two.
            let shift = (bits - r1.bits_vartime()).saturating_sub(1);
            (r0, t0) = (
                r0.minus(&r1.shifted_left(shift)),
                t0.plus(&t1.shifted_left(shift)),
            );
        }
        if r0.is_less(&r1).is_set_vartime() {
            (r0, r1, t0, t1, negative) = (r1, r0, t1, t0, !negative);
        }
    }
    Fraction {
        negative,
        numerator: r1,
        denominator: t1,
    }
}

/// Lehmer's method: Euclid's steps on the leading limbs, until a remainder has at most `goal` bits.
///
/// Returns rows (a, b) and (c, d) for which a·r₀ − b·r₁ and d·r₁ − c·r₀ are the new remainders, and
/// whether the first is the smaller. The lower limbs move a remainder by less than its row's
/// entries, so stopping before it falls to their size keeps it positive.
fn leading_steps(mut values: [Word; 2], goal: usize) -> Option<([[Word; 2]; 2], bool)> {
    let (mut rows, mut larger, mut moved) = ([[1, 0], [0, 1]], 0, false);
    while values[1 - larger].unbounded_shr(goal as u32) != 0 {
        let (quotient, remainder) = (
            values[larger] / values[1 - larger],
            values[larger] % values[1 - larger],
        );
        // Entries never exceed the first leading limb, so they fit.
        let row = [0, 1].map(|column| rows[larger][column] + quotient * rows[1 - larger][column]);
        if remainder <= row[0].max(row[1]) {
            break;
        }
        (values[larger], rows[larger]) = (remainder, row);
        (larger, moved) = (1 - larger, true);
    }
    moved.then_some((rows, larger == 1))
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::curve::named;
    use crate::oracle::{Rng, big, int};

    fn check(x: &BigUint, n: &BigUint) {
        for goal in [n.bits().div_ceil(2), 2 * n.bits() / 3] {
            let found = fraction_vartime(&int(x), &int(n), goal as usize);
            let (u, v) = (big(&found.numerator), big(&found.denominator));
            assert!(u.bits() <= goal && v != BigUint::ZERO, "{x:x}");
            assert!(v.bits() <= n.bits() - goal + 1, "{x:x}");
            assert_eq!(v * x % n, if found.negative { n - u } else { u }, "{x:x}");
        }
    }

    #[test]
    fn fractions_are_short_and_right() {
        for n in [11u32, 131, 2003] {
            (1..n).for_each(|x| check(&x.into(), &n.into()));
        }
        for n in [named::P192.order(), named::P256.order()].map(big) {
            let mut rng = Rng::new(8);
            (0..3000).for_each(|_| check(&(rng.below(&(&n - 1u8)) + 1u8), &n));
            // Huge quotients, at the start and further on.
            for bits in 1..n.bits() {
                let power = BigUint::from(1u8) << bits;
                [&n - &power, &n / &power, power]
                    .iter()
                    .for_each(|x| check(x, &n));
            }
        }
    }
}
