//! Runs `checks/subject`, built for release, under valgrind and under `checks/tracer`.

use std::path::PathBuf;

use crate::command::{Run, cargo, program, target_dir};
use crate::{Result, tools};

/// The subject's features, and the back ends that valgrind runs in that build. Without `std` the
/// library is the compact engine that firmware gets.
const MEMCHECK_BUILDS: [(&str, &[&str]); 3] = [
    ("limb32", &["portable"]),
    ("std,limb32", &["portable"]),
    ("std", &["portable", "adx", "avx512-emulated"]),
];

pub fn check() -> Result {
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Err("the constant-time checks need x86-64 Linux".into());
    }
    tools::VALGRIND.require()?;
    tools::BINUTILS.require()?;
    for (features, backends) in MEMCHECK_BUILDS {
        build_subject(features)?;
        backends.iter().try_for_each(|backend| memcheck(backend))?;
    }
    build_subject("std")?;
    cargo("test --release -p secant-tracer").run()?;
    cargo("run --release -p secant-tracer --")
        .arg(subject())
        .arg("trace")
        .run()?;
    intrinsics_are_inlined()
}

/// A closure that fails to inline turns each intrinsic in it into a call. That is correct and many
/// times slower, and on a CPU without AVX-512 no timing would show it.
fn intrinsics_are_inlined() -> Result {
    let symbols = program("nm", "--demangle --just-symbols")
        .arg(subject())
        .read()?;
    let calls: Vec<&str> = symbols
        .lines()
        .filter(|name| name.contains("_mm512_"))
        .collect();
    if !calls.is_empty() {
        return Err(format!("intrinsics are called, not inlined: {}", calls.join(", ")).into());
    }
    Ok(())
}

fn build_subject(features: &str) -> Result {
    cargo("build --release -p secant-subject --no-default-features --features")
        .arg(features)
        .run()
}

fn subject() -> PathBuf {
    target_dir().join("release/secant-subject")
}

/// The planted leaks fill valgrind's log, so it is shown only on failure. After a real leak the
/// subject plants none.
fn memcheck(backend: &str) -> Result {
    let log = target_dir().join("memcheck.log");
    let result = program(
        "valgrind",
        "--quiet --error-limit=no --leak-check=no --num-callers=4",
    )
    .arg(format!("--log-file={}", log.display()))
    .arg(subject())
    .args(["memcheck", backend])
    .run();
    if result.is_err() {
        eprint!("{}", std::fs::read_to_string(log)?);
    }
    result
}
