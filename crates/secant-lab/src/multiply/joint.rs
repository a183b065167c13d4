//! Sums of multiples that share their doublings. Tables are affine, and are built for each sum.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint, Sign};

use super::window::double_and_add;
use crate::{
    curve::{Point, Points, System},
    log::step,
    recode::{self, Digits, show},
};

/// A way to compute k·P + l·Q.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Joint {
    /// Shamir's trick with fixed windows of so many bits: Hankerson's algorithm 24.
    Shamir(usize),
    /// A window of so many digits that slides over both NAFs (De Win et al., section 5.4).
    Sliding(usize),
    /// The joint sparse form.
    SparseForm,
}

impl Joint {
    /// k·P + l·Q in the system's own coordinates, for affine P and Q.
    pub fn sum(self, system: &System, scalars: [&BigUint; 2], points: [&Point; 2]) -> Point {
        evaluate(system, &[self.prepare(system, scalars, points)])
    }

    fn prepare(self, system: &System, scalars: [&BigUint; 2], points: [&Point; 2]) -> Pair {
        let (rows, table) = match self {
            Self::Shamir(w) => {
                let spread = |k| {
                    let mut digits = recode::binary(k);
                    for window in digits.chunks_mut(w) {
                        window[0] = recode::value(window);
                        window[1..].fill(0);
                    }
                    digits
                };
                (
                    scalars.map(spread),
                    table(system, points, (1 << w) - 1, |_, j| j >= 0),
                )
            }
            Self::Sliding(w) => {
                let largest = (2 << w) / 3;
                (
                    slide(scalars.map(recode::naf), w),
                    table(system, points, largest, |i, j| (i | j) & 1 == 1),
                )
            }
            Self::SparseForm => (
                recode::joint_sparse_form(scalars),
                table(system, points, 1, |_, _| true),
            ),
        };
        if system.curve.is_narrated() {
            step!(
                system.curve.log,
                "  digits of {}: {}",
                scalars[0],
                show(&rows[0])
            );
            step!(
                system.curve.log,
                "  digits of {}: {}",
                scalars[1],
                show(&rows[1])
            );
        }
        Pair { rows, table }
    }
}

/// Two rows of digits, and i·P + j·Q for each column (i, j) up to its sign.
struct Pair {
    rows: [Digits; 2],
    table: BTreeMap<[i32; 2], Point>,
}

fn column(rows: &[Digits; 2], i: usize) -> [i32; 2] {
    rows.each_ref().map(|row| row.get(i).copied().unwrap_or(0))
}

fn slide(mut rows: [Digits; 2], width: usize) -> [Digits; 2] {
    let len = rows[0].len().max(rows[1].len());
    rows.iter_mut().for_each(|row| row.resize(len, 0));
    let windows = recode::windows(len, width, |i| column(&rows, i) != [0, 0]);
    rows.map(|row| {
        let mut gathered = vec![0; len];
        windows
            .iter()
            .for_each(|window| gathered[window.start] = recode::value(&row[window.clone()]));
        gathered
    })
}

/// i·P + j·Q for the wanted (i, j) > (0, 0) with parts up to `largest`. Entries may be equal, or O,
/// when Q is a small multiple of P (errata H9).
fn table(
    system: &System,
    points: [&Point; 2],
    largest: i32,
    is_wanted: fn(i32, i32) -> bool,
) -> BTreeMap<[i32; 2], Point> {
    let affine = &system.curve.affine();
    let [of_p, of_q] = points.map(|point| {
        let mut multiples = vec![Point::Infinity, *point];
        for i in 2..=largest as usize {
            multiples.push(match i % 2 {
                0 => affine.doubled(&multiples[i / 2], 1),
                _ => affine.sum(&multiples[i - 1], point),
            });
        }
        multiples
    });
    let mut table = BTreeMap::new();
    for (i, j) in (0..=largest).flat_map(|i| (-largest..=largest).map(move |j| (i, j))) {
        if (i, j) > (0, 0) && is_wanted(i, j) {
            let second = affine.signed(j < 0, &of_q[j.unsigned_abs() as usize]);
            table.insert(
                [i, j],
                if i == 0 {
                    second
                } else {
                    affine.sum(&of_p[i as usize], &second)
                },
            );
        }
    }
    table
}

fn evaluate(system: &System, pairs: &[Pair]) -> Point {
    let len = pairs.iter().flat_map(|pair| &pair.rows).map(Vec::len).max();
    double_and_add(system, len.unwrap_or(0), |i| {
        pairs.iter().filter_map(move |pair| {
            let digits = column(&pair.rows, i);
            let is_negative = digits < [0, 0];
            let key = if is_negative {
                digits.map(|digit| -digit)
            } else {
                digits
            };
            (key != [0, 0]).then(|| system.signed(is_negative, &pair.table[&key]))
        })
    })
}

/// Σ scalar·point for an even number of terms, each pair in its joint sparse form (Antipa et al.,
/// section 4.1). A negative scalar negates its point.
pub fn sum_by_pairs(system: &System, terms: &[(BigInt, Point)]) -> Point {
    let (pairs, rest) = terms.as_chunks::<2>();
    assert!(rest.is_empty(), "terms come in pairs");
    let pairs = pairs.iter().map(|pair| {
        let points = pair
            .each_ref()
            .map(|(k, point)| system.signed(k.sign() == Sign::Minus, point));
        Joint::SparseForm.prepare(
            system,
            pair.each_ref().map(|term| term.0.magnitude()),
            points.each_ref(),
        )
    });
    evaluate(system, &pairs.collect::<Vec<_>>())
}
