//! Closer bounds, from writing a number as a sum of its unknowns.
//!
//! Intervals alone forget that a carry and the limb it left belong together. In the sum they cancel, so that a top
//! limb gets the bound of the whole value.

use std::collections::BTreeMap;

use num_bigint::{BigInt, Sign};

use super::algebra::{Algebra, Expression, Interval, Node, Radix};

/// The bits of a coefficient after its point. A quotient that needs more counts as an unknown.
const POINT: u32 = 2048;

/// The coefficient of each unknown and constant.
pub(super) struct Form(BTreeMap<Node, BigInt>);

impl Algebra {
    /// `sign` times the number that has these limbs.
    pub fn form(&self, sign: i8, limbs: &[Node], radix: Radix) -> Form {
        let (mut pending, mut form) = (BTreeMap::<Node, BigInt>::new(), BTreeMap::new());
        for (index, &limb) in (0..).zip(limbs) {
            *pending.entry(limb).or_default() += BigInt::from(sign) << (POINT + radix.place(index));
        }
        while let Some((node, factor)) = pending.pop_last() {
            let Some(zeros) = factor.trailing_zeros() else {
                continue;
            };
            let mut add = |operand, factor: BigInt| *pending.entry(operand).or_default() += factor;
            match self.of(node).expression {
                Expression::Sum(a, b) => {
                    add(a, factor.clone());
                    add(b, factor);
                }
                Expression::Difference(a, b) => {
                    add(a, factor.clone());
                    add(b, -factor);
                }
                Expression::Multiple(a, times) => add(a, factor * times),
                Expression::Quotient(a, bits) if zeros >= bits.into() => add(a, factor >> bits),
                Expression::Top(value, radix) if zeros >= radix.place(node - value - 1).into() => {
                    let unit = factor >> radix.place(node - value - 1);
                    add(value, unit.clone());
                    for limb in value + 1..node {
                        add(limb, -(&unit << radix.place(limb - value - 1)));
                    }
                }
                _ => drop(form.insert(node, factor)),
            }
        }
        Form(form)
    }

    pub fn form_of(&self, node: Node) -> Form {
        self.form(1, &[node], Radix(1, 1))
    }

    /// The most that a form can be, before its point is dropped.
    fn scaled_most(&self, Form(form): &Form, sign: Sign) -> BigInt {
        let terms = form.iter().map(|(node, factor)| {
            let (is_upper, Interval(least, most)) = (factor.sign() == sign, self.interval(*node));
            match self.values.get(node) {
                Some(ends) => factor * &ends[usize::from(is_upper)],
                None => factor * if is_upper { most } else { least },
            }
        });
        BigInt::from_biguint(sign, 1u8.into()) * terms.sum::<BigInt>()
    }

    /// The most that an integer can be, where none of the `given` forms is negative.
    pub fn most(&self, form: &Form, given: &[Form]) -> BigInt {
        // Adding a multiple of a given form makes it no smaller, and may cancel its unknowns.
        let with_given = given.iter().filter_map(|Form(other)| {
            let (weight, times) = other.iter().find_map(|(node, theirs)| {
                let ours = form
                    .0
                    .get(node)
                    .filter(|_| self.as_constant(*node).is_none())?;
                (ours.sign() != theirs.sign()).then(|| (theirs.magnitude(), ours.magnitude()))
            })?;
            let [weight, times] = [weight, times].map(|each| BigInt::from(each.clone()));
            let mut sum = BTreeMap::from_iter(
                form.0
                    .iter()
                    .map(|(&node, factor)| (node, factor * &weight)),
            );
            for (&node, factor) in other {
                *sum.entry(node).or_default() += factor * &times;
            }
            // This rounds towards 0, which is never below the floor.
            Some(self.scaled_most(&Form(sum), Sign::Plus) / weight)
        });
        with_given.fold(self.scaled_most(form, Sign::Plus), BigInt::min) >> POINT
    }

    /// The interval of a node, once its form has been asked too.
    pub fn narrowed(&mut self, node: Node) -> Interval {
        if !std::mem::replace(&mut self.facts[node as usize].is_narrowed, true) {
            let form = self.form_of(node);
            let [below, most] = [Sign::Minus, Sign::Plus].map(|sign| {
                i128::try_from(self.scaled_most(&form, sign) >> POINT).unwrap_or(i128::MAX)
            });
            self.restrict(node, Interval(-below, most));
        }
        self.interval(node)
    }
}
