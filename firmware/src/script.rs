//! Runs the cases on the page. Each is a field that holds more: an operation, a curve and the inputs.

use secant::rand_core::{TryCryptoRng, TryRng};

use crate::{DONE, Fields, PAGE, host};

/// Prints a line for each case: what `run` prints, and then `!` if it returns false.
#[inline(always)]
pub fn run_each(run: impl Fn(Fields) -> bool) -> ! {
    let mut cases = Fields(&PAGE);
    while let case @ [_, ..] = cases.next_field() {
        if !run(Fields(case)) {
            host::put(b'!');
        }
        host::put(b'\n');
    }
    host::exit(DONE)
}

/// Whether `name` is in a list with commas between. Without a list every name is.
pub const fn is_listed(name: &str, list: Option<&str>) -> bool {
    let Some(list) = list else { return true };
    let (name, list) = (name.as_bytes(), list.as_bytes());
    let (mut index, mut matched, mut is_match) = (0, 0, true);
    while index <= list.len() {
        if index == list.len() || list[index] == b',' {
            if is_match && matched == name.len() {
                return true;
            }
            (matched, is_match) = (0, true);
        } else {
            is_match &= matched < name.len() && name[matched] == list[index];
            matched += 1;
        }
        index += 1;
    }
    false
}

/// A source that gives the bytes of a case, and then fails. For tests alone.
pub struct Replay(pub &'static [u8]);

impl TryRng for Replay {
    type Error = core::fmt::Error;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        secant::rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        secant::rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        let given;
        (given, self.0) = self
            .0
            .split_at_checked(bytes.len())
            .ok_or(core::fmt::Error)?;
        bytes.copy_from_slice(given);
        Ok(())
    }
}

impl TryCryptoRng for Replay {}
