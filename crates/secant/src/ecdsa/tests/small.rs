//! Curves small enough to try every nonce, on which exceptions are common.

extern crate std;

use std::vec::Vec;

use secant_engine::word::Word;
use secant_engine::{Affine, Domain, Int, Wipe, decompress_vartime, mul_base};
use secant_math::curve::Tuning;
use secant_math::oracle;

use crate::ecdsa::equation::{Equation, Signed};

/// `build` makes a domain from a generator, which is found here.
fn with_generator(n: Word, build: impl Fn(Affine) -> Domain) -> Domain {
    let equation = build(Affine {
        x: Int::ZERO,
        y: Int::ZERO,
    });
    let mut points =
        (1..).filter_map(|x| decompress_vartime(&equation, &Int::from_word(x), false).ok());
    let has_order_n =
        |point: &Affine| oracle::mul(&equation, &n.into(), &oracle::point(point)).is_none();
    build(points.find(has_order_n).unwrap())
}

pub(super) fn prime(values @ [.., order]: [Word; 4], cofactor: u32) -> Domain {
    let [p, a, b, n] = values.map(Int::from_word);
    with_generator(order, |g| {
        Domain::prime([p, a, b, g.x, g.y, n], cofactor, Tuning::Generic)
    })
}

#[cfg(feature = "binary")]
pub(super) fn binary(
    m: usize,
    middle: &[usize],
    values @ [.., order]: [Word; 3],
    cofactor: u32,
) -> Domain {
    let [a, b, n] = values.map(Int::from_word);
    with_generator(order, |g| {
        Domain::binary(m, middle, [a, b, g.x, g.y, n], cofactor)
    })
}

/// Orders on both sides of the field's size, and cofactors from 1 to 15.
#[test]
fn every_nonce_signs() {
    let curves = [
        prime([7, 1, 6, 11], 1),
        prime([131, 128, 1, 127], 1),
        prime([113, 3, 53, 131], 1),
        prime([239, 236, 34, 131], 2),
        prime([263, 5, 32, 37], 7),
        prime([241, 2, 66, 17], 15),
        #[cfg(feature = "binary")]
        binary(7, &[1], [0, 1, 29], 4),
        #[cfg(feature = "binary")]
        binary(8, &[4, 3, 1], [32, 6, 43], 6),
    ];
    for domain in &curves {
        let (n, word, g) = (
            domain.order().0[0],
            Int::from_word,
            oracle::point(domain.generator()),
        );
        let multiples = Vec::from_iter((0..n).map(|k| oracle::mul(domain, &k.into(), &g)));
        let key = mul_base(domain, &word(3));
        for (k, e) in (1..n).flat_map(|k| [0, 1, n - 1].map(|e| (k, e))) {
            let big_r = &multiples[k as usize];
            let x = oracle::affine(big_r).x.0[0];
            let r = x % n;
            let s = (0..n).find(|s| s * k % n == (e + 3 * r) % n).unwrap();
            let hint = (x / n * 2) as u8 + u8::from(oracle::compression_bit(domain, big_r));
            let signed = Signed::with_nonce(Wipe::AT_ONCE, domain, &word(3), &word(k), &word(e));
            let found = signed.map(|signed| (signed.r, signed.s, signed.hint));
            assert_eq!(
                found,
                (r != 0 && s != 0).then_some((word(r), word(s), Some(hint)))
            );
            let [e, r, s] = &[e, r, s].map(word);
            let verdict = Equation { e, r, s }.gives_r_vartime(domain, (&key, None));
            assert_eq!(verdict, found.is_some());
        }
    }
}
