//! Key agreement (SEC 1, 3.3).

use secant_engine::{self as engine, secretly_with_steps};
use zeroize::{ZeroizeOnDrop, Zeroizing};

use crate::{Error, PublicKey, SecretBytes, SecretKey, depth};

/// The x-coordinate that two parties agree on. It is wiped on drop.
///
/// Its bits are not uniform: pass it through a key derivation function before use.
#[derive(Clone, Debug)]
pub struct SharedSecret(pub(crate) SecretBytes);

impl SharedSecret {
    /// The coordinate, big-endian and as wide as the field.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }
}

impl ZeroizeOnDrop for SharedSecret {}

impl SecretKey {
    /// Diffie–Hellman: x(d·Q). It fails only if the keys are on different curves.
    ///
    /// ```
    /// # #[cfg(feature = "std")] {
    /// use secant::{Curve, SecretKey};
    ///
    /// let (meter, depot) = (SecretKey::generate(Curve::K283)?, SecretKey::generate(Curve::K283)?);
    /// let (at_meter, at_depot) = (meter.derive(&depot.public_key())?, depot.derive(&meter.public_key())?);
    /// assert_eq!(at_meter.as_bytes(), at_depot.as_bytes());
    /// # }
    /// # Ok::<(), secant::Error>(())
    /// ```
    pub fn derive(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.agree(peer, false)
    }

    /// Cofactor Diffie–Hellman, as in SP 800-56A: x(h·d·Q). Where h = 1 it equals
    /// [`derive`](Self::derive).
    pub fn derive_cofactor(&self, peer: &PublicKey) -> Result<SharedSecret, Error> {
        self.agree(peer, true)
    }

    fn agree(&self, peer: &PublicKey, cofactor: bool) -> Result<SharedSecret, Error> {
        secretly_with_steps(depth::COPYING, |wipe| {
            self.curve.require_same(&peer.curve)?;
            // Q has prime order n, which divides neither d nor h, so the product is never infinity.
            let domain = self.curve.domain();
            let x = Zeroizing::new(engine::mul_to_x(
                wipe,
                domain,
                &self.scalar,
                &peer.point,
                cofactor,
            ));
            Ok(SharedSecret(SecretBytes::new(&x, domain.field_bytes())))
        })
    }
}
