//! A scalar or a point with no structure round it. Its length tells which it is.

use super::{
    KeyFile, is_cut_off_sequence,
    text::{
        Buffer,
        layout::{all, is_any, is_in},
    },
};
use crate::{Curve, Error};

pub(super) fn key(bytes: &Buffer, curve: Option<&Curve>) -> Result<KeyFile, Error> {
    match curve {
        Some(curve) => on(curve, bytes),
        None if Curve::all().any(|curve| on(&curve, bytes).is_ok()) => Err(Error::CurveRequired),
        None if is_cut_off_sequence(bytes) => Err(Error::Truncated),
        None => Err(Error::UnrecognisedKey),
    }
}

fn on(curve: &Curve, bytes: &Buffer) -> Result<KeyFile, Error> {
    let (len, x, n) = (bytes.len(), curve.field_bytes(), curve.order_bytes());
    // Where a scalar is as long as a compressed point, its first byte is 0 or 1, and the point's 2 or 3.
    let is_compressed = len == 1 + x && !is_in(bytes[0], 0..=1).declassify();
    let is_whole_point = len == 1 + 2 * x || len == 2 * x || (len == 1 && bytes[0] == 0);
    if is_compressed || (is_whole_point && len != n) {
        return Ok(KeyFile::public(curve.clone(), bytes.to_vec()));
    }
    let is_zero = |padding: &[u8]| all(padding.iter().map(|&byte| is_any(byte, &[0]))).declassify();
    // As wide as n or as the field, with or without a sign byte.
    if !(n..=n.max(x) + 1).contains(&len) || !is_zero(&bytes[..len - n]) {
        return Err(Error::BareKeyLength {
            curve: curve.clone(),
            found: len,
        });
    }
    let mut key = KeyFile::secret(curve.clone(), bytes.clone());
    key.origin.is_bare_scalar = true;
    Ok(key)
}
