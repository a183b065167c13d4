//! Standard input, and the files that arguments name.

use std::{
    env,
    ffi::OsString,
    fmt,
    fs::File,
    io::{self, ErrorKind, Read},
    path::{Path, PathBuf},
};

use zeroize::Zeroizing;

use crate::{
    descriptor,
    failure::{Code, Failure, Result, shown},
    output::Destination,
};

pub const STDIN: &str = "standard input";
/// The most that a file of keys or signatures, or a password, may hold.
pub const MAX_SMALL: usize = 16 << 20;
/// Growing beyond this would leave a copy of a private key behind.
const USUAL_SMALL: usize = 64 << 10;

pub type Buffer = Zeroizing<Vec<u8>>;

/// A path, `@FD:NUMBER` or, for input, `@ENV:NAME`.
#[derive(Clone)]
pub struct Name {
    argument: PathBuf,
    /// Any text may be a password that was typed in place of its file, so none is shown.
    is_of_password: bool,
}

enum Place<'a> {
    File(&'a Path),
    Descriptor(i32),
    Variable(&'a str),
}

impl Name {
    pub fn of_password(argument: &OsString) -> Self {
        Self {
            argument: argument.into(),
            is_of_password: true,
        }
    }

    pub fn read(&self) -> Result<Buffer> {
        self.read_unless(|_, _| false)
    }

    /// For a command whose data is standard input. To use that up here would sign or encrypt
    /// nothing in its place.
    pub fn read_beside_input(&self) -> Result<Buffer> {
        self.read_unless(descriptor::drains_input)
    }

    fn read_unless(&self, drains_input: fn(&File, bool) -> bool) -> Result<Buffer> {
        let missing = |cause: &dyn fmt::Display| {
            let cause = format!("{cause}; give a file, @ENV:NAME or @FD:NUMBER");
            Failure::new(Code::MissingInput, cause).about(self)
        };
        let (file, is_inherited) = match self.place()? {
            Place::File(path) => (File::open(path), false),
            Place::Descriptor(number) => (descriptor::duplicate(number), true),
            Place::Variable(name) => {
                let value = env::var_os(name).ok_or_else(|| missing(&"the variable is not set"))?;
                return Ok(value.into_encoded_bytes().into());
            }
        };
        let file = file.map_err(|error| missing(&error))?;
        if drains_input(&file, is_inherited) {
            let cause = "this is standard input, which holds the data";
            return Err(Failure::new(Code::AmbiguousInput, cause).about(self));
        }
        read_small(file).map_err(|failure| failure.about(self))
    }

    pub fn open_for_output(&self) -> Result<Destination> {
        match self.place()? {
            Place::File(path) => Destination::new_file(path),
            Place::Descriptor(number) => descriptor::duplicate(number).map(Destination::Descriptor),
            Place::Variable(_) => {
                return Err(Failure::new(Code::UnsupportedPrefix, "@ENV: is for input").about(self));
            }
        }
        .map_err(|error| self.unwritable(error))
    }

    pub fn unwritable(&self, error: io::Error) -> Failure {
        match error.kind() {
            ErrorKind::AlreadyExists => {
                Failure::new(Code::OutputExists, "the file exists; name a new one")
            }
            _ => Failure::new(Code::Unspecified, error),
        }
        .about(self)
    }

    fn place(&self) -> Result<Place<'_>> {
        let path = &self.argument;
        let Some(special) = path.to_str().and_then(|name| name.strip_prefix('@')) else {
            return Ok(Place::File(path));
        };
        let refuse = |code, cause| Err(Failure::new(code, cause).about(self));
        match special.split_once(':') {
            _ if path.exists() => refuse(
                Code::AmbiguousInput,
                "a file has this name; write ./ before it",
            ),
            Some(("ENV", name)) => Ok(Place::Variable(name)),
            Some(("FD", number)) if let Ok(number @ 0..) = number.parse() => {
                Ok(Place::Descriptor(number))
            }
            _ => refuse(
                Code::UnsupportedPrefix,
                "only @ENV:NAME and @FD:NUMBER are known",
            ),
        }
    }
}

impl From<OsString> for Name {
    fn from(argument: OsString) -> Self {
        Self {
            argument: argument.into(),
            is_of_password: false,
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_of_password {
            f.write_str("--with-key-password")
        } else {
            f.write_str(&shown(&self.argument.to_string_lossy()))
        }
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
