//! Signatures as bytes: raw, hinted, ECDSA* and DER.

use der::{
    Decode, Reader,
    asn1::{AnyRef, IntRef},
};
use secant_engine::{self as engine, Int};

use super::{is_cut_off_sequence, point};
use crate::{Bytes, Curve, Error, Signature, ecdsa::Known};

const NO_HINT: u8 = 255;

const INTEGER: u8 = 0x02;
const SEQUENCE: u8 = 0x30;
const ONE_LENGTH_BYTE: u8 = 0x81;

impl Signature {
    /// Reads r ‖ s, each big-endian and as wide as n (IEEE 1363, JWS, WebCrypto).
    ///
    /// # Errors
    ///
    /// [`Error::SignatureLength`] for any other length; [`Error::SignatureOutOfRange`] if r or s is
    /// not in [1, n − 1].
    #[inline]
    pub fn from_raw(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        require_len(bytes, 2 * curve.order_bytes())?;
        let (r, s) = bytes.split_at(bytes.len() / 2);
        Self::from_halves(curve, r, s)
    }

    /// r ‖ s, each big-endian and as wide as n.
    pub fn to_raw(&self) -> Bytes {
        let width = self.curve.order_bytes();
        Bytes::new()
            .with_int(&self.r, width)
            .with_int(&self.s, width)
    }

    /// Reads r ‖ s and one byte of [hint](Self::hint), where 255 means none.
    ///
    /// # Errors
    ///
    /// As for [`from_raw`](Self::from_raw). No hint is an error.
    pub fn from_hinted(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        let raw_len = 2 * curve.order_bytes();
        require_len(bytes, raw_len + 1)?;
        let (raw, hint) = bytes.split_at(raw_len);
        Ok(Self::from_raw(curve, raw)?.with_hint(hint.first().copied()))
    }

    /// r ‖ s and one byte of [hint](Self::hint), where 255 means none.
    pub fn to_hinted(&self) -> Bytes {
        self.to_raw().with(&[self.hint().unwrap_or(NO_HINT)])
    }

    /// Reads ECDSA*: R as a SEC 1 point, compressed or not, then s as wide as n. Unlike a hint, R
    /// is part of the signature: with a wrong one it does not verify.
    ///
    /// # Errors
    ///
    /// As for [`from_raw`](Self::from_raw), and [`Error::InvalidNoncePoint`] if R is not a point of
    /// order n.
    pub fn from_star(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        let (domain, width) = (curve.domain(), curve.order_bytes());
        let coordinates = if bytes.first() == Some(&point::UNCOMPRESSED) {
            2
        } else {
            1
        };
        require_len(bytes, 1 + coordinates * curve.field_bytes() + width)?;
        let (encoded, s) = bytes.split_at(bytes.len() - width);
        let point = point::decode(domain, encoded)
            .ok()
            .filter(|point| engine::check_subgroup_vartime(domain, point).is_ok())
            .ok_or(Error::InvalidNoncePoint)?;
        let r = Bytes::new().with_int(&domain.reduce_coordinate_vartime(&point.x), width);
        Ok(Self {
            known: Known::Point(point),
            ..Self::from_halves(curve, &r, s)?
        })
    }

    /// ECDSA*: R as a SEC 1 point, then s as wide as n. It needs R or a hint, which it takes on
    /// trust; [`PublicKey::complete_signature`](crate::PublicKey::complete_signature) finds R.
    pub fn to_star(&self, compressed: bool) -> Result<Bytes, Error> {
        let encoded = point::encode(
            self.curve.domain(),
            &self.point().ok_or(Error::HintRequired)?,
            compressed,
        );
        Ok(encoded.with_int(&self.s, self.curve.order_bytes()))
    }

    /// Reads a SEQUENCE of two INTEGERs in strict DER (RFC 3279, 2.2.3), as OpenSSL writes it.
    ///
    /// # Errors
    ///
    /// [`Error::Truncated`] or [`Error::MalformedSignature`] for anything but strict DER;
    /// [`Error::SignatureOutOfRange`] if r or s is not in [1, n − 1].
    pub fn from_der(curve: Curve, bytes: &[u8]) -> Result<Self, Error> {
        let halves: der::Result<(IntRef<'_>, IntRef<'_>)> = AnyRef::from_der(bytes)
            .and_then(|any| any.sequence(|reader| Ok((reader.decode()?, reader.decode()?))));
        let Ok((r, s)) = halves else {
            return Err(if is_cut_off_sequence(bytes) {
                Error::Truncated
            } else {
                Error::MalformedSignature
            });
        };
        let (r, s) = (r.as_bytes(), s.as_bytes());
        if has_sign_bit(r) || has_sign_bit(s) {
            return Err(Error::SignatureOutOfRange);
        }
        Self::from_halves(curve, r, s)
    }

    /// A SEQUENCE of two INTEGERs in DER.
    pub fn to_der(&self) -> Bytes {
        let (r, s) = (der_integer(&self.r), der_integer(&self.s));
        let len = (r.len() + s.len()) as u8;
        let header: &[u8] = match len {
            ..0x80 => &[SEQUENCE, len],
            _ => &[SEQUENCE, ONE_LENGTH_BYTE, len],
        };
        Bytes::new().with(header).with(&r).with(&s)
    }
}

fn require_len(bytes: &[u8], expected: usize) -> Result<(), Error> {
    match bytes.len() {
        found if found == expected => Ok(()),
        found => Err(Error::SignatureLength { expected, found }),
    }
}

fn has_sign_bit(integer: &[u8]) -> bool {
    matches!(integer, [0x80..=0xff, ..])
}

/// `value` is not zero.
fn der_integer(value: &Int) -> Bytes {
    const _: () = assert!(Int::MAX_BYTES < 0x7e, "every length must fit one byte");
    let padded = Bytes::new().with_int(value, Int::MAX_BYTES);
    let digits = &padded[padded.iter().take_while(|&&byte| byte == 0).count()..];
    let sign: &[u8] = if has_sign_bit(digits) { &[0] } else { &[] };
    Bytes::new()
        .with(&[INTEGER, (sign.len() + digits.len()) as u8])
        .with(sign)
        .with(digits)
}
