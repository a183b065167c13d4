//! The Rust side of `bench/speed.py`. It is in the module so that both sides of a comparison run the
//! same machine code in one process: two builds differ by more than a call from Python costs.

use std::{hint::black_box, time::Instant};

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use secant::{Error, Signature, batch};

use crate::{
    error::{general, unknown},
    secret_key::SecretKey,
};

/// The seconds that Rust takes for an operation on each key and digest. Not part of the interface.
#[pyfunction(name = "_seconds_in_rust")]
pub fn seconds_in_rust(
    operation: &str,
    rows: Vec<(Py<SecretKey>, PyBackedBytes)>,
) -> PyResult<f64> {
    let prepare = |(key, digest): &'_ (Py<SecretKey>, PyBackedBytes)| {
        let key = key.get().0.clone();
        let signature = key.sign_digest_deterministic(digest, key.curve().default_hash());
        Row {
            public: key.public_key(),
            signature: signature.with_hint(None),
            digest: digest.to_vec(),
            key,
        }
    };
    let work: fn(&[Row]) -> Result<(), Error> = match operation {
        "sign" => |rows| each(rows, |row| row.key.sign_digest(&row.digest)),
        "verify" => |rows| {
            each(rows, |row| {
                row.public.verify_digest(&row.digest, &row.signature)
            })
        },
        "derive" => |rows| each(rows, |row| row.key.derive(&row.public)),
        "verify_batch" => |rows| {
            let claims = rows
                .iter()
                .map(|row| (&row.public, &row.digest[..], &row.signature));
            batch::verify_digests(claims).into_iter().collect()
        },
        _ => {
            return Err(unknown(
                "operation",
                operation,
                ["sign", "verify", "derive", "verify_batch"],
            ));
        }
    };
    let rows: Vec<_> = rows.iter().map(prepare).collect();
    let began = Instant::now();
    work(&rows).map_err(general)?;
    Ok(began.elapsed().as_secs_f64())
}

/// Everything is decoded beforehand, so decoding and encoding count against Python.
struct Row {
    key: secant::SecretKey,
    public: secant::PublicKey,
    digest: Vec<u8>,
    signature: Signature,
}

fn each<T>(rows: &[Row], operation: impl Fn(&Row) -> Result<T, Error>) -> Result<(), Error> {
    rows.iter()
        .try_for_each(|row| black_box(operation(row)).map(drop))
}
