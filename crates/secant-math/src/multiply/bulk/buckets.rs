//! One sum of many public multiples, by the bucket method (Pippenger, "On the evaluation of powers
//! and related problems", 1976).
//!
//! Each window of the scalars has a bucket for each size of digit, and each bucket has a lane.
//! Every bucket starts at a random point S instead of the identity. So none is ever empty, and no
//! relation among the points, such as a duplicate, can make two operands meet except by chance.

use core::cmp::Reverse;
use std::vec::Vec;

use crate::field::bulk::{BLOCK, Choices};
use crate::group::bulk::{Affines, Points, Records, View, view};
use crate::word::{Int, limbs};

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

    fn buckets(&self) -> usize {
        1 << (self.width - 1)
    }

    /// Bucket b of window w is number b·`stride` + w, so that like buckets fill whole blocks.
    fn stride(&self) -> usize {
        self.count.next_multiple_of(BLOCK)
    }

    /// Visits the bucket and the sign of each digit that is not 0.
    #[inline(always)]
    fn each_digit_vartime(&self, scalar: &Signed, mut visit: impl FnMut(usize, bool)) {
        let (half, stride, mut carry) = (self.buckets(), self.stride(), 0);
        for window in 0..self.count.min(scalar.size.bits_vartime() / self.width + 1) {
            let value =
                limbs::bits(&scalar.size.0, window * self.width, self.width) as usize + carry;
            carry = usize::from(value > half);
            let size = core::hint::select_unpredictable(value > half, 2 * half - value, value);
            if size > 0 {
                visit(
                    (size - 1) * stride + window,
                    (value > half) != scalar.negative,
                );
            }
        }
    }
}

/// The terms of each bucket: twice a point's number, plus 1 if it is subtracted.
struct Contents {
    starts: Vec<u32>,
    terms: Vec<u32>,
}

impl Contents {
    fn sort_vartime(windows: &Windows, scalars: &[Signed]) -> Self {
        let mut starts = std::vec![0; windows.buckets() * windows.stride() + 1];
        for scalar in scalars {
            windows.each_digit_vartime(scalar, |bucket, _| starts[bucket] += 1);
        }
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        // Each bucket is filled from its end, which leaves its start behind.
        let mut terms = std::vec![0; total as usize];
        for (number, scalar) in scalars.iter().enumerate() {
            windows.each_digit_vartime(scalar, |bucket, negative| {
                starts[bucket] -= 1;
                terms[starts[bucket] as usize] = 2 * number as u32 + u32::from(negative);
            });
        }
        Self { starts, terms }
    }

    fn of(&self, bucket: u32) -> &[u32] {
        let bucket = bucket as usize;
        &self.terms[self.starts[bucket] as usize..self.starts[bucket + 1] as usize]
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
    let contents = Contents::sort_vartime(windows, scalars);
    let in_order: Vec<u32> = (0..contents.starts.len() as u32 - 1).collect();
    let mut by_size = in_order.clone();
    by_size.sort_by_cached_key(|&bucket| Reverse(contents.of(bucket).len() as u32));

    let mut buckets = Records::new(group, in_order.len());
    for numbers in by_size.chunks(BUCKETS_AT_ONCE) {
        let terms: Vec<_> = numbers.iter().map(|&number| contents.of(number)).collect();
        let sums = fill_vartime(group, &terms, points, start);
        buckets.scatter(view(&sums), numbers.iter().map(|&number| number as usize));
    }
    if group.field.take_met_zero_vartime() {
        return None;
    }
    weigh_vartime(group, windows, buckets.gather_vartime(group, &in_order))
}

/// The sums of buckets that come fullest first, so that those still at work are always the first.
fn fill_vartime<'a>(
    group: &Affines<'a>,
    buckets: &[&[u32]],
    points: &Records,
    start: View,
) -> Points<'a> {
    let mut sums = group.repeat(start, buckets.len() / BLOCK);
    let (mut places, mut signs) = (Vec::new(), Vec::new());
    for round in 0..buckets[0].len() {
        let active = buckets.partition_point(|terms| terms.len() > round);
        let blocks = active.div_ceil(BLOCK);
        places.clear();
        signs.clear();
        for block in buckets[..blocks * BLOCK].as_chunks::<BLOCK>().0 {
            let terms = block.map(|terms| terms.get(round).copied().unwrap_or(0));
            places.extend(terms.map(|term| term / 2));
            signs.push(Choices(terms.map(|term| (term % 2) as u8 * Choices::SET)));
        }
        let entries = group.negate_if(&signs, points.gather_vartime(group, &places));
        let before = group.part(view(&sums), 0..blocks);
        let mut after = group.add_distinct(before, view(&entries));

        let is_idle = |lane| u8::from((blocks - 1) * BLOCK + lane >= active) * Choices::SET;
        let idle = [Choices(core::array::from_fn(is_idle))];
        for (after, last) in after.iter_mut().zip(group.part(before, blocks - 1..blocks)) {
            let start = after.len() - last.len();
            group.field.assign_if(&idle, &mut after[start..], last);
        }
        for (sum, after) in sums.iter_mut().zip(&after) {
            sum[..after.len()].copy_from_slice(after);
        }
    }
    sums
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
