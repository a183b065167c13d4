//! One round of Montgomery's reduction, for any prime and for those with few terms.

use super::long_hand::Multiplier;
use crate::field::prime::Modulus;
use crate::word::{Int, limbs};

/// A prime of `N` limbs.
pub trait Shape<const N: usize>: Copy {
    /// The prime.
    fn modulus(&self) -> &Modulus;
    /// (t + q·p)/2^64, for the q below 2^64 that makes the division exact.
    fn reduce_limb<M: Multiplier>(&self, multiplier: M, t: [u64; N]) -> [u64; N];
}

/// ⌊t/2^64⌋ with `top` as its highest limb.
#[inline(always)]
fn shift_in<const N: usize>(t: [u64; N], top: u64) -> [u64; N] {
    let mut shifted = [top; N];
    shifted[..N - 1].copy_from_slice(&t[1..]);
    shifted
}

impl<const N: usize> Shape<N> for &Modulus {
    #[inline(always)]
    fn modulus(&self) -> &Modulus {
        self
    }

    #[inline(always)]
    fn reduce_limb<M: Multiplier>(&self, multiplier: M, mut t: [u64; N]) -> [u64; N] {
        let q = t[0].wrapping_mul(self.neg_inverse);
        let top = multiplier.add_product(&mut t, self.value.low_limbs::<N>(), q);
        shift_in(t, top)
    }
}

/// Defines a shape from its limbs and the body of `reduce_limb`.
macro_rules! shape {
    ($(#[$doc:meta])* $name:ident, $len:literal, $limbs:expr, |$this:pat_param, $t:ident| $round:block) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Shape<$len> for $name {
            #[inline(always)]
            fn modulus(&self) -> &Modulus {
                const {
                    let mut p = Int::ZERO;
                    *p.0.first_chunk_mut::<$len>().expect("`std` has room for it") = $limbs;
                    &{ Modulus::new(p, $len) }
                }
            }

            #[inline(always)]
            fn reduce_limb<M: Multiplier>(&self, _: M, $t: [u64; $len]) -> [u64; $len] {
                let $this = self;
                $round
            }
        }
    };
}

const MAX: u64 = u64::MAX;

shape! {
    /// 2^224 − 2^96 + 1.
    P224, 4, [1, MAX << 32, MAX, MAX >> 32], |_, t| {
        // t₀ + q carries unless both are 0.
        let (q, carry) = t[0].overflowing_neg();
        let mut multiple = [u64::from(carry), 0, q << 32, q >> 32];
        limbs::sub(&mut multiple, &[q << 32, q >> 32, 0, 0]);
        limbs::add(&mut multiple, &shift_in(t, 0));
        multiple
    }
}

shape! {
    /// 2^256 − 2^224 + 2^192 + 2^96 − 1.
    P256, 4, [MAX, MAX >> 32, 0, 0xffff_ffff_0000_0001], |_, t| {
        let (q, mut sum) = (t[0], shift_in(t, 0));
        let (low, high) = q.carrying_mul(0xffff_ffff_0000_0001, 0);
        limbs::add(&mut sum, &[q << 32, q >> 32, low, high]);
        sum
    }
}

shape! {
    /// 2^384 − 2^128 − 2^96 + 2^32 − 1.
    P384, 6, [MAX >> 32, MAX << 32, MAX - 1, MAX, MAX, MAX], |this, t| {
        reduce_limb_below_power(this.modulus(), &[0xffff_ffff_0000_0001, MAX >> 32, 1], t)
    }
}

shape! {
    /// 2^521 − 1.
    P521, 9, [MAX, MAX, MAX, MAX, MAX, MAX, MAX, MAX, 0x1ff], |_, t| {
        let (q, mut sum) = (t[0], shift_in(t, 0));
        limbs::add(&mut sum[7..], &[q << 9, q >> 55]);
        sum
    }
}

shape! {
    /// 2^256 − 2^32 − 977.
    Secp256k1, 4, [0xffff_fffe_ffff_fc2f, MAX, MAX, MAX], |this, t| {
        reduce_limb_below_power(this.modulus(), &[0x1_0000_03d1], t)
    }
}

/// For p = R − `gap` with a short gap. The lowest limb of q·gap is t₀, and cancels.
#[inline(always)]
fn reduce_limb_below_power<const N: usize>(p: &Modulus, gap: &[u64], t: [u64; N]) -> [u64; N] {
    let q = t[0].wrapping_mul(p.neg_inverse);
    let mut product = [0; N];
    product[gap.len()] = limbs::add_product(&mut product, gap, q);
    let mut difference = shift_in(t, q);
    limbs::sub(&mut difference, &shift_in(product, 0));
    difference
}
