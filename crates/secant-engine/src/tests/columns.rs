//! Columns against the single operations, which the other tests hold against the oracle.

use std::vec::Vec;

use num_bigint::BigUint;

use super::{koblitz::koblitz, sizes, tiny::Tiny};
use crate::columns::Planner;
use crate::named::*;
use crate::*;
use secant_math::oracle::{Rng, big, int};

/// Curves just large enough for columns, on which exceptions are common.
fn small_curves() -> Vec<Domain> {
    let prime = [[523, 520, 24, 523], [547, 0, 2, 547], [557, 5, 16, 547]];
    let mut all: Vec<_> = prime.map(|values| Tiny::prime(values).domain).into();
    all.push(super::koblitz::binary(11, &[2], [1, 22, 1009], 2));
    all.extend([koblitz(11, &[2], 1, 991), koblitz(13, &[4, 3, 1], 0, 2003)]);
    all
}

fn check(domain: &Domain, scalars: &[BigUint]) {
    let scalars: Vec<_> = scalars.iter().map(int).collect();
    let points: Vec<_> = scalars.iter().map(|k| mul_base(domain, k)).collect();
    let rotated = |by: usize| (0..scalars.len()).map(move |at| (at, at * by));
    let pick = |at: usize| &scalars[at % scalars.len()];

    let pairs = rotated(7).map(|(at, other)| (pick(at), &points[other % points.len()]));
    let pairs: Vec<_> = pairs.collect();
    let shared = pairs
        .iter()
        .map(|(k, q)| mul_to_x(crate::Wipe::AT_ONCE, domain, k, q, true));
    let shared: Vec<_> = shared.collect();

    for backend in Backend::supported() {
        let (place, is_forced) = ((backend, domain.order_bits()), true);
        let backend = backend.kernels().unwrap();
        let planner = Planner {
            domain,
            backend,
            is_forced,
        };
        let references: Vec<_> = scalars.iter().collect();
        assert!(planner.mul_base(&references) == points, "{place:?}");
        assert!(*planner.mul_to_x(&pairs, true) == shared, "{place:?}");

        let fractions =
            Vec::from_iter(rotated(3).map(|(at, other)| [other, other + 1, at, at + 2].map(pick)));
        planner.with_columns(&mut |columns| {
            let (x, bits) = columns.compressed_base_multiples(&scalars);
            let expected = points
                .iter()
                .map(|point| (point.x, compression_bit_vartime(domain, point)));
            assert!(x.into_iter().zip(bits).eq(expected), "{place:?}");
            let n = &big(domain.order());
            let quotients = columns.with_scalars(|each| each.divide_sums(&fractions));
            for (quotient, [a, b, c, d]) in quotients.iter().zip(&fractions) {
                assert_eq!(big(quotient) * big(d) % n, (big(a) + big(b) * big(c)) % n);
            }
        });
    }
}

fn random_scalars(domain: &Domain, count: usize) -> Vec<BigUint> {
    let (n, mut rng) = (big(domain.order()), Rng::new(11));
    (0..count).map(|_| rng.below(&(&n - 1u8)) + 1u8).collect()
}

#[test]
fn every_scalar_of_small_curves() {
    for domain in small_curves() {
        let n = usize::try_from(big(domain.order())).unwrap();
        check(&domain, &(1..n).map(BigUint::from).collect::<Vec<_>>());
    }
}

/// The last addition of the window method doubles for some k = 2d or n − 2d, and that of a comb for
/// twice the value of its last row.
#[test]
fn exceptional_scalars_of_real_curves() {
    for domain in [&P224, &P256, &SECP256K1, &BRAINPOOL_P160R1, &K163, &B163] {
        let n = big(domain.order());
        let place = BigUint::from(1u8) << (6 * (domain.order_bits().div_ceil(6) - 1));
        let uppers = [0u8, 1].map(|more| (&n / &place + more) | BigUint::from(1u8));
        let mut scalars: Vec<_> = uppers.map(|upper| upper * &place * 2u8 % &n).into();
        let count = if domain.is_binary() { 3 } else { 31 };
        scalars.extend((1..=count).flat_map(|d: u8| [(2 * d).into(), &n - 2 * d]));
        check(domain, &scalars);
    }
}

#[test]
fn every_field_has_its_loops() {
    let generic = sizes::domains();
    let named = [
        &P384,
        &P521,
        &K233,
        &B233,
        &K283,
        &K409,
        &K571,
        &SECT113R1,
        &SECT239K1,
        &C2PNB272W1,
        &C2TNB431R1,
    ];
    for domain in generic.iter().chain(named) {
        check(domain, &random_scalars(domain, 3));
    }
}
