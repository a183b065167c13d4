//! A point's table for lanes. A sum adds one entry from each row of the point and of the generator,
//! eight at a time, and has no doubling.

use secant_math::Int;
use secant_math::curve::{Affine, Domain};
use secant_math::engine::Backend;
use secant_math::field::columns::{BLOCK, Line};
use secant_math::group::columns::view;
use secant_math::multiply::columns::comb::Rows;

use super::curve::whole_blocks_of_rows;
use super::planner::{LEAST_ORDER_BITS, Planner};

/// The most entries in a row.
const MAX_ROW_LEN: usize = 128;

/// The rows, with the back end whose form they have.
pub struct LaneTable {
    rows: Rows,
    backend: &'static dyn Backend,
    size: usize,
}

impl LaneTable {
    /// The fastest table of at most `size` bytes, if the back end has lanes and one fits.
    pub fn new_vartime(planner: &Planner, point: &Affine, size: usize) -> Option<Self> {
        let (domain, mut table) = (planner.domain, None);
        if !planner.has_lanes() || domain.order_bits() < LEAST_ORDER_BITS {
            return None;
        }
        planner.with_columns_vartime(&mut |columns| {
            let entry_size = 2 * columns.group.field.layout().words * size_of::<u64>();
            let size_of = |len| whole_blocks_of_rows(domain, len) * len * entry_size;
            let lens = (0..=MAX_ROW_LEN.ilog2()).map(|log| 1 << log);
            let best = (lens.skip(1).filter(|&len| size_of(len) <= size))
                .min_by_key(|&len| whole_blocks_of_rows(domain, len));
            table = columns.kit.total_x_vartime.and(best).map(|len| {
                let (point, count) = (
                    columns.load(1, &|_| point),
                    whole_blocks_of_rows(domain, len),
                );
                columns.generator_rows();
                Self {
                    rows: Rows::new_vartime(&columns.group, (view(&point), 1), len, count),
                    backend: planner.backend,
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

    /// Whether the x of u₁·G + u₂·Q is `residue` modulo n, for u₂ in [1, n − 1]. `None` if u₁ is 0,
    /// or if two operands met, as they do when the sum is the identity.
    pub fn sum_has_x_vartime(
        &self,
        domain: &Domain,
        [u1, u2]: [&Int; 2],
        residue: &Int,
    ) -> Option<bool> {
        if u1.is_zero().is_set_vartime() {
            return None;
        }
        let (backend, mut verdict) = (self.backend, None);
        let planner = Planner {
            domain,
            backend,
            is_forced: false,
        };
        planner.with_columns_vartime(&mut |columns| {
            let (group, of_generator) = (&columns.group, columns.generator_rows());
            let lines = |rows: &Rows| rows.row_count() / BLOCK * group.field.layout().words;
            let (split, len) = (lines(of_generator), lines(of_generator) + lines(&self.rows));
            let mut both = std::vec![Line::default(); 2 * len];
            let (x, y) = both.split_at_mut(len);
            of_generator.terms_vartime(group, &domain.n, u1, [&mut x[..split], &mut y[..split]]);
            (self.rows).terms_vartime(group, &domain.n, u2, [&mut x[split..], &mut y[split..]]);
            let ratio = columns.kit.total_x_vartime.map(|total| total([x, y]));
            verdict = ratio
                .filter(|[_, denominator]| !columns.model.is_zero_vartime(denominator))
                .map(|ratio| columns.model.ratio_is_vartime(ratio.each_ref(), residue));
        });
        verdict
    }
}
