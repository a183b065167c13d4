//! Rabin's test ("Probabilistic algorithms in finite fields", 1980).

use secant_math::field::binary::{Compact, Polynomial};
use secant_math::field::{Field, SingleField};
use secant_math::word::{Int, limbs};

/// f is irreducible exactly if it divides x^(2^m) − x and shares no factor with x^(2^d) − x for any
/// proper divisor d of m. Squaring and adding are right modulo a reducible f too.
pub(super) fn is_irreducible_vartime(m: usize, middle: &[usize]) -> bool {
    let f = Polynomial::new(m, middle, m.div_ceil(64));
    let ring = Compact(&f);
    let x = ring.element(&Int::from_word(2));
    let mut power = ring.square(&x);
    for d in 1..m {
        if m.is_multiple_of(d)
            && !are_coprime_vartime(ring.integer(&ring.sub(&power, &x)), *f.value())
        {
            return false;
        }
        power = ring.square(&power);
    }
    ring.equal(&power, &x).is_set_vartime()
}

/// The binary form of Euclid's algorithm, for a `b` that x does not divide.
fn are_coprime_vartime(mut a: Int, mut b: Int) -> bool {
    while !a.is_zero().is_set_vartime() {
        if a.bit(0).is_set_vartime() {
            if a.is_less(&b).is_set_vartime() {
                (a, b) = (b, a);
            }
            a.0.iter_mut().zip(b.0).for_each(|(a, b)| *a ^= b);
        }
        limbs::halve(&mut a.0, false);
    }
    b.eq_vartime(&Int::ONE)
}
