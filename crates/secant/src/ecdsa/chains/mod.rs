//! ECDSA on secp256k1 as Ethereum and Bitcoin write it. A signature carries its hint, which they call the
//! recovery id, and a signer is known by an address.

mod bitcoin;
mod ethereum;

pub use self::bitcoin::BitcoinAddressKind;
use super::Known;
use crate::{Bytes, Curve, Error, Signature};

/// The bytes of r and s.
const RAW_LEN: usize = 64;
/// Both chains add this to the recovery id.
const OFFSET: u8 = 27;

impl Signature {
    fn with_recovery_id(raw: &[u8], id: u8) -> Result<Self, Error> {
        Ok(Self {
            known: Known::RecoveryId(id).into(),
            ..Self::from_raw(Curve::SECP256K1, raw)?
        })
    }

    /// The same with its hint as a recovery id.
    pub(crate) fn bound_to_hint(&self) -> Result<Self, Error> {
        Curve::SECP256K1.require_same(&self.curve)?;
        Self::with_recovery_id(&self.to_raw(), self.recovery_id()?)
    }

    fn recovery_id(&self) -> Result<u8, Error> {
        self.hint().filter(|&id| id < 4).ok_or(Error::HintRequired)
    }

    /// r ‖ s with the low s that both chains demand, and its recovery id.
    fn to_raw_with_recovery_id(&self) -> Result<(Bytes, u8), Error> {
        Curve::SECP256K1.require_same(&self.curve)?;
        let low = self.to_low_s();
        Ok((low.to_raw(), low.recovery_id()?))
    }
}
