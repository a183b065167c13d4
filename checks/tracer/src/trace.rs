//! What an observer of the caches and the branch predictor could learn from a run.

/// What to do with a run.
#[derive(Clone, Copy)]
pub enum Mode<'a> {
    /// Only count its instructions.
    Count,
    /// Record its trace.
    Record,
    /// Record its trace, and replace each value that it declassifies by the one of this run. Public
    /// values then steer both runs alike, and the output means nothing.
    Replay(&'a Trace),
}

/// The kinds of events in a trace.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The address of an instruction.
    Instruction,
    /// The address of an access to memory.
    Address,
    /// The opmask of an access to memory.
    Opmask,
    /// An operand of a division, or the count of a repeated instruction.
    Operand,
}

/// The record of one run.
#[derive(Default)]
pub struct Trace {
    events: Vec<(Kind, u64)>,
    pub(crate) declassified: Vec<Vec<u8>>,
    /// How many instructions ran.
    pub instructions: u64,
    /// How many of them were 512-bit multiplications, IFMA or carry-less.
    pub multiplications: u64,
}

/// Where two traces part.
pub struct Difference {
    /// What differs first.
    pub kind: Kind,
    last_shared: u64,
}

impl Trace {
    pub(crate) fn record(&mut self, kind: Kind, value: u64) {
        self.events.push((kind, value));
    }

    pub(crate) fn is_start_of(&self, other: &Trace) -> bool {
        other.events.starts_with(&self.events)
    }

    /// Compares two recorded runs.
    pub fn first_difference(&self, other: &Trace) -> Option<Difference> {
        if self.events == other.events {
            return None;
        }
        let pairs = self.events.iter().zip(&other.events);
        let (shared, rest) = self
            .events
            .split_at(pairs.take_while(|(a, b)| a == b).count());
        let mut backwards = shared.iter().rev().chain(rest).chain(&other.events);
        Some(Difference {
            kind: rest.first().map_or(Kind::Instruction, |event| event.0),
            last_shared: backwards.find(|event| event.0 == Kind::Instruction)?.1,
        })
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let place = crate::code::describe(self.last_shared);
        write!(f, "an {:?} differs at {place}", self.kind)
    }
}
