//! Files of curve parameters.

use alloc::{string::String, vec, vec::Vec};

use der::{Tag, asn1::ObjectIdentifier};
use secant_engine::{Int, validate::Generator};

use super::{
    pem, read_der,
    read_parameters::{self, BINARY_FIELD, PENTANOMIAL, PRIME_FIELD, TRINOMIAL},
    scan,
    text::{self, Buffer},
    write::{element, identifier, integer, sequence, small_integer},
};
use crate::{Curve, CurveParameters, Error};

const LABEL: &str = "EC PARAMETERS";

impl Curve {
    /// Reads and validates `EC PARAMETERS`, named or explicit, as PEM or DER.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        read_parameters::curve(read_parameters::whole(&find(file)?)?)
    }

    /// `ECParameters` in DER: the OID, unless the curve is custom or [explicit](Self::to_explicit).
    pub fn to_der(&self) -> Vec<u8> {
        match self.oid_in_files() {
            Some(oid) => identifier(ObjectIdentifier::new_unwrap(oid)).to_vec(),
            None => self.parameters().to_der(),
        }
    }

    /// [`to_der`](Self::to_der) in PEM: `EC PARAMETERS`.
    pub fn to_pem(&self) -> String {
        pem::encode(LABEL, &self.to_der())
    }
}

impl CurveParameters {
    /// Reads `EC PARAMETERS`, as PEM or DER. A named curve's OID gives its parameters.
    pub fn parse(file: &[u8]) -> Result<Self, Error> {
        Self::from_der(&find(file)?)
    }

    /// Explicit `ECParameters` in DER.
    pub fn to_der(&self) -> Vec<u8> {
        let values = &self.values;
        let width = values.field_bits().div_ceil(8);
        let [a, b] =
            [&values.a, &values.b].map(|value| element(Tag::OctetString, &[&padded(value, width)]));
        let seed = self
            .seed()
            .map(|seed| element(Tag::BitString, &[&[0], seed]));
        let cofactor = values.cofactor.map(small_integer);
        let fields = [
            small_integer(1),
            self.field_id(),
            element(Tag::Sequence, &[&a, &b, &seed.unwrap_or_default()]),
            element(Tag::OctetString, &[&generator(&values.generator, width)]),
            integer(&values.n),
            cofactor.unwrap_or_default(),
        ];
        sequence(&fields).to_vec()
    }

    /// Explicit parameters in PEM: `EC PARAMETERS`.
    pub fn to_pem(&self) -> String {
        pem::encode(LABEL, &self.to_der())
    }

    fn field_id(&self) -> Buffer {
        if !self.values.is_binary {
            return sequence(&[identifier(PRIME_FIELD), integer(&self.values.modulus)]);
        }
        let mut middle: Vec<_> = self
            .values
            .middle_exponents()
            .map(|e| small_integer(e as u64))
            .collect();
        middle.reverse();
        let (basis, terms) = match &middle[..] {
            [only] => (TRINOMIAL, only.clone()),
            rising => (PENTANOMIAL, sequence(rising)),
        };
        let m = small_integer(self.values.field_bits() as u64);
        sequence(&[
            identifier(BINARY_FIELD),
            sequence(&[m, identifier(basis), terms]),
        ])
    }
}

/// Whether a PEM block holds parameters. OpenSSL gives the SM2 curve a label of its own.
pub(super) fn is_label(label: &[u8]) -> bool {
    label == LABEL.as_bytes() || label == b"SM2 PARAMETERS"
}

/// The DER of the parameters in a file.
fn find(file: &[u8]) -> Result<Buffer, Error> {
    scan::check_size(file)?;
    scan::check_not_blank(file)?;
    let text = text::tidy(file);
    let blocks = pem::blocks(&text)?;
    if blocks.is_empty() {
        let der = text::read_file(file)?.filter(|der| read_der::looks_like_parameters(der));
        return der.ok_or(Error::UnrecognisedParameters);
    }
    let mut found = blocks.iter().filter(|block| is_label(block.label));
    let first = found
        .next()
        .ok_or(Error::UnrecognisedParameters)?
        .decode()?;
    for other in found {
        if other.decode()? != first {
            return Err(Error::SeveralCurves);
        }
    }
    Ok(first)
}

fn generator(Generator { x, y, bit }: &Generator, width: usize) -> Vec<u8> {
    let form = 4 * u8::from(y.is_some()) + bit.map_or(0, |bit| 2 + u8::from(bit));
    let coordinates = || [x].into_iter().chain(y);
    let width = coordinates().fold(width, |width, value| padded(value, width).len());
    [form]
        .into_iter()
        .chain(coordinates().flat_map(|value| padded(value, width)))
        .collect()
}

/// At least `width` bytes, and at least one.
fn padded(value: &Int, width: usize) -> Vec<u8> {
    let mut bytes = vec![0; width.max(value.bits_vartime().div_ceil(8)).max(1)];
    value.write_be_bytes(&mut bytes);
    bytes
}
