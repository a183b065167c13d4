//! Reads `ECParameters` (SEC 1, C.2; RFC 3279, 2.3.5): an OID, or explicit parameters.

use der::{
    Decode, Reader, Tag, Tagged,
    asn1::{AnyRef, BitStringRef, ObjectIdentifier},
};
use secant_engine::Int;

use super::is_cut_off_sequence;
use crate::{Curve, CurveParameters, Error, curve::NORMAL_BASIS_CURVES};

const fn oid(dotted: &str) -> ObjectIdentifier {
    ObjectIdentifier::new_unwrap(dotted)
}

pub(super) const PRIME_FIELD: ObjectIdentifier = oid("1.2.840.10045.1.1");
pub(super) const BINARY_FIELD: ObjectIdentifier = oid("1.2.840.10045.1.2");
const NORMAL_BASIS: ObjectIdentifier = oid("1.2.840.10045.1.2.3.1");
pub(super) const TRINOMIAL: ObjectIdentifier = oid("1.2.840.10045.1.2.3.2");
pub(super) const PENTANOMIAL: ObjectIdentifier = oid("1.2.840.10045.1.2.3.3");

const MALFORMED: Error = Error::MalformedParameters;

impl CurveParameters {
    /// Reads `ECParameters` in DER, without a heap. A named curve's OID gives its parameters.
    pub fn from_der(der: &[u8]) -> Result<Self, Error> {
        let any = whole(der)?;
        match any.tag() {
            Tag::ObjectIdentifier => Ok(named(any)?.parameters()),
            _ => explicit(any),
        }
    }
}

pub(super) fn whole(der: &[u8]) -> Result<AnyRef<'_>, Error> {
    match AnyRef::from_der(der) {
        Ok(any) => Ok(any),
        Err(_) if der.is_empty() => Err(Error::Empty),
        Err(_) if is_cut_off_sequence(der) => Err(Error::Truncated),
        Err(_) => Err(MALFORMED),
    }
}

/// The validated curve of an OID or of explicit parameters.
#[cfg(feature = "alloc")]
pub(super) fn curve(parameters: AnyRef<'_>) -> Result<Curve, Error> {
    match parameters.tag() {
        Tag::ObjectIdentifier => named(parameters),
        _ => Curve::from_parameters(&explicit(parameters)?),
    }
}

fn named(any: AnyRef<'_>) -> Result<Curve, Error> {
    let oid = identifier(any)?;
    let is_it = |dotted: &str| ObjectIdentifier::new(dotted) == Ok(oid);
    if NORMAL_BASIS_CURVES.iter().any(|(_, dotted)| is_it(dotted)) {
        return Err(Error::NORMAL_BASIS);
    }
    let unknown = || {
        core::cfg_select! {
            feature = "alloc" => { Error::UnsupportedCurve { oid: alloc::format!("{oid}") } }
            _ => { Error::UnknownCurve }
        }
    };
    Curve::all()
        .find(|curve| curve.oid().is_some_and(is_it))
        .ok_or_else(unknown)
}

fn explicit(any: AnyRef<'_>) -> Result<CurveParameters, Error> {
    if any.tag() == Tag::Null {
        let what = "implicit parameters, which only its issuer knows";
        return Err(Error::UnsupportedParameters { what });
    }
    let [
        Some(version),
        Some(field),
        Some(curve),
        Some(base),
        Some(order),
        sixth,
        seventh,
    ] = fields(any)?
    else {
        return Err(MALFORMED);
    };
    let (cofactor, hash) = match (sixth, seventh) {
        (Some(hash), None) if hash.tag() == Tag::Sequence => (None, Some(hash)),
        both => both,
    };
    let [Some(a), Some(b), seed] = fields(curve)? else {
        return Err(MALFORMED);
    };
    let seed = seed
        .map(|seed| seed.decode_as::<BitStringRef<'_>>())
        .transpose()
        .map_err(|_| MALFORMED)?;
    if !(1..=3).contains(&small_number(version)?)
        || hash.is_some_and(|hash| hash.tag() != Tag::Sequence)
    {
        return Err(MALFORMED);
    }

    let octets = |any| contents(any, Tag::OctetString);
    let (a, b, base, order) = (octets(a)?, octets(b)?, octets(base)?, number(order)?);
    let [Some(kind), Some(field)] = fields(field)? else {
        return Err(MALFORMED);
    };
    let mut parameters = match identifier(kind)? {
        PRIME_FIELD => CurveParameters::prime(number(field)?, a, b, base, order),
        BINARY_FIELD => with_polynomial(field, |m, middle| {
            CurveParameters::binary(m, middle, a, b, base, order)
        }),
        _ => Err(Error::UnsupportedParameters {
            what: "a field that is neither prime nor binary",
        }),
    }?;
    // Some writers put 0 for a cofactor that they do not know.
    parameters.values.cofactor = cofactor.map(small_number).transpose()?.filter(|&h| h != 0);
    match seed {
        #[cfg(feature = "alloc")]
        Some(seed) => Ok(with_seed(parameters, seed, hash)),
        _ => Ok(parameters),
    }
}

#[cfg(feature = "alloc")]
fn with_seed(
    parameters: CurveParameters,
    seed: BitStringRef<'_>,
    hash: Option<AnyRef<'_>>,
) -> CurveParameters {
    const SHA1: ObjectIdentifier = oid("1.3.14.3.2.26");
    let is_sha1 =
        |hash| matches!(fields(hash), Ok([Some(name), _]) if identifier(name) == Ok(SHA1));
    match seed.as_bytes() {
        Some(bytes) if hash.is_none_or(is_sha1) => parameters.with_seed(bytes),
        _ => CurveParameters {
            seed: crate::curve::Seed::Other,
            ..parameters
        },
    }
}

/// Calls `then` with m and the middle exponents.
fn with_polynomial<T>(
    field: AnyRef<'_>,
    then: impl FnOnce(usize, &[usize]) -> Result<T, Error>,
) -> Result<T, Error> {
    let size = |any: Option<AnyRef<'_>>| {
        small_number(any.ok_or(MALFORMED)?)
            .map(|value| usize::try_from(value).unwrap_or(usize::MAX))
    };
    let [m, basis, terms] = fields(field)?;
    match identifier(basis.ok_or(MALFORMED)?)? {
        NORMAL_BASIS => Err(Error::NORMAL_BASIS),
        TRINOMIAL => then(size(m)?, &[size(terms)?]),
        PENTANOMIAL => {
            let [k1, k2, k3] = fields(terms.ok_or(MALFORMED)?)?;
            then(size(m)?, &[size(k1)?, size(k2)?, size(k3)?])
        }
        _ => Err(MALFORMED),
    }
}

/// The fields of a SEQUENCE that has at most `N`.
fn fields<const N: usize>(any: AnyRef<'_>) -> Result<[Option<AnyRef<'_>>; N], Error> {
    let read = any.sequence(|reader| {
        let mut fields = [None; N];
        for field in &mut fields {
            if !reader.is_finished() {
                *field = Some(AnyRef::decode(reader)?);
            }
        }
        Ok(fields)
    });
    read.map_err(|_: der::Error| MALFORMED)
}

fn identifier(any: AnyRef<'_>) -> Result<ObjectIdentifier, Error> {
    any.decode_as().map_err(|_| MALFORMED)
}

fn contents(any: AnyRef<'_>, tag: Tag) -> Result<&[u8], Error> {
    (any.tag() == tag).then(|| any.value()).ok_or(MALFORMED)
}

/// No parameter is negative, so a writer that pads an INTEGER or omits its sign byte is understood.
fn number(any: AnyRef<'_>) -> Result<&[u8], Error> {
    contents(any, Tag::Integer)
}

/// A number, or the largest that fits.
pub(super) fn small_number(any: AnyRef<'_>) -> Result<u64, Error> {
    let value = Int::from_be_bytes(number(any)?).filter(|value| value.bits_vartime() <= 64);
    Ok(value.map_or(u64::MAX, |value| value.low_words::<1>()[0]))
}
