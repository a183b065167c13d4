//! WebAssembly's fields, on limbs that a test chooses. `crates/secant-js/test/fields.test.js` holds each result
//! against `BigInt`. Numbers come and go one at a time.

#![cfg(target_arch = "wasm32")]
#![allow(unsafe_code)]

use std::arch::wasm32::v128;
use std::array::from_fn;

use secant_math::arch::{quad::Quad, simd128::Simd128};
use secant_math::field::prime::quad::{Addend, PackedField, QuadField};
use secant_math::field::prime::shapes::{Any, P256, QuadShape, Secp256k1};
use secant_math::field::prime::short_limbs::{Constants, ShortLimbs};
use secant_math::field::prime::{Compact, Modulus, PrimeField};
use secant_math::field::{Field, SingleField, ops::Erased};
use secant_math::word::{Int, Mask, words_for};

#[link(wasm_import_module = "test")]
unsafe extern "C" {
    safe fn take() -> u64;
    safe fn give(number: u64);
}

fn integer() -> Int {
    Int(from_fn(|_| take() as u32))
}

fn modulus() -> Modulus {
    let p = integer();
    Modulus::new(p, words_for(p.bits_vartime()))
}

/// Takes p, three elements and an integer. Gives the limbs of each operation in turn.
#[unsafe(no_mangle)]
extern "C" fn serial(field: u32) {
    match field {
        0 => on_short_limbs::<P256, 9>(),
        1 => on_short_limbs::<Secp256k1, 9>(),
        9 => on_short_limbs::<Any, 9>(),
        14 => on_short_limbs::<Any, 14>(),
        _ => on_short_limbs::<Any, 19>(),
    }
}

fn on_short_limbs<S: QuadShape<N>, const N: usize>() {
    let constants = Constants::new::<S>(&modulus());
    let f = ShortLimbs::<S, N>::new(&constants);
    let [a, b, c] = &from_fn(|_| from_fn(|_| take() as u32));
    let results = [
        f.add(a, b),
        f.sub(a, b),
        f.half(a),
        f.mul(a, b),
        f.square(a),
        f.mul_by_sum(a, [b, c]),
        f.invert(a),
        f.invert_vartime(a),
        f.element(&integer()),
        f.select(Mask::from_bool(true), a, b),
        f.lookup(&[[*a, *a], [*b, *c], [*c, *b]], 1)[1],
    ];
    for &limb in results.as_flattened().iter().chain(&f.integer(a).0) {
        give(limb.into());
    }
    give(f.is_zero(a).is_set_vartime().into());
}

/// Takes an odd m, two integers below it and any one of as many limbs. Gives a sum, a difference and a product.
#[unsafe(no_mangle)]
extern "C" fn compact(_: u32) {
    let (m, [a, b, c]) = (modulus(), from_fn(|_| integer().0));
    let f = Compact::new(&m);
    for &limb in [f.add(&a, &b), f.sub(&a, &b), f.mul(&a, &c)].as_flattened() {
        give(limb.into());
    }
}

/// Takes p, the words of four tight elements, and those of a plain integer. Gives the words of each operation.
#[unsafe(no_mangle)]
extern "C" fn lanes(field: u32) {
    let (p, q) = (modulus(), Simd128::<v128>::new());
    let f = &match field {
        0 => PackedField::new::<P256>(&p, &Erased(Compact::new(&p))),
        _ => PackedField::new::<Secp256k1>(&p, &Erased(Compact::new(&p))),
    };
    let [a, b, c, d, plain] = &from_fn(|_| from_fn(|_| q.load(&from_fn(|_| take()))));
    let (sum, difference) = (&f.add(a, b), &f.sub(a, b));
    let results = [
        f.mul(a, b),
        f.mul_plus::<2>([a, b], Addend::Nothing),
        f.mul_plus::<3>([sum, difference], Addend::Nothing),
        f.mul(c, &f.scaled::<2>(d)),
        f.mul_plus::<1>([difference, &f.sub(c, d)], Addend::MinusProduct([c, d])),
        f.mul_plus::<1>([c, difference], Addend::MinusTwoSquares(d)),
        f.square_plus::<1>(difference, Addend::Limbs(&f.sub(&f.scaled::<-2>(c), d))),
        f.square_plus::<3>(a, Addend::Nothing),
        f.square_plus::<-2>(a, Addend::Nothing),
        f.mul_plus::<1>([a, b], Addend::Limbs(&f.minus_words(&f.add(sum, c)))),
        f.settle_words(sum),
        f.settle_words(difference),
        from_fn(|i| f.negated_word(i, a[i])),
        f.enter(plain),
        f.leave(a),
    ];
    for &word in results.as_flattened() {
        q.store(word).into_iter().for_each(|lane| give(lane));
    }
}
