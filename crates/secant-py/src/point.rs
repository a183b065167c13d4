//! `Point`.

use std::hash::{Hash, Hasher};

use pyo3::{prelude::*, types::PyBytes};
use secant::memory::Budget;

use crate::{
    Any, argument,
    curve::{self, Curve},
    data::Data,
    error::{InvalidKey, blame, blame_key, general, invalid, wrong_type},
    integer,
    public_key::PublicKey,
    scalar::Operand,
    wiping::wiped,
};

/// A multiple of a curve's generator, given by its affine coordinates.
///
/// Points add, subtract and negate, and multiply by an int or a Scalar. The time of that shows
/// nothing of a Scalar, nor of a point that is only added; a point that is multiplied or encoded
/// counts as public. Raises InvalidKey unless (x, y) is on
/// the curve and in the subgroup of order n.
#[pyclass(module = "secant", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Point(pub secant::Point);

#[pymethods]
impl Point {
    #[new]
    fn new(py: Python, curve: &Any, x: &Any, y: &Any) -> PyResult<Self> {
        let curve = curve::resolve(curve)?;
        let mut encoded = vec![4];
        for (name, value) in [("x", x), ("y", y)] {
            let bytes = integer::natural(name, value, curve.field_bytes())?;
            if bytes.len() > curve.field_bytes() {
                let message = format!("{name}: the number is not an element of the field");
                return Err(InvalidKey::new_err(message));
            }
            encoded.extend_from_slice(&bytes);
        }
        let point = py.detach(|| secant::Point::from_sec1(curve, &encoded));
        point.map(Self).map_err(|error| blame_key("x, y", error))
    }

    /// Reads a SEC 1 point, compressed or not. One zero byte is the identity.
    #[staticmethod]
    fn from_bytes(py: Python, curve: &Any, data: &Any) -> PyResult<Self> {
        let (curve, data) = (curve::resolve(curve)?, Data::new("data", data)?);
        let point = py.detach(|| secant::Point::from_sec1(curve, &data));
        point.map(Self).map_err(|error| blame_key("data", error))
    }

    /// The SEC 1 point. The identity is one zero byte.
    #[pyo3(signature = (*, compressed=false))]
    fn to_bytes(&self, #[pyo3(from_py_with = argument::compressed)] compressed: bool) -> Vec<u8> {
        self.0.to_sec1(compressed).to_vec()
    }

    /// The public key with this point. Raises InvalidKey for the identity.
    fn public_key(&self) -> PyResult<PublicKey> {
        let key = self.0.to_public_key().map(PublicKey::from);
        key.map_err(|error| InvalidKey::new_err(error.to_string()))
    }

    /// The curve that the point is on.
    #[getter]
    fn curve(&self) -> Curve {
        Curve(self.0.curve().clone())
    }

    /// The affine x. Raises InvalidKey for the identity, which has none.
    #[getter]
    fn x<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.coordinate(py, 0)
    }

    /// The affine y. Raises InvalidKey for the identity, which has none.
    #[getter]
    fn y<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        self.coordinate(py, 1)
    }

    /// Whether it is the point at infinity.
    #[getter]
    fn is_identity(&self) -> bool {
        self.0.is_identity()
    }

    /// The sum of each scalar times its point, far sooner than a loop. The time depends on all of them.
    ///
    /// `scalars` holds ints or Scalars, and is as long as `points`.
    #[staticmethod]
    fn sum_vartime<'py>(
        py: Python<'py>,
        curve: &Any,
        scalars: &Any,
        points: &Any,
    ) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let curve = curve::resolve(curve)?;
            let scalar = |item: PyResult<Any>| {
                let item = item?;
                let operand = item.extract::<Operand>();
                operand
                    .map_err(|_| wrong_type("scalars", "ints or Scalars", &item))?
                    .on(&curve)
            };
            let point =
                |item: PyResult<Any>| Ok(argument::instance::<Self>("points", &item?)?.0.clone());
            fn each_of<'py>(
                name: &str,
                list: &Any<'py>,
            ) -> PyResult<Bound<'py, pyo3::types::PyIterator>> {
                list.try_iter()
                    .map_err(|_| wrong_type(name, "an iterable", list))
            }
            fn gather<T>(items: impl Iterator<Item = PyResult<T>>) -> PyResult<Vec<T>> {
                let (mut list, mut budget) = (Vec::new(), Budget::default());
                for item in items {
                    budget.push(&mut list, item?).map_err(general)?;
                }
                Ok(list)
            }
            let scalars = gather(each_of("scalars", scalars)?.map(scalar))?;
            let points = gather(each_of("points", points)?.map(point))?;
            if points.len() != scalars.len() {
                let (len, wanted) = (points.len(), scalars.len());
                return Err(invalid(
                    "points",
                    format!("it has {len} items, but scalars has {wanted}"),
                ));
            }
            let terms = gather(scalars.iter().zip(&points).map(Ok))?;
            let sum = py.detach(|| secant::Point::sum_vartime(curve, &terms));
            sum.map(Self).map_err(|error| blame("curve", error))
        })
    }

    fn __add__<'py>(&self, py: Python<'py>, other: &Self) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Self::result(self.0.add(&other.0)))
    }

    fn __sub__<'py>(&self, py: Python<'py>, other: &Self) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Self::result(self.0.sub(&other.0)))
    }

    fn __neg__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        wiped(py, || Ok(Self(self.0.neg())))
    }

    fn __mul__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let k = other.on(self.0.curve())?;
            Self::result(py.detach(|| self.0.mul(&k)))
        })
    }

    fn __rmul__<'py>(&self, py: Python<'py>, other: Operand) -> PyResult<Bound<'py, Self>> {
        self.__mul__(py, other)
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Any<'py>, (Curve, Bound<'py, PyBytes>))> {
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        let encoded = PyBytes::new(py, &self.0.to_sec1(false));
        Ok((from_bytes, (self.curve(), encoded)))
    }

    fn __repr__(&self) -> String {
        format!(
            "<secant.Point {} {:x}>",
            self.0.curve(),
            self.0.to_sec1(true)
        )
    }
}

impl Point {
    fn result(point: Result<secant::Point, secant::Error>) -> PyResult<Self> {
        point.map(Self).map_err(|error| blame("operand", error))
    }

    fn coordinate<'py>(&self, py: Python<'py>, index: usize) -> PyResult<Any<'py>> {
        wiped(py, || {
            let encoded = self.0.to_sec1(false);
            match encoded[1..].chunks(self.0.curve().field_bytes()).nth(index) {
                Some(bytes) => integer::from_bytes(py, bytes),
                None => Err(InvalidKey::new_err(
                    "the point at infinity has no coordinates",
                )),
            }
        })
    }
}

impl Hash for Point {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(&self.0.to_sec1(false));
    }
}
