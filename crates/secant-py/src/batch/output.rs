//! The column that a batch gives.

use std::sync::Arc;

use pyo3::{
    IntoPyObjectExt,
    exceptions::PyIndexError,
    prelude::*,
    sync::PyOnceLock,
    types::{PyCapsule, PyIterator, PyList, PyType},
};

use super::STEP;
use crate::{
    Any,
    arrow::{Buffers, Value, export_array},
    data::large_bytes,
    integer,
    wiping::wiped,
};

/// The subclass of `list` that has no truth value.
pub fn verdicts_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    CLASS.import(py, "secant._verdicts", "Verdicts")
}

/// The results of a batch over Arrow arrays: an array of the type boolean or large_binary.
///
/// `pyarrow.array(column)` and `polars.Series(column)` take it. It can also be indexed and iterated,
/// and gives None for a null row. `bool()` of a column of verdicts raises TypeError: use `all()`.
#[pyclass(module = "secant", frozen, sequence, generic)]
pub struct Column(Arc<Buffers>);

impl Column {
    /// Results come as their input did: in Arrow's layout, or as a list.
    pub fn deliver(py: Python<'_>, buffers: Buffers, as_arrow: bool) -> PyResult<Any<'_>> {
        let column = Self(Arc::new(buffers));
        match as_arrow {
            true => column.into_bound_py_any(py),
            false if column.0.is_boolean() => verdicts_class(py)?.call1((column.to_pylist(py)?,)),
            false => Ok(column.to_pylist(py)?.into_any()),
        }
    }

    fn item<'py>(&self, py: Python<'py>, row: usize) -> PyResult<Any<'py>> {
        match self.0.get(row) {
            Value::Null => Ok(py.None().into_bound(py)),
            Value::Bool(verdict) => verdict.into_bound_py_any(py),
            Value::Bytes(bytes) => Ok(large_bytes(py, bytes)?.into_any()),
        }
    }
}

#[pymethods]
impl Column {
    /// The rows as a list.
    fn to_pylist<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        wiped(py, || {
            let list = PyList::empty(py);
            for row in 0..self.0.len() {
                if row.is_multiple_of(STEP) {
                    py.check_signals()?;
                }
                list.append(self.item(py, row)?)?;
            }
            Ok(list)
        })
    }

    /// Exports the array without copying it. A consumer that wants another type must cast it.
    #[pyo3(signature = (requested_schema=None))]
    fn __arrow_c_array__<'py>(
        &self,
        py: Python<'py>,
        #[expect(unused_variables, reason = "the interface lets a producer ignore it")]
        requested_schema: Option<&Any>,
    ) -> PyResult<(Bound<'py, PyCapsule>, Bound<'py, PyCapsule>)> {
        export_array(py, &self.0)
    }

    fn __bool__(&self, py: Python) -> PyResult<bool> {
        match self.0.is_boolean() {
            // It raises, as it does for a list of verdicts.
            true => verdicts_class(py)?.call0()?.is_truthy(),
            false => Ok(self.0.len() > 0),
        }
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __getitem__<'py>(&self, index: &Any<'py>) -> PyResult<Any<'py>> {
        let len = self.0.len();
        let row = match integer::new("index", index)?.extract::<isize>() {
            Ok(from_end @ ..0) => len.checked_add_signed(from_end),
            from_start => from_start.ok().map(isize::cast_unsigned),
        };
        match row.filter(|&row| row < len) {
            Some(row) => wiped(index.py(), || self.item(index.py(), row)),
            None => Err(PyIndexError::new_err("index: the column has no such row")),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.to_pylist(py)?.try_iter()
    }

    fn __repr__(&self) -> String {
        format!("<secant.Column of {} rows>", self.0.len())
    }
}
