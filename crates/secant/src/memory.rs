//! Memory that grows with a job, asked for in ways that fail with [`Error::OutOfMemory`] where Rust
//! would abort.
//!
//! A large list is reserved outright. Work that makes many allocations, some of them in other crates, first
//! asks for their sum and gives it back: see [`require`].
//!
//! Shared with this project's front ends. No stability promise.

use alloc::vec::Vec;

use crate::Error;

/// Up to this much is taken without asking, as any program takes its small allocations.
const SMALL: usize = 256 << 10;

/// A bound on what a batch needs for each item and its result, on any curve.
const BATCH_ITEM: usize = 2 << 10;
/// A bound on what its columns and tables need beside that.
const BATCH_COLUMNS: usize = 4 << 20;
/// Fewer items hardly fill a column.
const LEAST_BATCH: usize = 64;

/// The stack of one of Rust's threads, and what its start takes beside that. If only the stack fits, the new
/// thread aborts.
pub const THREAD: usize = (2 << 20) + SMALL;

/// An empty list that holds `count` items without growing.
pub fn list<T>(count: usize) -> Result<Vec<T>, Error> {
    let mut list = Vec::new();
    list.try_reserve_exact(count)
        .map_err(|_| Error::OutOfMemory)?;
    Ok(list)
}

/// So many zeros.
pub fn zeros(len: usize) -> Result<Vec<u8>, Error> {
    let mut bytes = list(len)?;
    bytes.resize(len, 0);
    Ok(bytes)
}

/// Fails unless so many bytes can be had now. They are never touched, so this costs next to nothing.
pub fn require(bytes: usize) -> Result<(), Error> {
    if bytes > SMALL {
        // The compiler may take out an allocation that nothing uses.
        core::hint::black_box(list::<u8>(bytes)?);
    }
    Ok(())
}

#[cfg(feature = "std")]
std::thread_local! {
    static IS_OPTIONAL: core::cell::Cell<bool> = const { core::cell::Cell::new(false) };
}

/// An empty list with room for so many bytes, for work that can also do without.
#[cfg(feature = "std")]
pub fn if_available(bytes: usize) -> Option<Vec<u8>> {
    IS_OPTIONAL.set(true);
    let room = core::hint::black_box(list(bytes));
    IS_OPTIONAL.set(false);
    room.ok()
}

/// Whether this thread is within [`if_available`]. The commands' allocator ends the process at any other refusal.
#[cfg(feature = "std")]
pub fn is_optional() -> bool {
    IS_OPTIONAL.get()
}

/// A bound on the bytes that one call of a batch takes for so many items.
pub fn of_batch(items: usize) -> usize {
    let columns = usize::from(items >= LEAST_BATCH) * BATCH_COLUMNS;
    items.saturating_mul(BATCH_ITEM).saturating_add(columns)
}

/// Keeps count of a job's many small allocations, and calls [`require`] ahead of them.
pub struct Budget {
    left: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Self { left: SMALL }
    }
}

impl Budget {
    /// Fails unless so many bytes can be had, with enough to spare for reporting a later failure.
    pub fn spend(&mut self, bytes: usize) -> Result<(), Error> {
        self.left = match self.left.checked_sub(bytes) {
            Some(left) => left,
            None => require(bytes.saturating_add(4 * SMALL)).map(|()| SMALL)?,
        };
        Ok(())
    }

    /// [`Vec::push`], for items that are no secrets: growing leaves copies.
    pub fn push<T>(&mut self, list: &mut Vec<T>, item: T) -> Result<(), Error> {
        let before = list.capacity();
        list.try_reserve(1).map_err(|_| Error::OutOfMemory)?;
        if list.capacity() > before && size_of_val(&list[..]) > SMALL / 4 {
            // The list may have taken what was to spare.
            self.left = 0;
            self.spend(1)?;
        }
        list.push(item);
        Ok(())
    }
}
