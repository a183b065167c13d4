//! Runs `checks/subject`, built for release, under valgrind, under its tracer, and with its scan of the stack.

use std::path::PathBuf;

use crate::command::{Run, both, cargo, program, target_dir};
use crate::{Result, tools};

/// The curves of each run. No names stand for all that `checks/subject/src/curves.rs` lists.
struct Curves {
    traced_avx512: &'static str,
    traced_adx: &'static str,
    traced_portable: &'static str,
    adx: &'static str,
    portable: &'static str,
    emulated: Option<&'static str>,
}

/// Each method, and each field that has code of its own on `adx`.
const SOME: Curves = Curves {
    traced_avx512: "K-163 P-256",
    traced_adx: "K-163 P-256",
    traced_portable: "secp256k1",
    adx: "K-163 B-163 P-224 P-256 P-384 P-521 secp256k1 SM2 secp112r2 brainpoolP320t1",
    portable: "K-163 B-163 P-256 P-384 secp112r2",
    emulated: None,
};

const ALL: Curves = Curves {
    traced_avx512: "",
    traced_adx: "binary P-256 P-384 P-521 secp256k1",
    traced_portable: "P-256 P-384 P-521 secp256k1",
    adx: "",
    portable: "",
    // Emulated lanes are slow under valgrind. These curves reach each method and each kind of field,
    // and the tracer follows the real lanes at every size.
    emulated: Some("K-163 B-163 c2tnb191v1 P-224 P-256 secp256k1 secp112r2 secp160r1"),
};

/// `.ci/run` starts this build early.
pub fn check() -> Result {
    check_build("release", "default", &SOME)
}

pub fn check_all() -> Result {
    check_build("release", "default,emulated", &ALL)?;
    check_narrow("limb32")
}

/// Adds the jobs of `secant-pgp`. The `pgp` crate has a type for each NIST curve and for secp256k1, and one for all others.
pub fn check_openpgp() -> Result {
    require_valgrind()?;
    cargo("clippy -p secant-subject --features openpgp -- -Dwarnings").run()?;
    let subject = Subject::new(target_dir().join("openpgp"), "release");
    subject.build("openpgp")?;
    subject.trace("portable", "P-256 P-384 P-521 secp256k1 K-233")?;
    subject.trace("adx", "P-256")?;
    subject.trace("avx512", "P-256")
}

/// The same on what a dependent crate gets from Cargo's default release profile.
pub fn check_dependent() -> Result {
    check_build("dependent", "default,emulated", &ALL)
}

fn check_build(profile: &'static str, features: &str, curves: &Curves) -> Result {
    require_valgrind()?;
    let subject = Subject::new(target_dir(), profile);
    subject.build(features)?;
    cargo("test --release -p secant-tracer").run()?;
    subject.examine(curves)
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

    fn examine(&self, curves: &Curves) -> Result {
        super::inlining::check(&self.path(), "secant_avx512")?;
        super::spills::check(&self.path())?;
        both(
            || {
                self.trace("avx512", curves.traced_avx512)?;
                self.trace("adx", curves.traced_adx)?;
                self.trace("portable", curves.traced_portable)?;
                program(self.path(), "scan").run()
            },
            || {
                if let Some(curves) = curves.emulated {
                    self.memcheck("avx512-emulated", curves)?;
                }
                self.memcheck("adx", curves.adx)?;
                self.memcheck("portable", curves.portable)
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
    fn trace(&self, backend: &str, curves: &str) -> Result {
        program(self.path(), &format!("trace {backend} {curves}"))
            .env("GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX512F,-AVX512VL")
            .run()
    }
}
