//! Everything that the five papers describe, and where it is.

mod entries;

use std::fmt::Write;

pub use entries::ENTRIES;

use crate::{Error, Result, table::EXPERIMENTS, trace::Trace};

/// Where a row is implemented.
#[derive(Clone, Copy)]
pub enum Place {
    /// At this path under the lab's `src`.
    Lab(&'static str),
    /// At this path in the repository.
    Product(&'static str),
    /// Nowhere, for this reason.
    Nowhere(&'static str),
}

/// What the lab can show of a row.
#[derive(Clone, Copy)]
pub enum Action {
    /// Its steps, by default on the curve of this name.
    Trace(&'static str, fn(&mut Trace) -> Result),
    /// The table of this name.
    Table(&'static str),
    /// Nothing.
    None,
}

/// One algorithm, experiment or remark of a paper.
#[allow(missing_docs)]
pub struct Entry {
    pub id: &'static str,
    pub about: &'static str,
    pub place: Place,
    pub action: Action,
}

impl Entry {
    /// `lab` or `product`.
    pub fn implemented_in(&self) -> Option<&'static str> {
        match self.place {
            Place::Lab(_) => Some("lab"),
            Place::Product(_) => Some("product"),
            Place::Nowhere(_) => None,
        }
    }

    /// The file or folder, from the top of the repository.
    pub fn path(&self) -> Option<String> {
        match self.place {
            Place::Lab(path) => Some(format!("crates/secant-lab/src/{path}")),
            Place::Product(path) => Some(path.into()),
            Place::Nowhere(_) => None,
        }
    }

    /// What it is, and where it is and how to run it, or why there is nothing to run.
    pub fn note(&self) -> String {
        let (about, path) = (self.about, self.path().unwrap_or_default());
        match (self.place, self.action) {
            (Place::Nowhere(reason), _) => format!("{about}. Nothing to run: {reason}."),
            (_, Action::Trace(..)) => format!("{about}. In {path}; has a trace."),
            (_, Action::Table(name)) => format!("{about}. In {path}; see the table {name}."),
            (_, Action::None) => format!("{about}. See {path}."),
        }
    }
}

/// The row of that id.
pub fn find(id: &str) -> Result<&'static Entry> {
    ENTRIES
        .iter()
        .find(|entry| entry.id.eq_ignore_ascii_case(id))
        .ok_or_else(|| {
            let ids: Vec<_> = ENTRIES.iter().map(|entry| entry.id).collect();
            Error::unknown("algorithm", id, &ids, "`secant-lab list` has all of them.")
        })
}

/// Every row and every table, for a terminal.
pub fn to_text() -> String {
    let mut text = String::new();
    let mut line = |name: &str, rest: String| {
        writeln!(text, "{name:<36} {rest}").expect("a String takes any text")
    };
    for entry in ENTRIES {
        line(
            entry.id,
            format!(
                "{:<8} {}",
                entry.implemented_in().unwrap_or("-"),
                entry.note()
            ),
        );
    }
    for experiment in EXPERIMENTS {
        line(
            experiment.name,
            format!("{:<8} {}.", "table", experiment.title),
        );
    }
    text
}

/// Every row, as a JSON array.
pub fn to_json() -> String {
    let object = |entry: &Entry| serde_json::json!({ "id": entry.id, "implemented_in": entry.implemented_in(), "note": entry.note() });
    format!(
        "{:#}\n",
        serde_json::Value::from_iter(ENTRIES.iter().map(object))
    )
}
