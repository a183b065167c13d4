//! What an observer of the caches and the branch predictor could learn from a run.

/// The values are those that the traced program is told.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Instruction = 1,
    Address = 2,
    Opmask = 3,
}

#[derive(Default)]
pub struct Trace {
    events: Vec<(Kind, u64)>,
    pub instructions: u64,
    pub multiplications: u64,
}

impl Trace {
    pub fn record(&mut self, kind: Kind, value: u64) {
        self.instructions += u64::from(kind == Kind::Instruction);
        self.events.push((kind, value));
    }

    /// What differs first, and the address of the last instruction that both traces share.
    ///
    /// Every trace begins and ends at a marker, so none is a proper prefix of another.
    pub fn first_difference(&self, other: &Trace) -> Option<(Kind, u64)> {
        if self.events == other.events {
            return None;
        }
        let pairs = self.events.iter().zip(&other.events);
        let (shared, rest) = self
            .events
            .split_at(pairs.take_while(|(a, b)| a == b).count());
        let kind = rest.first().map_or(Kind::Instruction, |event| event.0);
        let culprit = shared
            .iter()
            .rev()
            .chain(rest)
            .find(|event| event.0 == Kind::Instruction);
        Some((kind, culprit.map_or(0, |event| event.1)))
    }
}
