//! Columns of NumPy, pandas and Polars whose export to Arrow would not hold their values.

use pyo3::{
    exceptions::PyTypeError,
    prelude::*,
    types::{IntoPyDict, PyList},
};

use crate::Any;

/// The rows of a column of Python objects, or `None` for any other column.
///
/// Polars exports the objects' addresses, and pandas would encode a `str` among them. NumPy's byte
/// strings are refused: their padding cannot be told from a value's last zeros.
pub fn objects<'py>(argument: &str, column: &Any<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
    let Some(dtype) = column.getattr_opt("dtype")? else {
        return Ok(None);
    };
    let kind = dtype.getattr_opt("kind")?;
    if kind.map(|kind| kind.eq("S")).transpose()? == Some(true) {
        return Err(PyTypeError::new_err(format!(
            "{argument}: NumPy's type {dtype} takes zero bytes for padding; if every row has the \
             full width, give [row.tobytes() for row in array.view(f\"V{{array.itemsize}}\")]"
        )));
    }
    let rows = match dtype.str()?.to_str()? {
        // Polars.
        "Object" => column.call_method0("to_list")?,
        // pandas, which has several values for a null.
        "object" if column.hasattr("isna")? => {
            let options = [("na_value", column.py().None())].into_py_dict(column.py())?;
            let array = column.call_method("to_numpy", (), Some(&options))?;
            array.call_method0("tolist")?
        }
        _ => return Ok(None),
    };
    Ok(Some(rows.cast_into()?))
}
