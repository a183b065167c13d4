//! Scalars times fixed points, by the digits and the argument of
//! [`comb::mul`](crate::multiply::comb::mul): only the last row can meet an exception.

use std::vec::Vec;

use super::Digits;
use crate::field::columns::{BLOCK, Line, TABLE_BLOCKS};
use crate::field::prime::Modulus;
use crate::group::columns::{Affines, Points, Records, View, view};
use crate::multiply::OddDigits;
use crate::word::Int;

/// Building a table works on about this many points at a time, which keeps them in the cache.
const POINTS_AT_ONCE: usize = 2048;

/// For each of some public points, rows of the odd multiples of 2^(w·i) times that point.
pub struct Rows {
    records: Records,
    /// The entries in a row, 2^(w − 1).
    len: usize,
    row_count: usize,
}

impl Rows {
    /// The rows of the first `count` points of a column, whose order exceeds 2·`len`.
    pub fn new_vartime(
        group: &Affines,
        (points, count): (View, usize),
        len: usize,
        row_count: usize,
    ) -> Self {
        let mut bases = Records::new(group, count * row_count);
        let mut base = group.repeat(points, 1);
        for row in 0..row_count {
            bases.scatter(view(&base), (0..count).map(|point| point * row_count + row));
            if row + 1 < row_count {
                base = group.doublings(view(&base), len.ilog2() as usize + 1);
            }
        }

        let mut records = Records::new(group, count * row_count * len);
        let all: Vec<u32> = (0..(count * row_count) as u32).collect();
        for rows in all.chunks((POINTS_AT_ONCE / len).max(BLOCK)) {
            let mut padded = rows.to_vec();
            padded.resize(rows.len().next_multiple_of(BLOCK), 0);
            let table = group.odd_multiples(view(&bases.gather_vartime(group, &padded)), len);
            let blocks = padded.len() / BLOCK;
            for entry in 0..len {
                let column = group.part(view(&table), entry * blocks..(entry + 1) * blocks);
                records.scatter(column, rows.iter().map(|&row| row as usize * len + entry));
            }
        }
        Self {
            records,
            len,
            row_count,
        }
    }

    /// The rows for each point.
    pub fn row_count(&self) -> usize {
        self.row_count
    }

    /// Each public scalar in [1, n − 1] times the point whose number `owner` gives.
    pub fn mul_vartime<'a>(
        &self,
        group: &Affines<'a>,
        order: &Modulus,
        scalars: &[Int],
        owner: &dyn Fn(usize) -> usize,
    ) -> Points<'a> {
        let rows = order.bits().div_ceil(self.len.ilog2() as usize + 1);
        let digits = Digits::odd(scalars, rows, &|k| OddDigits::new(k, order, self.len));
        let start_of = |(_, index)| (owner(index) * self.row_count * self.len) as u32;
        let starts: Vec<_> = Digits::padded(scalars.len()).map(start_of).collect();
        sum_rows(group, rows, &|row| {
            let place = |lane: usize, index| starts[lane] + (row * self.len) as u32 + index;
            self.records.pick_vartime(group, digits.at(row), place)
        })
    }

    /// Fills `terms` with one entry of each row of the first point. They add up to a public k in
    /// [1, n − 1] times that point. The rows must fill whole blocks.
    pub fn terms_vartime(
        &self,
        group: &Affines,
        order: &Modulus,
        k: &Int,
        terms: [&mut [Line]; 2],
    ) {
        let digits = OddDigits::new(k, order, self.len).stretched(self.row_count);
        let places = (0..self.row_count).map(|row| {
            let digit = digits.digit(row);
            (row * self.len + digit.index) as u32
                | (digit.negative.wide() as u32 & Records::NEGATED)
        });
        (self.records).gather_into_vartime(group, &places.collect::<Vec<_>>(), terms);
    }
}

/// The rows of one point as columns, which can be read without showing the index.
pub struct SecretRows([Vec<Line>; 2]);

impl SecretRows {
    /// Six bits per addition.
    const LEN: usize = TABLE_BLOCKS * BLOCK;
    const WIDTH: usize = Self::LEN.ilog2() as usize + 1;

    /// The rows of the first point of a column.
    pub fn new_vartime(group: &Affines, order: &Modulus, point: View) -> Self {
        let row_count = order.bits().div_ceil(Self::WIDTH);
        let rows = Rows::new_vartime(group, (point, 1), Self::LEN, row_count);
        let all: Vec<u32> = (0..(row_count * Self::LEN) as u32).collect();
        Self(
            rows.records
                .gather_vartime(group, &all)
                .map(|axis| axis.to_vec()),
        )
    }

    /// Each scalar in [1, n − 1] times the point.
    pub fn mul<'a>(&self, group: &Affines<'a>, order: &Modulus, scalars: &[Int]) -> Points<'a> {
        let recode = |k: &Int| OddDigits::new(k, order, Self::LEN);
        let digits = Digits::odd(scalars, order.bits().div_ceil(Self::WIDTH), &recode);
        let (all, blocks) = (self.0.each_ref().map(Vec::as_slice), Self::LEN / BLOCK);
        sum_rows(group, digits.positions(), &|row| {
            let table = group.part(all, row * blocks..(row + 1) * blocks);
            let entries = table.map(|axis| group.field.look_up(digits.at(row), axis));
            group.negate_if(digits.at(row), entries)
        })
    }
}

/// The sum of two or more rows' entries.
fn sum_rows<'a>(
    group: &Affines<'a>,
    rows: usize,
    entry: &dyn Fn(usize) -> Points<'a>,
) -> Points<'a> {
    let mut sum = entry(0);
    for row in 1..rows - 1 {
        sum = group.add_distinct(view(&sum), view(&entry(row)));
    }
    let mut sums = group.sums(sum);
    group.add(&mut sums, view(&entry(rows - 1)));
    sums.points
}
