//! The files that this command has read, so that its output cannot destroy a secret among them.

use std::{
    fs::File,
    io::Read,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

use same_file::Handle;
use secant::inspect::holds_private_key;
use zeroize::Zeroizing;

use crate::input::{Input, MAX_SMALL_FILE};

struct Source {
    input: Input,
    handle: Handle,
    is_secret: bool,
}

fn sources() -> MutexGuard<'static, Vec<Source>> {
    static SOURCES: Mutex<Vec<Source>> = Mutex::new(Vec::new());
    SOURCES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn remember(input: &Input, file: &File) {
    // Only a regular file can be replaced, and a second handle would hold a pipe open.
    if file.metadata().is_ok_and(|found| found.is_file())
        && let Ok(handle) = file.try_clone().and_then(Handle::from_file)
    {
        sources().push(Source {
            input: input.clone(),
            handle,
            is_secret: false,
        });
    }
}

/// For a secret that does not show what it is, such as a bare scalar or a passphrase.
pub fn mark_secret(input: &Input) {
    for source in sources().iter_mut().filter(|each| each.input == *input) {
        source.is_secret = true;
    }
}

/// Whether `path` is, under any name, a file that was read and that holds a secret.
pub fn is_secret(path: &Path) -> bool {
    let Ok(target) = Handle::from_path(path) else {
        return false;
    };
    let sources = sources();
    let mut same = sources
        .iter()
        .filter(|each| each.handle == target)
        .peekable();
    same.peek().is_some() && (same.any(|each| each.is_secret) || is_key_file(target.as_file()))
}

/// A key file may have been read as a message, or for its curve alone.
fn is_key_file(file: &File) -> bool {
    let mut bytes = Zeroizing::new(Vec::with_capacity(MAX_SMALL_FILE));
    let read = file.take(MAX_SMALL_FILE as u64).read_to_end(&mut bytes);
    read.is_ok() && holds_private_key(&bytes)
}
