//! Lists of secrets.

use core::ops::{Deref, DerefMut};
use std::vec::Vec;

use zeroize::Zeroize;

/// A vector whose items are wiped on drop, a word at a time: `Zeroizing` goes byte by byte, which
/// shows in the time of a batch. It must not grow past its capacity, which would leave a copy.
pub struct Wiped<T: Zeroize>(pub Vec<T>);

impl<T: Zeroize> Deref for Wiped<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T: Zeroize> DerefMut for Wiped<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T: Zeroize> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.iter_mut().for_each(T::zeroize);
    }
}
