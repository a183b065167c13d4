//! What the images share: their input, and a way to stop.

#![no_std]

/// The input, which a loader puts at the start of RAM, where the optimiser cannot see it.
#[repr(C)]
pub struct Request {
    /// An uncompressed point.
    pub key: [u8; 65],
    pub digest: [u8; 32],
    /// r, then s.
    pub signature: [u8; 64],
}

// SAFETY: `link.ld` reserves the memory, nothing writes to it, and any bytes are a `Request`.
unsafe extern "C" {
    pub safe static REQUEST: Request;
}

/// Exit statuses. None is 1, which QEMU gives for its own errors.
pub const VALID: u32 = 0;
pub const INVALID: u32 = 2;
const PANICKED: u32 = 3;

/// Ends the emulator or debugger session with a status, by semihosting.
pub fn exit(status: u32) -> ! {
    const SYS_EXIT_EXTENDED: u32 = 0x20;
    const APPLICATION_EXIT: u32 = 0x20026;
    let block = [APPLICATION_EXIT, status];
    // SAFETY: the host only reads `block`, and the loop keeps the promise not to return.
    unsafe {
        core::arch::asm!("2: bkpt 0xab", "b 2b", in("r0") SYS_EXIT_EXTENDED, in("r1") &block, options(noreturn));
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    exit(PANICKED)
}
