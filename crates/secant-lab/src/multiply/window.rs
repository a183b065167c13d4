//! The loops of the multiplication methods, over any of the product's groups.

use secant_math::group::Group;

use crate::curve::Points;

/// Σ 2^i·`terms(i)` for i below `len`, from the top. A run of doublings is one call, so that a
/// group can share work between them.
pub fn double_and_add<G: Group, Terms: IntoIterator<Item = G::Entry>>(
    group: &G,
    len: usize,
    terms: impl Fn(usize) -> Terms,
) -> G::Point {
    let (mut sum, mut position) = (group.identity(), len);
    for i in (0..len).rev() {
        for term in terms(i) {
            group.double(&mut sum, position - i);
            group.add_vartime(&mut sum, &term);
            position = i;
        }
    }
    group.double(&mut sum, position);
    sum
}

/// The multiple that a digit stands for in a table of P, 3P, 5P and so on. The digit 0 has none.
/// A negative digit takes the entry of its absolute value (errata H7).
pub fn odd_multiple<G: Points>(group: &G, table: &[G::Point], digit: i32) -> Option<G::Point> {
    (digit != 0).then(|| group.signed(digit < 0, &table[digit.unsigned_abs() as usize / 2]))
}

/// Σ 2^i·`digits[i]`·P, for digits that are zero or odd: Hankerson's algorithms 11, 13 and 14, and
/// every sliding window.
pub fn horner<G: Points>(group: &G, digits: &[i32], table: &[G::Point]) -> G::Point {
    double_and_add(group, digits.len(), |i| {
        odd_multiple(group, table, digits[i])
    })
}

/// Σ digit·point with no doubling, by gathering the points of each digit from `largest` down:
/// algorithm 16. Its second addition often has equal operands (errata H9).
pub fn gather<G: Points>(group: &G, largest: u32, terms: &[(i32, &G::Point)]) -> G::Point {
    let (mut a, mut b) = (group.identity(), group.identity());
    for j in (1..=largest).rev() {
        for &(digit, point) in terms.iter().filter(|term| term.0.unsigned_abs() == j) {
            group.add(&mut b, &group.signed(digit < 0, point));
        }
        group.add(&mut a, &b);
    }
    a
}

/// P, 2^`step`·P, 2^(2·`step`)·P and so on.
pub fn powers<G: Points>(group: &G, p: &G::Point, step: usize, len: usize) -> Vec<G::Point> {
    let mut powers = vec![*p];
    (1..len).for_each(|i| powers.push(group.doubled(&powers[i - 1], step)));
    powers
}

/// The sum of every subset of `teeth` but the empty one. Entry s − 1 is for the bits of s.
pub fn subset_sums<G: Points>(group: &G, teeth: &[G::Point]) -> Vec<G::Point> {
    let mut sums = Vec::new();
    for tooth in teeth {
        let earlier = sums.len();
        sums.push(*tooth);
        (0..earlier).for_each(|i| sums.push(group.sum(&sums[i], tooth)));
    }
    sums
}
