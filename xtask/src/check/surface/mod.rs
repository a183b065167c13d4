//! The public interfaces, as one line for each thing that a program can rely on. `surface/` holds
//! those lines. They can be added to, but one that goes would break a released program.

mod c;
mod help;
mod python;
mod rust;

use std::collections::BTreeSet;

use crate::command::root;
use crate::{Result, files};

type Lines = BTreeSet<String>;
type Reader = fn() -> Result<Lines>;

const INTERFACES: [(&str, Reader); 4] = [
    ("surface/c.txt", c::lines),
    ("surface/help.txt", help::lines),
    ("surface/python.txt", python::lines),
    ("surface/rust.txt", rust::lines),
];

pub fn check() -> Result {
    compare(|path, added| Ok(faults(path, added, "is new; run `cargo xtask surface`")))
}

/// Records what is new.
pub fn extend() -> Result {
    compare(|path, added| {
        let stored = files::read(path)?;
        let all: BTreeSet<&str> = stored.lines().chain(added.iter().copied()).collect();
        let text: String = all.iter().map(|line| format!("{line}\n")).collect();
        std::fs::write(root().join(path), text)?;
        Ok(Vec::new())
    })
}

fn compare(with_added: impl Fn(&str, &[&str]) -> Result<Vec<String>>) -> Result {
    let mut found = Vec::new();
    for (path, lines) in INTERFACES {
        let (stored, current) = (files::read(path)?, lines()?);
        let stored: BTreeSet<&str> = stored.lines().collect();
        let current: BTreeSet<&str> = current.iter().map(String::as_str).collect();
        let gone = Vec::from_iter(stored.difference(&current).copied());
        found.extend(faults(path, &gone, "is gone"));
        let added = Vec::from_iter(current.difference(&stored).copied());
        found.extend(with_added(path, &added)?);
    }
    files::report(found)
}

fn faults(path: &str, lines: &[&str], fault: &str) -> Vec<String> {
    let described = lines.iter().map(|line| format!("{path}: `{line}` {fault}"));
    described.collect()
}

/// With single spaces, and none inside brackets.
fn on_one_line(text: &str) -> String {
    let line = Vec::from_iter(text.split_whitespace()).join(" ");
    line.replace("( ", "(")
        .replace(", )", ")")
        .replace(" )", ")")
}
