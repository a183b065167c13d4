//! The field of P-521, whose prime is 2^521 − 1, on twenty signed limbs of 26 bits.
//!
//! Column 20 of a product weighs 2^520, which is 1/2 modulo p. So the kernels compute 2ab, in which each upper column simply
//! joins the one twenty places lower. An element x is held as x/2, since 2·(x/2)·(y/2) = xy/2.
//!
//! A vector is a *word* of two limbs, one in each half of a lane, so that a formula's sums and shuffles take ten steps.
//!
//! A tight limb is within ±2^25. The exceptions are the top one, which has a bit more, and limb 1, which may be 2^10 further out.
//! So a tight element is within ±0.501p, and is 0 only if all its limbs are.
//!
//! A first factor may be a sum of three tight elements, and a second one of twelve. Then the kernels' sums of limbs fit in
//! 32 bits, and their columns in 64.

mod carries;
mod kernels;
mod words;

use carries::tight;
use kernels::{multiply, square};
use words::{BITS, LIMBS, N, Words, each_limb_number, signed_limb};

use super::limbs::{blank, canonical, carried, each_limb};
use super::{Addend, OnQuad, QuadField};
use crate::arch::quad::Quad;
use crate::field::columns::{Form, Layout};

/// The field.
#[derive(Clone, Copy)]
pub struct MersenneP521<Q>(pub Q);

impl<Q: Quad> MersenneP521<Q> {
    /// The words of 2^`exponent`.
    #[inline(always)]
    fn power(&self, exponent: u32) -> Words<Q> {
        let index = (exponent / BITS).min(LIMBS as u32 - 1);
        let word = 1 << (exponent - index * BITS + index % 2 * 32);
        each_limb!(Q, |i| self.0.splat(if i as u32 == index / 2 {
            word
        } else {
            0
        }))
    }

    #[inline(always)]
    fn signed_limbs(&self, words: &Words<Q>) -> [Q::Vector; LIMBS] {
        let mut limbs = const { [Q::ZERO; LIMBS] };
        each_limb_number!(i => { limbs[i] = signed_limb(self.0, words, i) });
        limbs
    }

    /// The words of an addend, which may be put in `spare`. Two products would take a second kind of kernel to share their carries.
    #[inline(always)]
    fn words_of<'a>(
        &self,
        addend: Addend<'a, Words<Q>>,
        spare: &'a mut Option<Words<Q>>,
    ) -> Option<&'a Words<Q>> {
        let q = self.0;
        match addend {
            Addend::Nothing => return None,
            Addend::Limbs(words) => return Some(words),
            Addend::MinusProduct([c, d]) => {
                multiply(q, spare.insert(blank(q)), [c, &self.scaled::<-1>(d)], None);
            }
            Addend::MinusTwoSquares(c) => square(q, spare.insert(blank(q)), (c, q.splat(-2)), None),
        }
        spare.as_ref()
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
    /// A plain integer comes in ten pieces of 53 bits, as 52 would leave out its top bit.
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
    fn scaled_square_into(
        &self,
        [out, _]: [&mut Words<Q>; 2],
        a: &Words<Q>,
        [i, j, k, l]: [u8; 4],
    ) {
        let scales = self.0.load(&[i.into(), j.into(), k.into(), l.into()]);
        square(self.0, out, (a, scales), None);
    }

    #[inline(always)]
    fn mul_into<const SCALE: i64>(
        &self,
        out: &mut Words<Q>,
        [a, b]: [&Words<Q>; 2],
        addend: Addend<Words<Q>>,
    ) {
        let mut spare = None;
        let addend = self.words_of(addend, &mut spare);
        match SCALE {
            1 => multiply(self.0, out, [a, b], addend),
            _ => multiply(self.0, out, [a, &self.scaled::<SCALE>(b)], addend),
        }
    }

    #[inline(always)]
    fn square_into<const SCALE: i64>(
        &self,
        out: &mut Words<Q>,
        a: &Words<Q>,
        addend: Addend<Words<Q>>,
    ) {
        let mut spare = None;
        square(
            self.0,
            out,
            (a, self.0.splat(SCALE)),
            self.words_of(addend, &mut spare),
        );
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

    /// Piece i starts i bits above limb 2i. The kernel then turns x and 2^519, which is 1/4, into 2·x/4.
    #[inline(always)]
    fn enter(&self, plain: &Words<Q>) -> Words<Q> {
        let (q, mut columns) = (self.0, const { [Q::ZERO; LIMBS] });
        for (i, &word) in plain.iter().enumerate() {
            columns[2 * i] = q.shl(word, i as u32);
        }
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
                Some(&next) => q.or(
                    word,
                    q.shl(q.and(next, q.splat((2 << at) - 1)), 2 * BITS - at),
                ),
                None => word,
            }
        })
    }
}
