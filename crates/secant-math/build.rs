//! Names conditions that the source tests in many places.

use std::env;

fn main() {
    let is = |name: &str, value: &str| env::var(name).is_ok_and(|found| found == value);
    let limb64 = is("CARGO_CFG_TARGET_POINTER_WIDTH", "64") && !is("CARGO_FEATURE_LIMB32", "1");
    let x86_backends =
        limb64 && is("CARGO_CFG_TARGET_ARCH", "x86_64") && is("CARGO_FEATURE_STD", "1");
    // Without optimisation, inlining whole formulas gives stack frames of megabytes.
    let unoptimized = is("OPT_LEVEL", "0");

    println!("cargo::rerun-if-changed=build.rs");
    for (name, holds) in [
        ("limb64", limb64),
        ("x86_backends", x86_backends),
        ("unoptimized", unoptimized),
    ] {
        println!("cargo::rustc-check-cfg=cfg({name})");
        if holds {
            println!("cargo::rustc-cfg={name}");
        }
    }
}
