//! A failed shortcut falls back to ordinary verification, which would hide a broken one.

extern crate std;

use secant_engine::{self as engine, Int, Plan, PointTable, Wipe, mul_base, named, scalar, tables};
use secant_math::oracle::{Rng, big, int};

use crate::ecdsa::equation::{Equation, Signed};
use crate::ecdsa::hint;

#[test]
fn right_hints_need_no_fallback_and_wrong_ones_confirm_nothing() {
    for domain in [
        &named::P192,
        &named::P256,
        &named::BRAINPOOL_P256R1,
        &named::SECP160R1,
    ] {
        let (n, mut rng) = (big(domain.order()), Rng::new(9));
        let mut scalar = || int(&(rng.below(&(&n - 1u8)) + 1u8));
        let (d, plan) = (scalar(), &Plan::least(domain).unwrap());
        let (key, mut bytes) = (mul_base(domain, &d), std::vec![0; plan.size()]);
        tables::fill_vartime(domain, &key, plan, &mut bytes);
        let table = PointTable {
            plan,
            bytes: &bytes,
        };
        for round in 0..12 {
            let (k, e) = (scalar(), &if round == 0 { Int::ZERO } else { scalar() });
            let Signed { r, s, hint } =
                &Signed::with_nonce(Wipe::AT_ONCE, domain, &d, &k, e).unwrap();
            let (point, hint) = (mul_base(domain, &k), hint.unwrap());
            let opposite = (&scalar::negate(domain, s), hint ^ 1, domain.negated(&point));
            for (s, hint, point) in [(s, hint, point), opposite] {
                assert_eq!(hint::point_vartime(domain, r, hint), Some(point));
                for table in [None, Some(&table)] {
                    // `cargo xtask check test` runs this on each back end, and the serial ones gain.
                    let gains = cfg!(feature = "half-size")
                        && engine::gains_from_short_scalars(domain, table.map(|table| table.plan));
                    let verdicts = [hint, hint ^ 1].map(|hint| {
                        Equation { e, r, s }.hint_confirms_vartime(domain, (&key, table), hint)
                    });
                    assert_eq!(verdicts, [gains.then_some(true), gains.then_some(false)]);
                }
            }
        }
    }
}

#[test]
fn a_hint_is_followed_only_where_its_point_is_cheap() {
    // p ≡ 1 mod 4 on the second, and the third has a cofactor.
    let curves = [&named::P256, &named::P224, &named::SECP112R2];
    assert_eq!(curves.map(hint::is_cheap_to_follow), [true, false, false]);
}

/// 254 would have the opposite 255, which means no hint.
#[cfg(feature = "binary")]
#[test]
fn the_largest_hint_is_253() {
    let domain = &named::C2PNB176V1;
    let hint = |quotient| {
        let x = domain.order().times_word(quotient).plus(&Int::ONE);
        hint::of_compressed_vartime(domain, x, true)
    };
    assert_eq!([126, 127, 128].map(hint), [Some(253), None, None]);
}
