//! Curves that between them reach each distinct piece of code.

use secant::Curve;

use crate::Result;
use crate::operation::Setting;

/// With `std`, code differs by field, by size class, by method and by the coefficient a.
#[cfg(feature = "std")]
#[rustfmt::skip]
const COVER: &[&str] = &[
    // Tuned binary fields, by the τ-adic method and by the ladder.
    "K-163", "K-233", "K-283", "K-409", "K-571", "B-163", "B-233", "B-283", "B-409", "B-571",
    // Tuned primes.
    "P-224", "P-256", "P-384", "P-521", "secp256k1",
    //CUSTOM
];

/// Without `std` one engine serves each kind of field.
#[cfg(not(feature = "std"))]
const COVER: &[&str] = &["P-256", "P-521", "secp256k1", "K-163", "K-233", "B-163"];

/// The named curves, or by default the covering ones.
pub fn settings(names: &[&str]) -> Result<Vec<Setting>> {
    let names = if names.is_empty() { COVER } else { names };
    let setting = |name: &&str| Ok(Setting::new(name, find(name)?)?);
    names.iter().map(setting).collect()
}

fn find(name: &str) -> Result<Curve> {
    Curve::from_name(name).map_err(|error| format!("{name}: {error}").into())
}
