//! The native half of `secant.ecqv`, which has the docstrings.

use pyo3::{
    prelude::*,
    types::{PyBytes, PyDict, PyTuple},
};
use secant::{
    Error,
    ecqv::{
        Layout,
        zigbee::{Info, Keys, Party},
    },
    formats::CertificateLayout,
};

use crate::{
    Any,
    argument::{self, instance},
    curve,
    data::Data,
    error::{blame, blame_key, invalid},
    integer,
    public_key::PublicKey,
    secret_key::SecretKey,
    wiping::wiped,
};

/// One layout, and what is done in it.
#[pyclass(module = "secant._native", name = "_Ecqv", frozen)]
pub struct Ecqv(Layout);

#[pymethods]
impl Ecqv {
    #[new]
    fn new(
        #[pyo3(from_py_with = argument::layout)] layout: &str,
        hash: Option<&Any>,
    ) -> PyResult<Self> {
        let layout =
            argument::named::<CertificateLayout>("layout", layout)?.with(argument::any_hash(hash)?);
        layout.map(Self).map_err(|error| blame("hash", error))
    }

    fn issue(
        &self,
        py: Python,
        authority: &Any,
        request: &Any,
        info: &Any,
    ) -> PyResult<(Vec<u8>, Vec<u8>)> {
        let authority = &instance::<SecretKey>("authority", authority)?.0;
        let (request, info) = (
            &instance::<PublicKey>("request", request)?.key,
            Data::new("info", info)?,
        );
        let issued = py.detach(|| self.0.issue(authority, request, &info));
        let issued = issued.map_err(|error| match error {
            Error::CurveMismatch { .. } => blame("request", error),
            _ => blame("info", error),
        })?;
        Ok((issued.certificate, issued.contribution.to_vec()))
    }

    fn accept<'py>(
        &self,
        py: Python<'py>,
        key: &Any,
        certificate: &Any,
        contribution: &Any,
        authority: &Any,
    ) -> PyResult<Bound<'py, SecretKey>> {
        wiped(py, || {
            let key = &instance::<SecretKey>("key", key)?.0;
            let (certificate, contribution) = (
                Data::new("certificate", certificate)?,
                Data::new("contribution", contribution)?,
            );
            let authority = &instance::<PublicKey>("authority", authority)?.key;
            let accepted = py.detach(|| self.0.accept(key, &certificate, &contribution, authority));
            accepted.map(SecretKey).map_err(|error| match error {
                Error::CurveMismatch { .. } => blame_key("key", error),
                Error::ScalarOutOfRange => blame_key("contribution", error),
                _ => blame_key("certificate", error),
            })
        })
    }

    fn extract(&self, py: Python, certificate: &Any, authority: &Any) -> PyResult<PublicKey> {
        let certificate = Data::new("certificate", certificate)?;
        let authority = &instance::<PublicKey>("authority", authority)?.key;
        let key = py.detach(|| self.0.extract(&certificate, authority));
        key.map(PublicKey::from)
            .map_err(|error| blame_key("certificate", error))
    }

    fn info(&self, curve: &Any, certificate: &Any) -> PyResult<Vec<u8>> {
        let certificate = Data::new("certificate", certificate)?;
        let info = self.0.info(&curve::resolve(curve)?, &certificate);
        Ok(info
            .map_err(|error| blame_key("certificate", error))?
            .into())
    }

    #[staticmethod]
    fn zigbee_info(
        curve: &Any,
        subject: &Any,
        issuer: &Any,
        attributes: Option<&Any>,
        valid_from: &Any,
        valid_for: Option<&Any>,
    ) -> PyResult<Vec<u8>> {
        let addresses = [
            integer::small("subject", subject)?,
            integer::small("issuer", issuer)?,
        ];
        let attributes = attributes
            .map(|bytes| Data::new("attributes", bytes))
            .transpose()?;
        let attributes = attributes.as_deref().map(TryInto::try_into).transpose();
        let attributes = attributes.map_err(|_| invalid("attributes", "it must have 10 bytes"))?;
        let seconds = valid_for
            .map(|seconds| integer::small("valid_for", seconds))
            .transpose()?;
        let validity = (integer::small("valid_from", valid_from)?, seconds);
        let info = Info::new(&curve::resolve(curve)?, addresses, attributes, validity);
        let bytes = info.and_then(|info| info.to_bytes());
        Ok(bytes.map_err(|error| blame("curve", error))?.to_vec())
    }

    #[staticmethod]
    fn zigbee_fields<'py>(curve: &Any<'py>, info: &Any) -> PyResult<Bound<'py, PyDict>> {
        let info = Info::from_bytes(&curve::resolve(curve)?, &Data::new("info", info)?);
        let (info, fields) = (
            info.map_err(|error| blame("info", error))?,
            PyDict::new(curve.py()),
        );
        fields.set_item("subject", info.subject())?;
        fields.set_item("issuer", info.issuer())?;
        match info {
            Info::K163 { attributes, .. } => fields.set_item("attributes", attributes)?,
            Info::K283 {
                serial,
                valid_from,
                valid_for,
                key_usage,
                ..
            } => {
                fields.set_item("serial", serial)?;
                fields.set_item("valid_from", valid_from)?;
                fields.set_item("valid_for", valid_for)?;
                fields.set_item("key_usage", key_usage)?;
            }
        }
        Ok(fields)
    }

    #[staticmethod]
    fn zigbee_keys<'py>(
        py: Python<'py>,
        secret: &Any,
        initiator: (Any, Any),
        responder: (Any, Any),
    ) -> PyResult<Bound<'py, PyTuple>> {
        wiped(py, || {
            let read = |name, (address, key): &(Any, Any)| {
                PyResult::Ok((
                    integer::small(name, address)?,
                    instance::<PublicKey>(name, key)?.key.to_sec1(true),
                ))
            };
            let sides = [
                read("initiator", &initiator)?,
                read("responder", &responder)?,
            ];
            let [u, v] = sides
                .each_ref()
                .map(|&(address, ref ephemeral)| Party { address, ephemeral });
            let shared = Data::new("secret", secret)?;
            if [u, v]
                .iter()
                .any(|party| party.ephemeral.len() != 1 + shared.len())
            {
                return Err(invalid(
                    "secret",
                    "it is not what ECMQV gives on the curve of both keys",
                ));
            }
            let keys = Keys::derive(&shared);
            let link_key = PyBytes::new(py, keys.link_key());
            Ok((
                link_key,
                keys.tag(true, u, v).to_vec(),
                keys.tag(false, v, u).to_vec(),
            ))
        })
    }
}
