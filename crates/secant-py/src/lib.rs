//! The module `secant._native`, which `python/secant` re-exports. Doc comments on what Python sees
//! are its docstrings.
//!
//! Each function converts its arguments, with errors that name them; detaches from the interpreter
//! for the work; and converts the result. One that holds a secret does all that within a guard of `wiping`.
//! `unsafe` is confined to `arrow`.

#![cfg(feature = "extension")]

mod argument;
mod arrow;
mod batch;
mod curve;
mod data;
mod ecqv;
mod error;
mod fork;
mod handshake;
mod integer;
mod key_file;
mod key_set;
mod message;
mod point;
mod public_key;
mod scalar;
mod secret_key;
mod signature;
mod table;
mod timing;
mod wiping;
mod x509;

use pyo3::prelude::*;

/// Any Python value, not yet converted.
type Any<'py> = Bound<'py, PyAny>;

/// The back end in use: "portable", "adx", "avx512" or "neon".
///
/// It is the fastest that the CPU has, unless SECANT_BACKEND named another at import.
#[pyfunction]
fn backend() -> PyResult<&'static str> {
    let backend = secant::Backend::active().map_err(error::general)?;
    Ok(backend.name())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        backend,
        batch::{Column, derive_batch, recover_batch, sign_batch, verify_batch},
        curve::Curve,
        ecqv::Ecqv,
        handshake::{
            Certificate, Credentials, DatagramDevice, DatagramListener, DatagramSession, Device,
            Received, Server, Session,
        },
        key_set::KeySet,
        point::Point,
        public_key::{PreparedKey, PublicKey},
        scalar::Scalar,
        secret_key::SecretKey,
        signature::convert_signature,
        table::{Rules, TableVerdicts},
        timing::seconds_in_rust,
        x509::{X509, X509Verifier},
    };

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        // Later, a bad SECANT_BACKEND would look like a batch of bad keys.
        backend()?;
        crate::fork::make_lazy_values(module.py())?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
