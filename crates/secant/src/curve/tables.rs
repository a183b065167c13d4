//! Building a curve's tables ahead of their use.

use super::Curve;
use crate::{Error, Hash, SecretKey};

impl Curve {
    /// Builds now what single operations would build later, so that none of them allocates. Shared
    /// with this project's front ends. No stability promise.
    #[doc(hidden)]
    pub fn build_tables(&self) -> Result<(), Error> {
        let key = SecretKey::from_number(self.clone(), &[2])?;
        self.domain().tables.hasten();
        // Each engine knows its own tables, and a hint may lead to another engine.
        let (public, signature) = (
            key.public_key(),
            key.sign_digest_deterministic(&[1], Hash::Sha256),
        );
        public.verify_digest(&[1], &signature)?;
        public.verify_digest(&[1], &signature.with_hint(None))?;
        key.derive(&public).map(drop)
    }
}
