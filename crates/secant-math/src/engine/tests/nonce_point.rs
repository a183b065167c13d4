//! A failed shortcut falls back to ordinary verification, which would hide a broken one.

use crate::engine::nonce_point::*;
use crate::engine::*;
use crate::oracle::{Rng, big, int};

#[test]
fn right_hints_need_no_fallback_and_wrong_ones_confirm_nothing() {
    for domain in [
        &curves::P192,
        &curves::P256,
        &curves::BRAINPOOL_P256R1,
        &curves::SECP160R1,
    ] {
        let (n, mut rng) = (big(domain.order()), Rng::new(9));
        let mut scalar = || int(&(rng.below(&(&n - 1u8)) + 1u8));
        for round in 0..12 {
            let (d, k, e) = (
                scalar(),
                scalar(),
                if round == 0 { Int::ZERO } else { scalar() },
            );
            let (key, Some(Signed { r, s, hint })) =
                (public_point(domain, &d), sign(domain, &d, &k, &e))
            else {
                continue;
            };
            let (point, hint) = (public_point(domain, &k), hint.unwrap());
            for (s, hint, point) in [
                (s, hint, point),
                (negate_scalar(domain, &s), hint ^ 1, negated(domain, &point)),
            ] {
                let equation = Equation {
                    e: &e,
                    r: &r,
                    s: &s,
                };
                assert_eq!(
                    point_of_vartime(domain, &r, (hint / 2).into(), hint % 2 == 1),
                    Some(point)
                );
                assert_ne!(
                    equation.hint_confirms_vartime(domain, &key, hint),
                    Some(false)
                );
                assert_ne!(
                    equation.hint_confirms_vartime(domain, &key, hint ^ 1),
                    Some(true)
                );

                let shortcuts = core::cell::Cell::new(0);
                super::each_engine(domain, |engine| {
                    let verdict =
                        |point| engine.half_size_verdict_vartime(&equation, &key, &|| Some(point));
                    assert_eq!(
                        verdict(negated(domain, &point)),
                        verdict(point).map(|_| false)
                    );
                    assert_ne!(verdict(point), Some(false));
                    shortcuts.set(shortcuts.get() + usize::from(verdict(point).is_some()));
                });
                assert_eq!(shortcuts.get() > 0, cfg!(feature = "half-size"));
            }
        }
    }
}

#[test]
fn a_hint_is_followed_only_where_its_point_is_cheap() {
    let (e, d) = (&Int::ONE, &Int::from_word(2));
    // p ≡ 1 mod 4 on the second, and the third has a cofactor.
    for (domain, is_cheap) in [
        (&curves::P256, true),
        (&curves::P224, false),
        (&curves::SECP112R2, false),
    ] {
        for k in (3..12).map(Int::from_word) {
            let Signed { r, s, hint } = &sign(domain, d, &k, e).unwrap();
            let (equation, point) = (Equation { e, r, s }, public_point(domain, &k));
            let found = equation.cheap_point_vartime(domain, hint.unwrap());
            assert_eq!(found.map(|find| find()), is_cheap.then_some(Some(point)));
        }
    }
}

/// 254 would have the opposite 255, which means no hint.
#[cfg(feature = "binary")]
#[test]
fn the_largest_hint_is_253() {
    let domain = &curves::C2PNB176V1;
    let hint = |quotient| {
        let x = domain.order().times_word(quotient).plus(&Int::ONE);
        ecdsa::hint_vartime(domain, x, true)
    };
    assert_eq!([126, 127, 128].map(hint), [Some(253), None, None]);
}

#[test]
fn a_wiped_point_is_zero() {
    let mut point = *curves::P256.generator();
    zeroize::Zeroize::zeroize(&mut point);
    assert_eq!([point.x, point.y], [Int::ZERO; 2]);
}
