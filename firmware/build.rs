//! Links the images with `link.ld`, and hands the bootloader its key.

use std::{env, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let target = env::var("TARGET")?;
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/link.ld");
    println!("cargo::rerun-if-changed=link.ld");
    println!("cargo::rustc-link-arg-bins=-T{script}");
    println!("cargo::rustc-check-cfg=cfg(cortex_m, arm7_thumb)");
    if target.starts_with("thumbv4t") {
        println!("cargo::rustc-cfg=arm7_thumb");
    } else if target.starts_with("thumb") {
        println!("cargo::rustc-cfg=cortex_m");
    }

    // What `secant key public --format c` prints.
    let header = env::var("VENDOR_KEY").unwrap_or("example_key.h".into());
    println!("cargo::rerun-if-env-changed=VENDOR_KEY");
    println!("cargo::rerun-if-changed={header}");
    let text = fs::read_to_string(&header).map_err(|error| format!("{header}: {error}"))?;
    let bytes = text.split(['{', '}']).nth(1);
    let bytes = bytes.ok_or(format!("{header} holds no C array"))?;
    let key = Path::new(&env::var("OUT_DIR")?).join("vendor_key.rs");
    Ok(fs::write(key, format!("[{bytes}]"))?)
}
