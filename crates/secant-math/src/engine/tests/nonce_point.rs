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
