//! Reads PKCS#8, SEC 1 and SPKI from DER, and names the structures that are none of them.

use alloc::{string::ToString, vec::Vec};

use der::{
    Decode, Reader, Tag, TagMode, TagNumber, Tagged,
    asn1::{AnyRef, BitStringRef, ContextSpecific, ObjectIdentifier, OctetStringRef},
};
use pkcs8::{AlgorithmIdentifierRef, PrivateKeyInfoRef, SubjectPublicKeyInfoRef};
use zeroize::Zeroizing;

use super::{KeyFile, is_cut_off_sequence, read_parameters};
use crate::{Curve, Error};

pub(super) const EC_PUBLIC_KEY: ObjectIdentifier =
    ObjectIdentifier::new_unwrap("1.2.840.10045.2.1");
pub(super) const SEC1_PARAMETERS: TagNumber = TagNumber(0);
pub(super) const SEC1_PUBLIC_KEY: TagNumber = TagNumber(1);

pub(super) const ENCRYPTED_KEY: &str = "an encrypted private key";
pub(super) const CERTIFICATE: &str = "an X.509 certificate or request";
pub(super) const PARAMETERS_ALONE: &str = "a file of curve parameters";

/// Whether `bytes` are meant as DER, even if damaged or cut off, rather than as a bare key. One
/// random scalar in 2^32 or fewer is mistaken for DER, and then refused.
pub(super) fn looks_like_der(bytes: &[u8]) -> bool {
    let body = match bytes {
        [0x30, 0x82, _, _, body @ ..] | [0x30, 0x81, _, body @ ..] | [0x30, ..=0x7f, body @ ..] => {
            body
        }
        _ => return false,
    };
    match body {
        // A version, or an algorithm's OID.
        [0x02, 0x01, 0 | 1, 0x04 | 0x30, ..] | [0x30, _, 0x06, ..=10, 0x2a | 0x2b, ..] => true,
        _ => matches!(
            field_tags(bytes).as_deref(),
            Ok([Tag::Integer | Tag::Sequence, _, ..])
        ),
    }
}

/// Whether `bytes` are meant as an OID or as explicit parameters, even if damaged or cut off.
pub(super) fn looks_like_parameters(bytes: &[u8]) -> bool {
    // PKCS#8 begins alike, but its third field is no SEQUENCE.
    match field_tags(bytes).as_deref() {
        Ok(tags) => matches!(tags, [Tag::Integer, Tag::Sequence, Tag::Sequence, ..]),
        Err(_) => matches!(bytes, [0x06 | 0x30, ..]),
    }
}

/// `given` is the caller's curve, which serves if the key names none.
pub(super) fn key(der: &[u8], given: Option<&Curve>) -> Result<KeyFile, Error> {
    use Tag::{BitString, Integer, OctetString, Sequence};

    if is_cut_off_sequence(der) {
        return Err(Error::Truncated);
    }
    let what = match field_tags(der).map_err(malformed)?[..] {
        [Integer, Sequence, OctetString, ..] => return pkcs8(der),
        [Integer, OctetString, ..] => return sec1(der, None, given),
        [Sequence, BitString] => return spki(der),
        [Sequence, OctetString] => ENCRYPTED_KEY,
        [Sequence, Sequence, BitString] => CERTIFICATE,
        [Integer, Sequence, Sequence, ..] => PARAMETERS_ALONE,
        [Integer, Integer] => "a signature or an RSA public key",
        [Integer, Integer, ..] => "an RSA or DSA key",
        _ => return Err(Error::UnrecognisedKey),
    };
    Err(Error::UnsupportedFormat { what })
}

/// The tags of a SEQUENCE's fields, which tell the formats apart.
fn field_tags(der: &[u8]) -> der::Result<Vec<Tag>> {
    AnyRef::from_der(der)?.sequence(|reader| {
        let mut tags = Vec::new();
        while !reader.is_finished() {
            tags.push(AnyRef::decode(reader)?.tag());
        }
        Ok(tags)
    })
}

fn spki(der: &[u8]) -> Result<KeyFile, Error> {
    let info = SubjectPublicKeyInfoRef::from_der(der).map_err(malformed)?;
    let curve = curve_of_algorithm(&info.algorithm)?;
    Ok(KeyFile::public(curve, point(info.subject_public_key)?))
}

fn pkcs8(der: &[u8]) -> Result<KeyFile, Error> {
    let info = PrivateKeyInfoRef::from_der(der).map_err(malformed)?;
    let curve = curve_of_algorithm(&info.algorithm)?;
    let mut key = sec1(info.private_key.as_bytes(), Some(curve), None)?;
    key.points.extend(info.public_key.map(point).transpose()?);
    Ok(key)
}

/// RFC 5915, section 3. `outer` is the curve that an enclosing structure names.
fn sec1(der: &[u8], outer: Option<Curve>, given: Option<&Curve>) -> Result<KeyFile, Error> {
    let fields = AnyRef::from_der(der).and_then(|any| {
        any.sequence(|reader| {
            Ok((
                u8::decode(reader)?,
                <&OctetStringRef>::decode(reader)?,
                ContextSpecific::<AnyRef<'_>>::decode_explicit(reader, SEC1_PARAMETERS)?,
                reader.context_specific::<BitStringRef<'_>>(SEC1_PUBLIC_KEY, TagMode::Explicit)?,
            ))
        })
    });
    let Ok((1, scalar, parameters, public)) = fields else {
        return Err(Error::MalformedKey);
    };
    let inner = parameters
        .map(|field| read_parameters::curve(field.value))
        .transpose()?;
    if let (Some(outer), Some(inner)) = (&outer, &inner) {
        outer.require_same(inner)?;
    }
    let curve = outer.or(inner).or(given.cloned());
    let mut key = KeyFile::secret(
        curve.ok_or(Error::CurveRequired)?,
        Zeroizing::new(scalar.as_bytes().to_vec()),
    );
    key.points.extend(public.map(point).transpose()?);
    Ok(key)
}

fn curve_of_algorithm(algorithm: &AlgorithmIdentifierRef<'_>) -> Result<Curve, Error> {
    if algorithm.oid == EC_PUBLIC_KEY {
        return read_parameters::curve(algorithm.parameters.ok_or(Error::MalformedKey)?);
    }
    let what = match algorithm.oid.to_string().as_str() {
        "1.2.840.113549.1.1.1" | "1.2.840.113549.1.1.10" => "an RSA key",
        "1.2.840.10040.4.1" => "a DSA key",
        "1.3.101.110" => "an X25519 key",
        "1.3.101.111" => "an X448 key",
        "1.3.101.112" => "an Ed25519 key",
        "1.3.101.113" => "an Ed448 key",
        _ => "a key for another algorithm",
    };
    Err(Error::UnsupportedFormat { what })
}

fn point(bits: BitStringRef<'_>) -> Result<Vec<u8>, Error> {
    Ok(bits.as_bytes().ok_or(Error::MalformedKey)?.to_vec())
}

fn malformed(_: der::Error) -> Error {
    Error::MalformedKey
}
