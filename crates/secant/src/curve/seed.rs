//! From a seed to a curve's coefficients (ANSI X9.62-1998, A.3.3). Numbers are big-endian.

use alloc::vec::Vec;

use sha1::{Digest, Sha1};

const DIGEST_BITS: usize = 160;

/// The r with r·b² ≡ a³ modulo p, as wide as p.
pub fn prime_ratio(seed: &[u8], p: &[u8]) -> Vec<u8> {
    let zeros = p.iter().take_while(|&&byte| byte == 0).count();
    let bits = p.get(zeros).map_or(0, |top| {
        8 * (p.len() - zeros) - top.leading_zeros() as usize
    });
    expand(seed, bits, true)
}

/// The coefficient b over GF(2^m), as wide as the field.
pub fn binary_b(seed: &[u8], m: usize) -> Vec<u8> {
    expand(seed, m, false)
}

/// The last `bits` bits of SHA-1(seed) ‖ SHA-1(seed + 1) ‖ …, taken as far as needed.
pub(super) fn expand(seed: &[u8], bits: usize, clear_top_bit: bool) -> Vec<u8> {
    let (mut counter, mut stream) = (seed.to_vec(), Vec::new());
    for _ in 0..bits.div_ceil(DIGEST_BITS) {
        stream.extend(Sha1::digest(&counter));
        let mut carry = true;
        for byte in counter.iter_mut().rev() {
            (*byte, carry) = byte.overflowing_add(carry.into());
        }
    }
    let mut value = stream.split_off(stream.len() - bits.div_ceil(8));
    let cleared = 8 * value.len() - bits + usize::from(clear_top_bit);
    if let Some(top) = value.first_mut() {
        *top &= (0xffu16 >> cleared) as u8;
    }
    value
}
