//! A point as two plain integers.

use zeroize::Zeroize;

use crate::word::Int;

/// A point other than the identity.
#[derive(Clone, Copy)]
#[cfg_attr(any(test, feature = "oracle"), derive(Debug, PartialEq))]
#[allow(missing_docs)]
pub struct Affine {
    pub x: Int,
    pub y: Int,
}

impl Affine {
    /// Whether two public points are the same.
    #[inline]
    pub fn eq_vartime(&self, other: &Self) -> bool {
        self.x.eq_vartime(&other.x) && self.y.eq_vartime(&other.y)
    }
}

impl Zeroize for Affine {
    #[inline]
    fn zeroize(&mut self) {
        self.x.zeroize();
        self.y.zeroize();
    }
}
