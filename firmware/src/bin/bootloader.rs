//! Accepts the application on the page only if the vendor signed it with P-256.
//!
//! ```sh
//! secant key public vendor.pem --format c -o vendor_key.h     # build with VENDOR_KEY set to its path
//! secant sign --key vendor.pem --format raw application.bin -o signature.bin
//! ```
//!
//! The page holds the signature, the application's length in four bytes, lowest first, and then the
//! application.

#![no_std]
#![no_main]

use secant::{Curve, PublicKey, Signature};
use secant_firmware::{DONE, PAGE, REFUSED, host};

const VENDOR_KEY: &[u8] = &include!(concat!(env!("OUT_DIR"), "/vendor_key.rs"));

fn signed_application() -> Option<&'static [u8]> {
    let (signature, rest) = PAGE.split_first_chunk::<64>()?;
    let (len, rest) = rest.split_first_chunk()?;
    let application = rest.get(..usize::from_le_bytes(*len))?;

    let key = PublicKey::from_sec1(Curve::P256, VENDOR_KEY).ok()?;
    let signature = Signature::from_raw(Curve::P256, signature).ok()?;
    key.verify(application, &signature).ok()?;
    Some(application)
}

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    // A real bootloader jumps into the application here.
    host::exit(signed_application().map_or(REFUSED, |_| DONE))
}
