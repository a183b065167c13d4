//! The P-256 field on four 64-bit limbs, p = 2^256 − 2^224 + 2^192 + 2^96 − 1.
//!
//! Elements are those of [`Montgomery`]; only the kernels differ, by using the shape of p.

use super::{Modulus, Montgomery, PrimeField};
#[cfg(x86_backends)]
use crate::arch::x86_64::Adx;
use crate::field::{Field, SingleField};
use crate::word::{Int, Mask, limbs};

/// a·2^256 mod p.
pub type Elem = [u64; 4];

const P: Elem = [u64::MAX, 0xffff_ffff, 0, 0xffff_ffff_0000_0001];

static MODULUS: Modulus = {
    let mut p = Int::ZERO;
    *p.0.first_chunk_mut().expect("an Int has 256 bits") = P;
    Modulus::new(p, 4)
};

const GENERIC: Montgomery<4> = Montgomery::new(&MODULUS);

/// What a back end supplies. The methods are those of [`Field`] and [`SingleField`].
#[allow(missing_docs)]
pub trait Kernels: Copy {
    fn add(self, a: &Elem, b: &Elem) -> Elem;
    fn sub(self, a: &Elem, b: &Elem) -> Elem;
    fn mul(self, a: &Elem, b: &Elem) -> Elem;
    fn square(self, a: &Elem) -> Elem;
    fn lookup(self, table: &[[Elem; 2]], index: usize) -> [Elem; 2];
    fn run<R>(self, body: impl FnOnce() -> R) -> R;
}

/// The field over the kernels `K`.
#[derive(Clone, Copy)]
pub struct P256<K>(pub K);

impl<K: Kernels> Field for P256<K> {
    type Elem = Elem;
    type Mask = Mask;

    #[inline(always)]
    fn zero(&self) -> Elem {
        [0; 4]
    }

    #[inline(always)]
    fn one(&self) -> Elem {
        GENERIC.one()
    }

    #[inline(always)]
    fn add(&self, a: &Elem, b: &Elem) -> Elem {
        self.0.add(a, b)
    }

    #[inline(always)]
    fn sub(&self, a: &Elem, b: &Elem) -> Elem {
        self.0.sub(a, b)
    }

    #[inline(always)]
    fn mul(&self, a: &Elem, b: &Elem) -> Elem {
        self.0.mul(a, b)
    }

    #[inline(always)]
    fn square(&self, a: &Elem) -> Elem {
        self.0.square(a)
    }

    #[inline(always)]
    fn select(&self, mask: Mask, if_set: &Elem, if_clear: &Elem) -> Elem {
        GENERIC.select(mask, if_set, if_clear)
    }

    #[inline(always)]
    fn run<R>(&self, body: impl FnOnce() -> R) -> R {
        self.0.run(body)
    }
}

impl<K: Kernels> SingleField for P256<K> {
    fn element(&self, value: &Int) -> Elem {
        self.mul(MODULUS.r_squared.low_limbs(), value.low_limbs())
    }

    fn integer(&self, a: &Elem) -> Int {
        Int::from_limbs(&self.mul(a, &[1, 0, 0, 0]))
    }

    #[inline(always)]
    fn is_zero(&self, a: &Elem) -> Mask {
        limbs::is_zero(a)
    }

    fn invert(&self, a: &Elem) -> Elem {
        GENERIC.invert(a)
    }

    fn invert_vartime(&self, a: &Elem) -> Elem {
        GENERIC.invert_vartime(a)
    }

    #[inline(always)]
    fn lookup(&self, table: &[[Elem; 2]], index: usize) -> [Elem; 2] {
        self.0.lookup(table, index)
    }
}

impl<K: Kernels> PrimeField for P256<K> {
    fn modulus(&self) -> &Modulus {
        &MODULUS
    }

    #[inline(always)]
    fn half(&self, a: &Elem) -> Elem {
        let mut half = *a;
        let carry = limbs::add_if(Mask::from_low_bit(a[0]), &mut half, &P);
        limbs::halve(&mut half, carry);
        half
    }
}

/// Kernels in plain Rust.
#[derive(Clone, Copy)]
pub struct Portable;

impl Portable {
    /// t/2^256 mod p, for t < p·2^256. Four rounds leave at most p of the low half.
    #[inline(always)]
    fn reduce(self, t: [u64; 8]) -> Elem {
        let mut low = [t[0], t[1], t[2], t[3]];
        for _ in 0..4 {
            // (low + q·p)/2^64, where q clears the lowest limb since p ≡ −1 mod 2^64.
            let q = low[0];
            let (q_p3_low, q_p3_high) = q.carrying_mul(P[3], 0);
            low = [low[1], low[2], low[3], 0];
            limbs::add(&mut low, &[q << 32, q >> 32, q_p3_low, q_p3_high]);
        }
        self.add(&low, &[t[4], t[5], t[6], t[7]])
    }
}

impl Kernels for Portable {
    #[inline(always)]
    fn add(self, a: &Elem, b: &Elem) -> Elem {
        let mut sum = *a;
        let carry = limbs::add(&mut sum, b);
        let borrow = limbs::sub(&mut sum, &P);
        limbs::add_if(Mask::from_bool(borrow & !carry), &mut sum, &P);
        sum
    }

    #[inline(always)]
    fn sub(self, a: &Elem, b: &Elem) -> Elem {
        let mut difference = *a;
        let borrow = limbs::sub(&mut difference, b);
        limbs::add_if(Mask::from_bool(borrow), &mut difference, &P);
        difference
    }

    #[inline(always)]
    fn mul(self, a: &Elem, b: &Elem) -> Elem {
        let mut t = [0; 8];
        for (index, &limb) in b.iter().enumerate() {
            t[index + 4] = limbs::add_product(&mut t[index..index + 4], a, limb);
        }
        self.reduce(t)
    }

    #[inline(always)]
    fn square(self, a: &Elem) -> Elem {
        let mut t = [0; 8];
        t[4] = limbs::add_product(&mut t[1..4], &a[1..], a[0]);
        t[5] = limbs::add_product(&mut t[3..5], &a[2..], a[1]);
        t[6] = limbs::add_product(&mut t[5..6], &a[3..], a[2]);
        let cross = t;
        limbs::add(&mut t, &cross);
        let mut squares = [0; 8];
        for (index, &limb) in a.iter().enumerate() {
            (squares[2 * index], squares[2 * index + 1]) = limb.carrying_mul(limb, 0);
        }
        limbs::add(&mut t, &squares);
        self.reduce(t)
    }

    #[inline(always)]
    fn lookup(self, table: &[[Elem; 2]], index: usize) -> [Elem; 2] {
        let mut found = [[0; 4]; 2];
        for (position, entry) in table.iter().enumerate() {
            let hit = Mask::equal(position, index).word();
            for (found, limb) in found
                .as_flattened_mut()
                .iter_mut()
                .zip(entry.as_flattened())
            {
                *found |= hit & limb;
            }
        }
        found
    }

    #[inline(never)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

#[cfg(x86_backends)]
impl Kernels for Adx {
    #[inline(always)]
    fn add(self, a: &Elem, b: &Elem) -> Elem {
        self.p256_add(a, b)
    }

    #[inline(always)]
    fn sub(self, a: &Elem, b: &Elem) -> Elem {
        self.p256_sub(a, b)
    }

    #[inline(always)]
    fn mul(self, a: &Elem, b: &Elem) -> Elem {
        self.p256_mul(a, b)
    }

    #[inline(always)]
    fn square(self, a: &Elem) -> Elem {
        self.p256_square(a)
    }

    #[inline(always)]
    fn lookup(self, table: &[[Elem; 2]], index: usize) -> [Elem; 2] {
        self.lookup_256(table, index)
    }

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        Adx::run(self, body)
    }
}
