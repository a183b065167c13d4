//! The loops of [`ColumnLoops`] for a prime field on four lanes. Each takes a block in two halves.

use super::arithmetic::{bits_of, set_bits};
use super::{Choices, ColumnLoops, Difference, Layout, Line};
use crate::arch::quad::Quad;
use crate::field::ops::FieldOps;
use crate::field::prime::quad::{Addend, QuadField, Vector, each_limb};
use crate::word::Int;

/// Four integers as elements, and back. Every method must be called within [`Quad::run`].
pub trait FourIntegers<const N: usize>: QuadField<N> {
    /// The elements of four integers below p.
    #[inline(always)]
    fn elements(&self, values: [&Int; 4]) -> [Vector<Self>; N] {
        let mut words = [[0; 4]; N];
        split_into_words(values, Self::LAYOUT, &mut words);
        self.enter(&each_limb!(Self::Quad, |i| self.quad().load(&words[i])))
    }

    /// The integers below p of four elements.
    #[inline(always)]
    fn integers(&self, a: &[Vector<Self>; N]) -> [Int; 4] {
        let mut words = [[0; 4]; N];
        for (lanes, word) in words.iter_mut().zip(self.leave(a)) {
            *lanes = self.quad().store(word);
        }
        join_words(&words, Self::LAYOUT)
    }
}

impl<F: QuadField<N>, const N: usize> FourIntegers<N> for F {}

fn split_into_words(values: [&Int; 4], layout: Layout, words: &mut [[u64; 4]]) {
    for (index, word) in words[..layout.words].iter_mut().enumerate() {
        *word = values.map(|value| bits_of(value, index * layout.radix, layout.radix));
    }
}

fn join_words(words: &[[u64; 4]], layout: Layout) -> [Int; 4] {
    let mut values = [Int::ZERO; 4];
    for (index, word) in words[..layout.words].iter().enumerate() {
        for (value, &bits) in values.iter_mut().zip(word) {
            set_bits(value, index * layout.radix, bits);
        }
    }
    values
}

/// The loops.
pub struct QuadLoops<'a, F, const N: usize> {
    /// The arithmetic.
    pub field: F,
    /// The same field for one element, which inverts faster.
    pub serial: &'a dyn FieldOps,
}

impl<F: QuadField<N>, const N: usize> QuadLoops<'_, F, N> {
    /// Writes the words that `value`, which must be `#[inline(always)]`, gives for each block's first
    /// line and each half.
    #[inline(always)]
    fn each(&self, out: &mut [Line], value: impl Fn(usize, usize) -> [Vector<F>; N]) {
        self.field.quad().run(
            #[inline(always)]
            || {
                for part in 0..2 * (out.len() / F::LAYOUT.words) {
                    let (at, half) = (part / 2 * F::LAYOUT.words, part % 2);
                    self.field.write(&mut out[at..], half, &value(at, half));
                }
            },
        );
    }

    /// The negative of the sum of the elements of one to three columns, as an addend.
    #[inline(always)]
    fn minus(&self, columns: &[&[Line]], at: usize, half: usize) -> [Vector<F>; N] {
        debug_assert!(columns.len() <= 3);
        let f = &self.field;
        let mut sum = f.read(&columns[0][at..], half);
        for column in &columns[1..] {
            let words = f.read(&column[at..], half);
            sum = each_limb!(F::Quad, |i| f.add_words(sum[i], words[i]));
        }
        f.minus_words(&sum)
    }

    fn add_or_sub(&self, out: &mut [Line], [a, b]: [&[Line]; 2], is_sum: bool) {
        let f = &self.field;
        self.each(
            out,
            #[inline(always)]
            |at, half| {
                let (a, b) = (f.read(&a[at..], half), f.read(&b[at..], half));
                let words = match is_sum {
                    true => each_limb!(F::Quad, |i| f.add_words(a[i], b[i])),
                    false => each_limb!(F::Quad, |i| f.sub_words(a[i], b[i])),
                };
                f.pack(&f.settle_words(&words))
            },
        );
    }
}

impl<F: QuadField<N>, const N: usize> ColumnLoops for QuadLoops<'_, F, N> {
    fn layout(&self) -> Layout {
        F::LAYOUT
    }

    fn enter(&self, out: &mut [Line], plain: &[Line]) {
        let f = &self.field;
        self.each(
            out,
            #[inline(always)]
            |at, half| f.pack(&f.enter(&f.read(&plain[at..], half))),
        );
    }

    fn leave(&self, out: &mut [Line], a: &[Line]) {
        let f = &self.field;
        self.each(
            out,
            #[inline(always)]
            |at, half| f.leave(&f.unpack(&f.read(&a[at..], half))),
        );
    }

    fn add(&self, out: &mut [Line], a: &[Line], b: &[Line]) {
        self.add_or_sub(out, [a, b], true);
    }

    fn sub(&self, out: &mut [Line], a: &[Line], b: &[Line]) {
        self.add_or_sub(out, [a, b], false);
    }

    fn mul(&self, out: &mut [Line], (a, less): Difference, b: &[Line], minus: &[&[Line]]) {
        let f = &self.field;
        self.each(
            out,
            #[inline(always)]
            |at, half| {
                let mut a = f.read(&a[at..], half);
                if let Some(less) = less {
                    let less = f.read(&less[at..], half);
                    a = each_limb!(F::Quad, |i| f.sub_words(a[i], less[i]));
                }
                let factors = [&f.unpack(&a), &f.unpack(&f.read(&b[at..], half))];
                f.pack(&match minus {
                    [] => f.mul_plus::<1>(factors, Addend::Nothing),
                    _ => f.mul_plus::<1>(factors, Addend::Limbs(&self.minus(minus, at, half))),
                })
            },
        );
    }

    /// The two halves take turns, since squarings of one would wait on each other.
    fn square(&self, out: &mut [Line], a: &[Line], times: usize, minus: &[&[Line]]) {
        let (f, words) = (&self.field, F::LAYOUT.words);
        f.quad().run(
            #[inline(always)]
            || {
                for (at, out) in (0..).step_by(words).zip(out.chunks_exact_mut(words)) {
                    let mut halves = [
                        f.unpack(&f.read(&a[at..], 0)),
                        f.unpack(&f.read(&a[at..], 1)),
                    ];
                    let mut left = times - 1;
                    // Two at a time, which brings each result back to its place without a copy.
                    while left >= 2 {
                        let squares = [f.square(&halves[0]), f.square(&halves[1])];
                        halves[0] = f.square(&squares[0]);
                        halves[1] = f.square(&squares[1]);
                        left -= 2;
                    }
                    for half in halves.iter_mut().take(2 * left) {
                        *half = f.square(half);
                    }
                    for (half, value) in halves.iter().enumerate() {
                        let square = match minus {
                            [] => f.square(value),
                            _ => f.square_plus::<1>(
                                value,
                                Addend::Limbs(&self.minus(minus, at, half)),
                            ),
                        };
                        f.write(out, half, &f.pack(&square));
                    }
                }
            },
        );
    }

    fn negate_points_if(&self, choices: &[Choices], _: &[Line], y: &mut [Line]) {
        let (f, q) = (&self.field, self.field.quad());
        q.run(
            #[inline(always)]
            || {
                for (block, &Choices(bytes)) in y.chunks_exact_mut(F::LAYOUT.words).zip(choices) {
                    for half in 0..2 {
                        let mask = q.is_negative(q.bytes_at_top(bytes, half));
                        f.write(block, half, &f.negated_if(mask, &f.read(block, half)));
                    }
                }
            },
        );
    }

    fn invert(&self, value: &Int, is_public: bool) -> Int {
        self.serial.invert_integer(value, is_public)
    }
}
