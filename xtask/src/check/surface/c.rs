//! The constants and declarations of the C header.

use super::{Lines, on_one_line};
use crate::{Result, c::CRATE, files};

pub fn lines() -> Result<Lines> {
    let header = files::read(format!("{CRATE}/include/secant.h"))?;
    let (mut lines, mut declaration) = (Lines::new(), String::new());
    for line in header.lines().skip_while(|line| !line.starts_with('#')) {
        let line = line.split("//").flat_map(|code| code.split("/*")).next();
        match line.unwrap_or_default().trim() {
            line if line.starts_with("#define ") => drop(lines.insert(line.to_owned())),
            line if line.starts_with('#') || ["extern \"C\" {", "}"].contains(&line) => {}
            line => declaration = format!("{declaration} {line}"),
        }
        let is_closed = declaration.contains('{') == declaration.contains('}');
        if is_closed && declaration.ends_with(';') {
            lines.insert(on_one_line(&std::mem::take(&mut declaration)));
        }
    }
    Ok(lines)
}
