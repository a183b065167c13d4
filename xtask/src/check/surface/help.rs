//! The commands, arguments, options, values and defaults that `--help` shows, without its prose.

use super::Lines;
use crate::Result;
use crate::check::tests::build_commands;
use crate::command::{Run, program};

pub fn lines() -> Result<Lines> {
    let (folder, mut lines) = (build_commands()?, Lines::new());
    let mut waiting = ["secant", "secant-pgp", "secant-lab"]
        .map(String::from)
        .to_vec();
    while let Some(command) = waiting.pop() {
        let (name, words) = command.split_once(' ').unwrap_or((&command, ""));
        let help = program(folder.join(name), words).arg("--help").read()?;
        let (mut section, mut item) = ("", "");
        for line in help.lines().filter(|line| !line.trim().is_empty()) {
            let (head, depth) = (line.trim(), line.len() - line.trim_start().len());
            let head = head.split("  ").next().unwrap_or_default();
            match section {
                _ if depth == 0 => section = line,
                "Commands:" if head != "help" => waiting.push(format!("{command} {head}")),
                "Arguments:" | "Options:" => {
                    if depth <= 6 {
                        item = head;
                        lines.insert(format!("{command} {item}"));
                    }
                    lines.extend(values(line).map(|value| format!("{command} {item} {value}")));
                }
                _ => {}
            }
            if let Some(usage) = line.strip_prefix("Usage: ") {
                lines.insert(usage.to_owned());
            }
        }
    }
    Ok(lines)
}

fn values(line: &str) -> impl Iterator<Item = String> {
    let bracketed = |label| line.split_once(label)?.1.split(']').next();
    let listed = line
        .trim()
        .strip_prefix("- ")
        .and_then(|rest| rest.split(':').next());
    let inline = bracketed("[possible values: ")
        .into_iter()
        .flat_map(|all| all.split(", "));
    // A default of several words is prose.
    let default = bracketed("[default: ").filter(|value| !value.contains(' '));
    (inline.chain(listed).map(|value| format!("takes {value}")))
        .chain(default.map(|value| format!("defaults to {value}")))
}
