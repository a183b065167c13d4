//! The groups that are `cargo test` with different features and back ends.
//!
//! Each set of features costs an optimised build of `secant-math`, and naming packages with `-p`
//! changes that set. So the runs pick targets by name wherever they can.

use crate::command::{Run, cargo};
use crate::{Result, python, tools};

const LIBRARIES: &str = "test -p secant-math -p secant";
const LIMB32: &str = "--features secant-math/limb32";
const CONFORMANCE: &str = "--features secant/hazmat --test conformance";

/// What `cargo test` leaves out. That runs the fastest back end, which is the last.
pub fn test() -> Result {
    let mut slower = backends();
    slower.retain(|&(_, is_supported)| is_supported);
    slower.pop();
    for (backend, _) in slower {
        cargo("test --test api")
            .env("SECANT_BACKEND", backend)
            .run()?;
    }
    cargo(&format!(
        "{LIBRARIES} --no-default-features --features max-640,binary"
    ))
    .run()
}

/// The build with `std` on 32-bit limbs.
pub fn limb32() -> Result {
    cargo(&format!("{LIBRARIES} {LIMB32}")).run()?;
    super::constant_time::check_narrow("std,limb32")
}

pub fn conformance() -> Result {
    cargo("test --test samples").run()?;
    on_each_backend(&format!("test {CONFORMANCE}"))?;
    // Emulated lanes stand in for real ones.
    if backends().contains(&("avx512", false)) {
        cargo(&format!(
            "{LIBRARIES} {CONFORMANCE} --features secant-math/audit"
        ))
        .env("SECANT_BACKEND", "avx512-emulated")
        .run()?;
    }
    cargo(&format!("{LIBRARIES} {CONFORMANCE} {LIMB32}")).run()
}

pub fn interop() -> Result {
    tools::OPENSSL.require()?;
    tools::PARI.require()?;
    on_each_backend("test --test openssl")?;
    cargo("test --test generate").run()?;
    key_formats()?;
    tools::GNUPG.require()?;
    cargo("test --test gnupg").run()?;
    ecies_peers()
}

fn key_formats() -> Result {
    tools::SSH_KEYGEN.require()?;
    cargo("test --test key_formats")
        .env("SECANT_PYTHON", python::interpreter()?)
        .run()
}

fn ecies_peers() -> Result {
    tools::JDK.require()?;
    tools::BOUNCY_CASTLE.require()?;
    tools::CRYPTO_PP.require()?;
    cargo("test --test ecies-peers")
        .env("SECANT_PYTHON", python::interpreter()?)
        .run()
}

fn on_each_backend(arguments: &str) -> Result {
    for (backend, is_supported) in backends() {
        if is_supported {
            cargo(arguments).env("SECANT_BACKEND", backend).run()?;
        } else {
            eprintln!("Not run on {backend}: this CPU lacks it.");
        }
    }
    Ok(())
}

/// Asks for the features that mark each back end. The library asks for all that it uses, so a
/// disagreement fails the tests and cannot skip them.
fn backends() -> Vec<(&'static str, bool)> {
    vec![
        ("portable", true),
        #[cfg(target_arch = "x86_64")]
        (
            "adx",
            is_x86_feature_detected!("adx") && is_x86_feature_detected!("avx2"),
        ),
        #[cfg(target_arch = "x86_64")]
        (
            "avx512",
            is_x86_feature_detected!("avx512ifma") && is_x86_feature_detected!("gfni"),
        ),
    ]
}
