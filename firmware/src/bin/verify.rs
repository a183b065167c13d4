//! Verifies one P-256 signature, as a bootloader would.

#![no_std]
#![no_main]

use secant::{Curve, Error, PublicKey, Signature};
use secant_firmware::{INVALID, REQUEST, Request, VALID, exit};

fn verify(request: &Request) -> Result<(), Error> {
    let key = PublicKey::from_sec1(Curve::P256, &request.key)?;
    let signature = Signature::from_raw(Curve::P256, &request.signature)?;
    key.verify_digest(&request.digest, &signature)
}

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    exit(if verify(&REQUEST).is_ok() {
        VALID
    } else {
        INVALID
    })
}
