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
    /// The table of [`combs`](super::combs), or nothing.
    #[cfg(stored_combs)]
    pub(super) comb: &'static [crate::word::Word],
    cofactor: u32,
    #[cfg_attr(not(feature = "std"), expect(dead_code))]
    pub(super) tuning: Tuning,
    #[cfg(feature = "std")]
    pub(super) tables: Tables,
}

/// Room for the generator's table of a custom curve. It is empty in builds that store none.
pub struct TableRoom {
    #[cfg(stored_combs)]
    limbs: [crate::word::Word; super::combs::MAX_LIMBS],
}

impl TableRoom {
    /// Unused room.
    pub const fn new() -> Self {
        Self {
            #[cfg(stored_combs)]
            limbs: [0; _],
        }
    }
}

impl Default for TableRoom {
    fn default() -> Self {
        Self::new()
    }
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
            _ => m.div_ceil(64),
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
            #[cfg(stored_combs)]
            comb: &[],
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

    /// Computes the generator's table, in a build that stores one.
    pub fn keep_table_in(&mut self, _room: &'static mut TableRoom) {
        #[cfg(stored_combs)]
        {
            let table = &mut _room.limbs[..super::combs::len(self)];
            super::combs::fill_vartime(self, table);
            self.comb = table;
        }
    }

    /// A number that tells the named curves apart. A custom one can be made to share it.
    #[allow(clippy::unnecessary_cast)] // A limb may have 32 bits.
    pub const fn tag(&self) -> u64 {
        let sum = self.generator.x.plus(self.order());
        let high = (sum.0[1] as u64).unbounded_shl(crate::word::WORD_BITS as u32);
        sum.0[0] as u64 | high
    }

    /// Whether two curves have the same values.
    pub fn eq_vartime(&self, other: &Self) -> bool {
        // These determine n and the cofactor.
        self.is_binary() == other.is_binary()
            && self.modulus().eq_vartime(other.modulus())
            && self.a.eq_vartime(&other.a)
            && self.b.eq_vartime(&other.b)
            && self.generator.eq_vartime(&other.generator)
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
        build: impl Fn() -> T,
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
            // The ladder serves every binary curve without a table.
            FieldData::Binary(_, koblitz) if !cfg!(small) => koblitz.as_ref(),
            _ => None,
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
