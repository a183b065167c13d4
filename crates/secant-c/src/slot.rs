//! Rust values in memory that C owns.

use core::mem::MaybeUninit;

use zeroize::Zeroize;

use crate::{
    boundary::{Result, given},
    status::SECANT_ERROR_STATE,
};

/// A C struct with room for a [`Slot`] of its value.
pub(crate) trait Storage: Sized {
    type Value;
}

/// The mark depends on the address, so a copy of a slot is empty. A copied session would otherwise
/// use its nonces twice.
#[repr(C)]
struct Slot<T> {
    mark: usize,
    value: T,
}

fn mark<S>(storage: *const S) -> usize {
    storage.addr() ^ 0x5eca_4701
}

fn slot<S: Storage>(storage: *const S) -> Result<*mut Slot<S::Value>> {
    const {
        assert!(size_of::<Slot<S::Value>>() <= size_of::<S>());
        assert!(align_of::<Slot<S::Value>>() <= align_of::<S>());
    }
    given((!storage.is_null()).then_some(storage.cast_mut().cast()))
}

/// Overwrites whatever is there.
///
/// # Safety
/// `storage` is null, or writable and in no other use.
pub(crate) unsafe fn put<'a, S: Storage>(
    storage: *mut S,
    value: S::Value,
) -> Result<&'a mut S::Value> {
    let (slot, mark) = (slot(storage)?, mark(storage));
    // SAFETY: the caller's promise, and the slot fits.
    unsafe {
        slot.write(Slot { mark, value });
        Ok(&mut (*slot).value)
    }
}

/// # Safety
/// `storage` is null, or readable and changed only through this module.
pub(crate) unsafe fn find<S: Storage>(storage: *const S) -> Result<*mut S::Value> {
    let slot = slot(storage)?;
    // SAFETY: the caller's promise, and the slot fits.
    unsafe {
        match (*slot).mark == mark(storage) {
            true => Ok(&raw mut (*slot).value),
            false => Err(SECANT_ERROR_STATE),
        }
    }
}

/// Drops any value, and wipes the memory.
///
/// # Safety
/// As for [`put`] and [`find`].
pub(crate) unsafe fn clear<S: Storage>(storage: *mut S) {
    // SAFETY: the caller's promise. The mark shows that `put` wrote a value, and wiping removes it.
    unsafe {
        if let Ok(value) = find(storage) {
            value.drop_in_place();
        }
        if let Some(memory) = storage.cast::<MaybeUninit<S>>().as_mut() {
            memory.zeroize();
        }
    }
}
