//! A closure that fails to inline turns each intrinsic in it into a call. That is correct and many times
//! slower, and on a CPU that lacks the back end no timing would show it.

use std::path::Path;

use crate::command::{Run, program};
use crate::{Result, files, tools};

/// Fails if the program has a function for any vector intrinsic: SSE, AVX2, AVX-512 or NEON.
/// `backend` is a crate that it must link, so that a wrong or stripped file cannot pass.
pub fn check(binary: &Path, backend: &str) -> Result {
    tools::BINUTILS.require()?;
    let symbols = program("nm", "--demangle --just-symbols")
        .arg(binary)
        .read()?;
    if !symbols.contains(backend) {
        return Err(format!("{} shows no code of {backend}", binary.display()).into());
    }
    let calls = symbols.lines().filter(|name| is_intrinsic(name));
    files::report(Vec::from_iter(
        calls.map(|name| format!("called, not inlined: {name}")),
    ))
}

fn is_intrinsic(symbol: &str) -> bool {
    symbol.starts_with("core::core_arch::")
        && (symbol.contains("::_mm") || symbol.contains("::neon::"))
}

#[test]
fn each_family_is_known() {
    for name in [
        "x86::avx512ifma::_mm512_madd52lo_epu64",
        "x86::avx2::_mm256_and_si256",
        "x86::pclmulqdq::_mm_clmulepi64_si128",
        "aarch64::neon::generated::vmull_p64",
        "arm_shared::neon::generated::veorq_u64",
    ] {
        assert!(is_intrinsic(&format!("core::core_arch::{name}")));
    }
    assert!(!is_intrinsic("core::core_arch::x86::xsave::_xgetbv"));
}
