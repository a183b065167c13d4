//! Looks for what a call leaves on the stack and in the vector registers.
//!
//! Each operation runs with two secrets, and is given the same public values both times. So whatever differs afterwards comes
//! from a secret, be it a copy, a Montgomery form or the state of a hash.

pub mod depths;
mod snapshot;

use secant_engine::Backend;
use secant_math::arch::leak_if_planted;
use secant_math::audit;

use self::snapshot::{Film, Snapshot};
pub use self::snapshot::{after, before};
use crate::operation::{Operation, Setting};
use crate::secret::Secret;
use crate::{Result, arena, replay, switch_to};

pub fn check(backend: Backend, settings: &[Setting]) -> Result<()> {
    // SAFETY: the caller has found that the processor runs it.
    unsafe { switch_to(backend, false)? };
    audit::ON_PUBLIC.get_or_init(|| replay::on_public);
    let film = &mut Film::new();
    let (name, mut wrong, mut calls) = (backend.name(), String::new(), 0);
    for setting in settings {
        for tables in [false, true] {
            audit::use_tables(tables);
            for operation in setting.operations_to_scan(tables) {
                for (one, other) in both_runs(film, setting, operation)? {
                    calls += 1;
                    if let Some(residue) = one.residue(&other) {
                        let place = setting.describe(operation, tables);
                        wrong += &format!("\n  {place}: {} leaves {residue}", one.call);
                    }
                }
            }
        }
    }
    if !wrong.is_empty() {
        return Err(format!("{name}: secrets stay behind{wrong}").into());
    }
    check_that_it_can_fail(film, settings.first().ok_or("there are no curves")?)?;
    let curves = settings.len();
    println!(
        "{name}, scanned: {calls} calls on {curves} curves leave nothing, and run in the mode for secrets"
    );
    Ok(())
}

fn check_that_it_can_fail(film: &mut Film, setting: &Setting) -> Result<()> {
    audit::keep_residue(true);
    let runs = both_runs(film, setting, Operation::Derive);
    audit::keep_residue(false);
    let found = Vec::from_iter(runs?.iter().filter_map(|(one, other)| one.residue(other)));
    if !(found.iter().any(|each| each.depth > 0) && found.iter().any(|each| each.in_registers)) {
        return Err("with wiping turned off, the scan misses the stack or the registers".into());
    }
    leak_if_planted(0);
    match audit::was_exposed() {
        true => Ok(()),
        false => Err("the mode for secrets stays on after an operation".into()),
    }
}

/// What each call of `operation` leaves, for one secret and for another.
fn both_runs(
    film: &mut Film,
    setting: &Setting,
    operation: Operation,
) -> Result<Vec<(Snapshot, Snapshot)>> {
    let [first, second] = [1, 2].map(|seed| Secret::seeded(&setting.curve, seed));
    // This builds the tables, which must not count as a difference.
    setting.run(operation, &mut { first })?;
    replay::record(|| setting.run(operation, &mut { first }))?;
    audit::was_exposed();
    let mut runs = Vec::new();
    for mut secret in [first, second] {
        let mut outcome = Ok(());
        let work = || setting.run(operation, &mut secret).map(drop);
        // SAFETY: the tables are built, no output owns memory, and the snapshots have their room already.
        let run = || outcome = unsafe { arena::within(work) };
        runs.push(replay::play(|| film.shoot(run)));
        outcome?;
    }
    if audit::was_exposed() {
        let name = &setting.name;
        return Err(format!("{operation:?} on {name} recodes outside the mode for secrets").into());
    }
    let (others, ones) = (runs.remove(1), runs.remove(0));
    match !ones.is_empty() && ones.len() == others.len() {
        true => Ok(ones.into_iter().zip(others).collect()),
        false => Err(format!("{operation:?} makes no calls, or not the same ones").into()),
    }
}
