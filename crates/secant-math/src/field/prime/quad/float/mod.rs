//! The fields of P-384 and P-521 on limbs of 47 or 48 bits, each an integer in a floating-point number. **Public
//! values only.**
//!
//! A tight limb of w bits is within ±1.001·2^(w − 1), and one factor may have limbs twice that. So may (a − b)(a + b),
//! since |aᵢ − bᵢ| + |aᵢ + bᵢ| is at most twice a tight limb. `shapes.rs` shows that each prime's columns have room for this.

mod columns;
mod numbers;
mod shapes;

use columns::Columns;
use numbers::{Limbs, Numbers, ROUNDER, power};
pub use shapes::FloatShape;

use super::limbs::{blank, canonical, carried, each_limb};
use super::{Addend, OnQuad, QuadField};
use crate::arch::quad::FloatQuad;
use crate::field::columns::{Form, Layout};

/// The bits in a word of a plain integer.
const WORD_BITS: usize = 48;
/// The field of the prime `S`. It must be used within [`FloatQuad::with_default_rounding`].
#[derive(Clone, Copy)]
pub struct FloatField<Q, S>(pub Q, pub S);

impl<Q: FloatQuad, S: Copy> FloatField<Q, S> {
    /// The tight form of any limbs within ±2^53. Each gives up at most 64 to the next, and the top one by [`FloatShape::WRAP`].
    #[inline(always)]
    fn tightened<const N: usize>(&self, limbs: &Limbs<Q, N>) -> Limbs<Q, N>
    where
        S: FloatShape<N>,
    {
        let mut carry = Q::ZERO;
        let mut tight = each_limb!(Q, |i| {
            let (high, low) = self.0.split(limbs[i], power(S::width(i)));
            let from_below = core::mem::replace(&mut carry, high);
            if i == 0 {
                low
            } else {
                self.0.float_add(low, from_below)
            }
        });
        for &(i, value) in S::WRAP {
            tight[i] = self.0.times_plus(carry, value, tight[i]);
        }
        tight
    }

    /// Writes `SCALE`·a·b + addend. A scale of 2 goes on a factor, and one of 3 on the product. Two products
    /// would overflow a column, so they share no reduction.
    #[inline(always)]
    fn scaled_product<const SCALE: i64, const IS_SQUARE: bool, const N: usize>(
        &self,
        out: &mut Limbs<Q, N>,
        [a, b]: [&Limbs<Q, N>; 2],
        addend: Addend<Limbs<Q, N>>,
    ) where
        S: FloatShape<N>,
    {
        let mut other;
        let addend = match addend {
            Addend::Nothing => None,
            Addend::Limbs(limbs) => Some(limbs),
            Addend::MinusProduct([c, d]) => {
                other = blank(self.quad());
                self.multiply::<false, N>(&mut other, [c, &self.scaled::<-1>(d)], None);
                Some(&other)
            }
            Addend::MinusTwoSquares(c) => {
                other = blank(self.quad());
                self.multiply::<true, N>(&mut other, [c, &self.scaled::<-2>(c)], None);
                Some(&other)
            }
        };
        match SCALE {
            1 => self.multiply::<IS_SQUARE, N>(out, [a, b], addend),
            -2..=2 => self.multiply::<IS_SQUARE, N>(out, [a, &self.scaled::<SCALE>(b)], addend),
            _ => {
                self.multiply::<IS_SQUARE, N>(out, [a, b], None);
                let scaled = self.scaled::<SCALE>(out);
                *out = self.tightened(&match addend {
                    Some(addend) => self.add(&scaled, addend),
                    None => scaled,
                });
            }
        }
    }

    /// Writes the tight a·b + addend. If `IS_SQUARE`, b must be a multiple of a, limb by limb.
    #[inline(always)]
    fn multiply<const IS_SQUARE: bool, const N: usize>(
        &self,
        out: &mut Limbs<Q, N>,
        [a, b]: [&Limbs<Q, N>; 2],
        addend: Option<&Limbs<Q, N>>,
    ) where
        S: FloatShape<N>,
    {
        self.kernel::<IS_SQUARE, N>(out, [a, b], addend, true);
    }

    /// The same, but tight only if `is_tight`. A constant for that would make one more kernel to compete for the processor's
    /// cache of decoded instructions.
    #[inline(always)]
    fn kernel<const IS_SQUARE: bool, const N: usize>(
        &self,
        out: &mut Limbs<Q, N>,
        [a, b]: [&Limbs<Q, N>; 2],
        addend: Option<&Limbs<Q, N>>,
        is_tight: bool,
    ) where
        S: FloatShape<N>,
    {
        let (field, zero) = (*self, &const { [Q::ZERO; N] });
        let addend = addend.unwrap_or(zero);
        self.0.run_kernel(
            out,
            ([a, b, addend, addend], &is_tight),
            #[inline(always)]
            move |out, [a, b, addend, _], &is_tight| {
                let q = field.0;
                let twice_b = match const { S::BITS % N == 0 } {
                    true => b,
                    false => &each_limb!(Q, |i| q.float_add(b[i], b[i])),
                };
                let mut columns = Columns::<_, S, N, IS_SQUARE> {
                    q,
                    shape: core::marker::PhantomData,
                    operands: [a, b, twice_b, addend],
                    sums: [None; _],
                };
                S::fill(&mut columns);
                let sums = each_limb!(Q, |i| columns.sum(i));
                *out = if is_tight {
                    field.tightened(&sums)
                } else {
                    sums
                };
            },
        );
    }
}

impl<Q: FloatQuad, S: Copy> OnQuad for FloatField<Q, S> {
    type Quad = Q;

    #[inline(always)]
    fn quad(&self) -> Q {
        self.0
    }
}

impl<Q: FloatQuad, S: FloatShape<N>, const N: usize> QuadField<N> for FloatField<Q, S> {
    const LAYOUT: Layout = Layout {
        words: N,
        radix: WORD_BITS,
        form: Form::FourFloats,
    };

    #[inline(always)]
    fn one(&self) -> Limbs<Q, N> {
        each_limb!(Q, |i| self.0.constant(if i == 0 { 1.0 } else { 0.0 }))
    }

    #[inline(always)]
    fn add_limbs(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.float_add(a, b)
    }

    #[inline(always)]
    fn sub_limbs(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.float_sub(a, b)
    }

    /// Without the sign, since 0 may have either.
    #[inline(always)]
    fn limb_bits(&self, a: Q::Vector) -> Q::Vector {
        self.0.shl(a, 1)
    }

    #[inline(always)]
    fn tighten(&self, a: &mut Limbs<Q, N>) {
        *a = self.tightened(a);
    }

    #[inline(always)]
    fn scaled_square_into(
        &self,
        [out, spare]: [&mut Limbs<Q, N>; 2],
        a: &Limbs<Q, N>,
        [i, j, k, l]: [u8; 4],
    ) {
        let bits = |scale: u8| f64::from(scale).to_bits();
        let scales = self.0.load(&[bits(i), bits(j), bits(k), bits(l)]);
        self.square_into::<1>(spare, a, Addend::Nothing);
        *out = each_limb!(Q, |i| self.0.float_mul(spare[i], scales));
    }

    #[inline(always)]
    fn mul_into<const SCALE: i64>(
        &self,
        out: &mut Limbs<Q, N>,
        factors: [&Limbs<Q, N>; 2],
        addend: Addend<Limbs<Q, N>>,
    ) {
        self.scaled_product::<SCALE, false, N>(out, factors, addend);
    }

    #[inline(always)]
    fn square_into<const SCALE: i64>(
        &self,
        out: &mut Limbs<Q, N>,
        a: &Limbs<Q, N>,
        addend: Addend<Limbs<Q, N>>,
    ) {
        self.scaled_product::<SCALE, true, N>(out, [a, a], addend);
    }

    #[inline(always)]
    fn mul_loosely_into(&self, out: &mut Limbs<Q, N>, factors: [&Limbs<Q, N>; 2]) {
        self.kernel::<false, N>(out, factors, None, false);
    }

    #[inline(always)]
    fn pack(&self, a: &Limbs<Q, N>) -> Limbs<Q, N> {
        *a
    }

    #[inline(always)]
    fn unpack(&self, words: &Limbs<Q, N>) -> Limbs<Q, N> {
        *words
    }

    #[inline(always)]
    fn add_words(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.float_add(a, b)
    }

    #[inline(always)]
    fn sub_words(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.float_sub(a, b)
    }

    #[inline(always)]
    fn negated_word(&self, _: usize, a: Q::Vector) -> Q::Vector {
        self.0.float_sub(Q::ZERO, a)
    }

    #[inline(always)]
    fn minus_words(&self, words: &Limbs<Q, N>) -> Limbs<Q, N> {
        self.scaled::<-1>(words)
    }

    #[inline(always)]
    fn settle_words(&self, words: &Limbs<Q, N>) -> Limbs<Q, N> {
        self.tightened(words)
    }

    /// A word starts up to six bits above its limb.
    #[inline(always)]
    fn enter(&self, plain: &Limbs<Q, N>) -> Limbs<Q, N> {
        let (q, rounder) = (self.0, self.0.constant(ROUNDER));
        self.tightened(&each_limb!(Q, |i| {
            let word = q.float_sub(q.add(plain[i], rounder), rounder);
            q.float_mul(word, self.0.constant(power(i * WORD_BITS - S::place(i))))
        }))
    }

    /// A tight element is within ±0.51p. The bits of a limb that lie below its word's start go to the word before.
    #[inline(always)]
    fn leave(&self, a: &Limbs<Q, N>) -> Limbs<Q, N> {
        let (q, rounder, mut words) = (self.0, self.0.constant(ROUNDER), *a);
        for i in 1..N {
            let below = i * WORD_BITS - S::place(i);
            if below > 0 {
                let (high, low) = self.0.split(a[i], power(below));
                words[i - 1] = self
                    .0
                    .times_plus(low, power(WORD_BITS - below), words[i - 1]);
                words[i] = high;
            }
        }
        let integers = each_limb!(Q, |i| q.sub(q.float_add(words[i], rounder), rounder));
        let prime = each_limb!(Q, |i| q.splat(S::PRIME[i]));
        let bits = WORD_BITS as u32;
        canonical(q, [&carried(q, &integers, bits), &prime], bits)
    }
}
