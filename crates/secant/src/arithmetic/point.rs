use core::fmt;

use secant_engine::{self as engine, Affine, declassify};

use super::Scalar;
use crate::{Bytes, Curve, Error, PublicKey};

/// SEC 1's encoding of the identity.
const IDENTITY: [u8; 1] = [0];

/// A multiple of a curve's generator: a point of order n, or the identity.
///
/// **Points are public.** The time of an operation depends on them, though never on a [`Scalar`].
/// An operation on two values fails only if their curves differ.
///
/// ```
/// use secant::{Curve, Point, Scalar};
///
/// let g = Point::generator(Curve::K163);
/// let five = Scalar::reduce(Curve::K163, &[5])?;
/// let six = Scalar::reduce(Curve::K163, &[6])?;
/// assert_eq!(g.mul(&five)?.add(&g)?, g.mul(&six)?);
/// assert!(g.sub(&g)?.is_identity());
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct Point {
    curve: Curve,
    affine: Option<Affine>,
}

impl Point {
    /// G.
    pub fn generator(curve: Curve) -> Self {
        let affine = Some(*curve.domain().generator());
        Self { curve, affine }
    }

    /// The point at infinity.
    pub fn identity(curve: Curve) -> Self {
        Self {
            curve,
            affine: None,
        }
    }

    /// As [`PublicKey::from_sec1`], but one zero byte is the identity.
    pub fn from_sec1(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        if bytes == IDENTITY {
            return Ok(Self::identity(curve));
        }
        PublicKey::from_sec1(curve, bytes).map(|key| Self::from(&key))
    }

    /// As [`PublicKey::to_sec1`], but the identity is one zero byte.
    pub fn to_sec1(&self, compressed: bool) -> Bytes {
        match self.to_public_key() {
            Ok(key) => key.to_sec1(compressed),
            Err(_) => Bytes::new().with(&IDENTITY),
        }
    }

    /// The public key with this point. It fails for the identity.
    pub fn to_public_key(&self) -> Result<PublicKey, Error> {
        Ok(PublicKey {
            curve: self.curve.clone(),
            point: self.affine.ok_or(Error::PointAtInfinity)?,
        })
    }

    /// The curve that the point is on.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// Whether it is the point at infinity.
    pub fn is_identity(&self) -> bool {
        self.affine.is_none()
    }

    /// The sum.
    pub fn add(&self, other: &Self) -> Result<Self, Error> {
        self.curve.require_same(&other.curve)?;
        Ok(self.with(match (self.affine, other.affine) {
            (Some(p), Some(q)) => engine::add_vartime(self.curve.domain(), &[p, q]),
            (p, q) => p.or(q),
        }))
    }

    /// The difference.
    pub fn sub(&self, other: &Self) -> Result<Self, Error> {
        self.add(&other.neg())
    }

    /// The negative.
    #[must_use]
    pub fn neg(&self) -> Self {
        let domain = self.curve.domain();
        self.with(self.affine.map(|p| domain.negated(&p)))
    }

    /// k times the point.
    pub fn mul(&self, k: &Scalar) -> Result<Self, Error> {
        self.curve.require_same(&k.curve)?;
        let domain = self.curve.domain();
        let multiple = |point: Affine| {
            if point.eq_vartime(domain.generator()) {
                return engine::mul_base(domain, &k.value);
            }
            let mut product = engine::mul(domain, &k.value, &point);
            declassify(&mut product);
            product
        };
        // The result shows whether k is 0.
        let point = self.affine.filter(|_| !k.value.is_zero().declassify());
        Ok(self.with(point.map(multiple)))
    }

    fn with(&self, affine: Option<Affine>) -> Self {
        Self {
            curve: self.curve.clone(),
            affine,
        }
    }
}

impl From<&PublicKey> for Point {
    fn from(key: &PublicKey) -> Self {
        Self {
            curve: key.curve.clone(),
            affine: Some(key.point),
        }
    }
}

impl PartialEq for Point {
    fn eq(&self, other: &Self) -> bool {
        self.curve == other.curve && self.to_sec1(false) == other.to_sec1(false)
    }
}

impl Eq for Point {}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Point")
            .field("curve", &self.curve)
            .field("point", &self.to_sec1(false))
            .finish()
    }
}
