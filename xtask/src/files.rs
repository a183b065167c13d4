//! The project's files, and folders outside it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::command::root;

/// A file of the project.
pub fn read(path: impl AsRef<Path>) -> Result<String> {
    let path = root().join(path);
    fs::read_to_string(&path).map_err(|error| format!("{}: {error}", path.display()).into())
}

/// The files with an extension anywhere under `folder`, in order and relative to it.
pub fn find(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let (mut found, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
    while let Some(path) = waiting.pop() {
        if path.is_dir() {
            for entry in fs::read_dir(path)? {
                waiting.push(entry?.path());
            }
        } else if path.extension().is_some_and(|other| other == extension) {
            found.push(path.strip_prefix(folder)?.to_owned());
        }
    }
    found.sort();
    Ok(found)
}

/// Lends an empty folder outside the checkout.
pub fn outside(purpose: &str, work: impl FnOnce(&Path) -> Result) -> Result {
    let folder = std::env::temp_dir().join(format!("secant-{purpose}-{}", std::process::id()));
    fs::create_dir(&folder)?;
    let outcome = work(&folder);
    fs::remove_dir_all(&folder)?;
    outcome
}

/// Fails with the faults, one on each line, if there are any.
pub fn report(faults: Vec<String>) -> Result {
    match faults.is_empty() {
        true => Ok(()),
        false => Err(format!("\n{}", faults.join("\n")).into()),
    }
}
