//! Rewrites `tables/combs.bin`, which only a build for devices can compute. `cargo xtask tables`
//! runs this.

#[cfg(stored_combs)]
fn main() -> std::io::Result<()> {
    use secant_math::engine::{combs, curves};

    let (mut file, mut seen) = (Vec::new(), std::collections::HashSet::new());
    for domain in curves::ALL.iter().filter(|each| seen.insert(each.tag())) {
        let mut table = vec![0; combs::len(domain)];
        combs::fill_vartime(domain, &mut table);
        file.extend(domain.tag().to_le_bytes());
        file.extend((table.len() as u32).to_le_bytes());
        file.extend(table.iter().flat_map(|limb| limb.to_le_bytes()));
    }
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tables/combs.bin");
    std::fs::write(path, file).map(|()| println!("wrote {path}"))
}

#[cfg(not(stored_combs))]
fn main() -> Result<(), &'static str> {
    Err("this needs the features fast and limb32, without std")
}
