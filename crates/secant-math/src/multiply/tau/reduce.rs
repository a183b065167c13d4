//! Reduces a scalar modulo δ = (φ^m − 1)/(φ − 1), where φ is the Frobenius map. δ has norm n and
//! kills the subgroup, so the remainder r₀ + r₁τ acts like the scalar with half its bits in each part.

use zeroize::Zeroize;

use crate::word::{CAPACITY, Int, WORD_BITS, Word, limbs, words_for};

/// The bits below the point with which k/δ is estimated.
const GUARD_BITS: usize = 8;

/// The limbs in each part of a remainder, for an order of `bits` bits. A part is below
/// 2^(bits/2 + 1) and grows eightfold within a division; a reciprocal has the guard bits on top.
const fn half_len(bits: usize) -> usize {
    words_for(bits.div_ceil(2) + GUARD_BITS + 3)
}

pub(super) const HALF: usize = half_len(CAPACITY * WORD_BITS);

/// The constants of one Koblitz curve.
#[derive(Clone)]
pub struct Koblitz {
    /// Then τ is the negative of the Frobenius map.
    pub(super) a_is_zero: bool,
    order_bits: usize,
    /// δ = d₀ + d₁τ, in two's complement.
    delta: [Int; 2],
    /// The two parts of 2^(`order_bits` + `GUARD_BITS`)/δ: whether negative, and the size.
    reciprocal: [(bool, Int); 2],
}

impl Koblitz {
    /// For the curve over GF(2^m) with b = 1 and a = 0 or 1, whose cofactor is 4 or 2 and whose
    /// prime order n exceeds 23.
    pub const fn new(m: usize, a_is_zero: bool, n: &Int) -> Self {
        // δ = 1 + φ + … + φ^(m − 1) by Horner's rule, where (x + yτ)·τ = −2y + (x + y)τ.
        let ([mut x, mut y], mut terms) = ([Int::ZERO; 2], 0);
        while terms < m {
            let (twice_y, sum) = (y.plus(&y), x.plus(&y));
            (x, y) = match a_is_zero {
                true => (Int::ONE.plus(&twice_y), Int::ZERO.minus(&sum)),
                false => (Int::ONE.minus(&twice_y), sum),
            };
            terms += 1;
        }
        // 1/δ is the conjugate (d₀ + d₁) − d₁τ over n.
        let order_bits = n.bits_vartime();
        let shift = order_bits + GUARD_BITS;
        let reciprocal = [
            scaled_quotient(x.plus(&y), shift, n),
            scaled_quotient(Int::ZERO.minus(&y), shift, n),
        ];
        Self {
            a_is_zero,
            order_bits,
            delta: [x, y],
            reciprocal,
        }
    }

    /// Whether τ^`power` is the negative of that many squarings.
    pub(super) fn flips_sign(&self, power: usize) -> bool {
        self.a_is_zero && power % 2 == 1
    }

    /// The fewest digits of a regular expansion.
    ///
    /// A remainder is below 1.5·√n in absolute value and a digit at most 4. After L digits what is
    /// left is below 1.5·√n/4^L + 4/3, and an odd element below 3 is itself a digit.
    pub(super) fn digit_count(&self) -> usize {
        self.order_bits.div_ceil(4) + 1
    }

    /// The most digits in a row whose value cannot be a multiple of δ, whatever their signs.
    ///
    /// The value of c digits is odd, so not 0, and its norm is below 2·16^c.
    pub(super) fn safe_run(&self) -> usize {
        (self.order_bits - 2) / 4
    }

    /// The limbs in each part of a remainder.
    pub(super) fn len(&self) -> usize {
        half_len(self.order_bits).min(HALF)
    }

    /// An odd r₀ + r₁τ ≡ k below 1.5·√n in absolute value, in two's complement.
    ///
    /// Of the quotient k/δ, the second part is rounded to the nearest integer, and the first to the
    /// nearest that makes r₀ odd. The error then has a norm of about 1 + ½ + ½ at most.
    pub(super) fn reduce(&self, k: &Int) -> [[Word; HALF]; 2] {
        match self.len() {
            2 if cfg!(feature = "std") => self.reduce_on(2, k),
            3 if cfg!(feature = "std") => self.reduce_on(3, k),
            len => self.reduce_on(len, k),
        }
    }

    /// Inlined, so that a constant `len` unrolls its loops.
    #[inline(always)]
    fn reduce_on(&self, len: usize, k: &Int) -> [[Word; HALF]; 2] {
        // Twice the size of each part of the quotient, rounded down.
        let mut quotient = [Int::ZERO; 2];
        for (part, (_, size)) in quotient.iter_mut().zip(&self.reciprocal) {
            let mut product = [0; CAPACITY + HALF];
            let k = &k.0[..(2 * len).min(CAPACITY)];
            limbs::add_long_product(&mut product, k, &size.0[..len]);
            let start = self.order_bits + GUARD_BITS - 1;
            for (index, limb) in part.0[..len].iter_mut().enumerate() {
                *limb = limbs::bits(&product, start + index * WORD_BITS, WORD_BITS);
            }
            product.zeroize();
        }
        // d₀ is odd, so r₀ is odd when q₀ and k differ in parity.
        let same_parity = !((quotient[0].0[0] >> 1) ^ k.0[0]) & 1;
        let roundings = [2 * same_parity, 1].into_iter().zip(&self.reciprocal);
        for (part, (rounding, (negative, _))) in quotient.iter_mut().zip(roundings) {
            let size = &mut part.0[..len];
            limbs::add(size, &Int::from_word(rounding).0[..len]);
            limbs::halve(size, false);
            if !negative {
                let mut negated = [0; HALF];
                limbs::sub(&mut negated[..len], size);
                size.copy_from_slice(&negated[..len]);
            }
        }

        // With q now negated, r = k + (q₀d₀ − 2q₁d₁) + (q₀d₁ + q₁(d₀ + d₁))τ.
        let ([q0, q1], [d0, d1]) = (&quotient, &self.delta);
        let mut remainder = [[0; HALF]; 2];
        remainder[0][..len].copy_from_slice(&k.0[..len]);
        let terms = [
            (0, q0, d0),
            (0, q1, &Int::ZERO.minus(&d1.plus(d1))),
            (1, q0, d1),
            (1, q1, &d0.plus(d1)),
        ];
        for (part, q, d) in terms {
            limbs::add_long_product(&mut remainder[part][..len], &q.0[..len], &d.0[..len]);
        }
        quotient.zeroize();
        remainder
    }
}

/// Whether `numerator` is negative, and ⌊|numerator|·2^`shift`/n⌋ for |numerator| < n.
const fn scaled_quotient(numerator: Int, mut shift: usize, n: &Int) -> (bool, Int) {
    let negative = numerator.is_negative_vartime();
    let mut rest = if negative {
        Int::ZERO.minus(&numerator)
    } else {
        numerator
    };
    let mut quotient = Int::ZERO;
    while shift > 0 {
        shift -= 1;
        rest = rest.plus(&rest);
        let reduced = rest.minus(n);
        if !reduced.is_negative_vartime() {
            rest = reduced;
            quotient.set_bit(shift);
        }
    }
    (negative, quotient)
}
