//! The instructions of WebAssembly that its lanes use. They are a trait so that the proofs can run the same code on intervals.

#[cfg(simd128)]
use core::{arch::wasm32, mem::transmute};

/// Declares [`V128`] with these instructions, and implements each by the intrinsic of its name.
macro_rules! instructions {
    ($(fn $name:ident($($argument:ident: $type:ty),*);)*) => {
        /// A vector of 128 bits. Each instruction has the name and the meaning that it has in `core::arch::wasm32`.
        #[allow(missing_docs)]
        pub trait V128: Copy + Send + Sync + 'static {
            /// Zeros.
            const ZERO: Self;

            /// Zeros that the optimiser cannot see.
            fn hidden_zero() -> Self;
            /// The two vectors of four values.
            fn load(values: &[u64; 4]) -> [Self; 2];
            /// The four values of two vectors.
            fn store(a: [Self; 2]) -> [u64; 4];

            fn i32x4_shuffle<const I: usize, const J: usize, const K: usize, const L: usize>(
                a: Self,
                b: Self,
            ) -> Self;
            $(fn $name($($argument: $type),*) -> Self;)*
        }

        #[cfg(simd128)]
        impl V128 for wasm32::v128 {
            const ZERO: Self = wasm32::u64x2(0, 0);

            #[inline(always)]
            fn hidden_zero() -> Self {
                static ZERO: wasm32::v128 = V128::ZERO;
                super::reread(&ZERO)
            }

            #[inline(always)]
            fn load(values: &[u64; 4]) -> [Self; 2] {
                // SAFETY: both types are 32 bytes of plain integers.
                unsafe { transmute(*values) }
            }

            #[inline(always)]
            fn store(a: [Self; 2]) -> [u64; 4] {
                // SAFETY: both types are 32 bytes of plain integers.
                unsafe { transmute(a) }
            }

            #[inline(always)]
            fn i32x4_shuffle<const I: usize, const J: usize, const K: usize, const L: usize>(
                a: Self,
                b: Self,
            ) -> Self {
                wasm32::i32x4_shuffle::<I, J, K, L>(a, b)
            }

            $(#[inline(always)]
            fn $name($($argument: $type),*) -> Self {
                wasm32::$name($($argument),*)
            })*
        }
    };
}

instructions! {
    fn v128_and(a: Self, b: Self);
    fn v128_or(a: Self, b: Self);
    fn v128_xor(a: Self, b: Self);
    fn v128_bitselect(if_set: Self, if_clear: Self, mask: Self);

    fn i32x4_splat(value: i32);
    fn i32x4_add(a: Self, b: Self);
    fn i32x4_sub(a: Self, b: Self);
    fn i32x4_mul(a: Self, b: Self);
    fn i32x4_shr(a: Self, count: u32);

    fn i64x2_splat(value: i64);
    fn i64x2_add(a: Self, b: Self);
    fn i64x2_sub(a: Self, b: Self);
    fn i64x2_eq(a: Self, b: Self);
    fn i64x2_shr(a: Self, count: u32);
    fn u64x2_shl(a: Self, count: u32);
    fn u64x2_shr(a: Self, count: u32);

    fn i64x2_extend_low_i32x4(a: Self);
    fn i64x2_extend_high_i32x4(a: Self);
    fn i64x2_extmul_low_i32x4(a: Self, b: Self);
    fn i64x2_extmul_high_i32x4(a: Self, b: Self);
}
