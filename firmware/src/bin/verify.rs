//! Verifies one signature and does nothing else: on P-256, or with the feature `max-384` on P-384.
//! The page holds an uncompressed key, a digest, r and s.

#![no_std]
#![no_main]

use secant::{Curve, PublicKey, Signature};
use secant_firmware::{DONE, PAGE, REFUSED, host};

const CURVE: (Curve, usize) = core::cfg_select! {
    feature = "max-384" => { (Curve::P384, 48) }
    _ => { (Curve::P256, 32) }
};

fn verify() -> Option<()> {
    let (key, rest) = PAGE.split_at(1 + 2 * CURVE.1);
    let (digest, rest) = rest.split_at(CURVE.1);
    let key = PublicKey::from_sec1(CURVE.0, key).ok()?;
    let signature = Signature::from_raw(CURVE.0, &rest[..2 * CURVE.1]).ok()?;
    key.verify_digest(digest, &signature).ok()
}

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    host::exit(verify().map_or(REFUSED, |()| DONE))
}
