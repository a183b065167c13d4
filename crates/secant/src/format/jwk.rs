//! JSON Web Keys (RFC 7517; RFC 7518, 6.2).
//!
//! Values stay slices of the text, so that no copy of `d` goes unwiped.

use alloc::{string::String, vec, vec::Vec};
use core::fmt;

use base64ct::Base64UrlUnpadded;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use zeroize::Zeroizing;

use super::{
    KeyFile,
    entry::{ED25519_KEY, Entry, Format, OTHER_KEY, RSA_KEY},
    point::UNCOMPRESSED,
    scan::MAX_ENTRIES,
    text::{
        self, Buffer,
        layout::{begins_in_any_case, is_any},
    },
};
use crate::{Curve, Error, PublicKey, SecretKey};

const MAX_DEPTH: usize = 16;
const TOO_DEEP: Error = Error::LimitExceeded {
    limit: "16 levels of nesting",
};

impl PublicKey {
    /// The key as a JWK, with its members in the order of RFC 7638 and no white space. A curve that
    /// JOSE has not registered goes by its [name](Curve::name); a custom one is an error.
    pub fn to_jwk(&self) -> Result<String, Error> {
        write(self, None)
    }
}

impl SecretKey {
    /// As [`PublicKey::to_jwk`], with the member `d`.
    pub fn to_jwk(&self) -> Result<Zeroizing<String>, Error> {
        write(&self.public_key(), Some(&self.to_bytes())).map(Zeroizing::new)
    }
}

fn write(key: &PublicKey, scalar: Option<&[u8]>) -> Result<String, Error> {
    let curve = key.curve();
    if curve.oid().is_none() {
        let reason = "JWK has only named curves";
        return Err(Error::CurveNotInFormat { reason });
    }
    let encode = text::encode_base64::<Base64UrlUnpadded>;
    let point = key.to_sec1(false);
    let (x, y) = point[1..].split_at(curve.field_bytes());
    let d = encode(scalar.unwrap_or_default());
    let parts = [
        r#"{"crv":""#,
        curve.name(),
        scalar.map_or("", |_| r#"","d":""#),
        &d,
        r#"","kty":"EC","x":""#,
        &encode(x),
        r#"","y":""#,
        &encode(y),
        r#""}"#,
    ];
    Ok(parts.concat())
}

/// Every object that has a `kty`, wherever it stands in the JSON: alone, in a set or in a
/// configuration file.
pub(super) fn in_text(text: &[u8]) -> Result<Vec<Entry>, Error> {
    let is_kty = |word: &&[u8]| {
        let is_quoted = is_any(word[0], b"\"") & is_any(word[4], b"\"\\");
        (is_quoted & begins_in_any_case(&word[1..], b"kty")).is_set_vartime()
    };
    let Some(word) = text.windows(5).find(is_kty) else {
        return Ok(Vec::new());
    };
    let start = match text.trim_ascii_start() {
        [b'[', rest @ ..] if rest.trim_ascii_start().starts_with(b"{") => b'[',
        _ => b'{',
    };
    let json = &text[text.iter().position(|&byte| byte == start).unwrap_or(0)..];
    let unquoted = (word[4] == b'\\').then(|| out_of_string(json));
    let mut rest = unquoted.as_ref().map_or(json, |json| json);
    let mut entries = Vec::new();
    loop {
        let mut values = serde_json::Deserializer::from_slice(rest).into_iter::<&RawValue>();
        let value = values.next().ok_or(Error::Truncated)?.map_err(syntax)?;
        collect(value, 0, &mut entries)?;
        rest = &rest[values.byte_offset()..];
        match rest.iter().position(|&byte| byte == b'{') {
            Some(next) => rest = &rest[next..],
            None => return Ok(entries),
        }
    }
}

/// JSON that was itself the value of a string.
fn out_of_string(mut text: &[u8]) -> Buffer {
    let mut json = Zeroizing::new(Vec::with_capacity(text.len()));
    loop {
        let (byte, rest) = match text {
            [b'\\', b'n' | b'r' | b't', rest @ ..] => (b' ', rest),
            [b'\\', byte, rest @ ..] | [byte, rest @ ..] => (*byte, rest),
            [] => return json,
        };
        json.push(byte);
        text = rest;
    }
}

fn collect(value: &RawValue, depth: usize, entries: &mut Vec<Entry>) -> Result<(), Error> {
    let json = value.get().as_bytes();
    let (is_key, children): (_, Vec<&RawValue>) = match json.first() {
        Some(b'{' | b'[') if depth == MAX_DEPTH => return Err(TOO_DEEP),
        Some(b'{') => {
            let object = Object::parse(json)?;
            let is_key = object.all("kty").next().is_some();
            (
                is_key,
                object.0.into_iter().map(|(_, value)| value).collect(),
            )
        }
        Some(b'[') => (false, serde_json::from_slice(json).map_err(syntax)?),
        _ => return Ok(()),
    };
    if is_key && entries.len() <= MAX_ENTRIES {
        entries.push(Entry::new(Format::Jwk, Ok(json.to_vec().into())));
    }
    children
        .into_iter()
        .try_for_each(|child| collect(child, depth + 1, entries))
}

pub(super) fn key(json: &[u8], given: Option<&Curve>) -> Result<KeyFile, Error> {
    let object = Object::parse(json)?;
    let curve = curve_of(&object)?.or(given.cloned());
    let curve = curve.ok_or(Error::CurveRequired)?;
    let x = object.number("x", "the JWK's x")?;
    let y = object.number("y", "the JWK's y")?;
    let d = object.number("d", "the JWK's d")?;
    let width = curve.field_bytes();
    let point = match (x, y) {
        (Some(x), Some(y)) => {
            Some([vec![UNCOMPRESSED], fitted(&x, width)?, fitted(&y, width)?].concat())
        }
        (None, None) => None,
        (None, _) => return Err(malformed("the JWK's x")),
        (_, None) => return Err(malformed("the JWK's y")),
    };
    let Some(d) = d else {
        return Ok(KeyFile::public(
            curve,
            point.ok_or(malformed("the JWK's x"))?,
        ));
    };
    let mut key = KeyFile::secret(curve, d);
    key.points.extend(point);
    Ok(key)
}

/// Whether the object has the member `d`, whatever its algorithm.
pub(super) fn is_private(json: &[u8]) -> bool {
    Object::parse(json).is_ok_and(|object| object.all("d").next().is_some())
}

/// The member `kid`.
pub(super) fn id(json: &[u8]) -> Option<String> {
    Object::parse(json).ok()?.string("kid", "").ok()?
}

fn curve_of(object: &Object<'_>) -> Result<Option<Curve>, Error> {
    let kind = object.string("kty", "the JWK's kty")?.unwrap_or_default();
    let name = object.string("crv", "the JWK's crv")?;
    let what = match (
        kind.trim().to_ascii_uppercase().as_str(),
        name.as_deref().map(str::trim),
    ) {
        // Names from drafts, which some libraries still write.
        ("EC", Some("P-256K")) => return Ok(Some(Curve::SECP256K1)),
        ("EC", Some(name)) if name.starts_with("BP-") => {
            return Curve::from_name(&["brainpoolP", &name[3..], "r1"].concat()).map(Some);
        }
        (_, Some("Ed25519")) => ED25519_KEY,
        (_, Some("Ed448")) => "an Ed448 key",
        (_, Some("X25519")) => "an X25519 key",
        (_, Some("X448")) => "an X448 key",
        ("EC", name) => return name.map(Curve::from_name).transpose(),
        ("RSA", _) => RSA_KEY,
        ("OCT", _) => "a symmetric key",
        ("OKP" | "AKP", _) => OTHER_KEY,
        _ => return Err(malformed("the JWK's kty")),
    };
    Err(Error::UnsupportedFormat { what })
}

/// A coordinate that may have lost its leading zeros or gained a sign byte.
fn fitted(number: &[u8], width: usize) -> Result<Vec<u8>, Error> {
    let digits = &number[number.iter().take_while(|&&byte| byte == 0).count()..];
    let zeros = width.checked_sub(digits.len());
    Ok([&vec![0; zeros.ok_or(Error::CoordinateOutOfRange)?], digits].concat())
}

fn malformed(what: &'static str) -> Error {
    Error::MalformedFile { what }
}

/// The message of `error` is dropped, as it may quote the text.
fn syntax(error: serde_json::Error) -> Error {
    match error.is_eof() {
        true => Error::Truncated,
        false => malformed("the JSON syntax of the JWK"),
    }
}

/// The members of an object, repeats included.
struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    fn parse(json: &'a [u8]) -> Result<Self, Error> {
        serde_json::from_slice(json).map_err(syntax)
    }

    fn all(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let members = self.0.iter();
        members
            .filter(move |(found, _)| found.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.get())
            .filter(|&value| value != "null")
    }

    /// A string with its quotes and escapes. Parsers differ on which of two values counts.
    fn quoted(&self, name: &str, what: &'static str) -> Result<Option<&'a str>, Error> {
        let mut values = self.all(name);
        match values.next() {
            Some(first) if !first.starts_with('"') => Err(malformed(what)),
            Some(first) if values.any(|other| other != first) => Err(Error::SeveralKeys),
            first => Ok(first),
        }
    }

    fn string(&self, name: &str, what: &'static str) -> Result<Option<String>, Error> {
        let read = |quoted| serde_json::from_str(quoted).map_err(|_| malformed(what));
        self.quoted(name, what)?.map(read).transpose()
    }

    fn number(&self, name: &str, what: &'static str) -> Result<Option<Buffer>, Error> {
        let read = |quoted: &str| text::decode_base64(&text::unescape(quoted.as_bytes()));
        match self.quoted(name, what)?.map(read) {
            Some(None) => Err(malformed(what)),
            number => Ok(number.flatten().filter(|bytes| !bytes.is_empty())),
        }
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(member) = map.next_entry()? {
            self.0.push(member);
        }
        Ok(self)
    }
}
