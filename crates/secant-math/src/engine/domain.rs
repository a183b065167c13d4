//! The constants of one curve.

use super::Affine;
#[cfg(feature = "std")]
use super::lazy::Tables;
use crate::field::prime::Modulus;
use crate::word::{Int, words_for};
#[cfg(feature = "binary")]
use crate::{field::binary::Polynomial, multiply::tau::Koblitz};

/// The sizes of modulus for which a build with `std` has unrolled code, in bits.
#[cfg(feature = "std")]
pub(super) const PRIME_CLASSES: [usize; 8] = [192, 256, 320, 384, 448, 512, 576, 704];
/// The same for binary fields that are not tuned.
#[cfg(feature = "std")]
pub(super) const BINARY_CLASSES: [usize; 4] = [192, 256, 384, 640];

/// Domain parameters that are known to be valid. They hold no code, so naming one curve links
/// nothing of another.
pub struct Domain {
    pub(super) field: FieldData,
    pub(super) n: Modulus,
    a: Int,
    b: Int,
    generator: Affine,
    #[cfg(feature = "half-size")]
    pub(super) midpoint: Option<Affine>,
    cofactor: u32,
    #[cfg_attr(not(feature = "std"), expect(dead_code))]
    pub(super) tuning: Tuning,
    #[cfg(feature = "std")]
    pub(super) tables: Tables,
}

#[allow(clippy::large_enum_variant)] // There may be no heap to box it in.
pub(super) enum FieldData {
    Prime(Modulus),
    #[cfg(feature = "binary")]
    Binary(Polynomial, Option<Koblitz>),
}

/// Which engine serves a curve in a build with `std`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tuning {
    Generic,
    P224,
    P256,
    #[cfg(feature = "max-384")]
    P384,
    #[cfg(feature = "max-640")]
    P521,
    Secp256k1,
    /// The field is one of NIST's five binary ones.
    #[cfg(feature = "binary")]
    NistPolynomial,
}

impl Domain {
    /// y² = x³ + ax + b modulo p, with a generator (x, y) of prime order n.
    pub(super) const fn prime([p, a, b, x, y, n]: [Int; 6], cofactor: u32, tuning: Tuning) -> Self {
        let field = FieldData::Prime(Modulus::new(p, limbs_for(p.bits_vartime(), &n)));
        Self::new(field, p.bits_vartime(), [a, b, x, y, n], cofactor, tuning)
    }

    /// y² + xy = x³ + ax² + b over GF(2^m), whose polynomial has the given middle exponents.
    #[cfg(feature = "binary")]
    pub(super) const fn binary(
        m: usize,
        middle: &[usize],
        values: [Int; 5],
        cofactor: u32,
    ) -> Self {
        let is_tuned = crate::field::binary::is_nist(m, middle);
        let words = match is_tuned {
            #[cfg(feature = "std")]
            false => round_up(m, &BINARY_CLASSES) / 64,
            #[cfg(not(feature = "std"))]
            _ => crate::field::binary::MAX_WORDS,
            #[cfg(feature = "std")]
            true => m.div_ceil(64),
        };
        // The cofactor must be the number of points over GF(2), and τ's table needs n > 23.
        let [a, b, .., n] = &values;
        let is_koblitz = b.bits_vartime() == 1
            && matches!((a.bits_vartime(), cofactor), (0, 4) | (1, 2))
            && (n.bits_vartime() > 5 || n.0[0] > 23);
        let koblitz = if is_koblitz {
            Some(Koblitz::new(m, cofactor == 4, n))
        } else {
            None
        };
        let field = FieldData::Binary(Polynomial::new(m, middle, words), koblitz);
        let tuning = if is_tuned {
            Tuning::NistPolynomial
        } else {
            Tuning::Generic
        };
        Self::new(field, m, values, cofactor, tuning)
    }

    const fn new(
        field: FieldData,
        field_bits: usize,
        [a, b, x, y, n]: [Int; 5],
        cofactor: u32,
        tuning: Tuning,
    ) -> Self {
        Self {
            field,
            n: Modulus::new(n, limbs_for(field_bits, &n)),
            a,
            b,
            generator: Affine { x, y },
            #[cfg(feature = "half-size")]
            midpoint: None,
            cofactor,
            tuning,
            #[cfg(feature = "std")]
            tables: Tables::new(),
        }
    }

    /// Whether the field is GF(2^m).
    pub const fn is_binary(&self) -> bool {
        !matches!(self.field, FieldData::Prime(_))
    }

    /// The prime p, or the reduction polynomial with one bit per coefficient.
    pub const fn modulus(&self) -> &Int {
        match &self.field {
            FieldData::Prime(p) => p.value(),
            #[cfg(feature = "binary")]
            FieldData::Binary(polynomial, _) => polynomial.value(),
        }
    }

    /// The bits in a coordinate.
    pub const fn field_bits(&self) -> usize {
        match &self.field {
            FieldData::Prime(p) => p.bits(),
            #[cfg(feature = "binary")]
            FieldData::Binary(polynomial, _) => polynomial.degree(),
        }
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

    /// Has the next operations build this curve's tables, instead of waiting until they pay.
    #[cfg(feature = "std")]
    pub fn hasten_tables(&self) {
        self.tables.hasten();
    }

    /// The multiples of the generator in one of the two layouts, if they are due.
    #[cfg(feature = "std")]
    pub(super) fn rows<T: core::any::Any + Send + Sync>(
        &self,
        layout: usize,
        build: impl FnOnce() -> T,
    ) -> Option<&T> {
        let is_tiny = crate::multiply::table_len(self.order_bits(), 2) == 1;
        if is_tiny {
            None
        } else {
            self.tables.rows[layout].get(build)
        }
    }

    #[cfg(feature = "binary")]
    pub(super) fn koblitz(&self) -> Option<&Koblitz> {
        match &self.field {
            FieldData::Binary(_, koblitz) => koblitz.as_ref(),
            FieldData::Prime(_) => None,
        }
    }

    pub(super) fn is_element_vartime(&self, value: &Int) -> bool {
        if self.is_binary() {
            value.bits_vartime() <= self.field_bits()
        } else {
            value.is_less(self.modulus()).is_set_vartime()
        }
    }
}

/// The limbs of p and of n. They are the same, so that a coordinate can be reduced modulo n.
const fn limbs_for(field_bits: usize, n: &Int) -> usize {
    let bits = if field_bits > n.bits_vartime() {
        field_bits
    } else {
        n.bits_vartime()
    };
    #[cfg(feature = "std")]
    let bits = round_up(bits, &PRIME_CLASSES);
    words_for(bits)
}

#[cfg(feature = "std")]
const fn round_up(bits: usize, classes: &[usize]) -> usize {
    let mut class = 0;
    while classes[class] < bits {
        class += 1;
    }
    classes[class]
}
