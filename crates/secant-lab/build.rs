//! Tells the lab whether its times mean anything.

fn main() {
    let profile = std::env::var("PROFILE").expect("Cargo sets it");
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=SECANT_LAB_PROFILE={profile}");
}
