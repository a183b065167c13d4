//! Python's integers, to and from big-endian bytes.

use pyo3::{
    intern,
    prelude::*,
    types::{PyBytes, PyInt},
};

use crate::{
    Any,
    data::Data,
    error::{invalid, wrong_type},
};

pub fn from_bytes<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Any<'py>> {
    let arguments = (PyBytes::new(py, bytes), intern!(py, "big"));
    py.get_type::<PyInt>()
        .call_method1(intern!(py, "from_bytes"), arguments)
}

/// A plain `int`, from anything that has `__index__`.
pub fn new<'py>(argument: &str, value: &Any<'py>) -> PyResult<Any<'py>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(value.clone());
    }
    let py = value.py();
    let index = py.import("operator")?.call_method1("index", (value,));
    let index = index.map_err(|_| wrong_type(argument, "an int", value))?;
    py.get_type::<PyInt>().call1((index,))
}

/// The absolute value of an `int`, in at least `width` bytes.
pub fn magnitude(integer: &Any, width: usize) -> PyResult<Data> {
    let py = integer.py();
    let bits: usize = integer.call_method0(intern!(py, "bit_length"))?.extract()?;
    let arguments = (bits.div_ceil(8).max(width), intern!(py, "big"));
    let bytes = integer
        .abs()?
        .call_method1(intern!(py, "to_bytes"), arguments)?;
    Ok(Data::Shared(bytes.cast_into::<PyBytes>()?.into()))
}

/// An argument that may not be negative, in at least `width` bytes.
pub fn natural(argument: &str, value: &Any, width: usize) -> PyResult<Data> {
    let integer = new(argument, value)?;
    if integer.lt(0)? {
        return Err(invalid(argument, "the number is negative"));
    }
    magnitude(&integer, width)
}

/// An argument that must fit `T`.
pub fn small<T: TryFrom<u64>>(argument: &str, value: &Any) -> PyResult<T> {
    let number = new(argument, value)?.extract::<u64>().ok();
    number
        .and_then(|number| T::try_from(number).ok())
        .ok_or_else(|| invalid(argument, "the number is negative or too large"))
}
