//! The carry chains that long-hand arithmetic is made of, in plain Rust and in assembly.

#[cfg(x86_backends)]
use crate::arch::x86_64::Adx;
use crate::word::{Mask, limbs, opaque, unrolled};

/// A processor's carry chains. Carries and conditions are 0 or 1. The defaults are plain Rust.
pub trait Chains: Copy {
    /// [`crate::field::Field::run`].
    fn run<R>(self, body: impl FnOnce() -> R) -> R;

    /// [`limbs::add`].
    #[inline(always)]
    fn add(self, a: &mut [u64], b: &[u64]) -> u64 {
        limbs::add(a, b).into()
    }

    /// [`limbs::sub`].
    #[inline(always)]
    fn sub(self, a: &mut [u64], b: &[u64]) -> u64 {
        limbs::sub(a, b).into()
    }

    /// [`limbs::add_if`].
    #[inline(always)]
    fn add_if(self, condition: u64, a: &mut [u64], b: &[u64]) -> u64 {
        limbs::add_if(Mask::from_low_bit(condition), a, b).into()
    }

    /// a mod p, for a value below 2p whose limbs are `a` and whose next bit is `top`.
    #[inline(always)]
    fn reduce_once<const N: usize>(self, mut a: [u64; N], top: u64, p: &[u64; N]) -> [u64; N] {
        let borrow = self.sub(&mut a, p);
        self.add_if(borrow ^ top, &mut a, p);
        a
    }

    /// The low and high half of a².
    #[inline(always)]
    fn square<const N: usize>(self, a: &[u64; N]) -> [[u64; N]; 2] {
        square_by_rows(self, a)
    }

    /// [`limbs::add_product`].
    #[inline(always)]
    fn add_product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        limbs::add_product(sum, a, b)
    }

    /// The same for a sum that is 0.
    #[inline(always)]
    fn product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        limbs::add_product(sum, a, b)
    }

    /// t = 2t + Σ aᵢ²·2^(128i), which must fit.
    #[inline(always)]
    fn double_and_add_squares<const N: usize>(self, t: &mut [[u64; N]; 2], a: &[u64; N]) {
        let (cross, mut squares) = (*t, *t);
        for (pair, &limb) in squares
            .as_flattened_mut()
            .as_chunks_mut()
            .0
            .iter_mut()
            .zip(a)
        {
            *pair = limb.carrying_mul(limb, 0).into();
        }
        limbs::add(t.as_flattened_mut(), cross.as_flattened());
        limbs::add(t.as_flattened_mut(), squares.as_flattened());
    }

    /// [`limbs::lookup`].
    #[inline(always)]
    fn lookup<const N: usize>(self, table: &[[[u64; N]; 2]], index: usize) -> [[u64; N]; 2] {
        limbs::lookup(table, index)
    }
}

/// The products aᵢaⱼ with i < j once, doubled, and then the squares.
#[inline(always)]
fn square_by_rows<C: Chains, const N: usize>(chains: C, a: &[u64; N]) -> [[u64; N]; 2] {
    let mut wide = [[0; N]; 2];
    let t = wide.as_flattened_mut();
    t[N] = chains.product(&mut t[1..N], &a[1..], a[0]);
    unrolled!(i < N - 2 => {
        t[i + 1 + N] = chains.add_product(&mut t[2 * i + 3..i + 1 + N], &a[i + 2..], a[i + 1])
    });
    chains.double_and_add_squares(&mut wide, a);
    wide
}

/// Copying a result by vectors would stall on the narrower stores that just made it.
#[inline(always)]
pub(super) fn read_limb_by_limb(limbs: &mut [u64]) {
    for limb in limbs {
        *limb = opaque(*limb);
    }
}

/// Plain Rust.
#[derive(Clone, Copy)]
pub struct Portable;

impl Chains for Portable {
    #[inline(never)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }
}

/// Defines methods that call the token's own.
#[cfg(x86_backends)]
macro_rules! forward {
    ($(fn $name:ident$(<const $len:ident>)?($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        #[inline(always)]
        fn $name$(<const $len: usize>)?(self, $($argument: $type),*) -> $result {
            Adx::$name(self, $($argument),*)
        }
    )*};
}

#[cfg(x86_backends)]
impl Chains for Adx {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        Adx::run(self, body)
    }

    #[inline(always)]
    fn square<const N: usize>(self, a: &[u64; N]) -> [[u64; N]; 2] {
        let mut wide = [[0; N]; 2];
        if const { N == 4 } {
            let square = self.square_four_limbs(&a.as_chunks().0[0]);
            wide.as_flattened_mut()
                .copy_from_slice(square.as_flattened());
        } else {
            wide = square_by_rows(self, a);
        }
        wide
    }

    /// Six limbs at a time, which stay in registers.
    #[inline(always)]
    fn double_and_add_squares<const N: usize>(self, t: &mut [[u64; N]; 2], a: &[u64; N]) {
        let (pairs, mut carry) = (t.as_flattened_mut().as_chunks_mut().0, 0);
        unrolled!(part < N.div_ceil(3) => {
            let limbs = 3 * part..N.min(3 * part + 3);
            carry = Adx::double_and_add_squares(self, &mut pairs[limbs.clone()], &a[limbs], carry);
        }, 0 1 2);
        debug_assert_eq!(carry, 0);
    }

    forward! {
        fn reduce_once<const N>(a: [u64; N], top: u64, p: &[u64; N]) -> [u64; N];
        fn add(a: &mut [u64], b: &[u64]) -> u64;
        fn sub(a: &mut [u64], b: &[u64]) -> u64;
        fn add_if(condition: u64, a: &mut [u64], b: &[u64]) -> u64;
        fn add_product(sum: &mut [u64], a: &[u64], b: u64) -> u64;
        fn product(sum: &mut [u64], a: &[u64], b: u64) -> u64;
        fn lookup<const N>(table: &[[[u64; N]; 2]], index: usize) -> [[u64; N]; 2];
    }
}

/// For more limbs than the registers hold: rows of a product and conditional sums in two parts, and the rest plain.
#[cfg(x86_backends)]
#[derive(Clone, Copy)]
pub struct LongAdx(pub Adx);

#[cfg(x86_backends)]
impl Chains for LongAdx {
    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        self.0.run(body)
    }

    /// In plain Rust the compiler spreads this over vectors, and then gathers the carries one by one.
    #[inline(always)]
    fn add_if(self, condition: u64, a: &mut [u64], b: &[u64]) -> u64 {
        let ((a, a_top), (b, b_top)) = (a.split_at_mut(Adx::MAX_LIMBS), b.split_at(Adx::MAX_LIMBS));
        let (mask, mut carry) = (
            Mask::from_low_bit(condition),
            self.0.add_if(condition, a, b) & 1 == 1,
        );
        for (a, &b) in a_top.iter_mut().zip(b_top) {
            (*a, carry) = a.carrying_add(b & mask.word(), carry);
        }
        carry.into()
    }

    #[inline(always)]
    fn add_product(self, sum: &mut [u64], a: &[u64], b: u64) -> u64 {
        if a.len() <= Adx::MAX_LIMBS {
            return self.0.add_product(sum, a, b);
        }
        let ((sum, sum_top), (a, a_top)) =
            (sum.split_at_mut(Adx::MAX_LIMBS), a.split_at(Adx::MAX_LIMBS));
        let mut carry = self.0.add_product(sum, a, b);
        for (sum, &a) in sum_top.iter_mut().zip(a_top) {
            (*sum, carry) = a.carrying_mul_add(b, *sum, carry);
        }
        carry
    }
}
