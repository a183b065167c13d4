//! `cargo xtask fuzz`: runs the targets of `fuzz/` side by side.

use std::{fs, process::Command};

use crate::command::{Run, program, root, target_dir};
use crate::{Result, tools};

const TARGETS: [&str; 7] = [
    "der",
    "encrypted",
    "jwk",
    "protocols",
    "signature",
    "ssh",
    "text",
];
const DEFAULT_SECONDS: u32 = 600;

pub fn run(arguments: &[&str]) -> Result {
    let (seconds, targets) = match arguments.first().map(|first| first.parse()) {
        Some(Ok(seconds)) => (seconds, &arguments[1..]),
        _ => (DEFAULT_SECONDS, arguments),
    };
    if let Some(unknown) = targets.iter().find(|name| !TARGETS.contains(name)) {
        return Err(format!(
            "no target is named {unknown:?}; there are {}",
            TARGETS.join(", ")
        )
        .into());
    }
    tools::OPENSSL.require()?;
    tools::SSH_KEYGEN.require()?;
    if program("cargo", "+nightly fuzz --version").read().is_err() {
        return Err(
            "this needs `rustup toolchain install nightly` and `cargo install cargo-fuzz`".into(),
        );
    }
    program("bash", "fuzz/make-seeds.sh").run()?;
    cargo_fuzz("build").run()?;

    let mut running = Vec::new();
    for &target in if targets.is_empty() {
        &TARGETS
    } else {
        targets
    } {
        let log = root().join(format!("fuzz/corpus/{target}.log"));
        let child = cargo_fuzz("run")
            .args([
                target,
                "--",
                "-max_len=4096",
                "-timeout=60",
                "-print_final_stats=1",
            ])
            .arg(format!("-max_total_time={seconds}"))
            .stderr(fs::File::create(&log)?)
            .spawn()?;
        running.push((target, log, child));
    }
    let mut failed = Vec::new();
    for (target, log, mut child) in running {
        let is_clean = child.wait()?.success();
        let text = String::from_utf8_lossy(&fs::read(&log)?).into_owned();
        match text.lines().find(|line| line.starts_with("Done ")) {
            Some(summary) if is_clean => println!("{target:<10} {summary}"),
            _ => failed.push(log.display().to_string()),
        }
    }
    match failed[..] {
        [] => Ok(()),
        _ => Err(format!("see {}", failed.join(", ")).into()),
    }
}

/// The parsers forbid `unsafe`, so a sanitizer would only slow them. Debug assertions stay on.
fn cargo_fuzz(subcommand: &str) -> Command {
    let mut command = program(
        "cargo",
        &format!("+nightly fuzz {subcommand} --sanitizer none --codegen-units 16"),
    );
    command.env("CARGO_TARGET_DIR", target_dir().join("fuzz"));
    command
}
