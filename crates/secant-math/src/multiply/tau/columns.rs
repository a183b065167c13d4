//! Each scalar of a column times its own point, by the digits and the bounds of [`super::mul`].

use std::vec::Vec;

use super::recode::{DIGIT_POWER, RegularDigits};
use super::{FROM_ONE, FROM_TAU_MINUS_ONE, Koblitz};
use crate::field::columns::{BLOCK, Choices};
use crate::group::columns::{Affines, Points, Records, View, view};
use crate::multiply::columns::Digits;
use crate::word::Int;

#[cfg(x86_backends)]
pub use super::column_digits::recode_on_lanes;

/// The digits of scalars in [1, n − 1], found one scalar at a time.
pub fn recode_serially(curve: &Koblitz, scalars: &[Int]) -> Digits {
    let count = curve.digit_count();
    let mut digits = Digits::new(scalars.len(), count);
    for (lane, index) in Digits::padded(scalars.len()) {
        let recoded = RegularDigits::new(curve, &scalars[index], count);
        digits.set(lane, |position| recoded.digit(position));
    }
    digits
}

/// k·q for the digits of scalars k and public points q of order n.
pub fn mul<'a>(group: &Affines<'a>, curve: &Koblitz, digits: &Digits, q: View) -> Points<'a> {
    let count = curve.digit_count();
    let table = table(group, curve, q);
    let lanes = (group.blocks(q) * BLOCK) as u32;
    // A public digit fetches one record, which is much less to read than a whole table.
    let records = group
        .field
        .is_public()
        .then(|| Records::of(group, view(&table)));
    let entry = |position| match &records {
        Some(records) => records.pick_vartime(group, digits.at(position), |lane, index| {
            index * lanes + lane as u32
        }),
        None => group.pick::<8>(digits.at(position), view(&table)),
    };

    let mut sums = group.sums(entry(count - 1));
    for position in (0..count - 1).rev() {
        sums.points = frobenius(group, view(&sums.points), DIGIT_POWER);
        if count - position <= curve.safe_run() {
            sums.points = group.add_distinct(view(&sums.points), view(&entry(position)));
        } else {
            group.add(&mut sums, view(&entry(position)));
        }
    }
    sums.points
}

fn frobenius<'a>(group: &Affines<'a>, p: View, power: usize) -> Points<'a> {
    p.map(|axis| group.field.squarings(axis, power))
}

/// The column α·q for each digit α, end to end.
fn table<'a>(group: &Affines<'a>, curve: &Koblitz, q: View) -> Points<'a> {
    let signed = |negate: bool, p: View| {
        let signs = std::vec![Choices([u8::from(negate) * Choices::SET; _]); group.blocks(p)];
        group.negate_if(&signs, group.repeat(p, 1))
    };
    let mut columns: Vec<_> = (0..8).map(|_| group.repeat(q, 1)).collect();
    for (source, recipes) in [
        (0, &FROM_ONE[..]),
        (FROM_ONE[0].index, &FROM_TAU_MINUS_ONE[..]),
    ] {
        for recipe in recipes {
            let image = frobenius(group, view(&columns[source]), recipe.power);
            let [negate_image, negate_q] = recipe.negations(curve);
            columns[recipe.index] = group.add_distinct(
                view(&signed(negate_image, view(&image))),
                view(&signed(negate_q, q)),
            );
        }
    }
    group.join(columns.iter().map(view))
}
