//! The product's tuned path, through its public interface.

use secant::{Curve, SecretKey};

use super::Meter;
use crate::{
    Result,
    integer::{Seeded, to_bytes},
};

/// Seconds for each operation, with the curve's tables built.
#[allow(missing_docs)]
pub struct ProductTimes {
    /// k·G, as a public key.
    pub fixed_base: f64,
    /// k·Q, as a shared secret.
    pub variable_base: f64,
    pub sign: f64,
    pub verify: f64,
    pub verify_hinted: f64,
}

impl Meter {
    /// Seeded keys of the product's.
    pub fn product_keys(&self, curve: &Curve) -> Result<Vec<SecretKey>> {
        curve.build_tables()?;
        let n = num_bigint::BigUint::from_bytes_be(&curve.order());
        let key = |secret| {
            Ok(SecretKey::from_bytes(
                curve.clone(),
                &to_bytes(secret, curve.order_bytes()),
            )?)
        };
        Seeded(2005)
            .scalars(&n, self.timed_inputs)
            .iter()
            .map(key)
            .collect()
    }

    /// Times the product on `curve`.
    pub fn product(&self, curve: &Curve) -> Result<ProductTimes> {
        let (keys, digest) = (self.product_keys(curve)?, [0x5a; 48]);
        let mut cases = Vec::new();
        for key in &keys {
            let (public, hinted) = (key.public_key(), key.sign_digest(&digest)?);
            public.verify_digest(&digest, &hinted)?;
            cases.push((public, hinted.with_hint(None), hinted));
        }
        Ok(ProductTimes {
            fixed_base: self.seconds(|i| keys[i].public_key()),
            variable_base: self.seconds(|i| keys[i].derive(&cases[0].0)),
            sign: self.seconds(|i| keys[i].sign_digest(&digest)),
            verify: self.seconds(|i| cases[i].0.verify_digest(&digest, &cases[i].1)),
            verify_hinted: self.seconds(|i| cases[i].0.verify_digest(&digest, &cases[i].2)),
        })
    }
}
