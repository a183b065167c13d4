//! Explicit parameters, before validation.

use core::fmt;

use secant_engine::{
    Int,
    validate::{Flaw, Generator, MAX_FIELD_BITS, Parameters},
};

use super::{Curve, check::refusal};
use crate::Error;

/// The numbers that define a curve, not yet validated. Loading them gives a [`Curve`].
///
/// Numbers are big-endian, with any leading zeros. The generator is a SEC 1 point: compressed,
/// uncompressed or hybrid.
///
/// ```
/// # #[cfg(feature = "std")] {
/// use secant::{Curve, CurveParameters, SecretKey};
///
/// // y² = x³ + 2x + 2 modulo 17, where (5, 1) has order 19.
/// let parameters = CurveParameters::prime(&[17], &[2], &[2], &[4, 5, 1], &[19])?;
/// let curve = Curve::from_parameters(&parameters)?;
/// let key = SecretKey::from_bytes(curve, &[2])?;
/// assert_eq!(*key.public_key().to_sec1(false), [4, 6, 3]);
/// # }
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct CurveParameters {
    pub(crate) values: Parameters,
    #[cfg(feature = "alloc")]
    pub(crate) seed: Seed,
}

/// What the coefficients are said to derive from.
#[cfg(feature = "alloc")]
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Seed {
    Absent,
    /// By the method of X9.62-1998.
    Sha1(alloc::vec::Vec<u8>),
    /// For another hash, or not whole bytes. It is neither checked nor written.
    Other,
}

const TOO_LARGE: Error = Error::UnsupportedParameters {
    what: match MAX_FIELD_BITS {
        640 => "a field of more than 640 bits",
        _ => "a field or order too large for this build's max-* feature",
    },
};

impl CurveParameters {
    /// y² = x³ + ax + b modulo p, with a generator of order n. It fails only if the numbers are too
    /// large to hold, or the generator is no encoding of a finite point.
    pub fn prime(p: &[u8], a: &[u8], b: &[u8], generator: &[u8], n: &[u8]) -> Result<Self, Error> {
        let p = Int::from_be_bytes(p).filter(|p| p.bits_vartime() <= MAX_FIELD_BITS);
        Self::new(false, p.ok_or(TOO_LARGE)?, [a, b, generator, n])
    }

    /// y² + xy = x³ + ax² + b over GF(2^m), in the polynomial basis of x^m + Σ x^e + 1 for one or
    /// three middle exponents e, in any order. Otherwise as [`prime`](Self::prime).
    pub fn binary(
        m: usize,
        middle_exponents: &[usize],
        a: &[u8],
        b: &[u8],
        generator: &[u8],
        n: &[u8],
    ) -> Result<Self, Error> {
        if !cfg!(feature = "binary") {
            let what = "a binary field, and this build lacks the binary feature";
            return Err(Error::UnsupportedParameters { what });
        }
        if m > MAX_FIELD_BITS || m >= 8 * Int::MAX_BYTES {
            return Err(TOO_LARGE);
        }
        let mut polynomial = Int::ONE;
        polynomial.set_bit(m);
        for &exponent in middle_exponents {
            if exponent > m || polynomial.bit(exponent).is_set_vartime() {
                return Err(refusal(Flaw::Field, true));
            }
            polynomial.set_bit(exponent);
        }
        if !matches!(middle_exponents.len(), 1 | 3) {
            return Err(refusal(Flaw::Field, true));
        }
        Self::new(true, polynomial, [a, b, generator, n])
    }

    fn new(is_binary: bool, modulus: Int, [a, b, generator, n]: [&[u8]; 4]) -> Result<Self, Error> {
        let refuse = |flaw| refusal(flaw, is_binary);
        let coefficient = |bytes| Int::from_be_bytes(bytes).ok_or(refuse(Flaw::Coefficients));
        // Only in a small build can the true order be too large to hold.
        let n = Int::from_be_bytes(n).ok_or(match MAX_FIELD_BITS {
            640 => refuse(Flaw::WrongOrder),
            _ => TOO_LARGE,
        });
        Ok(Self {
            values: Parameters {
                is_binary,
                modulus,
                a: coefficient(a)?,
                b: coefficient(b)?,
                generator: decode_generator(generator).ok_or(refuse(Flaw::Generator))?,
                n: n?,
                cofactor: None,
            },
            #[cfg(feature = "alloc")]
            seed: Seed::Absent,
        })
    }

    /// States the cofactor, which is otherwise computed.
    #[must_use]
    pub fn with_cofactor(mut self, cofactor: u32) -> Self {
        self.values.cofactor = Some(cofactor.into());
        self
    }

    /// States the seed from which the coefficients derive by the method of X9.62, with SHA-1. An
    /// empty seed is none.
    #[cfg(feature = "alloc")]
    #[must_use]
    pub fn with_seed(mut self, seed: &[u8]) -> Self {
        self.seed = match seed {
            [] => Seed::Absent,
            _ => Seed::Sha1(seed.to_vec()),
        };
        self
    }

    /// The seed, if there is one for the method of X9.62 with SHA-1.
    #[cfg(feature = "alloc")]
    pub fn seed(&self) -> Option<&[u8]> {
        match &self.seed {
            Seed::Sha1(seed) => Some(seed),
            Seed::Absent | Seed::Other => None,
        }
    }

    /// The first curve of the catalogue with these values.
    #[cfg(feature = "alloc")]
    pub(super) fn named(&self) -> Option<Curve> {
        Curve::all().find(|curve| self.values.describe_vartime(curve.domain()))
    }
}

impl Curve {
    /// Its explicit parameters, with the cofactor and any seed.
    pub fn parameters(&self) -> CurveParameters {
        CurveParameters {
            values: Parameters::of(self.domain()),
            #[cfg(feature = "alloc")]
            seed: match self.kind() {
                super::Kind::Custom(custom) => custom.seed.clone(),
                super::Kind::Named(named) => crate::text::decode_hex(named.seed.as_bytes())
                    .filter(|seed| !seed.is_empty())
                    .map_or(Seed::Absent, |seed| Seed::Sha1(seed.to_vec())),
            },
        }
    }
}

impl fmt::Debug for CurveParameters {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CurveParameters")
            .field("is_binary", &self.values.is_binary)
            .field("field_bits", &self.values.field_bits())
            .finish_non_exhaustive()
    }
}

/// X9.62, 4.3.7, but with coordinates of any equal width.
fn decode_generator(bytes: &[u8]) -> Option<Generator> {
    let (&form, rest) = bytes.split_first()?;
    let (x, y) = match form {
        2 | 3 => (rest, None),
        4 | 6 | 7 if rest.len() % 2 == 0 => {
            let (x, y) = rest.split_at(rest.len() / 2);
            (x, Some(Int::from_be_bytes(y)?))
        }
        _ => return None,
    };
    Some(Generator {
        x: Int::from_be_bytes(x).filter(|_| !x.is_empty())?,
        y,
        bit: (form != 4).then_some(form % 2 == 1),
    })
}
