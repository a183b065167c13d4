//! Public keys, and verification.

use secant_engine::{Affine, Int, Term, word::Mask, word::limbs};

use super::{CURVE, Signature, Tag, tagged_hash};
use crate::{Bytes, Error, Point, PublicKey, Scalar, ecdsa::verify::verdict};

/// A public key that is written as its x alone. Of the two points with that x, it is the one with an even y.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct XOnlyKey(pub(super) PublicKey);

impl XOnlyKey {
    /// Reads the 32 bytes of x.
    ///
    /// # Errors
    ///
    /// [`Error::XOnlyLength`], [`Error::CoordinateOutOfRange`] or [`Error::NoPointWithX`].
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        match bytes.len() {
            32 => PublicKey::from_sec1(CURVE, &Bytes::new().with(&[2]).with(bytes)).map(Self),
            found => Err(Error::XOnlyLength { found }),
        }
    }

    /// The key with the same x. It fails off secp256k1.
    pub fn from_public_key(key: &PublicKey) -> Result<Self, Error> {
        CURVE.require_same(&key.curve)?;
        Ok(Self::of_point(&key.point).0)
    }

    /// The 32 bytes of x.
    pub fn to_bytes(&self) -> [u8; 32] {
        let mut bytes = [0; 32];
        self.0.point.x.write_be_bytes(&mut bytes);
        bytes
    }

    /// The point with this x and an even y.
    pub fn as_public_key(&self) -> &PublicKey {
        &self.0
    }

    /// Verifies the signature of a message.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidSignature`] unless this key signed this message.
    pub fn verify(&self, message: &[u8], signature: &Signature) -> Result<(), Error> {
        let claim = Claim::new(self, message, signature);
        let Claim { r, s, minus_e, .. } = &claim.ok_or(Error::InvalidSignature)?;
        let sum =
            secant_engine::sum_vartime(CURVE.domain(), s, &[Term::new(minus_e, &self.0.point)]);
        verdict(is_nonce_point_vartime(sum.as_ref(), r))
    }

    /// This key plus `tweak`·G, and whether that point has an odd y, which Taproot's control blocks state.
    /// [`SigningKey::add_tweak`](super::SigningKey::add_tweak) gives its private key.
    ///
    /// # Errors
    ///
    /// [`Error::ScalarOutOfRange`] unless `tweak` is 32 bytes below n, and [`Error::PointAtInfinity`] if it
    /// cancels the key.
    pub fn add_tweak(&self, tweak: &[u8]) -> Result<(Self, bool), Error> {
        let offset = Scalar::from_bytes(CURVE, tweak)?.times_generator();
        let (key, is_odd) =
            Self::of_point(&(&offset + Point::from(&self.0))?.to_public_key()?.point);
        Ok((key, is_odd.is_set_vartime()))
    }

    /// The tweak that makes a Taproot output key of this internal key (BIP341). It commits to the root
    /// of a tree of scripts, or to there being none.
    ///
    /// ```
    /// use secant::{Curve, SecretKey, bip340::SigningKey};
    ///
    /// let internal = SigningKey::new(&SecretKey::from_bytes(Curve::SECP256K1, &[7; 32])?)?;
    /// let tweak = internal.public_key().taproot_tweak(None);
    /// let (output, _) = internal.public_key().add_tweak(&tweak)?;
    /// assert_eq!(internal.add_tweak(&tweak)?.public_key(), &output);
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn taproot_tweak(&self, merkle_root: Option<&[u8; 32]>) -> [u8; 32] {
        let root = merkle_root.map_or(&[][..], |root| root);
        tagged_hash(b"TapTweak", &[&self.to_bytes(), root])
    }

    /// The key with the x of a point, and whether it is that point's negative.
    pub(super) fn of_point(point: &Affine) -> (Self, Mask) {
        let (is_odd, mut even) = (point.y.bit(0), *point);
        limbs::assign_if(is_odd, &mut even.y.0, &CURVE.domain().negated(point).y.0);
        secant_engine::declassify(&mut even);
        let key = PublicKey {
            curve: CURVE,
            point: even,
        };
        (Self(key), is_odd)
    }
}

/// A signature is valid if s·G − e·P is the point with x = r and an even y.
pub(super) struct Claim<'a> {
    #[cfg_attr(not(feature = "std"), expect(dead_code, reason = "only a batch asks"))]
    pub key: &'a XOnlyKey,
    /// Any 32 bytes.
    pub r: Int,
    pub s: Int,
    pub minus_e: Int,
}

impl<'a> Claim<'a> {
    /// `None` unless s is below n.
    pub fn new(key: &'a XOnlyKey, message: &[u8], signature: &Signature) -> Option<Self> {
        let (curve, (r, s)) = (CURVE, signature.split_at(32));
        let (domain, s) = (curve.domain(), Int::from_low_be_bytes(s));
        s.is_less(domain.order()).is_set_vartime().then(|| {
            let e = Tag::Challenge.scalar(&[r, &key.to_bytes(), message]);
            Self {
                key,
                r: Int::from_low_be_bytes(r),
                s,
                minus_e: secant_engine::scalar::subtract(domain, &Int::ZERO, &e),
            }
        })
    }
}

pub(super) fn is_nonce_point_vartime(point: Option<&Affine>, r: &Int) -> bool {
    point.is_some_and(|point| point.x.eq_vartime(r) && !point.y.bit_vartime(0))
}
