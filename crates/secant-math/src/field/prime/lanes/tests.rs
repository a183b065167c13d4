//! The bounds in the module's table, at their extremes.

use num_bigint::BigInt;

use super::*;
use crate::arch::lanes::Emulated;
use crate::curve::named;
use crate::oracle::{Rng, big, int};
use crate::word::words_for;

fn value<const N: usize>(x: &Loose<Emulated, N>, lane: usize) -> BigInt {
    x.limbs
        .iter()
        .rev()
        .fold(BigInt::ZERO, |sum, limb| (sum << 52) + limb[lane] as i64)
}

fn check<S: LaneShape<N>, const N: usize>(prime: &Int) {
    let modulus = LaneModulus::new(&Modulus::new(*prime, words_for(prime.bits_vartime())));
    let (f, mut rng) = (LaneField::<_, S, N>::new(Emulated, &modulus), Rng::new(1));
    let p = &BigInt::from(big(prime));
    let assert_congruent = |a: BigInt, b: BigInt| assert_eq!((a - b) % p, BigInt::ZERO);
    let folds = !S::FOLD.is_empty();
    let tight_bound = if folds { p * 201 / 100 } else { p * 128 };

    for _ in 0..100 {
        let mut limbs = [[0; 8]; N];
        for lane in 0..8 {
            let mut extreme =
                |most: i64| [0, 1, -1, most, -most, 1 << 48, -1 << 48][rng.next() as usize % 7];
            if folds {
                limbs
                    .iter_mut()
                    .for_each(|limb| limb[lane] = extreme((1 << 62) - 1) as u64);
                continue;
            }
            // The value 1 − 32p or 96p − 1, with huge amounts moved between its limbs.
            let shifted = if lane % 2 == 0 {
                BigInt::from(1)
            } else {
                p * 128 - 1
            };
            let (digits, mut moved) = (to_limbs::<N>(&int(shifted.magnitude())), 0);
            for i in 0..N {
                let next = if i + 1 < N {
                    extreme(1983).clamp(-1983, 1983)
                } else {
                    0
                };
                limbs[i][lane] =
                    (digits[i] as i64 - modulus.offset[i] as i64 + (next << 52) - moved) as u64;
                moved = next;
            }
        }
        let loose = Loose::new(Emulated, limbs);
        let tight = f.tighten(&loose).0;
        assert!(
            tight
                .limbs
                .as_flattened()
                .iter()
                .all(|&limb| limb <= LIMB_MASK)
        );
        for lane in 0..8 {
            assert!(value(&tight, lane) < tight_bound);
            assert_congruent(value(&tight, lane), value(&loose, lane));
        }

        let [a, b, c, d] = [(); 4].map(|()| {
            let values = [(); 8].map(|()| to_limbs(&int(&rng.below(tight_bound.magnitude()))));
            Tight::load(Emulated, values.each_ref())
        });
        let (product, sum) = (f.mul(&a, &b), f.sum_of_products([[&a, &b], [&c, &d]]));
        let square = f.square(&a);
        for (found, terms, hundredths) in [(&product, 4, 125), (&square, 4, 125), (&sum, 6, 150)] {
            let within = |&limb: &u64| (limb as i64).unsigned_abs() < (terms * N as u64) << 52;
            assert!(found.limbs.as_flattened().iter().all(within));
            let range = BigInt::ZERO..p * (hundredths + i32::from(folds)) / 100;
            assert!(S::WRAP.is_some() || (0..8).all(|lane| range.contains(&value(found, lane))));
        }
        for lane in 0..8 {
            let of = |x: &Tight<_, N>| value(&x.0, lane);
            assert_congruent(value(&product, lane) << S::RADIX_BITS, of(&a) * of(&b));
            assert_congruent(value(&square, lane) << S::RADIX_BITS, of(&a) * of(&a));
            assert_eq!(
                of(&f.canonical(&f.settle(&product))),
                (value(&product, lane) % p + p) % p
            );
            assert_congruent(
                value(&sum, lane) << S::RADIX_BITS,
                of(&a) * of(&b) + of(&c) * of(&d),
            );
        }
        let settled = f.settle(&product);
        let fused = f.eight_squares_plus(&settled, [&c, &d]);
        let within = |&limb: &u64| (limb as i64).unsigned_abs() < (20 * N as u64) << 52;
        assert!(fused.limbs.as_flattened().iter().all(within));
        for lane in 0..8 {
            let [a, c, d] = [&settled, &c, &d].map(|x| value(&x.0, lane));
            assert!(S::WRAP.is_some() || value(&fused, lane) < p * 21 / 10);
            assert_congruent(value(&fused, lane) << S::RADIX_BITS, &a * &a * 8 + c * d);
        }
        // The elements of columns, with both ends of their range.
        let small_bound: BigInt = if folds { p * 201 / 100 } else { p * 2 };
        let [a, b] = [(); 2].map(|()| {
            let values = [(); 8].map(|()| match rng.next() % 4 {
                0 => BigInt::ZERO,
                1 => p.clone(),
                2 => &small_bound - 1,
                _ => rng.below(small_bound.magnitude()).into(),
            });
            Tight::load(
                Emulated,
                values.map(|x| to_limbs(&int(x.magnitude()))).each_ref(),
            )
        });
        for (found, sign) in [(f.small_sum(&a, &b), 1), (f.small_difference(&a.0, &b), -1)] {
            for lane in 0..8 {
                let [found, a, b] = [&found, &a, &b].map(|x| value(&x.0, lane));
                assert!((BigInt::ZERO..small_bound.clone()).contains(&found));
                assert_congruent(found, a + b * sign);
            }
        }
        for (residue, lane) in f.residues(&sum).iter().zip([0, 2, 4]) {
            assert!(big(residue) < big(prime));
            assert_congruent(
                BigInt::from(big(residue)) << S::RADIX_BITS,
                value(&sum, lane),
            );
        }
    }
}

#[test]
fn tuned_shapes_keep_their_bounds() {
    check::<shapes::P224, 5>(named::P224.modulus());
    check::<shapes::P256, 5>(named::P256.modulus());
    check::<shapes::P384, 8>(named::P384.modulus());
    check::<shapes::P521, 11>(named::P521.modulus());
    check::<shapes::Secp256k1, 5>(named::SECP256K1.modulus());
}

/// Montgomery's method needs only an odd modulus, so these are the largest that fit.
#[test]
fn any_modulus_keeps_the_bounds() {
    let largest = |limbs: usize| {
        int(&((num_bigint::BigUint::from(1u8) << (52 * limbs - shapes::ROOM)) - 1u8))
    };
    check::<shapes::Any, 4>(&largest(4));
    check::<shapes::Any, 4>(named::P192.order());
    check::<shapes::Any, 6>(named::P256.order());
    check::<shapes::Any, 13>(&largest(13));
}
