//! The schemes that take their keys from the X9.63 KDF, as values of one type.

use super::{
    Construction, Exchange,
    kdf::{HashFunction, Kdf},
};
use crate::Error;

pub(super) struct X963<D> {
    pub hash: HashFunction,
    pub first_counter: u32,
    pub point: PointInKdf,
    /// Whether Z comes from cofactor Diffie–Hellman.
    pub cofactor: bool,
    pub dem: D,
}

/// Where V enters the KDF.
pub(super) enum PointInKdf {
    Nowhere,
    BeforeSecret,
    AsSharedInfo,
}

/// A cipher and its tag: ISO 18033-2's data encapsulation mechanism. The methods are those of
/// [`Construction`], with the KDF ready to give the keys.
pub(super) trait Dem: Sync {
    fn overhead(&self, message_len: usize) -> usize;

    fn seal(
        &self,
        keys: &mut Kdf,
        exchange: &Exchange,
        message: &[u8],
        sealed: &mut [u8],
    ) -> Result<(), Error>;

    fn open(
        &self,
        keys: &mut Kdf,
        exchange: &Exchange,
        sealed: &[u8],
        out: &mut [u8],
    ) -> Result<usize, Error>;
}

impl<D> X963<D> {
    pub fn with_keys<T>(
        &self,
        exchange: &Exchange,
        work: impl FnOnce(&mut Kdf) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let z = if self.cofactor {
            exchange.own.derive_cofactor(exchange.peer)
        } else {
            exchange.own.derive(exchange.peer)
        }?;
        let (before, shared_info): (&[u8], &[u8]) = match self.point {
            PointInKdf::Nowhere => (&[], &[]),
            PointInKdf::BeforeSecret => (exchange.point, &[]),
            PointInKdf::AsSharedInfo => (&[], exchange.point),
        };
        let secret = [before, z.as_bytes()];
        work(&mut Kdf::new(
            self.hash,
            self.first_counter,
            secret,
            shared_info,
        ))
    }
}

impl<D: Dem> Construction for X963<D> {
    fn overhead(&self, message_len: usize) -> usize {
        self.dem.overhead(message_len)
    }

    fn seal(&self, exchange: &Exchange, message: &[u8], sealed: &mut [u8]) -> Result<(), Error> {
        self.with_keys(exchange, |keys| {
            self.dem.seal(keys, exchange, message, sealed)
        })
    }

    fn open(&self, exchange: &Exchange, sealed: &[u8], out: &mut [u8]) -> Result<usize, Error> {
        self.with_keys(exchange, |keys| self.dem.open(keys, exchange, sealed, out))
    }
}
