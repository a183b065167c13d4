//! The groups that are `cargo test` with different features and back ends.

use crate::command::{Run, cargo};
use crate::{Result, tools};

pub fn test() -> Result {
    cargo("test").run()?;
    on_each_backend("test -p secant")?;
    cargo("test -p secant-math -p secant --features secant-math/limb32").run()?;
    cargo("test -p secant-math -p secant --no-default-features --features max-640").run()
}

pub fn conformance() -> Result {
    let test = "test -p secant --features hazmat --test conformance";
    on_each_backend(test)?;
    cargo(&format!("{test} --features secant-math/audit"))
        .env("SECANT_BACKEND", "avx512-emulated")
        .run()?;
    cargo(&format!("{test} --features secant-math/limb32")).run()
}

pub fn interop() -> Result {
    tools::OPENSSL.require()?;
    on_each_backend("test -p secant-cli --test openssl")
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
