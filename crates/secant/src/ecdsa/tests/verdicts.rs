//! Every faster way to verify against ordinary verification. A way that fails falls back, which
//! would hide a broken one, so each test also asserts which way ran.

use std::vec::Vec;

use num_bigint::BigUint;

use secant_engine::columns::{LaneTable, Planner};
use secant_engine::{
    Affine, Backend, Domain, Int, Wipe, decompress_vartime, mul_base, named::*, scalar,
};
use secant_math::curve::Tuning;
use secant_math::oracle::{self, Rng, affine, big, int, point};

use super::small::{binary, prime};
use crate::ecdsa::batch::{Claim, Combiner, sign_all, verify_all_vartime};
use crate::ecdsa::equation::{Equation, Signed};
use crate::ecdsa::{Known, hint, known::Kept};

/// Columns for any number of items, on every back end.
fn planners(domain: &Domain) -> impl Iterator<Item = Planner<'_>> {
    let backends = Backend::supported().flat_map(Backend::kernels);
    backends.map(|backend| Planner {
        domain,
        backend,
        is_forced: true,
    })
}

/// Curves just large enough for columns.
fn small_curves() -> [Domain; 6] {
    [
        prime([523, 520, 24, 523], 1),
        prime([547, 0, 2, 547], 1),
        prime([557, 5, 16, 547], 1),
        binary(11, &[2], [1, 22, 1009], 2),
        binary(11, &[2], [1, 1, 991], 2),
        binary(13, &[4, 3, 1], [0, 1, 2003], 4),
    ]
}

#[derive(Clone, Copy)]
struct Case {
    pub key: Affine,
    pub e: Int,
    pub r: Int,
    pub s: Int,
    pub known: Kept,
}

impl Case {
    /// The signature with the nonce k, but with `point` in the place of k·G.
    fn at(domain: &Domain, [d, k, e]: [&BigUint; 3], point: &Affine) -> Option<Self> {
        let n = &big(domain.order());
        let r = big(&point.x) % n;
        let s = (e + &r * d) * k.modinv(n)? % n;
        (r != BigUint::ZERO && s != BigUint::ZERO).then(|| Self {
            key: mul_base(domain, &int(d)),
            e: int(e),
            r: int(&r),
            s: int(&s),
            known: hint::of_point_vartime(domain, point)
                .map_or(Known::Nothing, Known::Hint)
                .into(),
        })
    }

    fn claim(&self) -> Claim<'_> {
        Claim {
            key: &self.key,
            e: self.e,
            r: &self.r,
            s: &self.s,
            known: self.known.get(),
        }
    }

    fn equation(&self) -> Equation<'_> {
        let Self { e, r, s, .. } = self;
        Equation { e, r, s }
    }

    /// With R in the place of the hint.
    fn starred(self, domain: &Domain) -> Self {
        let point = self
            .equation()
            .point_vartime(domain, (&self.key, None))
            .unwrap();
        let known = Known::Point(&point).into();
        Self { known, ..self }
    }

    /// The verdict by definition.
    fn is_valid(&self, domain: &Domain) -> bool {
        match self.known.get() {
            Known::Point(point) => {
                self.equation().point_vartime(domain, (&self.key, None)) == Some(*point)
            }
            _ => self.equation().gives_r_vartime(domain, (&self.key, None)),
        }
    }

    /// One of the ways in which a record can be wrong or odd.
    fn spoilt(self, domain: &Domain, way: u64) -> Self {
        let n = &big(domain.order());
        let (known, e) = match (way % 7, self.known.get()) {
            (0, Known::Hint(hint)) => (Known::Hint(hint ^ 1).into(), self.e),
            (1, Known::Hint(hint)) => (Known::Hint(hint ^ 2).into(), self.e),
            (0 | 1, Known::Point(point)) => (Known::Point(&domain.negated(point)).into(), self.e),
            (2, _) => (Known::Hint(253).into(), self.e),
            (3, _) => (Known::Nothing.into(), self.e),
            (4, _) => (self.known, Int::ZERO),
            _ => (self.known, int(&((big(&self.e) + 1u8) % n))),
        };
        Self { known, e, ..self }
    }
}

/// Valid signatures with right hints. The keys are the first `keys` multiples of G, so that many
/// relations hold among them.
fn valid_cases(domain: &Domain, count: usize, keys: usize) -> Vec<Case> {
    let (n, mut rng) = (big(domain.order()), Rng::new(12));
    let cases = (0..).filter_map(|index: usize| {
        let (k, e) = (rng.below(&(&n - 1u8)) + 1u8, rng.below(&n));
        let point = mul_base(domain, &int(&k));
        Case::at(domain, [&(index % keys + 1).into(), &k, &e], &point)
    });
    cases.take(count).collect()
}

fn seeded() -> impl FnMut(&mut [u8]) -> bool {
    let mut rng = Rng::new(13);
    move |bytes| {
        bytes.fill_with(|| rng.next() as u8);
        true
    }
}

fn verdicts(
    planner: &Planner,
    cases: &[Case],
    combiner: &mut Combiner,
    mut random: impl FnMut(&mut [u8]) -> bool,
) -> Vec<bool> {
    let claims = cases.iter().map(Case::claim);
    verify_all_vartime(planner, &claims.collect::<Vec<_>>(), combiner, &mut random)
}

/// Checks the verdicts on every back end, and returns how many a combination settled and how many
/// combinations failed.
fn check(domain: &Domain, cases: &[Case]) -> (u64, u64) {
    let expected: Vec<_> = cases.iter().map(|case| case.is_valid(domain)).collect();
    let counts = planners(domain).map(|planner| {
        let mut combiner = Combiner::default();
        let found = verdicts(&planner, cases, &mut combiner, seeded());
        assert_eq!(found, expected, "{}", domain.order_bits());
        (combiner.combined, combiner.failures)
    });
    let counts: Vec<_> = counts.collect();
    assert!(counts.iter().all(|count| *count == counts[0]), "{counts:?}");
    counts[0]
}

/// Roots by a power and by a Lucas sequence; cofactors 2 and 4.
const KINDS: [&Domain; 5] = [&SECP160R1, &P224, &P256, &B163, &K233];

#[test]
fn small_curves_take_the_exact_path_and_meet_every_exception() {
    for domain in small_curves() {
        let (mut rng, n) = (Rng::new(14), big(domain.order()));
        // Few keys get rows of their own, and many do not.
        let mut cases = [(900, 2), (400, 300)]
            .map(|(count, keys)| valid_cases(&domain, count, keys))
            .concat();
        for case in cases.iter_mut().step_by(2) {
            // The key is d·G for a small d, so these make u₁·G equal or opposite to u₂·Q.
            let d = (1..=300).find(|&d| mul_base(&domain, &Int::from_word(d)) == case.key);
            let r_d = big(&case.r) * d.unwrap() % &n;
            *case = match rng.next() % 4 {
                0 => Case {
                    e: int(&r_d),
                    ..*case
                },
                1 => Case {
                    e: int(&(&n - r_d)),
                    ..*case
                },
                2 => case.starred(&domain).spoilt(&domain, rng.next()),
                _ => case.spoilt(&domain, rng.next()),
            };
        }
        assert_eq!(check(&domain, &cases), (0, 0));
    }
}

#[test]
fn right_hints_are_combined_whatever_repeats() {
    for domain in KINDS {
        let mut cases = valid_cases(domain, 12, 5);
        let n = big(domain.order());
        // The same signature, the one with −R and the one under −Q.
        let Case { key, e, s, .. } = cases[0];
        let flipped = |case: Case| case.spoilt(domain, 0);
        let s = scalar::negate(domain, &s);
        cases.extend([cases[0], cases[0], flipped(Case { s, ..cases[0] })]);
        let (key, e) = (domain.negated(&key), int(&((&n - big(&e)) % &n)));
        cases.extend([
            Case {
                key,
                e,
                s,
                ..cases[0]
            },
            cases[1].starred(domain),
        ]);

        let beyond_n = (1..99).find_map(|more| {
            let x = domain.order().plus(&Int::from_word(more));
            hint::point_above_vartime(domain, &Int::from_word(more), 1, false)
                .filter(|point| point.x == x)
        });
        assert_eq!(beyond_n.is_none(), core::ptr::eq(domain, &SECP160R1));
        cases.extend(beyond_n.map(|point| {
            let (r, known) = (point.x.minus(domain.order()), Known::Hint(2).into());
            let case = Case {
                r,
                known,
                ..cases[2]
            };
            let key = case.equation().key_vartime(domain, &point).unwrap();
            Case { key, ..case }
        }));
        assert_eq!(check(domain, &cases), (cases.len() as u64, 0));
    }
}

#[test]
fn alone_a_signature_gets_the_verdict_of_its_definition() {
    for domain in [&P256, &K163] {
        let hinted = valid_cases(domain, 1, 1)[0];
        for valid in [hinted, hinted.starred(domain)] {
            let spoilt = (0..7).map(|way| valid.spoilt(domain, way));
            for case in spoilt.chain([valid]) {
                let verdict =
                    (case.equation()).holds_vartime(domain, (&case.key, None), case.known.get());
                assert_eq!(verdict, case.is_valid(domain));
            }
        }
    }
}

/// Traces are a subgroup test only in a binary field, and for the cofactors 2 and 4.
#[test]
fn hints_are_not_combined_without_a_cheap_subgroup_test() {
    let values = [
        "400000000000035970000000000d5d3011",
        "7",
        "0",
        "17990148f38277e319ba921bb150425608",
        "3c94b3d05d2794688731074b84fc09ad9d",
        "10000000000000d6580000000003573139",
    ];
    let large = Domain::prime(values.map(Int::from_hex), 4, Tuning::Generic);
    for domain in [&C2TNB191V3, &large] {
        let cases = valid_cases(domain, 4, 4);
        assert!(cases.iter().all(|case| case.is_valid(domain)));
        assert_eq!(check(domain, &cases), (0, 0));
    }
}

#[test]
fn wide_windows_combine_too() {
    let cases = valid_cases(&SECP160R1, 210, 210);
    assert_eq!(check(&SECP160R1, &cases), (210, 0));
}

#[test]
fn one_flaw_gets_the_verdicts_of_ordinary_ecdsa() {
    for domain in [&SECP160R1, &K163] {
        let valid = valid_cases(domain, 5, 5);
        for way in 0..7 {
            for first in [valid[0], valid[0].starred(domain)] {
                let cases = [&[first.spoilt(domain, way)], &valid[1..]].concat();
                let counts = check(domain, &cases);
                // A hint that leads to no point leaves the others to their combination.
                assert!(counts == (0, 1) || (counts == (4, 0) && (1..=3).contains(&way)));
            }
        }
    }
}

#[test]
fn errors_that_cancel_under_equal_multipliers_are_found() {
    for domain in KINDS {
        let (n, mut cases) = (big(domain.order()), valid_cases(domain, 4, 4));
        cases[0].e = int(&((big(&cases[0].e) + big(&cases[0].s)) % &n));
        cases[1].e = int(&((big(&cases[1].e) + &n - big(&cases[1].s)) % &n));
        assert_eq!(check(domain, &cases), (0, 1));

        let constant = |bytes: &mut [u8]| {
            bytes.fill(0x5a);
            true
        };
        let planner = planners(domain).next().unwrap();
        let fooled = verdicts(&planner, &cases, &mut Combiner::default(), constant);
        assert_eq!(fooled, [true; 4]);
        let exact = verdicts(&planner, &cases, &mut Combiner::default(), |_| false);
        assert_eq!(exact, [false, false, true, true]);
    }
}

/// A signer takes R = k·G + T, where T has order 2 or 4. A multiplier that 4 divides would hide T.
#[test]
fn a_point_outside_the_subgroup_is_not_combined() {
    for domain in [&K163, &B163, &K233] {
        let n = big(domain.order());
        let lift = |x| decompress_vartime(domain, &Int::from_word(x), false).ok();
        let times_n = |each: Affine| oracle::mul(domain, &n, &point(&each));
        let mut torsion: Vec<_> = (0..12).filter_map(lift).map(times_n).collect();
        torsion.retain(Option::is_some);
        torsion.sort();
        torsion.dedup();
        assert!(torsion.len() >= domain.cofactor() as usize / 2);

        let mut cases = valid_cases(domain, 3, 3);
        for (k, t) in (5u8..).map(BigUint::from).zip(&torsion) {
            let outside = oracle::add(domain, &point(&mul_base(domain, &int(&k))), t);
            cases.extend(Case::at(domain, [&9u8.into(), &k, &k], &affine(&outside)));
        }
        let multiples_of_four = |bytes: &mut [u8]| {
            seeded()(bytes);
            bytes.iter_mut().step_by(16).for_each(|byte| *byte |= 6);
            true
        };
        for planner in planners(domain) {
            let mut combiner = Combiner::default();
            let found = verdicts(&planner, &cases, &mut combiner, multiples_of_four);
            assert!(
                found
                    .iter()
                    .enumerate()
                    .all(|(at, &valid)| valid == (at < 3))
            );
            assert_eq!((combiner.combined, combiner.failures), (3, 0));
        }
    }
}

#[test]
fn combining_pauses_while_failures_continue() {
    // Without lanes and unforced, a prime curve verifies one by one.
    let unforced = planners(&SECP160R1).take(1).map(|planner| Planner {
        is_forced: false,
        ..planner
    });
    let forced = planners(&SECP160R1).take(1).chain(planners(&K163).last());
    for planner in forced.chain(unforced) {
        let (domain, count) = (planner.domain, if planner.is_forced { 8 } else { 65 });
        let good = valid_cases(domain, count, count);
        let with_flaw = |at: usize, ways: &[u64]| {
            let mut cases = good.clone();
            (ways.iter()).for_each(|&way| cases[at] = cases[at].spoilt(domain, way));
            cases
        };
        let invalid = (0..6).map(|at| (with_flaw(at, &[5]), (0, 1)));
        let mut combiner = Combiner::default();
        for (cases, counts) in invalid.chain([
            (with_flaw(0, &[0]), (0, 1)),
            // Invalid, but without a hint it would not have been combined.
            (with_flaw(0, &[3, 5]), (0, 1)),
            (good.clone(), (count as u64, 1)),
            (with_flaw(0, &[0]), (count as u64, 2)),
        ]) {
            let expected = Vec::from_iter(cases.iter().map(|case| case.is_valid(domain)));
            assert_eq!(
                verdicts(&planner, &cases, &mut combiner, seeded()),
                expected
            );
            assert_eq!((combiner.combined, combiner.failures), counts);
        }
    }
}

#[test]
fn tables_across_lanes_need_no_fallback() {
    let curves = [&P256, &P384, &SECP256K1, &BRAINPOOL_P160R1, &K233, &B163];
    for domain in curves {
        // A key that is a small multiple of G would have entries in common with G.
        let n = big(domain.order());
        let [d, e] = [1001u32, 1002].map(|power| BigUint::from(3u8).modpow(&power.into(), &n));
        let cases = [1, 77, 1003u32].map(|power| {
            let k = e.modpow(&power.into(), &n);
            Case::at(domain, [&d, &k, &e], &mul_base(domain, &int(&k))).unwrap()
        });
        // Binary curves have such tables only on eight lanes.
        let names = match domain.is_binary() {
            true => &[Backend::Avx512, Backend::EmulatedLanes][..],
            false => &[Backend::Adx, Backend::Avx512, Backend::EmulatedLanes],
        };
        let on_lanes = names.iter().flat_map(|name| name.kernels());
        for (backend, size) in on_lanes.flat_map(|each| [(each, usize::MAX), (each, 60_000)]) {
            let planner = Planner {
                domain,
                backend,
                is_forced: true,
            };
            let table = LaneTable::new_vartime(&planner, &cases[0].key, size).unwrap();
            assert!(table.size() <= size);
            let verdict = |case: &Case| {
                let quotients = case.equation().quotients_vartime(domain);
                table.sum_has_x_vartime(domain, quotients.each_ref(), &case.r)
            };
            for case in &cases {
                assert_eq!(
                    [verdict(case), verdict(&case.spoilt(domain, 5))],
                    [Some(true), Some(false)]
                );
            }
            // This sum is the identity.
            let e = int(&(&n - big(&cases[0].r) * &d % &n));
            assert_ne!(verdict(&Case { e, ..cases[0] }), Some(true));
        }
    }
}

#[test]
fn signing_in_columns_is_signing_alone() {
    for domain in small_curves().iter().chain(KINDS).chain([&P384]) {
        // On a small curve that is every nonce, and some make r or s zero.
        let count = if domain.order_bits() < 12 {
            domain.order().0[0] - 1
        } else {
            9
        };
        let scalars = Vec::from_iter((1..=count).map(Int::from_word));
        let pick = |at: usize| &scalars[at % scalars.len()];
        let items = Vec::from_iter((0..scalars.len()).map(|at| [3 * at, at, 3 * at + 1].map(pick)));
        let fields = |signed: Option<Signed>| signed.map(|Signed { r, s, hint }| (r, s, hint));
        let alone =
            |[d, k, e]: &[&Int; 3]| fields(Signed::with_nonce(Wipe::AT_ONCE, domain, d, k, e));
        let alone = Vec::from_iter(items.iter().map(alone));
        for planner in planners(domain) {
            assert!(Vec::from_iter(sign_all(&planner, &items).into_iter().map(fields)) == alone);
        }
    }
}

/// A C program may leave any rounding mode, and may trap on an inexact result. Columns on P-384 use
/// floating point where the processor has FMA.
#[cfg(target_arch = "x86_64")]
#[test]
fn the_rounding_mode_cannot_change_a_verdict() {
    use secant_math::arch::mxcsr::{self, DEFAULT};

    let (domain, mut rng) = (&P384, Rng::new(21));
    let mut scalar = || rng.below(&(big(domain.order()) - 1u8)) + 1u8;
    let mut cases = Vec::from_iter((0..9).map(|_| {
        let [d, k, e] = [(); 3].map(|()| scalar());
        Case::at(domain, [&d, &k, &e], &mul_base(domain, &int(&k))).unwrap()
    }));
    cases[4] = cases[4].spoilt(domain, 5);
    let claims = Vec::from_iter(cases.iter().map(Case::claim));
    let expected = Vec::from_iter((0..cases.len()).map(|index| index != 4));
    // Down, up and toward zero; then with every exception unmasked.
    for control in [DEFAULT | 1 << 13, DEFAULT | 2 << 13, DEFAULT | 3 << 13, 0] {
        for planner in planners(domain) {
            let (mut combiner, mut verdicts) = (Combiner::default(), Vec::new());
            mxcsr::as_foreign_caller(control, &mut || {
                verdicts = verify_all_vartime(&planner, &claims, &mut combiner, &mut |_| false);
            });
            assert_eq!(verdicts, expected);
        }
    }
}
