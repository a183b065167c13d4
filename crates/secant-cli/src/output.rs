//! Where results go: standard output, or a file that appears whole or not at all.

use std::{
    fs::{self, File},
    io::{self, ErrorKind, IsTerminal, Write},
    path::{Path, PathBuf},
};

use clap::Args;
use secant::text::encode_hex;
use tempfile::NamedTempFile;

use crate::failure::{Failure, Status};

#[derive(Args, Default)]
pub struct Output {
    /// Write to this file instead of standard output
    #[arg(short, long, value_name = "PATH", display_order = 100)]
    output: Option<PathBuf>,
    /// Replace that file if it exists
    #[arg(long, display_order = 101)]
    force: bool,
}

impl Output {
    /// Checks the destination, so that a command can fail before its work rather than after.
    pub fn text(&self) -> Result<Sink, Failure> {
        let (name, target) = match &self.output {
            Some(path) if path != Path::new("-") => {
                (path.display().to_string(), Target::at(path, self.force))
            }
            _ => ("standard output".to_owned(), Ok(Target::Stdout)),
        };
        Ok(Sink {
            target: target.map_err(|error| Failure::from(error).about(&name))?,
            name,
            is_secret: false,
            is_hex: false,
        })
    }

    /// For bytes that are not text. `instead` tells someone at a terminal what to do.
    pub fn binary(&self, instead: &'static str) -> Result<Sink, Failure> {
        let sink = self.text()?;
        if sink.target.is_terminal() {
            return Err(Failure::error("binary output is not sent to a terminal")
                .about(sink.name)
                .advise(instead));
        }
        Ok(sink)
    }

    /// For a result that is written as a line of hex.
    pub fn hex(&self) -> Result<Sink, Failure> {
        Ok(Sink {
            is_hex: true,
            ..self.text()?
        })
    }

    /// For commands with a `--hex` flag.
    pub fn binary_or_hex(&self, hex: bool) -> Result<Sink, Failure> {
        if hex {
            self.hex()
        } else {
            self.binary("add --hex or -o PATH")
        }
    }
}

/// An open destination. Dropping it unfinished leaves no file behind.
pub struct Sink {
    name: String,
    target: Target,
    is_secret: bool,
    is_hex: bool,
}

enum Target {
    Stdout,
    /// A device or a pipe, which must be written to and never replaced.
    Special(File),
    File {
        path: PathBuf,
        replace: bool,
        /// Made at the first write, so that a run interrupted before then leaves nothing.
        draft: Option<NamedTempFile>,
    },
}

impl Target {
    fn at(path: &Path, force: bool) -> io::Result<Self> {
        let path = match fs::metadata(path) {
            Ok(found) if !found.is_file() => {
                return File::options().write(true).open(path).map(Self::Special);
            }
            Ok(_) if !force => return Err(ErrorKind::AlreadyExists.into()),
            // Replace what a link points to, not the link.
            Ok(_) => fs::canonicalize(path)?,
            Err(error) if error.kind() == ErrorKind::NotFound => {
                fs::metadata(directory_of(path))?;
                path.to_owned()
            }
            Err(error) => return Err(error),
        };
        Ok(Self::File {
            path,
            replace: force,
            draft: None,
        })
    }

    fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout => io::stdout().is_terminal(),
            Self::Special(file) => file.is_terminal(),
            Self::File { .. } => false,
        }
    }

    fn write(&mut self, bytes: &[u8], is_secret: bool) -> io::Result<()> {
        match self {
            Self::Stdout => {
                let mut stdout = io::stdout().lock();
                stdout.write_all(bytes)?;
                stdout.flush()
            }
            Self::Special(file) => file.write_all(bytes),
            Self::File { path, draft, .. } => {
                let draft = match draft {
                    Some(draft) => draft,
                    None => draft.insert(draft_beside(path, is_secret)?),
                };
                draft.as_file_mut().write_all(bytes)
            }
        }
    }

    fn commit(self) -> io::Result<()> {
        let Self::File {
            path,
            replace,
            draft: Some(draft),
        } = self
        else {
            return Ok(());
        };
        // A full disk may show only now, and a crash must not leave an empty file under the name.
        draft.as_file().sync_all()?;
        let renamed = if replace {
            draft.persist(path)
        } else {
            draft.persist_noclobber(path)
        };
        renamed.map(drop).map_err(|failed| failed.error)
    }
}

impl Sink {
    /// Makes the file readable by its owner alone.
    pub fn secret(self) -> Self {
        Self {
            is_secret: true,
            ..self
        }
    }

    pub fn is_terminal(&self) -> bool {
        self.target.is_terminal()
    }

    pub fn write(&mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.target
            .write(bytes, self.is_secret)
            .map_err(|error| Failure::from(error).about(&self.name))
    }

    /// Writes the result, or the last of it, and gives the file its name.
    pub fn finish_with(mut self, bytes: &[u8]) -> Result<(), Failure> {
        if self.is_hex {
            self.write(&encode_hex(bytes))?;
            self.write(b"\n")?;
        } else {
            self.write(bytes)?;
        }
        self.target
            .commit()
            .map_err(|error| Failure::from(error).about(self.name))
    }

    /// Writes the line that a check gave, or `invalid` if it failed. An error is no verdict.
    pub fn finish_with_verdict(self, outcome: Result<String, Failure>) -> Result<(), Failure> {
        match outcome {
            Ok(line) => self.finish_with(format!("{line}\n").as_bytes()),
            Err(failure) if failure.status == Status::Invalid => {
                self.finish_with(b"invalid\n")?;
                Err(failure)
            }
            Err(failure) => Err(failure),
        }
    }
}

fn directory_of(path: &Path) -> &Path {
    path.parent()
        .filter(|parent| !parent.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// In the same directory, because a rename is atomic only within one file system.
fn draft_beside(path: &Path, is_secret: bool) -> io::Result<NamedTempFile> {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, if is_secret { 0o600 } else { 0o666 });
    #[cfg(not(unix))]
    let _ = is_secret;
    tempfile::Builder::new()
        .prefix(".secant-")
        .make_in(directory_of(path), |draft| options.open(draft))
}
