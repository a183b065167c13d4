//! An allocator under which equal requests get equal addresses in every traced run.
//!
//! The tracer allocates between the instructions of the code that it traces, so the system's
//! allocator would answer that code differently each time.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const ARENA: Layout = Layout::new::<[u8; 64 << 20]>();
/// Traced code has a stack of its own, and uses less of it than this.
const STACK_DEPTH: usize = 8 << 20;

#[global_allocator]
static ALLOCATOR: Allocator = Allocator;
static START: AtomicUsize = AtomicUsize::new(0);
static NEXT: AtomicUsize = AtomicUsize::new(0);
/// Where the stack stood when the arena was opened, or 0 while it is closed.
static STACK_TOP: AtomicUsize = AtomicUsize::new(0);

struct Allocator;

/// Sets the arena aside. Call it once, outside the tracer.
pub fn prepare() {
    // SAFETY: the size is not 0.
    let start = unsafe { System.alloc(ARENA) };
    assert!(!start.is_null());
    START.store(start.expose_provenance(), Relaxed);
}

/// Runs `body` with everything that it allocates taken from the start of the arena.
///
/// # Safety
/// Nothing from an earlier call may still be in use.
pub unsafe fn within<T>(body: impl FnOnce() -> T) -> T {
    #[inline(never)]
    fn deeper<T>(body: impl FnOnce() -> T) -> T {
        body()
    }
    NEXT.store(START.load(Relaxed), Relaxed);
    STACK_TOP.store(stack_position(), Relaxed);
    let result = deeper(body);
    STACK_TOP.store(0, Relaxed);
    result
}

#[inline(always)]
fn stack_position() -> usize {
    let local = 0u8;
    std::hint::black_box(&raw const local).addr()
}

// SAFETY: the arena hands out each of its bytes once between two calls of `within`, whose caller
// answers for their reuse. There is one thread.
unsafe impl GlobalAlloc for Allocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if STACK_TOP.load(Relaxed).wrapping_sub(stack_position()) > STACK_DEPTH {
            // SAFETY: the caller's promise.
            return unsafe { System.alloc(layout) };
        }
        let address = NEXT.load(Relaxed).next_multiple_of(layout.align());
        NEXT.store(address + layout.size(), Relaxed);
        match address + layout.size() <= START.load(Relaxed) + ARENA.size() {
            true => std::ptr::with_exposed_provenance_mut(address),
            false => std::ptr::null_mut(),
        }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        let start = START.load(Relaxed);
        if start == 0 || pointer.addr().wrapping_sub(start) >= ARENA.size() {
            // SAFETY: what is not in the arena came from the system.
            unsafe { System.dealloc(pointer, layout) }
        }
    }
}
