//! `cargo xtask check`: runs groups of checks and sums them up. `docs/testing.md` describes each.

mod aarch64;
mod c;
mod constant_time;
pub mod differential;
mod features;
mod hosts;
mod inlining;
mod javascript;
mod lint;
mod manual;
mod proofs;
mod python;
mod release;
mod spills;
mod structure;
pub mod surface;
mod tests;

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use crate::command::both;
use crate::{Result, devices, openssl};

type Group = (&'static str, fn() -> Result);

/// The longest first, so that no core waits at the end.
const BY_DEFAULT: &[Group] = &[
    ("constant-time", constant_time::check),
    ("lint", lint::check),
    ("test", tests::test),
    ("firmware", devices::check),
    ("interop", tests::interop),
    ("python", python::check),
    ("javascript", javascript::check),
    ("c", c::check),
    ("aarch64", aarch64::check),
    ("hosts", hosts::check),
    ("openssl", openssl::check),
    ("conformance", tests::conformance),
    ("dispatch", differential::dispatch),
    ("manual", manual::check),
    ("surface", surface::check),
    ("structure", structure::check),
];

/// Each of these takes minutes, for a build of its own.
const ONLY_BY_NAME: &[Group] = &[
    ("aarch64-all", aarch64::check_all),
    ("browser", javascript::browser),
    ("constant-time-all", constant_time::check_all),
    ("constant-time-openpgp", constant_time::check_openpgp),
    ("dependent", constant_time::check_dependent),
    ("dispatch-all", differential::dispatch_all),
    ("emulated", tests::emulated),
    ("firmware-all", devices::check_all),
    ("hosts-all", hosts::check_all),
    ("limb32", tests::limb32),
    ("limb32-all", tests::limb32_all),
    ("manual-all", release::check_manual),
    ("miri", tests::miri),
    ("openssl-long", openssl::check_long),
    ("openssl-newest", openssl::check_newest),
    ("proofs", proofs::check),
    ("python-release", python::release),
    ("release", release::check),
    ("test-all", tests::test_all),
];

const WITHOUT_VECTORS: &str = "--without-vectors";

pub fn run(arguments: &[&str]) -> Result {
    // Most steps keep only one core busy, so two groups run at a time.
    let (groups, next) = (select(arguments)?, AtomicUsize::new(0));
    let work = |outcomes: &mut Vec<_>| {
        while let Some(&group) = groups.get(next.fetch_add(1, Relaxed)) {
            outcomes.push((group.0, run_group(group, arguments)));
        }
        Ok(())
    };
    let (mut outcomes, mut others) = (Vec::new(), Vec::new());
    both(|| work(&mut outcomes), || work(&mut others))?;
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
