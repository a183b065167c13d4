//! Runs the library's lane fields and their formulas on intervals.
//!
//! Each claim takes any inputs within the bounds that the library states. It shows that the result is within the bounds
//! that the next operation takes, and is the right element or point. An argument keeps the fields whose names have it.

mod columns;
mod curve;
mod eight;
mod field;
mod four;
mod primes;

use std::collections::BTreeSet;
use std::process::ExitCode;

use num_bigint::BigInt;
use secant_math::curve::named;
use secant_math::field::prime::{lanes::shapes as wide, quad::shapes as narrow};
use secant_math::group::Coefficient::{self, MinusThree, Zero};
use secant_math::group::spread::{ThreeLevels, TwoLevels};
use secant_proofs::intervals::{Fault, Refusal, Trial};

use crate::field::Judge;

const EVERY_A: &[Coefficient<()>] = &[MinusThree, Zero, Coefficient::Any(())];
/// The bits of the shortest prime that is tried, and of the longest that a curve may have.
const BITS: [u64; 2] = [64, 640];
/// The examples in which a planted fault must show.
const EXAMPLES: u32 = 100;

/// A field that a back end compiles.
struct Field {
    name: String,
    primes: BTreeSet<BigInt>,
    claims: fn(&BigInt, Judge),
}

/// Fails unless a back end has the fields that are listed here.
fn require_in(source: &str, sizes: &str) {
    assert!(
        source.contains(&format!("by_size!({sizes})")),
        "a back end has other sizes than {sizes}"
    );
    assert_eq!(
        source.matches("\n            Tuning::").count(),
        6,
        "a back end has other shapes"
    );
}

fn fields() -> Vec<Field> {
    let mut fields = Vec::new();
    let mut add = |name: &str, primes, claims| {
        fields.push(Field {
            name: name.into(),
            primes,
            claims,
        })
    };
    macro_rules! shaped {
        ($($curve:ident, $domain:ident, $a:ident, $eight:literal, $four:expr;)*) => {$(
            let prime = || BTreeSet::from([primes::of_curve(&named::$domain)]);
            add(concat!("avx512 ", stringify!($curve)), prime(), |p, judge| {
                eight::field::<wide::$curve, $eight>(p, &[$a], judge);
                eight::formulas::<wide::$curve, TwoLevels<{ matches!($a, Coefficient::<()>::MinusThree) }>, $eight>(p, judge);
            });
            add(concat!("avx2 ", stringify!($curve)), prime(), $four);
        )*};
    }
    // A shape, its curve and its a; its limbs on eight lanes; and its claims on four.
    shaped! {
        P224, P224, MinusThree, 5, |p, judge| four::integers::<narrow::P224, 8, false>(p, &[MinusThree], judge);
        P256, P256, MinusThree, 5, |p, judge| four::integers::<narrow::P256, 9, false>(p, &[MinusThree], judge);
        P384, P384, MinusThree, 8, |p, judge| four::integers::<narrow::P384, 14, true>(p, &[MinusThree], judge);
        P521, P521, MinusThree, 11, four::mersenne;
        Secp256k1, SECP256K1, Zero, 5, |p, judge| four::integers::<narrow::Secp256k1, 9, false>(p, &[Zero], judge);
    }
    add(
        "avx2 floats P384",
        [primes::of_curve(&named::P384)].into(),
        |p, judge| four::floats(narrow::P384, p, judge),
    );
    add(
        "avx2 floats P521",
        [primes::of_curve(&named::P521)].into(),
        |p, judge| four::floats(narrow::P521, p, judge),
    );

    let source = include_str!("../../../../../crates/backends/wasm/src/lib.rs");
    let shapes = source.split("PackedField::<v128>::new::<").skip(1);
    assert!(
        shapes
            .map(|rest| rest.split('>').next())
            .eq(["P256", "Secp256k1"].map(Some)),
        "WebAssembly has other lane fields"
    );
    add(
        "wasm P256",
        [primes::of_curve(&named::P256)].into(),
        |p, judge| four::in_pairs::<narrow::P256>(p, MinusThree, judge),
    );
    add(
        "wasm Secp256k1",
        [primes::of_curve(&named::SECP256K1)].into(),
        |p, judge| four::in_pairs::<narrow::Secp256k1>(p, Zero, judge),
    );

    macro_rules! by_size {
        ($backend:literal, $source:literal, [$($len:literal)*], $room:expr, $radix:expr, $claims:expr) => {
            require_in(include_str!(concat!("../../../../../crates/backends/", $source, "/src/lib.rs")), stringify!($($len)*));
            let mut least = BITS[0];
            $({
                const N: usize = $len;
                let most = BITS[1].min(N as u64 * u64::from($radix) - $room as u64);
                let shortest = std::mem::replace(&mut least, most + 1);
                add(&format!("{} {N} limbs", $backend), primes::of_size(shortest..=most, $radix), $claims);
            })*
        };
    }
    by_size!("avx512", "avx512", [4 5 6 8 11 13], wide::ROOM, 52u32, |p, judge| {
        eight::field::<wide::Any, N>(p, EVERY_A, judge);
        eight::formulas::<wide::Any, TwoLevels<true>, N>(p, judge);
        eight::formulas::<wide::Any, ThreeLevels, N>(p, judge);
    });
    by_size!("avx2", "adx", [7 9 12 14 19 24], narrow::ROOM, <narrow::Any as narrow::QuadShape<N>>::BITS, |p, judge| {
        four::integers::<narrow::Any, N, false>(p, EVERY_A, judge);
    });
    fields
}

/// The faults to plant in a claim that has so many subtractions.
fn faults(field: &str, claim: &str, subtractions: usize) -> Vec<Fault> {
    let sign = Fault::WrongSign(subtractions);
    match (field, claim) {
        (
            "avx512 P256" | "avx2 P256" | "avx2 Secp256k1" | "wasm P256" | "wasm Secp256k1",
            "Jacobian doubling",
        ) => {
            vec![Fault::WideLimbs, sign]
        }
        ("avx512 P384", "spread doubling") => vec![Fault::WideValues],
        ("avx2 floats P384" | "avx2 floats P521", "(a − b)·c − Σ") => vec![Fault::WideLimbs],
        ("avx2 floats P384" | "avx2 floats P521" | "avx2 P521", "Jacobian doubling") => vec![sign],
        _ => Vec::new(),
    }
}

/// The proof must fail, and an example must give a wrong value with the fault and the right one without.
fn refute(p: &BigInt, claim: &dyn Fn(), fault: Fault) -> Result<(), String> {
    let run = |example, fault| Trial { example, fault }.run(p, claim);
    if run(None, Some(fault)).is_ok() {
        return Err(format!("it is proved with {fault:?}"));
    }
    let is_wrong = |&seed: &u32| run(Some(seed), Some(fault)) == Err(Refusal::WrongValue);
    let seed = (0..EXAMPLES)
        .find(is_wrong)
        .ok_or(format!("no example shows {fault:?}"))?;
    run(Some(seed), None)
        .map(drop)
        .map_err(|cause| format!("an example fails: {cause:?}"))
}

fn check() -> ExitCode {
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let fields = Vec::from_iter(
        fields()
            .into_iter()
            .filter(|field| field.name.contains(&wanted)),
    );
    let (mut proved, mut refuted, mut failed) = (0, 0, 0);
    for Field {
        name: field,
        primes,
        claims,
    } in &fields
    {
        for p in primes {
            claims(p, &mut |name, claim| {
                let mut tally = |count: &mut usize, outcome: Result<(), String>| match outcome {
                    Ok(()) => *count += 1,
                    Err(cause) => {
                        eprintln!("{field}, {name}: {cause}, modulo {p:#x}");
                        failed += 1;
                    }
                };
                let outcome = Trial::default().run(p, claim);
                for fault in outcome
                    .iter()
                    .flat_map(|&subtractions| faults(field, name, subtractions))
                {
                    tally(&mut refuted, refute(p, claim, fault));
                }
                tally(
                    &mut proved,
                    outcome.map(drop).map_err(|cause| format!("{cause:?}")),
                );
            });
        }
    }
    let moduli: usize = fields.iter().map(|field| field.primes.len()).sum();
    println!(
        "{proved} claims on {} lane fields with {moduli} moduli are proved; {refuted} planted faults are refuted",
        fields.len()
    );
    ExitCode::from(u8::from(
        failed > 0 || proved == 0 || (refuted == 0 && wanted.is_empty()),
    ))
}

fn main() -> ExitCode {
    // Formulas are inlined whole, and this program is built without optimisation.
    let thread = std::thread::Builder::new().stack_size(1 << 28).spawn(check);
    thread
        .expect("a thread")
        .join()
        .unwrap_or(ExitCode::FAILURE)
}
