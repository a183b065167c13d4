//! The classes of `secant.handshake`.

mod certificate;
mod machines;
mod session;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use self::{
    certificate::{Certificate, Credentials},
    machines::{Device, Server},
    session::Session,
};

/// No holder of these locks waits for the interpreter, so any thread may wait for them.
fn lock<T>(state: &Mutex<T>) -> MutexGuard<'_, T> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
