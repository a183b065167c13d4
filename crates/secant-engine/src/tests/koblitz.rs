//! Every scalar of Koblitz curves that are just large enough to take the real code paths.

use num_bigint::BigUint;

use super::{check_sum, each_engine};
use crate::word::Word;
use crate::*;
use secant_math::oracle::{self, affine, big, int, point};

pub(super) fn koblitz(m: usize, middle: &[usize], a: Word, n: Word) -> Domain {
    binary(m, middle, [a, 1, n], 4 - 2 * a as usize as u32)
}

/// A curve too large to list, with a generator found by decompression.
pub(super) fn binary(m: usize, middle: &[usize], values: [Word; 3], cofactor: u32) -> Domain {
    let [a, b, n] = values.map(Int::from_word);
    let build = |g: Affine| Domain::binary(m, middle, [a, b, g.x, g.y, n], cofactor);
    let equation = build(Affine {
        x: Int::ZERO,
        y: Int::ZERO,
    });
    let mut points =
        (2..).filter_map(|x| decompress_vartime(&equation, &Int::from_word(x), false).ok());
    build(
        points
            .find(|g| oracle::mul(&equation, &big(&n), &point(g)).is_none())
            .unwrap(),
    )
}

/// Here the first additions use the incomplete formula, as on real curves.
#[test]
fn every_scalar_of_larger_koblitz_curves() {
    for domain in [koblitz(11, &[2], 1, 991), koblitz(13, &[4, 3, 1], 0, 2003)] {
        let (n, g) = (big(domain.order()), point(domain.generator()));
        let (mut k, mut multiple) = (BigUint::from(1u8), g.clone());
        while k < n {
            each_engine(&domain, |engine| {
                assert_eq!(engine.mul(&int(&k), domain.generator()), affine(&multiple));
                check_sum(engine, &n, [&BigUint::ZERO, &k], &g, &multiple);
            });
            (k, multiple) = (k + 1u8, oracle::add(&domain, &multiple, &g));
        }
    }
}

/// On each of the first four curves, some scalars make lanes hold equal points, opposite ones and the
/// identity, so all are tried. The last has two digits to a lane, for Horner's rule, and is sampled.
#[cfg(all(feature = "std", target_arch = "x86_64", not(feature = "limb32")))]
#[test]
fn scalars_across_lanes() {
    use secant_math::arch::{carryless::Four, lanes::Emulated};
    use secant_math::curve::FieldData;
    use secant_math::engine::{Spread, model::with_model, with_binary_engine};

    for domain in [
        koblitz(7, &[1], 0, 29),
        koblitz(7, &[1], 1, 71),
        koblitz(11, &[2], 1, 991),
        koblitz(13, &[4, 3, 1], 0, 2003),
        koblitz(41, &[3], 0, 549_756_390_943),
    ] {
        let FieldData::Binary(polynomial, Some(_)) = &domain.field else {
            panic!("not Koblitz")
        };
        let (n, g) = (big(domain.order()), point(domain.generator()));
        let stride = (&n >> 11u8) + 1u8;
        let step = oracle::mul(&domain, &stride, &g);
        let (mut k, mut multiple) = (BigUint::from(1u8), g.clone());
        with_binary_engine::<_, _, Spread, 3>(
            &domain,
            (Four(Emulated), polynomial),
            &mut |engine| {
                with_model(&domain, engine.field(), &mut |model| {
                    while k < n {
                        let found = super::Tested(engine, model).mul(&int(&k), domain.generator());
                        assert_eq!(found, affine(&multiple));
                        (k, multiple) = (&k + &stride, oracle::add(&domain, &multiple, &step));
                    }
                });
            },
        );
    }
}

/// The recoding itself asserts that its last digit is in range.
#[cfg(all(feature = "std", target_arch = "x86_64", not(feature = "limb32")))]
#[test]
fn every_scalar_equals_its_eight_digits() {
    use secant_math::curve::FieldData;
    use secant_math::multiply::tau;

    const N: u64 = 262_543;
    let domain = koblitz(19, &[5, 2, 1], 1, N);
    let FieldData::Binary(_, Some(curve)) = &domain.field else {
        panic!("not Koblitz")
    };

    // The Frobenius map multiplies the subgroup by one of the two roots of t² − t + 2.
    let g = point(domain.generator());
    let square = |c: &BigUint| oracle::binary_mul(c, c, &big(domain.modulus()));
    let image = g.as_ref().map(|(x, y)| (square(x), square(y)));
    let mut roots = (0..N).filter(|t| (t * t - t + 2) % N == 0);
    let t = roots
        .find(|&t| oracle::mul(&domain, &t.into(), &g) == image)
        .unwrap();

    for k in 1..N {
        let digits = tau::regular_digit_values(curve, &Int::from_word(k), 8);
        let value = |digits: &[[i8; 2]]| {
            let residue = |part: i8| i64::from(part).rem_euclid(N as i64) as u64;
            let t4 = t * t % N * t % N * t % N;
            digits.iter().rev().fold(0, |sum, &[a, b]| {
                (sum * t4 + residue(a) + residue(b) * t) % N
            })
        };
        assert_eq!(value(&digits), k);
    }
}
