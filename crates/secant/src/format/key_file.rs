//! Recognises a key by its content.

use alloc::{vec, vec::Vec};
use core::fmt;

use super::{
    parameter_file,
    pem::{self, Block},
    read_der::{self, CERTIFICATE, ENCRYPTED_KEY, PARAMETERS_ALONE},
    text::{self, Buffer},
};
use crate::{Curve, Error, PublicKey, SecretKey};

/// A file of one key may repeat it, as a private and a public block. Each costs a multiplication to
/// compare, so more than this many count as different.
const MAX_KEY_BLOCKS: usize = 8;

/// A key as a file holds it: read, but not yet validated.
///
/// It reads unencrypted PKCS#8, SEC 1 and SPKI, as PEM or as DER; and, given the curve, a bare
/// scalar or SEC 1 point. DER and bare keys may be binary, hex or base64. Explicit curve parameters
/// are validated as they are read.
/// [`SecretKey::load`] and [`PublicKey::load`] are short for the usual cases.
pub struct KeyFile {
    curve: Curve,
    scalar: Option<Buffer>,
    /// One for a public key. A private key may state its point any number of times.
    pub(super) points: Vec<Vec<u8>>,
}

impl KeyFile {
    /// Reads a key. `curve` is needed if the key names none, and must otherwise agree with it.
    ///
    /// Telling the formats apart branches on the first bytes of a bare scalar. Where that matters,
    /// use [`SecretKey::from_bytes`].
    pub fn parse(file: &[u8], curve: Option<Curve>) -> Result<Self, Error> {
        let key = recognise(file, curve.as_ref())?;
        if let Some(curve) = curve {
            curve.require_same(&key.curve)?;
        }
        Ok(key)
    }

    /// The curve that the key claims to be on.
    pub fn curve(&self) -> &Curve {
        &self.curve
    }

    /// Whether it is a private key.
    pub fn is_secret(&self) -> bool {
        self.scalar.is_some()
    }

    /// The private key, if its scalar is in range and matches any public part of the file.
    pub fn secret_key(&self) -> Result<SecretKey, Error> {
        let scalar = self.scalar.as_ref().ok_or(Error::SecretKeyRequired)?;
        let key = SecretKey::from_bytes(self.curve.clone(), scalar)?;
        for point in &self.points {
            if PublicKey::from_sec1(self.curve.clone(), point)? != key.public_key() {
                return Err(Error::KeyPairMismatch);
            }
        }
        Ok(key)
    }

    /// The public key, validated in full. A private key gives its own.
    pub fn public_key(&self) -> Result<PublicKey, Error> {
        match self.lone_point() {
            Some(point) => PublicKey::from_sec1(self.curve.clone(), point),
            None => Ok(self.secret_key()?.public_key()),
        }
    }

    /// Validates a public key without the subgroup test. A private key is validated in full.
    pub fn check_partial(&self) -> Result<(), Error> {
        match self.lone_point() {
            Some(point) => PublicKey::check_partial(self.curve.clone(), point),
            None => self.secret_key().map(drop),
        }
    }

    pub(super) fn secret(curve: Curve, scalar: Buffer) -> Self {
        Self {
            curve,
            scalar: Some(scalar),
            points: Vec::new(),
        }
    }

    pub(super) fn public(curve: Curve, point: Vec<u8>) -> Self {
        Self {
            curve,
            scalar: None,
            points: vec![point],
        }
    }

    fn lone_point(&self) -> Option<&Vec<u8>> {
        self.points.first().filter(|_| !self.is_secret())
    }
}

impl fmt::Debug for KeyFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("KeyFile")
            .field("curve", &self.curve)
            .finish_non_exhaustive()
    }
}

impl SecretKey {
    /// Reads unencrypted PKCS#8 or SEC 1, as PEM or DER. See [`KeyFile`] for bare keys.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        KeyFile::parse(file, None)?.secret_key()
    }
}

impl PublicKey {
    /// Reads SPKI, or a private key, as PEM or DER. See [`KeyFile`] for bare keys.
    pub fn load(file: &[u8]) -> Result<Self, Error> {
        KeyFile::parse(file, None)?.public_key()
    }
}

fn recognise(file: &[u8], curve: Option<&Curve>) -> Result<KeyFile, Error> {
    let text = text::tidy(file);
    if text.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    let blocks = pem::blocks(&text)?;
    if !blocks.is_empty() {
        return from_blocks(&blocks, curve);
    }
    if let Some(what) = name_other_text(text.trim_ascii()) {
        return Err(Error::UnsupportedFormat { what });
    }
    let bytes = text::decode_file(file).ok_or(Error::UnrecognisedKey)?;
    if read_der::looks_like_der(&bytes) {
        return read_der::key(&bytes, curve);
    }
    match curve {
        Some(curve) => bare(curve, &bytes),
        None if Curve::all().any(|curve| bare(&curve, &bytes).is_ok()) => Err(Error::CurveRequired),
        None if super::is_cut_off_sequence(&bytes) => Err(Error::Truncated),
        None => Err(Error::UnrecognisedKey),
    }
}

fn from_blocks(blocks: &[Block<'_>], curve: Option<&Curve>) -> Result<KeyFile, Error> {
    let mut keys = Vec::new();
    // What the file is, should it hold no key.
    let mut instead = "a PEM file of another kind";
    for block in blocks {
        let what = match block.label {
            _ if block.is_encrypted() => ENCRYPTED_KEY,
            b"PRIVATE KEY" | b"EC PRIVATE KEY" | b"SM2 PRIVATE KEY" | b"PUBLIC KEY" => {
                if keys.len() == MAX_KEY_BLOCKS {
                    return Err(Error::SeveralKeys);
                }
                keys.push(read_der::key(&block.decode()?, curve)?);
                continue;
            }
            b"ENCRYPTED PRIVATE KEY" => ENCRYPTED_KEY,
            b"OPENSSH PRIVATE KEY" => "an OpenSSH private key",
            b"RSA PRIVATE KEY" | b"RSA PUBLIC KEY" => "an RSA key",
            b"DSA PRIVATE KEY" => "a DSA key",
            other => {
                instead = name_other_block(other).unwrap_or(instead);
                continue;
            }
        };
        return Err(Error::UnsupportedFormat { what });
    }

    // A private key goes last, and is the one taken.
    keys.sort_by_key(KeyFile::is_secret);
    let key = keys
        .pop()
        .ok_or(Error::UnsupportedFormat { what: instead })?;
    for other in keys {
        if other.public_key()? != key.public_key()? {
            return Err(Error::SeveralKeys);
        }
    }
    Ok(key)
}

/// Blocks that may stand beside a key.
fn name_other_block(label: &[u8]) -> Option<&'static str> {
    match label {
        _ if parameter_file::is_label(label) => Some(PARAMETERS_ALONE),
        _ if label.ends_with(b"CERTIFICATE") || label.ends_with(b"REQUEST") => Some(CERTIFICATE),
        _ if label.starts_with(b"PGP ") => Some("an OpenPGP file"),
        _ => None,
    }
}

fn name_other_text(text: &[u8]) -> Option<&'static str> {
    let ssh_starts = [
        "ecdsa-sha2-",
        "sk-ecdsa-sha2-",
        "ssh-rsa",
        "ssh-ed25519",
        "---- BEGIN SSH2",
    ];
    if ssh_starts
        .iter()
        .any(|start| text.starts_with(start.as_bytes()))
    {
        Some("an SSH public key")
    } else if text.starts_with(b"{") && text.windows(5).any(|word| word == b"\"kty\"") {
        Some("a JSON Web Key")
    } else {
        None
    }
}

/// The length must be exact, or a file that was cut off would pass for another key.
fn bare(curve: &Curve, bytes: &Buffer) -> Result<KeyFile, Error> {
    let (len, x) = (bytes.len(), curve.field_bytes());
    let has_point_len = [1, 1 + x, 1 + 2 * x].contains(&len);
    // Where n is a byte wider than the field, that byte is 0 or 1, and a compressed point's 2 or 3.
    if len == curve.order_bytes() && !(len == 1 + x && bytes[0] >= 2) {
        Ok(KeyFile::secret(curve.clone(), bytes.clone()))
    } else if has_point_len && (len > 1 || bytes[0] == 0) {
        Ok(KeyFile::public(curve.clone(), bytes.to_vec()))
    } else {
        Err(Error::BareKeyLength {
            curve: curve.clone(),
            found: len,
        })
    }
}
