//! The algorithms of five papers on elliptic curves, counted, timed and compared.
//! `docs/papers.md` maps the papers to the code. Internal: no stability promise.
//!
//! **Everything here is variable-time**, whatever its name, and keys and nonces come from a fixed
//! seed. Never give it a real secret. Nothing in the product depends on it.
//!
//! A remark such as "errata H5" points into the corrections in `docs/papers.md`.

#![forbid(unsafe_code)]

pub mod checklist;
pub mod curve;
mod error;
pub mod field;
pub mod integer;
pub mod log;
pub mod measure;
pub mod multiply;
pub mod recode;
pub mod report;
pub mod scheme;
pub mod table;
pub mod trace;

pub use error::{Error, Result};
