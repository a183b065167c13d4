//! The field of `integer.rs` for WebAssembly, modulo the primes of P-256 and secp256k1.
//!
//! It has the same nine limbs of 29 bits, the same results and so the same bounds. But these vectors multiply
//! lanes of 32 bits, so limbs stay in pairs, as the words of a column hold them. That halves the work of
//! every sum and copy. The prime is a value, so that the formulas and the loops are downloaded once.

mod kernels;

use core::array::from_fn;

use self::kernels::{BITS, Columns, LIMBS, Reduction, WORDS, Words};
use super::contract::Halves;
use super::digits::{PlainConstants, balanced};
use super::limbs::canonical;
use super::shapes::QuadShape;
use super::{Addend, OnQuad, QuadField};
use crate::arch::quad::Quad;
use crate::arch::simd128::{Simd128, V128, both};
use crate::field::columns::{Form, Layout, Line};
use crate::field::{ops::FieldOps, prime::Modulus};
use crate::word::unrolled;

type Vector<V> = [V; 2];

/// The bits of p in its top limb.
const TOP_BITS: u32 = 256 - (LIMBS as u32 - 1) * BITS;

/// The field of one prime.
pub struct PackedField<V> {
    q: Simd128<V>,
    reduction: Reduction<V>,
    prime: [Vector<V>; LIMBS],
    /// p on limbs with signs, none of which exceeds 2^24 for these primes.
    balanced_prime: Words<V>,
    /// The limbs 2^B, 2^B − 1, …, 2^B − 1, −1, which add up to 0.
    raised_zero: Words<V>,
    one: Words<V>,
    radix_squared: Words<V>,
    plain_one: Words<V>,
}

impl<V: V128> PackedField<V> {
    /// `serial` is any field modulo `p`, which has the shape `S` and is just below 2^256.
    pub fn new<S: QuadShape<LIMBS>>(p: &Modulus, serial: &dyn FieldOps) -> Self {
        let plain = PlainConstants::new(p, serial, LIMBS, BITS);
        Self::of_constants(&plain, Reduction::new::<S>(&plain))
    }

    #[inline(never)]
    fn of_constants(plain: &PlainConstants, reduction: Reduction<V>) -> Self {
        let q = Simd128::new();
        let words = |limb: &dyn Fn(usize) -> i64| {
            from_fn(|i| q.splat((limb(2 * i) & 0xffff_ffff) | (limb(2 * i + 1) << 32)))
        };
        let balanced_prime = balanced(plain.prime, BITS);
        Self {
            q,
            reduction,
            prime: from_fn(|i| q.splat(plain.prime[i])),
            balanced_prime: words(&|i| balanced_prime[i]),
            raised_zero: words(&|i| (i64::from(i + 1 < LIMBS) << BITS) - i64::from(i > 0)),
            one: words(&|i| plain.one[i]),
            radix_squared: words(&|i| plain.radix_squared[i]),
            plain_one: words(&|i| i64::from(i == 0)),
        }
    }

    /// Reduces the columns of a product, with an addend.
    #[inline(always)]
    fn finish(&self, out: &mut Words<V>, columns: &mut Columns<V>, addend: Addend<Words<V>>) {
        match addend {
            Addend::Nothing => {}
            Addend::Limbs(words) => kernels::raise(columns, words),
            Addend::MinusProduct([a, b]) => {
                kernels::subtract(columns, &kernels::multiply(self.q, a, b))
            }
            Addend::MinusTwoSquares(a) => {
                kernels::subtract(columns, &kernels::square(self.q, a, &self.scaled::<2>(a)));
            }
        }
        self.reduction.run(out, columns);
    }

    /// The multiple of p that is nearest to a sum of up to three elements. The top limb tells which.
    #[inline(never)]
    fn nearest_multiple(&self, words: &Words<V>) -> Words<V> {
        let [a, b] = words[WORDS - 1];
        let rounded = V::i32x4_add(
            V::i32x4_shuffle::<0, 2, 4, 6>(a, b),
            V::i32x4_splat(1 << (TOP_BITS - 1)),
        );
        let each = V::i32x4_shr(rounded, TOP_BITS);
        let quotient = [
            V::i32x4_shuffle::<0, 0, 1, 1>(each, each),
            V::i32x4_shuffle::<2, 2, 3, 3>(each, each),
        ];
        kernels::each_word(|i| times(quotient, self.balanced_prime[i]))
    }

    /// For each lane, the element with its index, found by reading them all.
    #[inline(never)]
    fn scan_one(&self, (blocks, half): Halves, mut indices: Vector<V>) -> Words<V> {
        let (q, mut found) = (self.q, const { [Simd128::<V>::ZERO; WORDS] });
        for block in blocks.as_chunks::<WORDS>().0 {
            let hit = q.equal(indices, Simd128::<V>::ZERO);
            indices = q.sub(indices, q.splat(1));
            found = kernels::each_word(
                #[inline(always)]
                |i| {
                    q.or(
                        found[i],
                        q.and(hit, q.load(&block[i].0.as_chunks().0[half])),
                    )
                },
            );
        }
        found
    }
}

/// a·b in each half of each lane.
#[inline(always)]
fn times<V: V128>(a: Vector<V>, b: Vector<V>) -> Vector<V> {
    [V::i32x4_mul(a[0], b[0]), V::i32x4_mul(a[1], b[1])]
}

impl<V: V128> OnQuad for &PackedField<V> {
    type Quad = Simd128<V>;

    #[inline(always)]
    fn quad(&self) -> Simd128<V> {
        self.q
    }
}

impl<V: V128> QuadField<WORDS> for &PackedField<V> {
    const LAYOUT: Layout = Layout {
        words: WORDS,
        radix: 2 * BITS as usize,
        form: Form::FourLanes,
    };

    fn one(&self) -> Words<V> {
        self.one
    }

    #[inline(always)]
    fn add_limbs(&self, a: Vector<V>, b: Vector<V>) -> Vector<V> {
        self.q.add_halves(a, b)
    }

    #[inline(always)]
    fn sub_limbs(&self, a: Vector<V>, b: Vector<V>) -> Vector<V> {
        self.q.sub_halves(a, b)
    }

    #[inline(never)]
    fn add(&self, a: &Words<V>, b: &Words<V>) -> Words<V> {
        kernels::each_word(|i| self.add_limbs(a[i], b[i]))
    }

    #[inline(never)]
    fn sub(&self, a: &Words<V>, b: &Words<V>) -> Words<V> {
        kernels::each_word(|i| self.sub_limbs(a[i], b[i]))
    }

    #[inline(never)]
    fn scaled<const SCALE: i64>(&self, a: &Words<V>) -> Words<V> {
        kernels::each_word(|i| times(a[i], both(V::i32x4_splat(SCALE as i32))))
    }

    fn limb_bits(&self, _: Vector<V>) -> Vector<V> {
        unreachable!("no point is spread over these lanes")
    }

    fn scaled_square_into(&self, _: [&mut Words<V>; 2], _: &Words<V>, _: [u8; 4]) {
        unreachable!("no point is spread over these lanes")
    }

    /// A difference is as good a factor as a tight element.
    #[inline(always)]
    fn tighten(&self, _: &mut Words<V>) {}

    /// The scale goes on the columns, as a factor's limbs must leave room for their differences.
    #[inline(always)]
    fn mul_into<const SCALE: i64>(
        &self,
        out: &mut Words<V>,
        [a, b]: [&Words<V>; 2],
        addend: Addend<Words<V>>,
    ) {
        let columns = &mut kernels::multiply(self.q, a, b);
        if const { SCALE != 1 } {
            kernels::scale::<V, SCALE>(self.q, columns);
        }
        self.finish(out, columns, addend);
    }

    #[inline(always)]
    fn square_into<const SCALE: i64>(
        &self,
        out: &mut Words<V>,
        a: &Words<V>,
        addend: Addend<Words<V>>,
    ) {
        if const { SCALE == 1 } {
            self.finish(out, &mut kernels::square(self.q, a, a), addend);
        } else {
            self.finish(
                out,
                &mut kernels::square(self.q, a, &self.scaled::<SCALE>(a)),
                addend,
            );
        }
    }

    #[inline(always)]
    fn pack(&self, a: &Words<V>) -> Words<V> {
        kernels::each_word(|i| a[i])
    }

    #[inline(always)]
    fn unpack(&self, words: &Words<V>) -> Words<V> {
        kernels::each_word(|i| words[i])
    }

    #[inline(always)]
    fn add_words(&self, a: Vector<V>, b: Vector<V>) -> Vector<V> {
        self.q.add_halves(a, b)
    }

    #[inline(always)]
    fn sub_words(&self, a: Vector<V>, b: Vector<V>) -> Vector<V> {
        self.q.sub_halves(a, b)
    }

    #[inline(always)]
    fn negated_word(&self, index: usize, a: Vector<V>) -> Vector<V> {
        self.q.sub_halves(self.raised_zero[index], a)
    }

    #[inline(never)]
    fn minus_words(&self, words: &Words<V>) -> Words<V> {
        self.sub(&self.nearest_multiple(words), words)
    }

    fn settle_words(&self, words: &Words<V>) -> Words<V> {
        kernels::carried(&self.sub(words, &self.nearest_multiple(words)))
    }

    #[inline(never)]
    fn enter(&self, plain: &Words<V>) -> Words<V> {
        let (q, mask) = (self.q, self.q.splat((1 << BITS) - 1));
        let words = plain.map(|word| q.join_halves(q.and(word, mask), q.shr(word, BITS)));
        self.mul(&words, &self.radix_squared)
    }

    #[inline(never)]
    fn leave(&self, a: &Words<V>) -> Words<V> {
        let (q, words) = (self.q, self.mul(a, &self.plain_one));
        // A reduction leaves the top limb with its sign in the whole lane.
        let limbs = from_fn(|i| match i {
            _ if i == LIMBS - 1 => words[WORDS - 1],
            _ => q.and(
                q.shr(words[i / 2], 32 * (i as u32 % 2)),
                q.splat(0xffff_ffff),
            ),
        });
        let limbs: [_; LIMBS] = canonical(q, [&limbs, &self.prime], BITS);
        from_fn(|i| match limbs.get(2 * i + 1) {
            Some(&high) => q.or(limbs[2 * i], q.shl(high, BITS)),
            None => limbs[2 * i],
        })
    }

    /// For this target the compiler unrolls no loop over words, so this and the next two have none.
    #[inline(never)]
    fn read(&self, lines: &[Line], half: usize) -> Words<V> {
        let lines = &lines[..WORDS];
        kernels::each_word(
            #[inline(always)]
            |i| self.q.load(&lines[i].0.as_chunks().0[half]),
        )
    }

    #[inline(never)]
    fn write(&self, lines: &mut [Line], half: usize, words: &Words<V>) {
        let lines = &mut lines[..WORDS];
        unrolled!(i < WORDS => {
            lines[i].0.as_chunks_mut().0[half] = self.q.store(words[i]);
        }, 0 1 2 3 4);
    }

    #[inline(always)]
    fn scan(&self, [xs, ys]: [Halves; 2], [indices, negative]: [Vector<V>; 2]) -> [Words<V>; 2] {
        [
            self.scan_one(xs, indices),
            self.negated_if(negative, &self.scan_one(ys, indices)),
        ]
    }
}
