//! Tables of every size, with and without `std`. One that fails falls back to ordinary
//! verification, so the tests ask the table itself.

use std::vec;

use super::each_engine;
use crate::engine::curves::*;
use crate::engine::ecdsa::quotients_vartime;
use crate::engine::nonce_point::{Equation, Known, negated};
use crate::engine::prepared::*;
use crate::engine::*;
use crate::oracle::{Rng, big, int};

#[test]
fn tables_of_every_size_give_the_ordinary_verdicts() {
    let curves = [
        &P256,
        &SECP256K1,
        &SECP112R2,
        &BRAINPOOL_P160R1,
        #[cfg(feature = "binary")]
        &K163,
        #[cfg(feature = "binary")]
        &C2TNB191V1,
    ];
    for domain in curves {
        let (n, mut rng) = (big(domain.order()), Rng::new(15));
        let mut scalar = || int(&(rng.below(&(&n - 1u8)) + 1u8));
        let (d, least) = (scalar(), Plan::least(domain).unwrap().size());
        let key = public_point(domain, &d);
        assert!(Plan::within(domain, least - 1).is_none());

        for size in [least, 2 * least, 9 * least, 99 * least, usize::MAX] {
            let plan = &Plan::within(domain, size).unwrap();
            assert!(plan.size() <= size);
            let mut bytes = vec![0; plan.size()];
            fill_vartime(domain, &key, plan, &mut bytes);
            let table = Table {
                plan,
                bytes: &bytes,
            };

            for e in [&Int::ZERO, &scalar(), &scalar()] {
                let k = scalar();
                let Some(Signed { r, s, hint }) = &sign(domain, &d, &k, e) else {
                    continue;
                };
                let (point, hint) = (public_point(domain, &k), hint.unwrap());
                let (right, wrong) = (Equation { e, r, s }, Equation { e: r, r, s });
                for (known, is_valid) in [
                    (Known::Nothing, true),
                    (Known::Hint(hint), true),
                    (Known::Hint(hint ^ 1), true),
                    (Known::Point(point), true),
                    (Known::Point(negated(domain, &point)), false),
                ] {
                    assert_eq!(table.holds_vartime(domain, &key, &right, &known), is_valid);
                    assert!(!table.holds_vartime(domain, &key, &wrong, &known));
                }

                let [u1, u2] = &quotients_vartime(domain, [e, r], s);
                let scalars = Scalars {
                    of_generator: u1,
                    of_key: u2,
                    key_is_negative: false,
                    minus: None,
                };
                let mut answers = 0;
                each_engine(domain, |engine| {
                    let found =
                        engine.spaced_sum_reaches_vartime(&table, &scalars, Goal::Point(&point));
                    assert_ne!(found, Some(false), "{plan:?}");
                    answers += usize::from(found.is_some());
                });
                let has_shortcut = domain.is_binary() || core::ptr::eq(domain, &SECP256K1);
                assert!(
                    answers > 0 || (has_shortcut && size < 99 * least),
                    "{plan:?}"
                );
            }
        }
    }
}

#[cfg(feature = "half-size")]
#[test]
fn one_extra_point_and_r_leave_a_third_of_the_doublings() {
    for domain in [&P192, &P256, &BRAINPOOL_P160R1] {
        let (n, mut rng) = (big(domain.order()), Rng::new(16));
        let mut scalar = || int(&(rng.below(&(&n - 1u8)) + 1u8));
        let (d, plan) = (scalar(), &Plan::least(domain).unwrap());
        let mut bytes = vec![0; plan.size()];
        fill_vartime(domain, &public_point(domain, &d), plan, &mut bytes);
        let table = Table {
            plan,
            bytes: &bytes,
        };
        for _ in 0..12 {
            let (k, e) = (scalar(), &scalar());
            let Signed { r, s, .. } = &sign(domain, &d, &k, e).unwrap();
            let point = public_point(domain, &k);
            let (scaled, fraction) = table.by_thirds_vartime(domain, &Equation { e, r, s });
            assert!(fraction.denominator.bits_vartime() <= domain.order_bits() / 3 + 1);
            let mut answers = 0;
            for (point, expected) in [(point, true), (negated(domain, &point), false)] {
                let scalars = Scalars::scaled(&scaled, &fraction, &point);
                each_engine(domain, |engine| {
                    let found = engine.spaced_sum_reaches_vartime(&table, &scalars, Goal::Identity);
                    assert_ne!(found, Some(!expected));
                    answers += usize::from(found.is_some());
                });
            }
            assert!(answers >= 2);
        }
    }
}
