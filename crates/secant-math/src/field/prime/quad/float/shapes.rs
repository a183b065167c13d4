//! The two primes that have a field on floating point.

use super::columns::Columns;
use super::numbers::{Numbers, Places, power};
use crate::arch::quad::FloatQuad;
use crate::field::prime::shapes::{P384, P521};
use crate::word::unrolled;

/// A prime on `N` limbs, and how its products are reduced.
pub trait FloatShape<const N: usize>: Places<N> {
    /// 2^`BITS` modulo p, as the numbers of some limbs and their values.
    const WRAP: &[(usize, f64)];
    /// The prime, in signed words of 48 bits.
    const PRIME: [i64; N];

    /// Adds all the products, and brings them into the lowest `N` columns.
    fn fill<Q: FloatQuad, const IS_SQUARE: bool>(columns: &mut Columns<Q, Self, N, IS_SQUARE>);
}

const SHIFT: f64 = power(32);

impl Places<8> for P384 {
    const BITS: usize = 384;
    const COLUMNS: usize = 15;
}

/// Eight limbs of 48 bits. With one factor of twice the tight size, a column's products stay within ±1.003·2^98.
/// Each product puts about 2^47 in its own column and as much in the next. So a column gains about 2^48 for each product that
/// reaches it. After the fold, at most 24 such shares meet in one column, the addend included. Two tight factors put half as
/// much in each next column and have no addend, which leaves room for the difference of two products before their carries.
impl FloatShape<8> for P384 {
    /// 2^384 = (1 − 2^32) + (1 + 2^32)·2^96.
    const WRAP: &[(usize, f64)] = &[(0, 1.0 - SHIFT), (2, 1.0 + SHIFT)];
    const PRIME: [i64; 8] = [(1 << 32) - 1, 0, -(1 << 32) - 1, 0, 0, 0, 0, 1 << 48];

    /// From the top down, since the fold takes the highest columns to others that must move too.
    /// Each part of the fold is followed by products, which fill its delays.
    #[inline(always)]
    fn fill<Q: FloatQuad, const IS_SQUARE: bool>(columns: &mut Columns<Q, Self, 8, IS_SQUARE>) {
        columns.add_products(11, 4);
        columns.add_products(7, 4);
        unrolled!(index < 4 => { columns.fold(15 - index) }, 0 1 2 3);
        columns.add_products(3, 4);
        unrolled!(index < 4 => { columns.fold(11 - index) }, 0 1 2 3);
        columns.add_products(0, 3);
    }
}

impl<Q: FloatQuad, const IS_SQUARE: bool> Columns<'_, Q, P384, 8, IS_SQUARE> {
    /// Moves column k down: times 1 − 2^32 by eight columns, and times 1 + 2^32 by six. The column is cut
    /// at bit 16, so that its product with 2^32 is one part for each of two columns.
    #[inline(always)]
    fn fold(&mut self, k: usize) {
        let (q, column) = (self.q, self.sum(k));
        let (high, low) = q.split(column, power(16));
        self.add_at(k - 8, q.times_plus(low, -SHIFT, column));
        self.sums[k - 7] = Some(q.float_sub(self.sum(k - 7), high));
        self.add_at(k - 6, q.times_plus(low, SHIFT, column));
        self.add_at(k - 5, high);
    }
}

impl Places<11> for P521 {
    const BITS: usize = 521;
    const COLUMNS: usize = 11;
}

/// Eleven limbs of 47 or 48 bits. Since 2^521 = 1, a product that passes the top limb belongs to the column eleven lower, and
/// nothing is left to reduce. With one factor of twice the tight size, a column's products take up to 0.91 of their room.
impl FloatShape<11> for P521 {
    const WRAP: &[(usize, f64)] = &[(0, 1.0)];
    const PRIME: [i64; 11] = [-1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1 << 41];

    #[inline(always)]
    fn fill<Q: FloatQuad, const IS_SQUARE: bool>(columns: &mut Columns<Q, Self, 11, IS_SQUARE>) {
        columns.add_products(5, 6);
        columns.add_at(0, columns.sum(11));
        columns.add_products(0, 5);
    }
}
