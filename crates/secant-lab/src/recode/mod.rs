//! Ways to write a scalar as digits. Digits are listed lowest first.

pub mod digit_set;
pub mod tau;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::integer::{bit_len, low_word, signed_residue};

/// Signed digits, lowest first.
pub type Digits = Vec<i32>;

/// The bits of k.
pub fn binary(k: &BigUint) -> Digits {
    (0..k.bits()).map(|i| k.bit(i).into()).collect()
}

/// k = (k − `digit`)/2, which must be exact.
fn take_digit(k: &mut BigUint, digit: i32) {
    match digit < 0 {
        true => *k += digit.unsigned_abs(),
        false => *k -= digit.unsigned_abs(),
    }
    *k >>= 1u32;
}

/// The width-w NAF: Hankerson's algorithm 12, with the signed residue (errata H7). Width 2 gives
/// the NAF.
pub fn window_naf(k: &BigUint, width: usize) -> Digits {
    let (mut k, mut digits) = (k.clone(), Vec::with_capacity(bit_len(k) + 1));
    while !k.is_zero() {
        let low = low_word(&k) as i32;
        let digit = if low % 2 == 0 {
            0
        } else {
            signed_residue(low, width)
        };
        take_digit(&mut k, digit);
        digits.push(digit);
    }
    digits
}

/// The NAF as De Win et al. find it: 3k − k digit by digit, without the lowest digit.
pub fn naf(k: &BigUint) -> Digits {
    let triple = k * 3u32;
    (1..triple.bits())
        .map(|i| i32::from(triple.bit(i)) - i32::from(k.bit(i)))
        .collect()
}

/// Koyama and Tsuruoka's signed binary form, which favours long runs of zeros over few digits.
///
/// A stretch of bits whose ones outnumber its zeros by three or more is complemented: it becomes a
/// 1 above it, a −1 at its foot, and a −1 for each of its zeros. The stretches run from the lowest
/// to the highest points of the running balance of ones over zeros.
pub fn koyama_tsuruoka(k: &BigUint) -> Digits {
    const MARGIN: i32 = 3;
    let mut digits = binary(k);
    let len = digits.len();
    digits.push(0);
    let complement = |digits: &mut Digits, foot: usize, end: usize| {
        digits[foot + 1..end]
            .iter_mut()
            .for_each(|digit| *digit -= 1);
        (digits[foot], digits[end]) = (-1, 1);
    };
    // Outside a stretch `extreme` is the lowest balance so far, and inside one the highest.
    let (mut balance, mut extreme, mut extreme_at, mut foot) = (0, 0, 0, None);
    for position in 1..=len {
        balance += if k.bit(position as u64 - 1) { 1 } else { -1 };
        let retreat = if foot.is_some() {
            extreme - balance
        } else {
            balance - extreme
        };
        if retreat >= MARGIN {
            match foot.take() {
                Some(foot) => complement(&mut digits, foot, extreme_at),
                None => foot = Some(extreme_at),
            }
        }
        if !(0..MARGIN).contains(&retreat) {
            (extreme, extreme_at) = (balance, position);
        }
    }
    if let Some(foot) = foot {
        complement(&mut digits, foot, extreme_at);
    }
    digits.pop_if(|top| *top == 0);
    digits
}

/// The value of a few binary digits.
pub fn value(digits: &[i32]) -> i32 {
    digits
        .iter()
        .rev()
        .fold(0, |value, digit| 2 * value + digit)
}

/// The windows of at most `width` positions that slide down from the top, as ranges. Each begins
/// and ends at a position that `is_used`.
pub fn windows(
    len: usize,
    width: usize,
    is_used: impl Fn(usize) -> bool,
) -> Vec<std::ops::Range<usize>> {
    let (mut windows, mut rest) = (Vec::new(), len);
    while let Some(top) = (0..rest).rfind(|&i| is_used(i)) {
        rest = ((top + 1).saturating_sub(width)..top)
            .find(|&i| is_used(i))
            .unwrap_or(top);
        windows.push(rest..top + 1);
    }
    windows
}

/// Gathers each sliding window into one odd digit at its foot.
pub fn slide(digits: &[i32], width: usize) -> Digits {
    let mut gathered = vec![0; digits.len()];
    for window in windows(digits.len(), width, |i| digits[i] != 0) {
        gathered[window.start] = value(&digits[window.clone()]);
    }
    while gathered.pop_if(|top| *top == 0).is_some() {}
    gathered
}

/// Cuts binary digits into digits of the base 2^`width`.
pub fn cut(digits: &[i32], width: usize) -> Digits {
    digits.chunks(width).map(value).collect()
}

/// The joint sparse form (Solinas): digits 0 and ±1, and half of the columns zero.
pub fn joint_sparse_form(scalars: [&BigUint; 2]) -> [Digits; 2] {
    let (mut scalars, mut rows) = (scalars.map(BigUint::clone), [Vec::new(), Vec::new()]);
    while scalars.iter().any(|k| !k.is_zero()) {
        let low = scalars.each_ref().map(|k| (low_word(k) % 8) as i32);
        for (i, (k, row)) in scalars.iter_mut().zip(&mut rows).enumerate() {
            let digit = match (low[i], low[1 - i] % 4) {
                (0 | 2 | 4 | 6, _) => 0,
                // The other row has a digit in the next column, so this one joins it there.
                (3 | 5, 2) => -signed_residue(low[i], 2),
                _ => signed_residue(low[i], 2),
            };
            take_digit(k, digit);
            row.push(digit);
        }
    }
    rows
}

/// The digits as a paper prints them, highest first.
pub fn show(digits: &[i32]) -> String {
    let digits: Vec<_> = digits.iter().rev().map(i32::to_string).collect();
    if digits.is_empty() {
        "none".into()
    } else {
        digits.join(" ")
    }
}
