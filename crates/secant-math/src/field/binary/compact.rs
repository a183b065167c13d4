//! GF(2^m) with one copy of its code for every polynomial, on limbs. Elements are canonical.

use super::limb::{product as limb_product, spread};
use super::{BinaryField, Polynomial};
use crate::field::{Field, SingleField};
use crate::word::{CAPACITY, DoubleWord, Int, Mask, WORD_BITS, Word, limbs, words_for};

type Elem = [Word; CAPACITY];
/// A product, and one limb to spare.
type Wide = [Word; 2 * CAPACITY + 1];

/// The field.
#[derive(Clone, Copy)]
pub struct Compact<'f>(pub &'f Polynomial);

impl Compact<'_> {
    fn limbs(&self) -> usize {
        words_for(self.0.degree()).min(CAPACITY)
    }

    /// Replaces x^m by the polynomial's other terms, from the top down. A step takes only so many
    /// bits that their images fall below them.
    fn reduce(&self, wide: &mut Wide) -> Elem {
        let (m, exponents) = (self.0.degree(), self.0.exponents());
        let step = (m - usize::from(exponents[0])).min(WORD_BITS);
        let mut top = m - 1;
        while top > 0 {
            let count = step.min(top);
            top -= count;
            let bits = limbs::bits(wide, m + top, count);
            for &exponent in exponents {
                let position = top + usize::from(exponent);
                let (index, shift) = (position / WORD_BITS, position % WORD_BITS);
                wide[index] ^= bits << shift;
                wide[index + 1] ^= bits >> 1 >> (WORD_BITS - 1 - shift);
            }
        }
        let (mut remainder, whole) = ([0; _], m / WORD_BITS);
        wide[whole] &= (1 << (m % WORD_BITS)) - 1;
        for (to, from) in remainder.iter_mut().zip(&wide[..=whole]) {
            *to = *from;
        }
        remainder
    }
}

#[inline(always)]
fn add_at(wide: &mut Wide, index: usize, product: DoubleWord) {
    wide[index] ^= product as Word;
    wide[index + 1] ^= (product >> WORD_BITS) as Word;
}

impl Field for Compact<'_> {
    type Elem = Elem;
    type Mask = Mask;

    fn zero(&self) -> Elem {
        [0; _]
    }

    fn one(&self) -> Elem {
        Int::ONE.0
    }

    #[inline(never)]
    fn add(&self, a: &Elem, b: &Elem) -> Elem {
        core::array::from_fn(|index| a[index] ^ b[index])
    }

    fn sub(&self, a: &Elem, b: &Elem) -> Elem {
        self.add(a, b)
    }

    /// By the identity of `product::sum_of_products`.
    #[inline(never)]
    fn mul(&self, a: &Elem, b: &Elem) -> Elem {
        let (len, mut wide) = (self.limbs(), [0; _]);
        let mut diagonals = 0;
        for i in 0..len {
            diagonals ^= limb_product(a[i], b[i]);
            add_at(&mut wide, i, diagonals);
            add_at(&mut wide, len + i, diagonals);
            for j in 0..i {
                add_at(&mut wide, i + j, limb_product(a[i] ^ a[j], b[i] ^ b[j]));
            }
        }
        for i in 0..len {
            add_at(&mut wide, len + i, diagonals);
        }
        self.reduce(&mut wide)
    }

    #[inline(never)]
    fn square(&self, a: &Elem) -> Elem {
        let mut wide = [0; _];
        for index in 0..self.limbs() {
            wide[2 * index] = spread(a[index]);
            wide[2 * index + 1] = spread(a[index] >> (WORD_BITS / 2));
        }
        self.reduce(&mut wide)
    }

    #[inline(never)]
    fn select(&self, mask: Mask, if_set: &Elem, if_clear: &Elem) -> Elem {
        core::array::from_fn(|index| mask.select(if_set[index], if_clear[index]))
    }
}

impl SingleField for Compact<'_> {
    /// `value` must be of degree below m.
    fn element(&self, value: &Int) -> Elem {
        value.0
    }

    fn integer(&self, a: &Elem) -> Int {
        Int(*a)
    }

    fn is_zero(&self, a: &Elem) -> Mask {
        limbs::is_zero(a)
    }

    fn invert(&self, a: &Elem) -> Elem {
        super::invert(self, a)
    }

    fn invert_vartime(&self, a: &Elem) -> Elem {
        self.invert(a)
    }
}

impl BinaryField for Compact<'_> {
    type Packed = Elem;

    fn polynomial(&self) -> &Polynomial {
        self.0
    }

    fn pack(&self, a: &Elem) -> Elem {
        *a
    }

    fn unpack(&self, a: &Elem) -> Elem {
        *a
    }

    fn add_one_if(&self, mask: Mask, a: &Elem) -> Elem {
        let mut sum = *a;
        sum[0] ^= mask.word() & 1;
        sum
    }

    fn lookup_packed(&self, table: &[[Elem; 2]], index: usize) -> [Elem; 2] {
        limbs::lookup(table, index)
    }

    fn frobenius(&self, a: &Elem, power: usize) -> Elem {
        self.squarings(a, power)
    }

    fn frobenius_each(&self, coordinates: &mut [Elem; 3], power: usize) {
        for coordinate in coordinates {
            *coordinate = self.frobenius(coordinate, power);
        }
    }
}
