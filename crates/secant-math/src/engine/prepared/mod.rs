//! Verification under a key that has a table (Antipa, Brown, Gallant, Lambert, Struik and Vanstone,
//! "Accelerated verification of ECDSA signatures", 2005, Case 2, and larger tables of its kind).
//!
//! The table lies in bytes that the caller owns. Its entries have the form that all scalar back
//! ends share.

#[cfg(feature = "std")]
pub mod lanes;
mod plan;

pub use plan::Plan;

use super::dispatch::with_engine;
use super::ecdsa::quotients_vartime;
use super::nonce_point::{Equation, Known};
use super::{Affine, Domain};
use crate::group::Group;
#[cfg(feature = "half-size")]
use crate::multiply::Fraction;
use crate::multiply::spaced::{Shape, SpacedTerm, each_spaced_entry_vartime, spaced_sum_vartime};
use crate::word::{Int, Stored};
use plan::{GENERATOR_SPAN, HOLDS_GENERATOR};

/// A filled table.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Table<'a> {
    pub plan: &'a Plan,
    pub bytes: &'a [u8],
}

/// The scalars of u₁·G + u₂·Q, and perhaps a third term −v·R.
pub(super) struct Scalars<'a> {
    pub of_generator: &'a Int,
    pub of_key: &'a Int,
    pub key_is_negative: bool,
    pub minus: Option<(&'a Int, &'a Affine)>,
}

#[cfg(feature = "half-size")]
impl<'a> Scalars<'a> {
    /// (v·u₁)G ± uQ − vR.
    pub(super) fn scaled(scaled: &'a Int, fraction: &'a Fraction, point: &'a Affine) -> Self {
        Self {
            of_generator: scaled,
            of_key: &fraction.numerator,
            key_is_negative: fraction.negative,
            minus: Some((&fraction.denominator, point)),
        }
    }
}

/// Fills the first [`Plan::size`] bytes with the table of `key`.
pub fn fill_vartime(domain: &Domain, key: &Affine, plan: &Plan, bytes: &mut [u8]) {
    #[cfg(feature = "std")]
    domain.hasten_tables();
    let (of_key, rest) = bytes[..plan.size()].split_at_mut(plan.key_size());
    with_engine!(domain, |engine| {
        engine.fill_spaced_vartime(key, (plan.span, plan.key), of_key);
        if HOLDS_GENERATOR {
            engine.fill_spaced_vartime(domain.generator(), (plan.span, plan.generator), rest);
        }
    });
}

impl Table<'_> {
    /// [`Equation::holds_vartime`] for the key of this table.
    pub fn holds_vartime(
        &self,
        domain: &Domain,
        key: &Affine,
        equation: &Equation,
        known: &Known,
    ) -> bool {
        #[cfg(feature = "half-size")]
        match (
            self.verdict_by_thirds_vartime(domain, equation, known),
            known,
        ) {
            (Some(verdict), Known::Point(_)) | (Some(verdict @ true), _) => return verdict,
            _ => {}
        }
        let [u1, u2] = quotients_vartime(domain, [equation.e, equation.r], equation.s);
        let scalars = Scalars {
            of_generator: &u1,
            of_key: &u2,
            key_is_negative: false,
            minus: None,
        };
        let goal = match known {
            Known::Point(point) => Goal::Point(point),
            _ => Goal::Residue(equation.r),
        };
        self.reaches_vartime(domain, &scalars, goal)
            .unwrap_or_else(|| equation.holds_vartime(domain, key, known))
    }

    /// Case 2: with u₂ = ±u/v, where v has a third of the bits and u two thirds, two rows cover u.
    #[cfg(feature = "half-size")]
    fn verdict_by_thirds_vartime(
        &self,
        domain: &Domain,
        equation: &Equation,
        known: &Known,
    ) -> Option<bool> {
        let point = match known {
            _ if !self.plan.is_by_thirds() => return None,
            Known::Nothing => return None,
            Known::Hint(hint) => equation.cheap_point_vartime(domain, *hint)?()?,
            Known::Point(point) => *point,
        };
        let (scaled, fraction) = self.by_thirds_vartime(domain, equation);
        let scalars = Scalars::scaled(&scaled, &fraction, &point);
        self.reaches_vartime(domain, &scalars, Goal::Identity)
    }

    #[cfg(feature = "half-size")]
    pub(super) fn by_thirds_vartime(
        &self,
        domain: &Domain,
        equation: &Equation,
    ) -> (Int, Fraction) {
        equation.scaled_vartime(domain, 2 * self.plan.span)
    }

    fn reaches_vartime(&self, domain: &Domain, scalars: &Scalars, goal: Goal) -> Option<bool> {
        with_engine!(domain, |engine| engine
            .spaced_sum_reaches_vartime(self, scalars, goal))
    }

    /// The sum. `generator_rows` is the comb of a build with `std`, and `of_point` holds the odd
    /// multiples of R.
    pub(super) fn sum_vartime<G: Group<Entry = [C; 2]>, C: Stored + Copy, const LEN: usize>(
        &self,
        group: &G,
        scalars: &Scalars,
        generator_rows: &[[G::Entry; LEN]],
        of_point: &[G::Entry],
    ) -> G::Point {
        let plan = self.plan;
        let (of_key, of_generator) = self.bytes.split_at(plan.key_size());
        let read = |bytes: &[u8], shape: Shape, row, index| {
            let entry = &bytes[(row * shape.len + index) * plan.entry_size..][..plan.entry_size];
            let (x, y) = entry.split_at(plan.entry_size / 2);
            [C::read(x), C::read(y)]
        };
        let terms = [
            SpacedTerm {
                scalar: scalars.of_generator,
                negative: false,
                shape: plan.generator,
                entry: &|row, index| match HOLDS_GENERATOR {
                    true => read(of_generator, plan.generator, row, index),
                    false => generator_rows[row * plan.span / GENERATOR_SPAN][index],
                },
            },
            SpacedTerm {
                scalar: scalars.of_key,
                negative: scalars.key_is_negative,
                shape: plan.key,
                entry: &|row, index| read(of_key, plan.key, row, index),
            },
            SpacedTerm {
                scalar: scalars.minus.map_or(&Int::ZERO, |(v, _)| v),
                negative: true,
                shape: Shape {
                    rows: 1,
                    len: of_point.len(),
                },
                entry: &|_, index| of_point[index],
            },
        ];
        let count = if scalars.minus.is_some() { 3 } else { 2 };
        spaced_sum_vartime(group, plan.span, &terms[..count])
    }
}

/// What a sum is compared with.
#[derive(Clone, Copy)]
pub(super) enum Goal<'a> {
    /// Any point whose x is this modulo n.
    Residue(&'a Int),
    Point(&'a Affine),
    #[cfg_attr(not(feature = "half-size"), expect(dead_code))]
    Identity,
}

/// Writes the table of `point` to `bytes`, which is just long enough.
pub(super) fn fill_with_vartime<G: Group<Entry = [C; 2]>, C: Stored + Copy>(
    group: &G,
    point: &G::Entry,
    (span, shape): (usize, Shape),
    to_entry: &dyn Fn(&G::Point) -> G::Entry,
    bytes: &mut [u8],
) {
    let mut places = bytes.chunks_exact_mut(bytes.len() / (2 * shape.rows * shape.len));
    each_spaced_entry_vartime(group, point, (span, shape), to_entry, &mut |entry| {
        for (coordinate, place) in entry.iter().zip(&mut places) {
            coordinate.write(place);
        }
    });
}
