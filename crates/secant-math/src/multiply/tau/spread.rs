//! One Koblitz scalar across eight lanes.
//!
//! Each lane runs Horner's rule over an eighth of the regular expansion. The table has one entry
//! per lane, so a look-up is one permutation per word. `docs/koblitz.md` explains each step.
//! Sums in a binary field never carry, so no lane has a bound to keep.

use super::recode::{DIGIT_POWER, RegularDigits};
use super::{FROM_ONE, FROM_TAU_MINUS_ONE, Koblitz, Recipe};
use crate::arch::carryless::Eight;
use crate::arch::lanes::Lanes;
use crate::field::binary::{BinaryField, Reducer};
use crate::group::lambda::LambdaPoint;
use crate::group::xs;
use crate::multiply::spread_binary::{Elem, Narrow, permute_by, pick};
use crate::word::{Int, Mask};

/// One point per lane, in the coordinates of [`xs`].
type Point<L, const W: usize> = [Elem<L, W>; 3];

/// k·q in lane 0, for k in [1, n − 1] and q in lane 0.
///
/// Each step is a call of its own. Their frames then overlap, which leaves less stack to wipe.
pub fn mul<'a, L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<'a, L, R, W>,
    curve: &Koblitz,
    k: &Int,
    q: &LambdaPoint<Narrow<'a, L, R, W>>,
) -> LambdaPoint<Narrow<'a, L, R, W>> {
    let run = curve.digit_count().div_ceil(8);
    let mut points = xs::from_lambda(f, q);
    make_table(f, curve, &mut points);
    add_runs(f, curve, (k, run), &mut points);
    join_runs(f, curve, run, &mut points);
    xs::to_lambda(f, &points)
}

/// Replaces the table: lane j ends with the value of digits j·run to j·run + run − 1, times q.
#[inline(never)]
fn add_runs<L: Lanes, R: Reducer, const W: usize>(
    narrow: &Narrow<L, R, W>,
    curve: &Koblitz,
    (k, run): (&Int, usize),
    sum: &mut Point<L, W>,
) {
    let l = narrow.kernels.0;
    let (f, table) = (narrow.on(Eight(l)), *sum);
    let extensions = xs::extension(&f, &table);
    let digits = RegularDigits::new(curve, k, 8 * run);
    l.run(
        #[inline(always)]
        || {
            (*sum, _) = gather(l, (&table, &extensions), &digits, run, run - 1);
            for position in (0..run - 1).rev() {
                let (entry, t2) = gather(l, (&table, &extensions), &digits, run, position);
                f.frobenius_each(sum, DIGIT_POWER);
                let t1 = xs::extension(&f, sum);
                xs::add(&f, curve.a_is_zero, sum, &entry, [&t1, &t2]);
            }
        },
    );
}

/// Each round joins neighbouring runs, leaving the sums in lanes 0, 2, 4 and 6; 0 and 4; and 0.
#[inline(never)]
fn join_runs<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<L, R, W>,
    curve: &Koblitz,
    run: usize,
    sum: &mut Point<L, W>,
) {
    for distance in [1, 2, 4] {
        let upper = images(f, sum, distance, distance as usize * DIGIT_POWER * run);
        let t = [xs::extension(f, sum), xs::extension(f, &upper)];
        xs::add(f, curve.a_is_zero, sum, &upper, t.each_ref());
    }
}

/// The entry for digit `position` of each lane's `run`, and its T.
#[inline(always)]
fn gather<L: Lanes, const W: usize>(
    l: L,
    ([x, s, z], t): (&Point<L, W>, &Elem<L, W>),
    digits: &RegularDigits,
    run: usize,
    position: usize,
) -> (Point<L, W>, Elem<L, W>) {
    let [mut indices, mut negative] = [[0; 8]; 2];
    for lane in 0..8 {
        (indices[lane], negative[lane]) = digits.digit(lane * run + position).for_lane();
    }
    let from = l.load(&indices);
    let negative = l.opaque(l.sub(l.splat(0), l.load(&negative)));
    let (mut s, t) = (permute_by(l, s, from), permute_by(l, t, from));
    negate(l, negative, &mut s, &t);
    ([permute_by(l, x, from), s, permute_by(l, z, from)], t)
}

/// Negates the points of the lanes where `mask` has ones.
#[inline(always)]
fn negate<L: Lanes, const W: usize>(l: L, mask: L::Vector, s: &mut Elem<L, W>, t: &Elem<L, W>) {
    for (s, &t) in s.iter_mut().zip(t) {
        *s = l.xor(*s, l.and(t, mask));
    }
}

/// Where each entry of the table stands among the sums of the first recipes and of the second. Lane 1
/// holds q.
const PLACES: [u64; 8] = {
    let (mut places, mut slot) = ([1; 8], 0);
    while slot < FROM_ONE.len() {
        places[FROM_ONE[slot].index] = 2 * slot as u64;
        if slot < FROM_TAU_MINUS_ONE.len() {
            places[FROM_TAU_MINUS_ONE[slot].index] = 8 + 2 * slot as u64;
        }
        slot += 1;
    }
    places
};

/// Replaces q by αᵤ·q in lane i, for u = 2i + 1. That takes two additions of four lanes.
#[inline(never)]
fn make_table<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<'_, L, R, W>,
    curve: &Koblitz,
    table: &mut Point<L, W>,
) {
    let l = f.kernels.0;
    let q = stack(l, table, [0; 2]);
    // The even lanes get the four multiples that are made from q, with (τ − 1)·q in lane 0.
    let mut sums = follow(f, curve, &FROM_ONE, [&q; 2]);
    merge(l, table, &sums, [8, 0, 10, 0, 12, 0, 14, 0]);
    // Lanes 0, 2 and 4 get the three that are made from (τ − 1)·q.
    sums = follow(
        f,
        curve,
        &FROM_TAU_MINUS_ONE,
        [&stack(l, &sums, [0; 2]), &q],
    );
    merge(l, table, &sums, PLACES);
}

/// Lane i of `points` takes lane `from[i]` of its own eight and those of `others`.
fn merge<L: Lanes, const W: usize>(
    l: L,
    points: &mut Point<L, W>,
    others: &Point<L, W>,
    from: [u64; 8],
) {
    l.run(
        #[inline(always)]
        || {
            for (coordinate, other) in points.iter_mut().zip(others) {
                *coordinate = pick(l, coordinate, other, from);
            }
        },
    );
}

/// The results of up to four recipes, in the even lanes, from the stacked points β·q and q.
fn follow<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<'_, L, R, W>,
    curve: &Koblitz,
    recipes: &[Recipe],
    [source, q]: [&Elem<L, W>; 2],
) -> Point<L, W> {
    let l = f.kernels.0;
    // Image i stands in lane 2i of the first operand, and q in every lane of the second.
    let (mut sums, mut terms) = (images_by(f, recipes, source), unstack(l, [q; 2], [0; 4]));
    let t = [xs::extension(f, &sums), xs::extension(f, &terms)];
    let mut negated = [[0; 8]; 2];
    for (slot, recipe) in recipes.iter().enumerate() {
        for (lanes, negate) in negated.iter_mut().zip(recipe.negations(curve)) {
            lanes[2 * slot] = Mask::from_bool(negate).wide();
        }
    }
    l.run(
        #[inline(always)]
        || {
            negate(l, l.load(&negated[0]), &mut sums[1], &t[0]);
            negate(l, l.load(&negated[1]), &mut terms[1], &t[1]);
        },
    );
    xs::add(f, curve.a_is_zero, &mut sums, &terms, t.each_ref());
    sums
}

/// The image of a stacked point by the power of φ in each recipe, in the even lanes.
#[inline(never)]
fn images_by<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<'_, L, R, W>,
    recipes: &[Recipe],
    source: &Elem<L, W>,
) -> Point<L, W> {
    let l = f.kernels.0;
    l.run(
        #[inline(always)]
        || {
            let (mut images, mut power) = ([*source; 4], 0);
            for (slot, recipe) in recipes.iter().enumerate() {
                images[slot] = f.frobenius(&images[slot.saturating_sub(1)], recipe.power - power);
                power = recipe.power;
            }
            // [X₀, X₁, S₀, S₁, Z₀, Z₁, ·, ·] of images 0 and 1, and the same of images 2 and 3.
            let interleaved = [0, 8, 2, 10, 4, 12, 6, 14];
            let low = pick(l, &images[0], &images[1], interleaved);
            let high = pick(l, &images[2], &images[3], interleaved);
            unstack(l, [&low, &high], [0, 1, 8, 9])
        },
    )
}

/// φ^`power` of lane i + `distance`, in each lane i that is a multiple of twice the distance.
///
/// A matrix costs the same however many lanes are in use, so the coordinates share vectors.
fn images<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<L, R, W>,
    points: &Point<L, W>,
    distance: u64,
    power: usize,
) -> Point<L, W> {
    let l = f.kernels.0;
    let image = |lanes| f.on(Eight(l)).frobenius(&stack(l, points, lanes), power);
    let first = image([distance, 3 * distance % 8]);
    match distance {
        1 => unstack(l, [&first, &image([5, 7])], [0, 1, 8, 9]),
        _ => unstack(l, [&first; 2], [0, 0, 1, 1]),
    }
}

/// The points of two lanes in one element: [X, X′, S, S′, Z, Z′], and two unused lanes.
fn stack<L: Lanes, const W: usize>(l: L, [x, s, z]: &Point<L, W>, [i, j]: [u64; 2]) -> Elem<L, W> {
    l.run(
        #[inline(always)]
        || {
            let front = pick(l, x, s, [i, j, 8 + i, 8 + j, 0, 0, 0, 0]);
            pick(l, &front, z, [0, 1, 2, 3, 8 + i, 8 + j, 0, 0])
        },
    )
}

/// The points of two stacks, whose X are in the given four of their sixteen lanes, in the even lanes.
fn unstack<L: Lanes, const W: usize>(
    l: L,
    [first, second]: [&Elem<L, W>; 2],
    [p, q, r, s]: [u64; 4],
) -> Point<L, W> {
    l.run(
        #[inline(always)]
        || {
            let x_lanes = l.load(&[p, p, q, q, r, r, s, s]);
            [
                pick(l, first, second, l.store(x_lanes)),
                pick(l, first, second, l.store(l.add(x_lanes, l.splat(2)))),
                pick(l, first, second, l.store(l.add(x_lanes, l.splat(4)))),
            ]
        },
    )
}
