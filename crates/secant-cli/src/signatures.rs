//! The options for making and checking a signature, alone or in a batch.

use clap::{Args, ValueEnum};
use secant::{Bytes, Curve, Error, Hash, PublicKey, SecretKey, Signature};

use crate::failure::Failure;

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    /// A SEQUENCE of r and s, as OpenSSL writes it
    Der,
    /// r then s, each as wide as the curve's order
    Raw,
    /// raw, then one hint byte
    Hinted,
}

impl Format {
    pub fn encode(self, signature: &Signature) -> Bytes {
        match self {
            Self::Der => signature.to_der(),
            Self::Raw => signature.to_raw(),
            Self::Hinted => signature.to_hinted(),
        }
    }

    fn decode(self, curve: &Curve, bytes: &[u8]) -> Result<Signature, Error> {
        match self {
            Self::Der => Signature::from_der(curve.clone(), bytes),
            Self::Raw => Signature::from_raw(curve.clone(), bytes),
            Self::Hinted => Signature::from_hinted(curve.clone(), bytes),
        }
    }
}

#[derive(Args)]
pub struct Signing {
    /// Take the nonce from RFC 6979, so that equal inputs give equal signatures
    #[arg(long)]
    deterministic: bool,
    /// Give the one of s and n - s that is at most n/2
    #[arg(long)]
    low_s: bool,
}

impl Signing {
    pub fn sign(&self, key: &SecretKey, digest: &[u8], hash: Hash) -> Result<Signature, Error> {
        let signature = if self.deterministic {
            key.sign_digest_deterministic(digest, hash)
        } else {
            key.sign_digest(digest)?
        };
        Ok(if self.low_s {
            signature.to_low_s()
        } else {
            signature
        })
    }
}

#[derive(Args)]
pub struct Verifying {
    /// Accept this signature format only [default: any]
    #[arg(long)]
    format: Option<Format>,
    /// Reject a signature whose s is above n/2
    #[arg(long)]
    low_s: bool,
}

impl Verifying {
    /// The signatures that `bytes` can stand for: at least one, and two if they parse in two formats.
    pub fn read(&self, curve: &Curve, bytes: &[u8]) -> Result<Readings, Failure> {
        if bytes.is_empty() {
            return Err(Error::Empty.into());
        }
        let formats = match &self.format {
            Some(format) => std::slice::from_ref(format),
            None => Format::value_variants(),
        };
        let (mut signatures, mut errors) = (Vec::new(), Vec::new());
        for format in formats {
            match format.decode(curve, bytes) {
                Ok(signature) => signatures.push(signature),
                Err(error) => errors.push(error),
            }
        }
        let is_cut_off = errors.contains(&Error::Truncated) && begins_like_der(bytes);
        if !signatures.is_empty() {
            return Ok(Readings {
                signatures,
                is_cut_off,
            });
        }
        Err(match errors.iter().find(|error| error.is_failed_check()) {
            _ if is_cut_off => Error::Truncated.into(),
            Some(error) => error.clone().into(),
            None if self.format.is_some() => {
                Failure::from(errors.swap_remove(0)).advise("check --format and the key's curve")
            }
            None => Failure::error(format!(
                "the signature is not strict DER, and has {} bytes where a raw one on {curve} has {}",
                bytes.len(),
                2 * curve.order_bytes()
            ))
            .advise("check that it is whole and for this curve"),
        })
    }

    pub fn verify(&self, key: &PublicKey, digest: &[u8], read: &Readings) -> Result<(), Failure> {
        let mut failure = Failure::from(if read.is_cut_off {
            Error::Truncated
        } else {
            Error::InvalidSignature
        });
        for signature in &read.signatures {
            if key.verify_digest(digest, signature).is_ok() {
                if !self.low_s || signature.is_low_s() {
                    return Ok(());
                }
                failure = Failure::invalid("the signature's s is above n/2")
                    .advise("it is valid without --low-s");
            }
        }
        Err(failure)
    }
}

pub struct Readings {
    signatures: Vec<Signature>,
    /// The bytes begin a longer DER signature, and only happen to be as long as a raw one.
    is_cut_off: bool,
}

/// Whether a SEQUENCE begins with an INTEGER and, if the bytes go that far, another follows.
fn begins_like_der(bytes: &[u8]) -> bool {
    match bytes {
        [0x30, 0x81, _, 0x02, r_len, rest @ ..] | [0x30, _, 0x02, r_len, rest @ ..] => {
            rest.get(usize::from(*r_len)).is_none_or(|&tag| tag == 0x02)
        }
        _ => bytes.len() <= 4,
    }
}
