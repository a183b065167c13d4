//! Links the peers with the memory map of the firmware.

fn main() {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../../firmware/link.ld");
    println!("cargo::rerun-if-changed={script}");
    println!("cargo::rustc-link-arg-bins=-T{script}");
    println!("cargo::rustc-link-arg-bins=--defsym=RAM_SIZE=64K");
}
