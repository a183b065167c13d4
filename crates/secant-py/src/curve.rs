//! `Curve`.

use std::hash::{Hash, Hasher};

use pyo3::{
    prelude::*,
    types::{PyBytes, PyList, PyString, PyTuple},
};
use secant::CurveParameters;

use crate::{
    Any, argument,
    data::Data,
    error::{InvalidCurve, blame_curve, invalid, unknown, wrong_type},
    integer,
    point::Point,
    wiping::wiped,
};

/// An elliptic curve with a generator of prime order.
///
/// `curve` is a name, an alias or a dotted OID; case and hyphens do not count. A name serves
/// wherever a Curve is wanted. Curves are equal when their parameters are.
#[pyclass(module = "secant", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Curve(pub secant::Curve);

/// The argument `curve`: a `Curve` or a name.
pub fn resolve(value: &Any) -> PyResult<secant::Curve> {
    if let Ok(curve) = value.cast::<Curve>() {
        return Ok(curve.get().0.clone());
    }
    if !value.is_instance_of::<PyString>() {
        return Err(wrong_type("curve", "a Curve or its name", value));
    }
    let name = argument::text("curve", value)?;
    secant::Curve::from_name(name).map_err(|error| match error {
        secant::Error::UnknownCurve => InvalidCurve::new_err(format!(
            "curve: no curve is named {name:?}; Curve.all() lists them"
        )),
        _ => blame_curve("curve", error),
    })
}

#[pymethods]
impl Curve {
    #[new]
    fn new(curve: &Any) -> PyResult<Self> {
        resolve(curve).map(Self)
    }

    /// Every named curve.
    #[staticmethod]
    fn all() -> Vec<Self> {
        secant::Curve::all().map(Self).collect()
    }

    /// Reads and validates EC PARAMETERS, named or explicit, in PEM or DER; or the curve of a key file.
    ///
    /// To give a key's own curve to `PublicKey.load` says that you trust that curve.
    #[staticmethod]
    fn load<'py>(py: Python<'py>, data: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let data = Data::file("data", data)?;
            let curve = py.detach(|| match secant::Curve::load(&data) {
                Err(secant::Error::UnrecognisedParameters) => {
                    secant::KeyFile::parse(&data, None).map(|key| key.curve().clone())
                }
                found => found,
            });
            curve.map(Self).map_err(|error| blame_curve("data", error))
        })
    }

    /// The curve y² = x³ + ax + b modulo p, whose generator (x, y) has the prime `order`.
    ///
    /// `a` and `b` may be negative. The cofactor is computed, and checked if given. Raises
    /// InvalidCurve if the curve is invalid or broken. A named curve's values give that curve.
    #[staticmethod]
    #[pyo3(signature = (p, a, b, generator, order, cofactor=None))]
    fn prime(
        p: &Any,
        a: &Any,
        b: &Any,
        generator: &Any,
        order: &Any,
        cofactor: Option<&Any>,
    ) -> PyResult<Self> {
        let modulus = integer::natural("p", p, 1)?;
        let coefficient = |name, value| {
            let value = integer::new(name, value)?;
            match value.lt(0)? {
                true => integer::natural(name, &value.add(integer::new("p", p)?)?, 1),
                false => integer::magnitude(&value, 1),
            }
        };
        let parameters = CurveParameters::prime(
            &modulus,
            &coefficient("a", a)?,
            &coefficient("b", b)?,
            &encode_generator(generator, modulus.len())?,
            &integer::natural("order", order, 1)?,
        );
        Self::validate(p.py(), parameters, cofactor)
    }

    /// The curve y² + xy = x³ + ax² + b over GF(2^m). Otherwise as `prime`.
    ///
    /// Bit i of a number is its coefficient of x^i. `polynomial` is the field's trinomial or
    /// pentanomial: x^163 + x^7 + x^6 + x^3 + 1 is `2**163 + 0b11001001`.
    #[staticmethod]
    #[pyo3(signature = (polynomial, a, b, generator, order, cofactor=None))]
    fn binary(
        polynomial: &Any,
        a: &Any,
        b: &Any,
        generator: &Any,
        order: &Any,
        cofactor: Option<&Any>,
    ) -> PyResult<Self> {
        let bytes = integer::natural("polynomial", polynomial, 1)?;
        let is_set = |bit: &usize| bytes[bytes.len() - 1 - bit / 8] >> (bit % 8) & 1 == 1;
        let exponents: Vec<_> = (0..8 * bytes.len()).filter(is_set).take(6).collect();
        let ([0, middle @ .., m], 3 | 5) = (&exponents[..], exponents.len()) else {
            return Err(InvalidCurve::new_err(
                "polynomial: it must have three or five terms, one of them 1",
            ));
        };
        let parameters = CurveParameters::binary(
            *m,
            middle,
            &integer::natural("a", a, 1)?,
            &integer::natural("b", b, 1)?,
            &encode_generator(generator, m.div_ceil(8))?,
            &integer::natural("order", order, 1)?,
        );
        Self::validate(polynomial.py(), parameters, cofactor)
    }

    /// Its usual name: NIST's if there is one, and "custom" outside the catalogue.
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    /// Its other names.
    #[getter]
    fn aliases<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.aliases())
    }

    /// Its object identifier, dotted; None for a custom curve.
    #[getter]
    fn oid(&self) -> Option<&'static str> {
        self.0.oid()
    }

    /// Whether the field is GF(2^m) rather than GF(p).
    #[getter]
    fn is_binary(&self) -> bool {
        self.0.is_binary()
    }

    /// The length of a coordinate in bits.
    #[getter]
    fn field_bits(&self) -> usize {
        self.0.field_bits()
    }

    /// The field's prime, or the bits of its reduction polynomial.
    #[getter]
    fn modulus<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        integer::from_bytes(py, &self.0.modulus())
    }

    /// The coefficient a.
    #[getter]
    fn a<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        integer::from_bytes(py, &self.0.a())
    }

    /// The coefficient b.
    #[getter]
    fn b<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        integer::from_bytes(py, &self.0.b())
    }

    /// The order n of the generator.
    #[getter]
    fn order<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        integer::from_bytes(py, &self.0.order())
    }

    /// The number of points on the curve, divided by n.
    #[getter]
    fn cofactor(&self) -> u32 {
        self.0.cofactor()
    }

    /// The generator G.
    #[getter]
    fn generator(&self) -> Point {
        Point(secant::Point::generator(self.0.clone()))
    }

    /// The point at infinity.
    #[getter]
    fn identity(&self) -> Point {
        Point(secant::Point::identity(self.0.clone()))
    }

    /// About how many bits of work it takes to find a private key.
    #[getter]
    fn strength(&self) -> usize {
        self.0.strength()
    }

    /// The hash that signs messages unless another is named.
    #[getter]
    fn default_hash(&self) -> &'static str {
        self.0.default_hash().name()
    }

    /// EC PARAMETERS as "pem" or "der". `explicit` spells a named curve out.
    #[pyo3(signature = (format="pem", *, explicit=false))]
    fn export(
        &self,
        #[pyo3(from_py_with = argument::format)] format: &str,
        #[pyo3(from_py_with = argument::explicit)] explicit: bool,
    ) -> PyResult<Vec<u8>> {
        let curve = match explicit {
            true => &self.0.to_explicit(),
            false => &self.0,
        };
        match format {
            "pem" => Ok(curve.to_pem().into()),
            "der" => Ok(curve.to_der()),
            _ => Err(unknown("format", format, ["pem", "der"])),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (Bound<'py, PyBytes>,))> {
        let load = py.get_type::<Self>().getattr("load")?;
        Ok((load, (PyBytes::new(py, &self.0.to_der()),)))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        match self.0.oid() {
            Some(_) => format!("secant.Curve('{}')", self.0),
            None => format!("<secant.Curve {}>", self.0),
        }
    }
}

impl Curve {
    fn validate(
        py: Python,
        parameters: Result<CurveParameters, secant::Error>,
        cofactor: Option<&Any>,
    ) -> PyResult<Self> {
        let refusal = |error: secant::Error| InvalidCurve::new_err(error.to_string());
        let mut parameters = parameters.map_err(refusal)?;
        if let Some(cofactor) = cofactor {
            parameters = parameters.with_cofactor(integer::small("cofactor", cofactor)?);
        }
        let curve = py.detach(|| secant::Curve::from_parameters(&parameters));
        curve.map(Self).map_err(refusal)
    }
}

impl Hash for Curve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.0.generator());
    }
}

/// The pair (x, y) as a SEC 1 point, with coordinates of at least `width` bytes.
fn encode_generator(pair: &Any, width: usize) -> PyResult<Vec<u8>> {
    if !(pair.is_instance_of::<PyTuple>() || pair.is_instance_of::<PyList>()) {
        return Err(wrong_type("generator", "a pair (x, y)", pair));
    }
    if pair.len()? != 2 {
        return Err(invalid("generator", "it must be a pair (x, y)"));
    }
    let coordinate = |index, width| integer::natural("generator", &pair.get_item(index)?, width);
    let width = coordinate(0, width)?.len().max(coordinate(1, width)?.len());
    Ok([&[4][..], &coordinate(0, width)?, &coordinate(1, width)?].concat())
}

/// The argument `curve`, if it is given.
pub fn resolve_any(curve: Option<&Any>) -> PyResult<Option<secant::Curve>> {
    curve.map(resolve).transpose()
}
