//! The regular expansions of eight scalars side by side, digit for digit those of
//! [`RegularDigits`](super::recode::RegularDigits).
//!
//! A part has signed limbs in radix 2^48, and needs no carries: a step multiplies a limb by at most
//! 7/16 and adds less than 2^48.

use zeroize::Zeroize;

use super::Koblitz;
use super::recode::DIGITS;
use super::reduce::HALF;
use crate::arch::lanes::Lanes;
use crate::arch::leak_if_planted;
use crate::field::columns::{BLOCK, Choices};
use crate::multiply::columns::Digits;
use crate::word::{Int, limbs};

const RADIX: usize = 48;
const MAX_LIMBS: usize = (64 * HALF).div_ceil(RADIX);

/// The digits of scalars in [1, n − 1], found eight scalars at a time.
pub fn recode_on_lanes<L: Lanes>(l: L, curve: &Koblitz, scalars: &[Int]) -> Digits {
    let mut digits = Digits::new(scalars.len(), curve.digit_count());
    recode(l, curve, scalars, curve.digit_count(), &mut digits);
    digits
}

/// Records `count` digits of each scalar.
fn recode<L: Lanes>(l: L, curve: &Koblitz, scalars: &[Int], count: usize, digits: &mut Digits) {
    for (block, scalars) in scalars.chunks(BLOCK).enumerate() {
        let len = (64 * curve.len()).div_ceil(RADIX);
        let mut parts = [[[0; BLOCK]; 2]; MAX_LIMBS];
        for lane in 0..BLOCK {
            let mut reduced = curve.reduce(&scalars[lane.min(scalars.len() - 1)]);
            for (which, part) in reduced.iter().enumerate() {
                let part = &part[..curve.len()];
                for (index, limb) in parts[..len].iter_mut().enumerate() {
                    limb[which][lane] = limbs::bits(part, index * RADIX, RADIX);
                }
                let (top, unused) = (
                    &mut parts[len - 1][which][lane],
                    64 - (64 * part.len() - (len - 1) * RADIX),
                );
                *top = ((*top << unused) as i64 >> unused) as u64;
            }
            reduced.zeroize();
        }
        match len {
            ..=3 => expand::<L, 3>(l, &parts, count, digits, block),
            4 => expand::<L, 4>(l, &parts, count, digits, block),
            _ => expand::<L, MAX_LIMBS>(l, &parts, count, digits, block),
        }
        parts.zeroize();
    }
}

fn expand<L: Lanes, const LEN: usize>(
    l: L,
    parts: &[[[u64; BLOCK]; 2]; MAX_LIMBS],
    count: usize,
    digits: &mut Digits,
    block: usize,
) {
    let alphas = [0, 1].map(|part| DIGITS.map(|digit| digit[part] as u64));
    l.run(
        #[inline(always)]
        || {
            let mut r = [[l.splat(0); 2]; LEN];
            for (limb, [r0, r1]) in r.iter_mut().zip(parts) {
                *limb = [l.load(r0), l.load(r1)];
            }
            for position in 0..count {
                // The residue less 16; or for the last digit, the residue in [−15, 15].
                let residue = l.add(r[0][0], times_six(l, r[0][1]));
                let flipped = l.xor(residue, l.splat(if position + 1 < count { 16 } else { 0 }));
                let sign = l.opaque(l.shr_signed(l.shl(flipped, 59), 63));
                let index = l.and(l.shr(l.xor(flipped, sign), 1), l.splat(7));
                let choice = l.store(l.or(index, l.and(sign, l.splat(Choices::SET.into()))));
                leak_if_planted(choice[0] as usize % 8);
                *digits.block_mut(position, block) = Choices(choice.map(|lane| lane as u8));

                for (part, alphas) in r[0].iter_mut().zip(&alphas) {
                    let alpha = l.permute_by(l.load(alphas), index);
                    *part = l.sub(*part, l.sub(l.xor(alpha, sign), sign));
                }
                // Times the conjugate of τ^4, and divided by 16.
                let mut from_above = [l.splat(0); 2];
                for limb in r.iter_mut().rev() {
                    let [a, b] = *limb;
                    let sum = l.add(a, b);
                    let products = [
                        l.sub(l.splat(0), l.add(a, times_six(l, b))),
                        l.add(a, l.add(sum, sum)),
                    ];
                    for part in 0..2 {
                        limb[part] = l.add(l.shr_signed(products[part], 4), from_above[part]);
                        from_above[part] = l.shr(l.shl(products[part], 60), 64 - RADIX as u64);
                    }
                }
            }
        },
    );
}

#[inline(always)]
fn times_six<L: Lanes>(l: L, a: L::Vector) -> L::Vector {
    l.add(l.shl(a, 2), l.add(a, a))
}
