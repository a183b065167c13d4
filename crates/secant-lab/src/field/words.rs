//! Strings of 32-bit words, lowest first, as integers or as binary polynomials.

use num_bigint::BigUint;

/// The lowest `N` words of `value`.
pub fn from_integer<const N: usize>(value: &BigUint) -> [u32; N] {
    resized(&value.to_u32_digits())
}

/// `words`, cut or padded to `N`.
#[inline]
pub fn resized<const N: usize>(words: &[u32]) -> [u32; N] {
    let (mut resized, len) = ([0; N], words.len().min(N));
    resized[..len].copy_from_slice(&words[..len]);
    resized
}

/// The value in hex.
pub fn hex(a: &[u32]) -> String {
    format!("{:#x}", BigUint::from_slice(a))
}

/// Whether every word is 0.
#[inline]
pub fn is_zero(a: &[u32]) -> bool {
    a.iter().all(|&word| word == 0)
}

/// Whether the value is 1.
#[inline]
pub fn is_one(a: &[u32]) -> bool {
    a[0] == 1 && is_zero(&a[1..])
}

/// Bit number `index`.
#[inline]
pub fn bit(a: &[u32], index: usize) -> bool {
    (a[index / 32] >> (index % 32)) & 1 == 1
}

/// The bits up to the highest one that is set: the degree plus one.
#[inline]
pub fn bit_len(a: &[u32]) -> usize {
    let top = a.iter().rposition(|&word| word != 0);
    top.map_or(0, |top| 32 * (top + 1) - a[top].leading_zeros() as usize)
}

/// Keeps the lowest `bits` bits.
#[inline]
pub fn truncate(a: &mut [u32], bits: usize) {
    if let Some((top, above)) = a[bits / 32..].split_first_mut() {
        *top &= (1 << (bits % 32)) - 1;
        above.fill(0);
    }
}

/// Shifts up by fewer than 32 bits, and drops what leaves the top.
#[inline]
pub fn shift_up(a: &mut [u32], count: usize) {
    let mut carry = 0;
    for word in a {
        let shifted = u64::from(*word) << count;
        (*word, carry) = (shifted as u32 | carry, (shifted >> 32) as u32);
    }
}

/// Shifts down by at most 32 bits.
#[inline]
pub fn shift_down(a: &mut [u32], count: usize) {
    let mut above = 0;
    for word in a.iter_mut().rev() {
        let both = (above << 32) | u64::from(*word);
        (above, *word) = (u64::from(*word), (both >> count) as u32);
    }
}

/// a += b, for polynomials, as far as both reach.
#[inline]
pub fn xor(a: &mut [u32], b: &[u32]) {
    a.iter_mut().zip(b).for_each(|(a, b)| *a ^= b);
}

/// a += b·x^`offset`, for polynomials, as far as a reaches.
#[inline]
pub fn xor_at(a: &mut [u32], b: &[u32], offset: usize) {
    let (a, mut carry) = (&mut a[offset / 32..], 0);
    for (a, &b) in a.iter_mut().zip(b) {
        let shifted = u64::from(b) << (offset % 32);
        *a ^= shifted as u32 | carry;
        carry = (shifted >> 32) as u32;
    }
    if let Some(next) = a.get_mut(b.len()) {
        *next ^= carry;
    }
}

/// Whether a < b, for integers of one length.
#[inline]
pub fn is_less(a: &[u32], b: &[u32]) -> bool {
    a.iter().rev().lt(b.iter().rev())
}

/// a += b, for an integer b that is at least as long. Returns the carry.
#[inline]
pub fn add(a: &mut [u32], b: &[u32]) -> bool {
    let mut carry = false;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, carry) = a.carrying_add(b, carry);
    }
    carry
}

/// a −= b, for an integer b that is at least as long. Returns the borrow.
#[inline]
pub fn sub(a: &mut [u32], b: &[u32]) -> bool {
    let mut borrow = false;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, borrow) = a.borrowing_sub(b, borrow);
    }
    borrow
}

/// a += b·`factor`, as far as both reach. Returns the word that is carried out.
#[inline]
pub fn add_product(a: &mut [u32], b: &[u32], factor: u32) -> u32 {
    let mut carry = 0;
    for (a, &b) in a.iter_mut().zip(b) {
        (*a, carry) = b.carrying_mul_add(factor, *a, carry);
    }
    carry
}
