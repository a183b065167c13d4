use num_bigint::{BigInt, BigUint};
use secant_lab::{
    integer::{Seeded, signed},
    multiply::{Recoding, WIDTHS},
    recode::{self, tau::Koblitz},
};

fn value(digits: &[i32]) -> BigInt {
    digits
        .iter()
        .rev()
        .fold(BigInt::ZERO, |value, &digit| 2 * value + digit)
}

fn scalars(bits: usize, count: usize) -> Vec<BigUint> {
    let mut seeded = Seeded(1);
    (0..count).map(|_| seeded.bits(bits)).collect()
}

fn is_sparse(digits: &[i32], width: usize) -> bool {
    digits
        .windows(width)
        .all(|window| window.iter().filter(|&&digit| digit != 0).count() <= 1)
}

#[test]
fn recodings_keep_the_value_and_their_form() {
    assert_eq!(
        recode::show(&recode::naf(&0b11_1100u32.into())),
        "1 0 0 0 -1 0 0"
    );
    for k in (0..300u32).map(BigUint::from).chain(scalars(191, 20)) {
        assert_eq!(recode::naf(&k), recode::window_naf(&k, 2));
        for w in WIDTHS {
            let digits = recode::window_naf(&k, w);
            assert!(value(&digits) == signed(&k) && is_sparse(&digits, w));
            for recoding in Recoding::ALL {
                let digits = recoding.windows(&k, w);
                assert_eq!(value(&digits), signed(&k));
                assert!(
                    digits
                        .iter()
                        .all(|digit| digit.unsigned_abs() < 2 * recoding.table_len(w) as u32)
                );
            }
        }
    }
}

/// A window of w digits and the mean run of zeros after it share one addition (errata D3).
#[test]
fn runs_of_zeros_are_as_long_as_de_win_et_al_say() {
    let scalars = scalars(2000, 40);
    for (recoding, expected) in Recoding::ALL.into_iter().zip([1.0, 1.375, 1.5, 2.0]) {
        let windows: usize = scalars
            .iter()
            .map(|k| {
                recoding
                    .windows(k, 5)
                    .iter()
                    .filter(|&&digit| digit != 0)
                    .count()
            })
            .sum();
        let run = 80_000.0 / windows as f64 - 5.0;
        assert!(
            (run - expected).abs() < 0.1,
            "{recoding:?} has runs of {run}"
        );
    }
}

#[test]
fn half_of_the_joint_sparse_form_is_zero() {
    let scalars = scalars(10_000, 2);
    let [first, second] = recode::joint_sparse_form([&scalars[0], &scalars[1]]);
    assert_eq!(
        [value(&first), value(&second)],
        [signed(&scalars[0]), signed(&scalars[1])]
    );
    let used = first
        .iter()
        .zip(&second)
        .filter(|&column| column != (&0, &0))
        .count();
    assert!((4900..5100).contains(&used), "{used}");
}

/// Errata H12.
#[test]
fn tau_adic_digits_are_the_known_ones() {
    for (mu, images) in [(1, [6, 6, 6, 38]), (-1, [2, 10, 26, 26])] {
        let koblitz = Koblitz::new(163, mu);
        assert_eq!([3, 4, 5, 6].map(|w| koblitz.window(w).t), images);
        let expected = [
            [1, 0],
            [-3, 1],
            [-1, 1],
            [1, 1],
            [-3, 2],
            [-1, 2],
            [1, 2],
            [1, -3],
        ];
        assert_eq!(
            koblitz.window(5).alphas,
            expected.map(|[beta, gamma]| [beta, gamma * mu])
        );
    }
}

/// Errata H11.
#[test]
fn partial_reduction_is_short_and_nears_the_exact_one() {
    for (m, mu) in [(163, 1), (233, -1)] {
        let koblitz = Koblitz::new(m, mu);
        let scalars = Seeded(1).scalars(koblitz.subgroup_order().magnitude(), 200);
        let misses = |guard_bits| {
            scalars
                .iter()
                .filter(|k| koblitz.reduce_partially(k, guard_bits) != koblitz.reduce(k))
                .count()
        };
        assert!((10..70).contains(&misses(2)) && misses(16) == 0);
        for k in &scalars {
            let digits = koblitz.naf(koblitz.reduce_partially(k, 2));
            assert!(digits.len() <= m + usize::from(mu == 1) + 3 && is_sparse(&digits, 2));
        }
    }
}
