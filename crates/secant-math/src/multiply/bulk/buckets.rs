//! One sum of many public multiples, by the bucket method (Pippenger, "On the evaluation of powers
//! and related problems", 1976).
//!
//! Each window of the scalars has a bucket for each size of digit, and each bucket has a lane.
//! Every bucket starts at a random point S instead of the identity. So none is ever empty, and no
//! relation among the points, such as a duplicate, can make two operands meet except by chance.

use core::ops::Range;
use std::vec::Vec;

use crate::field::bulk::{BLOCK, Choices};
use crate::group::bulk::{Affines, Points, Records, View, view};
use crate::word::{Int, Word};

/// The buckets that are filled side by side.
const BUCKETS_AT_ONCE: usize = 1024;

/// A scalar by its size and sign.
#[allow(missing_docs)]
pub struct Signed {
    pub size: Int,
    pub negative: bool,
}

/// How scalars are cut into digits.
#[derive(Clone, Copy)]
pub struct Windows {
    /// The bits in a window. It divides 8, so that multipliers of whole bytes fill their top window:
    /// a nearly empty one would crowd its few buckets.
    pub width: usize,
    /// The number of windows.
    pub count: usize,
}

impl Windows {
    /// For `terms` scalars whose sizes are below 2^(8·`bytes` − 1).
    pub fn new(terms: usize, bytes: usize) -> Self {
        let width = if terms < 256 { 4 } else { 8 };
        Self {
            width,
            count: 8 * bytes / width,
        }
    }

    /// How often the sum of a window holds S.
    pub fn start_weight(&self) -> usize {
        self.buckets() * (self.buckets() + 1) / 2
    }

    fn bytes(&self) -> usize {
        self.width * self.count / 8
    }

    fn buckets(&self) -> usize {
        1 << (self.width - 1)
    }

    /// Bucket b of window w is number b·`stride` + w, so that like buckets fill whole blocks.
    fn stride(&self) -> usize {
        self.count.next_multiple_of(BLOCK)
    }

    /// Adding this to a scalar adds half the radix to each digit, which leaves none negative.
    fn bias(&self) -> Int {
        let mut bias = Int::ZERO;
        (1..=self.count).for_each(|window| bias.set_bit(window * self.width - 1));
        bias
    }
}

/// Scalars plus the bias, as bytes from the lowest.
struct Biased {
    windows: Windows,
    bytes: Vec<u8>,
    /// For each scalar: how many of its windows may have a digit, and whether it is negative.
    shapes: Vec<(usize, bool)>,
}

impl Biased {
    fn new_vartime(windows: Windows, scalars: &[Signed]) -> Self {
        let (bias, len) = (windows.bias(), windows.bytes() + 1);
        let mut bytes = Vec::with_capacity(scalars.len() * len + Int::MAX_BYTES);
        let shapes = scalars.iter().map(|Signed { size, negative }| {
            let end = bytes.len() + len;
            bytes.extend_from_slice(size.plus(&bias).0.map(Word::to_le_bytes).as_flattened());
            bytes.truncate(end);
            (
                windows
                    .count
                    .min((size.bits_vartime() + 1) / windows.width + 1),
                *negative,
            )
        });
        Self {
            windows,
            shapes: shapes.collect(),
            bytes,
        }
    }

    /// Visits each digit that is not 0, with its bucket and the place of its point.
    #[inline(always)]
    fn each_vartime(&self, mut visit: impl FnMut(usize, u32)) {
        let (windows, half, stride) = (
            self.windows,
            self.windows.buckets() as isize,
            self.windows.stride(),
        );
        let scalars = self
            .bytes
            .chunks_exact(windows.bytes() + 1)
            .zip(&self.shapes);
        for (number, (bytes, &(count, negative))) in (0..).zip(scalars) {
            let place = number | (u32::from(negative) * Records::NEGATED);
            let mut visit = |window: usize, value: isize| {
                let digit = value - half;
                if digit != 0 {
                    let bucket = (digit.unsigned_abs() - 1) * stride + window;
                    visit(bucket, place ^ (digit as u32 & Records::NEGATED));
                }
            };
            let value = |window: usize| match windows.width {
                8 => isize::from(bytes[window]),
                _ => isize::from((bytes[window / 2] >> (4 * (window % 2))) % 16),
            };
            (0..count - 1).for_each(|window| visit(window, value(window)));
            // The top digit may be half the radix too, and then has one more bit.
            let extra = if count == windows.count {
                bytes[windows.bytes()]
            } else {
                0
            };
            visit(count - 1, value(count - 1) + 2 * half * isize::from(extra));
        }
    }
}

/// The work of adding each entry to its bucket. In each round, every bucket that still has an entry
/// adds one. The buckets come fullest first, so that those are always the first.
struct Schedule {
    /// The number of each bucket in that order.
    order: Vec<u32>,
    /// For each round, the places that its buckets add, padded to whole blocks.
    places: Vec<u32>,
    /// For each round, where it starts in `places` and how many buckets work in it.
    rounds: Vec<(usize, usize)>,
}

impl Schedule {
    fn new_vartime(windows: &Windows, scalars: &[Signed]) -> Self {
        let digits = Biased::new_vartime(*windows, scalars);
        let mut sizes = std::vec![0u32; windows.buckets() * windows.stride()];
        digits.each_vartime(|bucket, _| sizes[bucket] += 1);
        // First how many buckets have each size; then how many have more.
        let mut fuller = std::vec![0; sizes.iter().max().map_or(0, |&most| most as usize) + 1];
        sizes.iter().for_each(|&size| fuller[size as usize] += 1);
        let mut total = 0;
        for count in fuller.iter_mut().rev() {
            total += core::mem::replace(count, total);
        }
        let (mut rounds, mut len) = (Vec::new(), 0);
        for &active in &fuller[..fuller.len() - 1] {
            rounds.push((len, active));
            len += usize::next_multiple_of(active, BLOCK);
        }

        // Each bucket's rank in the order, and the round of its next entry.
        let (mut order, mut cursors) = (std::vec![0; sizes.len()], Vec::with_capacity(sizes.len()));
        for (bucket, size) in (0..).zip(sizes) {
            let rank = &mut fuller[size as usize];
            order[*rank] = bucket;
            cursors.push((*rank as u32, 0u32));
            *rank += 1;
        }
        let mut places = std::vec![0; len];
        digits.each_vartime(|bucket, place| {
            let (rank, round) = &mut cursors[bucket];
            places[rounds[*round as usize].0 + *rank as usize] = place;
            *round += 1;
        });
        Self {
            order,
            places,
            rounds,
        }
    }

    /// The sums of the buckets in a range of the order, which is of whole blocks.
    fn sums_vartime<'a>(
        &self,
        group: &Affines<'a>,
        ranks: Range<usize>,
        points: &Records,
        start: View,
    ) -> Points<'a> {
        let mut finished = group.repeat(start, ranks.len() / BLOCK);
        let mut sums = group.repeat(view(&finished), 1);
        let mut keep = |sums: View, blocks: Range<usize>| {
            for (finished, sums) in finished.iter_mut().zip(group.part(sums, blocks.clone())) {
                finished[blocks.start * start[0].len()..][..sums.len()].copy_from_slice(sums);
            }
        };
        for &(from, active) in self.rounds.iter().take_while(|round| round.1 > ranks.start) {
            let active = ranks.len().min(active - ranks.start);
            let blocks = active.div_ceil(BLOCK);
            keep(view(&sums), blocks..group.blocks(view(&sums)));
            let places = &self.places[from + ranks.start..][..blocks * BLOCK];
            let before = group.part(view(&sums), 0..blocks);
            let mut after = group.add_distinct(before, view(&points.gather_vartime(group, places)));

            let is_idle = |lane| u8::from((blocks - 1) * BLOCK + lane >= active) * Choices::SET;
            let idle = [Choices(core::array::from_fn(is_idle))];
            for (after, last) in after.iter_mut().zip(group.part(before, blocks - 1..blocks)) {
                let from = after.len() - last.len();
                group.field.assign_if(&idle, &mut after[from..], last);
            }
            sums = after;
        }
        keep(view(&sums), 0..group.blocks(view(&sums)));
        finished
    }
}

/// For each window, the sum of its digits times their points, plus [`Windows::start_weight`] times
/// the S in the block `start`. `None` if two operands met after all.
pub fn window_sums_vartime<'a>(
    group: &Affines<'a>,
    windows: &Windows,
    (scalars, points): (&[Signed], &Records),
    start: View,
) -> Option<Points<'a>> {
    let schedule = Schedule::new_vartime(windows, scalars);
    let count = schedule.order.len();
    let mut buckets = Records::new(group, count);
    for first in (0..count).step_by(BUCKETS_AT_ONCE) {
        let ranks = first..count.min(first + BUCKETS_AT_ONCE);
        let sums = schedule.sums_vartime(group, ranks.clone(), points, start);
        let numbers = schedule.order[ranks].iter();
        buckets.scatter(view(&sums), numbers.map(|&number| number as usize));
    }
    if group.field.take_met_zero_vartime() {
        return None;
    }
    let all: Vec<u32> = (0..count as u32).collect();
    weigh_vartime(group, windows, buckets.gather_vartime(group, &all))
}

/// Σ (b + 1)·bucket b for each window, as Σ bucket + Σ 2^j·(the buckets whose b has bit j).
///
/// Each step folds every list in half, and keeps the upper half of the first as a new list. A
/// running sum takes as many additions, but one after another, each with its own inversion.
fn weigh_vartime<'a>(
    group: &Affines<'a>,
    windows: &Windows,
    mut lists: Points<'a>,
) -> Option<Points<'a>> {
    let add = |p, q: View| {
        let mut sums = group.sums(p);
        group.add(&mut sums, q);
        let is_whole = sums.is_identity.iter().all(|set| set.0 == [0; BLOCK]);
        is_whole.then_some(sums.points)
    };
    let mut len = group.blocks(view(&lists));
    for count in 1..windows.width {
        len /= 2;
        let half = |index: usize| group.part(view(&lists), index * len..(index + 1) * len);
        let [lower, upper] =
            [0, 1].map(|side| group.join((0..count).map(|list| half(2 * list + side))));
        let folded = add(lower, view(&upper))?;
        lists = group.join([view(&folded), half(1)].into_iter());
    }
    let list = |index: usize| group.part(view(&lists), index * len..(index + 1) * len);
    let mut sum = group.repeat(list(1), 1);
    for index in 2..windows.width {
        sum = add(group.double(view(&sum)), list(index))?;
    }
    add(sum, list(0))
}
