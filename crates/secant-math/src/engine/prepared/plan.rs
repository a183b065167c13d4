//! The best table for a key within a given size.

use crate::engine::Domain;
use crate::engine::domain::FieldData;
use crate::engine::prime::ROW_LEN;
use crate::multiply::spaced::{MAX_ROW_LEN, Shape};
use crate::word::WORD_BITS;

/// Without `std` a curve has no table, so each key's holds the generator's rows too.
pub(super) const HOLDS_GENERATOR: bool = cfg!(not(feature = "std"));
/// The bits between the rows of the generator's comb. Every span is a multiple.
pub(super) const GENERATOR_SPAN: usize = ROW_LEN.ilog2() as usize + 1;
/// Smaller curves have nothing to gain.
const LEAST_ORDER_BITS: usize = 32;

/// The shape of a table.
#[derive(Clone, Copy)]
#[cfg_attr(test, derive(Debug))]
pub struct Plan {
    /// The bits between rows.
    pub(super) span: usize,
    pub(super) key: Shape,
    pub(super) generator: Shape,
    pub(super) entry_size: usize,
}

impl Plan {
    /// The smallest table: the key and one more point. `None` on a toy curve.
    pub fn least(domain: &Domain) -> Option<Self> {
        let bits = domain.order_bits();
        let parts = if cfg!(feature = "half-size") { 3 } else { 2 };
        let span = bits.div_ceil(parts).next_multiple_of(GENERATOR_SPAN);
        let mut plan = (bits >= LEAST_ORDER_BITS).then(|| Self::new(domain, span, 1))?;
        plan.key.rows = 2;
        Some(plan)
    }

    /// The fastest table of at most `size` bytes, if there is one.
    pub fn within(domain: &Domain, size: usize) -> Option<Self> {
        let (least, bits) = (Self::least(domain)?, domain.order_bits());
        let spans = (GENERATOR_SPAN..=bits.div_ceil(3).next_multiple_of(GENERATOR_SPAN))
            .step_by(GENERATOR_SPAN);
        let plans = spans.flat_map(|span| {
            (0..=MAX_ROW_LEN.ilog2()).map(move |log| Self::new(domain, span, 1 << log))
        });
        // A doubling costs about three quarters of an addition.
        let additions = |shape: Shape| bits / (shape.len.ilog2() as usize + 3);
        let cost =
            |plan: &Self| 3 * plan.span + 4 * (additions(plan.key) + additions(plan.generator));
        let best = plans.filter(|plan| plan.size() <= size).min_by_key(cost);
        best.or((least.size() <= size).then_some(least))
    }

    fn new(domain: &Domain, span: usize, len: usize) -> Self {
        let rows = domain.order_bits().div_ceil(span);
        let coordinate_bits = match &domain.field {
            FieldData::Prime(p) => p.limbs() * WORD_BITS,
            #[cfg(feature = "binary")]
            FieldData::Binary(polynomial, _) => polynomial.words() * 64,
        };
        Self {
            span,
            key: Shape { rows, len },
            generator: Shape {
                rows,
                len: if HOLDS_GENERATOR { len } else { ROW_LEN },
            },
            entry_size: 2 * coordinate_bits / 8,
        }
    }

    /// The bytes of the table.
    pub fn size(&self) -> usize {
        let of_generator = self.generator.rows * self.generator.len * self.entry_size;
        self.key_size() + if HOLDS_GENERATOR { of_generator } else { 0 }
    }

    /// The doublings that are left for a signature whose R is not known.
    pub(in crate::engine) fn doublings(&self) -> usize {
        self.span * (1 + self.generator.rows - self.key.rows)
    }

    pub(super) fn key_size(&self) -> usize {
        self.key.rows * self.key.len * self.entry_size
    }

    /// Whether the key's rows cover only two thirds of a scalar.
    #[cfg(feature = "half-size")]
    pub(super) fn is_by_thirds(&self) -> bool {
        self.key.rows < self.generator.rows
    }
}
