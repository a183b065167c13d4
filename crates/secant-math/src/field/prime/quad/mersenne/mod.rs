//! The field of P-521, whose prime is 2^521 − 1, on twenty signed limbs of 26 bits.
//!
//! Limb 20 would weigh 2^520, which is 1/2. So twice a product has only twenty columns, and needs no reduction
//! but its carries. An element x is held as x/2, which cancels that factor.
//!
//! A vector is a *word* of two limbs, one in each half of a lane, so that a formula's sums and shuffles take ten steps.
//!
//! A tight limb is within ±2^25. The exceptions are the top one, which has a bit more, and limb 1, which may be 2^10 further out.
//! So a tight element is within ±0.501p, and is 0 only if all its limbs are.
//!
//! A *size* counts the tight elements in a sum. A first factor may have the size 6 and a second one 12, and the two may
//! multiply to 36: then the kernels' sums of limbs fit in 32 bits, and their columns in 64.

/// Repeats a block for each index below a constant.
macro_rules! each_index {
    ($index:ident < $count:expr => $body:block) => {
        crate::word::unrolled!(index < $count => { let $index = core::convert::identity(index); $body },
            0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28)
    };
}

mod carries;
mod kernels;

use carries::tight;
use kernels::multiply;

use super::limbs::{blank, canonical, carried, each_limb};
use super::{Addend, OnQuad, QuadField};
use crate::arch::quad::Quad;
use crate::field::columns::{Form, Layout};

const BITS: u32 = 26;
const LIMBS: usize = 20;
const N: usize = LIMBS / 2;

type Words<Q> = [<Q as Quad>::Vector; N];

/// Limb `i`, in the low half of each lane.
#[inline(always)]
fn limb<Q: Quad>(q: Q, words: &Words<Q>, i: usize) -> Q::Vector {
    q.shr(words[i / 2], 32 * (i as u32 % 2))
}

/// The same in the whole lane. A product with 1 spreads its sign, which no shift of these vectors does.
#[inline(always)]
fn signed_limb<Q: Quad>(q: Q, words: &Words<Q>, i: usize) -> Q::Vector {
    q.mul(limb(q, words, i), q.opaque(q.splat(1)))
}

/// The field.
#[derive(Clone, Copy)]
pub struct MersenneP521<Q>(pub Q);

impl<Q: Quad> MersenneP521<Q> {
    /// The words of 2^`exponent`.
    #[inline(always)]
    fn power(&self, exponent: u32) -> Words<Q> {
        let index = (exponent / BITS).min(LIMBS as u32 - 1);
        let word = 1 << (exponent - index * BITS + index % 2 * 32);
        each_limb!(Q, |i| self.0.splat(if i as u32 == index / 2 { word } else { 0 }))
    }

    #[inline(always)]
    fn signed_limbs(&self, words: &Words<Q>) -> [Q::Vector; LIMBS] {
        let mut limbs = const { [Q::ZERO; LIMBS] };
        each_index!(i < LIMBS => { limbs[i] = signed_limb(self.0, words, i) });
        limbs
    }

    /// Writes `SCALE`·a·b + addend. Two products would take a second kind of kernel to share their carries.
    #[inline(always)]
    fn scaled_product<const SCALE: i64, const IS_SQUARE: bool>(
        &self,
        out: &mut Words<Q>,
        [a, b]: [&Words<Q>; 2],
        addend: Addend<Words<Q>>,
    ) {
        let (q, mut other);
        q = self.0;
        let addend = match addend {
            Addend::Nothing => None,
            Addend::Limbs(limbs) => Some(limbs),
            Addend::MinusProduct([c, d]) => {
                other = blank(q);
                multiply::<Q, false>(q, &mut other, [c, &self.scaled::<-1>(d)], None);
                Some(&other)
            }
            Addend::MinusTwoSquares(c) => {
                other = blank(q);
                multiply::<Q, true>(q, &mut other, [c, &self.scaled::<-2>(c)], None);
                Some(&other)
            }
        };
        match SCALE {
            1 => multiply::<Q, IS_SQUARE>(q, out, [a, b], addend),
            _ => multiply::<Q, IS_SQUARE>(q, out, [a, &self.scaled::<SCALE>(b)], addend),
        }
    }
}

impl<Q: Quad> OnQuad for MersenneP521<Q> {
    type Quad = Q;

    #[inline(always)]
    fn quad(&self) -> Q {
        self.0
    }
}

impl<Q: Quad> QuadField<N> for MersenneP521<Q> {
    /// Ten words of 52 bits would be one bit short.
    const LAYOUT: Layout = Layout {
        words: N,
        radix: 2 * BITS as usize + 1,
        form: Form::FourLanes,
    };
    const PREFERS_SQUARES: bool = true;

    #[inline(always)]
    fn one(&self) -> Words<Q> {
        self.power(520)
    }

    #[inline(always)]
    fn add_limbs(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.add_halves(a, b)
    }

    #[inline(always)]
    fn sub_limbs(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.sub_halves(a, b)
    }

    #[inline(always)]
    fn limb_bits(&self, a: Q::Vector) -> Q::Vector {
        a
    }

    #[inline(always)]
    fn tighten(&self, _: &mut Words<Q>) {}

    /// The scale goes on a factor, so the result is tight.
    #[inline(always)]
    fn scaled_square_into(&self, [out, spare]: [&mut Words<Q>; 2], a: &Words<Q>, scales: [u8; 4]) {
        let q = self.0;
        let [i, j, k, l] = scales;
        let scales = q.opaque(q.load(&[i, j, k, l].map(|scale| u64::from(scale) * 0x1_0000_0001)));
        *spare = each_limb!(Q, |i| q.mul_halves(a[i], scales));
        multiply::<Q, true>(q, out, [a, spare], None);
    }

    #[inline(always)]
    fn mul_into<const SCALE: i64>(
        &self,
        out: &mut Words<Q>,
        factors: [&Words<Q>; 2],
        addend: Addend<Words<Q>>,
    ) {
        self.scaled_product::<SCALE, false>(out, factors, addend);
    }

    #[inline(always)]
    fn square_into<const SCALE: i64>(
        &self,
        out: &mut Words<Q>,
        a: &Words<Q>,
        addend: Addend<Words<Q>>,
    ) {
        self.scaled_product::<SCALE, true>(out, [a, a], addend);
    }

    #[inline(always)]
    fn pack(&self, a: &Words<Q>) -> Words<Q> {
        *a
    }

    #[inline(always)]
    fn unpack(&self, words: &Words<Q>) -> Words<Q> {
        *words
    }

    #[inline(always)]
    fn add_words(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.add_halves(a, b)
    }

    #[inline(always)]
    fn sub_words(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.0.sub_halves(a, b)
    }

    #[inline(always)]
    fn negated_word(&self, _: usize, a: Q::Vector) -> Q::Vector {
        self.0.sub_halves(Q::ZERO, a)
    }

    #[inline(always)]
    fn minus_words(&self, words: &Words<Q>) -> Words<Q> {
        self.scaled::<-1>(words)
    }

    #[inline(always)]
    fn settle_words(&self, words: &Words<Q>) -> Words<Q> {
        tight(self.0, &self.signed_limbs(words))
    }

    /// Plain word i starts i bits above limb 2i. A product with 1/4 halves the result.
    #[inline(always)]
    fn enter(&self, plain: &Words<Q>) -> Words<Q> {
        let (q, mut columns) = (self.0, const { [Q::ZERO; LIMBS] });
        each_index!(i < N => { columns[2 * i] = q.shl(plain[i], i as u32) });
        self.mul(&tight(q, &columns), &self.power(519))
    }

    #[inline(always)]
    fn leave(&self, a: &Words<Q>) -> Words<Q> {
        let (q, doubled) = (self.0, self.settle_words(&self.scaled::<2>(a)));
        let mut prime = [q.splat((1 << BITS) - 1); LIMBS];
        prime[LIMBS - 1] = q.splat((2 << BITS) - 1);
        let limbs = carried(q, &self.signed_limbs(&doubled), BITS);
        let limbs = canonical(q, [&limbs, &prime], BITS);
        each_limb!(Q, |i| {
            let at = i as u32;
            let word = q.or(q.shr(limbs[2 * i], at), q.shl(limbs[2 * i + 1], BITS - at));
            match limbs.get(2 * i + 2) {
                Some(&next) => q.or(word, q.shl(q.and(next, q.splat((2 << at) - 1)), 2 * BITS - at)),
                None => word,
            }
        })
    }
}
