//! rustfmt, ruff, clippy and rustdoc, with warnings denied.

use super::firmware;
use crate::command::{self, Run, program, target_dir};
use crate::{Result, python, tools};

const WORKSPACES: [&str; 5] = [".", "bench", "bench/crrl", "firmware", "fuzz"];

/// `--tests` leaves out the targets with `test = false`, and `--test *` names them.
const CLIPPY_RUNS: [&str; 7] = [
    "--lib --bins --examples --tests --test * --features secant/hazmat",
    "-p secant-subject -p secant-tracer -p secant-image -p xtask -p secant-math --all-targets",
    "-p secant-math -p secant --all-targets --features secant-math/limb32",
    "-p secant-math -p secant --all-targets --no-default-features --features max-640,binary",
    "-p secant --no-default-features --features alloc,max-384",
    "-p secant-math -p secant -p secant-c --no-default-features",
    "-p secant-subject --no-default-features --features limb32",
];

pub fn check() -> Result {
    tools::LIBCRYPTO.require()?;
    for folder in WORKSPACES {
        cargo(&format!(
            "fmt --all --check --manifest-path {folder}/Cargo.toml"
        ))
        .run()?;
    }
    let ruff = format!("-m ruff check --no-cache {}", python::PEERS);
    program(python::interpreter()?, &ruff).run()?;
    CLIPPY_RUNS.into_iter().try_for_each(clippy)?;
    clippy("--all-targets --manifest-path bench/Cargo.toml")?;
    clippy("--all-targets --manifest-path bench/crrl/Cargo.toml")?;
    clippy("--no-default-features --manifest-path fuzz/Cargo.toml")?;
    firmware::cargo_for_device("clippy")?
        .args(["--", "-Dwarnings"])
        .run()?;
    cargo("doc --no-deps --lib --features secant/hazmat")
        .env("RUSTDOCFLAGS", "-Dwarnings")
        .run()
}

fn clippy(arguments: &str) -> Result {
    cargo(&format!("clippy {arguments} -- -Dwarnings")).run()
}

/// In a folder of its own, so that it never waits for the lock of another group.
fn cargo(arguments: &str) -> std::process::Command {
    let mut command = command::cargo(arguments);
    command.env("CARGO_TARGET_DIR", target_dir().join("lint"));
    command
}
