//! What the lanes know about a prime at compile time.

/// A prime whose elements take `N` limbs of 52 bits.
pub trait LaneShape<const N: usize>: Copy {
    /// p as Σ c·2^(52·place), by (place, c) from place 0 up. Empty if it is known only at run time.
    const TERMS: &[(usize, i64)];

    /// Empty if R leaves 16 bits of room above p. Otherwise p is just below 2^256, and this is
    /// 2^256 − p as Σ sign·2^(52·place + shift), by (place, sign, shift).
    const FOLD: &[(usize, i8, u64)] = &[];

    /// 2^(52·N) mod p, where that fits one limb. The high half of a product is then multiplied
    /// down, which has no chain from limb to limb, and R is 1.
    const WRAP: Option<u64> = None;

    /// The exponent of R.
    const RADIX_BITS: usize = if Self::WRAP.is_some() { 0 } else { 52 * N };
}

macro_rules! shapes {
    ($($(#[$doc:meta])* $name:ident, $len:literal, $terms:expr $(, $fold:expr $(, $wrap:expr)?)?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name;

        impl LaneShape<$len> for $name {
            const TERMS: &[(usize, i64)] = &$terms;
            $(
                const FOLD: &[(usize, i8, u64)] = &$fold;
                $(const WRAP: Option<u64> = Some($wrap);)?
            )?
        }
    )*};
}

shapes! {
    /// 2^224 − 2^96 + 1.
    P224, 5, [(0, 1), (1, -1 << 44), (4, 1 << 16)];
    /// 2^256 − 2^224 + 2^192 + 2^96 − 1.
    P256, 5, [(0, -1), (1, 1 << 44), (3, 1 << 36), (4, (1 << 48) - (1 << 16))],
        [(0, 1, 0), (1, -1, 44), (3, -1, 36), (4, 1, 16)];
    /// 2^384 − 2^128 − 2^96 + 2^32 − 1.
    P384, 8, [(0, (1 << 32) - 1), (1, -1 << 44), (2, -1 << 24), (7, 1 << 20)];
    /// 2^521 − 1.
    P521, 11, [(0, -1), (10, 2)];
    /// 2^256 − 2^32 − 977.
    Secp256k1, 5, [(0, -0x1_0000_03d1), (4, 1 << 48)],
        [(0, 1, 32), (0, 1, 10), (0, -1, 5), (0, -1, 4), (0, 1, 0)], 0x1_0000_03d1 << 4;
}

/// Any prime with 16 bits of room.
#[derive(Clone, Copy)]
pub struct Any;

impl<const N: usize> LaneShape<N> for Any {
    const TERMS: &[(usize, i64)] = &[];
}

/// The bits that R must have beyond p where there is no fold.
pub const ROOM: usize = 16;
