//! Public keys and certificates.

use alloc::{format, string::String};

use base64ct::Base64;

use super::wire::{MALFORMED, Reader, strings};
use crate::{
    Curve, Error, KeyFile, PublicKey,
    format::{
        entry::{DSA_KEY, ED25519_KEY, OTHER_KEY, RSA_KEY},
        text::{Buffer, encode_base64},
    },
};

const ECDSA: &str = "ecdsa-sha2-";
const CERTIFICATE: &str = "-cert-v01@openssh.com";
const CURVES: [(Curve, &str); 3] = [
    (Curve::P256, "nistp256"),
    (Curve::P384, "nistp384"),
    (Curve::P521, "nistp521"),
];

pub(crate) struct Public<'a> {
    pub key: KeyFile,
    /// The identity that a certificate was issued for.
    pub certificate_id: Option<&'a [u8]>,
    /// Whether a FIDO device holds the private key.
    pub(super) is_on_device: bool,
}

impl<'a> Public<'a> {
    pub fn parse(blob: &'a [u8]) -> Result<Self, Error> {
        let mut reader = Reader(blob);
        let public = Self::read(&mut reader)?;
        reader.0.is_empty().then_some(public).ok_or(MALFORMED)
    }

    pub(super) fn read(reader: &mut Reader<'a>) -> Result<Self, Error> {
        let word =
            |reader: &mut Reader<'a>| str::from_utf8(reader.string()?).map_err(|_| MALFORMED);
        let kind = word(reader)?;
        let is_certificate = kind.ends_with(CERTIFICATE);
        let is_on_device = kind.starts_with("sk-");
        let kind = kind
            .trim_start_matches("sk-")
            .trim_end_matches(CERTIFICATE)
            .trim_end_matches("@openssh.com");
        let curve_name = kind.strip_prefix(ECDSA).ok_or(Error::UnsupportedFormat {
            what: match kind {
                "ssh-rsa" => RSA_KEY,
                "ssh-dss" => DSA_KEY,
                "ssh-ed25519" => ED25519_KEY,
                _ => OTHER_KEY,
            },
        })?;
        if is_certificate {
            let _nonce = reader.string()?;
        }
        if word(reader)? != curve_name {
            return Err(MALFORMED);
        }
        let mut key = KeyFile::public(Curve::from_name(curve_name)?, reader.string()?.to_vec());
        key.origin.is_certificate = is_certificate;
        if is_on_device {
            let _application = reader.string()?;
        }
        Ok(Self {
            key,
            certificate_id: is_certificate.then(|| certificate_id(reader)).transpose()?,
            is_on_device,
        })
    }
}

/// Reads the rest of a certificate, to see that it is whole.
fn certificate_id<'a>(reader: &mut Reader<'a>) -> Result<&'a [u8], Error> {
    let _serial_and_role = reader.bytes(12)?;
    let id = reader.string()?;
    let _principals = reader.string()?;
    let _validity = reader.bytes(16)?;
    // Options, extensions, a reserved field, the authority and its signature.
    for _ in 0..5 {
        reader.string()?;
    }
    Ok(id)
}

impl PublicKey {
    /// The key as a line of `authorized_keys`, with no comment and no newline. OpenSSH has only
    /// P-256, P-384 and P-521.
    pub fn to_openssh(&self) -> Result<String, Error> {
        let digits = encode_base64::<Base64>(&blob(self)?);
        Ok(format!("{ECDSA}{} {}", curve_name(self.curve())?, *digits))
    }
}

pub(super) fn blob(key: &PublicKey) -> Result<Buffer, Error> {
    let name = curve_name(key.curve())?;
    let kind = [ECDSA, name].concat();
    Ok(strings(&[
        kind.as_bytes(),
        name.as_bytes(),
        &key.to_sec1(false),
    ]))
}

fn curve_name(curve: &Curve) -> Result<&'static str, Error> {
    let found = CURVES.iter().find(|(known, _)| known == curve);
    found.map(|(_, name)| *name).ok_or(Error::CurveNotInFormat {
        reason: "OpenSSH has only P-256, P-384 and P-521",
    })
}
