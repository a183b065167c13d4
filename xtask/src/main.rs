//! The project's own commands.

mod archive;
mod arm64;
mod bench;
mod c;
mod chart;
mod check;
mod command;
mod devices;
mod files;
mod fuzz;
mod mutants;
mod npm;
mod openssl;
mod python;
mod tools;
mod wheel;

use std::process::ExitCode;

use command::{Run, cargo};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

const USAGE: &str = "\
Usage:
  cargo xtask check [GROUP…] [--without-vectors]
      Groups: test, conformance, interop, lint, structure, surface, manual, constant-time,
      firmware, c, python, javascript, openssl, aarch64, hosts and dispatch by default; aarch64-all, browser,
      constant-time-all, dependent, dispatch-all, emulated, firmware-all, limb32, limb32-all, miri, openssl-long,
      openssl-newest, proofs, python-release, release and test-all by name.
      --without-vectors leaves out conformance, for a clone that lacks the public test vectors.
  cargo xtask bench [--dependent] [FILTER]
      Secant beside its peers. FILTER has parts of CURVE/OPERATION, with commas between:
      P-256, verify, K-283/derive,B-283/derive. --dependent builds with Cargo's default release profile.
  cargo xtask bench-arm64 [CURVE]
      Counts instructions on AArch64 under QEMU, beside AWS-LC and libsecp256k1.
  cargo xtask bench-certificates
      `secant cert verify` beside `openssl verify`, on 10,000 leaves and on ten times as many.
  cargo xtask bench-npm
      The npm package beside noble-curves and tiny-secp256k1; its batches, size and start-up.
  cargo xtask bench-openssl
      `openssl speed` and nginx with the provider and without, and the time that it adds.
  cargo xtask bench-python [WHEEL]
      The Python package beside its peers and beside Rust: a release build, or else WHEEL.
  cargo xtask bench-tables [ROWS]
      `secant batch verify` and `verify_table` beside the library's batch, and their memory on so many rows.
  cargo xtask build-c FILE [TARGET [FEATURES]]
      Builds the static C library as FILE: for firmware on a Rust target, with commas between
      any features, or else for this machine.
  cargo xtask chart FILE
      Draws the README's chart from the saved output of a whole `cargo xtask bench`.
  cargo xtask devices [FILTER]
      Flash, stack, instructions and estimated cycles on emulated cores. FILTER has parts of
      LANGUAGE/CORE/PROFILE/CURVE/OPERATION, with commas between: C/, Cortex-M4/fast, K-163/sign.
  cargo xtask differential [SEED]
      A million cases against OpenSSL and schoolbook arithmetic, on every curve and back end.
  cargo xtask differential-schemes [SEED]
      BIP340, recovery, SM2, ECMQV and long sums against the benchmark's peers, on every back end.
  cargo xtask fuzz [SECONDS] [TARGET…]
      Fuzzes each target for so long, a minute by default. docs/testing.md lists them; all by default.
  cargo xtask fuzz-arrow [SECONDS]
      The same for the Python package's reader of Arrow.
  cargo xtask header
      Regenerates the C header.
  cargo xtask install-c PREFIX
      Builds the C libraries, and installs them with their header and pkg-config file.
  cargo xtask mutants
      Mutates key validation, ECDSA, batch verification, ECIES and the handshake, in the last commit.
  cargo xtask npm
      Packs the npm package into target/npm.
  cargo xtask surface
      Adds what is new in the public interfaces to their snapshots.
  cargo xtask tables
      Regenerates the precomputed tables.";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let result = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["help"] | [.., "--help" | "-h"] => {
            println!("{USAGE}");
            Ok(())
        }
        ["check", ref rest @ ..] => check::run(rest),
        ["bench", "--dependent"] => bench::run("", "dependent"),
        ["bench", "--dependent", filter] => bench::run(filter, "dependent"),
        ["bench"] => bench::run("", "release"),
        ["bench", filter] => bench::run(filter, "release"),
        ["bench-arm64"] => arm64::bench(""),
        ["bench-arm64", filter] => arm64::bench(filter),
        ["bench-certificates"] => bench::certificates(),
        ["bench-npm"] => npm::bench(),
        ["bench-openssl"] => openssl::bench::run(),
        ["bench-python"] => wheel::bench(None),
        ["bench-python", file] => wheel::bench(Some(file)),
        ["bench-tables", ref rest @ ..] => wheel::bench_tables(rest),
        ["build-c", file] => archive::build(file.as_ref(), None, ""),
        ["build-c", file, target] => archive::build(file.as_ref(), Some(target), ""),
        ["build-c", file, target, features] => {
            archive::build(file.as_ref(), Some(target), features)
        }
        ["chart", file] => chart::draw(file),
        ["devices"] => devices::table(""),
        ["devices", filter] => devices::table(filter),
        ["differential-schemes"] => bench::compare_schemes("1"),
        ["differential-schemes", seed] => bench::compare_schemes(seed),
        ["differential"] => check::differential::long("1"),
        ["differential", seed] => check::differential::long(seed),
        ["fuzz", ref rest @ ..] => fuzz::run(rest),
        ["fuzz-arrow"] => wheel::fuzz_arrow("60"),
        ["fuzz-arrow", seconds] => wheel::fuzz_arrow(seconds),
        ["header"] => c::write_header(),
        ["install-c", prefix] => c::build_and_install(prefix),
        ["mutants"] => mutants::run(),
        ["npm"] => npm::pack().map(drop),
        ["surface"] => check::surface::extend(),
        ["tables"] => write_tables(),
        _ => Err(format!("unknown command\n\n{USAGE}").into()),
    };
    if let Err(error) = &result {
        eprintln!("error: {error}");
    }
    ExitCode::from(u8::from(result.is_err()))
}

fn write_tables() -> Result {
    let example = "run --release -p secant-engine --example";
    cargo(&format!("{example} tables")).run()?;
    cargo(&format!("{example} combs --no-default-features"))
        .args(["--features", "fast,limb32,binary,max-640"])
        .run()
}
