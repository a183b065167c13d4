//! The caller's random source.

use core::ffi::{c_int, c_void};

use secant::{
    Error,
    rand_core::{TryCryptoRng, TryRng, utils},
};

use crate::boundary::{Result, given};

/// A source of secret random bytes.
#[repr(C)]
pub struct Random {
    /// Writes `len` bytes and returns 0, or returns anything else. It must not throw or `longjmp`.
    fill: Option<unsafe extern "C" fn(context: *mut c_void, out: *mut u8, len: usize) -> c_int>,
    /// Passed to `fill`.
    context: *mut c_void,
}

/// Hosts only: the system's random source.
#[cfg(feature = "std")]
#[unsafe(no_mangle)]
pub extern "C" fn secant_random_system() -> *const Random {
    unsafe extern "C" fn fill(_: *mut c_void, out: *mut u8, len: usize) -> c_int {
        // SAFETY: the header's rules.
        let out = unsafe { crate::boundary::array(out, len) };
        (!out.is_ok_and(|out| getrandom::fill(out).is_ok())).into()
    }
    const SYSTEM: &Random = &Random {
        fill: Some(fill),
        context: core::ptr::null_mut(),
    };
    SYSTEM
}

pub(crate) struct Source<'a>(&'a Random);

pub(crate) fn source(random: Option<&Random>) -> Result<Source<'_>> {
    given(random.filter(|random| random.fill.is_some())).map(Source)
}

impl TryRng for Source<'_> {
    type Error = Error;

    fn try_next_u32(&mut self) -> core::result::Result<u32, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> core::result::Result<u64, Error> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> core::result::Result<(), Error> {
        let fill = self.0.fill.ok_or(Error::RandomSource)?;
        // SAFETY: only C makes a `Random`, and promises that `fill` takes its context and a buffer.
        match unsafe { fill(self.0.context, bytes.as_mut_ptr(), bytes.len()) } {
            0 => Ok(()),
            _ => Err(Error::RandomSource),
        }
    }
}

impl TryCryptoRng for Source<'_> {}
