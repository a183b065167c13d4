//! `Certificate` and `Credentials`.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use pyo3::{PyTraverseError, PyVisit, prelude::*, types::PyBytes};
use secant::handshake::{self, Role};

use super::trust::{Policy, Trusting};
use crate::{
    Any, argument,
    curve::{self, Curve},
    data::Data,
    error::{blame, invalid, unknown},
    integer,
    public_key::PublicKey,
    secret_key::SecretKey,
    wiping::wiped_states,
};

/// An authority's signature that binds a key to a role, an identity and an expiry.
#[pyclass(module = "secant.handshake", frozen, eq, hash)]
#[derive(PartialEq)]
pub struct Certificate {
    curve: secant::Curve,
    inner: handshake::Certificate,
}

#[pymethods]
impl Certificate {
    /// Certifies `key`, which is on the authority's curve, as a "device" or a "server".
    ///
    /// `identity` has 1 to 16 bytes. `expires` is the last valid second, in Unix time.
    #[staticmethod]
    fn issue(
        authority: &Any,
        key: &Any,
        role: &Any,
        identity: &Any,
        expires: &Any,
    ) -> PyResult<Self> {
        let py = key.py();
        let authority = &argument::instance::<SecretKey>("authority", authority)?.0;
        let key = &argument::instance::<PublicKey>("key", key)?.key;
        let role = match argument::text("role", role)? {
            "device" => Role::Device,
            "server" => Role::Server,
            other => return Err(unknown("role", other, ["device", "server"])),
        };
        let identity = Data::new("identity", identity)?;
        let expires: u64 = integer::small("expires", expires)?;
        if !(1..=16).contains(&identity.len()) {
            return Err(invalid("identity", "it must have 1 to 16 bytes"));
        }
        if expires >= 1 << 40 {
            return Err(invalid("expires", "it must be in seconds, and below 2**40"));
        }
        let issued =
            py.detach(|| handshake::Certificate::issue(authority, key, role, &identity, expires));
        let issued = issued.map_err(|error| blame("key", error))?;
        Ok(Self::new(key.curve(), &issued))
    }

    /// Reads a certificate, which does not name its curve. The peer that receives it checks it.
    #[staticmethod]
    fn from_bytes(curve: &Any, data: &Any) -> PyResult<Self> {
        let curve = curve::resolve(curve)?;
        let read = handshake::Certificate::from_bytes(curve.clone(), &Data::new("data", data)?);
        Ok(Self::new(
            &curve,
            &read.map_err(|error| blame("data", error))?,
        ))
    }

    /// The certificate as it is stored and sent.
    fn to_bytes(&self) -> &[u8] {
        self.inner.as_bytes()
    }

    /// "device" or "server".
    #[getter]
    fn role(&self) -> String {
        self.inner.role().to_string()
    }

    /// What the authority calls the holder.
    #[getter]
    fn identity(&self) -> &[u8] {
        self.inner.identity()
    }

    /// The last second at which it is valid, in Unix time.
    #[getter]
    fn expires(&self) -> u64 {
        self.inner.expires()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Any<'py>, (Curve, &[u8]))> {
        let from_bytes = py.get_type::<Self>().getattr("from_bytes")?;
        Ok((from_bytes, (Curve(self.curve.clone()), self.to_bytes())))
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let identity = PyBytes::new(py, self.identity()).repr()?;
        Ok(format!(
            "<secant.handshake.Certificate {} {identity}>",
            self.role()
        ))
    }
}

impl Certificate {
    pub fn new(curve: &secant::Curve, inner: &handshake::Certificate) -> Self {
        Self {
            curve: curve.clone(),
            inner: inner.clone(),
        }
    }
}

impl Hash for Certificate {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(self.inner.as_bytes());
    }
}

/// A key with its certificate, and the authority that peers' certificates must come from.
///
/// Make it once for many handshakes. `uncompressed` sends and expects uncompressed points, as other
/// Noise libraries do; both sides must agree on it.
///
/// Certificates from `other_authorities` pass too. `is_revoked` is called with the identity of a peer
/// whose certificate has passed, and returns True to refuse it. It must not use that handshake.
#[pyclass(module = "secant.handshake", frozen)]
pub struct Credentials {
    pub curve: secant::Curve,
    pub inner: Arc<Trusting>,
}

#[pymethods]
impl Credentials {
    #[new]
    #[pyo3(signature = (key, certificate, authority, *, uncompressed=false, other_authorities=None, is_revoked=None))]
    fn new<'py>(
        py: Python<'py>,
        key: &Any,
        certificate: &Any,
        authority: &Any,
        #[pyo3(from_py_with = argument::uncompressed)] uncompressed: bool,
        other_authorities: Option<&Any>,
        is_revoked: Option<&Any>,
    ) -> PyResult<Bound<'py, Self>> {
        wiped_states(py, || {
            let policy = Policy::new(other_authorities, is_revoked)?;
            let key = &argument::instance::<SecretKey>("key", key)?.0;
            let certificate = &argument::instance::<Certificate>("certificate", certificate)?.inner;
            let authority = &argument::instance::<PublicKey>("authority", authority)?.key;
            let inner = py.detach(|| {
                let made = handshake::Credentials::new(
                    key.clone(),
                    certificate.clone(),
                    authority.clone(),
                );
                made.map(|made| {
                    if uncompressed {
                        made.with_uncompressed_points()
                    } else {
                        made
                    }
                })
            });
            let suspect = if authority.curve() == key.curve() {
                "certificate"
            } else {
                "authority"
            };
            Ok(Self {
                curve: key.curve().clone(),
                inner: Arc::new(policy.attach_to(inner.map_err(|error| blame(suspect, error))?)?),
            })
        })
    }

    /// Frees a key whose `is_revoked` leads back to it. While a handshake shares the function, the
    /// collector must not take it for this object's alone.
    fn __traverse__(&self, visit: PyVisit) -> Result<(), PyTraverseError> {
        let function = self.inner.trust().is_revoked.as_ref();
        visit.call(function.filter(|_| Arc::strong_count(&self.inner) == 1))
    }
}
