//! The exit codes of the Stateless OpenPGP interface, and messages.

use std::{
    fmt::Display,
    io::{self, Write},
};

use secant::text;

pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Code {
    Unspecified = 1,
    NoSignature = 3,
    UnsupportedAlgorithm = 13,
    CannotEncrypt = 17,
    MissingArgument = 19,
    IncompleteVerification = 23,
    CannotDecrypt = 29,
    PasswordNotReadable = 31,
    UnsupportedOption = 37,
    BadData = 41,
    ExpectedText = 53,
    OutputExists = 59,
    MissingInput = 61,
    KeyIsProtected = 67,
    UnsupportedSubcommand = 69,
    UnsupportedPrefix = 71,
    AmbiguousInput = 73,
    CannotSign = 79,
    UnsupportedProfile = 89,
}

#[derive(Clone, Debug)]
pub struct Failure {
    pub code: Code,
    pub message: String,
}

impl Failure {
    pub fn new(code: Code, message: impl Display) -> Self {
        Self {
            code,
            message: message.to_string(),
        }
    }

    pub fn bad_data(message: impl Display) -> Self {
        Self::new(Code::BadData, message)
    }

    /// Names the file or key at fault.
    pub fn about(self, subject: impl Display) -> Self {
        Self::new(self.code, format_args!("{subject}: {}", self.message))
    }
}

impl From<secant::Error> for Failure {
    fn from(error: secant::Error) -> Self {
        Self::new(Code::Unspecified, error)
    }
}

impl From<pgp::errors::Error> for Failure {
    fn from(error: pgp::errors::Error) -> Self {
        Self::new(Code::Unspecified, error)
    }
}

/// For the `pgp` crate's traits.
pub fn to_pgp(error: impl Display) -> pgp::errors::Error {
    pgp::errors::Error::Message {
        message: error.to_string(),
        backtrace: None,
    }
}

/// An argument as a message may quote it.
pub fn shown(argument: &str) -> String {
    text::fit_to_show(&text::escaped(argument), [argument.into()].into_iter())
}

pub fn tell(message: &str) {
    write_line(&format!("secant-pgp: {message}"));
}

/// Writes to standard error, with control characters escaped: the line may quote a file's text.
pub fn write_line(line: &str) {
    // With standard error gone there is nowhere left to complain; the exit code still tells.
    let _ = writeln!(io::stderr(), "{}", text::escaped(line));
}
