//! Failures, as messages for the user.

use std::fmt;

/// What went wrong, and what to do about it.
#[derive(Debug)]
pub struct Error(pub String);

/// The result of anything that a user's input can spoil.
pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    /// The error for an unknown `name`, with the nearest of the `known` ones.
    pub fn unknown(what: &str, name: &str, known: &[&str], advice: &str) -> Self {
        let wanted = name.to_lowercase();
        let likeness = |known: &str| {
            let known = known.to_lowercase();
            let tail = known.split_once(['/', '-']).map_or("", |parts| parts.1);
            let [whole, tail] =
                [&known, tail].map(|text| strsim::normalized_damerau_levenshtein(text, &wanted));
            whole.max(tail) + f64::from(wanted.len() > 2 && known.contains(&wanted))
        };
        let mut near: Vec<_> = known.iter().map(|&name| (likeness(name), name)).collect();
        near.sort_by(|a, b| b.0.total_cmp(&a.0));
        near.retain(|&(likeness, _)| likeness > 0.45);
        let near: Vec<_> = near.iter().take(6).map(|&(_, name)| name).collect();
        let near = match near.is_empty() {
            true => String::new(),
            false => format!(" The nearest are: {}.", near.join(", ")),
        };
        Self(format!("no {what} is named {name:?}.{near} {advice}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

impl From<secant::Error> for Error {
    fn from(error: secant::Error) -> Self {
        Self(error.to_string())
    }
}

/// Returns an [`Error`] with a formatted message.
macro_rules! refuse {
    ($($format:tt)*) => {
        return Err($crate::Error(format!($($format)*)))
    };
}

pub(crate) use refuse;
