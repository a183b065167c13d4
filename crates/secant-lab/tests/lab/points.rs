use num_bigint::BigUint;
use secant_lab::{
    curve::{Coordinates, Curve, Plain, Point, Points, System},
    integer::{Seeded, low_word},
    multiply::{Cut, Method, Multiplier, Recoding, WIDTHS, joint::Joint},
};

use crate::oracle::Oracle;

const TOYS: [&str; 3] = ["toy-prime", "toy-binary", "toy-koblitz"];

fn methods(widths: &[usize]) -> Vec<Method> {
    use Method::*;
    let mut all = vec![Binary, Naf, Ladder, Halving, Tnaf, FixedBinary];
    all.extend(
        [(4, 1), (11, 2), (29, 2), (53, 3), (16, 4)]
            .map(|(base, multipliers)| Brickell { base, multipliers }),
    );
    for &w in widths {
        all.extend([
            WindowNaf(w),
            WindowTnaf(w),
            FixedTnaf(w),
            Comb(w),
            TwoCombs(w),
        ]);
        all.extend(Recoding::ALL.map(|recoding| Sliding(recoding, w)));
        all.extend([Cut::Plain, Cut::Naf, Cut::Balanced].map(|cut| FixedWindow(cut, w)));
    }
    all
}

fn systems(curve: &Curve) -> Vec<System<'_>> {
    let all: Vec<_> = Coordinates::ALL
        .iter()
        .filter_map(|&coordinates| curve.system(coordinates).ok())
        .collect();
    assert_eq!(all.len(), if curve.is_binary() { 5 } else { 4 });
    all
}

fn fits(curve: &Curve, method: Method) -> bool {
    match method {
        Method::Ladder => curve.is_binary(),
        Method::Halving => curve.is_binary() && curve.product.cofactor() == 2,
        Method::Tnaf | Method::WindowTnaf(_) | Method::FixedTnaf(_) => {
            curve.name.starts_with("K-") || curve.name.contains("koblitz")
        }
        _ => true,
    }
}

fn assert_multiplies(system: System, methods: &[Method], cases: &[(BigUint, Plain)]) {
    let curve = system.curve;
    for &method in methods {
        let place = format!("{method} on {} in {:?}", curve.name, system.coordinates());
        let multiplier = Multiplier::new(system, method);
        assert_eq!(multiplier.is_ok(), fits(curve, method), "{place}");
        let Ok(multiplier) = multiplier else { continue };
        let table = multiplier.table(&curve.generator()).unwrap();
        for (k, expected) in cases {
            assert_eq!(
                curve.plain(&multiplier.multiply(k, &table)),
                *expected,
                "{k}·G by {place}"
            );
        }
    }
}

/// Each k from 0 to n, with k·G.
fn all_multiples(curve: &Curve) -> Vec<(BigUint, Plain)> {
    let (oracle, g) = (Oracle::new(&curve.product), curve.plain(&curve.generator()));
    let multiples = std::iter::successors(Some(None), |sum| Some(oracle.add(sum, &g)));
    (0..=low_word(&curve.n))
        .map(BigUint::from)
        .zip(multiples)
        .collect()
}

/// This meets the equal and opposite operands of errata H5 and H9, and the n − 1 of H8.
#[test]
fn every_method_is_right_for_every_scalar_of_a_small_curve() {
    for name in TOYS {
        let curve = Curve::on_words(name).unwrap();
        let cases = all_multiples(&curve);
        assert_multiplies(curve.projective(), &methods(&[3]), &cases);
        let ends = [&cases[..4], &cases[cases.len() - 4..]].concat();
        let some: Vec<_> = cases.iter().step_by(41).cloned().chain(ends).collect();
        assert_multiplies(
            curve.projective(),
            &methods(&WIDTHS.collect::<Vec<_>>()),
            &some,
        );
        systems(&curve)
            .into_iter()
            .for_each(|system| assert_multiplies(system, &methods(&[4]), &some));
    }
}

#[test]
fn every_method_is_right_on_the_papers_curves() {
    for name in [
        "B-163",
        "K-163",
        "K-233",
        "B-283",
        "K-283",
        "c2tnb191v1-improved",
        "random-176",
        "P-192",
        "P-384",
    ] {
        let curve = Curve::on_words(name).unwrap();
        let (oracle, g, n) = (
            Oracle::new(&curve.product),
            curve.plain(&curve.generator()),
            &curve.n,
        );
        let scalars = [
            Seeded(1).scalars(n, 2),
            vec![0u32.into(), 1u32.into(), n - 1u32],
        ]
        .concat();
        let cases: Vec<_> = scalars
            .into_iter()
            .map(|k| (k.clone(), oracle.multiply(&k, &g)))
            .collect();
        assert_multiplies(curve.projective(), &methods(&[5]), &cases);
        for system in systems(&curve) {
            assert_multiplies(
                system,
                &[
                    Method::FixedWindow(Cut::Naf, 4),
                    Method::WindowNaf(4),
                    Method::Ladder,
                ],
                &cases[1..],
            );
        }
    }
}

/// With μ = −1, the smallest curve has too many scalars to try.
#[test]
fn every_width_is_right_on_the_other_koblitz_curve() {
    let curve = Curve::on_words("toy-koblitz-0").unwrap();
    let (oracle, g) = (Oracle::new(&curve.product), curve.plain(&curve.generator()));
    let scalars = Seeded(1).scalars(&curve.n, 200).into_iter();
    let cases: Vec<_> = scalars
        .map(|k| (k.clone(), oracle.multiply(&k, &g)))
        .collect();
    let methods: Vec<_> = WIDTHS
        .map(Method::FixedTnaf)
        .chain([Method::Tnaf])
        .collect();
    assert_multiplies(curve.projective(), &methods, &cases);
}

/// Errata H5, A1 and A2, with points outside the subgroup too.
#[test]
fn formulas_are_right_for_special_operands() {
    for name in TOYS.into_iter().chain(["toy-koblitz-0"]) {
        let curve = Curve::on_words(name).unwrap();
        let (oracle, n) = (Oracle::new(&curve.product), low_word(&curve.n));
        let multiple = |k: u32| oracle.multiply(&k.into(), &curve.plain(&curve.generator()));
        let mut points = [0, 1, 2, 3, n - 2, n - 1].map(multiple).to_vec();
        if name.contains("koblitz") {
            points.extend([
                Oracle::order_two(),
                oracle.add(&Oracle::order_two(), &multiple(1)),
            ]);
        }
        for system in systems(&curve) {
            // The same point with Z ≠ 1.
            let (offset, back) = (curve.point(&multiple(77)), curve.point(&multiple(n - 77)));
            let scaled =
                |point: &Plain| system.sum(&system.sum(&curve.point(point), &offset), &back);
            let plain = |point: Point| curve.plain(&system.to_affine(&point));
            for p in &points {
                assert_eq!(
                    plain(system.doubled(&scaled(p), 3)),
                    oracle.multiply(&8u32.into(), p)
                );
                assert_eq!(
                    plain(system.sum(&system.signed(true, &scaled(p)), &curve.point(p))),
                    None
                );
                for (q, operand) in points
                    .iter()
                    .flat_map(|q| [(q, curve.point(q)), (q, scaled(q))])
                {
                    let sum = oracle.add(p, q);
                    let found = system.sum(&scaled(p), &operand);
                    assert_eq!(plain(found), sum, "{name} in {:?}", system.coordinates());
                    assert_eq!(plain(system.doubled(&found, 1)), oracle.add(&sum, &sum));
                }
            }
        }
    }
}

/// Errata H8 and H13.
#[test]
fn points_of_even_order_are_multiplied_rightly_or_refused() {
    for name in ["toy-koblitz", "toy-koblitz-0", "K-163"] {
        let curve = Curve::on_words(name).unwrap();
        let oracle = Oracle::new(&curve.product);
        for plain in [
            Oracle::order_two(),
            oracle.add(&Oracle::order_two(), &curve.plain(&curve.generator())),
        ] {
            let point = curve.point(&plain);
            assert!(curve.contains(&point) && !curve.is_in_subgroup(&point));
            let cases = [2u32.into(), 3u32.into(), &curve.n - 1u32, curve.n.clone()]
                .map(|k| (oracle.multiply(&k, &plain), k));
            for method in methods(&[3])
                .into_iter()
                .filter(|&method| fits(&curve, method))
            {
                for system in [curve.affine(), curve.projective()] {
                    let multiplier = Multiplier::new(system, method).unwrap();
                    let reduces = method == Method::Halving || method.family().contains("TNAF");
                    let table = multiplier.table(&point);
                    assert_eq!(table.is_err(), reduces, "{method}");
                    for (table, (expected, k)) in table.iter().cycle().zip(&cases) {
                        assert_eq!(
                            curve.plain(&multiplier.multiply(k, table)),
                            *expected,
                            "{k} by {method} on {name}"
                        );
                    }
                }
            }
        }
    }
}

/// Q = O, ±P and 2P make entries of the tables equal, or O (errata H9).
#[test]
fn joint_sums_are_right_for_related_points() {
    for name in ["toy-prime", "toy-binary"] {
        let curve = Curve::on_words(name).unwrap();
        let (system, multiples) = (curve.projective(), all_multiples(&curve));
        let n = multiples.len() - 1;
        for joint in [
            Joint::Shamir(2),
            Joint::Shamir(3),
            Joint::Sliding(2),
            Joint::Sliding(3),
            Joint::SparseForm,
        ] {
            for d in [0, 1, 2, n - 1, n - 3, 500] {
                for (k, l) in (0..n)
                    .step_by(23)
                    .flat_map(|k| [(k, 0), (k, k), (k, n - k), (k, k * k % n)])
                {
                    let sum = joint.sum(
                        &system,
                        [&k.into(), &l.into()],
                        [&curve.generator(), &curve.point(&multiples[d].1)],
                    );
                    assert_eq!(
                        curve.plain(&system.to_affine(&sum)),
                        multiples[(k + l * d) % n].1,
                        "{joint:?} {k} {l} {d}"
                    );
                }
            }
        }
    }
}

/// Errata D7 and H5.
#[test]
fn special_coefficients_make_doublings_cheaper() {
    for (name, expected) in [
        ("P-192", "4M+4S"),
        ("brainpoolP192r1", "4M+6S"),
        ("K-163", "3M+5S"),
        ("B-163", "4M+5S"),
    ] {
        let curve = Curve::on_words(name).unwrap();
        let cost = curve.count(|| {
            curve.projective().doubled(&curve.generator(), 1);
        });
        assert_eq!(cost.field.to_string(), expected);
    }
}
