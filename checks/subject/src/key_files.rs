//! A private key in each form that is read, for the checks of loading.

use std::ops::Range;

use base64ct::{Base64, Base64UrlUnpadded, Encoding};
use secant::text::encode_hex;
use secant::{Curve, Error, KeyFile, SecretKey};

use crate::secret::Secret;

type Scalar = [u8; 32];

pub struct File {
    pub form: &'static str,
    pub bytes: Vec<u8>,
    /// Where the scalar stands, if it does so in binary.
    pub scalar: Option<Range<usize>>,
}

/// 64 scalars, over which each hex or base64 digit of a file takes each of its values: a fixed
/// number, plus one 6-bit pattern repeated, without carries.
pub fn scalars() -> impl Iterator<Item = Scalar> {
    let fixed = template().to_bytes();
    (0..64u32).map(move |pattern| {
        let three_bytes = (pattern * 0x04_1041).to_be_bytes();
        std::array::from_fn(|at| fixed[at] ^ three_bytes[1 + at % 3])
    })
}

/// Only the scalar differs between calls. Where a form has a public part, that stays the template's,
/// so that no trace can differ because of it.
pub fn files(scalar: &Scalar) -> Vec<File> {
    let key = template();
    let place = |bytes: &[u8]| {
        let at = bytes.windows(32).position(|part| *part == *key.to_bytes());
        at.map(|at| at..at + 32)
            .expect("the template has its scalar")
    };
    let spliced = |bytes: &[u8]| {
        let mut bytes = bytes.to_vec();
        let place = place(&bytes);
        bytes[place].copy_from_slice(scalar);
        bytes
    };
    let binary = |form, bytes: &[u8]| File {
        form,
        bytes: spliced(bytes),
        scalar: Some(place(bytes)),
    };
    let text = |form, text: &str| File {
        form,
        bytes: text.into(),
        scalar: None,
    };
    let armoured = |original: &str| {
        let lines = Vec::from_iter(original.lines());
        let body = lines[1..lines.len() - 1].concat();
        let bytes = spliced(&Base64::decode_vec(&body).expect("we wrote it"));
        let body = Vec::from_iter(bytes.chunks(48).map(Base64::encode_string)).join("\n");
        format!("{}\n{body}\n{}\n", lines[0], lines[lines.len() - 1])
    };

    let hex = String::from_utf8_lossy(&encode_hex(scalar)).into_owned();
    let pairs = Vec::from_iter((0..32).map(|at| &hex[2 * at..][..2]));
    let (url, pem) = (
        Base64UrlUnpadded::encode_string,
        armoured(&key.to_pkcs8_pem()),
    );
    let jwk = key.to_jwk().expect("P-256 has a name");
    let jwk = jwk.replace(&url(&key.to_bytes()), &url(scalar));
    let wide = format!("\u{feff}{}", pem.replace('\n', "\r\n"));
    vec![
        binary("bare", &key.to_bytes()),
        binary("bare with a sign byte", &[&[0], &*key.to_bytes()].concat()),
        binary("SEC 1", &key.to_sec1_der()),
        binary("PKCS#8", &key.to_pkcs8_der()),
        text("hex", &format!("{hex}\n")),
        text("hex with colons", &pairs.join(":").to_uppercase()),
        text(
            "a C array",
            &format!("key[] = {{ 0x{} }};", pairs.join(", 0x")),
        ),
        text(
            "base64 in quotes",
            &format!("\"{}\"", Base64::encode_string(scalar)),
        ),
        text("base64url", &url(scalar)),
        text("PEM", &pem),
        text("PEM in JSON", &format!("{{\"key\": {pem:?}}}")),
        text("JWK", &jwk.replace(',', ", ")),
        text(
            "OpenSSH",
            &armoured(&key.to_openssh().expect("OpenSSH has P-256")),
        ),
        File {
            bytes: wide.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            ..text("PEM in UTF-16", "")
        },
    ]
}

/// Reads a file as far as its scalar. What follows is a range check and k·G, which are checked as
/// operations of their own.
pub fn load(file: &[u8]) -> Result<(), Error> {
    match KeyFile::parse(file, Some(Curve::P256))?.is_secret() {
        true => Ok(()),
        false => Err(Error::SecretKeyRequired),
    }
}

fn template() -> SecretKey {
    let secret = Secret::seeded(&Curve::P256, 1);
    SecretKey::from_bytes(Curve::P256, secret.scalar(&Curve::P256)).expect("it is in range")
}
