//! An allocator that searches each block as it is freed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

/// This many bytes of a secret in a row count as a copy.
const PIECE: usize = 12;

thread_local! {
    static SOUGHT: Cell<&'static [[u8; PIECE]]> = const { Cell::new(&[]) };
    static COPIES: Cell<usize> = const { Cell::new(0) };
}

#[global_allocator]
static ALLOCATOR: Watchful = Watchful;

struct Watchful;

// SAFETY: the system's allocator does the work. Growing a block frees the old one, by default.
unsafe impl GlobalAlloc for Watchful {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promise. Zeros keep an earlier owner's bytes out of the search.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        let sought = SOUGHT.get();
        for start in 0..(layout.size() + 1).saturating_sub(PIECE) * usize::from(!sought.is_empty())
        {
            // SAFETY: the bytes lie in the block, which is still live and was zeroed at first.
            let piece = unsafe { block.add(start).cast::<[u8; PIECE]>().read_volatile() };
            COPIES.set(COPIES.get() + usize::from(sought.contains(&piece)));
        }
        // SAFETY: the caller's promise.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Whether `work`, or dropping its result, frees a copy of one of `secrets` in either byte order.
pub fn leaves_a_copy<T>(secrets: &[&[u8]], work: impl FnOnce() -> T) -> bool {
    let mut sought = Vec::new();
    for secret in secrets {
        let mut piece: [u8; PIECE] = secret[4..][..PIECE].try_into().unwrap();
        sought.push(piece);
        piece.reverse();
        sought.push(piece);
    }
    SOUGHT.set(sought.leak());
    COPIES.set(0);
    drop(std::hint::black_box(Box::new(work())));
    SOUGHT.set(&[]);
    COPIES.get() > 0
}
