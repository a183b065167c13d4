//! Rewrites `secant-math/tables/combs.bin`, which only a build for devices can compute.
//! `cargo xtask tables` runs this.

use secant_engine::{TableRoom, named, tables};

fn main() -> std::io::Result<()> {
    if TableRoom::LIMBS == 0 {
        return Err(std::io::Error::other(
            "this needs the features fast and limb32, without std",
        ));
    }
    let (mut file, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for domain in named::ALL.iter().filter(|each| seen.insert(each.tag())) {
        let mut room = TableRoom::new();
        let table = tables::fill_room_vartime(domain, &mut room);
        file.extend(domain.tag().to_le_bytes());
        file.extend((table.len() as u32).to_le_bytes());
        file.extend(table.iter().flat_map(|limb| limb.to_le_bytes()));
    }
    let path = concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/../secant-math/tables/combs.bin"
    );
    std::fs::write(path, file).map(|()| println!("wrote {path}"))
}
