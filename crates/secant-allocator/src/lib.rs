//! The allocator of the commands. Rust aborts when memory runs out, also deep inside other people's
//! crates. A command should say why it stops, and give the exit status of an error.
//!
//! Nothing is cleaned up, and nothing needs to be: a command's output file has no name until it is whole.

#![allow(unsafe_code)]

use std::{
    alloc::{GlobalAlloc, Layout, System},
    ffi::c_int,
    io::{self, Write},
};

unsafe extern "C" {
    /// Unlike `process::exit` it runs no destructors, which could ask for memory again.
    safe fn _exit(status: c_int) -> !;
}

/// The system's allocator, which ends the process when it has nothing to give.
pub struct ExitWhenFull {
    /// The line for standard error.
    pub message: &'static str,
    /// The exit status.
    pub status: u8,
    /// Whether the caller can do without what it is asking for. It must not allocate.
    pub is_optional: fn() -> bool,
}

/// Call it before any thread starts. glibc sets aside 64 MB of addresses for each thread's heap. Under a cap on addresses, that would
/// fail a job which a lower cap lets through, so there the threads share one heap.
pub fn fit_under_cap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        let mut cap = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: the first call writes a local, and the second only sets a number.
        unsafe {
            if libc::getrlimit(libc::RLIMIT_AS, &mut cap) == 0
                && cap.rlim_cur != libc::RLIM_INFINITY
            {
                libc::mallopt(libc::M_ARENA_MAX, 1);
            }
        }
    }
}

/// Whether the system would give so many more bytes, as it must for a thread's stack. An allocation cannot tell:
/// it may come from memory that the allocator has kept.
#[cfg(unix)]
pub fn can_map(bytes: usize) -> bool {
    let (access, kind) = (
        libc::PROT_READ | libc::PROT_WRITE,
        libc::MAP_PRIVATE | libc::MAP_ANON,
    );
    // SAFETY: the system chooses the place, so the mapping covers nothing, and only it is removed.
    unsafe {
        let place = libc::mmap(std::ptr::null_mut(), bytes, access, kind, -1, 0);
        place != libc::MAP_FAILED && libc::munmap(place, bytes) == 0
    }
}

/// Elsewhere a thread takes nothing from the system once it has started.
#[cfg(not(unix))]
pub fn can_map(_: usize) -> bool {
    true
}

impl ExitWhenFull {
    #[inline]
    fn checked(&self, block: *mut u8) -> *mut u8 {
        if block.is_null() && !(self.is_optional)() {
            self.exit();
        }
        block
    }

    #[cold]
    fn exit(&self) -> ! {
        // The lock is kept, so that of several threads only one speaks. Standard error has no buffer.
        let mut stderr = io::stderr().lock();
        let _ = stderr.write_all(self.message.as_bytes());
        _exit(self.status.into())
    }
}

// SAFETY: every call goes to the system's allocator as it is, and none unwinds.
unsafe impl GlobalAlloc for ExitWhenFull {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        self.checked(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise.
        self.checked(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: the caller's promise.
        self.checked(unsafe { System.realloc(block, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}
