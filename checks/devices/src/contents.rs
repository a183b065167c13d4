//! What an image links.

use std::collections::BTreeSet;

use object::read::elf::ElfFile32;
use object::{Endianness, Object, ObjectSection, SectionKind};
use secant::Curve;

use crate::Result;
use crate::image::Image;

/// What to report, and the parts of function names that give it away.
const CODE: [(&str, &[&str]); 5] = [
    ("verification", &["ecdsa::verify"]),
    (
        "signing",
        &[
            "ecdsa::sign::",
            "equation::Signed",
            "SecretKey",
            "hedged",
            "rfc6979",
        ],
    ),
    (
        "allocator",
        &["__rust_alloc", "alloc::alloc", "GlobalAlloc"],
    ),
    ("panics", &["panic", "rust_begin_unwind"]),
    ("formatting", &["fmt::"]),
];

/// The names of the image's curves, and then its kinds of code.
pub fn of(image: &Image) -> Result<Vec<&'static str>> {
    let mut curves = Vec::new();
    for curve in Curve::all().filter(|curve| has_constants(&image.flash, curve)) {
        // A curve may have two names.
        if !curves.contains(&curve) {
            curves.push(curve);
        }
    }
    let functions = functions(image)?;
    let is_linked = |sign: &&str| functions.iter().any(|name| name.contains(sign));
    let code = CODE.iter().filter(|(_, signs)| signs.iter().any(is_linked));
    let curves = curves.iter().map(Curve::name);
    Ok(curves.chain(code.map(|(kind, _)| *kind)).collect())
}

/// Looks for the low 64 bits of n, in either byte order. Moduli would not do, as many end in the same
/// bits, and some generators are small numbers.
fn has_constants(flash: &[u8], curve: &Curve) -> bool {
    let order = curve.order();
    let tail = &order[order.len() - 8..];
    flash
        .windows(8)
        .any(|window| window == tail || window.iter().eq(tail.iter().rev()))
}

/// Every function with an instruction in the image. Most are inlined and have no symbol, so this
/// asks the debug information about each address.
fn functions(image: &Image) -> Result<BTreeSet<String>> {
    let file = std::fs::read(&image.path)?;
    let elf = ElfFile32::<Endianness>::parse(&*file)?;
    let debug = addr2line::Loader::new(&image.path)?;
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
