//! The `p256-cortex-m4` crate: Emil Lenngren's assembly. Its nonces are the random bytes, unhashed.

#![no_std]
#![no_main]

use p256_cortex_m4::{PublicKey, SecretKey, Signature};
use rand_core::{CryptoRng, RngCore, impls};
use secant_firmware::host::{print, timed};
use secant_firmware::{Fields, script};

struct Replay(&'static [u8]);

impl RngCore for Replay {
    fn next_u32(&mut self) -> u32 {
        impls::next_u32_via_fill(self)
    }

    fn next_u64(&mut self) -> u64 {
        impls::next_u64_via_fill(self)
    }

    fn fill_bytes(&mut self, bytes: &mut [u8]) {
        let given;
        (given, self.0) = self.0.split_at(bytes.len());
        bytes.copy_from_slice(given);
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core::Error> {
        self.fill_bytes(bytes);
        Ok(())
    }
}

impl CryptoRng for Replay {}

fn run(mut case: Fields) -> Option<()> {
    let [operation, _curve, key, digest, last] = case.take();
    if operation == b"sign" {
        let key = SecretKey::from_bytes(key).ok()?;
        print(&timed(|| key.sign_prehashed(digest, Replay(last))).to_untagged_bytes());
        return Some(());
    }
    let key = PublicKey::from_sec1_bytes(key).ok()?;
    timed(|| {
        let signature = Signature::from_untagged_bytes(last).ok()?;
        key.verify_prehashed(digest, &signature).then_some(())
    })
}

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    script::run_each(|case| run(case).is_some())
}
