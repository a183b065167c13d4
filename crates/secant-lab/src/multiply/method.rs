//! The methods for k·P, by name.

use std::fmt;

use num_bigint::BigUint;

use crate::recode::{self, Digits};

/// The signed binary form under a sliding window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Recoding {
    /// Plain bits.
    Binary,
    /// The non-adjacent form.
    Naf,
    /// Koyama and Tsuruoka's form.
    KoyamaTsuruoka,
    /// Miyaji, Ono and Cohen's: a window takes the odd value of w + 1 bits that is nearest to 0.
    /// These are the digits of the NAF of width w + 1.
    MiyajiOnoCohen,
}

impl Recoding {
    /// Every recoding, with the baseline first.
    pub const ALL: [Self; 4] = [
        Self::Binary,
        Self::Naf,
        Self::KoyamaTsuruoka,
        Self::MiyajiOnoCohen,
    ];

    /// The name in tables.
    pub fn name(self) -> &'static str {
        match self {
            Self::Binary => "plain bits",
            Self::Naf => "NAF",
            Self::KoyamaTsuruoka => "Koyama-Tsuruoka",
            Self::MiyajiOnoCohen => "Miyaji-Ono-Cohen",
        }
    }

    /// The odd multiples that a window of that width can ask for.
    pub fn table_len(self, width: usize) -> usize {
        match self {
            Self::Naf => ((1 << width) + 1) / 3,
            _ => 1 << (width - 1),
        }
    }

    /// The digits of k, with each window gathered into one.
    pub fn windows(self, k: &BigUint, width: usize) -> Digits {
        match self {
            Self::Binary => recode::slide(&recode::binary(k), width),
            Self::Naf => recode::slide(&recode::naf(k), width),
            Self::KoyamaTsuruoka => recode::slide(&recode::koyama_tsuruoka(k), width),
            Self::MiyajiOnoCohen => recode::window_naf(k, width + 1),
        }
    }
}

/// The digits of a fixed-base window.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// 0 to 2^w − 1.
    Plain,
    /// Cut from the NAF: up to about two thirds of that, with a sign.
    Naf,
    /// Up to 2^(w−1), with a sign.
    Balanced,
}

/// A way to compute k·P. A number is a window width, from 2 to 8. Algorithm numbers are those of
/// Hankerson et al.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Algorithm 11.
    Binary,
    /// Algorithm 13.
    Naf,
    /// De Win et al., section 5.2.
    Sliding(Recoding, usize),
    /// Algorithm 14.
    WindowNaf(usize),
    /// Algorithm 15, or equations 5 and 6 in affine coordinates.
    Ladder,
    /// Halve-and-add over the NAF of 2^t·k mod n.
    Halving,
    /// Algorithm 20.
    Tnaf,
    /// Algorithm 22.
    WindowTnaf(usize),
    /// Algorithm 23.
    FixedTnaf(usize),
    /// Every 2^i·P is stored.
    FixedBinary,
    /// Algorithm 16, and De Win et al., section 5.3.
    FixedWindow(Cut, usize),
    /// The digit set of Brickell et al. with the multipliers 1 to `multipliers`.
    #[allow(missing_docs)]
    Brickell { base: u32, multipliers: u32 },
    /// Algorithm 17.
    Comb(usize),
    /// Miyaji, Ono and Cohen's fixed-base method: two combs, half a row apart, share doublings.
    TwoCombs(usize),
}

impl Method {
    /// Whether the table is built once for a fixed point, and so is free.
    pub fn is_fixed_base(self) -> bool {
        use Method::*;
        matches!(
            self,
            FixedTnaf(_) | FixedBinary | FixedWindow(..) | Brickell { .. } | Comb(_) | TwoCombs(_)
        )
    }

    /// The window width, if there is one.
    pub fn width(mut self) -> Option<usize> {
        self.width_mut().copied()
    }

    /// The same method with another width, if it has a window.
    pub fn with_width(mut self, width: usize) -> Option<Self> {
        *self.width_mut()? = width;
        Some(self)
    }

    fn width_mut(&mut self) -> Option<&mut usize> {
        use Method::*;
        match self {
            Sliding(_, w)
            | WindowNaf(w)
            | WindowTnaf(w)
            | FixedTnaf(w)
            | FixedWindow(_, w)
            | Comb(w)
            | TwoCombs(w) => Some(w),
            _ => None,
        }
    }

    /// The name without the width.
    pub fn family(self) -> &'static str {
        match self {
            Self::Binary => "binary",
            Self::Naf => "binary NAF",
            Self::Sliding(Recoding::Binary, _) => "sliding window over bits",
            Self::Sliding(Recoding::Naf, _) => "sliding window over the NAF",
            Self::Sliding(Recoding::KoyamaTsuruoka, _) => "Koyama-Tsuruoka window",
            Self::Sliding(Recoding::MiyajiOnoCohen, _) => "Miyaji-Ono-Cohen window",
            Self::WindowNaf(_) => "window NAF",
            Self::Ladder => "Montgomery ladder",
            Self::Halving => "halve-and-add",
            Self::Tnaf => "TNAF",
            Self::WindowTnaf(_) => "window TNAF",
            Self::FixedTnaf(_) => "fixed-base window TNAF",
            Self::FixedBinary => "fixed-base binary",
            Self::FixedWindow(Cut::Plain, _) => "fixed-base window",
            Self::FixedWindow(Cut::Naf, _) => "fixed-base window with NAF digits",
            Self::FixedWindow(Cut::Balanced, _) => "fixed-base window with balanced digits",
            Self::Brickell { .. } => "Brickell et al.",
            Self::Comb(_) => "fixed-base comb",
            Self::TwoCombs(_) => "two combs",
        }
    }
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family())?;
        match (self, self.width()) {
            (Self::Brickell { base, multipliers }, _) => {
                write!(f, " (base {base}; multipliers to {multipliers})")
            }
            (_, Some(width)) => write!(f, " (w={width})"),
            _ => Ok(()),
        }
    }
}
