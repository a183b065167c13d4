//! `Scalar`.

use pyo3::{
    exceptions::{PyTypeError, PyZeroDivisionError},
    prelude::*,
    types::{PyBool, PyBytes, PyInt},
};

use crate::{
    Any,
    curve::{self, Curve},
    data::Data,
    error::{InvalidKey, blame, general},
    integer,
    secret_key::SecretKey,
    wiping::wiped,
};

/// An int modulo the order n of a curve.
///
/// Scalars add, subtract, multiply, divide and negate, with each other and with ints. They may be
/// secret: arithmetic takes constant time, and they do not print, hash or pickle. Python's own ints
/// promise none of that, so keep a secret in `from_bytes` and `to_bytes`.
#[pyclass(module = "secant", frozen)]
pub struct Scalar(pub secant::Scalar);

/// What an operator takes. For any other type it gives `NotImplemented`.
#[derive(FromPyObject)]
pub enum Operand<'py> {
    Scalar(Bound<'py, Scalar>),
    Int(Bound<'py, PyInt>),
}

impl Operand<'_> {
    /// An int is taken on `curve`. A scalar keeps its own, which the operation then checks.
    pub fn on(&self, curve: &secant::Curve) -> PyResult<secant::Scalar> {
        match self {
            Self::Scalar(scalar) => Ok(scalar.get().0.clone()),
            Self::Int(value) => reduce(curve, value),
        }
    }
}

fn reduce(curve: &secant::Curve, value: &Any) -> PyResult<secant::Scalar> {
    let value = integer::new("value", value)?;
    let bytes = integer::magnitude(&value, curve.order_bytes())?;
    let scalar = secant::Scalar::reduce(curve.clone(), &bytes).map_err(general)?;
    Ok(if value.lt(0)? { scalar.neg() } else { scalar })
}

fn invert(scalar: &secant::Scalar) -> PyResult<secant::Scalar> {
    let inverse = scalar.invert();
    inverse.ok_or_else(|| PyZeroDivisionError::new_err("0 has no inverse modulo n"))
}

#[pymethods]
impl Scalar {
    #[new]
    fn new<'py>(py: Python<'py>, curve: &Any, value: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || reduce(&curve::resolve(curve)?, value).map(Self))
    }

    /// A big-endian number of any length, modulo n.
    #[staticmethod]
    fn from_bytes<'py>(py: Python<'py>, curve: &Any, data: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let (curve, data) = (curve::resolve(curve)?, Data::new("data", data)?);
            let scalar = py.detach(|| secant::Scalar::reduce(curve, &data));
            scalar.map(Self).map_err(general)
        })
    }

    /// The number, big-endian and as wide as n.
    fn to_bytes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyBytes>> {
        wiped(py, || Ok(PyBytes::new(py, &self.0.to_bytes())))
    }

    /// The private key with this scalar. Raises InvalidKey for 0.
    fn secret_key<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, SecretKey>> {
        wiped(py, || {
            let key = self.0.to_secret_key().map(SecretKey);
            key.map_err(|error| InvalidKey::new_err(error.to_string()))
        })
    }

    /// The inverse modulo n. Raises ZeroDivisionError for 0.
    fn inverse<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        wiped(py, || invert(&self.0).map(Self))
    }

    /// The curve whose order is the modulus.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    fn __add__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Self::result(self.0.add(&self.operand(other)?)))
    }

    fn __radd__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        self.__add__(py, other)
    }

    fn __sub__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Self::result(self.0.sub(&self.operand(other)?)))
    }

    fn __rsub__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Self::result(self.operand(other)?.sub(&self.0)))
    }

    fn __mul__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Self::result(self.0.mul(&self.operand(other)?)))
    }

    fn __rmul__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        self.__mul__(py, other)
    }

    fn __truediv__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            Self::result(self.0.mul(&invert(&self.operand(other)?)?))
        })
    }

    fn __rtruediv__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            Self::result(self.operand(other)?.mul(&invert(&self.0)?))
        })
    }

    fn __neg__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Ok(Self(self.0.neg())))
    }

    fn __eq__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, PyBool>> {
        wiped(py, || Ok(self.0 == self.operand(other)?))
    }

    fn __bool__(&self) -> bool {
        !self.0.is_zero()
    }

    fn __int__<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        wiped(py, || integer::from_bytes(py, &self.0.to_bytes()))
    }

    fn __copy__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    #[pyo3(signature = (_memo, /))]
    fn __deepcopy__(slf: Py<Self>, _memo: &Any) -> Py<Self> {
        slf
    }

    fn __reduce__(&self) -> PyResult<()> {
        Err(PyTypeError::new_err(
            "a Scalar may be secret, so it cannot be pickled; use to_bytes()",
        ))
    }

    fn __repr__(&self) -> String {
        format!("<secant.Scalar {}>", self.0.curve())
    }
}

impl Scalar {
    fn operand(&self, other: Operand) -> PyResult<secant::Scalar> {
        other.on(self.0.curve())
    }

    fn result(scalar: Result<secant::Scalar, secant::Error>) -> PyResult<Self> {
        scalar.map(Self).map_err(|error| blame("operand", error))
    }
}
