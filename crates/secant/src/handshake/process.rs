//! The process that a handshake belongs to.
//!
//! A `fork` copies keys and counters, and both copies would then encrypt under the same nonce. That
//! shows a listener the XOR of two messages, and lets it forge records.

use crate::Error;

/// Empty where there is no `fork`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Process {
    #[cfg(all(feature = "std", unix))]
    id: u32,
}

impl Process {
    pub fn current() -> Self {
        Self {
            #[cfg(all(feature = "std", unix))]
            id: std::process::id(),
        }
    }

    /// Call this before anything is encrypted.
    pub fn require_current(self) -> Result<(), Error> {
        if self == Self::current() {
            Ok(())
        } else {
            Err(Error::SessionForked)
        }
    }
}
