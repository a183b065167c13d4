//! `secant-image ELF` prints the image's flash size, then one line each for the curves, the
//! verifying and signing code and the allocator that it holds.

use std::collections::BTreeSet;

use object::read::elf::ElfFile32;
use object::{Endianness, Object, ObjectSection, ObjectSegment, SectionKind};
use secant::Curve;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What to report, and the parts of function names that give it away.
const CODE: [(&str, &[&str]); 3] = [
    ("verification", &["ecdsa::verify"]),
    (
        "signing",
        &[
            "ecdsa::sign::",
            "engine::ecdsa::sign",
            "SecretKey",
            "hedged",
            "rfc6979",
        ],
    ),
    (
        "allocator",
        &["__rust_alloc", "alloc::alloc", "GlobalAlloc"],
    ),
];

fn main() -> Result<()> {
    let path = std::env::args().nth(1).ok_or("usage: secant-image ELF")?;
    let file = std::fs::read(&path)?;
    let elf = ElfFile32::<Endianness>::parse(&*file)?;
    let mut flash = Vec::new();
    for segment in elf.segments() {
        flash.extend(segment.data()?);
    }
    println!("{} bytes of flash", flash.len());
    let mut curves = Vec::new();
    for curve in Curve::all().filter(|curve| has_constants(&flash, curve)) {
        // A curve may have two names.
        if !curves.contains(&curve) {
            println!("{curve}");
            curves.push(curve);
        }
    }
    let functions = functions(&path, &elf)?;
    for (finding, signs) in CODE {
        if functions
            .iter()
            .any(|name| signs.iter().any(|sign| name.contains(sign)))
        {
            println!("{finding}");
        }
    }
    Ok(())
}

/// Looks for the low 64 bits of n and of G's y, in either byte order. Moduli would not do: many
/// end in the same bits.
fn has_constants(flash: &[u8], curve: &Curve) -> bool {
    [curve.order(), curve.generator()].iter().any(|constant| {
        let tail = &constant[constant.len() - 8..];
        flash
            .windows(8)
            .any(|window| window == tail || window.iter().eq(tail.iter().rev()))
    })
}

/// Every function with an instruction in the image. Most are inlined and have no symbol, so this
/// asks the debug information about each address.
fn functions(path: &str, elf: &ElfFile32<Endianness>) -> Result<BTreeSet<String>> {
    let debug = addr2line::Loader::new(path)?;
    let mut names = BTreeSet::new();
    for section in elf
        .sections()
        .filter(|section| section.kind() == SectionKind::Text)
    {
        for address in (section.address()..section.address() + section.size()).step_by(2) {
            let mut frames = debug.find_frames(address)?;
            while let Some(frame) = frames.next()? {
                if let Some(function) = frame.function {
                    names.insert(function.demangle()?.into_owned());
                }
            }
        }
    }
    Ok(names)
}
