//! `recover_batch`.

use pyo3::prelude::*;
use secant::{
    batch,
    formats::{KeyStyle, PublicFormat, SignatureFormat},
    signing::{Hashing, Recovery, Spelling},
};

use super::{Digests, gather, refuse_with_digests, run, signature_column};
use crate::{
    Any, argument,
    arrow::{Buffers, Value},
    curve,
    error::{blame, general, invalid},
};

/// The signer of each row, as an uncompressed SEC 1 point; or None for a null, and where no key has signed.
///
/// `format` is "hinted", "star", "ethereum" or "bitcoin". With one of the last two, `address` gives each
/// signer's address on that chain instead, in ASCII. Any signature gives some key, so this proves nothing
/// until the key is recognised. Columns and results are as for `verify_batch`.
#[pyfunction]
#[pyo3(signature = (curve, digests=None, signatures=None, *, messages=None, hash=None, format="hinted", address=false))]
pub fn recover_batch<'py>(
    curve: &Any<'py>,
    digests: Option<&Any>,
    signatures: Option<&Any>,
    messages: Option<&Any>,
    hash: Option<&Any>,
    #[pyo3(from_py_with = argument::format)] format: &str,
    #[pyo3(from_py_with = argument::address)] address: bool,
) -> PyResult<Any<'py>> {
    let (py, curve) = (curve.py(), curve::resolve(curve)?);
    let (named, format): (_, SignatureFormat) = (format, argument::named("format", format)?);
    if !format.tells_the_point() {
        return Err(invalid(
            "format",
            "it leaves two keys to choose from: use PublicKey.recover",
        ));
    }
    let address: Option<PublicFormat> = match address {
        true if !format.is_of_chain() => {
            return Err(invalid("address", "it needs a chain's format"));
        }
        wanted => wanted
            .then(|| argument::named("format", named))
            .transpose()?,
    };
    let hashing = Hashing::of_ecdsa(argument::any_hash(hash)?, Some(format));
    refuse_with_digests(digests, "hash", hash)?;
    hashing
        .curve(Some(curve.clone()))
        .map_err(|error| blame("format", error))?;
    let (digests, signatures) = (
        Digests::new(digests, messages, &hashing)?,
        signature_column(signatures)?,
    );

    let recovery = Recovery {
        format: Some(format),
        chain: None,
    };
    // An address is shorter than a point.
    let allocate = |rows| Buffers::binary(rows, 1 + 2 * curve.field_bytes());
    run(
        py,
        &[digests.shape(), signatures.shape()],
        allocate,
        |rows, results| {
            let rows = gather(rows, |row| {
                let read = signatures
                    .get(row)?
                    .and_then(|bytes| recovery.read(&curve, (bytes, Spelling::Other), None).ok());
                Ok(digests.get(&curve, None, row)?.zip(read))
            })?;
            let items = rows
                .iter()
                .flatten()
                .map(|(digest, read)| (&**digest, &read.signature));
            let keys = batch::within_memory(items, batch::recover);
            let mut keys = keys.map_err(general)?.into_iter();
            for row in &rows {
                let written = row.as_ref().and_then(|(_, read)| {
                    let key = keys.next()?.ok()?;
                    let style = KeyStyle {
                        address: read.address,
                        ..KeyStyle::default()
                    };
                    match address {
                        Some(format) => format.write(&key, style).ok(),
                        None => Some(key.to_sec1(false).to_vec().into()),
                    }
                });
                results.push(
                    written
                        .as_ref()
                        .map_or(Value::Null, |bytes| Value::Bytes(bytes)),
                );
            }
            Ok(())
        },
    )
}
