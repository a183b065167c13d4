//! What formulas and columns need of a field on four lanes.

use super::{blank, each_limb};
use crate::arch::quad::Quad;
use crate::field::columns::{Layout, Line};

/// The vector of a field.
pub type Vector<F> = <<F as OnQuad>::Quad as Quad>::Vector;

type Limbs<F, const N: usize> = [Vector<F>; N];

/// A list of blocks, and the half of each that is meant.
pub(super) type Halves<'a> = (&'a [Line], usize);

/// What is added to a product before its reduction.
pub enum Addend<'a, L> {
    /// 0.
    Nothing,
    /// Up to three results of products with a scale within ±2, added or subtracted limb by limb.
    Limbs(&'a L),
    /// −a·b, for tight elements. It shares the reduction where that pays.
    MinusProduct([&'a L; 2]),
    /// −2a², in the same way.
    MinusTwoSquares(&'a L),
}

/// Anything that works on four lanes.
pub trait OnQuad: Copy {
    /// The vector operations.
    type Quad: Quad;
    /// Their token.
    fn quad(&self) -> Self::Quad;
}

/// Four elements on `N` limbs. Every method must be called within [`Quad::run`].
///
/// An element is *tight* if it comes from a product or from [`tighten`](Self::tighten). The factors of
/// a product are tight, but for one of these allowances:
/// - a `SCALE` within ±3;
/// - one factor that is a difference of tight elements, or twice one;
/// - the sum and the difference of the same two tight elements, with any such scale.
///
/// In a column, elements are *words*: the first `LAYOUT.words` of `N` vectors.
pub trait QuadField<const N: usize>: OnQuad {
    /// The layout of its columns.
    const LAYOUT: Layout;
    /// Whether a square and three sums cost less than a product, and the bounds leave room for the exchange.
    const PREFERS_SQUARES: bool = false;

    /// 1.
    fn one(&self) -> Limbs<Self, N>;
    /// One limb of a + b.
    fn add_limbs(&self, a: Vector<Self>, b: Vector<Self>) -> Vector<Self>;
    /// One limb of a − b.
    fn sub_limbs(&self, a: Vector<Self>, b: Vector<Self>) -> Vector<Self>;
    /// Bits that are all 0 in a lane exactly if a limb is 0 there.
    fn limb_bits(&self, a: Vector<Self>) -> Vector<Self>;
    /// Makes a sum of up to seven tight elements tight, or a difference of two
    /// [loose products](Self::mul_loosely_into). A field that has room for a product of such
    /// sums leaves them as they are, and says how large they may be.
    fn tighten(&self, a: &mut Limbs<Self, N>);
    /// Writes a², times a number up to 4 in each lane. It may be as large as a sum of so many tight
    /// elements. `spare` is overwritten.
    fn scaled_square_into(
        &self,
        out_and_spare: [&mut Limbs<Self, N>; 2],
        a: &Limbs<Self, N>,
        scales: [u8; 4],
    );

    /// Writes the tight `SCALE`·a·b + addend. If the scale is not 1, b must not be a sum.
    fn mul_into<const SCALE: i64>(
        &self,
        out: &mut Limbs<Self, N>,
        factors: [&Limbs<Self, N>; 2],
        addend: Addend<Limbs<Self, N>>,
    );
    /// Writes the tight `SCALE`·a² + addend.
    fn square_into<const SCALE: i64>(
        &self,
        out: &mut Limbs<Self, N>,
        a: &Limbs<Self, N>,
        addend: Addend<Limbs<Self, N>>,
    );

    /// Writes a·b of tight factors, perhaps without its carries. Only [`tighten`](Self::tighten) takes the result, or the difference of two.
    #[inline(always)]
    fn mul_loosely_into(&self, out: &mut Limbs<Self, N>, factors: [&Limbs<Self, N>; 2]) {
        self.mul_into::<1>(out, factors, Addend::Nothing);
    }

    /// The words of a tight element.
    fn pack(&self, a: &Limbs<Self, N>) -> Limbs<Self, N>;
    /// The factor that some words, or a difference of words, stand for.
    fn unpack(&self, words: &Limbs<Self, N>) -> Limbs<Self, N>;
    /// One word of a sum of up to three elements.
    fn add_words(&self, a: Vector<Self>, b: Vector<Self>) -> Vector<Self>;
    /// One word of a difference of two elements.
    fn sub_words(&self, a: Vector<Self>, b: Vector<Self>) -> Vector<Self>;
    /// Word number `index` of the negative of an element.
    fn negated_word(&self, index: usize, a: Vector<Self>) -> Vector<Self>;
    /// The negative of a sum of words, as an addend. However often results are fed back, they stay small.
    fn minus_words(&self, words: &Limbs<Self, N>) -> Limbs<Self, N>;
    /// The tight element of a sum or a difference of words. It stays as small.
    fn settle_words(&self, words: &Limbs<Self, N>) -> Limbs<Self, N>;

    /// The elements of integers below p, given as words of `LAYOUT.radix` bits.
    fn enter(&self, plain: &Limbs<Self, N>) -> Limbs<Self, N>;
    /// The integers below p of tight elements, as such words.
    fn leave(&self, a: &Limbs<Self, N>) -> Limbs<Self, N>;

    /// a + b, limb by limb.
    #[inline(always)]
    fn add(&self, a: &Limbs<Self, N>, b: &Limbs<Self, N>) -> Limbs<Self, N> {
        each_limb!(Self::Quad, |i| self.add_limbs(a[i], b[i]))
    }

    /// a − b, limb by limb.
    #[inline(always)]
    fn sub(&self, a: &Limbs<Self, N>, b: &Limbs<Self, N>) -> Limbs<Self, N> {
        each_limb!(Self::Quad, |i| self.sub_limbs(a[i], b[i]))
    }

    /// `SCALE`·a, limb by limb, for a scale within ±4.
    #[inline(always)]
    fn scaled<const SCALE: i64>(&self, a: &Limbs<Self, N>) -> Limbs<Self, N> {
        each_limb!(Self::Quad, |i| {
            let size = match SCALE.abs() {
                1 => a[i],
                2 => self.add_limbs(a[i], a[i]),
                4 => {
                    let twice = self.add_limbs(a[i], a[i]);
                    self.add_limbs(twice, twice)
                }
                // Without the barrier this becomes a product of whole lanes, which takes four instructions.
                _ => self.add_limbs(self.quad().opaque(self.add_limbs(a[i], a[i])), a[i]),
            };
            if SCALE < 0 {
                self.sub_limbs(Self::Quad::ZERO, size)
            } else {
                size
            }
        })
    }

    /// [`Self::mul_into`] as a value.
    #[inline(always)]
    fn mul_plus<const SCALE: i64>(
        &self,
        factors: [&Limbs<Self, N>; 2],
        addend: Addend<Limbs<Self, N>>,
    ) -> Limbs<Self, N> {
        let mut out = blank(self.quad());
        self.mul_into::<SCALE>(&mut out, factors, addend);
        out
    }

    /// [`Self::square_into`] as a value.
    #[inline(always)]
    fn square_plus<const SCALE: i64>(
        &self,
        a: &Limbs<Self, N>,
        addend: Addend<Limbs<Self, N>>,
    ) -> Limbs<Self, N> {
        let mut out = blank(self.quad());
        self.square_into::<SCALE>(&mut out, a, addend);
        out
    }

    /// a·b.
    #[inline(always)]
    fn mul(&self, a: &Limbs<Self, N>, b: &Limbs<Self, N>) -> Limbs<Self, N> {
        self.mul_plus::<1>([a, b], Addend::Nothing)
    }

    /// a².
    #[inline(always)]
    fn square(&self, a: &Limbs<Self, N>) -> Limbs<Self, N> {
        self.square_plus::<1>(a, Addend::Nothing)
    }

    /// Lane i takes lane `from[i]` of `a` or, from 4 up, of `b`. `from` must be a constant.
    #[inline(always)]
    fn shuffle(&self, [a, b]: [&Limbs<Self, N>; 2], from: [usize; 4]) -> Limbs<Self, N> {
        each_limb!(Self::Quad, |i| self.quad().shuffle(a[i], b[i], from))
    }

    /// The words in one half of the block at the start of `lines`.
    #[inline(always)]
    fn read(&self, lines: &[Line], half: usize) -> Limbs<Self, N> {
        let mut words = const { [Self::Quad::ZERO; N] };
        for (word, Line(line)) in words.iter_mut().zip(&lines[..Self::LAYOUT.words]) {
            *word = self.quad().load(&line.as_chunks().0[half]);
        }
        words
    }

    /// Replaces those words.
    #[inline(always)]
    fn write(&self, lines: &mut [Line], half: usize, words: &Limbs<Self, N>) {
        for (Line(line), &word) in lines[..Self::LAYOUT.words].iter_mut().zip(words) {
            line.as_chunks_mut().0[half] = self.quad().store(word);
        }
    }

    /// The words of the negative in the lanes of `mask`, and the same words elsewhere.
    #[inline(always)]
    fn negated_if(&self, mask: Vector<Self>, words: &Limbs<Self, N>) -> Limbs<Self, N> {
        each_limb!(Self::Quad, |i| self.quad().select(
            mask,
            self.negated_word(i, words[i]),
            words[i]
        ))
    }

    /// For each lane, the point with its index, found by reading them all. It is negated in the lanes
    /// of a mask.
    #[inline(always)]
    fn scan(
        &self,
        [xs, ys]: [Halves; 2],
        [indices, negative]: [Vector<Self>; 2],
    ) -> [Limbs<Self, N>; 2] {
        let [mut x, mut y] = const { [[Self::Quad::ZERO; N]; 2] };
        if const { Self::LAYOUT.words <= 6 } {
            self.scan_together([(&mut x, xs), (&mut y, ys)], indices);
        } else {
            self.scan_together([(&mut x, xs)], indices);
            self.scan_together([(&mut y, ys)], indices);
        }
        [self.unpack(&x), self.unpack(&self.negated_if(negative, &y))]
    }

    /// The same for as many coordinates as the registers hold.
    #[inline(always)]
    fn scan_together<const COUNT: usize>(
        &self,
        mut lists: [(&mut Limbs<Self, N>, Halves); COUNT],
        mut indices: Vector<Self>,
    ) {
        let (q, words) = (self.quad(), Self::LAYOUT.words);
        for at in (0..lists[0].1.0.len()).step_by(words) {
            let hit = q.equal(indices, Self::Quad::ZERO);
            indices = q.sub(indices, q.splat(1));
            for (found, (blocks, half)) in &mut lists {
                for (found, Line(line)) in found.iter_mut().zip(&blocks[at..][..words]) {
                    *found = q.select(hit, q.load(&line.as_chunks().0[*half]), *found);
                }
            }
        }
    }
}
