//! Walks through one algorithm. The algorithms describe their own steps; this gives them their
//! input, and checks their result another way.

mod fields;
mod points;
mod product;
mod schemes;

use std::cell::Cell;

use num_bigint::BigUint;

use crate::{
    Result,
    checklist::{self, Action},
    curve::{Curve, catalogue},
    error::refuse,
    integer::Seeded,
    log::{Log, step},
    multiply::WIDTHS,
};

/// What the user may choose.
#[derive(Default)]
#[allow(missing_docs)]
pub struct Choices {
    pub curve: Option<String>,
    pub scalar: Option<BigUint>,
    pub width: Option<usize>,
}

/// One walk in progress.
pub struct Trace {
    curve: Curve,
    log: Log,
    /// The user's choices, until the walk takes them.
    scalar: Cell<Option<BigUint>>,
    width: Cell<Option<usize>>,
}

/// The steps of the checklist's row `id`.
pub fn run(id: &str, choices: Choices) -> Result<String> {
    let entry = checklist::find(id)?;
    let (id, about) = (entry.id, entry.about);
    let (usual_curve, walk) = match entry.action {
        Action::Trace(curve, walk) => (curve, walk),
        Action::Table(name) => {
            refuse!("{id} has a table and no steps: run `secant-lab table {name}`")
        }
        Action::None => refuse!("{id} has no steps to trace. {}", entry.note()),
    };
    let (mut curve, log) = (
        Curve::on_words(choices.curve.as_deref().unwrap_or(usual_curve))?,
        Log::kept(),
    );
    if choices.scalar.as_ref().is_some_and(|k| *k > curve.n) {
        refuse!(
            "the scalar must be at most {}, the order of G on {}",
            curve.n,
            curve.name
        );
    }
    if let Some(width) = choices.width.filter(|width| !WIDTHS.contains(width)) {
        refuse!(
            "a window is {} to {} digits wide, not {width}",
            WIDTHS.start(),
            WIDTHS.end()
        );
    }
    curve.log = log.clone();
    step!(
        log,
        "{id}: {about}\nThis is variable-time code, for study only.\n"
    );
    let mut trace = Trace {
        curve,
        log,
        scalar: choices.scalar.into(),
        width: choices.width.into(),
    };
    walk(&mut trace)?;
    if trace.scalar.take().is_some() {
        refuse!("{id} takes no --scalar");
    }
    if trace.width.take().is_some() {
        refuse!("{id} has no window, so it takes no --width");
    }
    Ok(trace.log.take())
}

impl Trace {
    /// The user's scalar, or else one whose digits are varied.
    fn scalar(&self) -> BigUint {
        let is_toy = [
            catalogue::TOY_PRIME,
            catalogue::TOY_BINARY,
            catalogue::TOY_KOBLITZ,
        ]
        .contains(&&self.curve.name[..]);
        let usual = || {
            if is_toy {
                0b10_1101_1101u32.into()
            } else {
                Seeded(1).scalar(&self.curve.n)
            }
        };
        self.scalar.take().unwrap_or_else(usual)
    }

    /// The user's width, or else `usual`.
    pub(crate) fn width(&self, usual: usize) -> usize {
        self.width.take().unwrap_or(usual)
    }

    /// Refuses a binary curve.
    pub(crate) fn prime_only(&mut self) -> Result<&mut Self> {
        self.require_kind(false).map(|()| self)
    }

    /// Refuses a prime curve.
    pub(crate) fn binary_only(&mut self) -> Result<&mut Self> {
        self.require_kind(true).map(|()| self)
    }

    fn require_kind(&self, is_binary: bool) -> Result {
        let name = &self.curve.name;
        match (is_binary, self.curve.is_binary()) {
            (true, false) => refuse!(
                "this algorithm works in GF(2^m), and {name} is a prime curve. Try toy-binary or B-163"
            ),
            (false, true) => refuse!(
                "this algorithm works in GF(p), and {name} is a binary curve. Try toy-prime or P-192"
            ),
            _ => Ok(()),
        }
    }

    /// Ends a walk with a check of its result.
    fn confirm(&self, holds: bool, claim: &str) -> Result {
        if !holds {
            refuse!("this check failed, which is a fault in the lab: {claim}");
        }
        step!(self.log, "\nChecked: {claim}.");
        Ok(())
    }
}
