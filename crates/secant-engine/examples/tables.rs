//! Rewrites the files in `secant-math/tables`. `cargo xtask tables` runs this.

use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    for (name, contents) in secant_engine::tables::files() {
        let path = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../secant-math/tables")
            .join(name);
        fs::write(&path, contents)?;
        println!("wrote {}", path.display());
    }
    Ok(())
}
