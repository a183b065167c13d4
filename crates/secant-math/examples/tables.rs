//! Rewrites the files in `tables/`. `cargo xtask tables` runs this.

use std::{fs, io, path::Path};

use secant_math::engine::{midpoints, p256};

fn main() -> io::Result<()> {
    for (name, contents) in [
        ("p256.bin", p256::generate_table()),
        ("midpoints.bin", midpoints::generate_file()),
    ] {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tables")
            .join(name);
        fs::write(&path, contents)?;
        println!("wrote {}", path.display());
    }
    Ok(())
}
