//! [`Quad`] on pairs of WebAssembly's 128-bit vectors.

mod instructions;

pub use instructions::V128;

use super::quad::Quad;

/// The token. A module is compiled with the vectors or without them, so there is nothing to detect.
#[derive(Clone, Copy)]
pub struct Simd128<V> {
    /// Zeros that the optimiser cannot see. They stand in for an `asm!` barrier, which this target lacks.
    hidden_zero: V,
}

impl<V: V128> Simd128<V> {
    /// The token.
    #[inline(always)]
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self {
            hidden_zero: V::hidden_zero(),
        }
    }

    /// Returns `a` while hiding it from the optimiser. The factors of a product need that: what it knows of
    /// them can turn a product of halves into one of whole lanes, which costs a processor three.
    #[inline(always)]
    pub fn hidden(self, a: V) -> V {
        V::v128_xor(a, self.hidden_zero)
    }
}

/// A vector for each pair of lanes. `[a; 2]` would be compiled to a loop through memory.
#[inline(always)]
pub fn both<V: V128>(a: V) -> [V; 2] {
    [a, a]
}

/// Reads a vector just here. A host with sixteen registers would otherwise move it to and from its own stack.
#[inline(always)]
pub fn reread<V: V128>(a: &V) -> V {
    // SAFETY: a reference is valid and aligned.
    unsafe { core::ptr::read_volatile(a) }
}

/// Defines operations that treat both vectors of each argument alike.
macro_rules! on_both {
    ($(fn $name:ident($($argument:ident),*) = $intrinsic:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: [V; 2]),*) -> [V; 2] {
            [$intrinsic($($argument[0]),*), $intrinsic($($argument[1]),*)]
        }
    )*};
}

impl<V: V128> Quad for Simd128<V> {
    type Vector = [V; 2];

    const ZERO: [V; 2] = [V::ZERO; 2];

    #[inline(always)]
    fn run<R>(self, body: impl FnOnce() -> R) -> R {
        body()
    }

    #[inline(never)]
    fn run_kernel<T, A, C>(
        self,
        out: &mut T,
        (operands, more): ([&A; 4], &C),
        body: impl FnOnce(&mut T, [&A; 4], &C),
    ) {
        body(out, operands, more);
    }

    #[inline(always)]
    fn load(self, values: &[u64; 4]) -> [V; 2] {
        V::load(values)
    }

    #[inline(always)]
    fn store(self, a: [V; 2]) -> [u64; 4] {
        V::store(a)
    }

    /// The host's compiler orders the instructions and gives out the registers, whatever is asked here.
    #[inline(always)]
    fn fetch(self, a: &[V; 2]) -> [V; 2] {
        *a
    }

    #[inline(always)]
    fn pin(self, a: [V; 2]) -> [V; 2] {
        a
    }

    #[inline(always)]
    fn opaque(self, a: [V; 2]) -> [V; 2] {
        self.xor(a, both(self.hidden_zero))
    }

    #[inline(always)]
    fn splat(self, value: i64) -> [V; 2] {
        both(V::i64x2_splat(value))
    }

    #[inline(always)]
    fn bytes_at_top(self, bytes: [u8; 8], half: usize) -> [V; 2] {
        let four = u64::from_le_bytes(bytes) >> (32 * half);
        self.load(&[
            four << 56,
            four >> 8 << 56,
            four >> 16 << 56,
            four >> 24 << 56,
        ])
    }

    #[inline(always)]
    fn mul(self, a: [V; 2], b: [V; 2]) -> [V; 2] {
        let [a, b] = [a, b].map(|[x, y]| self.hidden(V::i32x4_shuffle::<0, 2, 4, 6>(x, y)));
        [
            V::i64x2_extmul_low_i32x4(a, b),
            V::i64x2_extmul_high_i32x4(a, b),
        ]
    }

    #[inline(always)]
    fn shl(self, [a, b]: [V; 2], count: u32) -> [V; 2] {
        [V::u64x2_shl(a, count), V::u64x2_shl(b, count)]
    }

    #[inline(always)]
    fn shr(self, [a, b]: [V; 2], count: u32) -> [V; 2] {
        [V::u64x2_shr(a, count), V::u64x2_shr(b, count)]
    }

    on_both! {
        fn add(a, b) = V::i64x2_add;
        fn sub(a, b) = V::i64x2_sub;
        fn and(a, b) = V::v128_and;
        fn or(a, b) = V::v128_or;
        fn xor(a, b) = V::v128_xor;
        fn add_halves(a, b) = V::i32x4_add;
        fn sub_halves(a, b) = V::i32x4_sub;
        fn join_halves(low, high) = V::i32x4_shuffle::<0, 4, 2, 6>;
    }

    #[inline(always)]
    fn equal(self, a: [V; 2], b: [V; 2]) -> [V; 2] {
        self.opaque([V::i64x2_eq(a[0], b[0]), V::i64x2_eq(a[1], b[1])])
    }

    #[inline(always)]
    fn is_negative(self, [a, b]: [V; 2]) -> [V; 2] {
        self.opaque([V::i64x2_shr(a, 63), V::i64x2_shr(b, 63)])
    }

    #[inline(always)]
    fn select(self, mask: [V; 2], if_set: [V; 2], if_clear: [V; 2]) -> [V; 2] {
        [
            V::v128_bitselect(if_set[0], if_clear[0], mask[0]),
            V::v128_bitselect(if_set[1], if_clear[1], mask[1]),
        ]
    }

    #[inline(always)]
    fn shuffle(self, a: [V; 2], b: [V; 2], [i, j, k, l]: [usize; 4]) -> [V; 2] {
        let both = [self.store(a), self.store(b)];
        let lanes = both.as_flattened();
        self.load(&[lanes[i], lanes[j], lanes[k], lanes[l]])
    }

    /// `from` may be secret, so each lane of `a` is offered to all, under a mask.
    #[inline(always)]
    fn permute_by(self, a: [V; 2], from: [V; 2]) -> [V; 2] {
        let (from, mut found) = (self.and(from, self.splat(3)), Self::ZERO);
        for (lane, value) in (0..).zip(self.store(a)) {
            let is_wanted = self.equal(from, self.splat(lane));
            found = self.or(found, self.and(is_wanted, self.splat(value as i64)));
        }
        found
    }
}
