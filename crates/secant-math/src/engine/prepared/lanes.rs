//! A key's table for eight lanes. Verification adds one entry from each row of the key and of the
//! generator, eight at a time, and has no doubling.

use crate::engine::batch::{Batch, LEAST_ORDER_BITS, whole_blocks_of_rows};
use crate::engine::ecdsa::quotients_vartime;
use crate::engine::nonce_point::{Equation, Known};
use crate::engine::{Affine, Domain};
use crate::field::bulk::{BLOCK, Line};
use crate::group::bulk::view;
use crate::multiply::bulk::comb::Rows;

/// The most entries in a row.
const MAX_ROW_LEN: usize = 128;

/// The rows, with the back end whose form they have.
pub struct LaneTable {
    rows: Rows,
    cpu: crate::arch::Cpu,
    size: usize,
}

impl LaneTable {
    /// The fastest table of at most `size` bytes, if the active back end has lanes and one fits.
    pub fn new_vartime(domain: &Domain, key: &Affine, size: usize) -> Option<Self> {
        Self::on_vartime(Batch::new(domain), key, size)
    }

    pub(in crate::engine) fn on_vartime(batch: Batch, key: &Affine, size: usize) -> Option<Self> {
        let (domain, mut table) = (batch.domain, None);
        if !batch.has_lanes() || domain.order_bits() < LEAST_ORDER_BITS {
            return None;
        }
        batch.with_columns_vartime(&mut |bulk| {
            let entry_size = 2 * bulk.group.field.layout().words * size_of::<u64>();
            let size_of = |len| whole_blocks_of_rows(domain, len) * len * entry_size;
            let lens = (0..=MAX_ROW_LEN.ilog2()).map(|log| 1 << log);
            let best = (lens.skip(1).filter(|&len| size_of(len) <= size))
                .min_by_key(|&len| whole_blocks_of_rows(domain, len));
            table = best.filter(|_| bulk.is_lanewise()).map(|len| {
                let (key, count) = (bulk.load(1, &|_| key), whole_blocks_of_rows(domain, len));
                bulk.generator_rows();
                Self {
                    rows: Rows::new_vartime(&bulk.group, (view(&key), 1), len, count),
                    cpu: batch.cpu,
                    size: size_of(len),
                }
            });
        });
        table
    }

    /// The bytes of the table.
    pub fn size(&self) -> usize {
        self.size
    }

    /// [`Equation::holds_vartime`] for the key of this table.
    pub fn holds_vartime(
        &self,
        domain: &Domain,
        key: &Affine,
        equation: &Equation,
        known: &Known,
    ) -> bool {
        // ECDSA* also needs the y of the sum, which the lanes leave without its sign.
        let verdict = match known {
            Known::Point(_) => None,
            _ => self.verdict_vartime(domain, equation),
        };
        verdict.unwrap_or_else(|| equation.holds_vartime(domain, key, known))
    }

    /// `None` if u₁ is 0, or if two operands met, as they do when the sum is the identity.
    pub(in crate::engine) fn verdict_vartime(
        &self,
        domain: &Domain,
        equation: &Equation,
    ) -> Option<bool> {
        let [u1, u2] = quotients_vartime(domain, [equation.e, equation.r], equation.s);
        if u1.is_zero().is_set_vartime() {
            return None;
        }
        let (batch, mut verdict) = (Batch::new(domain), None);
        let batch = Batch {
            cpu: self.cpu,
            ..batch
        };
        batch.with_columns_vartime(&mut |bulk| {
            let (group, of_generator) = (&bulk.group, bulk.generator_rows());
            let lines = |rows: &Rows| rows.row_count() / BLOCK * group.field.layout().words;
            let (split, len) = (lines(of_generator), lines(of_generator) + lines(&self.rows));
            let mut both = std::vec![Line::default(); 2 * len];
            let (x, y) = both.split_at_mut(len);
            of_generator.terms_vartime(group, &domain.n, &u1, [&mut x[..split], &mut y[..split]]);
            (self.rows).terms_vartime(group, &domain.n, &u2, [&mut x[split..], &mut y[split..]]);
            verdict = bulk.engine.total_has_x_vartime([x, y], equation.r);
        });
        verdict
    }
}
