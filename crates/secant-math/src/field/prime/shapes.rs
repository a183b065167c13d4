//! The primes whose reduction takes a few shifts instead of a product for each limb.

/// The bits that R = 2^(`N`·`BITS`) must have beyond those of p.
pub const ROOM: usize = 5;

/// How a prime is reduced on `N` limbs. A term is the number of a limb and its value, and
/// `kernel.rs` says what M and L are.
pub trait QuadShape<const N: usize>: Copy + 'static {
    /// The bits in a limb. A column must have room for three times its sum of products. With 29 bits that
    /// allows nine limbs, and with 28 bits 36.
    const BITS: u32 = if N <= 9 { 29 } else { 28 };
    /// The terms of M + 1; or none, if the prime is only known at run time.
    const TERMS: &[(usize, i64)];
    /// The terms of L above its lowest limb, which must be powers of 2; or none, if it is M.
    const LAST_TERMS: &[(usize, i64)] = &[];
    /// The two limbs of g, if p = 2^256 − g. AVX2 then folds, and uses no terms.
    const GAP: &[i64] = &[];
}

/// Any prime that leaves [`ROOM`].
#[derive(Clone, Copy)]
pub struct Any;

impl<const N: usize> QuadShape<N> for Any {
    const TERMS: &[(usize, i64)] = &[];
}

/// M = −p = −2^224 + 2^96 − 1.
#[derive(Clone, Copy)]
pub struct P224;

impl QuadShape<8> for P224 {
    const TERMS: &[(usize, i64)] = &[(3, 1 << 9), (7, -1 << 21)];
}

/// M = p = 2^256 − 2^224 + 2^192 + 2^96 − 1.
#[derive(Clone, Copy)]
pub struct P256;

impl QuadShape<9> for P256 {
    const TERMS: &[(usize, i64)] = &[(3, 1 << 9), (6, 1 << 18), (7, -1 << 21), (8, 1 << 24)];
}

/// M = p = 2^384 − 2^128 − 2^96 + 2^32 − 1.
#[derive(Clone, Copy)]
pub struct P384;

impl QuadShape<14> for P384 {
    const TERMS: &[(usize, i64)] = &[(1, 1 << 4), (3, -1 << 12), (4, -1 << 16), (13, 1 << 20)];
}

/// 2^521 − 1, which needs no rounds.
#[derive(Clone, Copy)]
pub struct P521;

/// M = −232,442,575·p and L = −p, for p = 2^256 − 2^32 − 977. The first term of M has 31 bits, and so
/// takes the room of 3.5 products in its column. Those terms serve WebAssembly.
#[derive(Clone, Copy)]
pub struct Secp256k1;

impl QuadShape<9> for Secp256k1 {
    const TERMS: &[(usize, i64)] = &[(1, 1_859_541_023), (8, -15 << 24), (9, -7_263_830)];
    const LAST_TERMS: &[(usize, i64)] = &[(1, 8), (8, -1 << 24)];
    const GAP: &[i64] = &[977, 8];
}
