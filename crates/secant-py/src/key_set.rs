//! `KeySet`.

use pyo3::{
    exceptions::PyKeyError,
    prelude::*,
    types::{PyIterator, PyList},
};
use secant::{Error, KeyFile};

use crate::{
    Any, argument, data::Data, error::blame_key, public_key::PublicKey, secret_key::SecretKey,
    wiping::wiped,
};

/// A JWK Set. `keys[kid]` is the PublicKey with that id, or raises KeyError.
///
/// `in`, `len` and iteration see the ids of its elliptic-curve keys. A key is validated when it is
/// asked for, so one that is damaged or for RSA raises InvalidKey then, and spoils no other.
#[pyclass(module = "secant", frozen, mapping)]
pub struct KeySet(secant::KeySet);

#[pymethods]
impl KeySet {
    /// Reads each JWK that has a "kid", from JSON as bytes or text, or from a dict.
    #[staticmethod]
    fn load<'py>(py: Python<'py>, data: &Any) -> PyResult<Bound<'py, Self>> {
        wiped(py, || {
            let data = Data::file("data", data)?;
            let set = py.detach(|| secant::KeySet::load(&data));
            set.map(Self).map_err(|error| blame_key("data", error))
        })
    }

    /// The private key with this id.
    fn secret_key<'py>(&self, py: Python<'py>, kid: &Any) -> PyResult<Bound<'py, SecretKey>> {
        wiped(py, || self.get(kid, KeyFile::secret_key).map(SecretKey))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, kid: &Any) -> PyResult<Bound<'py, PublicKey>> {
        wiped(py, || {
            self.get(kid, KeyFile::public_key).map(PublicKey::from)
        })
    }

    fn __contains__(&self, kid: &Any) -> bool {
        argument::text("kid", kid).is_ok_and(|kid| self.0.ids().any(|id| id == kid))
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        PyList::new(py, self.0.ids())?.try_iter()
    }

    fn __len__(&self) -> usize {
        self.0.ids().len()
    }

    fn __repr__(&self) -> String {
        format!("<secant.KeySet of {} keys>", self.__len__())
    }
}

impl KeySet {
    fn get<K: Send>(&self, kid: &Any, take: fn(&KeyFile) -> Result<K, Error>) -> PyResult<K> {
        let id = argument::text("kid", kid)?;
        let key = kid.py().detach(|| take(&self.0.key_file(id, None)?));
        key.map_err(|error| match error {
            Error::UnknownKeyId => PyKeyError::new_err(id.to_owned()),
            other => blame_key("kid", other),
        })
    }
}
