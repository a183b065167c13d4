//! Sums of public multiples, with one point across four lanes.

use std::vec::Vec;

use super::{Product, Term};
use crate::arch::quad::Quad;
use crate::curve::Domain;
use crate::field::prime::quad::{QuadField, Vector};
use crate::group::{Group, quad::QuadSpread};
use crate::multiply::{self, NafTerm, table_len};
use crate::word::Int;

/// The odd multiples that a sum computes of each point.
const TABLE_LEN: usize = 16;
/// A scalar with fewer bits repays only half that table.
const LONG_SCALAR_BITS: usize = 300;
/// The odd multiples that are stored of each of the generator's two points.
const STORED_LEN: usize = 128;

/// Odd multiples of G and of 2^h·G, where h is half the bits of n. With both, the generator needs no more doublings than
/// a half-size scalar does. The token and the number of limbs tell the fields of one curve apart.
struct GeneratorMultiples<Q: Quad, const N: usize>([Vec<[Q::Vector; N]>; 2]);

/// A sum to be computed. It names no field, since another may be faster for public values than for secrets.
pub struct SpreadSum<'a> {
    pub(super) domain: &'a Domain,
    pub(super) of_generator: &'a Int,
    /// One or two. Their tables are not used.
    pub(super) terms: &'a [Term<'a>],
}

impl SpreadSum<'_> {
    /// The sum over a field.
    pub fn compute_vartime<F: QuadField<N>, const N: usize>(&self, field: F) -> Product {
        let (group, half) = (QuadSpread(field), self.domain.order_bits().div_ceil(2));
        let stored = (self.domain.tables).get(|| self.generator_multiples_vartime(&group, half));
        // Until those are due, the generator is a point like any other.
        let unstored = Term::new(self.of_generator, self.domain.generator());
        let points = [
            self.terms.first(),
            self.terms.get(1),
            stored.is_none().then_some(&unstored),
        ];

        let mut tables = [const { None }; 3];
        for (table, term) in tables.iter_mut().zip(points) {
            let Some(Term { scalar, point, .. }) = term else {
                continue;
            };
            let len = match scalar.bits_vartime() {
                0 => continue,
                1..LONG_SCALAR_BITS => TABLE_LEN / 2,
                _ => TABLE_LEN,
            };
            let point = group.point(&point.x, &point.y);
            *table = Some((group.odd_multiples_vartime::<TABLE_LEN>(&point, len), len));
        }
        let idle = || NafTerm::new(&Int::ZERO, &[]);
        let term = |index: usize| match (points[index], &tables[index]) {
            (Some(term), Some((table, len))) => NafTerm {
                scalar: term.scalar,
                negative: term.negative,
                multiples: &table[..*len],
            },
            _ => idle(),
        };
        let (low, high) = (
            self.of_generator.low_bits(half),
            self.of_generator.shifted_right(half),
        );
        let [third, fourth] = match stored {
            Some(GeneratorMultiples([lower, upper])) => {
                [NafTerm::new(&low, lower), NafTerm::new(&high, upper)]
            }
            None => [term(2), idle()],
        };
        let sum = multiply::sum_vartime(&group, [term(0), term(1), third, fourth]);
        homogeneous_product(&group, &sum)
    }

    fn generator_multiples_vartime<F: QuadField<N>, const N: usize>(
        &self,
        group: &QuadSpread<F, N>,
        half: usize,
    ) -> GeneratorMultiples<F::Quad, N> {
        let generator = self.domain.generator();
        let mut point = group.point(&generator.x, &generator.y);
        GeneratorMultiples([0, half].map(|doublings| {
            group.double(&mut point, doublings);
            let mut table = std::vec![point; table_len(self.domain.order_bits(), STORED_LEN)];
            group.fill_odd_multiples_vartime(&mut table);
            table
        }))
    }
}

/// The coordinates are plain residues with a common factor, so any serial field can take them for its elements.
pub(super) fn homogeneous_product<F: QuadField<N>, const N: usize>(
    group: &QuadSpread<F, N>,
    point: &[Vector<F>; N],
) -> Product {
    let [x, y, z] = group.homogeneous(point);
    Product {
        is_homogeneous: true,
        ..Product::new([x.0, y.0, z.0])
    }
}
