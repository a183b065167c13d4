//! The exit of each call that holds a secret by value.
//!
//! The library wipes its own frames, which is enough where a key is only lent to it. These guards wipe the copies in this
//! crate's frames and in PyO3's. `checks/wiping/python` fails if a call leaves one.

use pyo3::{BoundObject, prelude::*};
use secant::{Depth, secretly};

/// Frames are several times larger without optimisation.
const fn depth(optimised: usize) -> Depth {
    Depth::new(if cfg!(debug_assertions) {
        64 << 10
    } else {
        optimised
    })
}

/// Runs `body`, which may hold keys, scalars and points, and makes a Python object of its result.
pub fn wiped<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    body: impl FnOnce() -> PyResult<T>,
) -> PyResult<Bound<'py, T::Target>> {
    wiped_to(depth(8 << 10), py, body)
}

/// The same for the states of a handshake, which are larger.
pub fn wiped_states<'py, T: IntoPyObject<'py>>(
    py: Python<'py>,
    body: impl FnOnce() -> PyResult<T>,
) -> PyResult<Bound<'py, T::Target>> {
    wiped_to(depth(32 << 10), py, body)
}

/// Only a pointer comes out. A Rust value would pass through PyO3's frames on its way to the heap, and the unused
/// bytes of a `PyResult` could be copies of the stack.
fn wiped_to<'py, T: IntoPyObject<'py>>(
    depth: Depth,
    py: Python<'py>,
    body: impl FnOnce() -> PyResult<T>,
) -> PyResult<Bound<'py, T::Target>> {
    let object = || Ok(body()?.into_pyobject(py).map_err(Into::into)?.into_bound());
    secretly(depth, || object().map_err(Box::<PyErr>::new)).map_err(|error| *error)
}
