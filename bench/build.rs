//! Tells the linker where `cargo xtask bench` has put Intel's crypto_mb.

fn main() {
    println!("cargo::rerun-if-env-changed=SECANT_BENCH_CRYPTO_MB");
    if let Ok(folder) = std::env::var("SECANT_BENCH_CRYPTO_MB") {
        println!("cargo::rustc-link-search=native={folder}");
    }
}
