//! The named curves against the oracle, on random scalars and on those built to be exceptional.

use std::vec::Vec;

use num_bigint::BigUint;

use super::{check_sum, each_engine};
use crate::named::*;
use crate::{scalar::*, *};
use secant_math::oracle::{self, Point, Rng, affine, big, int, point};

fn named() -> Vec<&'static Domain> {
    let mut all = Vec::from([&P192, &P224, &P256, &SECP256K1]);
    #[cfg(feature = "max-640")]
    all.extend([&P384, &P521]);
    #[cfg(feature = "binary")]
    all.extend([&K163, &B163, &K233, &B233]);
    #[cfg(all(feature = "binary", feature = "max-640"))]
    all.extend([&K283, &B283, &K409, &B409, &K571, &B571]);
    #[cfg(feature = "std")]
    all.iter().for_each(|domain| domain.tables.hasten());
    all.sort_by_key(|domain| domain.field_bits());
    all
}

fn check_base_multiple(domain: &Domain, k: &BigUint, expected: &Point) {
    let bit = oracle::compression_bit(domain, expected);
    each_engine(domain, |engine| {
        let (found, found_bit) = engine.mul_base(&int(k));
        assert_eq!(
            (found, found_bit.is_set_vartime()),
            (affine(expected), bit),
            "k = {k:x}"
        );
        assert_eq!(
            engine.mul(&int(k), domain.generator()),
            affine(expected),
            "k = {k:x}"
        );
    });
}

#[test]
fn multiplications_match_the_oracle() {
    for domain in named() {
        let (n, g, mut rng) = (&big(domain.order()), point(domain.generator()), Rng::new(3));
        let q = oracle::mul(domain, &7u8.into(), &g);
        for _ in 0..if domain.order_bits() == 256 { 24 } else { 2 } {
            let (k, u1) = (rng.below(&(n - 1u8)) + 1u8, rng.below(n));
            let k_g = oracle::mul(domain, &k, &g);
            let k_q = oracle::mul(domain, &7u8.into(), &k_g);
            let sum = oracle::add(domain, &oracle::mul(domain, &u1, &g), &k_q);
            check_base_multiple(domain, &k, &k_g);
            each_engine(domain, |engine| {
                assert_eq!(engine.mul(&int(&k), &affine(&q)), affine(&k_q));
                check_sum(engine, n, [&u1, &k], &q, &sum);
            });
        }
    }
}

/// The last addition of the window method is a doubling for some k = n − 2d or 2d, and the ladder
/// ends on the identity for n − 1.
#[test]
fn scalars_at_both_ends_are_exact() {
    for domain in named() {
        let mut multiple = None;
        for k in 1..=if domain.is_binary() { 2 } else { 64u8 } {
            multiple = oracle::add(domain, &multiple, &point(domain.generator()));
            check_base_multiple(domain, &k.into(), &multiple);
            check_base_multiple(
                domain,
                &(big(domain.order()) - k),
                &oracle::neg(domain, &multiple),
            );
        }
    }
}

/// A comb ends on equal points when k is twice the value of its upper digits, modulo n. Those are
/// the last row on serial back ends, and the upper half of the rows across lanes.
#[test]
fn the_last_addition_of_a_comb_may_double() {
    let mut reached = [0; 2];
    for domain in named()
        .into_iter()
        .filter(|domain| domain.field_bits() < 300)
    {
        let (n, g) = (&big(domain.order()), point(domain.generator()));
        let width = 6;
        let rows = domain.order_bits().div_ceil(width);
        for (count, split) in reached.iter_mut().zip([rows - 1, rows / 2]) {
            let place = BigUint::from(1u8) << (width * split);
            // k = 2·upper − n has the upper digits `upper` only if that is close to n.
            let near = n / &place;
            for upper in [
                &near | BigUint::from(1u8),
                (&near + 1u8) | BigUint::from(1u8),
            ] {
                let k = &upper * &place * 2u8 - n;
                if k < *n && (&k / &place) | BigUint::from(1u8) == upper {
                    check_base_multiple(domain, &k, &oracle::mul(domain, &k, &g));
                    *count += 1;
                }
            }
        }
    }
    assert!(reached.iter().all(|&count| count > 0), "{reached:?}");
}

/// The two halves of a regular expansion are equal points if the lower one begins the expansion of
/// ±δ, and k is twice its value.
#[cfg(all(feature = "std", target_arch = "x86_64", not(feature = "limb32")))]
#[test]
fn the_halves_of_a_koblitz_scalar_may_be_equal() {
    use num_bigint::BigInt;

    const DIGITS: [[i32; 2]; 8] = [
        [1, 0],
        [-3, 1],
        [-1, 1],
        [1, 1],
        [-3, 2],
        [-1, 2],
        [1, 2],
        [1, -3],
    ];
    let mut reached = 0;
    for domain in [&K163, &K233, &K283, &K409] {
        let (n, mu) = (
            &BigInt::from(big(domain.order())),
            if domain.cofactor() == 2 { 1 } else { -1 },
        );
        let reduce = |value: BigInt, modulus: &BigInt| (value % modulus + modulus) % modulus;
        let horner = |(x, y): (BigInt, BigInt), _| (1 - &y * 2 * mu, (x + y) * mu);
        let (d0, d1) = (0..domain.field_bits()).fold((BigInt::ZERO, BigInt::ZERO), horner);
        let tau = reduce(-&d0 * reduce(d1.clone(), n).modinv(n).unwrap(), n);
        let value = |digits: &[[i32; 2]]| {
            let step = |sum, &[a, b]: &[i32; 2]| reduce(sum * tau.pow(4) + a + &tau * b, n);
            digits.iter().rev().fold(BigInt::ZERO, step)
        };

        let half = 4 * (domain.order_bits().div_ceil(4) + 1).div_ceil(8);
        for sign in [1, -1] {
            let (mut x, mut y, mut lower): (BigInt, BigInt, _) =
                (&d0 * sign, &d1 * sign, Vec::new());
            for _ in 0..half {
                let u = i32::try_from(reduce(&x + &y * 6, &32.into())).unwrap() - 16;
                let [a, b] = DIGITS[u.unsigned_abs() as usize / 2].map(|part| part * u.signum());
                (x, y) = (
                    (a - &x - (&y - b) * 6) / 16,
                    ((&x - a) * 3 + (&y - b) * 2) / 16,
                );
                lower.push([a, b]);
            }
            let k = reduce(value(&lower) * 2, n).to_biguint().unwrap();
            let found = secant_math::multiply::tau::regular_digit_values(
                domain.koblitz().unwrap(),
                &int(&k),
                2 * half,
            );
            if found[..half]
                .iter()
                .map(|digit| digit.map(i32::from))
                .eq(lower)
            {
                check_base_multiple(
                    domain,
                    &k,
                    &oracle::mul(domain, &k, &point(domain.generator())),
                );
                reached += 1;
            }
        }
    }
    assert!(reached > 0);
}

#[test]
fn sums_meet_equal_and_opposite_points() {
    for domain in named()
        .into_iter()
        .filter(|domain| domain.field_bits() < 300)
    {
        let (n, g) = (&big(domain.order()), point(domain.generator()));
        let u = Rng::new(4).below(&(n - 1u8)) + 1u8;
        let u_g = oracle::mul(domain, &u, &g);
        let (doubled, one) = (oracle::add(domain, &u_g, &u_g), &BigUint::from(1u8));
        each_engine(domain, |engine| {
            check_sum(engine, n, [&u, &u], &g, &doubled);
            check_sum(engine, n, [&u, one], &u_g, &doubled);
            check_sum(engine, n, [&(n - &u), &u], &g, &None);
            check_sum(engine, n, [&(n - &u), one], &u_g, &None);
            check_sum(engine, n, [&BigUint::ZERO, &u], &g, &u_g);
        });
    }
}

#[test]
fn byte_strings_of_every_length_become_scalars() {
    let mut rng = Rng::new(5);
    for domain in named() {
        let n = big(domain.order());
        for len in 0..200 {
            let random: Vec<u8> = (0..len).map(|_| rng.next() as u8).collect();
            for bytes in [random, std::vec![0xff; len]] {
                let value = BigUint::from_bytes_be(&bytes);
                let leftmost = &value >> (8 * len).saturating_sub(domain.order_bits());
                assert_eq!(big(&reduce_wide(domain, &bytes)), value % &n);
                assert_eq!(big(&leftmost_bits(domain, &bytes)), leftmost);
                assert_eq!(big(&reduce_leftmost(domain, &bytes)), leftmost % &n);
            }
        }
    }
}

#[cfg(all(feature = "std", feature = "half-size"))]
#[test]
fn the_stored_tables_are_what_their_generators_make() {
    for (name, contents) in tables::files() {
        let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../secant-math/tables");
        assert!(
            std::fs::read(folder.join(name)).unwrap() == contents,
            "run `cargo xtask tables`"
        );
    }
    for domain in ALL.iter().filter(|domain| !domain.is_binary()) {
        let power = Int::ONE.shifted_left(domain.order_bits().div_ceil(2));
        assert_eq!(domain.midpoint, Some(mul_base(domain, &power)));
    }
}

#[test]
fn wiped_points_are_zero() {
    use zeroize::Zeroize;

    let mut point = *P256.generator();
    point.zeroize();
    assert_eq!([point.x, point.y], [Int::ZERO; 2]);
    each_engine(&P256, |engine| {
        let mut product = engine.0.mul_base(&Int::ONE);
        product.zeroize();
        assert_eq!([product.x, product.y, product.z], [Int::ZERO.0; 3]);
    });
}
