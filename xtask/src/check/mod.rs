//! `cargo xtask check`: runs groups of checks and sums them up. `docs/testing.md` describes each.

mod constant_time;
mod firmware;
mod lint;
mod tests;

use std::time::Instant;

use crate::Result;

type Group = (&'static str, fn() -> Result);

const GROUPS: [Group; 6] = [
    ("test", tests::test),
    ("lint", lint::check),
    ("conformance", tests::conformance),
    ("interop", tests::interop),
    ("constant-time", constant_time::check),
    ("firmware", firmware::check),
];

const WITHOUT_VECTORS: &str = "--without-vectors";

pub fn run(arguments: &[&str]) -> Result {
    let mut summary = Vec::new();
    let mut failed = Vec::new();
    for (name, check) in select(arguments)? {
        if name == "conformance" && arguments.contains(&WITHOUT_VECTORS) {
            summary.push(format!("{name:<14} left out by {WITHOUT_VECTORS}"));
            continue;
        }
        eprintln!("\n== {name}");
        let began = Instant::now();
        let result = check();
        let seconds = began.elapsed().as_secs();
        summary.push(match result {
            Ok(()) => format!("{name:<14} passed in {seconds} s"),
            Err(error) => {
                failed.push(name);
                format!("{name:<14} FAILED: {error}")
            }
        });
    }
    eprintln!("\n{}", summary.join("\n"));
    if failed.is_empty() {
        Ok(())
    } else {
        Err(format!("failed: {}", failed.join(", ")).into())
    }
}

fn select(arguments: &[&str]) -> Result<Vec<Group>> {
    let mut groups = Vec::new();
    for &name in arguments.iter().filter(|&&name| name != WITHOUT_VECTORS) {
        let group = GROUPS.into_iter().find(|group| group.0 == name);
        let names = GROUPS.map(|group| group.0).join(", ");
        groups.push(group.ok_or(format!("no group is named {name:?}; there are {names}"))?);
    }
    Ok(if groups.is_empty() {
        GROUPS.to_vec()
    } else {
        groups
    })
}
