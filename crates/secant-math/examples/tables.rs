//! Rewrites the files in `tables/`. `cargo xtask tables` runs this.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tables/p256.bin");
    fs::write(&path, secant_math::engine::p256::generate_table())?;
    println!("wrote {}", path.display());
    Ok(())
}
