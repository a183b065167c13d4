//! The arithmetic modulo n of many signatures, with one inversion between them.
//!
//! The Montgomery product of an element and a plain integer is a plain integer, so only one factor
//! of each product is converted.

use std::vec::Vec;

use super::Bulk;
use super::claim::Task;
use crate::engine::Domain;
use crate::engine::dispatch::with_field;
use crate::field::prime::{Montgomery, PrimeField};
use crate::field::{Field, SingleField};
use crate::multiply::bulk::buckets::Signed;
use crate::word::{Int, Mask, Wiped, Word};

/// [`with_field`] for n, with the processor's carry chains on the most common sizes.
macro_rules! with_scalars {
    ($bulk:expr, |$f:ident| $body:expr) => {
        with_scalars!($bulk, |$f| $body, sizes 4 5 6)
    };
    ($bulk:expr, |$f:ident| $body:expr, sizes $($len:literal)*) => {{
        let n = &$bulk.domain.n;
        match $bulk.group.field.cpu() {
            $(
                #[cfg(x86_backends)]
                cpu if n.limbs() == $len && let Some(adx) = cpu.adx() => {
                    use crate::field::prime::tuned::{LongHand, Tuned};
                    let $f = Tuned::<_, $len>(LongHand(adx, n));
                    $body
                }
            )*
            _ => with_field!(n, |$f| $body),
        }
    }};
}

/// `top`/v for plain integers v in [1, n − 1], by Montgomery's trick.
///
/// Every product divides by R once, and the two directions cancel that: with Pᵢ the product of the
/// values before i over Rⁱ, 1/vᵢ is Pᵢ·(1/Pᵢ₊₁)/R.
fn inverses<'a, const N: usize>(
    f: &impl PrimeField<Elem = [Word; N]>,
    top: [Word; N],
    values: impl DoubleEndedIterator<Item = &'a Int> + ExactSizeIterator + Clone,
) -> Wiped<[Word; N]> {
    let mut product = *Int::ONE.low_limbs();
    let before = values.clone().map(|value| {
        let next = f.mul(&product, value.low_limbs());
        core::mem::replace(&mut product, next)
    });
    let mut inverses = Wiped(before.collect::<Vec<_>>());
    let mut inverse = Montgomery::new(f.modulus()).divide(&top, &product);
    for (slot, value) in inverses.iter_mut().zip(values).rev() {
        *slot = f.mul(&inverse, slot);
        inverse = f.mul(&inverse, value.low_limbs());
    }
    inverses
}

/// (e + r·d)/k for each [d, k, e] and its r. The carry chains serve only the size on which the
/// constant-time checks sign in batches.
pub(super) fn second_halves(bulk: &Bulk, items: &[[&Int; 3]], r: &[Int]) -> Vec<Int> {
    with_scalars!(bulk, |f| {
        let inverses = inverses(&f, f.one(), items.iter().map(|[_, nonce, _]| *nonce));
        let mut halves = Vec::with_capacity(items.len());
        for (([key, _, e], r), inverse) in items.iter().zip(r).zip(&*inverses) {
            let numerator = f.add(e.low_limbs(), &f.mul(&f.element(r), key.low_limbs()));
            halves.push(Int::from_limbs(&f.mul(inverse, &numerator)));
        }
        halves
    }, sizes 4)
}

/// Each e/s, and each r/s.
pub(super) fn quotients(bulk: &Bulk, tasks: &[&Task]) -> [Vec<Int>; 2] {
    with_scalars!(bulk, |f| {
        let inverses = inverses(&f, f.one(), tasks.iter().map(|task| task.claim.s));
        let [mut u1, mut u2] = [(); 2].map(|()| Vec::with_capacity(tasks.len()));
        for (Task { claim, .. }, inverse) in tasks.iter().copied().zip(&*inverses) {
            u1.push(Int::from_limbs(&f.mul(inverse, claim.e.low_limbs())));
            u2.push(Int::from_limbs(&f.mul(inverse, claim.r.low_limbs())));
        }
        [u1, u2]
    })
}

/// Σ z·e/s over the tasks and their multipliers; and −Σ z·r/s for each of `count` keys, whose number
/// `key_of` gives.
pub(super) fn combined(
    bulk: &Bulk,
    tasks: &[&Task],
    multipliers: &[Signed],
    (count, key_of): (usize, &dyn Fn(&Task) -> usize),
) -> (Int, Vec<Int>) {
    with_scalars!(bulk, |f| {
        // These have R twice, for the two plain factors that follow.
        let twice = f.element(&Int::from_limbs(&f.one()));
        let inverses = inverses(&f, twice, tasks.iter().map(|task| task.claim.s));
        let (mut of_generator, mut of_keys) = (f.zero(), std::vec![Int::ZERO; count]);
        for ((task, z), inverse) in tasks.iter().zip(multipliers).zip(&*inverses) {
            let size = f.mul(inverse, z.size.low_limbs());
            let z_over_s = f.select(Mask::from_bool(z.negative), &f.neg(&size), &size);
            of_generator = f.add(&of_generator, &f.mul(&z_over_s, task.claim.e.low_limbs()));
            let of_key = &mut of_keys[key_of(task)];
            *of_key = Int::from_limbs(&f.sub(
                of_key.low_limbs(),
                &f.mul(&z_over_s, task.claim.r.low_limbs()),
            ));
        }
        (Int::from_limbs(&of_generator), of_keys)
    })
}

/// `g` + k·`weight`·(1 + 2^`width` + 2^(2·`width`) + …), with `count` terms in the bracket.
pub(super) fn plus_series(
    domain: &Domain,
    g: &Int,
    k: &Int,
    [weight, width, count]: [usize; 3],
) -> Int {
    with_field!(&domain.n, |f| {
        let [weight, ratio] = [weight, 1 << width].map(|small| Int::from_word(small as Word));
        let (term, ratio) = (f.mul(&f.element(&weight), k.low_limbs()), f.element(&ratio));
        let series = (0..count).fold(f.zero(), |sum, _| f.add(&f.mul(&ratio, &sum), &term));
        Int::from_limbs(&f.add(&series, g.low_limbs()))
    })
}
