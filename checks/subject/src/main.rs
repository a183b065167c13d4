//! The program that the constant-time checks watch. `cargo xtask check constant-time` runs
//! - `valgrind secant-subject memcheck BACKEND`, and
//! - `secant-tracer secant-subject trace`.
#![allow(unsafe_code)]

mod memcheck;
mod operation;
mod secret;
mod trace;

use std::process::ExitCode;

use secant_math::Backend;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["memcheck", backend] => memcheck::check(backend),
        ["trace"] => trace::check(),
        _ => Err("usage: secant-subject (memcheck BACKEND | trace)".into()),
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
    // SAFETY: the caller's promise.
    unsafe {
        secant_math::audit::force(backend);
    }
    match Backend::active() {
        Ok(active) if active == backend => Ok(()),
        other => Err(format!("asked for {backend:?}, but the library runs {other:?}").into()),
    }
}
