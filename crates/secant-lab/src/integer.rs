//! Seeded integers, and conversions between the kinds of integer.

use num_bigint::{BigInt, BigUint, Sign};
use num_traits::One;
use secant_math::Int;

/// A repeatable source of numbers: SplitMix64. It is no source of secrets.
pub struct Seeded(pub u64);

impl Seeded {
    fn word(&mut self) -> u32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ (mixed >> 31)) as u32
    }

    /// Uniform below 2^`bits`.
    pub fn bits(&mut self, bits: usize) -> BigUint {
        let words = (0..bits.div_ceil(32)).map(|_| self.word()).collect();
        BigUint::new(words) >> (bits.next_multiple_of(32) - bits)
    }

    /// Uniform in [1, n − 1].
    pub fn scalar(&mut self, n: &BigUint) -> BigUint {
        self.bits(bit_len(n) + 64) % (n - 1u32) + 1u32
    }

    /// So many scalars.
    pub fn scalars(&mut self, n: &BigUint, count: usize) -> Vec<BigUint> {
        (0..count).map(|_| self.scalar(n)).collect()
    }
}

/// The bits up to the highest one that is set.
pub fn bit_len(value: &BigUint) -> usize {
    value.bits() as usize
}

/// 2^`exponent`.
pub fn power_of_two(exponent: usize) -> BigUint {
    BigUint::one() << exponent
}

/// `value` modulo 2^32.
pub fn low_word(value: &BigUint) -> u32 {
    value.iter_u32_digits().next().unwrap_or(0)
}

/// `value` modulo 2^32, as in two's complement.
pub fn signed_low_word(value: &BigInt) -> i32 {
    let low = low_word(value.magnitude()) as i32;
    match value.sign() {
        Sign::Minus => low.wrapping_neg(),
        _ => low,
    }
}

/// The residue of `value` modulo 2^`width` that lies in [−2^(`width` − 1), 2^(`width` − 1)).
pub fn signed_residue(value: i32, width: usize) -> i32 {
    (value << (32 - width)) >> (32 - width)
}

/// `value` as a signed integer.
pub fn signed(value: &BigUint) -> BigInt {
    value.clone().into()
}

/// The residue of `value` in [0, n − 1].
pub fn residue(value: &BigInt, n: &BigUint) -> BigUint {
    num_integer::Integer::mod_floor(value, &signed(n))
        .into_parts()
        .1
}

/// The product's integer, which must have room for `value`.
pub fn to_int(value: &BigUint) -> Int {
    Int::from_low_be_bytes(&value.to_bytes_be())
}

/// The inverse of [`to_int`].
pub fn from_int(value: &Int) -> BigUint {
    let mut bytes = [0; Int::MAX_BYTES];
    value.write_be_bytes(&mut bytes);
    BigUint::from_bytes_be(&bytes)
}

/// `value` big-endian, in at least `len` bytes.
pub fn to_bytes(value: &BigUint, len: usize) -> Vec<u8> {
    let bytes = value.to_bytes_be();
    [vec![0; len.saturating_sub(bytes.len())], bytes].concat()
}

/// The integer of a digest: as many leading bits as n has, reduced modulo n.
pub fn digest_to_scalar(digest: &[u8], n: &BigUint) -> BigUint {
    (BigUint::from_bytes_be(digest) >> (8 * digest.len()).saturating_sub(bit_len(n))) % n
}
