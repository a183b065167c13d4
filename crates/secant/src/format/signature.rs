//! Signatures as bytes: raw, hinted, ECDSA* and DER.

use secant_engine::{self as engine, Int};

use super::point;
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
        let [r, s] = halves_of_raw(&curve, bytes)?;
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
        let [r, s] = halves_of_hinted(&curve, bytes)?;
        Ok(Self::from_halves(curve, r, s)?.with_hint(bytes.last().copied()))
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
            known: Known::Point(&point).into(),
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
        let [r, s] = halves_of_der(bytes)?;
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

/// r and s as they stand in an encoding: big-endian, and not yet held against n.
pub type Halves<'a> = [&'a [u8]; 2];

/// As [`Signature::from_raw`] finds them.
#[inline(always)]
pub fn halves_of_raw<'a>(curve: &Curve, bytes: &'a [u8]) -> Result<Halves<'a>, Error> {
    require_len(bytes, 2 * curve.order_bytes())?;
    Ok(bytes.split_at(bytes.len() / 2).into())
}

/// As [`Signature::from_hinted`] finds them.
#[inline(always)]
pub fn halves_of_hinted<'a>(curve: &Curve, bytes: &'a [u8]) -> Result<Halves<'a>, Error> {
    require_len(bytes, 2 * curve.order_bytes() + 1)?;
    halves_of_raw(curve, bytes.split_last().map_or(bytes, |(_, raw)| raw))
}

/// As [`Signature::from_der`] finds them. The crate `der` would take 4 kB of a bootloader for this.
#[inline(always)]
pub fn halves_of_der(bytes: &[u8]) -> Result<Halves<'_>, Error> {
    let (len, body) = match bytes {
        [SEQUENCE, len @ 0..=0x7f, body @ ..]
        | [SEQUENCE, ONE_LENGTH_BYTE, len @ 0x80..=0xff, body @ ..] => (usize::from(*len), body),
        [SEQUENCE] | [SEQUENCE, ONE_LENGTH_BYTE] => return Err(Error::Truncated),
        _ => return Err(Error::MalformedSignature),
    };
    if body.len() < len {
        return Err(Error::Truncated);
    }
    let mut rest = body;
    let (Some(r), Some(s), true) = (
        take_integer(&mut rest),
        take_integer(&mut rest),
        rest.is_empty() && body.len() == len,
    ) else {
        return Err(Error::MalformedSignature);
    };
    match has_sign_bit(r) || has_sign_bit(s) {
        true => Err(Error::SignatureOutOfRange),
        false => Ok([r, s]),
    }
}

/// Takes an INTEGER in its shortest form, and gives its bytes. No r or s needs a long length.
#[inline(never)]
fn take_integer<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let [INTEGER, len @ 1..=0x7f, rest @ ..] = *bytes else {
        return None;
    };
    let integer;
    (integer, *bytes) = rest.split_at_checked(usize::from(*len))?;
    match *integer {
        // The first byte only repeats the sign of the second.
        [first, second, ..] if first as i8 == second as i8 >> 7 => None,
        _ => Some(integer),
    }
}

#[inline(always)]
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
