//! Prints the stack that each kind of multiplication takes, beside what its back end states, and the time that wiping costs.

use std::hint::black_box;
use std::time::Instant;

use secant::{SecretKey, bip340, sm2};
use secant_engine::{self as engine, Backend, Int, columns::Planner};
use secant_math::audit;

use super::snapshot::Film;
use crate::bytes::DIGEST;
use crate::operation::Setting;
use crate::secret::Secret;
use crate::{Result, seen};

pub fn print(backend: Backend, settings: &[Setting]) -> Result<()> {
    backend.select().map_err(|error| format!("{error:?}"))?;
    let kernels = backend.kernels().ok_or("it has no kernels")?;
    println!(
        "{}: bytes taken/stated (fixed, variable, most); % of the time (sign, derive, BIP340 or SM2)",
        backend.name()
    );
    let mut film = Film::new();
    for Setting { name, curve, .. } in settings {
        let (domain, k) = (curve.domain(), &Int::from_word(3));
        let (point, planner) = (domain.generator(), || Planner::new(domain));
        let mut taken = |tables: bool, work: &dyn Fn()| {
            audit::use_tables(tables);
            audit::keep_residue(true);
            work();
            film.shoot(|| seen!(work()))[0].depth()
        };
        let fixed = || {
            _ = black_box(engine::mul_base_and_invert(
                engine::Wipe::AT_ONCE,
                domain,
                k,
            ))
        };
        let variable = || _ = black_box(engine::mul(domain, k, point));
        let key = SecretKey::generate_with_rng(curve.clone(), &mut Secret::seeded(curve, 1))?;
        let columns = || {
            black_box(secant::batch::sign_digests([(&key, &DIGEST[..]); 9]).is_ok());
            black_box(planner().mul_to_x(&[(k, point); 9], false));
        };
        let of_point = taken(false, &variable).max(taken(true, &variable));
        let most = taken(false, &fixed).max(taken(true, &columns));
        let stated = kernels.depths(domain);
        let figures = [
            (taken(true, &fixed), stated.fixed),
            (of_point, stated.variable),
            (most, stated.most()),
        ];
        print!("{name:16}");
        figures
            .iter()
            .for_each(|(taken, stated)| print!(" {taken:6}/{stated:<6}"));

        let public = key.public_key();
        print_cost(&|| _ = black_box(key.sign_digest(&DIGEST)));
        print_cost(&|| _ = black_box(key.derive(&public)));
        if let Ok(key) = bip340::SigningKey::new(&key) {
            print_cost(&|| _ = black_box(key.sign(&DIGEST)));
        } else if name == "SM2" {
            let key = sm2::SigningKey::new(&key, b"")?;
            print_cost(&|| _ = black_box(key.sign(&DIGEST)));
        }
        println!();
    }
    Ok(())
}

/// Runs with and without wiping take turns, and the best of each counts.
fn print_cost(work: &dyn Fn()) {
    let (mut best, began) = ([f64::MAX; 2], Instant::now());
    while began.elapsed().as_millis() < 100 {
        for (best, is_kept) in best.iter_mut().zip([false, true]) {
            audit::keep_residue(is_kept);
            let start = Instant::now();
            (0..4).for_each(|_| work());
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    print!(" {:5.1}", 100.0 * (1.0 - best[1] / best[0]));
}
