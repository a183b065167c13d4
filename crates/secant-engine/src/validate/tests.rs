use std::vec::Vec;

use num_bigint::BigUint;

use super::primality::{passes_lucas_vartime, passes_miller_rabin_vartime};
use super::*;
use secant_math::oracle::int;
use secant_math::word::Word;

fn is_prime(n: Word) -> bool {
    n > 1
        && (2..)
            .take_while(|d| d * d <= n)
            .all(|d| !n.is_multiple_of(d))
}

#[test]
fn primality_agrees_with_trial_division() {
    for n in (0..20_000).chain(1_194_000..1_196_000) {
        assert_eq!(is_prime_vartime(&Int::from_word(n)), is_prime(n), "{n}");
    }
}

/// The lists are those of Pomerance, Selfridge and Wagstaff, and of Baillie and Wagstaff (1980).
#[test]
fn each_half_of_the_test_has_the_known_pseudoprimes() {
    let fooled = |test: fn(&Compact) -> bool| -> Vec<Word> {
        let passes = |&n: &Word| test(&Compact::new(&odd_modulus(&Int::from_word(n))));
        (101..20_000)
            .step_by(2)
            .filter(|n| passes(n) != is_prime(*n))
            .collect()
    };
    assert_eq!(
        fooled(passes_miller_rabin_vartime),
        [2047, 3277, 4033, 4681, 8321, 15841]
    );
    assert_eq!(
        fooled(passes_lucas_vartime),
        [5459, 5777, 10877, 16109, 18971]
    );
}

/// With a prime exponent, each of these numbers passes the first half of the test.
#[test]
fn only_the_known_mersenne_numbers_are_prime() {
    let known = [2, 3, 5, 7, 13, 17, 19, 31, 61, 89, 107, 127, 521, 607];
    for exponent in 0..=8 * Int::MAX_BYTES {
        let n = int(&((BigUint::from(1u8) << exponent) - 1u8));
        assert_eq!(
            is_prime_vartime(&n),
            known.contains(&exponent),
            "{exponent}"
        );
    }
}

#[cfg(feature = "binary")]
#[test]
fn irreducibility_agrees_with_trial_division() {
    let divides = |d: u32, mut f: u32| {
        while f != 0 && f.ilog2() >= d.ilog2() {
            f ^= d << (f.ilog2() - d.ilog2());
        }
        f == 0
    };
    for f in (7u32..1 << 15).filter(|f| f % 2 == 1 && matches!(f.count_ones(), 3 | 5)) {
        let m = f.ilog2() as usize;
        let middle: Vec<_> = (1..m).rev().filter(|e| (f >> e) % 2 == 1).collect();
        let expected = (2..2 << (m / 2)).all(|d| !divides(d, f));
        assert_eq!(
            irreducible::is_irreducible_vartime(m, &middle),
            expected,
            "{f:b}"
        );
    }
}

/// Every equation over two small fields, with every n, against a count of the points.
#[test]
fn exactly_the_valid_tiny_curves_pass() {
    let mut valid = 0;
    for (p, a, b) in [7, 13]
        .into_iter()
        .flat_map(|p: Word| (0..p * p).map(move |i| (p, i / p, i % p)))
    {
        let points: Vec<_> = (0..p * p)
            .map(|i| (i / p, i % p))
            .filter(|(x, y)| y * y % p == (x * x * x + a * x + b) % p)
            .collect();
        let (x, y) = points[0];
        for n in 0..2 * p {
            let [modulus, a_int, b_int, x, y, n_int] = [p, a, b, x, y, n].map(Int::from_word);
            let parameters = Parameters {
                is_binary: false,
                modulus,
                a: a_int,
                b: b_int,
                generator: Generator {
                    x,
                    y: Some(y),
                    bit: None,
                },
                n: n_int,
                cofactor: None,
            };
            // In these fields no cofactor leaves room for n > 4√p.
            let expected = (4 * a * a * a + 27 * b * b) % p != 0
                && is_prime(n)
                && n * n > 16 * p
                && n == points.len() as Word + 1;
            let cofactor = parameters
                .validate_vartime()
                .ok()
                .map(|domain| domain.cofactor());
            assert_eq!(cofactor, expected.then_some(1), "{p} {a} {b} {n}");
            valid += usize::from(expected);
        }
    }
    assert!(valid > 10);
}

#[test]
fn the_cofactor_is_found_up_to_its_limit() {
    let n = (BigUint::from(1u8) << 100) + 277u32;
    let cofactor = |h: u64, offset: i128| {
        let q = (num_bigint::BigInt::from(&n * h) + offset - 1u8)
            .into_parts()
            .1;
        count::cofactor_vartime(&int(&q), &int(&n))
    };
    // For h = 4, 2√q is 2^52 ± 2 and a little, as q is above or below 4n.
    assert_eq!(cofactor(4, (1 << 52) + 2), Ok(4));
    assert_eq!(cofactor(4, (1 << 52) + 3), Err(Flaw::Hasse));
    assert_eq!(cofactor(4, 2 - (1 << 52)), Ok(4));
    assert_eq!(cofactor(4, 1 - (1 << 52)), Err(Flaw::Hasse));
    assert_eq!(cofactor(u32::MAX.into(), -5), Ok(u32::MAX));
    assert_eq!(cofactor(1 << 32, -5), Err(Flaw::LargeCofactor));
}
