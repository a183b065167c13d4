//! Staying usable in the child of a `fork`, where only the forking thread lives on.

use pyo3::{exceptions::PyTypeError, prelude::*};

use crate::{batch, error, integer};

/// Makes the values that PyO3 would make at their first use. It does that under a lock, for which it
/// lets other threads run; if one of them forked then, the child would wait on that lock for ever.
pub fn make_lazy_values(py: Python) -> PyResult<()> {
    error::import_classes(py);
    batch::verdicts_class(py)?;
    let one = integer::from_bytes(py, &[1])?;
    integer::magnitude(&one, 1)?;
    // These serve the errors about an argument's type.
    one.get_type().name()?;
    one.get_type().module()?;
    PyTypeError::new_err("").add_note(py, "")
}
