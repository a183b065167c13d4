//! Further authorities, and the caller's function that knows the revoked.

use std::cell::Cell;

use pyo3::{prelude::*, types::PyBytes};
use secant::{PublicKey, handshake};

use crate::{
    Any, argument,
    error::{blame, wrong_type},
    public_key,
    wiping::wiped_states,
};

pub type Trusting = handshake::Credentials<Policy>;

pub struct Policy {
    others: Vec<PublicKey>,
    pub is_revoked: Option<Py<PyAny>>,
}

thread_local! {
    /// What `is_revoked` raised, on its way past the library, which takes only a verdict.
    static RAISED: Cell<Option<PyErr>> = const { Cell::new(None) };
}

impl Policy {
    pub fn new(others: Option<&Any>, is_revoked: Option<&Any>) -> PyResult<Self> {
        let mut keys = Vec::new();
        if let Some(others) = others {
            let wrong = |_| wrong_type("other_authorities", "an iterable of PublicKey", others);
            for other in others.try_iter().map_err(wrong)? {
                let other = other?;
                let other =
                    argument::instance::<public_key::PublicKey>("other_authorities", &other)?;
                keys.push(other.key.clone());
            }
        }
        match is_revoked {
            Some(found) if !found.is_callable() => {
                Err(wrong_type("is_revoked", "a function", found))
            }
            _ => Ok(Self {
                others: keys,
                is_revoked: is_revoked.map(|function| function.clone().unbind()),
            }),
        }
    }

    pub fn attach_to(self, credentials: handshake::Credentials) -> PyResult<Trusting> {
        // The library's own check that they are all on the key's curve.
        let checked = credentials
            .clone()
            .with_other_authorities(&self.others)
            .map(drop);
        checked.map_err(|error| blame("other_authorities", error))?;
        Ok(credentials.with_trust(self))
    }
}

impl handshake::Trust for Policy {
    fn other_authorities(&self, visit: &mut dyn FnMut(&PublicKey)) {
        self.others.iter().for_each(visit);
    }

    /// A function that fails, or that forgets to answer, lets nobody in.
    fn is_revoked(&self, identity: &[u8]) -> bool {
        let Some(function) = &self.is_revoked else {
            return false;
        };
        let verdict = Python::attach(|py| {
            let verdict = function.bind(py).call1((PyBytes::new(py, identity),))?;
            verdict
                .extract()
                .map_err(|_| wrong_type("is_revoked", "it to return a bool", &verdict))
        });
        verdict.unwrap_or_else(|error| {
            RAISED.set(Some(error));
            true
        })
    }
}

/// Runs a step of a handshake without the interpreter. What `is_revoked` raises is its outcome.
pub fn judging<'py, T: IntoPyObject<'py> + Send>(
    py: Python<'py>,
    step: impl FnOnce() -> PyResult<T> + Send,
) -> PyResult<Bound<'py, T::Target>> {
    wiped_states(py, || {
        let outcome = py.detach(step);
        RAISED.take().map_or(outcome, Err)
    })
}
