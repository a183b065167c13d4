use core::fmt;

use secant_engine::{self as engine, Int};

use super::hint;
use super::known::{Kept, Known};
use crate::{Curve, Error};

/// An ECDSA signature: r and s in [1, n − 1] on one curve, and perhaps something about
/// the point R that r comes from.
///
/// Equality looks at the curve, r and s alone.
///
/// ```
/// # #[cfg(feature = "std")] {
/// use secant::{Curve, SecretKey, Signature};
///
/// let signature = SecretKey::generate(Curve::P256)?.sign(b"reading 42")?;
/// let raw = Signature::from_der(Curve::P256, &signature.to_der())?.to_raw();
/// assert_eq!(raw.len(), 64);
/// assert_eq!(Signature::from_raw(Curve::P256, &raw)?, signature);
/// # }
/// # Ok::<(), secant::Error>(())
/// ```
#[derive(Clone)]
pub struct Signature {
    pub(crate) curve: Curve,
    pub(crate) r: Int,
    pub(crate) s: Int,
    pub(crate) known: Kept,
}

impl Signature {
    /// From big-endian halves of any length.
    #[inline]
    pub(crate) fn from_halves(curve: Curve, r: &[u8], s: &[u8]) -> Result<Self, Error> {
        let scalar = |bytes| {
            Int::from_be_bytes(bytes)
                .filter(|value| engine::scalar::is_scalar(curve.domain(), value))
                .ok_or(Error::SignatureOutOfRange)
        };
        Ok(Self {
            r: scalar(r)?,
            s: scalar(s)?,
            known: Known::Nothing.into(),
            curve,
        })
    }

    /// The curve that the signature is on.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// What r leaves out of the point R: its SEC 1 compression bit plus 2·⌊x(R)/n⌋. On prime curves
    /// this is the usual recovery id.
    ///
    /// Signing gives one, and the hinted format carries it. It is not signed, so anyone can change
    /// it, and it never decides a verdict. Only in Ethereum's and Bitcoin's forms must it be right.
    pub fn hint(&self) -> Option<u8> {
        match self.known.get() {
            Known::Nothing => None,
            Known::Hint(hint) => Some(hint),
            #[cfg(feature = "std")]
            Known::RecoveryId(id) => Some(id),
            Known::Point(point) => hint::of_point_vartime(self.curve.domain(), point),
        }
    }

    /// Whether s ≤ n/2. With (r, s), (r, n − s) is valid too; some protocols allow only the lower.
    pub fn is_low_s(&self) -> bool {
        !engine::scalar::is_high_vartime(self.curve.domain(), &self.s)
    }

    /// The equivalent signature with s ≤ n/2.
    #[must_use]
    pub fn to_low_s(&self) -> Self {
        if self.is_low_s() {
            return self.clone();
        }
        // Negating s negates R, which flips its compression bit.
        Self {
            s: engine::scalar::negate(self.curve.domain(), &self.s),
            known: match self.known.get() {
                Known::Nothing | Known::Hint(254) => Known::Nothing.into(),
                Known::Hint(hint) => Known::Hint(hint ^ 1).into(),
                #[cfg(feature = "std")]
                Known::RecoveryId(id) => Known::RecoveryId(id ^ 1).into(),
                Known::Point(point) => Known::Point(&self.curve.domain().negated(point)).into(),
            },
            ..self.clone()
        }
    }

    /// Lowers s on secp256k1, where libsecp256k1, Bitcoin and Ethereum reject a high one.
    #[inline]
    pub(crate) fn lower_s_where_usual(&mut self) {
        // By its tag, so that firmware for another curve does not link this one. A custom curve that
        // shares the tag only gets a low s too.
        static SECP256K1: u64 = engine::named::SECP256K1.tag();
        if self.curve.domain().tag() == SECP256K1 {
            // As `to_low_s`, but under a mask: the result does not show whether s was high, and so the time should not.
            // A new signature has a hint below 254, and no point.
            let negated = engine::scalar::negate(self.curve.domain(), &self.s);
            let is_high = negated.is_less(&self.s);
            engine::word::limbs::assign_if(is_high, &mut self.s.0, &negated.0);
            self.known.flip_hint(is_high.word() as u8 & 1);
        }
    }
}

impl PartialEq for Signature {
    fn eq(&self, other: &Self) -> bool {
        self.curve == other.curve && self.r.eq_vartime(&other.r) && self.s.eq_vartime(&other.s)
    }
}

impl Eq for Signature {}

impl fmt::Debug for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signature")
            .field("curve", &self.curve)
            .field("raw", &self.to_raw())
            .field("hint", &self.hint())
            .finish()
    }
}
