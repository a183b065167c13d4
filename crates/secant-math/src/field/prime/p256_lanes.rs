//! Eight elements of the P-256 field, on five 52-bit limbs each, in Montgomery form with R = 2^260.
//!
//! Products come out [`Loose`]: sums, differences and small multiples of those need no carries.
//! One [`Loose::tighten`] then makes the input of the next product.

use crate::arch::lanes::Lanes;
use crate::field::Field;
use crate::word::Mask;

const LIMB_MASK: u64 = (1 << 52) - 1;
/// p = −1 + `P1`·2^52 + `P3`·2^156 + `P4`·2^208.
const P1: u64 = 1 << 44;
const P3: u64 = 1 << 36;
const P4: u64 = (1 << 48) - (1 << 16);
/// R mod p.
const ONE: [u64; 5] = [
    0x10,
    0xf_0000_0000_0000,
    LIMB_MASK,
    0xf_feff_ffff_ffff,
    0xf_ffff,
];

/// The shift count that clears a lane.
pub const CLEAR: u64 = 64;

/// Limbs in [0, 2^52) and a value below 2^257 + 2^240: an input for a product.
#[derive(Clone, Copy)]
pub struct Tight<L: Lanes>(Loose<L>);

/// Signed limbs below 2^62 in absolute value. Those of a product are below 2^56, and those of a
/// sum of two products below 2^57.
#[derive(Clone, Copy)]
pub struct Loose<L: Lanes> {
    lanes: L,
    limbs: [L::Vector; 5],
}

/// Applies an expression to each limb. A closure might not inline, and would lose the features.
macro_rules! each_limb {
    ($lanes:expr, |$index:ident| $limb:expr) => {{
        let mut limbs = [$lanes.splat(0); 5];
        for ($index, limb) in limbs.iter_mut().enumerate() {
            *limb = $limb;
        }
        Loose {
            lanes: $lanes,
            limbs,
        }
    }};
}

impl<L: Lanes> Loose<L> {
    /// The same constant in every lane.
    #[inline(always)]
    fn splat(lanes: L, limbs: [u64; 5]) -> Self {
        each_limb!(lanes, |i| lanes.splat(limbs[i]))
    }

    /// From the four 64-bit limbs of elements with R = 2^256, which takes a shift by four bits.
    #[inline(always)]
    pub fn from_words(l: L, [w0, w1, w2, w3]: [L::Vector; 4]) -> Self {
        let spans = [
            l.shl(w0, 4),
            l.or(l.shr(w0, 48), l.shl(w1, 16)),
            l.or(l.shr(w1, 36), l.shl(w2, 28)),
            l.or(l.shr(w2, 24), l.shl(w3, 40)),
            l.shr(w3, 12),
        ];
        each_limb!(l, |i| l.and(spans[i], l.splat(LIMB_MASK)))
    }

    /// From eight elements with R = 2^256.
    #[inline(always)]
    pub fn from_elements(lanes: L, elements: &[[u64; 4]; 8]) -> Self {
        let mut words = [lanes.splat(0); 4];
        for (index, word) in words.iter_mut().enumerate() {
            *word = lanes.load(&elements.map(|element| element[index]));
        }
        Self::from_words(lanes, words)
    }

    /// The sum in every lane.
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        each_limb!(self.lanes, |i| self
            .lanes
            .add(self.limbs[i], other.limbs[i]))
    }

    /// The difference in every lane.
    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        each_limb!(self.lanes, |i| self
            .lanes
            .sub(self.limbs[i], other.limbs[i]))
    }

    /// Adds `other` in the lanes of `add` and subtracts it in those of `subtract`.
    #[inline(always)]
    pub fn combine(&self, other: &Self, add: u8, subtract: u8) -> Self {
        let added = self.blend(add, &self.plus(other));
        added.blend(subtract, &added.minus(other))
    }

    /// `other` in the given lanes.
    #[inline(always)]
    pub fn blend(&self, lanes: u8, other: &Self) -> Self {
        each_limb!(self.lanes, |i| self.lanes.blend(
            self.limbs[i],
            lanes,
            other.limbs[i]
        ))
    }

    /// Lane i times 2^`counts[i]`, or 0 for [`CLEAR`].
    #[inline(always)]
    pub fn shift(&self, counts: [u64; 8]) -> Self {
        let l = self.lanes;
        each_limb!(l, |i| l.shl_each(self.limbs[i], l.load(&counts)))
    }

    /// Lane i takes lane `from[i]`.
    #[inline(always)]
    pub fn permute(&self, from: [u64; 8]) -> Self {
        each_limb!(self.lanes, |i| self.lanes.permute(self.limbs[i], from))
    }

    /// Negates the lanes in which `mask` is all ones.
    #[inline(always)]
    pub fn negate_if(&self, mask: L::Vector) -> Self {
        let l = self.lanes;
        each_limb!(l, |i| l.sub(l.xor(self.limbs[i], mask), mask))
    }

    /// `if_set` in the lanes in which `mask` is all ones.
    #[inline(always)]
    pub fn replace_if(&self, mask: L::Vector, if_set: &Self) -> Self {
        each_limb!(self.lanes, |i| self.lanes.select(
            mask,
            if_set.limbs[i],
            self.limbs[i]
        ))
    }

    /// The same residues as inputs for a product.
    ///
    /// Subtracts q·p, where q + 1 is the top limb's part from bit 256 up. That leaves the top limb
    /// worth between 2^256 and 2^257. With |q| ≤ 2^14 + 1, the rest of q·p and the lower limbs move
    /// the value by less than 2^240, so it ends positive however negative it began.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn tighten(&self) -> Tight<L> {
        let (l, [t0, t1, t2, t3, t4]) = (self.lanes, self.limbs);
        #[cfg(debug_assertions)]
        for limb in self.limbs {
            assert!(
                l.store(limb)
                    .iter()
                    .all(|&lane| (lane as i64).unsigned_abs() < 1 << 62)
            );
        }
        let q = l.sub(l.shr_signed(t4, 48), l.splat(1));
        let top = l.or(l.and(t4, l.splat((1 << 48) - 1)), l.splat(1 << 48));
        let limbs = [
            l.add(t0, q),
            l.sub(t1, l.shl(q, 44)),
            t2,
            l.sub(t3, l.shl(q, 36)),
            l.add(top, l.shl(q, 16)),
        ];
        Tight(Self { lanes: l, limbs }.carry())
    }

    #[inline(always)]
    fn carry(mut self) -> Self {
        let l = self.lanes;
        for i in 0..4 {
            self.limbs[i + 1] = l.add(self.limbs[i + 1], l.shr_signed(self.limbs[i], 52));
            self.limbs[i] = l.and(self.limbs[i], l.splat(LIMB_MASK));
        }
        self
    }
}

impl<L: Lanes> Tight<L> {
    /// The same values, for sums.
    #[inline(always)]
    pub fn loose(&self) -> &Loose<L> {
        &self.0
    }

    /// Lane i takes lane `from[i]`.
    #[inline(always)]
    pub fn permute(&self, from: [u64; 8]) -> Self {
        Self(self.0.permute(from))
    }

    /// The product in every lane.
    #[inline(always)]
    pub fn times(&self, other: &Self) -> Loose<L> {
        Self::sum_of_products([[self, other]])
    }

    /// Σ a·b/R in every lane, with one reduction, for one or two pairs.
    #[cfg_attr(not(unoptimized), inline(always))]
    pub fn sum_of_products<const N: usize>(pairs: [[&Self; 2]; N]) -> Loose<L> {
        let l = pairs[0][0].0.lanes;
        // Low and high halves have their own sums, which halves the chains of dependent products.
        let mut low = [l.splat(0); 10];
        let mut high = low;
        for [Self(a), Self(b)] in pairs {
            for i in 0..5 {
                for j in 0..5 {
                    low[i + j] = l.mul_add_low(low[i + j], a.limbs[i], b.limbs[j]);
                    high[i + j + 1] = l.mul_add_high(high[i + j + 1], a.limbs[i], b.limbs[j]);
                }
            }
        }
        let mut t = low;
        for i in 1..10 {
            t[i] = l.add(low[i], high[i]);
        }
        // p ≡ −1 mod 2^52, so the multiple of p that clears a limb is the limb's low 52 bits, which
        // are all that the multiplier reads.
        for i in 0..5 {
            let q = t[i];
            for (place, limb) in [(1, P1), (3, P3), (4, P4)] {
                t[i + place] = l.mul_add_low(t[i + place], q, l.splat(limb));
                t[i + place + 1] = l.mul_add_high(t[i + place + 1], q, l.splat(limb));
            }
            t[i + 1] = l.add(t[i + 1], l.shr(q, 52));
        }
        each_limb!(l, |i| t[i + 5])
    }

    /// The plain residue of each lane on 64-bit limbs. It is at most p, since a product by 1 is.
    #[inline(always)]
    pub fn residues(&self) -> [[u64; 4]; 8] {
        let l = self.0.lanes;
        let plain_one = Self(Loose::splat(l, [1, 0, 0, 0, 0]));
        let limbs = self.times(&plain_one).carry().limbs;
        let mut residues = [[0; 4]; 8];
        for i in 0..4 {
            let used = 12 * i as u64;
            let words = l.store(l.or(l.shr(limbs[i], used), l.shl(limbs[i + 1], 52 - used)));
            for (residue, word) in residues.iter_mut().zip(words) {
                residue[i] = word;
            }
        }
        residues
    }
}

/// The vector of a condition that holds in all lanes or in none.
#[inline(always)]
pub fn spread<L: Lanes>(lanes: L, mask: Mask) -> L::Vector {
    lanes.opaque(lanes.splat(mask.word()))
}

/// The field whose elements are eight independent residues.
#[derive(Clone, Copy)]
pub struct P256Lanes<L>(pub L);

impl<L: Lanes> Field for P256Lanes<L> {
    type Elem = Tight<L>;
    /// All ones or all zeros in each lane.
    type Mask = L::Vector;

    #[inline(always)]
    fn zero(&self) -> Tight<L> {
        Tight(Loose::splat(self.0, [0; 5]))
    }

    #[inline(always)]
    fn one(&self) -> Tight<L> {
        Tight(Loose::splat(self.0, ONE))
    }

    #[inline(always)]
    fn add(&self, a: &Tight<L>, b: &Tight<L>) -> Tight<L> {
        a.0.plus(&b.0).tighten()
    }

    #[inline(always)]
    fn sub(&self, a: &Tight<L>, b: &Tight<L>) -> Tight<L> {
        a.0.minus(&b.0).tighten()
    }

    #[inline(always)]
    fn triple(&self, a: &Tight<L>) -> Tight<L> {
        a.0.plus(&a.0).plus(&a.0).tighten()
    }

    /// A product is positive and below 1.26·p, so carries alone make it tight.
    #[inline(always)]
    fn mul(&self, a: &Tight<L>, b: &Tight<L>) -> Tight<L> {
        Tight(a.times(b).carry())
    }

    /// As for `mul`, with a bound of 1.51·p.
    #[inline(always)]
    fn sum_of_products(&self, first: [&Tight<L>; 2], second: [&Tight<L>; 2]) -> Tight<L> {
        Tight(Tight::sum_of_products([first, second]).carry())
    }

    #[inline(always)]
    fn select(&self, mask: L::Vector, if_set: &Tight<L>, if_clear: &Tight<L>) -> Tight<L> {
        Tight(if_clear.0.replace_if(mask, &if_set.0))
    }

    #[inline(always)]
    fn run<R>(&self, body: impl FnOnce() -> R) -> R {
        self.0.run(body)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::{BigInt, BigUint};

    use super::*;
    use crate::arch::lanes::Emulated;
    use crate::engine::curves::P256;
    use crate::oracle::{Rng, big};

    fn value(x: &Loose<Emulated>, lane: usize) -> BigInt {
        x.limbs
            .iter()
            .rev()
            .fold(BigInt::ZERO, |sum, limb| (sum << 52) + limb[lane] as i64)
    }

    fn assert_congruent(a: BigInt, b: BigInt) {
        assert_eq!((a - b) % BigInt::from(big(P256.modulus())), BigInt::ZERO);
    }

    fn assert_tight(Tight(x): &Tight<Emulated>, lane: usize) {
        assert!(x.limbs.iter().all(|limb| limb[lane] <= LIMB_MASK));
        assert!(value(x, lane) < (BigInt::from(1) << 257) + (BigInt::from(1) << 240));
    }

    #[test]
    fn tighten_holds_at_the_extremes_of_loose_limbs() {
        let extremes = [
            0,
            1,
            -1,
            1 << 48,
            (1 << 48) - 1,
            (1 << 62) - 1,
            1 - (1 << 62),
            -1 << 48,
        ];
        for case in 0..1 << 12 {
            let mut limbs = [extremes.map(|limb: i64| limb as u64); 5];
            for (index, limb) in limbs[..4].iter_mut().enumerate() {
                *limb = [extremes[(case >> (3 * index)) % 8] as u64; 8];
            }
            let loose = Loose {
                lanes: Emulated,
                limbs,
            };
            let tight = loose.tighten();
            for lane in 0..8 {
                assert_tight(&tight, lane);
                assert_congruent(value(&tight.0, lane), value(&loose, lane));
            }
        }
    }

    #[test]
    fn products_hold_at_the_extremes_of_tight_limbs() {
        let (field, mut rng) = (P256Lanes(Emulated), Rng::new(1));
        let mut draw = || {
            let limbs = [
                LIMB_MASK,
                LIMB_MASK,
                LIMB_MASK,
                LIMB_MASK,
                (1 << 49) + (1 << 32) - 1,
            ];
            let near =
                |top: u64| [0; 8].map(|_| [top, top, 0, rng.next() % top][rng.next() as usize % 4]);
            Tight(Loose {
                lanes: Emulated,
                limbs: limbs.map(near),
            })
        };
        for _ in 0..500 {
            let [a, b, c, d] = [draw(), draw(), draw(), draw()];
            let (product, sum) = (a.times(&b), Tight::sum_of_products([[&a, &b], [&c, &d]]));
            assert!(
                product
                    .limbs
                    .as_flattened()
                    .iter()
                    .all(|&limb| limb < 1 << 56)
            );
            assert!(sum.limbs.as_flattened().iter().all(|&limb| limb < 1 << 57));
            for lane in 0..8 {
                let of = |x: &Tight<_>| value(&x.0, lane);
                assert_congruent(value(&product, lane) << 260, of(&a) * of(&b));
                assert_congruent(value(&sum, lane) << 260, of(&a) * of(&b) + of(&c) * of(&d));
                assert_tight(&field.sum_of_products([&a, &b], [&c, &d]), lane);
                assert_congruent(of(&field.mul(&a, &field.one())), of(&a));

                let residue = big(&crate::Int::from_limbs(&a.residues()[lane]));
                assert!(residue <= big(P256.modulus()));
                assert_congruent(BigInt::from(residue * (BigUint::from(1u8) << 260)), of(&a));
            }
        }
    }
}
