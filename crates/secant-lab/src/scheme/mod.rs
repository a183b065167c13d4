//! Signatures and protocols over the lab's arithmetic.

pub mod accelerated;
pub mod aydos;
pub mod discrete_log;
pub mod ecdsa;
pub mod fraction;
pub mod handshake;
