//! The steps of an algorithm, for `trace`.

use std::{cell::RefCell, fmt, fmt::Write, rc::Rc};

/// Where an algorithm describes its steps. Clones share one text; the default keeps nothing.
#[derive(Clone, Default)]
pub struct Log(Option<Rc<RefCell<String>>>);

impl Log {
    /// A log that keeps its lines.
    pub fn kept() -> Self {
        Self(Some(Rc::default()))
    }

    /// Whether lines are kept.
    #[inline]
    pub fn is_kept(&self) -> bool {
        self.0.is_some()
    }

    /// Adds a line.
    #[cold]
    pub fn line(&self, line: fmt::Arguments) {
        if let Some(text) = &self.0 {
            writeln!(text.borrow_mut(), "{line}").expect("a String takes any text");
        }
    }

    /// Does `work`, and drops the lines that it adds.
    pub fn muted<T>(&self, work: impl FnOnce() -> T) -> T {
        let (before, result) = (self.take(), work());
        if let Some(text) = &self.0 {
            text.replace(before);
        }
        result
    }

    /// Removes and returns the lines so far.
    pub fn take(&self) -> String {
        self.0.as_ref().map(|text| text.take()).unwrap_or_default()
    }
}

/// Adds a line to a [`Log`]. The arguments are evaluated only if the log is kept.
macro_rules! step {
    ($log:expr, $($format:tt)*) => {
        if $log.is_kept() {
            $log.line(format_args!($($format)*));
        }
    };
}

pub(crate) use step;
