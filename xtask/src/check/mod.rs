//! `cargo xtask check`: runs groups of checks and sums them up. `docs/testing.md` describes each.

mod aarch64;
mod c;
mod constant_time;
pub mod differential;
mod lint;
mod manual;
mod python;
mod release;
mod structure;
pub mod surface;
mod tests;

use std::time::Instant;

use crate::command::both;
use crate::{Result, devices};

type Group = (&'static str, fn() -> Result);

const BY_DEFAULT: &[Group] = &[
    ("test", tests::test),
    ("conformance", tests::conformance),
    ("interop", tests::interop),
    ("lint", lint::check),
    ("structure", structure::check),
    ("surface", surface::check),
    ("manual", manual::check),
    ("constant-time", constant_time::check),
    ("firmware", devices::check),
    ("c", c::check),
    ("python", python::check),
];

/// Each of these takes minutes, for a build of its own.
const ONLY_BY_NAME: &[Group] = &[
    ("aarch64", aarch64::check),
    ("dispatch", differential::dispatch),
    ("emulated", tests::emulated),
    ("firmware-all", devices::check_all),
    ("limb32", tests::limb32),
    ("miri", tests::miri),
    ("python-release", python::release),
    ("release", release::check),
];

/// Most steps keep only one core busy, so these groups run beside the others.
const FIRST_TRACK: [&str; 8] = [
    "test",
    "conformance",
    "interop",
    "lint",
    "structure",
    "surface",
    "manual",
    "firmware",
];

const WITHOUT_VECTORS: &str = "--without-vectors";

pub fn run(arguments: &[&str]) -> Result {
    let groups = select(arguments)?.into_iter();
    let (first, second): (Vec<_>, Vec<_>) =
        groups.partition(|group| FIRST_TRACK.contains(&group.0));
    let (mut outcomes, mut others) = (Vec::new(), Vec::new());
    let in_turn = |groups: Vec<Group>, outcomes: &mut Vec<_>| {
        outcomes.extend(
            groups
                .into_iter()
                .map(|group| (group.0, run_group(group, arguments))),
        );
        Ok(())
    };
    both(
        || in_turn(first, &mut outcomes),
        || in_turn(second, &mut others),
    )?;
    outcomes.append(&mut others);

    eprintln!();
    for (name, outcome) in &outcomes {
        match outcome {
            Ok(summary) => eprintln!("{name:<14} {summary}"),
            Err(error) => eprintln!("{name:<14} FAILED: {error}"),
        }
    }
    let failed = outcomes.iter().filter(|(_, outcome)| outcome.is_err());
    match &failed.map(|(name, _)| *name).collect::<Vec<_>>()[..] {
        [] => Ok(()),
        names => Err(format!("failed: {}", names.join(", ")).into()),
    }
}

fn run_group((name, check): Group, arguments: &[&str]) -> Result<String> {
    if name == "conformance" && arguments.contains(&WITHOUT_VECTORS) {
        return Ok(format!("left out by {WITHOUT_VECTORS}"));
    }
    eprintln!("\n== {name}");
    let began = Instant::now();
    check().map(|()| format!("passed in {} s", began.elapsed().as_secs()))
}

fn select(arguments: &[&str]) -> Result<Vec<Group>> {
    let (all, mut groups) = ([BY_DEFAULT, ONLY_BY_NAME].concat(), Vec::new());
    for &name in arguments.iter().filter(|&&name| name != WITHOUT_VECTORS) {
        let group = all.iter().copied().find(|group| group.0 == name);
        let names = Vec::from_iter(all.iter().map(|group| group.0)).join(", ");
        groups.push(group.ok_or(format!("no group is named {name:?}; there are {names}"))?);
    }
    if groups.is_empty() {
        groups.extend(BY_DEFAULT);
    }
    Ok(groups)
}
