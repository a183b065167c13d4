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
use crate::multiply::binary_lanes::{Elem, Narrow, join, permute_by, pick, stack, unstack};
use crate::word::{Int, Mask};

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
    let [x, lambda, z] = &table(&group.field, curve, q);
    let z_inverse = f.invert(z);
    let (x, lambda) = (f.mul(x, &z_inverse), f.mul(lambda, &z_inverse));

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

/// α·q for each digit α, one per lane, by two additions of four lanes.
fn table<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<'_, L, R, W>,
    curve: &Koblitz,
    q: &Point<L, W>,
) -> Point<L, W> {
    let l = f.kernels.0;
    let q_stacked = stack(l, q, [0; 2]);
    let mut table = follow(f, curve, &FROM_ONE, [&q_stacked; 2]);
    let source = stack(l, &table, [0; 2]);
    let second = follow(f, curve, &FROM_TAU_MINUS_ONE, [&source, &q_stacked]);
    l.run(
        #[inline(always)]
        || {
            for ((entries, second), q) in table.iter_mut().zip(&second).zip(q) {
                let first = pick(l, entries, q, [0, 8, 2, 3, 4, 5, 6, 7]);
                *entries = pick(l, &first, second, PLACES);
            }
        },
    );
    table
}

/// The results of up to four recipes, in the even lanes, from the stacked points β·q and q.
fn follow<L: Lanes, R: Reducer, const W: usize>(
    f: &Narrow<'_, L, R, W>,
    curve: &Koblitz,
    recipes: &[Recipe],
    [source, q]: [&Elem<L, W>; 2],
) -> Point<L, W> {
    let l = f.kernels.0;
    l.run(
        #[inline(always)]
        || {
            let (mut image, mut power) = (*source, 0);
            let (mut images, mut negated) = ([image; 4], [[0; 8]; 2]);
            for (slot, recipe) in recipes.iter().enumerate() {
                image = f.frobenius(&image, recipe.power - power);
                (images[slot], power) = (image, recipe.power);
                for (lanes, negate) in negated.iter_mut().zip(recipe.negations(curve)) {
                    lanes[2 * slot] = Mask::from_bool(negate).wide();
                }
            }
            let interleaved = [0, 8, 2, 10, 4, 12, 6, 14];
            let low = pick(l, &images[0], &images[1], interleaved);
            let high = pick(l, &images[2], &images[3], interleaved);
            let mut operands = [
                unstack(l, [&low, &high], [0, 1, 8, 9]),
                unstack(l, [q; 2], [0; 4]),
            ];
            for ([_, lambda, z], lanes) in operands.iter_mut().zip(&negated) {
                for (lambda, &z) in lambda.iter_mut().zip(&*z) {
                    *lambda = l.xor(*lambda, l.and(z, l.load(lanes)));
                }
            }
            let [sums, terms] = &mut operands;
            add_incomplete(f, sums, terms);
            *sums
        },
    )
}
