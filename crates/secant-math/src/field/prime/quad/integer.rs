//! Any prime field on `N` signed limbs of B = 28 or 29 bits, in Montgomery form with R = 2^(N·B). The prime of secp256k1
//! is folded instead (`fold.rs`). Its elements are plain residues, and keep the same bounds.
//!
//! A limb is the low half of its lane, and the high half of a factor's lanes may hold anything. Values
//! have signs, so a difference needs neither a carry nor a multiple of p. Let P be p times the power of 2
//! that brings it between R/64 and R/32. The bounds are:
//!
//! | | Limbs below the top | Value |
//! |---|---|---|
//! | A reduction of T | In [0, 2^B) | Within T/R ± 0.75p, and T/R < xyP/32 for factors below xP and yP |
//! | An element of a column | In [0, 2^B] | Within ±2P |
//! | Any tight element | In [0, 2^B] | Within ±4P, so the top limb is within ±2^(B − 3) |
//! | A difference | Within ±2^B | |
//!
//! A column must stay within ±2^63, which at B = 29 is 32 products of limbs. Nine limbs put at most 8 full
//! products in one column, so a scale of 3 gives 24, and the rounds of a reduction add less than 5. At
//! B = 28 there is room for 128: a scale of 3 on 24 limbs gives 69, and the rounds add 12.
//!
//! In (a − b)(a + b) the terms aᵢbⱼ and aⱼbᵢ cancel within each column. So its columns are those of a² − b²,
//! and no larger than those of one product.
//!
//! A word of a column holds two limbs, one in each half.

use core::marker::PhantomData;

use super::constants::Constants;
use super::fold::multiply_and_fold;
use super::kernel::multiply_and_reduce;
use super::limbs::{blank, canonical, carried, each_limb};
use super::rows::multiply;
use super::{Addend, OnQuad, QuadField, shapes::QuadShape};
use crate::arch::quad::Quad;
use crate::field::columns::{Form, Layout};

/// The field of a prime that has the shape `S`.
#[derive(Clone, Copy)]
pub struct IntegerField<'a, Q: Quad, S, const N: usize> {
    q: Q,
    constants: &'a Constants<Q, N>,
    shape: PhantomData<S>,
}

impl<'a, Q: Quad, S: QuadShape<N>, const N: usize> IntegerField<'a, Q, S, N> {
    const FOLDS: bool = !S::GAP.is_empty();

    /// The field of constants that were made for `S::BITS`.
    pub fn new(q: Q, constants: &'a Constants<Q, N>) -> Self {
        Self {
            q,
            constants,
            shape: PhantomData,
        }
    }

    /// With more than nine limbs, a second kind of kernel would overflow the processor's cache of decoded
    /// instructions, which costs more than sharing a reduction saves.
    #[inline(always)]
    fn reduced<const IS_SQUARE: bool>(
        &self,
        out: &mut [Q::Vector; N],
        [a, b]: [&[Q::Vector; N]; 2],
        addend: Addend<[Q::Vector; N]>,
    ) {
        let (q, [lower, upper]) = (self.q, &self.constants.start);
        let (raised, mut wide);
        let [lower, upper] = match addend {
            Addend::Nothing => [lower, upper],
            Addend::Limbs(limbs) if const { Self::FOLDS } => {
                raised = self.add(lower, limbs);
                [&raised, upper]
            }
            Addend::Limbs(limbs) => {
                raised = self.add(upper, limbs);
                [lower, &raised]
            }
            Addend::MinusProduct([c, d]) if const { N <= 9 } => {
                wide = [blank(q), blank(q)];
                multiply::<Q, N, false>(q, &mut wide, [c, &self.scaled::<-1>(d), lower, upper]);
                [&wide[0], &wide[1]]
            }
            Addend::MinusTwoSquares(c) if const { N <= 9 } => {
                wide = [blank(q), blank(q)];
                multiply::<Q, N, true>(q, &mut wide, [c, &self.scaled::<-2>(c), lower, upper]);
                [&wide[0], &wide[1]]
            }
            Addend::MinusProduct([c, d]) => {
                raised = self.sub(upper, &self.plain::<false>([c, d]));
                [lower, &raised]
            }
            Addend::MinusTwoSquares(c) => {
                raised = self.sub(upper, &self.plain::<true>([c, &self.scaled::<2>(c)]));
                [lower, &raised]
            }
        };
        if const { Self::FOLDS } {
            multiply_and_fold::<Q, N, IS_SQUARE>(
                q,
                out,
                ([a, b, lower, upper], &self.constants.terms),
            );
        } else {
            multiply_and_reduce::<Q, S, N, IS_SQUARE>(
                q,
                out,
                ([a, b, lower, upper], self.constants),
            );
        }
    }

    /// a·b with no addend.
    #[inline(always)]
    fn plain<const IS_SQUARE: bool>(&self, [a, b]: [&[Q::Vector; N]; 2]) -> [Q::Vector; N] {
        let ([lower, upper], mut out) = (&self.constants.start, blank(self.q));
        multiply_and_reduce::<Q, S, N, IS_SQUARE>(
            self.q,
            &mut out,
            ([a, b, lower, upper], self.constants),
        );
        out
    }

    /// `SIGN` times a sum of words that is within ±6P, less the nearest multiple of P. That leaves it within ±0.53P:
    /// the top limbs, of at least 22 bits, and a reciprocal of 8 bits give the quotient to within 0.03.
    #[inline(always)]
    fn remainder<const SIGN: i64>(&self, words: &[Q::Vector; N]) -> [Q::Vector; N] {
        let (q, limbs) = (self.q, self.unpack(words));
        // A product with ±1 spreads a limb's sign over its lane, which no shift of these vectors does.
        let sign = q.opaque(q.splat(SIGN));
        let estimate = q.mul(q.mul(limbs[N - 1], sign), self.constants.reciprocal);
        let quotient = q.shr(q.add(estimate, q.splat(1 << 31)), 32);
        each_limb!(Q, |i| q.sub(
            q.mul(limbs[i], sign),
            q.mul(quotient, self.constants.aligned_prime[i])
        ))
    }
}

impl<Q: Quad, S: Copy, const N: usize> OnQuad for IntegerField<'_, Q, S, N> {
    type Quad = Q;

    #[inline(always)]
    fn quad(&self) -> Q {
        self.q
    }
}

impl<Q: Quad, S: QuadShape<N>, const N: usize> QuadField<N> for IntegerField<'_, Q, S, N> {
    const LAYOUT: Layout = Layout {
        words: N.div_ceil(2),
        radix: 2 * S::BITS as usize,
        form: Form::FourLanes,
    };
    /// That is P-384, where p is at most P/8.
    const PREFERS_SQUARES: bool = N > 9 && !S::TERMS.is_empty();

    #[inline(always)]
    fn one(&self) -> [Q::Vector; N] {
        self.constants.one
    }

    #[inline(always)]
    fn add_limbs(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.q.add(a, b)
    }

    #[inline(always)]
    fn sub_limbs(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.q.sub(a, b)
    }

    #[inline(always)]
    fn limb_bits(&self, a: Q::Vector) -> Q::Vector {
        a
    }

    /// A difference is as good a factor as a tight element. The sizes of two factors, in tight limbs, may
    /// multiply to 9 on the 14 limbs of P-384.
    #[inline(always)]
    fn tighten(&self, _: &mut [Q::Vector; N]) {}

    /// The scale goes on a factor, so the result is tight.
    #[inline(always)]
    fn scaled_square_into(
        &self,
        [out, spare]: [&mut [Q::Vector; N]; 2],
        a: &[Q::Vector; N],
        [i, j, k, l]: [u8; 4],
    ) {
        let q = self.q;
        let scales = q.opaque(q.load(&[i.into(), j.into(), k.into(), l.into()]));
        for (scaled, &limb) in spare.iter_mut().zip(a) {
            *scaled = q.mul(limb, scales);
        }
        self.reduced::<true>(out, [a, spare], Addend::Nothing);
    }

    #[inline(always)]
    fn mul_into<const SCALE: i64>(
        &self,
        out: &mut [Q::Vector; N],
        [a, b]: [&[Q::Vector; N]; 2],
        addend: Addend<[Q::Vector; N]>,
    ) {
        if const { SCALE == 1 } {
            self.reduced::<false>(out, [a, b], addend);
        } else {
            self.reduced::<false>(out, [a, &self.scaled::<SCALE>(b)], addend);
        }
    }

    #[inline(always)]
    fn square_into<const SCALE: i64>(
        &self,
        out: &mut [Q::Vector; N],
        a: &[Q::Vector; N],
        addend: Addend<[Q::Vector; N]>,
    ) {
        if const { SCALE == 1 } {
            self.reduced::<true>(out, [a, a], addend);
        } else {
            self.reduced::<true>(out, [a, &self.scaled::<SCALE>(a)], addend);
        }
    }

    #[inline(always)]
    fn pack(&self, a: &[Q::Vector; N]) -> [Q::Vector; N] {
        each_limb!(Q, |i| match 2 * i + 1 < N {
            true => self.q.join_halves(a[2 * i], a[2 * i + 1]),
            false => a[N - 1],
        })
    }

    #[inline(always)]
    fn unpack(&self, words: &[Q::Vector; N]) -> [Q::Vector; N] {
        each_limb!(Q, |i| self.q.shr(words[i / 2], 32 * (i as u32 % 2)))
    }

    #[inline(always)]
    fn add_words(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.q.add_halves(a, b)
    }

    #[inline(always)]
    fn sub_words(&self, a: Q::Vector, b: Q::Vector) -> Q::Vector {
        self.q.sub_halves(a, b)
    }

    /// The limbs 2^B, 2^B − 1, …, 2^B − 1, −1 add up to 0, and taking an element's limbs from them leaves
    /// each in its range.
    #[inline(always)]
    fn negated_word(&self, index: usize, a: Q::Vector) -> Q::Vector {
        let limb = |i: usize| (i64::from(i + 1 < N) << S::BITS) - i64::from(i > 0);
        let zero = (limb(2 * index) & 0xffff_ffff) | (limb(2 * index + 1) << 32);
        self.q.sub_halves(self.q.splat(zero), a)
    }

    #[inline(always)]
    fn minus_words(&self, words: &[Q::Vector; N]) -> [Q::Vector; N] {
        self.remainder::<-1>(words)
    }

    #[inline(always)]
    fn settle_words(&self, words: &[Q::Vector; N]) -> [Q::Vector; N] {
        carried(self.q, &self.remainder::<1>(words), S::BITS)
    }

    #[inline(always)]
    fn enter(&self, plain: &[Q::Vector; N]) -> [Q::Vector; N] {
        let (q, mask) = (self.q, self.q.splat((1 << S::BITS) - 1));
        let limbs = each_limb!(Q, |i| q
            .and(q.shr(plain[i / 2], S::BITS * (i as u32 % 2)), mask));
        self.mul(&limbs, &self.constants.radix_squared)
    }

    #[inline(always)]
    fn leave(&self, a: &[Q::Vector; N]) -> [Q::Vector; N] {
        let q = self.q;
        let plain = self.mul(a, &each_limb!(Q, |i| q.splat(i64::from(i == 0))));
        let limbs = canonical(q, [&plain, &self.constants.prime], S::BITS);
        each_limb!(Q, |i| match 2 * i + 1 < N {
            true => q.or(limbs[2 * i], q.shl(limbs[2 * i + 1], S::BITS)),
            false => limbs[N - 1],
        })
    }
}
