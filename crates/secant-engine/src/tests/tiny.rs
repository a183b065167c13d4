//! The real algorithms on curves small enough to try everything, where exceptions are common.

use std::vec::Vec;

use super::{check_sum, each_engine};
use crate::word::Word;
use crate::{scalar::*, *};
use secant_math::curve::Tuning;
use secant_math::oracle::{self, Point, affine, int, point};

pub(super) struct Tiny {
    pub domain: Domain,
    /// The number of elements in the field.
    q: Word,
    n: Word,
    /// Every point but the identity.
    points: Vec<Affine>,
}

impl Tiny {
    /// `build` makes a domain from a generator and a cofactor.
    fn new(q: Word, n: Word, build: impl Fn(Affine, u32) -> Domain) -> Self {
        let at = |x, y| Affine {
            x: Int::from_word(x),
            y: Int::from_word(y),
        };
        let equation = build(at(0, 0), 0);
        let points: Vec<_> = (0..q)
            .flat_map(|x| (0..q).map(move |y| (x, y)))
            .filter(|&(x, y)| oracle::is_on_curve(&equation, &x.into(), &y.into()))
            .map(|(x, y)| at(x, y))
            .collect();
        let count = points.len() + 1;
        assert_eq!(count as Word % n, 0);
        let generator = points
            .iter()
            .find(|g| oracle::mul(&equation, &n.into(), &point(g)).is_none());
        let domain = build(*generator.unwrap(), (count / n as usize) as u32);
        Self {
            domain,
            q,
            n,
            points,
        }
    }

    pub(super) fn prime([p, a, b, n]: [Word; 4]) -> Self {
        Self::new(p, n, |g, cofactor| {
            let [p, a, b, n] = [p, a, b, n].map(Int::from_word);
            Domain::prime([p, a, b, g.x, g.y, n], cofactor, Tuning::Generic)
        })
    }

    #[cfg(feature = "binary")]
    fn binary(m: usize, middle: &[usize], [a, b, n]: [Word; 3]) -> Self {
        Self::new(1 << m, n, |g, cofactor| {
            let [a, b, n] = [a, b, n].map(Int::from_word);
            Domain::binary(m, middle, [a, b, g.x, g.y, n], cofactor)
        })
    }

    pub(super) fn multiples(&self) -> Vec<Point> {
        let step = |sum: &Point| {
            Some(oracle::add(
                &self.domain,
                sum,
                &point(self.domain.generator()),
            ))
        };
        core::iter::successors(Some(None), step)
            .take(self.n as usize)
            .collect()
    }
}

/// Orders on both sides of the smallest that takes full tables and on both sides of q, cofactors
/// from 1 to 15, each special value of a, and fields of odd and even degree.
fn tiny_curves() -> Vec<Tiny> {
    let prime = [
        [7, 1, 6, 11],
        [7, 0, 3, 13],
        [131, 128, 1, 127],
        [113, 3, 53, 131],
        [239, 236, 34, 131],
        [239, 1, 73, 67],
        [263, 5, 32, 37],
        [241, 2, 66, 17],
    ];
    let binary = core::cfg_select! {
        feature = "binary" => [
            Tiny::binary(5, &[2], [0, 1, 11]),
            Tiny::binary(7, &[1], [0, 1, 29]),
            Tiny::binary(7, &[1], [1, 1, 71]),
            Tiny::binary(5, &[2], [1, 2, 17]),
            Tiny::binary(7, &[1], [1, 3, 71]),
            Tiny::binary(7, &[1], [0, 3, 29]),
            Tiny::binary(8, &[4, 3, 1], [32, 2, 137]),
            Tiny::binary(8, &[4, 3, 1], [2, 32, 67]),
            Tiny::binary(8, &[4, 3, 1], [32, 6, 43]),
            Tiny::binary(8, &[4, 3, 1], [0, 15, 31]),
        ],
        _ => [],
    };
    prime.map(Tiny::prime).into_iter().chain(binary).collect()
}

#[test]
fn every_scalar_times_many_points() {
    for curve in tiny_curves() {
        let (domain, n, multiples) = (&curve.domain, curve.n as usize, curve.multiples());
        for k in 1..n {
            each_engine(domain, |engine| {
                assert_eq!(engine.mul_base(&int(&k.into())).0, affine(&multiples[k]));
                for (j, q) in multiples.iter().enumerate().skip(1 + k % 7).step_by(7) {
                    assert_eq!(
                        engine.mul(&int(&k.into()), &affine(q)),
                        affine(&multiples[k * j % n])
                    );
                    let u1 = (k * k + 3 * j) % n;
                    let expected = &multiples[(u1 + k * j) % n];
                    check_sum(engine, &n.into(), [&u1.into(), &k.into()], q, expected);
                }
            });
            let shared = mul_to_x(
                crate::Wipe::AT_ONCE,
                domain,
                &int(&k.into()),
                domain.generator(),
                true,
            );
            assert_eq!(
                shared,
                affine(&multiples[domain.cofactor() as usize * k % n]).x
            );
        }
    }
}

#[test]
fn every_pair_of_coordinates_is_judged_rightly() {
    for Tiny {
        domain,
        q,
        n,
        points,
    } in tiny_curves()
    {
        for x in (0..q).map(Int::from_word) {
            let above: Vec<_> = points
                .iter()
                .copied()
                .filter(|point| point.x == x)
                .collect();
            for y in (0..q).map(Int::from_word) {
                let expected = above.iter().any(|point| point.y == y);
                assert_eq!(
                    check_on_curve_vartime(&domain, &Affine { x, y }).is_ok(),
                    expected
                );
            }
            for bit in [false, true] {
                let expected = above
                    .iter()
                    .find(|p| oracle::compression_bit(&domain, &point(p)) == bit);
                let expected = expected.copied().ok_or(PointError::NoSuchX);
                assert_eq!(decompress_vartime(&domain, &x, bit), expected);
                assert!(
                    expected
                        .iter()
                        .all(|p| compression_bit_vartime(&domain, p) == bit)
                );
            }
        }
        for p in &points {
            let step = |sum: &Point| Some(oracle::add(&domain, sum, &point(p)));
            let order = core::iter::successors(Some(point(p)), step)
                .take_while(Option::is_some)
                .count()
                + 1;
            let (order, n) = (order as u32, n as usize as u32);
            let times_n = order % n == 0;
            let small_order = if times_n { order / n } else { order };
            let refusal = PointError::NotInSubgroup {
                small_order,
                times_n,
            };
            assert_eq!(
                check_subgroup_vartime(&domain, p),
                (order == n).then_some(()).ok_or(refusal)
            );

            let unreduced = Affine {
                x: p.x.plus(&Int::from_word(q)),
                y: p.y,
            };
            assert_eq!(
                check_on_curve_vartime(&domain, &unreduced),
                Err(PointError::OutOfRange)
            );
        }
    }
}

#[test]
fn every_integer_is_placed_rightly_against_the_order() {
    let domain = &Tiny::prime([7, 0, 3, 13]).domain;
    for (k, value) in (0..30).map(|k| (k, Int::from_word(k))) {
        assert_eq!(is_scalar(domain, &value), (1..13).contains(&k));
        assert!(k >= 13 || is_high_vartime(domain, &value) == (k > 6));
    }
}

/// Every sign and zero scalars too, on curves where the terms often meet.
#[cfg(any(feature = "std", feature = "half-size"))]
#[test]
fn two_terms_add_up() {
    for curve in tiny_curves() {
        let (domain, n, multiples) = (&curve.domain, curve.n as usize, curve.multiples());
        for round in 0..4 * n {
            let [k, a, b] = [round % n, round * round % n, 7 * round / 4 % n];
            let [i, j] = [1 + 3 * round % (n - 1), 1 + round / 3 % (n - 1)];
            let negative = [round % 2 == 1, round % 4 > 1];
            let signed = |value: usize, negative| if negative { n - value % n } else { value };
            let expected =
                &multiples[(k + signed(a * i, negative[0]) + signed(b * j, negative[1])) % n];
            let ([k, a, b], points) = (
                [k, a, b].map(|value| int(&value.into())),
                [i, j].map(|at| affine(&multiples[at])),
            );
            let term = |at: usize, scalar| Term {
                negative: negative[at],
                ..Term::new(scalar, &points[at])
            };
            each_engine(domain, |engine| {
                let sum = engine.sum_vartime(&k, &[term(0, &a), term(1, &b)]);
                assert_eq!(&sum.as_ref().and_then(point), expected, "{n}, {round}");
            });
        }
    }
}
