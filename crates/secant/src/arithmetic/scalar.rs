use core::fmt;

use secant_engine::{self as engine, Domain, Int, Wipe, scalar};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Backend, Curve, Error, Point, SecretBytes, SecretKey, depth, secretly};

/// An integer modulo the order n of a curve. It may be secret: operations on it take constant time,
/// and it is wiped on drop.
///
/// An operation on two values fails only if their curves differ. See [`Point`] for the operators.
/// For a random scalar, convert a new [`SecretKey`].
#[derive(Clone)]
pub struct Scalar {
    curve: Curve,
    value: Zeroizing<Int>,
}

impl Scalar {
    /// A big-endian integer of any length, modulo n.
    pub fn reduce(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        secretly(depth::SCALARS, || {
            Backend::active()?;
            let value = Zeroizing::new(scalar::reduce_wide(curve.domain(), bytes));
            Ok(Self { curve, value })
        })
    }

    /// Reads a big-endian integer that is as wide as n, and below it.
    ///
    /// # Errors
    ///
    /// [`Error::ScalarOutOfRange`] for any other bytes.
    pub fn from_bytes(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        secretly(depth::COPYING, || {
            Backend::active()?;
            let value = Zeroizing::new(Int::from_low_be_bytes(bytes));
            let fits = bytes.len() == curve.order_bytes();
            match fits && value.is_less(curve.domain().order()).declassify() {
                true => Ok(Self { curve, value }),
                false => Err(Error::ScalarOutOfRange),
            }
        })
    }

    /// The integer in [0, n − 1], big-endian and as wide as n.
    pub fn to_bytes(&self) -> SecretBytes {
        secretly(depth::COPYING, || {
            SecretBytes::new(&self.value, self.curve.order_bytes())
        })
    }

    /// The private key with this scalar. It fails for 0.
    pub fn to_secret_key(&self) -> Result<SecretKey, Error> {
        secretly(depth::COPYING, || {
            SecretKey::from_bytes(self.curve.clone(), &self.to_bytes())
        })
    }

    /// The curve whose order is the modulus.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// Whether it is 0.
    pub fn is_zero(&self) -> bool {
        secretly(depth::COPYING, || self.value.is_zero().declassify())
    }

    /// The sum.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        self.combine(other, scalar::add)
    }

    /// The difference.
    pub fn sub(&self, other: &Self) -> Result<Self, Error> {
        self.combine(other, scalar::subtract)
    }

    /// The product.
    pub fn mul(&self, other: &Self) -> Result<Self, Error> {
        self.combine(other, scalar::multiply)
    }

    /// The negative.
    #[must_use]
    pub fn neg(&self) -> Self {
        secretly(depth::COPYING, || {
            let domain = self.curve.domain();
            self.with(scalar::subtract(domain, &Int::ZERO, &self.value))
        })
    }

    /// The inverse, which 0 lacks.
    pub fn invert(&self) -> Option<Self> {
        secretly(depth::SCHEMES, || {
            (!self.is_zero()).then(|| self.with(scalar::invert(self.curve.domain(), &self.value)))
        })
    }

    /// The generator times this scalar, which is several times faster than any other product.
    pub fn times_generator(&self) -> Point {
        secretly(depth::COPYING, || {
            let multiple =
                || engine::mul_base_to_secret(Wipe::AT_ONCE, self.curve.domain(), &self.value);
            Point::new(self.curve.clone(), (!self.is_zero()).then(multiple))
        })
    }

    /// `value` is below n.
    pub(crate) fn new(curve: Curve, value: Int) -> Self {
        let value = Zeroizing::new(value);
        Self { curve, value }
    }

    pub(crate) fn value(&self) -> &Int {
        &self.value
    }

    fn combine(&self, other: &Self, by: fn(&Domain, &Int, &Int) -> Int) -> Result<Self, Error> {
        secretly(depth::SCALARS, || {
            self.curve.require_same(&other.curve)?;
            Ok(self.with(by(self.curve.domain(), &self.value, &other.value)))
        })
    }

    fn with(&self, value: Int) -> Self {
        Self::new(self.curve.clone(), value)
    }
}

impl From<&SecretKey> for Scalar {
    fn from(key: &SecretKey) -> Self {
        secretly(depth::COPYING, || Self {
            curve: key.curve.clone(),
            value: key.scalar.clone(),
        })
    }
}

/// Reveals only the verdict.
impl PartialEq for Scalar {
    fn eq(&self, other: &Self) -> bool {
        secretly(depth::COPYING, || {
            self.curve == other.curve && self.sub(other).is_ok_and(|rest| rest.is_zero())
        })
    }
}

impl Eq for Scalar {}

impl fmt::Debug for Scalar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scalar")
            .field("curve", &self.curve)
            .finish_non_exhaustive()
    }
}

impl ZeroizeOnDrop for Scalar {}
