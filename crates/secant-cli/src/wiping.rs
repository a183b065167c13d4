//! The exit of the command's work, and of each group of a batch on its thread.

use secant::{Depth, secretly};

/// Runs `work`, and then wipes the copies of keys that it left on the stack and in registers. The library has wiped its own.
pub fn wiped<T>(work: impl FnOnce() -> T) -> T {
    // The most that can be wiped, which takes less than a microsecond.
    secretly(Depth::of::<{ 64 << 10 }>(), work)
}
