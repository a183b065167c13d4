//! A secret scalar times a fixed point, with a quarter of the rows of [`super::comb`] in each lane.
//!
//! A lane's rows are consecutive, so it builds an odd multiple of its first row's point, smaller than n.
//! By the argument of [`super::comb::mul`] no addition within a lane meets an exception, and neither do
//! those that join lanes 0 and 1, and 2 and 3.
//!
//! The last addition joins an odd L, between −2^h and 2^h, with H·2^h, and their sum is an odd k below n.
//! They are the same point only if k − 2L = n. Then L ≡ −n modulo 2^h and L < 0, which leaves one scalar:
//! k = n − 2·(n mod 2^h). For that scalar and its negative, Z becomes 0 and the caller supplies the point.

use std::vec::Vec;

use super::OddDigits;
use crate::arch::quad::Quad;
use crate::field::columns::{Line, quad::FourIntegers};
use crate::field::prime::Modulus;
use crate::field::prime::quad::QuadField;
use crate::group::quad::{FourPoints, QuadJacobian};
use crate::word::Int;

/// The entries in a row.
pub const ROW_LEN: usize = 32;
const WIDTH: usize = ROW_LEN.ilog2() as usize + 1;

/// The rows that the comb has for an order of so many `bits`: a multiple of four.
pub fn row_count(bits: usize) -> usize {
    bits.div_ceil(WIDTH).next_multiple_of(4)
}

/// h: the bits that lanes 0 and 1 cover.
fn lower_bits(order: &Modulus) -> usize {
    row_count(order.bits()) / 2 * WIDTH
}

/// Whether n exceeds 2^(h + 1), as the argument above needs. All but toy orders do.
pub fn fits(order: &Modulus) -> bool {
    order.bits() > lower_bits(order) + 1
}

/// The one odd scalar for which the last addition may double.
pub fn exceptional_scalar(order: &Modulus) -> Int {
    let low = order.value().low_bits(lower_bits(order));
    order.value().minus(&low).minus(&low)
}

/// For each round and each entry, a block with the x of four rows in one half and their y in the other.
pub struct QuadRows(Vec<Line>);

impl QuadRows {
    /// From the plain x and y of each entry of each row.
    pub fn new<F: QuadField<N>, const N: usize>(f: &F, coordinates: &[Int]) -> Self {
        let (quarter, words) = (coordinates.len() / 4, F::LAYOUT.words);
        let mut lines = std::vec![Line::default(); quarter / 2 * words];
        f.quad().run(
            #[inline(always)]
            || {
                for at in 0..quarter {
                    let four = core::array::from_fn(|lane| &coordinates[lane * quarter + at]);
                    f.write(
                        &mut lines[at / 2 * words..],
                        at % 2,
                        &f.pack(&f.elements(four)),
                    );
                }
            },
        );
        Self(lines)
    }

    /// k times the point in every lane, for k in [1, n − 1]. This must be called within [`Quad::run`].
    #[inline(always)]
    pub fn mul<F: QuadField<N>, const N: usize>(
        &self,
        group: &QuadJacobian<F, N>,
        order: &Modulus,
        k: &Int,
    ) -> FourPoints<F, N> {
        let (f, rows) = (&group.field, row_count(order.bits()));
        let digits = OddDigits::new(k, order, ROW_LEN).stretched(rows);
        let mut sum = [f.one(); 3];
        for (round, entries) in self.0.chunks_exact(ROW_LEN * F::LAYOUT.words).enumerate() {
            let [x, y] = &f.scan(
                [(entries, 0), (entries, 1)],
                choices(f.quad(), &digits, round),
            );
            match round {
                0 => [sum[0], sum[1]] = [*x, *y],
                _ => group.add_affine(&mut sum, [x, y]),
            }
        }
        group.total(&mut sum);
        sum
    }
}

/// Each lane's index in a round, and the mask of its sign.
#[inline(always)]
fn choices<Q: Quad>(q: Q, digits: &OddDigits, round: usize) -> [Q::Vector; 2] {
    let [mut indices, mut negative] = [[0; 4]; 2];
    for lane in 0..4 {
        let digit = digits.digit(lane * digits.count() / 4 + round);
        (indices[lane], negative[lane]) = (digit.index as u64, digit.negative.wide());
    }
    [q.load(&indices), q.opaque(q.load(&negative))]
}
