//! Questions about bytes that may be secret, answered without a branch.
//!
//! A reader must branch to find its way through a file. It asks here whether a byte is a space or
//! begins a marker, and branches on the answer alone. That answer is "no" for every digit of a
//! secret, so all secrets of one layout take one path. A plain `match` would not do: the compiler
//! may sort the bytes into ranges first, and so tell `a` from `7`.

use core::ops::RangeInclusive;

use secant_engine::word::{Mask, Word};

pub(crate) fn is_in(byte: u8, range: RangeInclusive<u8>) -> Mask {
    let (offset, last) = (
        byte.wrapping_sub(*range.start()),
        range.end() - range.start(),
    );
    // The subtraction borrows, and sets bit 8, exactly when the offset is past the last.
    !Mask::from_low_bit(Word::from(last).wrapping_sub(offset.into()) >> 8)
}

pub(crate) fn is_any(byte: u8, set: &[u8]) -> Mask {
    any(set.iter().map(|&each| Mask::is_zero((byte ^ each).into())))
}

pub(crate) fn is_space(byte: u8) -> Mask {
    is_any(byte, b" ") | is_in(byte, b'\t'..=b'\r')
}

pub(crate) fn is_printable(byte: u8) -> Mask {
    is_in(byte, b' '..=b'~') | is_in(byte, b'\t'..=b'\r')
}

pub(crate) fn any(masks: impl IntoIterator<Item = Mask>) -> Mask {
    (masks.into_iter()).fold(Mask::from_bool(false), |so_far, mask| so_far | mask)
}

pub(crate) fn all(masks: impl IntoIterator<Item = Mask>) -> Mask {
    !any(masks.into_iter().map(|mask| !mask))
}

pub(crate) fn begins(bytes: &[u8], marker: &[u8]) -> Mask {
    agree_in(0xff, bytes, marker)
}

/// As [`begins`], with the letters of `marker` in either case.
#[cfg(feature = "std")]
pub(crate) fn begins_in_any_case(bytes: &[u8], marker: &[u8]) -> Mask {
    agree_in(!(b'a' ^ b'A'), bytes, marker)
}

fn agree_in(bits: u8, bytes: &[u8], marker: &[u8]) -> Mask {
    let pairs = bytes.iter().zip(marker);
    let difference = pairs.fold(0, |so_far, (one, other)| so_far | (one ^ other));
    Mask::from_bool(bytes.len() >= marker.len()) & Mask::is_zero((difference & bits).into())
}

/// Whether each of the first bytes is in its set. An empty set stands for any byte.
pub(crate) fn begins_like(bytes: &[u8], sets: &[&[u8]]) -> Mask {
    let tested = bytes.iter().zip(sets).filter(|(_, set)| !set.is_empty());
    Mask::from_bool(bytes.len() >= sets.len()) & all(tested.map(|(&byte, set)| is_any(byte, set)))
}

/// What stands before the first `marker`, and after it.
pub(crate) fn split_once<'a>(text: &'a [u8], marker: &str) -> Option<(&'a [u8], &'a [u8])> {
    let is_marker = |window| begins(window, marker.as_bytes()).is_set_vartime();
    let at = text.windows(marker.len()).position(is_marker)?;
    Some((&text[..at], &text[at + marker.len()..]))
}

/// The parts of `text` between its gaps, without the empty ones.
pub(crate) fn words(text: &[u8], is_gap: fn(u8) -> Mask) -> impl Iterator<Item = &[u8]> + Clone {
    text.split(move |&byte| is_gap(byte).is_set_vartime())
        .filter(|word| !word.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_hold_exactly_their_bytes() {
        for range in [0..=0, 0..=255, 9..=13, 0x80..=0xbf, 255..=255] {
            for byte in 0..=255 {
                let found = is_in(byte, range.clone()).is_set_vartime();
                assert_eq!(found, range.contains(&byte), "{byte} in {range:?}");
            }
        }
    }
}
