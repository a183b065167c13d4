//! What one side brings to every handshake.

use core::fmt;

use super::{Certificate, suite::curve_hash};
use crate::{Bytes, Error, PublicKey, SecretKey};

/// A key with its certificate, and the authority that peers' certificates must come from. Make it
/// once and use it for many handshakes.
#[derive(Clone)]
pub struct Credentials {
    pub(super) key: SecretKey,
    pub(super) certificate: Certificate,
    pub(super) authority: PublicKey,
    pub(super) curve_hash: [u8; 32],
    pub(super) compresses_points: bool,
    /// The public key as it is sent.
    pub(super) point: Bytes,
}

impl Credentials {
    /// All three must be on one curve. The certificate is for the peer to judge, and may come from
    /// another authority than `authority`.
    pub fn new(
        key: SecretKey,
        certificate: Certificate,
        authority: PublicKey,
    ) -> Result<Self, Error> {
        key.curve().require_same(authority.curve())?;
        key.curve().require_same(certificate.curve())?;
        Ok(Self {
            curve_hash: curve_hash(key.curve()),
            compresses_points: true,
            point: key.public_key().to_sec1(true),
            key,
            certificate,
            authority,
        })
    }

    /// Sends and expects uncompressed points, as other Noise libraries do on P-256. Both sides must
    /// agree on this; the certificates stay the same.
    #[must_use]
    pub fn with_uncompressed_points(self) -> Self {
        Self {
            compresses_points: false,
            point: self.key.public_key().to_sec1(false),
            ..self
        }
    }
}

impl fmt::Debug for Credentials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Credentials")
            .field("certificate", &self.certificate)
            .field("authority", &self.authority)
            .finish_non_exhaustive()
    }
}
