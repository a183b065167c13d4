//! Hands out the input in groups of lines.
//!
//! A thread of its own reads ahead. So a group is large while records come faster than they are
//! served, and yet never waits for a record whose writer waits for an answer.

use std::{
    collections::VecDeque,
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError},
};

use super::{head::Wanted, piece::Piece, source};
use crate::{failure::Failure, input::Input, threads};

/// Past this many lines a group gains little.
const GROUP_LINES: usize = 2048;
/// Many threads take smaller groups, so that together they hold about this many lines.
const TOTAL_LINES: usize = 16_384;
/// A group also ends at this many bytes for each line that it may have.
const LINE_BYTES: usize = 512;

pub struct Feed {
    state: Mutex<State>,
    changed: Condvar,
    /// Reading pauses while the lines that wait or are being served take this many bytes.
    budget: usize,
    group_lines: usize,
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Piece>,
    held: usize,
    groups: u64,
    is_abandoned: bool,
    end: Option<Result<(), Failure>>,
}

/// Lines in a row. Dropping it lets the reading go on.
pub struct Group<'a> {
    /// Groups are numbered in the order of the input, from 0.
    pub number: u64,
    pub pieces: Vec<Piece>,
    feed: &'a Feed,
}

impl Feed {
    /// Starts reading for so many `threads`. The reader is never joined, since it may be blocked.
    pub fn start(file: &Input, wanted: Wanted, threads: usize) -> Result<Arc<Self>, Failure> {
        let group_lines = GROUP_LINES.min(TOTAL_LINES / threads).max(1);
        let feed = Arc::new(Self {
            state: Mutex::default(),
            changed: Condvar::new(),
            budget: 2 * threads * group_lines * LINE_BYTES,
            group_lines,
        });
        let (shared, file) = (Arc::clone(&feed), file.clone());
        threads::spawn(move || shared.end(super::guarded(|| shared.read(&file, &wanted))))?;
        Ok(feed)
    }

    fn read(&self, file: &Input, wanted: &Wanted) -> Result<(), Failure> {
        let outcome = source::read(file.open()?, file, wanted, &mut |piece| {
            let mut state = self.lock();
            state.held += piece.size();
            state.waiting.push_back(piece);
            self.changed.notify_all();
            while state.held >= self.budget {
                state = self.wait(state);
            }
        });
        outcome.map_err(|failure| file.blame(failure))
    }

    fn end(&self, outcome: Result<(), Failure>) {
        self.lock().end.get_or_insert(outcome);
        self.changed.notify_all();
    }

    /// Hands out no more groups.
    pub fn abandon(&self, failure: Failure) {
        let mut state = self.lock();
        (state.is_abandoned, state.end) = (true, Some(Err(failure)));
        self.changed.notify_all();
    }

    /// The lines that have arrived, or `None` at the end.
    pub fn next_group(&self) -> Option<Group<'_>> {
        let mut state = self.lock();
        while state.waiting.is_empty() && state.end.is_none() {
            state = self.wait(state);
        }
        if state.is_abandoned {
            return None;
        }
        let (mut pieces, mut lines, mut bytes) = (Vec::new(), 0, 0);
        while lines < self.group_lines
            && bytes < self.group_lines * LINE_BYTES
            && let Some(piece) = state.waiting.pop_front()
        {
            (lines, bytes) = (lines + piece.records.len(), bytes + piece.size());
            pieces.push(piece);
        }
        (!pieces.is_empty()).then(|| {
            state.groups += 1;
            Group {
                number: state.groups - 1,
                pieces,
                feed: self,
            }
        })
    }

    /// Why the input ended.
    pub fn outcome(&self) -> Result<(), Failure> {
        self.lock().end.clone().unwrap_or(Ok(()))
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        let woken = self.changed.wait(state);
        woken.unwrap_or_else(PoisonError::into_inner)
    }
}

impl Group<'_> {
    pub fn size(&self) -> usize {
        self.pieces.iter().map(Piece::size).sum()
    }
}

impl Drop for Group<'_> {
    fn drop(&mut self) {
        self.feed.lock().held -= self.size();
        self.feed.changed.notify_all();
    }
}
