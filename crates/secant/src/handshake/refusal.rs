//! Why a peer is refused.

use core::fmt;

use super::Role;
use crate::Error;

/// A check that a peer's certificate, message or record failed. It comes as [`Error::Handshake`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A message is too short or too long for its place in the handshake on this curve.
    MessageLength,
    /// The peer's ephemeral or lasting key is not a point of order n.
    InvalidPoint,
    /// A message or record fails its tag: it was altered, replayed or reordered, or made for
    /// another curve.
    NotAuthentic,
    /// The peer's certificate cannot be read.
    MalformedCertificate,
    /// The authority did not sign this certificate for the key that came with it. The certificate
    /// holds neither key, so another authority's cannot be told from another key's.
    NotCertified,
    /// The peer's certificate is for the other role.
    #[non_exhaustive]
    WrongRole {
        /// The role that it is for.
        found: Role,
    },
    /// The peer's certificate has expired.
    Expired,
    /// The stream ended without the peer's close.
    StreamCut,
    /// A record came after the close, or after one that failed.
    StreamEnded,
}

impl From<Refusal> for Error {
    fn from(refusal: Refusal) -> Self {
        Self::Handshake(refusal)
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::MessageLength => {
                "the peer's message has the wrong length: it is cut, out of order or for another curve"
            }
            Self::InvalidPoint => "the peer sent an invalid point",
            Self::NotAuthentic => {
                "the peer's message fails authentication: it is altered, replayed, out of order or for another curve"
            }
            Self::MalformedCertificate => "the peer's certificate is malformed, or of an unknown version",
            Self::NotCertified => {
                "the signature of the peer's certificate is invalid: it is from another authority or for another key"
            }
            Self::WrongRole { found } => {
                return write!(f, "the peer's certificate has the wrong role: it is for a {found}");
            }
            Self::Expired => "the peer's certificate has expired",
            Self::StreamCut => "the stream was cut short: it ended without the peer's authenticated close",
            Self::StreamEnded => "the stream has already been closed, or has failed",
        })
    }
}
