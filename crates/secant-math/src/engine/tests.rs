use std::vec::Vec;

use num_bigint::BigUint;

use super::curves::*;
use super::domain::Tuning;
use super::prime::Prime;
use super::*;
use crate::field::prime::Compact;
use crate::oracle::{self, Point, Rng, affine, big, int, point};
use crate::word::Word;

/// Runs `check` on the compact engine and on every back end of this machine.
fn each_engine(domain: &Domain, check: impl Fn(&dyn Engine)) {
    check(&Prime::new(domain, Compact::new(&domain.p)));
    #[cfg(feature = "std")]
    for cpu in crate::arch::Cpu::available() {
        dispatch::with_engine_on(cpu, domain, &check);
    }
}

fn named() -> Vec<&'static Domain> {
    Vec::from([
        &P192,
        &P224,
        &P256,
        #[cfg(feature = "max-384")]
        &P384,
        #[cfg(feature = "max-640")]
        &P521,
    ])
}

/// Checks that the engine accepts the r of `expected` for u₁·G + u₂·q, and not its neighbour.
fn check_sum(
    engine: &dyn Engine,
    n: &BigUint,
    [u1, u2]: [&BigUint; 2],
    q: &Point,
    expected: &Point,
) {
    let r = expected.as_ref().map(|(x, _)| x % n);
    let guess = r.clone().unwrap_or_default();
    for tried in [(&guess + 1u8) % n, guess] {
        let verdict = engine.sum_has_x_vartime(&int(u1), &int(u2), &affine(q), &int(&tried));
        assert_eq!(
            verdict,
            r.as_ref() == Some(&tried),
            "u1 = {u1:x}, u2 = {u2:x}, n = {n:x}"
        );
    }
}

#[test]
fn multiplications_match_the_oracle() {
    for domain in named() {
        let (n, g, mut rng) = (&big(domain.order()), point(domain.generator()), Rng::new(3));
        let q = oracle::mul(domain, &7u8.into(), &g);
        for _ in 0..if domain.order_bits() == 256 { 24 } else { 3 } {
            let (k, u1) = (rng.below(&(n - 1u8)) + 1u8, rng.below(n));
            let k_g = oracle::mul(domain, &k, &g);
            let k_q = oracle::mul(domain, &7u8.into(), &k_g);
            let sum = oracle::add(domain, &oracle::mul(domain, &u1, &g), &k_q);
            each_engine(domain, |engine| {
                assert_eq!(engine.mul_base(&int(&k)), affine(&k_g));
                assert_eq!(engine.mul(&int(&k), &affine(&q)), affine(&k_q));
                check_sum(engine, n, [&u1, &k], &q, &sum);
            });
        }
    }
}

/// The last addition of the window method is a doubling for some k = n − 2d or 2d.
#[test]
fn scalars_at_both_ends_are_exact() {
    for domain in named() {
        let (n, p, g) = (
            big(domain.order()),
            big(domain.modulus()),
            domain.generator(),
        );
        let mut multiple = None;
        for k in 1..=64u8 {
            multiple = oracle::add(domain, &multiple, &point(g));
            let opposite = multiple.clone().map(|(x, y)| (x, &p - y));
            each_engine(domain, |engine| {
                for (k, expected) in [(k.into(), &multiple), (&n - k, &opposite)] {
                    assert_eq!(engine.mul(&int(&k), g), affine(expected));
                    assert_eq!(engine.mul_base(&int(&k)), affine(expected));
                }
            });
        }
    }
}

/// The last row of the comb meets an equal point when k ≡ 2d·2^252 and d is also k's top digit.
#[test]
fn the_last_row_of_the_comb_may_double() {
    let (n, g) = (&big(P256.order()), point(P256.generator()));
    let mut doublings = 0;
    for d in (1..16u8).step_by(2) {
        let k = (BigUint::from(2 * d) << 252u32) % n;
        doublings += usize::from(k.bit(0) && (&k >> 252 | BigUint::from(1u8)) == d.into());
        let expected = affine(&oracle::mul(&P256, &k, &g));
        each_engine(&P256, |engine| {
            assert_eq!(engine.mul_base(&int(&k)), expected)
        });
    }
    assert_eq!(doublings, 1);
}

#[test]
fn sums_meet_equal_and_opposite_points() {
    for domain in named() {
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

/// Every point of y² = x³ + ax + b modulo p, and its subgroup of prime order n.
fn tiny_curve([p, a, b, n]: [Word; 4]) -> (Domain, Vec<Affine>) {
    let pairs = (0..p).flat_map(|x| (0..p).map(move |y| (x, y)));
    let points: Vec<_> = pairs
        .filter(|(x, y)| y * y % p == (x * x % p * x + a * x + b) % p)
        .map(|(x, y)| Affine {
            x: Int::from_word(x),
            y: Int::from_word(y),
        })
        .collect();
    let cofactor = (points.len() as u32 + 1) / n as u32;
    assert_eq!(Word::from(cofactor) * n, points.len() as Word + 1);
    let [p, a, b, n] = [p, a, b, n].map(Int::from_word);
    let with = |g: &Affine| Domain::prime([p, a, b, g.x, g.y, n], cofactor, Tuning::Generic);
    let generator = points
        .iter()
        .find(|g| oracle::mul(&with(g), &big(&n), &point(g)).is_none());
    (with(generator.unwrap()), points)
}

/// Orders on both sides of the smallest that takes a full table, above and below p, with
/// cofactors 1 to 8, and with a = −3, 0 and neither.
const TINY_CURVES: [[Word; 4]; 7] = [
    [7, 1, 6, 11],
    [7, 0, 3, 13],
    [131, 128, 1, 127],
    [113, 3, 53, 131],
    [239, 236, 34, 131],
    [239, 1, 73, 67],
    [263, 5, 32, 37],
];

#[test]
fn tiny_curves_are_exact_for_every_scalar() {
    for parameters in TINY_CURVES {
        let (domain, _) = tiny_curve(parameters);
        let (n, g) = (parameters[3] as usize, point(domain.generator()));
        let step = |sum: &Point| Some(oracle::add(&domain, sum, &g));
        let multiples: Vec<Point> = core::iter::successors(Some(None), step).take(n).collect();
        let engine = Prime::new(&domain, Compact::new(&domain.p));
        for k in 1..n {
            assert_eq!(
                public_point(&domain, &int(&k.into())),
                affine(&multiples[k])
            );
            for (j, q) in multiples.iter().enumerate().skip(1) {
                assert_eq!(
                    engine.mul(&int(&k.into()), &affine(q)),
                    affine(&multiples[k * j % n])
                );
                let u1 = (k * k + 3 * j) % n;
                let expected = &multiples[(u1 + k * j) % n];
                check_sum(&engine, &n.into(), [&u1.into(), &k.into()], q, expected);
            }
            let h = domain.cofactor() as usize;
            let shared = shared_x(&domain, &int(&k.into()), domain.generator(), true);
            assert_eq!(shared, affine(&multiples[h * k % n]).x);
        }
    }
}

#[test]
fn tiny_curves_validate_every_pair_of_coordinates() {
    for parameters in TINY_CURVES {
        let (domain, points) = tiny_curve(parameters);
        let p = parameters[0];
        for x in (0..p).map(Int::from_word) {
            let above: Vec<_> = points.iter().filter(|point| point.x == x).collect();
            for y in (0..p).map(Int::from_word) {
                let expected = above.iter().any(|point| point.y == y);
                assert_eq!(
                    check_on_curve_vartime(&domain, &Affine { x, y }).is_ok(),
                    expected
                );
            }
            for bit in [false, true] {
                let expected = above.iter().find(|point| (point.y.0[0] % 2 == 1) == bit);
                let expected = expected.map(|point| **point).ok_or(PointError::NoSuchX);
                assert_eq!(decompress_vartime(&domain, &x, bit), expected);
            }
        }
        for q in &points {
            let inside = oracle::mul(&domain, &big(domain.order()), &point(q)).is_none();
            assert_eq!(check_subgroup_vartime(&domain, q).is_ok(), inside);
            let unreduced = Affine {
                x: Int::from_word(q.x.0[0] + p),
                y: q.y,
            };
            assert_eq!(
                check_on_curve_vartime(&domain, &unreduced),
                Err(PointError::OutOfRange)
            );
        }
    }
}

#[test]
fn tiny_curves_sign_with_every_nonce() {
    for parameters in TINY_CURVES {
        let (domain, _) = tiny_curve(parameters);
        let (n, word) = (parameters[3], Int::from_word);
        let key = public_point(&domain, &word(3));
        for (k, e) in (1..n).flat_map(|k| [0, 1, n - 1].map(|e| (k, e))) {
            let big_r = public_point(&domain, &word(k));
            let (x, y) = (big_r.x.0[0], big_r.y.0[0]);
            let r = x % n;
            let s = (0..n).find(|s| s * k % n == (e + 3 * r) % n).unwrap();
            let expected = (word(r), word(s), Some((x / n * 2 + y % 2) as u8));
            let signed = sign(&domain, &word(3), &word(k), &word(e));
            let found = signed.map(|signed| (signed.r, signed.s, signed.hint));
            assert_eq!(found, (r != 0 && s != 0).then_some(expected));
            assert_eq!(
                verify_vartime(&domain, &key, &word(e), &word(r), &word(s)),
                found.is_some()
            );
        }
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
                assert_eq!(big(&digest_to_scalar(domain, &bytes)), leftmost % &n);
            }
        }
    }
}

#[cfg(feature = "std")]
#[test]
fn the_stored_table_is_what_its_generator_makes() {
    assert!(p256::generate_table() == include_bytes!("../../tables/p256.bin"));
}
