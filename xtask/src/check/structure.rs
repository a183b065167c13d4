//! Layers depend downward only, and `unsafe` stays in its places with its reason beside it.

use crate::command::{Run, cargo, root};
use crate::{Result, files};

/// The layers of `secant-math`, from the bottom.
const LAYERS: [&str; 6] = ["arch", "word", "field", "group", "multiply", "engine"];

/// The project's crates that each may depend on. The C interface takes the list of curves from
/// `secant-math`, and the Python package names it only to share a build with the tests.
const CRATES: [(&str, &[&str]); 7] = [
    ("secant-math", &[]),
    ("secant", &["secant-math"]),
    ("secant-cli", &["secant"]),
    ("secant-pgp", &["secant"]),
    ("secant-c", &["secant", "secant-math"]),
    ("secant-py", &["secant", "secant-math"]),
    ("secant-lab", &["secant", "secant-math"]),
];

const MAY_BE_UNSAFE: [&str; 3] = [
    "secant-math/src/arch/",
    "secant-c/src/",
    "secant-py/src/arrow/",
];

pub fn check() -> Result {
    cargo("test --quiet -p xtask").run()?;
    let (crates, mut faults) = (root().join("crates"), Vec::new());
    for path in files::find(&crates, "rs")? {
        let (text, name) = (files::read(crates.join(&path))?, path.to_string_lossy());
        faults.extend(upward_references(&name, &text));
        faults.extend(stray_unsafe(&name, &text));
    }
    for entry in std::fs::read_dir(&crates)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let manifest = files::read(crates.join(&name).join("Cargo.toml"))?;
        faults.extend(upward_dependencies(&name, &manifest));
    }
    files::report(faults)
}

/// Each line's number and its words, without comments.
fn code(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().filter_map(|line| line.split("//").next()))
}

fn has_word(line: &str, word: &str) -> bool {
    line.split(|c: char| !c.is_alphanumeric() && c != '_')
        .any(|found| found == word)
}

/// Tests may take their curves from the engine.
fn upward_references(path: &str, text: &str) -> Vec<String> {
    let inside = |layer: &&str| path.starts_with(&format!("secant-math/src/{layer}/"));
    let Some(own) = LAYERS.iter().position(inside) else {
        return Vec::new();
    };
    let lines =
        code(text).take_while(|(_, line)| !path.ends_with("tests.rs") && *line != "mod tests {");
    let fault = |(number, line): (usize, &str)| {
        let is_named = |layer: &&&str| {
            let paths = [format!("{layer}::"), format!("::{layer}")];
            has_word(line, layer) && paths.iter().any(|path| line.contains(path))
        };
        let layer = LAYERS[own + 1..].iter().find(is_named)?;
        Some(format!("{path}:{number}: uses the higher layer `{layer}`"))
    };
    lines.filter_map(fault).collect()
}

/// Clippy asks for the reason too, but only in the code of the targets that it builds.
fn stray_unsafe(path: &str, text: &str) -> Vec<String> {
    let may_be_unsafe = MAY_BE_UNSAFE.iter().any(|place| path.starts_with(place));
    let (mut faults, mut has_reason) = (Vec::new(), false);
    for ((number, line), whole) in code(text).zip(text.lines()) {
        has_reason |= whole.contains("// SAFETY: ");
        if has_word(line, "unsafe") && !may_be_unsafe {
            faults.push(format!("{path}:{number}: `unsafe` does not belong here"));
        } else if (line.contains("unsafe {") || line.contains("unsafe impl"))
            && !std::mem::take(&mut has_reason)
        {
            faults.push(format!("{path}:{number}: `unsafe` without its reason"));
        }
    }
    faults
}

fn upward_dependencies(name: &str, manifest: &str) -> Vec<String> {
    let Some((_, allowed)) = CRATES.iter().find(|(known, _)| *known == name) else {
        return vec![format!("{name} has no place among the layers")];
    };
    let named = manifest
        .lines()
        .filter_map(|line| line.split(['.', ' ']).next());
    named
        .filter(|other| other.starts_with("secant") && !allowed.contains(other))
        .map(|other| format!("{name} depends on {other}"))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_upward_reference_is_found() {
        let count = |text| upward_references("secant-math/src/field/mod.rs", text).len();
        assert_eq!(count("use crate::{word::Int, engine::Domain};"), 1);
        assert_eq!(count("use super::super::group;"), 1);
        assert_eq!(count("use crate::word; // engine::Domain"), 0);
        assert_eq!(count("mod tests {\nuse crate::engine::curves;"), 0);
        let manifest = "secant.workspace = true\nsecant-math = { path = \"..\" }";
        assert_eq!(upward_dependencies("secant-cli", manifest).len(), 1);
    }

    #[test]
    fn stray_and_unexplained_unsafe_are_found() {
        let (arch, explained) = (
            "secant-math/src/arch/a.rs",
            "// SAFETY: so.\nunsafe { f() }",
        );
        assert_eq!(stray_unsafe(arch, explained).len(), 0);
        assert_eq!(stray_unsafe("secant/src/a.rs", explained).len(), 1);
        let twice = format!("{explained}\nunsafe {{ g() }}");
        assert_eq!(stray_unsafe(arch, &twice).len(), 1);
    }
}
