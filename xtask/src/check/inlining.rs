//! A closure that fails to inline turns each intrinsic in it into a call. That is correct and many times
//! slower, and on a CPU that lacks the back end no timing would show it.

use std::path::Path;

use crate::command::{Run, program};
use crate::{Result, files, tools};

/// Fails if the kernels have a function for any vector intrinsic: SSE, AVX2, AVX-512 or NEON.
/// `backend` is a crate that the file must hold, so that a wrong or stripped one cannot pass.
pub fn check(binary: &Path, backend: &str) -> Result {
    tools::BINUTILS.require()?;
    let mut nm = program("nm", "--debug-syms --no-sort --demangle");
    let listing = nm.arg(binary).read()?;
    if !symbols(&listing).any(|(unit, _)| unit.starts_with(backend)) {
        return Err(format!("{} shows no code of {backend}", binary.display()).into());
    }
    files::report(calls(&listing))
}

/// Each symbol with its unit of compilation, whose name stands before its symbols with the kind `a`.
fn symbols(listing: &str) -> impl Iterator<Item = (&str, &str)> {
    let mut unit = "";
    listing.lines().filter_map(move |line| {
        let (kind, name) = line.split_once(' ')?.1.split_once(' ')?;
        if kind == "a" {
            unit = name;
        }
        Some((unit, name))
    })
}

/// The tracer and other projects' crates may call intrinsics.
fn calls(listing: &str) -> Vec<String> {
    let is_ours = |unit: &str| unit.starts_with("secant") && !unit.starts_with("secant_tracer");
    symbols(listing)
        .filter(|&(unit, name)| is_ours(unit) && is_intrinsic(name))
        .map(|(unit, name)| format!("{unit} calls {name}, which is not inlined"))
        .collect()
}

fn is_intrinsic(symbol: &str) -> bool {
    symbol.starts_with("core::core_arch::")
        && (symbol.contains("::_mm") || symbol.contains("::neon::"))
}

#[test]
fn a_call_of_each_family_is_found() {
    let count = |unit, name| {
        calls(&format!(
            "00 a {unit}.1-cgu.0\n40 t core::core_arch::{name}"
        ))
        .len()
    };
    for name in [
        "x86::avx512ifma::_mm512_madd52lo_epu64",
        "x86::avx2::_mm256_and_si256",
        "x86::pclmulqdq::_mm_clmulepi64_si128",
        "aarch64::neon::generated::vmull_p64",
        "arm_shared::neon::generated::veorq_u64",
    ] {
        assert_eq!([count("secant_adx", name), count("poly1305", name)], [1, 0]);
    }
    assert_eq!(count("secant_math", "x86::xsave::_xgetbv"), 0);
}
