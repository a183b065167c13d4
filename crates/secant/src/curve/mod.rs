//! Curves as run-time values.

mod catalogue;

use core::{fmt, ptr};

use secant_math::{Int, engine::Domain};

use self::catalogue::{CATALOGUE, Named};
use crate::{Bytes, Error, Hash, format::point};

/// An elliptic curve with a generator G of prime order n.
#[derive(Clone)]
pub struct Curve(&'static Named);

impl Curve {
    /// Every named curve that this build has room for.
    pub fn all() -> impl Iterator<Item = Self> {
        CATALOGUE.iter().cloned()
    }

    /// Finds a curve by name, alias or dotted OID. Case and hyphens do not count: `p256` is P-256.
    pub fn from_name(name: &str) -> Result<Self, Error> {
        fn letters(name: &str) -> impl Iterator<Item = u8> {
            name.bytes()
                .filter(|&byte| byte != b'-')
                .map(|byte| byte.to_ascii_lowercase())
        }
        let matches = |known: &&str| letters(known).eq(letters(name));
        Self::all()
            .find(|Self(named)| {
                matches(&named.name) || named.oid == name || named.aliases.iter().any(matches)
            })
            .ok_or(Error::UnknownCurve)
    }

    /// Its usual name: NIST's, if there is one.
    pub fn name(&self) -> &'static str {
        self.0.name
    }

    /// Its other names.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.0.aliases
    }

    /// Its object identifier, dotted, if it has one.
    pub fn oid(&self) -> Option<&'static str> {
        Some(self.0.oid)
    }

    /// Whether the field is GF(2^m) rather than GF(p).
    pub fn is_binary(&self) -> bool {
        self.domain().is_binary()
    }

    /// The length of a coordinate in bits.
    pub fn field_bits(&self) -> usize {
        self.domain().field_bits()
    }

    /// The length of a coordinate or a shared secret in bytes.
    pub fn field_bytes(&self) -> usize {
        self.domain().field_bytes()
    }

    /// The length of n in bits.
    pub fn order_bits(&self) -> usize {
        self.domain().order_bits()
    }

    /// The length of a private scalar, or of r or s, in bytes.
    pub fn order_bytes(&self) -> usize {
        self.domain().order_bytes()
    }

    /// The field's prime, or the bits of its reduction polynomial, big-endian.
    pub fn modulus(&self) -> Bytes {
        let bits = self.field_bits() + usize::from(self.is_binary());
        Bytes::new().with_int(self.domain().modulus(), bits.div_ceil(8))
    }

    /// The coefficient a, big-endian.
    pub fn a(&self) -> Bytes {
        self.encode_element(self.domain().a())
    }

    /// The coefficient b, big-endian.
    pub fn b(&self) -> Bytes {
        self.encode_element(self.domain().b())
    }

    /// G, as an uncompressed SEC 1 point.
    pub fn generator(&self) -> Bytes {
        point::encode(self.domain(), self.domain().generator(), false)
    }

    /// n, big-endian.
    pub fn order(&self) -> Bytes {
        Bytes::new().with_int(self.domain().order(), self.order_bytes())
    }

    /// The number of points on the curve, divided by n.
    pub fn cofactor(&self) -> u32 {
        self.domain().cofactor()
    }

    /// The hash that signs messages by default: SHA-256 for orders up to 256 bits, SHA-384 up to
    /// 384, and SHA-512 above.
    #[inline]
    pub fn default_hash(&self) -> Hash {
        match self.order_bits() {
            ..=256 => Hash::Sha256,
            257..=384 => Hash::Sha384,
            _ => Hash::Sha512,
        }
    }

    #[inline]
    pub(crate) fn domain(&self) -> &Domain {
        self.0.domain
    }

    /// A short string that no different curve shares. It keeps the nonces of one scalar on two
    /// curves apart.
    pub(crate) fn unique_id(&self) -> &[u8] {
        self.0.name.as_bytes()
    }

    #[inline]
    pub(crate) fn require_same(&self, other: &Self) -> Result<(), Error> {
        if self == other {
            return Ok(());
        }
        Err(Error::CurveMismatch {
            expected: self.clone(),
            found: other.clone(),
        })
    }

    fn encode_element(&self, element: &Int) -> Bytes {
        Bytes::new().with_int(element, self.field_bytes())
    }
}

/// Curves are equal when their parameters are, whatever their names.
impl PartialEq for Curve {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        // Each set of parameters is one static.
        ptr::eq(self.domain(), other.domain())
    }
}

impl Eq for Curve {}

impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
