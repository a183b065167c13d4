//! A secret scalar times a fixed point, by one table row per digit and no doubling.

use super::OddDigits;
use crate::field::prime::Modulus;
use crate::group::Group;
use crate::word::Int;

/// k·G, for k in [1, n − 1]. Row i of `rows` holds the odd multiples of 2^(w·i)·G, where
/// `LEN` = 2^(w − 1).
///
/// The digits below i add up to an odd number under 2^(w·i) in absolute value. So that sum is not
/// 0, and it differs from the next term by an odd number under 2^(w·(i + 1)), which is at most n
/// except in the last row. Only that row needs the complete formula.
pub fn mul<G: Group, const LEN: usize>(
    group: &G,
    order: &Modulus,
    k: &Int,
    rows: &[[G::Entry; LEN]],
) -> G::Point {
    sum_rows(group, order, k, rows, |row, index| group.lookup(row, index))
}

/// As [`mul`], for a public k.
pub fn mul_vartime<G: Group, const LEN: usize>(
    group: &G,
    order: &Modulus,
    k: &Int,
    rows: &[[G::Entry; LEN]],
) -> G::Point {
    sum_rows(group, order, k, rows, |row, index| row[index])
}

fn sum_rows<G: Group, const LEN: usize>(
    group: &G,
    order: &Modulus,
    k: &Int,
    rows: &[[G::Entry; LEN]],
    read: impl Fn(&[G::Entry; LEN], usize) -> G::Entry,
) -> G::Point {
    let digits = OddDigits::new(k, order, LEN);
    debug_assert_eq!(digits.count(), rows.len());
    let entry = |position: usize| {
        let digit = digits.digit(position);
        group.negate_if(digit.negative, &read(&rows[position], digit.index))
    };

    let last = rows.len() - 1;
    let mut sum = group.lift(&entry(0));
    for position in 1..last {
        group.add_distinct(&mut sum, &entry(position));
    }
    group.add(&mut sum, &entry(last));
    sum
}
