//! The products and the reduction of [`PackedField`](super::PackedField). `kernel.rs` explains the rounds.
//!
//! For this target the compiler unrolls next to nothing by itself, and what stays in a loop goes through memory.

use crate::arch::quad::Quad;
use crate::arch::simd128::{Simd128, V128, both, reread};
use crate::field::prime::quad::digits::PlainConstants;
use crate::field::prime::shapes::QuadShape;
use crate::word::unrolled;

pub(super) const LIMBS: usize = 9;
pub(super) const BITS: u32 = 29;
pub(super) const WORDS: usize = LIMBS.div_ceil(2);

/// Four elements. A word has two limbs in each of its lanes, and each of its vectors two lanes.
pub(super) type Words<V> = [[V; 2]; WORDS];
/// The 64-bit columns of four products, in the same lanes. The top one holds only an addend.
pub(super) type Columns<V> = [[V; 2]; 2 * LIMBS];

/// Repeats a block for each limb.
macro_rules! for_limbs {
    ($i:ident => $body:block) => {
        unrolled!($i < LIMBS => $body, 0 1 2 3 4 5 6 7 8)
    };
}

/// Repeats a block for each column.
macro_rules! for_columns {
    ($k:ident => $body:block) => {
        unrolled!($k < 2 * LIMBS => $body, 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17)
    };
}

#[inline(always)]
pub(super) fn each_word<V: V128>(word: impl Fn(usize) -> [V; 2]) -> Words<V> {
    [word(0), word(1), word(2), word(3), word(4)]
}

/// Limb i of all four elements, in one vector.
#[inline(always)]
fn limb<V: V128>(words: &Words<V>, i: usize) -> V {
    let [first, second] = words[i / 2];
    match i % 2 {
        0 => V::i32x4_shuffle::<0, 2, 4, 6>(first, second),
        _ => V::i32x4_shuffle::<1, 3, 5, 7>(first, second),
    }
}

/// Each limb, behind the barrier that [`Simd128::hidden`] explains.
#[inline(always)]
fn factors<V: V128>(q: Simd128<V>, words: &Words<V>) -> [V; LIMBS] {
    let mut limbs = [V::ZERO; LIMBS];
    for_limbs!(i => {
        limbs[i] = q.hidden(limb(words, i));
    });
    limbs
}

#[inline(always)]
fn product<V: V128>(a: V, b: V) -> [V; 2] {
    [
        V::i64x2_extmul_low_i32x4(a, b),
        V::i64x2_extmul_high_i32x4(a, b),
    ]
}

/// a·b, from 45 products of limbs instead of 81 (Scott, "Missing a trick: Karatsuba variations", 2015):
///
/// ```text
/// aᵢbⱼ + aⱼbᵢ = aᵢbᵢ + aⱼbⱼ + (aᵢ − aⱼ)(bⱼ − bᵢ)
/// ```
///
/// Column k thus takes aᵢbᵢ once for each i that reaches it. The limbs of a factor lie within 2^30 + 2^28 of each
/// other, so their differences fit a lane.
#[inline(never)]
pub(super) fn multiply<V: V128>(q: Simd128<V>, a: &Words<V>, b: &Words<V>) -> Columns<V> {
    let (a, b) = (factors(q, a), factors(q, b));
    let (mut columns, mut diagonal) =
        const { ([Simd128::<V>::ZERO; 2 * LIMBS], [Simd128::<V>::ZERO; LIMBS]) };
    let mut running = Simd128::<V>::ZERO;
    let difference = |a, b| V::i32x4_sub(reread(a), reread(b));
    for_columns!(k => {
        let i = k % LIMBS;
        if k < LIMBS {
            diagonal[i] = product(reread(&a[i]), reread(&b[i]));
            running = q.add(running, diagonal[i]);
        } else {
            running = q.sub(running, diagonal[i]);
        }
        let mut sum = running;
        for_limbs!(i => {
            if let Some(j) = k.checked_sub(i) && i < j && j < LIMBS {
                sum = q.add(sum, product(difference(&a[i], &a[j]), difference(&b[j], &b[i])));
            }
        });
        columns[k] = sum;
    });
    columns
}

/// a·b, where b is a small multiple of a, limb by limb.
#[inline(never)]
pub(super) fn square<V: V128>(q: Simd128<V>, a: &Words<V>, b: &Words<V>) -> Columns<V> {
    let (a, b) = (factors(q, a), factors(q, b));
    let mut columns = const { [Simd128::<V>::ZERO; 2 * LIMBS] };
    for_columns!(k => {
        let mut sum = Simd128::<V>::ZERO;
        for_limbs!(i => {
            if let Some(j) = k.checked_sub(i) && i <= j && j < LIMBS {
                let factor = if i == j { a[i] } else { V::i32x4_add(a[i], a[i]) };
                sum = q.add(sum, product(factor, b[j]));
            }
        });
        columns[k] = sum;
    });
    columns
}

/// Multiplies columns by 2 or 3.
#[inline(never)]
pub(super) fn scale<V: V128, const SCALE: i64>(q: Simd128<V>, columns: &mut Columns<V>) {
    const { assert!(0 < SCALE && SCALE <= 3) };
    for_columns!(k => {
        let twice = q.add(columns[k], columns[k]);
        // Without the barrier this becomes a product of whole lanes.
        columns[k] = if SCALE == 2 { twice } else { q.add(q.opaque(twice), columns[k]) };
    });
}

#[inline(never)]
pub(super) fn subtract<V: V128>(columns: &mut Columns<V>, other: &Columns<V>) {
    for_columns!(k => {
        columns[k] = [V::i64x2_sub(columns[k][0], other[k][0]), V::i64x2_sub(columns[k][1], other[k][1])];
    });
}

/// Adds `words` times R.
#[inline(never)]
pub(super) fn raise<V: V128>(columns: &mut Columns<V>, words: &Words<V>) {
    for_limbs!(i => {
        let ([a, b], limb) = (columns[LIMBS + i], limb(words, i));
        columns[LIMBS + i] = [
            V::i64x2_add(a, V::i64x2_extend_low_i32x4(limb)),
            V::i64x2_add(b, V::i64x2_extend_high_i32x4(limb)),
        ];
    });
}

/// The same integers, with each limb but the top one in [0, 2^B).
#[inline(never)]
pub(super) fn carried<V: V128>(words: &Words<V>) -> Words<V> {
    let (mut limbs, mut sum) = ([V::ZERO; 2 * WORDS], V::ZERO);
    for_limbs!(i => {
        sum = V::i32x4_add(V::i32x4_shr(sum, BITS), limb(words, i));
        limbs[i] = if i + 1 < LIMBS { V::v128_and(sum, V::i32x4_splat((1 << BITS) - 1)) } else { sum };
    });
    each_word(
        #[inline(always)]
        |i| {
            let (low, high) = (limbs[2 * i], limbs[2 * i + 1]);
            [
                V::i32x4_shuffle::<0, 4, 1, 5>(low, high),
                V::i32x4_shuffle::<2, 6, 3, 7>(low, high),
            ]
        },
    )
}

/// The reduction for one prime. Its constants are those of [`PlainConstants`].
pub(super) struct Reduction<V> {
    q: Simd128<V>,
    start: [V; 2 * LIMBS],
    /// These three are in every 32-bit lane.
    terms: [V; 4],
    last_factor: V,
    last_multiple: V,
    rounds: fn(&Self, &mut Words<V>, &mut Columns<V>),
}

impl<V: V128> Reduction<V> {
    pub(super) fn new<S: QuadShape<LIMBS>>(plain: &PlainConstants) -> Self {
        let term = |index| {
            S::TERMS
                .get(index)
                .map_or(0, |term: &(_, i64)| term.1 as i32)
        };
        Self {
            q: Simd128::new(),
            start: core::array::from_fn(|k| V::i64x2_splat(plain.start[k])),
            terms: [0, 1, 2, 3].map(|index| V::i32x4_splat(term(index))),
            last_factor: V::i32x4_splat(plain.last_factor as i32),
            last_multiple: V::i32x4_splat(plain.last_multiple[0] as i32),
            rounds: Self::rounds::<S>,
        }
    }

    /// Writes the sum of the columns over R. It overwrites them.
    #[inline(always)]
    pub(super) fn run(&self, out: &mut Words<V>, columns: &mut Columns<V>) {
        (self.rounds)(self, out, columns);
    }

    /// Each column waits for the one before. The host's compiler would finish one pair of lanes before it began
    /// the other, were it not for the stores, which it keeps in their order.
    #[allow(unused_assignments)] // The last column's carry is not read.
    fn rounds<S: QuadShape<LIMBS>>(&self, out: &mut Words<V>, columns: &mut Columns<V>) {
        let (q, has_l) = (self.q, !S::LAST_TERMS.is_empty());
        let rounds_of_m = LIMBS - usize::from(has_l);
        let (mask, narrow_mask) = (
            V::i64x2_splat((1 << BITS) - 1),
            q.hidden(V::i32x4_splat((1 << BITS) - 1)),
        );
        let low_bits =
            |[a, b]: [V; 2]| V::v128_and(V::i32x4_shuffle::<0, 2, 4, 6>(a, b), narrow_mask);
        // The factor of each round, on lanes of 32 bits. Its column keeps it on lanes of 64.
        let (mut factors, mut carry) = ([V::ZERO; 2 * LIMBS], Simd128::<V>::ZERO);
        for_columns!(k => {
            // The carry is known last, and a barrier keeps it the last to be added.
            let mut sum = q.add(columns[k], both(self.start[k]));
            unrolled!(index < S::TERMS.len() => {
                let (place, term) = S::TERMS[index];
                if let Some(round) = k.checked_sub(place) && round < rounds_of_m && place > 1 {
                    sum = match term.unsigned_abs().is_power_of_two() {
                        true => plus_shifted(q, sum, columns[round], term),
                        false => q.add(sum, product(factors[round], self.terms[index])),
                    };
                }
                if let Some(&(place, term)) = S::LAST_TERMS.get(index) && k == LIMBS - 1 + place {
                    sum = plus_shifted(q, sum, columns[LIMBS - 1], term);
                }
            }, 0 1 2 3);
            sum = q.add(q.opaque(sum), carry);
            factors[k] = low_bits(sum);
            columns[k] = if k + 1 < 2 * LIMBS { q.and(sum, both(mask)) } else { sum };
            if k == LIMBS - 1 && has_l {
                let factor = product(factors[k], self.last_factor);
                columns[k] = q.and(factor, both(mask));
                sum = q.add(sum, product(low_bits(factor), self.last_multiple));
            }
            carry = q.shr(sum, BITS);
            // A term for the very next column is known as late as the carry, and goes with it.
            if S::TERMS[0].0 == 1 && k < rounds_of_m {
                carry = q.add(carry, product(factors[k], self.terms[0]));
            }
        });
        *out = each_word(
            #[inline(always)]
            |i| match &columns[LIMBS + 2 * i..] {
                &[low, high, ..] => q.join_halves(low, high),
                top => top[0],
            },
        );
    }
}

/// sum + factor·`term`, for a term that is a power of 2 or the negative of one.
#[inline(always)]
fn plus_shifted<V: V128>(q: Simd128<V>, sum: [V; 2], factor: [V; 2], term: i64) -> [V; 2] {
    let shifted = q.shl(factor, term.unsigned_abs().ilog2());
    if term < 0 {
        q.sub(sum, shifted)
    } else {
        q.add(sum, shifted)
    }
}
