//! Runs `checks/subject`, built for release, under valgrind and under its tracer.

use std::path::PathBuf;

use crate::command::{Run, both, cargo, program, target_dir};
use crate::{Result, tools};

/// The subject's features in the build that users get. `.ci/run` starts that build early.
const HOSTED: &str = "default";

/// Emulated lanes are slow under valgrind. These curves reach each method and each kind of field,
/// and the tracer follows the real lanes at every size.
const EMULATED_CURVES: &str = "K-163 B-163 c2tnb191v1 P-224 P-256 secp256k1 secp112r2 secp160r1";

/// A release build keeps one core busy, so two jobs run at a time.
pub fn check() -> Result {
    require_valgrind()?;
    let hosted = Subject::new(target_dir(), "release");
    both(|| hosted.build(HOSTED), || check_narrow("limb32"))?;
    cargo("test --release -p secant-tracer").run()?;
    hosted.examine()
}

/// The same on what a dependent crate gets from Cargo's default release profile.
pub fn check_dependent() -> Result {
    require_valgrind()?;
    let hosted = Subject::new(target_dir(), "dependent");
    hosted.build(HOSTED)?;
    hosted.examine()
}

/// A subject with 32-bit limbs. Without `std` the library is the compact engine of firmware.
pub fn check_narrow(features: &str) -> Result {
    require_valgrind()?;
    let narrow = Subject::new(target_dir().join("limb32"), "release");
    narrow.build(features)?;
    narrow.memcheck("portable", "")
}

fn require_valgrind() -> Result {
    if !cfg!(all(target_arch = "x86_64", target_os = "linux")) {
        return Err("the constant-time checks need x86-64 Linux".into());
    }
    tools::VALGRIND.require()
}

/// A build of the subject.
struct Subject {
    folder: PathBuf,
    profile: &'static str,
}

impl Subject {
    fn new(folder: PathBuf, profile: &'static str) -> Self {
        Self { folder, profile }
    }

    fn build(&self, features: &str) -> Result {
        cargo("build -p secant-subject --no-default-features")
            .args(["--profile", self.profile, "--features", features])
            .env("CARGO_TARGET_DIR", &self.folder)
            .run()
    }

    fn path(&self) -> PathBuf {
        self.folder.join(self.profile).join("secant-subject")
    }

    fn examine(&self) -> Result {
        super::inlining::check(&self.path(), "secant_avx512")?;
        both(
            || self.trace(),
            || {
                self.memcheck("avx512-emulated", EMULATED_CURVES)?;
                self.memcheck("adx", "")?;
                self.memcheck("portable", "")
            },
        )
    }

    /// The planted leaks fill valgrind's log, so it is shown only on failure. After a real leak
    /// the subject plants none.
    fn memcheck(&self, backend: &str, curves: &str) -> Result {
        let log = self.path().with_extension(format!("{backend}.log"));
        let result = program(
            "valgrind",
            "--quiet --error-limit=no --leak-check=no --num-callers=4",
        )
        .arg(format!("--log-file={}", log.display()))
        .arg(self.path())
        .args(["memcheck", backend])
        .args(curves.split_whitespace())
        .run();
        if result.is_err() {
            eprint!("{}", std::fs::read_to_string(log)?);
        }
        result
    }

    /// The C library keeps to AVX2, so that every CPU traces the same `memcpy`.
    fn trace(&self) -> Result {
        program(self.path(), "trace")
            .env("GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX512F,-AVX512VL")
            .run()
    }
}
