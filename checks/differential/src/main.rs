//! Compares every operation, on every named curve and back end, with OpenSSL and with schoolbook
//! arithmetic. The arguments are the rounds for each of the two, a seed, and any names of curves.

mod compare;
#[allow(unsafe_code)]
mod openssl;
#[allow(dead_code)]
#[path = "../../../crates/secant/tests/api/random.rs"]
mod random;
mod reference;
mod round;

use rayon::prelude::*;
use secant::Curve;
use secant_engine::Backend;
use secant_math::oracle;

use compare::Comparison;
use openssl::OpenSsl;
use reference::{Reference, Schoolbook};

/// Enough rounds at a time for a batch to take its longest ways.
const CHUNK: u64 = 256;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let number = |place: usize| -> u64 {
        let parsed = arguments.get(place).and_then(|text| text.parse().ok());
        parsed.expect("usage: OPENSSL_ROUNDS SCHOOLBOOK_ROUNDS SEED [CURVE…]")
    };
    let (with_openssl, with_schoolbook, seed) = (number(0), number(1), number(2));
    let curves: Vec<Curve> = match &arguments[3..] {
        [] => Curve::all().collect(),
        names => (names.iter().map(|name| Curve::from_name(name).unwrap())).collect(),
    };
    // The emulated lanes are slow, so they run only where `SECANT_BACKEND` names them.
    let is_wanted =
        |each: &Backend| *each != Backend::EmulatedLanes || Backend::active() == Ok(*each);
    let backends = Vec::from_iter(Backend::supported().filter(is_wanted));
    let names: Vec<_> = backends.iter().map(|backend| backend.name()).collect();
    println!("Back ends: {}", names.join(", "));
    run::<OpenSsl>(&curves, &backends, with_openssl, seed);
    run::<Schoolbook>(&curves, &backends, with_schoolbook, !seed);
}

fn run<R: Reference>(curves: &[Curve], backends: &[Backend], rounds: u64, seed: u64) {
    let mut cases = 0;
    for start in (0..rounds).step_by(CHUNK as usize) {
        let numbers = start..rounds.min(start + CHUNK);
        let mut comparisons: Vec<_> = (curves.par_iter())
            .map(|curve| Comparison::<R>::new(curve, numbers.clone(), seed))
            .collect();
        // The choice of back end holds for the whole process.
        for &backend in backends {
            backend.select().unwrap();
            cases += (comparisons.par_iter_mut().map(Comparison::run)).sum::<u64>();
        }
    }
    let count = curves.len();
    println!("{cases} cases on {count} curves agree with {}", R::NAME);
}
