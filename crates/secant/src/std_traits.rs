//! Hashing, printing and parsing, as the standard library names them.

use core::{
    hash::{self, Hasher},
    str::FromStr,
};

use crate::{Curve, Error, Hash, PublicKey, Signature};

impl hash::Hash for Curve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.domain().tag().hash(state);
    }
}

impl hash::Hash for PublicKey {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_sec1(false)[..].hash(state);
    }
}

/// Like equality, it leaves the hint out.
impl hash::Hash for Signature {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_raw()[..].hash(state);
    }
}

/// As [`Curve::from_name`].
impl FromStr for Curve {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_name(name)
    }
}

/// As [`Hash::from_name`].
impl FromStr for Hash {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::from_name(name)
    }
}

#[cfg(feature = "alloc")]
pub(crate) mod with_alloc {
    use alloc::string::String;
    use core::{fmt, str::FromStr};

    use crate::{Curve, Error, PublicKey, SecretKey, Signature, ecdsa::Known, text};

    /// The name of a curve, or the DER of a custom one in hex.
    pub(crate) fn curve_to_text(curve: &Curve) -> String {
        match curve.oid() {
            Some(_) => curve.name().into(),
            None => text::encode_hex(&curve.to_der())
                .iter()
                .copied()
                .map(char::from)
                .collect(),
        }
    }

    pub(crate) fn curve_from_text(name: &str) -> Result<Curve, Error> {
        Curve::from_name(name)
            .or_else(|error| Curve::load(&text::decode_hex(name.as_bytes()).ok_or(error)?))
    }

    /// SPKI in PEM.
    impl fmt::Display for PublicKey {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str(&self.to_spki_pem(false))
        }
    }

    /// As [`PublicKey::load`].
    ///
    /// ```
    /// use secant::{Curve, PublicKey, SecretKey};
    ///
    /// let key = SecretKey::from_bytes(Curve::P256, &[7; 32])?.public_key();
    /// assert_eq!(key.to_string().parse::<PublicKey>()?, key);
    /// # Ok::<(), secant::Error>(())
    /// ```
    impl FromStr for PublicKey {
        type Err = Error;

        fn from_str(text: &str) -> Result<Self, Error> {
            Self::load(text.as_bytes())
        }
    }

    /// As [`SecretKey::load`]. A secret key has no `Display`, so that no log line can print it.
    impl FromStr for SecretKey {
        type Err = Error;

        fn from_str(text: &str) -> Result<Self, Error> {
            Self::load(text.as_bytes())
        }
    }

    /// The curve, a colon, and in hex r ‖ s and any hint: `P-256:efd4…cda800`. ECDSA* has `star:` before its hex,
    /// and a signature whose hint is a chain's recovery id has `id:`.
    impl fmt::Display for Signature {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            let (form, bytes) = match self.known.get() {
                Known::Nothing => ("", self.to_raw()),
                Known::Hint(_) => ("", self.to_hinted()),
                #[cfg(feature = "std")]
                Known::RecoveryId(_) => ("id:", self.to_hinted()),
                Known::Point(_) => ("star:", self.to_star(true).map_err(|_| fmt::Error)?),
            };
            write!(f, "{}:{form}{bytes:x}", curve_to_text(&self.curve))
        }
    }

    /// Reads what `Display` writes. Text without a curve gives [`Error::UnknownCurve`].
    ///
    /// ```
    /// use secant::{Curve, Signature};
    ///
    /// let signature = Signature::from_raw(Curve::P256, &[7; 64])?;
    /// assert_eq!(signature.to_string(), format!("P-256:{}", "07".repeat(64)));
    /// assert_eq!(signature.to_string().parse::<Signature>()?, signature);
    /// # Ok::<(), secant::Error>(())
    /// ```
    impl FromStr for Signature {
        type Err = Error;

        fn from_str(text: &str) -> Result<Self, Error> {
            let (curve, rest) = text.trim().split_once(':').ok_or(Error::UnknownCurve)?;
            let (curve, star) = (curve_from_text(curve)?, rest.strip_prefix("star:"));
            #[cfg(feature = "std")]
            if let Some(hex) = rest.strip_prefix("id:") {
                return Self::from_hinted(curve, &text::read_hex(hex.as_bytes())?)?.bound_to_hint();
            }
            let bytes = text::read_hex(star.unwrap_or(rest).as_bytes())?;
            match star {
                Some(_) => Self::from_star(curve, &bytes),
                None if bytes.len() % 2 == 1 => Self::from_hinted(curve, &bytes),
                None => Self::from_raw(curve, &bytes),
            }
        }
    }
}
