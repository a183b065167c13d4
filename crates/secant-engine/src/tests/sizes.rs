//! Every size class of the generic prime engines, at its largest, with each kind of a.

use num_bigint::BigUint;

use super::{check_sum, each_engine};
use crate::*;
use secant_math::curve::Tuning;
use secant_math::oracle::{self, Rng, affine, big, int, point};

/// The bits of p, and a gap for which n = 2^(bits − 2) − gap and p = 4n − 1 are prime.
const SIZES: [(usize, u32); 8] = [
    (50, 1685),
    (192, 9371),
    (244, 9023),
    (296, 17687),
    (400, 2813),
    (512, 433151),
    (556, 192881),
    (640, 35201),
];

/// y² = x³ + ax has p + 1 points for any a. It is insecure, which arithmetic does not mind.
fn supersingular(p: &BigUint, a: &BigUint) -> Domain {
    let [p, a, n] = [p, a, &((p + 1u8) / 4u8)].map(int);
    let build = |g: Affine| Domain::prime([p, a, Int::ZERO, g.x, g.y, n], 4, Tuning::Generic);
    let equation = build(Affine {
        x: Int::ZERO,
        y: Int::ZERO,
    });
    let on_curve =
        (5..).find_map(|x| decompress_vartime(&equation, &Int::from_word(x), false).ok());
    build(affine(&oracle::mul(
        &equation,
        &4u8.into(),
        &point(&on_curve.unwrap()),
    )))
}

/// The same group with another equation: x is scaled by u² and y by u³.
fn disguised(domain: &Domain, u: u32) -> Domain {
    let scaled =
        |value, power| int(&(big(value) * BigUint::from(u).pow(power) % big(domain.modulus())));
    let (g, [p, n]) = (domain.generator(), [*domain.modulus(), *domain.order()]);
    let values = [
        p,
        scaled(domain.a(), 4),
        scaled(domain.b(), 6),
        scaled(&g.x, 2),
        scaled(&g.y, 3),
        n,
    ];
    Domain::prime(values, domain.cofactor(), Tuning::Generic)
}

fn check(domain: &Domain) {
    let (n, g) = (&big(domain.order()), point(domain.generator()));
    let k = Rng::new(n.bits()).below(&(n - 1u8)) + 1u8;
    let k_g = oracle::mul(domain, &k, &g);
    let three_k_g = oracle::mul(domain, &3u8.into(), &k_g);
    domain.tables.hasten();
    each_engine(domain, |engine| {
        assert_eq!(engine.mul_base(&int(&k)).0, affine(&k_g));
        assert_eq!(engine.mul(&int(&k), domain.generator()), affine(&k_g));
        check_sum(engine, n, [&(&k * 2u8 % n), &k], &g, &three_k_g);
        check_sum(engine, n, [&(n - &k), &k], &g, &None);
    });
}

/// Each size with a = −3 and with a general a.
pub(super) fn domains() -> std::vec::Vec<Domain> {
    let both = SIZES.iter().flat_map(|&(bits, gap)| {
        let p = ((BigUint::from(1u8) << (bits - 2)) - gap) * 4u8 - 1u8;
        let minus_three = supersingular(&p, &(&p - 3u8));
        [disguised(&minus_three, 0x9e37_79b9), minus_three]
    });
    both.collect()
}

#[test]
fn every_size_matches_the_oracle() {
    domains().iter().for_each(check);
}

/// The curves above have b = 0.
#[test]
fn generic_engines_serve_the_tuned_curves_too() {
    for domain in [&named::P192, &named::SECP256K1, &named::P384] {
        check(&disguised(domain, 1));
        check(&disguised(domain, 0x9e37_79b9));
    }
}
