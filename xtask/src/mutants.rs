//! `cargo xtask mutants`: cargo-mutants on the code that decides what is accepted. Each mutant that
//! survives must stand in `checks/mutants.txt`, under its reason.

use std::fs;
use std::path::Path;

use crate::command::{Run, both, program, root, target_dir};
use crate::{Result, files};

const REASONS: &str = "checks/mutants.txt";

/// Some files of a package; and the targets and filters of the tests that are to catch their mutants.
type Pass = (&'static str, &'static str, &'static str);

const ENGINE_SINGLE: &str = "engine/{mod,ecdsa,nonce_point,scalar}.rs";
const ENGINE_BATCH: &str = "engine/batch/{claim,combination,judge,nonce_points,scalars,verify}.rs";
/// Of these two, only the functions that validate points.
const ENGINE_CURVES: &str = "engine/{binary,prime}.rs";
const VALIDATORS: &str = "is_on_curve|is_in_subgroup|is_killed_by|solve_for_y|right_side";

const KEYS_AND_ECDSA: &str =
    "{key/*,ecdh,ecdsa/*,batch/mod,batch/verify,format/point,format/signature}.rs";

/// The nearest tests catch most mutants quickly. Only the rest meet all the tests of the library.
const OF_MATH: [Pass; 3] = [
    (ENGINE_SINGLE, "--lib", "tiny nonce_point byte_strings"),
    (ENGINE_CURVES, "--lib", "tiny validate"),
    (ENGINE_BATCH, "--lib", "verdicts"),
];
const OF_LIBRARY: [Pass; 3] = [
    (KEYS_AND_ECDSA, "--test api", "signing formats hints stored"),
    ("ecies/*.rs", "--lib --test api", "ecies stored"),
    ("handshake/*.rs", "--test api", "handshake stored"),
];
const ALL_TESTS: &str = "--features secant/hazmat --lib --test api --test conformance";

pub fn run() -> Result {
    if program("cargo", "mutants --version").read().is_err() {
        return Err("this needs `cargo install cargo-mutants`".into());
    }
    let (mut survivors, mut others) = (Vec::new(), Vec::new());
    both(
        || mutate("secant-math", &OF_MATH).map(|found| survivors = found),
        || mutate("secant", &OF_LIBRARY).map(|found| others = found),
    )?;
    survivors.append(&mut others);
    compare(survivors)
}

/// The survivors in a clone of the last commit. What an earlier run caught is not tried again.
fn mutate(package: &str, passes: &[Pass]) -> Result<Vec<String>> {
    let clone = target_dir().join("mutants").join(package);
    if !clone.exists() {
        program("git", "clone --quiet .").arg(&clone).run()?;
    }
    for arguments in ["fetch --quiet origin HEAD", "reset --hard FETCH_HEAD"] {
        program("git", arguments).current_dir(&clone).run()?;
    }
    for &pass in passes {
        run_pass(&clone, package, package, pass)?;
    }
    let mut survivors = Vec::new();
    for &(sources, ..) in passes {
        survivors.extend(run_pass(
            &clone,
            package,
            "secant",
            (sources, ALL_TESTS, ""),
        )?);
    }
    Ok(survivors)
}

fn run_pass(
    clone: &Path,
    package: &str,
    tested: &str,
    (sources, targets, filters): Pass,
) -> Result<Vec<String>> {
    let vectors = std::env::var_os("SECANT_VECTORS");
    let vectors = root().join(vectors.unwrap_or("../shared/vectors".into()));
    let status = program(
        "cargo",
        "mutants --in-place --iterate --no-shuffle --profile mutants",
    )
    .args([
        "--timeout-multiplier",
        "3",
        "-p",
        package,
        "--test-package",
        tested,
    ])
    .args(["--file", &format!("crates/{package}/src/{sources}")])
    .args([
        "--re",
        if sources == ENGINE_CURVES {
            VALIDATORS
        } else {
            "."
        },
    ])
    .args(targets.split(' ').map(|word| format!("--cargo-arg={word}")))
    .args(["--", "--", "-Zunstable-options", "--fail-fast"])
    .args(filters.split_whitespace())
    .env("RUSTC_BOOTSTRAP", "1")
    .env("SECANT_VECTORS", vectors)
    .env_remove("CARGO_TARGET_DIR")
    .env_remove("CARGO_INCREMENTAL")
    .current_dir(clone)
    .status()?;
    // 2 stands for survivors, and 3 for tests that never end, which catch their mutant too.
    if !matches!(status.code(), Some(0 | 2 | 3)) {
        return Err(format!("cargo-mutants failed on {sources} ({status})").into());
    }
    let missed = fs::read_to_string(clone.join("mutants.out/missed.txt"))?;
    Ok(missed.lines().filter_map(without_position).collect())
}

/// `crates/FILE:LINE:COLUMN: CHANGE` as `FILE: CHANGE`, which other edits leave alone.
fn without_position(mutant: &str) -> Option<String> {
    let (place, change) = mutant.trim_start_matches("crates/").split_once(": ")?;
    Some(format!("{}: {change}", place.split(':').next()?))
}

fn compare(mut survivors: Vec<String>) -> Result {
    let (reasons, count, mut faults) = (files::read(REASONS)?, survivors.len(), Vec::new());
    for listed in reasons.lines().filter(|line| line.starts_with("secant")) {
        match survivors.iter().position(|survivor| survivor == listed) {
            Some(index) => drop(survivors.remove(index)),
            None => faults.push(format!("no longer survives: {listed}")),
        }
    }
    faults.extend(
        survivors
            .iter()
            .map(|survivor| format!("needs a test or a reason: {survivor}")),
    );
    if !faults.is_empty() {
        return Err(format!("{REASONS} is out of date\n{}", faults.join("\n")).into());
    }
    println!("{count} mutants survive, each for a reason in {REASONS}.");
    Ok(())
}
