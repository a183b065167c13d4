//! Batches over lists and Arrow arrays.

mod frames;
mod input;
mod output;
mod recover;

use std::ops::Range;

use pyo3::{exceptions::PyTypeError, prelude::*};
use secant::{batch, memory, signing::Verifier};

use self::input::{Digests, Keys, Shape, Strings, common_len};
pub use self::{
    output::{Column, verdicts_class},
    recover::recover_batch,
};
use crate::{
    Any, argument,
    arrow::{Buffers, Value},
    curve,
    error::{blame, general, invalid},
    public_key::PublicKey,
    secret_key::SecretKey,
    signature::Kind,
    wiping::wiped,
};

/// Rows are decoded and served this many at a time. That has the library's whole gain, and bounds
/// both the memory in use and the wait for Ctrl-C.
const STEP: usize = 1024;

/// Calls `serve`, detached, for each step of rows, and gives what it has pushed.
fn run<'py>(
    py: Python<'py>,
    shapes: &[Shape],
    allocate: impl FnOnce(usize) -> PyResult<Buffers>,
    mut serve: impl FnMut(Range<usize>, &mut Buffers) -> PyResult<()> + Send,
) -> PyResult<Any<'py>> {
    wiped(py, || {
        let rows = common_len(shapes)?;
        let mut results = allocate(rows)?;
        for start in (0..rows).step_by(STEP) {
            let step = start..rows.min(start + STEP);
            // One share is for the rows that are decoded here.
            memory::require(2 * memory::of_batch(step.len())).map_err(general)?;
            py.detach(|| serve(step, &mut results))?;
            py.check_signals()?;
        }
        Column::deliver(py, results, shapes.iter().any(|shape| shape.is_arrow))
    })
}

/// Reads each row of a step. The list never grows, which would leave copies of secrets behind.
fn gather<T>(rows: Range<usize>, read: impl Fn(usize) -> PyResult<T>) -> PyResult<Vec<T>> {
    let mut items = Vec::with_capacity(rows.len());
    for row in rows {
        items.push(read(row)?);
    }
    Ok(items)
}

/// Refuses a keyword that only messages use.
fn refuse_with_digests(digests: Option<&Any>, name: &str, value: Option<&Any>) -> PyResult<()> {
    match digests.and(value) {
        Some(_) => Err(invalid(
            name,
            "it is for messages, and digests are hashed already",
        )),
        None => Ok(()),
    }
}

fn signature_column(signatures: Option<&Any>) -> PyResult<Strings> {
    let missing = || PyTypeError::new_err("signatures: the argument is missing");
    Strings::new("signatures", signatures.ok_or_else(missing)?)
}

/// Verifies each row: True, False, or None where any of its values is null.
///
/// Each column is a list or an Arrow array of a binary type, which is read in place. `keys` holds
/// SEC 1 points or PublicKeys, or is one PublicKey for every row. A bad key or signature is False.
/// A digest that `SecretKey.sign_digest` would refuse raises InvalidArgument, which names its row.
/// `messages` may stand in for `digests`, and are hashed with `hash` or the curve's default.
/// The keywords are those of `PublicKey.verify`, and with "bip340" a key may be its 32 bytes of x.
/// The result is a Column if any column is Arrow's, and otherwise a list. `bool()` of either
/// raises TypeError: `all(verdicts)` tells whether every row is valid.
#[pyfunction]
#[pyo3(signature = (curve, keys, digests=None, signatures=None, *, messages=None, hash=None, format=None, low_s=false, scheme="ecdsa", id=None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn verify_batch<'py>(
    curve: &Any<'py>,
    keys: &Any,
    digests: Option<&Any>,
    signatures: Option<&Any>,
    messages: Option<&Any>,
    hash: Option<&Any>,
    format: Option<&Any>,
    #[pyo3(from_py_with = argument::low_s)] low_s: bool,
    #[pyo3(from_py_with = argument::scheme)] scheme: &str,
    id: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (py, curve) = (curve.py(), curve::resolve(curve)?);
    let kind = Kind::new(scheme, id, hash, format)?.on(&curve)?;
    let (policy, scheme) = (kind.policy(low_s)?, kind.hashing.scheme());
    let keys = Keys::<PublicKey>::new("keys", keys)?.require_on(&curve)?;
    refuse_with_digests(digests, "hash", hash)?;
    refuse_with_digests(digests, "id", id)?;
    let digests = Digests::new(digests, messages, &kind.hashing)?;
    let signatures = signature_column(signatures)?;

    let mut verifier = Verifier::new(policy);
    let shapes = [keys.shape(), digests.shape(), signatures.shape()];
    run(py, &shapes, Buffers::boolean, |rows, verdicts| {
        // The outer `None` is a null row, and the inner a row that cannot be decoded.
        let rows = gather(rows, |row| {
            let key = keys.get(&curve, scheme, row)?.map(Result::ok);
            let signer = key
                .as_ref()
                .and_then(Option::as_deref)
                .map(|key| || key.clone());
            let digest = digests.get(&curve, signer.as_ref().map(|signer| signer as _), row)?;
            let values = key.zip(digest).zip(signatures.get(row)?);
            Ok(values.map(|((key, digest), signature)| {
                Some((key?, digest, policy.read_exactly(&curve, signature).ok()?))
            }))
        })?;
        let claims = rows.iter().flatten().flatten();
        let claims = Vec::from_iter(claims.map(|(key, digest, read)| (&**key, &**digest, read)));
        let mut results = Vec::with_capacity(claims.len());
        verifier.verify(&claims, &mut |verdict| results.push(verdict.is_ok()));
        let mut results = results.into_iter();
        for row in &rows {
            verdicts.push(match row {
                None => Value::Null,
                Some(None) => Value::Bool(false),
                Some(Some(_)) => Value::Bool(results.next() == Some(true)),
            });
        }
        Ok(())
    })
}

/// Signs each row's digest, or with `messages` its message. A null key or digest gives None.
///
/// `keys` holds big-endian scalars or SecretKeys, or is one SecretKey for every row. A bad key raises
/// InvalidKey, which names its row. The options are those of `SecretKey.sign_digest`, and columns
/// and results are as for `verify_batch`.
#[pyfunction]
#[pyo3(signature = (curve, keys, digests=None, *, messages=None, hash=None, format=None, deterministic=false, low_s=false, scheme="ecdsa", id=None))]
#[expect(clippy::too_many_arguments, reason = "they are Python's keywords")]
pub fn sign_batch<'py>(
    curve: &Any<'py>,
    keys: &Any,
    digests: Option<&Any>,
    messages: Option<&Any>,
    hash: Option<&Any>,
    format: Option<&Any>,
    #[pyo3(from_py_with = argument::deterministic)] deterministic: bool,
    #[pyo3(from_py_with = argument::low_s)] low_s: bool,
    #[pyo3(from_py_with = argument::scheme)] scheme: &str,
    id: Option<&Any>,
) -> PyResult<Any<'py>> {
    let (py, curve) = (curve.py(), curve::resolve(curve)?);
    let kind = Kind::new(scheme, id, hash, format)?.on(&curve)?;
    let (signing, hash) = (
        kind.signing(deterministic, low_s)?,
        kind.hashing.hash(&curve),
    );
    refuse_with_digests(digests, "id", id)?;
    let keys = Keys::<SecretKey>::new("keys", keys)?.require_on(&curve)?;
    let digests = Digests::new(digests, messages, &kind.hashing)?;

    let allocate = |rows| Buffers::binary(rows, signing.max_len(&curve));
    run(
        py,
        &[keys.shape(), digests.shape()],
        allocate,
        |rows, results| {
            let rows = gather(rows, |row| {
                let key = keys.require(&curve, row)?;
                let signer = key.as_deref().map(|key| || key.public_key());
                let digest = digests.get(&curve, signer.as_ref().map(|signer| signer as _), row)?;
                Ok(key.zip(digest))
            })?;
            let items = rows.iter().flatten();
            let items = Vec::from_iter(items.map(|(key, digest)| (&**key, &**digest, hash)));
            let mut made = Vec::with_capacity(items.len());
            signing.sign_all(&items, &mut |signature| made.push(signature));
            let mut made = made.into_iter();
            for row in &rows {
                match row.as_ref().and_then(|_| made.next()) {
                    Some(Ok(signature)) => results.push(Value::Bytes(&signature.bytes)),
                    Some(Err(error)) => return Err(blame("keys", error)),
                    None => results.push(Value::Null),
                }
            }
            Ok(())
        },
    )
}

/// Derives each row's shared secret, as `SecretKey.derive` does. A null key or peer gives None.
///
/// `keys` is as for `sign_batch`, and `peers` as the keys of `verify_batch`. A bad key or peer raises
/// InvalidKey, which names its row.
#[pyfunction]
#[pyo3(signature = (curve, keys, peers, *, cofactor=false))]
pub fn derive_batch<'py>(
    curve: &Any<'py>,
    keys: &Any,
    peers: &Any,
    #[pyo3(from_py_with = argument::cofactor)] cofactor: bool,
) -> PyResult<Any<'py>> {
    let (py, curve) = (curve.py(), curve::resolve(curve)?);
    let keys = Keys::<SecretKey>::new("keys", keys)?.require_on(&curve)?;
    let peers = Keys::<PublicKey>::new("peers", peers)?.require_on(&curve)?;

    let allocate = |rows| Buffers::binary(rows, curve.field_bytes());
    run(
        py,
        &[keys.shape(), peers.shape()],
        allocate,
        |rows, results| {
            let rows = gather(rows, |row| {
                Ok(keys.require(&curve, row)?.zip(peers.require(&curve, row)?))
            })?;
            let items = rows.iter().flatten().map(|(key, peer)| (&**key, &**peer));
            let secrets = batch::within_memory(items, |block| match cofactor {
                true => batch::derive_cofactor(block),
                false => batch::derive(block),
            });
            let secrets = secrets.map_err(general)?;
            // Borrowed, so that each secret is wiped where it lies.
            let mut secrets = secrets.iter();
            for row in &rows {
                results.push(match row.as_ref().and_then(|_| secrets.next()) {
                    Some(Ok(secret)) => Value::Bytes(secret.as_bytes()),
                    Some(Err(error)) => return Err(general(error.clone())),
                    None => Value::Null,
                });
            }
            Ok(())
        },
    )
}
