//! The constants of one curve.

use super::Affine;
use crate::field::prime::Modulus;
use crate::word::{Int, words_for};

/// The sizes for which a build with `std` has unrolled code. A curve takes the first that fits.
#[cfg(feature = "std")]
pub(super) const SIZE_CLASSES: [usize; 5] = [192, 256, 384, 576, 640];

/// Domain parameters that are known to be valid. They hold no code, so naming one curve links
/// nothing of another.
pub struct Domain {
    pub(super) p: Modulus,
    pub(super) n: Modulus,
    a: Int,
    b: Int,
    generator: Affine,
    cofactor: u32,
    #[cfg_attr(not(feature = "std"), expect(dead_code))]
    pub(super) tuning: Tuning,
}

/// Which engine serves a curve in a build with `std`.
#[derive(Clone, Copy)]
pub(super) enum Tuning {
    Generic,
    P256,
}

impl Domain {
    /// y² = x³ + ax + b modulo p, with a generator of prime order n.
    pub(super) const fn prime([p, a, b, x, y, n]: [Int; 6], cofactor: u32, tuning: Tuning) -> Self {
        let (p_bits, n_bits) = (p.bits_vartime(), n.bits_vartime());
        let len = limbs_for(if p_bits > n_bits { p_bits } else { n_bits });
        Self {
            p: Modulus::new(p, len),
            n: Modulus::new(n, len),
            a,
            b,
            generator: Affine { x, y },
            cofactor,
            tuning,
        }
    }

    /// Whether the field is GF(2^m).
    pub const fn is_binary(&self) -> bool {
        false
    }

    /// The prime p.
    pub const fn modulus(&self) -> &Int {
        self.p.value()
    }

    /// The bits in a coordinate.
    pub const fn field_bits(&self) -> usize {
        self.p.bits()
    }

    /// The bytes in a coordinate.
    pub const fn field_bytes(&self) -> usize {
        self.field_bits().div_ceil(8)
    }

    /// The coefficient a.
    pub const fn a(&self) -> &Int {
        &self.a
    }

    /// The coefficient b.
    pub const fn b(&self) -> &Int {
        &self.b
    }

    /// The generator G.
    pub const fn generator(&self) -> &Affine {
        &self.generator
    }

    /// The order n of the generator.
    pub const fn order(&self) -> &Int {
        self.n.value()
    }

    /// The bits in n.
    pub const fn order_bits(&self) -> usize {
        self.n.bits()
    }

    /// The bytes in n.
    pub const fn order_bytes(&self) -> usize {
        self.order_bits().div_ceil(8)
    }

    /// The number of points divided by n.
    pub const fn cofactor(&self) -> u32 {
        self.cofactor
    }

    pub(super) fn is_element_vartime(&self, value: &Int) -> bool {
        value.is_less(self.modulus()).is_set_vartime()
    }
}

/// The limbs in the coordinates and scalars of a curve whose wider modulus has `bits` bits.
const fn limbs_for(bits: usize) -> usize {
    #[cfg(feature = "std")]
    let bits = {
        let mut class = 0;
        while SIZE_CLASSES[class] < bits {
            class += 1;
        }
        SIZE_CLASSES[class]
    };
    words_for(bits)
}
