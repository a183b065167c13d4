//! The program that the constant-time checks watch. `cargo xtask check constant-time` runs
//! - `valgrind secant-subject memcheck BACKEND [CURVE…]`, and
//! - `secant-subject trace [CURVE…]`.
#![allow(unsafe_code)]
#![cfg_attr(not(feature = "trace"), allow(dead_code))]

#[cfg(feature = "trace")]
mod arena;
mod curves;
#[cfg(feature = "std")]
mod key_files;
mod memcheck;
mod operation;
mod secret;
#[cfg(feature = "trace")]
mod trace;

use std::process::ExitCode;

use secant_engine::Backend;

use crate::operation::Batches;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["memcheck", backend, ref names @ ..] => curves::settings(names, Batches::None)
            .and_then(|settings| memcheck::check(backend, &settings)),
        #[cfg(feature = "trace")]
        ["trace", ref names @ ..] => {
            curves::settings(names, Batches::Loops).and_then(|settings| trace::check(&settings))
        }
        _ => Err("usage: secant-subject (memcheck BACKEND | trace) [CURVE…]".into()),
    };
    if let Err(error) = &result {
        eprintln!("secant-subject: {error}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

/// Switches to a back end whatever the CPU reports, and confirms that the library took it.
///
/// # Safety
/// The CPU, valgrind or the tracer must be able to run the back end's instructions.
unsafe fn switch_to(backend: Backend) -> Result<()> {
    #[cfg(feature = "std")]
    {
        // SAFETY: the caller's promise.
        unsafe { secant_math::audit::assume_features() };
        backend.select().map_err(|error| format!("{error:?}"))?;
    }
    match Backend::active() {
        Ok(active) if active == backend => Ok(()),
        other => Err(format!("asked for {backend:?}, but the library runs {other:?}").into()),
    }
}
