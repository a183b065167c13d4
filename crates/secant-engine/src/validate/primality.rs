//! The Baillie–PSW test (Baillie and Wagstaff, "Lucas pseudoprimes", 1980). It is exact below 2^64,
//! and no composite is known to pass it.

use secant_math::field::prime::{Compact, Modulus, PrimeField};
use secant_math::field::{Field, SingleField, pow_vartime};
use secant_math::word::{DoubleWord, Int, WORD_BITS, Word, words_for};

const TRIAL_BITS: usize = 7;
/// Only a square has no D, and under the generalised Riemann hypothesis any other n of 704 bits has
/// one below 2·ln²n (Bach, "Explicit bounds for primality testing and related problems", 1990).
const MAX_D: Word = 1 << 19;

pub(super) fn is_prime_vartime(n: &Int) -> bool {
    if let Some(factor) = (2..1 << TRIAL_BITS).find(|&divisor| remainder(n, divisor) == 0) {
        return n.eq_vartime(&Int::from_word(factor));
    }
    if n.bits_vartime() <= 2 * TRIAL_BITS {
        return !n.eq_vartime(&Int::ONE);
    }
    let modulus = odd_modulus(n);
    let ring = Compact::new(&modulus);
    passes_miller_rabin_vartime(&ring) && passes_lucas_vartime(&ring)
}

/// Whether the modulus is a strong probable prime to base 2.
pub(super) fn passes_miller_rabin_vartime(f: &Compact) -> bool {
    let (odd, twos) = split_twos_vartime(&f.modulus().value().minus(&Int::ONE));
    let (one, minus_one) = (f.one(), f.neg(&f.one()));
    let first = pow_vartime(f, &f.add(&one, &one), &odd);
    let squares = core::iter::successors(Some(first), |power| Some(f.square(power)));
    first == one || squares.take(twos).any(|power| power == minus_one)
}

/// Whether the modulus is a strong Lucas probable prime, with Selfridge's parameters: P = 1, and
/// D = 1 − 4Q the first of 5, −7, 9, … whose Jacobi symbol is −1.
pub(super) fn passes_lucas_vartime(f: &Compact) -> bool {
    let n = f.modulus().value();
    // Each D is 1 modulo 4, so by reciprocity (D/n) = (n/|D|).
    let mut symbols = (5..MAX_D)
        .step_by(2)
        .map(|size| (size, jacobi(remainder(n, size), size)));
    let Some((size, -1)) = symbols.find(|&(_, symbol)| symbol != 1) else {
        return false;
    };
    let d = f.element(&Int::from_word(size));
    let d = if size % 4 == 1 { d } else { f.neg(&d) };
    let q = f.half(&f.half(&f.sub(&f.one(), &d)));

    // An n that fills every limb with ones is a multiple of 3, so n + 1 fits.
    let (odd, twos) = split_twos_vartime(&n.plus(&Int::ONE));
    let double = |[v, q_power]: &[_; 2]| {
        [
            f.sub(&f.square(v), &f.add(q_power, q_power)),
            f.square(q_power),
        ]
    };
    // Uₖ, Vₖ and Qᵏ, from k = 1.
    let (mut u, mut v, mut q_power) = (f.one(), f.one(), q);
    for index in (0..odd.bits_vartime() - 1).rev() {
        u = f.mul(&u, &v);
        [v, q_power] = double(&[v, q_power]);
        if odd.bit(index).is_set_vartime() {
            (u, v) = (f.half(&f.add(&u, &v)), f.half(&f.add(&f.mul(&d, &u), &v)));
            q_power = f.mul(&q_power, &q);
        }
    }
    let doubles = core::iter::successors(Some([v, q_power]), |pair| Some(double(pair)));
    u == f.zero() || doubles.take(twos).any(|[v, _]| v == f.zero())
}

/// The odd part of a positive value, and the exponent of the rest.
fn split_twos_vartime(value: &Int) -> (Int, usize) {
    let twos = (0..value.bits_vartime())
        .take_while(|&index| !value.bit(index).is_set_vartime())
        .count();
    (value.shifted_right(twos), twos)
}

fn remainder(n: &Int, divisor: Word) -> Word {
    n.0.iter().rev().fold(0, |rest, &limb| {
        let dividend = (DoubleWord::from(rest) << WORD_BITS) | DoubleWord::from(limb);
        (dividend % DoubleWord::from(divisor)) as Word
    })
}

/// The Jacobi symbol (a/n), for an odd n.
fn jacobi(mut a: Word, mut n: Word) -> i8 {
    let mut sign = 1;
    while a != 0 {
        let twos = a.trailing_zeros();
        a >>= twos;
        if (twos % 2 == 1 && matches!(n % 8, 3 | 5)) != (a % 4 == 3 && n % 4 == 3) {
            sign = -sign;
        }
        (a, n) = (n % a, a);
    }
    if n == 1 { sign } else { 0 }
}

pub(super) fn odd_modulus(value: &Int) -> Modulus {
    Modulus::new(*value, words_for(value.bits_vartime()))
}
