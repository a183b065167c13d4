//! The lab against the papers' tables and NIST's DSA vectors.
//!
//! The vectors are read from the folder in `SECANT_VECTORS`, or else from `../shared/vectors`, and
//! the tables from the folder `papers` beside it.

mod dsa;
mod report;
mod tables;

use std::{env, fs, path::PathBuf};

fn in_repository(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

fn in_vectors(path: &str) -> PathBuf {
    in_repository(&env::var("SECANT_VECTORS").unwrap_or("../shared/vectors".into())).join(path)
}

fn read(path: &str) -> String {
    let path = in_vectors(path);
    fs::read_to_string(&path)
        .unwrap_or_else(|error| panic!("{}: {error}; set SECANT_VECTORS", path.display()))
}
