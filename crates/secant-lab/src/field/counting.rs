//! A field that counts its operations.

use std::{cell::Cell, fmt, ops::Sub};

use secant_math::{
    Int,
    field::{Field, SingleField},
    word::Mask,
};

use super::{Arithmetic, Element, words};
use crate::log::{Log, step};

/// The operations that the papers price. Additions are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct FieldCounts {
    pub multiplications: u64,
    pub squarings: u64,
    pub inversions: u64,
}

impl Sub for FieldCounts {
    type Output = Self;

    fn sub(self, earlier: Self) -> Self {
        Self {
            multiplications: self.multiplications - earlier.multiplications,
            squarings: self.squarings - earlier.squarings,
            inversions: self.inversions - earlier.inversions,
        }
    }
}

/// As in `1I+2M+1S`.
impl fmt::Display for FieldCounts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms = [
            (self.inversions, 'I'),
            (self.multiplications, 'M'),
            (self.squarings, 'S'),
        ];
        let terms = terms.iter().filter(|term| term.0 > 0);
        let terms: Vec<_> = terms
            .map(|(count, unit)| format!("{count}{unit}"))
            .collect();
        f.pad(&if terms.is_empty() {
            "0".into()
        } else {
            terms.join("+")
        })
    }
}

/// Any [`Arithmetic`] as one of the product's fields, with its operations counted.
#[derive(Clone, Copy)]
pub struct Counting<'a> {
    pub(crate) inner: &'a dyn Arithmetic,
    pub(crate) one: &'a Element,
    pub(crate) counts: &'a Cell<FieldCounts>,
    pub(crate) log: &'a Log,
}

impl Counting<'_> {
    #[inline]
    fn count(&self, counter: impl FnOnce(&mut FieldCounts) -> &mut u64) {
        let mut counts = self.counts.get();
        *counter(&mut counts) += 1;
        self.counts.set(counts);
    }

    pub(crate) fn show(&self, a: &Element) -> String {
        words::hex(&self.inner.decode(a))
    }
}

impl Field for Counting<'_> {
    type Elem = Element;
    type Mask = Mask;

    fn zero(&self) -> Element {
        Element::default()
    }

    fn one(&self) -> Element {
        *self.one
    }

    #[inline]
    fn add(&self, a: &Element, b: &Element) -> Element {
        self.inner.add(a, b)
    }

    #[inline]
    fn sub(&self, a: &Element, b: &Element) -> Element {
        self.inner.sub(a, b)
    }

    fn mul(&self, a: &Element, b: &Element) -> Element {
        self.count(|counts| &mut counts.multiplications);
        let c = self.inner.mul(a, b);
        step!(
            self.log,
            "      M  {} · {} = {}",
            self.show(a),
            self.show(b),
            self.show(&c)
        );
        c
    }

    fn square(&self, a: &Element) -> Element {
        self.count(|counts| &mut counts.squarings);
        let c = self.inner.square(a);
        step!(self.log, "      S  {}² = {}", self.show(a), self.show(&c));
        c
    }

    fn select(&self, mask: Mask, if_set: &Element, if_clear: &Element) -> Element {
        *if mask.is_set_vartime() {
            if_set
        } else {
            if_clear
        }
    }
}

impl SingleField for Counting<'_> {
    fn element(&self, value: &Int) -> Element {
        self.inner.element(&crate::integer::from_int(value))
    }

    fn integer(&self, a: &Element) -> Int {
        crate::integer::to_int(&self.inner.integer(a))
    }

    fn is_zero(&self, a: &Element) -> Mask {
        Mask::from_bool(self.inner.is_zero(a))
    }

    fn invert(&self, a: &Element) -> Element {
        self.count(|counts| &mut counts.inversions);
        let c = self.inner.invert(a);
        step!(self.log, "      I  1/{} = {}", self.show(a), self.show(&c));
        c
    }

    fn invert_vartime(&self, a: &Element) -> Element {
        self.invert(a)
    }
}
