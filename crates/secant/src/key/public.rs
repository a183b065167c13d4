use core::fmt;

use secant_engine::{self as engine, Affine};

use crate::{Backend, Bytes, Curve, Error, format::point};

/// A public key: a point of order n on its curve.
///
/// ```
/// use secant::{Curve, PublicKey, SecretKey};
///
/// let key = SecretKey::from_bytes(Curve::P256, &[7; 32])?.public_key();
/// let point = key.to_sec1(true);
/// assert_eq!(point.len(), 33);
/// assert_eq!(PublicKey::from_sec1(Curve::P256, &point)?, key);
/// assert!(PublicKey::from_sec1(Curve::P256, &point[1..]).is_err());
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct PublicKey {
    pub(crate) curve: Curve,
    pub(crate) point: Affine,
}

impl PublicKey {
    /// Reads a SEC 1 point, compressed or not, and validates it in full (SP 800-56A, 5.6.2.3.3).
    ///
    /// # Errors
    ///
    /// [`Error::MalformedPoint`] for a wrong prefix or length. For a point that is no key,
    /// [`Error::PointAtInfinity`], [`Error::CoordinateOutOfRange`], [`Error::PointNotOnCurve`],
    /// [`Error::NoPointWithX`] or [`Error::PointNotInSubgroup`].
    #[inline]
    pub fn from_sec1(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        Backend::active()?;
        let point = point::decode(curve.domain(), bytes)?;
        point::passed(engine::check_subgroup_vartime(curve.domain(), &point))?;
        Ok(Self { curve, point })
    }

    /// Validates a SEC 1 point without the subgroup test (SP 800-56A, 5.6.2.3.4). On a curve with a
    /// cofactor such a point is not safe to use, so no key is returned.
    pub fn check_partial(curve: Curve, bytes: &[u8]) -> Result<(), Error> {
        Backend::active()?;
        point::decode(curve.domain(), bytes).map(drop)
    }

    /// The SEC 1 point: `04 x y`, or if `compressed` then `02 x` or `03 x`.
    pub fn to_sec1(&self, compressed: bool) -> Bytes {
        point::encode(self.curve.domain(), &self.point, compressed)
    }

    /// The curve that the key is on.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }
}

impl PartialEq for PublicKey {
    fn eq(&self, other: &Self) -> bool {
        self.curve == other.curve
            && self.point.x.eq_vartime(&other.point.x)
            && self.point.y.eq_vartime(&other.point.y)
    }
}

impl Eq for PublicKey {}

impl fmt::Debug for PublicKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PublicKey")
            .field("curve", &self.curve)
            .field("point", &self.to_sec1(false))
            .finish()
    }
}
