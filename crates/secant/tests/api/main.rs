//! The public API, on every curve.

mod formats;
mod fuzz;
mod oracle;
mod random;
mod rare_cases;
mod signing;

use secant::{Curve, SecretKey};

use crate::random::Seeded;

/// The same key in every run.
fn key_on(curve: &Curve, seed: u64) -> SecretKey {
    SecretKey::generate_with_rng(curve.clone(), &mut Seeded(seed)).unwrap()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
