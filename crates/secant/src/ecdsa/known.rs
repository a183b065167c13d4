//! What a signature says about R beyond r.

use secant_engine::{Affine, Int};

/// The kinds of it.
#[derive(Clone, Copy)]
pub(crate) enum Known<'a> {
    /// Ordinary ECDSA.
    Nothing,
    /// It may be wrong, and the signature valid all the same.
    Hint(u8),
    /// ECDSA*: a point of order n. If it is wrong, the signature is invalid.
    Point(&'a Affine),
    /// A hint that is part of the signature, as in Ethereum and Bitcoin. If it is wrong, so is that.
    #[cfg(feature = "std")]
    RecoveryId(u8),
}

/// A [`Known`] as a signature keeps it, with every byte written.
///
/// An enum's unused bytes are whatever lay on the stack when it was made. A signature is made where the key has just been, and
/// would carry it out of the frames that are wiped.
#[derive(Clone, Copy)]
pub(crate) struct Kept {
    /// The kind, the hint, and zeros.
    code: [u8; align_of::<Affine>()],
    point: Affine,
}

const HINT: u8 = 1;
const POINT: u8 = 2;
#[cfg(feature = "std")]
const RECOVERY_ID: u8 = 3;

impl Kept {
    #[inline(always)]
    pub fn get(&self) -> Known<'_> {
        match self.code[0] {
            HINT => Known::Hint(self.code[1]),
            POINT => Known::Point(&self.point),
            #[cfg(feature = "std")]
            RECOVERY_ID => Known::RecoveryId(self.code[1]),
            _ => Known::Nothing,
        }
    }

    /// Changes a hint by an exclusive or, without a branch on `bits`.
    #[inline(always)]
    pub fn flip_hint(&mut self, bits: u8) {
        self.code[1] ^= bits;
    }
}

impl From<Known<'_>> for Kept {
    #[inline(always)]
    fn from(known: Known) -> Self {
        let mut kept = Self {
            code: [0; _],
            point: Affine {
                x: Int::ZERO,
                y: Int::ZERO,
            },
        };
        match known {
            Known::Nothing => {}
            Known::Hint(hint) => [kept.code[0], kept.code[1]] = [HINT, hint],
            Known::Point(point) => (kept.code[0], kept.point) = (POINT, *point),
            #[cfg(feature = "std")]
            Known::RecoveryId(id) => [kept.code[0], kept.code[1]] = [RECOVERY_ID, id],
        }
        kept
    }
}
