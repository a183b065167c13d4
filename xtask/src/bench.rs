//! Sets up the peers and runs `bench/`.

use std::path::PathBuf;
use std::process::Command;

use crate::command::{Run, cargo, program, target_dir};
use crate::{Result, tools};

const BOUNCY_CASTLE_VERSION: &str = "1.83";

pub fn run(filter: &str) -> Result {
    tools::LIBCRYPTO.require()?;
    tools::JDK.require()?;
    let bouncy_castle = fetch_bouncy_castle()?;
    let crrl = target_dir().join("native");
    cargo_with_flags(
        "build --release --manifest-path bench/crrl/Cargo.toml",
        "-Ctarget-cpu=native",
    )
    .env("CARGO_TARGET_DIR", &crrl)
    .run()?;
    cargo_with_flags("build --release --manifest-path bench/Cargo.toml", "").run()?;
    program(target_dir().join("release/secant-bench"), "")
        .arg(filter)
        .env("SECANT_BENCH_BOUNCY_CASTLE", bouncy_castle)
        .env("SECANT_BENCH_CRRL", crrl.join("release/secant-bench-crrl"))
        .run()
}

/// This variable overrides the user's `RUSTFLAGS` and Cargo configuration.
fn cargo_with_flags(arguments: &str, flags: &str) -> Command {
    let mut command = cargo(arguments);
    command.env("CARGO_ENCODED_RUSTFLAGS", flags);
    command
}

fn fetch_bouncy_castle() -> Result<PathBuf> {
    let folder = target_dir().join("java");
    let jar = folder.join(format!("bcprov-jdk18on-{BOUNCY_CASTLE_VERSION}.jar"));
    if !jar.exists() {
        tools::MAVEN.require()?;
        program("mvn", "--quiet --batch-mode dependency:copy")
            .arg(format!(
                "-Dartifact=org.bouncycastle:bcprov-jdk18on:{BOUNCY_CASTLE_VERSION}"
            ))
            .arg(format!("-DoutputDirectory={}", folder.display()))
            .run()?;
    }
    Ok(jar)
}
