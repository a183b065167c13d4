//! `cargo xtask mutants`: cargo-mutants on the code that decides what is accepted. Each mutant that
//! survives must stand in `checks/mutants.txt`, under its reason.

use std::fs;
use std::path::Path;

use crate::command::{Run, both, program, root, target_dir};
use crate::{Result, files};

const REASONS: &str = "checks/mutants.txt";

/// Some files of a package, with the tests that are to catch their mutants.
struct Area {
    sources: &'static str,
    /// A pattern for the functions to mutate.
    functions: &'static str,
    /// Sets of tests, by parts of their names. Each meets only the mutants that those before it missed.
    tests: &'static [&'static str],
}

const IN_MATH: [Area; 1] = [Area {
    sources: "engine/model/{binary,operations,prime}.rs",
    functions: "is_on_curve|is_in_subgroup|is_killed_by|solve_for_y|right_side|has_x|ratio_is",
    tests: &["tiny validate", "ecdsa::tests"],
}];

const IN_ENGINE: [Area; 1] = [Area {
    sources: "{multiples,point,scalar,columns/combination,columns/decompress}.rs",
    functions: ".",
    tests: &["tiny terms byte_strings", "ecdsa::tests"],
}];

const IN_LIBRARY: [Area; 3] = [
    Area {
        sources: "{key/*,ecdh,ecdsa/*,ecdsa/batch/*,batch/mod,batch/verify,format/point,format/signature}.rs",
        functions: ".",
        tests: &[
            "signing:: formats:: hints:: stored:: rare_cases",
            "ecdsa::tests ecdsa::batch",
            "batches:: numbers:: smallest_and_largest rfc_6979 ecdsa::signing",
        ],
    },
    Area {
        sources: "ecies/*.rs",
        functions: ".",
        tests: &["ecies stored::"],
    },
    Area {
        sources: "handshake/*.rs",
        functions: ".",
        tests: &["handshake stored::"],
    },
];

pub fn run() -> Result {
    if program("cargo", "mutants --version").read().is_err() {
        return Err("this needs `cargo install cargo-mutants`".into());
    }
    let (mut survivors, mut others) = (Vec::new(), Vec::new());
    both(
        || {
            survivors = mutate("secant-math", &IN_MATH)?;
            survivors.extend(mutate("secant-engine", &IN_ENGINE)?);
            Ok(())
        },
        || mutate("secant", &IN_LIBRARY).map(|found| others = found),
    )?;
    survivors.append(&mut others);
    compare(survivors)
}

/// The survivors in a clone of the last commit. What an earlier run caught is not tried again.
fn mutate(package: &str, areas: &[Area]) -> Result<Vec<String>> {
    let clone = target_dir().join("mutants").join(package);
    if !clone.exists() {
        program("git", "clone --quiet .").arg(&clone).run()?;
    }
    for arguments in ["fetch --quiet origin HEAD", "reset --hard FETCH_HEAD"] {
        program("git", arguments).current_dir(&clone).run()?;
    }
    let mut survivors = Vec::new();
    for area in areas {
        let mut missed = Vec::new();
        for &names in area.tests {
            missed = missed_by(names, &clone, package, area)?;
        }
        survivors.append(&mut missed);
    }
    Ok(survivors)
}

fn missed_by(names: &str, clone: &Path, package: &str, area: &Area) -> Result<Vec<String>> {
    let sources = area.sources;
    let (tested, targets) = match package {
        "secant" => (
            "secant",
            "--features=hazmat --lib --test=api --test=conformance",
        ),
        _ => ("secant-engine,secant", "--lib"),
    };
    let vectors = std::env::var_os("SECANT_VECTORS");
    let vectors = root().join(vectors.unwrap_or("../shared/vectors".into()));
    let status = program(
        "cargo",
        "mutants --in-place --iterate --no-shuffle --profile mutants",
    )
    .args(["--timeout-multiplier", "3", "-p", package])
    .args(["--test-package", tested])
    .args(["--file", &format!("crates/{package}/src/{sources}")])
    .args(["--re", area.functions])
    .args(targets.split(' ').map(|word| format!("--cargo-arg={word}")))
    .args(["--", "--", "-Zunstable-options", "--fail-fast"])
    .args(names.split(' '))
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
    let list = |name| clone.join(format!("mutants.out/{name}.txt"));
    let [caught, endless, missed] =
        ["caught", "timeout", "missed"].map(|name| fs::read_to_string(list(name)));
    fs::write(list("caught"), caught? + &endless?)?;
    Ok(missed?.lines().filter_map(without_position).collect())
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
