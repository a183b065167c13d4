//! A scalar or a point with no structure round it. Its length tells which it is.

use super::{KeyFile, is_cut_off_sequence, text::Buffer};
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
    let secret = || Ok(KeyFile::secret(curve.clone(), bytes.clone()));
    let public = || Ok(KeyFile::public(curve.clone(), bytes.to_vec()));
    // A byte short of a typical scalar; where n is barely over whole bytes, that is two short of n.
    // Nothing shorter is taken, or any scrap of a file would pass for some key.
    let shortest = (curve.order_bits() - 1)
        .div_ceil(8)
        .saturating_sub(1)
        .max(1);
    // Where n is a byte wider than the field, that byte is 0 or 1, and a compressed point's 2 or 3.
    if len == 1 + x && bytes[0] >= 2 {
        public()
    } else if len == n {
        secret()
    } else if len == 1 + 2 * x || len == 2 * x || (len == 1 && bytes[0] == 0) {
        public()
    } else if (shortest..n).contains(&len) || is_padded_scalar(bytes, n, x) {
        secret()
    } else {
        Err(Error::BareKeyLength {
            curve: curve.clone(),
            found: len,
        })
    }
}

/// With a sign byte, or as wide as the field.
fn is_padded_scalar(bytes: &[u8], n: usize, x: usize) -> bool {
    (n + 1..=1 + n.max(x)).contains(&bytes.len())
        && bytes[..bytes.len() - n].iter().all(|&byte| byte == 0)
}
