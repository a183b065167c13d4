//! Links what the verifier must not (signing, another curve, an allocator, panics, formatting), to
//! show that the check finds each. It is never run.

#![no_std]
#![no_main]

extern crate alloc;

use alloc::alloc::{GlobalAlloc, Layout};
use core::hint::black_box;

use secant::{Curve, Hash, SecretKey};
use secant_firmware::{DONE, PAGE, REFUSED, host::exit};

struct Exhausted;

// SAFETY: an allocator may always fail.
unsafe impl GlobalAlloc for Exhausted {
    unsafe fn alloc(&self, _: Layout) -> *mut u8 {
        black_box(core::ptr::null_mut())
    }

    unsafe fn dealloc(&self, _: *mut u8, _: Layout) {}
}

#[global_allocator]
static ALLOCATOR: Exhausted = Exhausted;

// SAFETY: only the vector table uses this name.
#[unsafe(no_mangle)]
extern "C" fn reset() -> ! {
    let Ok(key) = SecretKey::from_bytes(Curve::P224, &PAGE[..28]) else {
        exit(REFUSED)
    };
    let signature = key.sign_digest_deterministic(&PAGE[28..56], Hash::Sha256);
    black_box(signature.to_raw().to_vec());
    black_box(alloc::format!("{signature:?}"));
    exit(DONE)
}
