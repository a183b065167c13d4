//! The rows of [`super::comb`], dealt out to eight lanes in runs of consecutive rows.

use core::array::from_fn;
use std::vec::Vec;

use super::OddDigits;
use crate::arch::carryless::Line;
use crate::arch::lanes::Lanes;

/// Rows of `LEN` entries, each two coordinates of `W` words.
pub struct LaneRows<const W: usize, const LEN: usize> {
    row_count: usize,
    /// For each round, entry, coordinate and word: that word of the eight rows in turn.
    rounds: Vec<[[[Line; W]; 2]; LEN]>,
}

/// What each lane adds in one round.
pub struct Gathered<L: Lanes, const W: usize> {
    /// The entry, without its sign.
    pub coordinates: [[L::Vector; W]; 2],
    /// All ones where the entry is to be negated.
    pub negative: L::Vector,
    /// All ones where the run has ended. None has in the first round.
    pub idle: L::Vector,
}

impl<const W: usize, const LEN: usize> LaneRows<W, LEN> {
    /// From at least eight rows.
    pub fn new(rows: &[[[[u64; W]; 2]; LEN]]) -> Self {
        let rounds = std::vec![[[[Line::default(); W]; 2]; LEN]; rows.len().div_ceil(8)];
        let mut dealt = Self {
            row_count: rows.len(),
            rounds,
        };
        for round in 0..dealt.round_count() {
            let in_lane: [_; 8] =
                from_fn(|lane| rows[dealt.row(round, lane).unwrap_or(0)].as_flattened());
            for (index, line) in dealt.rounds[round]
                .as_flattened_mut()
                .as_flattened_mut()
                .iter_mut()
                .enumerate()
            {
                *line = Line(in_lane.map(|row| row.as_flattened()[index]));
            }
        }
        dealt
    }

    /// The length of the longest run.
    pub fn round_count(&self) -> usize {
        self.rounds.len()
    }

    /// The row that a lane adds in a round, if its run is long enough.
    fn row(&self, round: usize, lane: usize) -> Option<usize> {
        let start = |lane| lane * self.row_count / 8;
        Some(start(lane) + round).filter(|&row| row < start(lane + 1))
    }

    /// The entries that `digits` choose in a round, found by reading all of them.
    #[inline(always)]
    pub fn gather<L: Lanes>(&self, l: L, digits: &OddDigits, round: usize) -> Gathered<L, W> {
        let [indices, negative, idle] = self.choices(digits, round);
        let indices = l.load(&indices);
        let mut coordinates = [[l.splat(0); W]; 2];
        for (position, entry) in self.rounds[round].iter().enumerate() {
            let differs = l.xor(indices, l.splat(position as u64));
            let hit = l.opaque(l.shr_signed(l.sub(differs, l.splat(1)), 63));
            for (word, Line(line)) in coordinates
                .as_flattened_mut()
                .iter_mut()
                .zip(entry.as_flattened())
            {
                *word = l.select(hit, l.load(line), *word);
            }
        }
        Gathered {
            coordinates,
            negative: l.opaque(l.load(&negative)),
            idle: l.load(&idle),
        }
    }

    fn choices(&self, digits: &OddDigits, round: usize) -> [[u64; 8]; 3] {
        let [mut indices, mut negative, mut idle] = [[0; 8]; 3];
        for lane in 0..8 {
            match self.row(round, lane).map(|row| digits.digit(row)) {
                Some(digit) => {
                    (indices[lane], negative[lane]) = (digit.index as u64, digit.negative.wide())
                }
                None => idle[lane] = u64::MAX,
            }
        }
        [indices, negative, idle]
    }
}
