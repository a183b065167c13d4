//! One Koblitz scalar across eight lanes.
//!
//! Each lane runs Horner's rule over an eighth of the regular expansion. The table has one entry
//! per lane, so a look-up is one permutation per word.

use super::recode::{DIGIT_POWER, RegularDigits};
use super::{FROM_ONE, FROM_TAU_MINUS_ONE, Koblitz, Recipe};
use crate::arch::carryless::Eight;
use crate::arch::lanes::Lanes;
use crate::field::binary::{BinaryField, Reducer};
use crate::field::{Field, SingleField};
use crate::group::lambda::{Lambda, add_affine_incomplete, add_incomplete};
use crate::multiply::binary_lanes::{Elem, Narrow, join, permute_by, pick};
use crate::word::Int;

type Point<L, const W: usize> = [Elem<L, W>; 3];

fn digits_per_lane(curve: &Koblitz) -> usize {
    curve.digit_count().div_ceil(8)
}

/// Whether the order is large enough that four lanes' digits meet no exception.
pub fn fits(curve: &Koblitz) -> bool {
    4 * digits_per_lane(curve) <= curve.safe_run()
}

/// k·q in lane 0, for k in [1, n − 1], q in lane 0, and a curve that [`fits`].
pub fn mul<L: Lanes, R: Reducer, const W: usize>(
    group: &Lambda<Narrow<'_, L, R, W>>,
    curve: &Koblitz,
    k: &Int,
    q: &Point<L, W>,
) -> Point<L, W> {
    let l = group.field.kernels.0;
    let f = group.field.on(Eight(l));
    let [x, lambda, z] = table(group, curve, q);
    let z_inverse = f.invert(&z);
    let (x, lambda) = (f.mul(&x, &z_inverse), f.mul(&lambda, &z_inverse));

    let run = digits_per_lane(curve);
    let digits = RegularDigits::new(curve, k, 8 * run);
    let sum = l.run(
        #[inline(always)]
        || {
            let [first_x, first_lambda] = gather(l, [&x, &lambda], &digits, run, run - 1);
            let mut sum = [first_x, first_lambda, f.one()];
            for position in (0..run - 1).rev() {
                f.frobenius_each(&mut sum, DIGIT_POWER);
                add_affine_incomplete(
                    &f,
                    &mut sum,
                    &gather(l, [&x, &lambda], &digits, run, position),
                );
            }
            sum
        },
    );
    join(group, sum, DIGIT_POWER * run)
}

/// The entry for digit `position` of each lane's `run`.
#[inline(always)]
fn gather<L: Lanes, const W: usize>(
    l: L,
    [x, lambda]: [&Elem<L, W>; 2],
    digits: &RegularDigits,
    run: usize,
    position: usize,
) -> [Elem<L, W>; 2] {
    let [mut indices, mut negative] = [[0; 8]; 2];
    for lane in 0..8 {
        (indices[lane], negative[lane]) = digits.digit(lane * run + position).for_lane();
    }
    let mut lambda = permute_by(l, lambda, l.load(&indices));
    lambda[0] = l.xor(lambda[0], l.load(&negative));
    [permute_by(l, x, l.load(&indices)), lambda]
}

/// α·q for each digit α, one per lane, by two additions of four lanes.
fn table<L: Lanes, R: Reducer, const W: usize>(
    group: &Lambda<Narrow<'_, L, R, W>>,
    curve: &Koblitz,
    q: &Point<L, W>,
) -> Point<L, W> {
    let l = group.field.kernels.0;
    let mut table = *q;
    let mut source = *q;
    for recipes in [&FROM_ONE[..], &FROM_TAU_MINUS_ONE[..]] {
        let sums = follow(group, curve, recipes, &source, q);
        for (slot, recipe) in recipes.iter().enumerate() {
            copy_lane(l, &sums, 2 * slot, &mut table, 1 << recipe.index);
        }
        copy_lane(l, &sums, 0, &mut source, u8::MAX);
    }
    table
}

/// The results of up to four recipes, in the even lanes.
fn follow<L: Lanes, R: Reducer, const W: usize>(
    group: &Lambda<Narrow<'_, L, R, W>>,
    curve: &Koblitz,
    recipes: &[Recipe],
    source: &Point<L, W>,
    q: &Point<L, W>,
) -> Point<L, W> {
    let l = group.field.kernels.0;
    let ([mut sums, mut terms], mut image, mut power) = ([*q; 2], *source, 0);
    for (slot, recipe) in recipes.iter().enumerate() {
        group.frobenius(&mut image, recipe.power - power);
        power = recipe.power;
        let [sum, term] = recipe.operands(group, curve, &image, q);
        copy_lane(l, &sum, 0, &mut sums, 1 << (2 * slot));
        copy_lane(l, &term, 0, &mut terms, 1 << (2 * slot));
    }
    add_incomplete(&group.field, &mut sums, &terms);
    sums
}

/// Copies one lane of `from` to some `lanes` of `to`.
fn copy_lane<L: Lanes, const W: usize>(
    l: L,
    from: &Point<L, W>,
    lane: usize,
    to: &mut Point<L, W>,
    lanes: u8,
) {
    l.run(
        #[inline(always)]
        || {
            let choice = l.blend(
                l.load(&crate::arch::lanes::LANE_NUMBERS),
                lanes,
                l.splat(8 + lane as u64),
            );
            for (to, from) in to.iter_mut().zip(from) {
                *to = pick(l, to, from, l.store(choice));
            }
        },
    );
}
