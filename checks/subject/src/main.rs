//! The program that the constant-time checks watch. `cargo xtask check constant-time` runs
//! - `valgrind secant-subject memcheck BACKEND [CURVE…]`,
//! - `secant-subject trace BACKEND [CURVE…]`,
//! - `secant-subject scan [CURVE…]`, and for AArch64
//! - `qemu-aarch64 -plugin … secant-subject probe BACKEND [CURVE…]`.
//!
//! `secant-subject depths [CURVE…]` measures what the back ends state about their stack.
#![allow(unsafe_code)]
#![cfg_attr(not(feature = "trace"), allow(dead_code))]

#[cfg(feature = "std")]
mod arena;
mod bytes;
mod curves;
#[cfg(feature = "std")]
mod key_files;
#[cfg(target_arch = "x86_64")]
mod memcheck;
#[cfg(feature = "openpgp")]
mod openpgp;
mod operation;
#[cfg(all(feature = "probe", target_arch = "aarch64"))]
mod probe;
#[cfg(feature = "std")]
mod replay;
#[cfg(feature = "std")]
mod residue;
mod schemes;
mod secret;
#[cfg(feature = "trace")]
mod trace;
#[cfg(feature = "std")]
mod whole;

use std::process::ExitCode;

use secant_engine::Backend;

use crate::operation::Batches;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str =
    "usage: secant-subject ((memcheck | trace | probe) BACKEND | scan | depths) [CURVE…]";

/// Makes one call of the library. A scan then looks at what it has left behind.
///
/// After `public`, it also looks at every byte of the result: an unused one could be a copy of the stack.
macro_rules! seen {
    (public $call:expr) => {
        seen!($crate::leaving_a_copy(|| $call))
    };
    ($call:expr) => {{
        #[cfg(feature = "std")]
        $crate::residue::before();
        let result = $call;
        #[cfg(feature = "std")]
        $crate::residue::after(stringify!($call));
        result
    }};
}

use seen;

/// Receives a result in a new frame, which is part of the stack that is scanned.
#[inline(never)]
fn leaving_a_copy<T>(call: impl FnOnce() -> T) -> T {
    let result = call();
    std::hint::black_box(&result);
    result
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        #[cfg(feature = "std")]
        ["scan", ref names @ ..] => on_each_back_end(residue::check, names),
        #[cfg(feature = "std")]
        ["depths", ref names @ ..] => on_each_back_end(residue::depths::print, names),
        [way, backend, ref names @ ..] => run(way, backend, names),
        _ => Err(USAGE.into()),
    };
    if let Err(error) = &result {
        eprintln!("secant-subject: {error}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

/// On those that the processor itself runs.
#[cfg(feature = "std")]
fn on_each_back_end(
    work: fn(Backend, &[operation::Setting]) -> Result<()>,
    names: &[&str],
) -> Result<()> {
    arena::prepare();
    let settings = curves::settings(names, |_| Batches::All)?;
    let real = Backend::supported().filter(|&each| each != Backend::EmulatedLanes);
    Vec::from_iter(real)
        .into_iter()
        .try_for_each(|backend| work(backend, &settings))
}

fn run(way: &str, backend: &str, names: &[&str]) -> Result<()> {
    let backend = Backend::ALL.iter().find(|each| each.name() == backend);
    let backend = *backend.ok_or("no such back end")?;
    match way {
        #[cfg(target_arch = "x86_64")]
        "memcheck" => {
            // The tracer follows the other loops that have lanes.
            let batches =
                |curve: &secant::Curve| match backend == Backend::Adx && !curve.is_binary() {
                    true => Batches::Loops,
                    false => Batches::None,
                };
            memcheck::check(backend, &curves::settings(names, batches)?)
        }
        #[cfg(feature = "trace")]
        "trace" => trace::check(backend, &curves::settings(names, |_| Batches::Loops)?),
        #[cfg(all(feature = "probe", target_arch = "aarch64"))]
        "probe" => probe::check(backend, &curves::settings(names, |_| Batches::Loops)?),
        _ => Err(USAGE.into()),
    }
}

/// Switches to a back end whatever the CPU reports, and confirms that the library took it. Only code that
/// `is_traced` gets AVX-512 and VPCLMULQDQ in that way.
///
/// # Safety
/// The CPU, valgrind or the tracer must be able to run the back end's instructions.
#[cfg_attr(not(feature = "std"), expect(unused_variables))]
unsafe fn switch_to(backend: Backend, is_traced: bool) -> Result<()> {
    #[cfg(feature = "std")]
    {
        // SAFETY: the caller's promise.
        unsafe { secant_math::audit::assume_features(is_traced) };
        backend.select().map_err(|error| format!("{error:?}"))?;
    }
    match Backend::active() {
        Ok(active) if active == backend => Ok(()),
        other => Err(format!("asked for {backend:?}, but the library runs {other:?}").into()),
    }
}
