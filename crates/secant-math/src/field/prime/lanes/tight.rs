//! Eight elements whose carries have been made.

use super::loose::{Loose, each_limb};
use crate::arch::lanes::Lanes;

/// Non-negative values with limbs below 2^52: inputs for a product.
#[derive(Clone, Copy)]
pub struct Tight<L: Lanes, const N: usize>(pub(super) Loose<L, N>);

impl<L: Lanes, const N: usize> Tight<L, N> {
    /// Eight values below p, one per lane.
    #[inline(always)]
    pub fn load(lanes: L, values: [&[u64; N]; 8]) -> Self {
        let mut by_limb = [[0; 8]; N];
        for (lane, value) in values.iter().enumerate() {
            for (limbs, &limb) in by_limb.iter_mut().zip(*value) {
                limbs[lane] = limb;
            }
        }
        Self(each_limb!(lanes, |i| lanes.load(&by_limb[i])))
    }

    /// From the [limbs](Self::limbs) of tight values.
    #[inline(always)]
    pub fn new(lanes: L, limbs: [L::Vector; N]) -> Self {
        Self(Loose::new(lanes, limbs))
    }

    /// One vector per limb.
    #[inline(always)]
    pub fn limbs(&self) -> [L::Vector; N] {
        self.0.limbs
    }

    /// The same value below p in every lane.
    #[inline(always)]
    pub fn splat(lanes: L, value: &[u64; N]) -> Self {
        Self(Loose::splat(lanes, value))
    }

    /// The same values, for sums.
    #[inline(always)]
    pub fn loose(&self) -> &Loose<L, N> {
        &self.0
    }

    /// Lane i takes lane `from[i]`.
    #[inline(always)]
    pub fn permute(&self, from: [u64; 8]) -> Self {
        Self(self.0.permute(from))
    }

    /// `if_set` in the lanes in which `mask` is all ones.
    #[inline(always)]
    pub fn replace_if(&self, mask: L::Vector, if_set: &Self) -> Self {
        Self(self.0.replace_if(mask, &if_set.0))
    }
}
