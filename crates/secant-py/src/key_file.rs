//! Keys in the formats of `docs/formats.md`.

use pyo3::prelude::*;
use secant::{Error, KeyFile, PublicKey, SecretKey, text::encode_hex};
use zeroize::Zeroizing;

use crate::{
    Any, curve,
    data::Data,
    error::{InvalidPassword, blame, blame_key, invalid, unknown},
};

type File = Zeroizing<Vec<u8>>;

/// Reads a file, and validates the key that `take` picks from it.
pub fn load<K: Send>(
    data: &Any,
    password: Option<&Any>,
    curve: Option<&Any>,
    take: fn(&KeyFile) -> Result<K, Error>,
) -> PyResult<K> {
    let py = data.py();
    let (data, password) = (Data::new("data", data)?, Data::password(password)?);
    let curve = curve.map(curve::resolve).transpose()?;
    py.detach(|| {
        let file = match &password {
            Some(password) => KeyFile::parse_with_passphrase(&data, curve, password),
            None => KeyFile::parse(&data, curve),
        };
        let file = file.map_err(|error| blame_key("data", error))?;
        let key = take(&file).map_err(|error| blame_key("data", error))?;
        if password
            .as_deref()
            .is_some_and(|password| !password.is_empty())
            && !file.is_encrypted()
        {
            return Err(InvalidPassword::new_err(
                "password: the key is not encrypted",
            ));
        }
        Ok(key)
    })
}

pub fn export_secret(
    key: &SecretKey,
    format: &str,
    password: Option<&[u8]>,
    explicit: bool,
) -> PyResult<File> {
    let failure = |error| blame("format", error);
    let key = match explicit {
        true => {
            &SecretKey::from_bytes(key.curve().to_explicit(), &key.to_bytes()).map_err(failure)?
        }
        false => key,
    };
    let text = |text: Zeroizing<String>| File::new(text.as_bytes().to_vec());
    let sealed = |text: String| File::new(text.into());
    let file = match (format, password) {
        ("jwk" | "ssh" | "hex", _) if explicit => return Err(lacks("explicit", format)),
        ("sec1" | "jwk" | "hex", Some(_)) => return Err(lacks("password", format)),
        ("pem", Some(password)) => key.to_encrypted_pkcs8_pem(password).map(sealed),
        ("der", Some(password)) => key.to_encrypted_pkcs8_der(password).map(File::new),
        ("ssh", Some(password)) => key.to_encrypted_openssh(password).map(sealed),
        ("pem", None) => Ok(text(key.to_pkcs8_pem())),
        ("der", None) => Ok(key.to_pkcs8_der()),
        ("ssh", None) => key.to_openssh().map(text),
        ("sec1", None) => Ok(text(key.to_sec1_pem())),
        ("jwk", None) => key.to_jwk().map(text),
        ("hex", None) => Ok(encode_hex(&key.to_bytes())),
        _ => {
            return Err(unknown(
                "format",
                format,
                ["pem", "der", "sec1", "jwk", "ssh", "hex"],
            ));
        }
    };
    file.map_err(failure)
}

pub fn export_public(
    key: &PublicKey,
    format: &str,
    compressed: bool,
    explicit: bool,
) -> PyResult<Vec<u8>> {
    let failure = |error| blame("format", error);
    let key = match explicit {
        true => &PublicKey::from_sec1(key.curve().to_explicit(), &key.to_sec1(false))
            .map_err(failure)?,
        false => key,
    };
    let file = match format {
        "jwk" | "ssh" | "hex" if explicit => return Err(lacks("explicit", format)),
        "jwk" | "ssh" if compressed => return Err(lacks("compressed", format)),
        "pem" => Ok(key.to_spki_pem(compressed).into()),
        "der" => Ok(key.to_spki_der(compressed)),
        "jwk" => key.to_jwk().map(Vec::from),
        "ssh" => key.to_openssh().map(Vec::from),
        "hex" => Ok(encode_hex(&key.to_sec1(compressed)).to_vec()),
        _ => {
            return Err(unknown(
                "format",
                format,
                ["pem", "der", "jwk", "ssh", "hex"],
            ));
        }
    };
    file.map_err(failure)
}

fn lacks(option: &str, format: &str) -> PyErr {
    invalid(option, format!("the format {format:?} has no such option"))
}
