//! Standard input and output, and the files that arguments name.

use std::{
    env, fmt,
    fs::File,
    io::{self, ErrorKind, IsTerminal, Read, Write},
    path::PathBuf,
};

use zeroize::Zeroizing;

use crate::failure::{Code, Failure, Result};

pub const STDIN: &str = "standard input";
/// The most that a file of keys or signatures, or a password, may hold.
pub const MAX_SMALL: usize = 16 << 20;
/// Growing beyond this would leave a copy of a private key behind.
const USUAL_SMALL: usize = 64 << 10;

pub type Buffer = Zeroizing<Vec<u8>>;

/// A path, `@FD:NUMBER` or, for input, `@ENV:NAME`.
#[derive(Clone)]
pub struct Name(PathBuf);

enum Place<'a> {
    File(&'a PathBuf),
    Descriptor(PathBuf),
    Variable(&'a str),
}

impl Name {
    pub fn read(&self) -> Result<Buffer> {
        let missing =
            |cause: &dyn fmt::Display| Failure::new(Code::MissingInput, cause).about(self);
        let file = match self.place()? {
            Place::File(path) => File::open(path),
            Place::Descriptor(path) => File::open(path),
            Place::Variable(name) => {
                let value = env::var_os(name).ok_or_else(|| missing(&"the variable is not set"))?;
                return Ok(value.into_encoded_bytes().into());
            }
        };
        read_small(file.map_err(|error| missing(&error))?).map_err(|failure| failure.about(self))
    }

    /// Fails if the file exists, so that a command can stop before its work.
    pub fn require_absent(&self) -> Result {
        match self.place()? {
            Place::File(path) if path.exists() => {
                Err(self.unwritable(ErrorKind::AlreadyExists.into()))
            }
            _ => Ok(()),
        }
    }

    pub fn write(&self, bytes: &[u8]) -> Result {
        match self.place()? {
            Place::File(path) => File::create_new(path),
            Place::Descriptor(path) => File::options().append(true).open(path),
            Place::Variable(_) => {
                return Err(Failure::new(Code::UnsupportedPrefix, "@ENV: is for input").about(self));
            }
        }
        .and_then(|mut file| file.write_all(bytes))
        .map_err(|error| self.unwritable(error))
    }

    fn unwritable(&self, error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::AlreadyExists => {
                Failure::new(Code::OutputExists, "the file exists; name a new one")
            }
            _ => Failure::new(Code::Unspecified, error),
        }
        .about(self)
    }

    fn place(&self) -> Result<Place<'_>> {
        let Some(special) = self.0.to_str().and_then(|name| name.strip_prefix('@')) else {
            return Ok(Place::File(&self.0));
        };
        let refuse = |code, cause| Err(Failure::new(code, cause).about(self));
        match special.split_once(':') {
            _ if self.0.exists() => refuse(
                Code::AmbiguousInput,
                "a file has this name; write ./ before it",
            ),
            Some(("ENV", name)) => Ok(Place::Variable(name)),
            Some(("FD", number)) if number.parse::<u32>().is_ok() => {
                Ok(Place::Descriptor(format!("/dev/fd/{number}").into()))
            }
            _ => refuse(
                Code::UnsupportedPrefix,
                "only @ENV:NAME and @FD:NUMBER are known",
            ),
        }
    }
}

impl From<std::ffi::OsString> for Name {
    fn from(argument: std::ffi::OsString) -> Self {
        Self(argument.into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.display().fmt(f)
    }
}

pub fn read_small(source: impl Read) -> Result<Buffer> {
    let mut bytes = Zeroizing::new(Vec::with_capacity(USUAL_SMALL));
    read_limited(source, MAX_SMALL, &mut bytes).map(|()| bytes)
}

pub fn read_input(limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    read_limited(io::stdin(), limit, &mut bytes).map_err(|failure| failure.about(STDIN))?;
    Ok(bytes)
}

fn read_limited(source: impl Read, limit: usize, bytes: &mut Vec<u8>) -> Result {
    match source.take(limit as u64 + 1).read_to_end(bytes) {
        Ok(len) if len > limit => Err(Failure::bad_data(format!(
            "it is over the limit of {limit} bytes"
        ))),
        Ok(_) => Ok(()),
        Err(error) => Err(Failure::new(Code::Unspecified, error)),
    }
}

pub fn unreadable_input(error: io::Error) -> Failure {
    Failure::new(Code::Unspecified, error).about(STDIN)
}

/// A terminal gets nothing but plain text.
pub fn write_output(bytes: &[u8]) -> Result {
    let refuse =
        |cause: &dyn fmt::Display| Failure::new(Code::Unspecified, cause).about("standard output");
    let is_plain = |text: &str| {
        text.lines()
            .flat_map(str::chars)
            .all(|c| !c.is_control() || c == '\t')
    };
    let mut stdout = io::stdout().lock();
    if stdout.is_terminal() && !str::from_utf8(bytes).is_ok_and(is_plain) {
        return Err(refuse(
            &"binary output is not sent to a terminal; redirect it",
        ));
    }
    stdout
        .write_all(bytes)
        .and_then(|()| stdout.flush())
        .map_err(|error| refuse(&error))
}
