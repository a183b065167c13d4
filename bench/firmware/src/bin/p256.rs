//! The `p256` crate. Its nonces follow RFC 6979. It has no table in flash.

#![no_std]
#![no_main]

use p256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use p256::ecdsa::{Signature, SigningKey, VerifyingKey};
use secant_firmware::host::{print, timed};
use secant_firmware::{Fields, script};

fn run(mut case: Fields) -> Option<()> {
    let [operation, _curve, key, digest, last] = case.take();
    if operation == b"sign" {
        let key = SigningKey::from_slice(key).ok()?;
        let signature: Signature = timed(|| key.sign_prehash(digest)).ok()?;
        print(&signature.to_bytes());
        return Some(());
    }
    let key = VerifyingKey::from_sec1_bytes(key).ok()?;
    timed(|| key.verify_prehash(digest, &Signature::from_slice(last)?)).ok()
}

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    script::run_each(|case| run(case).is_some())
}
