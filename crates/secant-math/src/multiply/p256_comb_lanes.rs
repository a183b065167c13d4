//! The comb of [`super::comb`] with eight rows at a time, one per lane, and then a tree of
//! additions that joins the lanes. The formulas are complete, so no sum needs an argument.

use super::OddDigits;
use crate::arch::lanes::{LANE_NUMBERS, Lanes};
use crate::field::Field;
use crate::field::prime::p256::Elem;
use crate::field::prime::p256_lanes::{Loose, P256Lanes, Tight, spread};
use crate::group::p256_across_lanes::Point;
use crate::group::projective::Projective;
use crate::word::Mask;

/// One affine point: a vector's worth of limbs.
type Entry = [Elem; 2];

/// The multiple of the generator that `digits` stand for, with its T left unset.
pub fn mul<L: Lanes, const LEN: usize>(
    group: &Projective<P256Lanes<L>>,
    digits: &OddDigits,
    rows: &[[Entry; LEN]],
) -> Point<L> {
    sum_rows::<L, LEN, true>(group, digits, rows)
}

/// As [`mul`], for a public scalar.
pub fn mul_vartime<L: Lanes, const LEN: usize>(
    group: &Projective<P256Lanes<L>>,
    digits: &OddDigits,
    rows: &[[Entry; LEN]],
) -> Point<L> {
    sum_rows::<L, LEN, false>(group, digits, rows)
}

fn sum_rows<L: Lanes, const LEN: usize, const SECRET: bool>(
    group: &Projective<P256Lanes<L>>,
    digits: &OddDigits,
    rows: &[[Entry; LEN]],
) -> Point<L> {
    let (field, l) = (&group.field, group.field.0);
    l.run(
        #[inline(always)]
        || {
            let [x, y] = gather::<L, LEN, SECRET>(l, digits, rows, 0);
            let mut sum = [x, y, field.one()];
            for first in (8..rows.len()).step_by(8) {
                let next =
                    group.add_affine(&sum, &gather::<L, LEN, SECRET>(l, digits, rows, first));
                // Lanes past the last row keep their sum.
                let past = l.sub(
                    l.splat((rows.len() - 1 - first) as u64),
                    l.load(&LANE_NUMBERS),
                );
                for (sum, next) in sum.iter_mut().zip(&next) {
                    *sum = field.select(l.shr_signed(past, 63), sum, next);
                }
            }
            for distance in [4, 2, 1] {
                let (from, [x, y, z]) = (LANE_NUMBERS.map(|lane| lane ^ distance), &sum);
                sum = group.add(&sum, &[x.permute(from), y.permute(from), z.permute(from)]);
            }
            // The formulas are symmetric, so every lane holds the same X, Y and Z.
            let [x, y, z] = &sum;
            Point(
                x.loose()
                    .blend(0b0000_1100, y.loose())
                    .blend(0b1111_0000, z.loose()),
            )
        },
    )
}

/// The signed entries of eight rows from `first` on, one per lane.
#[inline(always)]
fn gather<L: Lanes, const LEN: usize, const SECRET: bool>(
    l: L,
    digits: &OddDigits,
    rows: &[[Entry; LEN]],
    first: usize,
) -> [Tight<L>; 2] {
    let mut entries = [l.splat(0); 8];
    let mut negative = [0; 8];
    for (lane, row) in rows[first..].iter().take(8).enumerate() {
        let digit = digits.digit(first + lane);
        entries[lane] = if SECRET {
            lookup(l, row, digit.index)
        } else {
            load(l, &row[digit.index])
        };
        negative[lane] = digit.negative.word();
    }
    let [x0, x1, x2, x3, y0, y1, y2, y3] = l.transpose(entries);
    let y = Loose::from_words(l, [y0, y1, y2, y3]).negate_if(l.opaque(l.load(&negative)));
    [
        Loose::from_words(l, [x0, x1, x2, x3]).tighten(),
        y.tighten(),
    ]
}

#[inline(always)]
fn load<L: Lanes>(lanes: L, &[[x0, x1, x2, x3], [y0, y1, y2, y3]]: &Entry) -> L::Vector {
    lanes.load(&[x0, x1, x2, x3, y0, y1, y2, y3])
}

/// `row[index]`, found by halving the row once per bit of the index: one selection per entry.
#[inline(always)]
fn lookup<L: Lanes, const LEN: usize>(l: L, row: &[Entry; LEN], index: usize) -> L::Vector {
    let mut masks = [l.splat(0); 3];
    for (bit, mask) in masks.iter_mut().enumerate() {
        *mask = spread(l, Mask::from_low_bit((index >> bit) as u64));
    }
    let mut found = l.splat(0);
    for (number, eight) in row.as_chunks::<8>().0.iter().enumerate() {
        let mut left = [l.splat(0); 8];
        for (vector, entry) in left.iter_mut().zip(eight) {
            *vector = load(l, entry);
        }
        for (bit, &mask) in masks.iter().enumerate() {
            for pair in 0..4 >> bit {
                left[pair] = l.select(mask, left[2 * pair + 1], left[2 * pair]);
            }
        }
        found = l.select(spread(l, Mask::equal(number, index / 8)), left[0], found);
    }
    found
}
