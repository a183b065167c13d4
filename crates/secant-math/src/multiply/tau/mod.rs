//! Koblitz curves, where the Frobenius map replaces doubling (Solinas, "Efficient arithmetic on
//! Koblitz curves", 2000). `docs/koblitz.md` derives the methods and their bounds.
//!
//! Here τ is the Frobenius map for a = 1 and its negative for a = 0, so that τ² = τ − 2 on both.
//! Scalars are reduced modulo δ, which holds only for points of order n.

#[cfg(x86_backends)]
mod column_digits;
#[cfg(feature = "std")]
pub mod columns;
mod recode;
mod reduce;
#[cfg(x86_backends)]
pub mod spread;

#[cfg(all(any(test, feature = "oracle"), x86_backends))]
pub use recode::regular_digit_values;
pub use reduce::Koblitz;

use crate::field::binary::BinaryField;
use crate::group::Group;
use crate::group::lambda::{Lambda, LambdaPoint, add_incomplete};
use crate::word::{Int, Mask};
use recode::{DIGIT_POWER, RegularDigits};

/// The digit α = ±τ^`power`·β ± 1, where β is 1 or the digit τ − 1.
#[derive(Clone, Copy)]
struct Recipe {
    /// Where α stands in the table.
    index: usize,
    power: usize,
    negate_image: bool,
    subtract_one: bool,
}

const fn recipe(index: usize, sign: i8, power: usize, one: i8) -> Recipe {
    Recipe {
        index,
        power,
        negate_image: sign < 0,
        subtract_one: one < 0,
    }
}

/// No two operands are equal or opposite for n > 23, the largest norm of a sum or difference.
const FROM_ONE: [Recipe; 4] = [
    recipe(2, 1, 1, -1),
    recipe(3, 1, 1, 1),
    recipe(1, 1, 2, -1),
    recipe(7, 1, 4, -1),
];
const FROM_TAU_MINUS_ONE: [Recipe; 3] = [
    recipe(5, -1, 2, -1),
    recipe(6, -1, 2, 1),
    recipe(4, -1, 3, 1),
];

impl Recipe {
    /// Whether to negate each of the two points to add: the Frobenius power of β·q, and q.
    fn negations(&self, curve: &Koblitz) -> [bool; 2] {
        let negate_image = self.negate_image != curve.flips_sign(self.power);
        [negate_image, self.subtract_one]
    }
}

/// α·q for each digit α.
fn table<F: BinaryField>(
    group: &Lambda<F>,
    curve: &Koblitz,
    q: &LambdaPoint<F>,
) -> [[F::Packed; 2]; 8] {
    let signed = |negate, p: &LambdaPoint<F>| if negate { group.negated(p) } else { *p };
    let mut points = [*q; 8];
    for (source, recipes) in [
        (0, &FROM_ONE[..]),
        (FROM_ONE[0].index, &FROM_TAU_MINUS_ONE[..]),
    ] {
        let (mut image, mut power) = (points[source], 0);
        for recipe in recipes {
            group.frobenius(&mut image, recipe.power - power);
            power = recipe.power;
            let [negate_image, negate_q] = recipe.negations(curve);
            let mut sum = signed(negate_image, &image);
            add_incomplete(&group.field, &mut sum, &signed(negate_q, q));
            points[recipe.index] = sum;
        }
    }
    group.to_entries(&points, points.len())
}

/// k·q for k in [1, n − 1], by Horner's rule over a regular expansion.
pub fn mul<F: BinaryField>(
    group: &Lambda<F>,
    curve: &Koblitz,
    k: &Int,
    q: &LambdaPoint<F>,
) -> LambdaPoint<F> {
    let table = table(group, curve, q);
    let count = curve.digit_count();
    let digits = RegularDigits::new(curve, k, count);
    let entry = |position| {
        let digit = digits.digit(position);
        group.negate_if(digit.negative, &group.lookup(&table, digit.index))
    };
    let mut sum = group.lift(&entry(count - 1));
    for position in (0..count - 1).rev() {
        let entry = entry(position);
        group.frobenius(&mut sum, DIGIT_POWER);
        if count - position <= curve.safe_run() {
            group.add_distinct(&mut sum, &entry);
        } else {
            group.add(&mut sum, &entry);
        }
    }
    sum
}

/// k·q for k in [1, n − 1], by the width-5 τ-adic non-adjacent form.
pub fn mul_vartime<F: BinaryField>(
    group: &Lambda<F>,
    curve: &Koblitz,
    k: &Int,
    q: &LambdaPoint<F>,
) -> LambdaPoint<F> {
    let table = table(group, curve, q);
    let mut digits = [(0, 0); recode::MAX_DIGITS];
    let count = recode::tnaf_vartime(curve, k, &mut digits);
    let (mut sum, mut above) = (None, 0);
    for &(position, digit) in digits[..count].iter().rev() {
        let position = usize::from(position);
        let negate = Mask::from_bool((digit < 0) != curve.flips_sign(position));
        let entry = group.negate_if(negate, &table[usize::from(digit.unsigned_abs() / 2)]);
        match &mut sum {
            None => sum = Some(group.lift(&entry)),
            Some(sum) => {
                group.frobenius(sum, above - position);
                group.add_vartime(sum, &entry);
            }
        }
        above = position;
    }
    // The reduced scalar is odd, so its lowest digit stands at position 0.
    sum.unwrap_or(group.identity())
}
