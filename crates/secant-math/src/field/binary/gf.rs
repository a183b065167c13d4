//! The field itself, over any word arithmetic and any source of its polynomial.

use super::product::{self, Wide};
use super::{BinaryField, Polynomial, Reducer};
use crate::arch::carryless::{Carryless, Line};
use crate::field::{Field, SingleField};
use crate::word::{Int, Mask};

/// A matrix costs about as much as this many squarings.
const LEAST_MATRIX_POWER: usize = 14;

/// GF(2^m) on elements of `W` words, which need not be reduced below degree m.
///
/// Where `K` holds several polynomials, arithmetic and inversion act on each. Conversions and
/// tests read the first and write all.
#[derive(Clone, Copy)]
pub struct Gf<'a, K, R, const W: usize> {
    /// The word arithmetic.
    pub kernels: K,
    reducer: R,
    /// The matrices of [`Self::matrix_powers`], or none.
    matrices: &'a [Line],
}

impl<'a, K: Carryless, R: Reducer, const W: usize> Gf<'a, K, R, W> {
    const MATRIX_LINES: usize = 8 * W * W;

    /// The field of a polynomial that was prepared for `W` words.
    pub fn new(kernels: K, reducer: R) -> Self {
        debug_assert_eq!(reducer.polynomial().words(), W);
        Self {
            kernels,
            reducer,
            matrices: &[],
        }
    }

    /// The same field on other kernels with the same layout of matrices.
    pub fn on<Other>(&self, kernels: Other) -> Gf<'a, Other, R, W> {
        Gf {
            kernels,
            reducer: self.reducer,
            matrices: self.matrices,
        }
    }

    /// The same field, sped up by the result of [`Self::compute_matrices`].
    pub fn with_matrices(self, matrices: &'a [Line]) -> Self {
        Self { matrices, ..self }
    }

    /// The numbers of squarings that get a matrix: the long runs of an inversion or a half-trace.
    fn matrix_powers(&self) -> impl Iterator<Item = usize> {
        let goal = self.polynomial().degree() - 1;
        (1..=4)
            .map(move |shift| (goal >> shift) & !1)
            .filter(|&power| power >= LEAST_MATRIX_POWER)
    }

    /// Repeated squaring is linear, and maps x^i to the i-th power of the image of x.
    #[cfg(feature = "std")]
    pub fn compute_matrices(&self) -> std::vec::Vec<Line> {
        let len = self.matrix_powers().count() * Self::MATRIX_LINES;
        let mut all = std::vec![Line::default(); len];
        for (power, matrix) in self.matrix_powers().zip(all.chunks_mut(Self::MATRIX_LINES)) {
            let step = self.frobenius(&self.element(&Int::from_word(2)), power);
            let mut image = self.one();
            for lines in matrix.chunks_mut(8 * W) {
                let images = core::array::from_fn(|_| {
                    let packed = self.pack(&image);
                    image = self.mul(&image, &step);
                    packed
                });
                self.kernels.arrange(&images, lines);
            }
        }
        all
    }

    #[inline(always)]
    fn reduce(&self, wide: Wide<K, W>) -> [K::Word; W] {
        product::reduce(self.kernels, &self.reducer, wide)
    }

    /// a·b, inlined into a caller that runs with the kernels' features.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn mul_inline(&self, a: &[K::Word; W], b: &[K::Word; W]) -> [K::Word; W] {
        self.reduce(product::sum_of_products(self.kernels, [[a, b]]))
    }

    /// a², inlined into a caller that runs with the kernels' features.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn square_inline(&self, a: &[K::Word; W]) -> [K::Word; W] {
        self.reduce(product::square(self.kernels, a))
    }

    /// The bits by which F is longer than f.
    #[inline(always)]
    fn spare_bits(&self) -> usize {
        64 * W - self.polynomial().degree()
    }

    /// Whether a matrix shortens a run of so many squarings.
    pub fn has_matrix_within(&self, times: usize) -> bool {
        !self.matrices.is_empty() && self.matrix_powers().any(|power| power <= times)
    }

    /// a mod f, for each polynomial. Times x^spare, that is a·x^spare mod F.
    pub fn canonical(&self, a: &[K::Word; W]) -> [K::Word; W] {
        let k = self.kernels;
        k.run(
            #[inline(always)]
            || {
                let (words, bits) = (self.spare_bits() / 64, self.spare_bits() as u32 % 64);
                let mut wide = [[k.splat(0); W]; 2];
                let shifted = &mut wide.as_flattened_mut()[words..];
                for (index, &word) in a.iter().enumerate() {
                    shifted[index] = k.xor(shifted[index], k.shl(word, bits));
                    shifted[index + 1] = k.shr(k.shr(word, 1), 63 - bits);
                }
                let at_top = [self.reduce(wide), self.zero()];
                let (at_top, mut canonical) = (&at_top.as_flattened()[words..], *a);
                for (index, word) in canonical.iter_mut().enumerate() {
                    let above = k.shl(k.shl(at_top[index + 1], 1), 63 - bits);
                    *word = k.xor(k.shr(at_top[index], bits), above);
                }
                canonical
            },
        )
    }
}

impl<K: Carryless, R: Reducer, const W: usize> Field for Gf<'_, K, R, W> {
    type Elem = [K::Word; W];
    type Mask = Mask;

    #[inline(always)]
    fn zero(&self) -> Self::Elem {
        [self.kernels.splat(0); W]
    }

    #[inline(always)]
    fn one(&self) -> Self::Elem {
        let mut one = self.zero();
        one[0] = self.kernels.splat(1);
        one
    }

    #[inline(always)]
    fn add(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.run(
            #[inline(always)]
            || {
                let mut sum = *a;
                for (sum, &b) in sum.iter_mut().zip(b) {
                    *sum = self.kernels.xor(*sum, b);
                }
                sum
            },
        )
    }

    #[inline(always)]
    fn sub(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.add(a, b)
    }

    #[inline]
    fn mul(&self, a: &Self::Elem, b: &Self::Elem) -> Self::Elem {
        self.run(
            #[inline(always)]
            || self.mul_inline(a, b),
        )
    }

    #[inline]
    fn square(&self, a: &Self::Elem) -> Self::Elem {
        self.run(
            #[inline(always)]
            || self.square_inline(a),
        )
    }

    #[inline]
    fn sum_of_products(&self, first: [&Self::Elem; 2], second: [&Self::Elem; 2]) -> Self::Elem {
        self.run(
            #[inline(always)]
            || self.reduce(product::sum_of_products(self.kernels, [first, second])),
        )
    }

    #[inline(always)]
    fn select(&self, mask: Mask, if_set: &Self::Elem, if_clear: &Self::Elem) -> Self::Elem {
        let mut chosen = *if_clear;
        for (chosen, &if_set) in chosen.iter_mut().zip(if_set) {
            *chosen = self.kernels.select(mask.wide(), if_set, *chosen);
        }
        chosen
    }

    #[inline(always)]
    fn run<T>(&self, body: impl FnOnce() -> T) -> T {
        self.kernels.run(body)
    }
}

impl<K: Carryless, R: Reducer, const W: usize> SingleField for Gf<'_, K, R, W> {
    fn element(&self, value: &Int) -> Self::Elem {
        self.unpack(&value.low_words())
    }

    fn integer(&self, a: &Self::Elem) -> Int {
        Int::from_words(&self.pack(&self.canonical(a)))
    }

    fn is_zero(&self, a: &Self::Elem) -> Mask {
        let any = self
            .pack(&self.canonical(a))
            .iter()
            .fold(0, |any, word| any | word);
        Mask::is_zero((any | (any >> 32)) as u32 as _)
    }

    #[inline(always)]
    fn squarings(&self, a: &Self::Elem, times: usize) -> Self::Elem {
        match times {
            1 => self.square(a),
            _ => self.frobenius(a, times),
        }
    }

    fn invert(&self, a: &Self::Elem) -> Self::Elem {
        super::invert(self, a)
    }

    fn invert_vartime(&self, a: &Self::Elem) -> Self::Elem {
        self.invert(a)
    }
}

impl<K: Carryless, R: Reducer, const W: usize> BinaryField for Gf<'_, K, R, W> {
    type Packed = [u64; W];

    #[inline(always)]
    fn polynomial(&self) -> &Polynomial {
        self.reducer.polynomial()
    }

    #[inline(always)]
    fn pack(&self, a: &Self::Elem) -> [u64; W] {
        let mut packed = [0; W];
        for (packed, &word) in packed.iter_mut().zip(a) {
            *packed = self.kernels.first(word);
        }
        packed
    }

    #[inline(always)]
    fn unpack(&self, a: &[u64; W]) -> Self::Elem {
        let mut element = self.zero();
        for (word, &packed) in element.iter_mut().zip(a) {
            *word = self.kernels.splat(packed);
        }
        element
    }

    #[inline(always)]
    fn add_one_if(&self, mask: Mask, a: &[u64; W]) -> [u64; W] {
        let mut sum = *a;
        sum[0] ^= mask.wide() & 1;
        sum
    }

    fn lookup_packed(&self, table: &[[[u64; W]; 2]], index: usize) -> [[u64; W]; 2] {
        self.run(
            #[inline(always)]
            || {
                let mut found = [[0; W]; 2];
                for (position, entry) in table.iter().enumerate() {
                    let hit = Mask::equal(position, index).wide();
                    for (found, word) in found
                        .as_flattened_mut()
                        .iter_mut()
                        .zip(entry.as_flattened())
                    {
                        *found |= hit & word;
                    }
                }
                found
            },
        )
    }

    fn frobenius(&self, a: &Self::Elem, mut power: usize) -> Self::Elem {
        let mut image = *a;
        for (step, matrix) in self
            .matrix_powers()
            .zip(self.matrices.chunks(Self::MATRIX_LINES))
        {
            while power >= step {
                image = self.kernels.apply(matrix, &image);
                power -= step;
            }
        }
        self.run(
            #[inline(always)]
            || {
                let mut image = image;
                for _ in 0..power {
                    image = self.square_inline(&image);
                }
                image
            },
        )
    }

    fn frobenius_each(&self, coordinates: &mut [Self::Elem; 3], power: usize) {
        if power >= LEAST_MATRIX_POWER {
            return coordinates
                .iter_mut()
                .for_each(|each| *each = self.frobenius(each, power));
        }
        self.run(
            #[inline(always)]
            || {
                for _ in 0..power {
                    for coordinate in &mut *coordinates {
                        *coordinate = self.square_inline(coordinate);
                    }
                }
            },
        );
    }
}
