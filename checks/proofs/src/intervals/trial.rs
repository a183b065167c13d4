//! One attempt at a claim. A vector's operations take no context, so it belongs to the thread.

use std::cell::RefCell;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use num_bigint::BigInt;

use super::algebra::{Algebra, Interval, Node};

/// What is planted to show that a proof can fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// The limbs of every input may be a bit longer.
    WideLimbs,
    /// The value of every input may be a bit longer.
    WideValues,
    /// The subtraction of vectors with this number is an addition.
    WrongSign(usize),
}

/// Why a claim does not hold.
#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// A result is not the value that was claimed.
    WrongValue,
    /// Something else could not be shown.
    Unproved(String),
}

/// How a claim is tried.
#[derive(Clone, Copy, Default)]
pub struct Trial {
    /// With a seed, the inputs are numbers near their bounds instead of unknowns, and only values are checked.
    pub example: Option<u32>,
    /// What is planted.
    pub fault: Option<Fault>,
}

#[derive(Default)]
pub(super) struct State {
    pub algebra: Algebra,
    pub trial: Trial,
    /// The numbers that this path takes to be 0 or more.
    pub given: Vec<Node>,
    /// The signs that this path has met, with whether each is negative.
    signs: Vec<(Node, bool)>,
    planned: Vec<bool>,
    pub products: Vec<Interval>,
    pub stored: Vec<Vec<u64>>,
    pub subtractions: usize,
}

thread_local! {
    static STATE: RefCell<State> = RefCell::default();
}

pub(super) fn with_state<T>(body: impl FnOnce(&mut State) -> T) -> T {
    STATE.with_borrow_mut(body)
}

impl Trial {
    /// Runs a claim modulo `p`, and gives the number of its subtractions.
    pub fn run(self, p: &BigInt, claim: &dyn Fn()) -> Result<usize, Refusal> {
        let algebra = Algebra::new(p, self.example.unwrap_or(0));
        STATE.set(State {
            algebra,
            trial: self,
            ..State::default()
        });
        match catch_unwind(AssertUnwindSafe(claim)) {
            Ok(()) => Ok(with_state(|state| state.subtractions)),
            Err(cause) => Err(*cause
                .downcast()
                .unwrap_or_else(|other| resume_unwind(other))),
        }
    }
}

/// Ends the trial.
pub fn refuse(cause: Refusal) -> ! {
    resume_unwind(Box::new(cause))
}

pub(super) fn unproved(cause: &str) -> ! {
    refuse(Refusal::Unproved(cause.into()))
}

pub(super) fn require(holds: bool, cause: &str) {
    if !holds {
        unproved(cause)
    }
}

impl State {
    /// Whether a number is negative on this path. If it may be either, [`each_path`] comes back for the other.
    pub fn is_negative(&mut self, a: Node) -> bool {
        let Interval(least, most) = self.algebra.narrowed(a);
        if least >= 0 || most < 0 {
            return most < 0;
        }
        if let Some(&(_, earlier)) = self.signs.iter().find(|(node, _)| *node == a) {
            return earlier;
        }
        require(
            !self.planned.is_empty(),
            "a sign is taken outside `each_path`",
        );
        let is_negative = self.planned.get(self.signs.len()) == Some(&true);
        let (minus_one, algebra) = (self.algebra.constant(-1), &mut self.algebra);
        self.given.push(if is_negative {
            algebra.combine(minus_one, -1, a)
        } else {
            a
        });
        self.signs.push((a, is_negative));
        is_negative
    }
}

/// Runs `body` once for each choice of the signs that it takes.
pub fn each_path(body: &dyn Fn()) {
    let mut planned = vec![false];
    while !planned.is_empty() {
        with_state(|state| state.planned = planned);
        body();
        planned = with_state(|state| {
            state.given.clear();
            state.planned.clear();
            Vec::from_iter(state.signs.drain(..).map(|(_, is_negative)| is_negative))
        });
        while planned.pop_if(|is_negative| *is_negative).is_some() {}
        if let Some(last) = planned.last_mut() {
            *last = true;
        }
    }
}

/// The interval of each product of limbs in `body`. An example has no bounds to check, and gives none.
pub fn products_of(body: impl FnOnce()) -> Vec<Interval> {
    with_state(|state| state.products.clear());
    body();
    with_state(|state| match state.trial.example {
        None => std::mem::take(&mut state.products),
        Some(_) => Vec::new(),
    })
}

/// The lanes of the last `count` vectors that `body` stores.
pub fn stored_by(count: usize, body: impl FnOnce()) -> Vec<Vec<u64>> {
    body();
    with_state(|state| state.stored.split_off(state.stored.len() - count))
}

/// The next pseudo-random number below p.
pub fn random() -> BigInt {
    with_state(|state| state.algebra.random())
}
