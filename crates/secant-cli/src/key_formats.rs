//! The `--format`s of keys.

use clap::{Args, ValueEnum};
use secant::{
    Curve, PublicKey, SecretKey,
    text::{Buffer, encode_hex},
};

use crate::{
    failure::Failure,
    output::{Output, Sink},
};

const C_BYTES_PER_LINE: usize = 12;

#[derive(Args)]
pub struct Style {
    /// Write x and one bit of y
    #[arg(long)]
    compressed: bool,
    /// Spell out the curve's parameters instead of its OID
    #[arg(long)]
    explicit: bool,
}

impl Style {
    fn curve(&self, curve: &Curve) -> Curve {
        if self.explicit {
            curve.to_explicit()
        } else {
            curve.clone()
        }
    }

    fn require_plain(&self) -> Result<(), Failure> {
        if self.compressed || self.explicit {
            return Err(
                Failure::error("JWK and OpenSSH have no compressed or explicit form")
                    .advise("leave out the option, or use --format pem"),
            );
        }
        Ok(())
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum PublicFormat {
    /// SPKI in PEM
    Pem,
    /// SPKI in DER
    Der,
    /// A JSON Web Key
    Jwk,
    /// A line of authorized_keys
    Ssh,
    /// The SEC 1 point
    Hex,
    /// The SEC 1 point as a C array
    C,
}

impl PublicFormat {
    pub fn open(self, output: &Output) -> Result<Sink, Failure> {
        match self {
            Self::Der => output.binary("use --format pem, or add -o PATH"),
            _ => output.text(),
        }
    }

    pub fn encode(self, key: &PublicKey, style: &Style) -> Result<Buffer, Failure> {
        if matches!(self, Self::Jwk | Self::Ssh) {
            style.require_plain()?;
        }
        let point = key.to_sec1(style.compressed);
        let styled = || PublicKey::from_sec1(style.curve(key.curve()), &key.to_sec1(false));
        Ok(match self {
            Self::Pem => styled()?.to_spki_pem(style.compressed).into_bytes().into(),
            Self::Der => styled()?.to_spki_der(style.compressed).into(),
            Self::Jwk => line(key.to_jwk()?.as_bytes()),
            Self::Ssh => line(key.to_openssh()?.as_bytes()),
            Self::Hex => line(&encode_hex(&point)),
            Self::C => c_array(key.curve(), "public", &point),
        })
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum KeyFormat {
    /// PKCS#8, or SPKI for a public key, in PEM
    Pem,
    /// The same in DER
    Der,
    /// EC PRIVATE KEY in PEM
    Sec1,
    /// A JSON Web Key
    Jwk,
    /// OPENSSH PRIVATE KEY, or a line of authorized_keys
    Ssh,
    /// The scalar, or the SEC 1 point
    Hex,
    /// The same as a C array
    C,
}

impl KeyFormat {
    /// What it means for a public key.
    pub fn public(self) -> Option<PublicFormat> {
        Some(match self {
            Self::Pem => PublicFormat::Pem,
            Self::Der => PublicFormat::Der,
            Self::Sec1 => return None,
            Self::Jwk => PublicFormat::Jwk,
            Self::Ssh => PublicFormat::Ssh,
            Self::Hex => PublicFormat::Hex,
            Self::C => PublicFormat::C,
        })
    }

    pub fn can_encrypt(self) -> bool {
        matches!(self, Self::Pem | Self::Der | Self::Ssh)
    }

    /// A passphrase needs a format that [can encrypt](Self::can_encrypt).
    pub fn encode(
        self,
        key: &SecretKey,
        style: &Style,
        passphrase: Option<&Buffer>,
    ) -> Result<Buffer, Failure> {
        if style.compressed {
            return Err(
                Failure::error("--compressed is for public keys").advise("use `secant key public`")
            );
        }
        if matches!(self, Self::Jwk | Self::Ssh) {
            style.require_plain()?;
        }
        let key = SecretKey::from_bytes(style.curve(key.curve()), &key.to_bytes())?;
        let text = |text: &str| Buffer::new(text.into());
        Ok(match (self, passphrase) {
            (Self::Pem, Some(passphrase)) => text(&key.to_encrypted_pkcs8_pem(passphrase)?),
            (Self::Der, Some(passphrase)) => key.to_encrypted_pkcs8_der(passphrase)?.into(),
            (Self::Ssh, Some(passphrase)) => text(&key.to_encrypted_openssh(passphrase)?),
            (_, Some(_)) => return Err(cannot_encrypt()),
            (Self::Pem, None) => text(&key.to_pkcs8_pem()),
            (Self::Der, None) => key.to_pkcs8_der(),
            (Self::Sec1, None) => text(&key.to_sec1_pem()),
            (Self::Jwk, None) => line(key.to_jwk()?.as_bytes()),
            (Self::Ssh, None) => text(&key.to_openssh()?),
            (Self::Hex, None) => line(&encode_hex(&key.to_bytes())),
            (Self::C, None) => c_array(key.curve(), "private", &key.to_bytes()),
        })
    }
}

pub fn cannot_encrypt() -> Failure {
    Failure::error("this format cannot be encrypted").advise("use --format pem, der or ssh")
}

fn line(text: &[u8]) -> Buffer {
    Buffer::new([text, b"\n"].concat())
}

/// `kind` is "public" or "private". The text is joined once, so that no copy of it goes unwiped.
fn c_array(curve: &Curve, kind: &str, bytes: &[u8]) -> Buffer {
    let head = format!(
        "/* {curve} {kind} key */\nconst unsigned char {kind}_key[{}] = {{",
        bytes.len()
    );
    let digits = encode_hex(bytes);
    let mut parts = vec![head.as_bytes()];
    for (index, pair) in digits.chunks(2).enumerate() {
        let start: &[u8] = if index % C_BYTES_PER_LINE == 0 {
            b"\n    0x"
        } else {
            b" 0x"
        };
        parts.extend([start, pair, b","]);
    }
    parts.push(b"\n};\n");
    Buffer::new(parts.concat())
}
