//! The fields and formulas on four lanes, with every limb at the edge of its written bound. The formulas
//! are identities of polynomials, so their inputs need not be on a curve.

use std::vec::Vec;

use num_bigint::{BigInt, BigUint};

use super::{QuadJacobian, QuadSpread};
use crate::arch::quad::{FloatQuad, Quad};
use crate::arch::x86_64::Adx;
use crate::field::columns::quad::{FourIntegers, QuadLoops};
use crate::field::columns::{Choices, ColumnLoops, Line};
use crate::field::ops::{Erased, FieldOps};
use crate::field::prime::quad::shapes::*;
use crate::field::prime::quad::{
    Constants, FloatField, IntegerField, MersenneP521, QuadField, Vector,
};
use crate::field::prime::{Compact, Modulus};
use crate::group::{Coefficient, Group};
use crate::oracle::{self, Rng, big, int};
use crate::word::words_for;

const ROUNDS: usize = 60;

/// How a field's vectors hold its limbs.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    /// One each, in Montgomery's form.
    Integers,
    /// One each, for the element itself.
    Folded,
    /// One each, as a floating-point number.
    Floats,
    /// Two each, for half the element.
    Pairs,
}

/// A field with its prime, and a source of extreme elements.
struct Bench<F, const N: usize> {
    field: F,
    holder: Holder,
    p: BigInt,
    rng: Rng,
}

impl<F: QuadField<N>, const N: usize> Bench<F, N> {
    fn new(field: F, holder: Holder, p: &BigUint) -> Self {
        Self {
            field,
            holder,
            p: p.clone().into(),
            rng: Rng::new(N as u64),
        }
    }

    fn limb_count(&self) -> usize {
        if self.holder == Holder::Pairs {
            2 * N
        } else {
            N
        }
    }

    /// The bit at which a limb starts, or the last one ends.
    fn place(&self, index: usize) -> usize {
        match self.holder {
            Holder::Integers | Holder::Folded => index * F::LAYOUT.radix / 2,
            Holder::Floats => (index * self.p.bits() as usize).div_ceil(N),
            Holder::Pairs => 26 * index + index / 20,
        }
    }

    /// The range of limb number `index`. On integers, the element's value is within `size` tenths of P.
    fn range(&self, index: usize, size: i64) -> [i64; 2] {
        let width = self.place(index + 1) - self.place(index);
        let most = match self.holder {
            Holder::Floats => (1001 << (width - 1)) / 1000,
            Holder::Pairs => (1 << (width - 1)) + if index == 1 { 1 << 10 } else { 0 },
            Holder::Integers | Holder::Folded if index + 1 < N => return [0, 1 << width],
            Holder::Integers | Holder::Folded => {
                let aligned = &self.p << (self.place(N) - ROOM - self.p.bits() as usize);
                let top = size * i64::try_from(aligned >> self.place(N - 1)).unwrap() / 10;
                return [-top, top - 2];
            }
        };
        [-most, most]
    }

    /// Four tight elements. In each, the limbs are all lowest, all highest, either, or anything.
    fn extreme(&mut self, size: i64) -> [Vector<F>; N] {
        let (kinds, mut words) = ([(); 4].map(|()| self.rng.next() % 4), [[0; 4]; N]);
        for index in 0..self.limb_count() {
            let [low, high] = self.range(index, size);
            for (lane, kind) in kinds.into_iter().enumerate() {
                let limb = match (kind, self.rng.next()) {
                    (0, _) => low,
                    (1, _) => high,
                    (2, random) => [low, high][random as usize % 2],
                    (_, random) => low + (random % (high - low) as u64) as i64,
                };
                match self.holder {
                    Holder::Integers | Holder::Folded => words[index][lane] = limb as u64,
                    Holder::Floats => words[index][lane] = (limb as f64).to_bits(),
                    Holder::Pairs => {
                        words[index / 2][lane] |= u64::from(limb as u32) << (index % 2 * 32)
                    }
                }
            }
        }
        words.map(|word| self.field.quad().load(&word))
    }

    fn limbs(&self, a: &[Vector<F>; N], lane: usize) -> Vec<i64> {
        let word = |index: usize| self.field.quad().store(a[index])[lane];
        Vec::from_iter((0..self.limb_count()).map(|index| match self.holder {
            Holder::Integers | Holder::Folded => (word(index) as i32).into(),
            Holder::Floats => f64::from_bits(word(index)) as i64,
            Holder::Pairs => ((word(index / 2) >> (index % 2 * 32)) as i32).into(),
        }))
    }

    /// What a lane stands for.
    fn value(&self, a: &[Vector<F>; N], lane: usize) -> BigInt {
        let limbs = self.limbs(a, lane).into_iter().enumerate();
        let integer: BigInt = limbs
            .map(|(index, limb)| BigInt::from(limb) << self.place(index))
            .sum();
        self.reduced(match self.holder {
            Holder::Integers => {
                integer * (BigInt::from(1) << self.place(N)).modinv(&self.p).unwrap()
            }
            Holder::Folded | Holder::Floats => integer,
            Holder::Pairs => 2 * integer,
        })
    }

    fn reduced(&self, value: BigInt) -> BigInt {
        (value % &self.p + &self.p) % &self.p
    }

    /// Checks that a lane is tight and within `size` tenths of P, and what it stands for.
    #[track_caller]
    fn expect(&self, (a, lane): (&[Vector<F>; N], usize), size: i64, expected: BigInt) {
        assert_eq!(
            self.value(a, lane),
            self.reduced(expected),
            "modulo {:x}",
            self.p
        );
        for (index, limb) in self.limbs(a, lane).into_iter().enumerate() {
            let [low, high] = self.range(index, size);
            assert!(
                low <= limb && limb <= high,
                "limb {index} modulo {:x}",
                self.p
            );
        }
    }

    fn check_formulas(&mut self) {
        let field = self.field;
        let any = field.mul(&self.extreme(10), &field.one());
        let coefficients = [
            Coefficient::MinusThree,
            Coefficient::Zero,
            Coefficient::Any(any),
        ];
        for (round, a) in (0..3 * ROUNDS).zip(coefficients.iter().cycle()) {
            let (group, times) = (QuadJacobian { field, a: *a }, 1 + round % 2);
            let (p, q) = (
                [40, 21, 20].map(|size| self.extreme(size)),
                [20, 20].map(|size| self.extreme(size)),
            );
            let (mut doubled, mut added) = (p, p);
            group.double(&mut doubled, times);
            group.add_affine(&mut added, q.each_ref());
            for lane in 0..4 {
                let a = [(-3).into(), BigInt::ZERO, self.value(&any, lane)][round % 3].clone();
                let p = p.map(|each| self.value(&each, lane));
                let twice = (0..times).fold(p.clone(), |p, _| double(p, &a));
                let sum = add(p, q.map(|each| self.value(&each, lane)));
                for (found, expected) in [(&doubled, twice), (&added, sum)] {
                    for ((found, expected), size) in found.iter().zip(expected).zip([40, 21, 20]) {
                        self.expect((found, lane), size, expected);
                    }
                }
            }
        }
    }

    fn check_columns(&mut self, serial: &dyn FieldOps) {
        let (f, words) = (self.field, F::LAYOUT.words);
        let loops = QuadLoops { field: f, serial };
        for _ in 0..ROUNDS {
            let elements = [(); 5].map(|()| self.extreme(20));
            let [a, b, c, d, e] = &elements.map(|element| {
                let mut block = std::vec![Line::default(); words];
                (0..2).for_each(|half| f.write(&mut block, half, &f.pack(&element)));
                block
            });
            let mut out: [Vec<Line>; 5] = core::array::from_fn(|_| a.clone());
            loops.add(&mut out[0], a, b);
            loops.sub(&mut out[1], a, b);
            loops.mul(&mut out[2], (a, Some(b)), c, &[c, d, e]);
            loops.square(&mut out[3], a, 2, &[b]);
            loops.negate_points_if(&[Choices([Choices::SET; _])], a, &mut out[4]);
            let integers = f.integers(&elements[0]);
            for (lane, integer) in integers.iter().enumerate() {
                let [a, b, c, d, e] = &elements.map(|each| self.value(&each, lane));
                assert_eq!(BigInt::from(big(integer)), *a);
                let expected = [a + b, a - b, (a - b) * c - c - d - e, a.pow(4) - b];
                for (out, expected) in out.iter().zip(expected) {
                    self.expect((&f.unpack(&f.read(out, lane % 2)), lane), 20, expected);
                }
                assert_eq!(
                    self.value(&f.unpack(&f.read(&out[4], 1)), lane),
                    self.reduced(-a)
                );
                self.expect((&f.elements(integers.each_ref()), lane), 20, a.clone());
            }
        }
    }
}

fn double([x, y, z]: [BigInt; 3], a: &BigInt) -> [BigInt; 3] {
    let (m, s): (BigInt, BigInt) = (3 * &x * &x + a * z.pow(4), 4 * x * &y * &y);
    let x: BigInt = &m * &m - 2 * &s;
    [x.clone(), m * (s - x) - 8 * y.pow(4), 2 * y * z]
}

fn add([x, y, z]: [BigInt; 3], [x2, y2]: [BigInt; 2]) -> [BigInt; 3] {
    let (h, r) = (x2 * z.pow(2) - &x, y2 * z.pow(3) - &y);
    let v = x * &h * &h;
    let x: BigInt = &r * &r - h.pow(3) - 2 * &v;
    [x.clone(), r * (v - x) - y * h.pow(3), z * h]
}

fn check_integers<S: QuadShape<N>, const N: usize>(p: &BigUint) {
    let Some(q) = Adx::detect().map(Adx::avx2) else {
        return oracle::report_not_run("AVX2 or ADX");
    };
    let modulus = Modulus::new(int(p), words_for(p.bits() as usize));
    let serial = Erased(Compact::new(&modulus));
    let constants = Constants::new::<S>(q, &modulus, &serial);
    let mut bench = Bench::new(
        IntegerField::<_, S, N>::new(q, &constants),
        if S::GAP.is_empty() {
            Holder::Integers
        } else {
            Holder::Folded
        },
        p,
    );
    bench.check_formulas();
    bench.check_columns(&serial);
    if !S::TERMS.is_empty() && N == 14 {
        check_spread(&mut bench);
    }
}

/// On integers, the Y of a spread point is a difference, with limbs of either sign.
fn check_spread<F: QuadField<N>, const N: usize>(bench: &mut Bench<F, N>) {
    let (f, group) = (bench.field, QuadSpread(bench.field));
    for _ in 0..ROUNDS {
        let [p, q] = [(); 2].map(|()| {
            let point = bench.extreme(10);
            let mut y = f.sub(&point, &bench.extreme(10));
            f.tighten(&mut y);
            f.shuffle([&point, &y], [0, 1, 6, 3])
        });
        let (mut doubled, mut added) = (p, p);
        group.double(&mut doubled, 1);
        group.add_distinct(&mut added, &q);
        let values = |point| [0, 1, 2, 3].map(|lane| bench.value(point, lane));
        let ([x, zz, y, zzz], [x2, zz2, y2, zzz2]) = (&values(&p), &values(&q));

        let [x3, y3, growth] = double([x.clone(), y.clone(), 1.into()], &(-3 * zz * zz));
        let expected = [x3, zz * growth.pow(2), y3, zzz * growth.pow(3)];
        assert_eq!(values(&doubled), expected.map(|each| bench.reduced(each)));
        let [x3, y3, growth] = add([x * zz2, y * zzz2, 1.into()], [x2 * zz, y2 * zzz]);
        let expected = [x3, zz * zz2 * growth.pow(2), y3, zzz * zzz2 * growth.pow(3)];
        assert_eq!(values(&added), expected.map(|each| bench.reduced(each)));
    }
}

/// Σ ±2^exponent − 1.
fn powers(exponents: &[i32]) -> BigUint {
    let term = |&exponent: &i32| BigInt::from(exponent.signum()) << exponent.unsigned_abs();
    (exponents.iter().map(term).sum::<BigInt>() - 1i8)
        .try_into()
        .unwrap()
}

#[test]
fn tuned_shapes_keep_their_bounds() {
    check_integers::<P224, 8>(&powers(&[224, -96, 1]));
    check_integers::<P256, 9>(&powers(&[256, -224, 192, 96]));
    check_integers::<Secp256k1, 9>(&powers(&[256, -32, -10, 5, 4]));
    check_integers::<P384, 14>(&powers(&[384, -128, -96, 32]));
}

/// The largest modulus of a size, a small one, and one whose balanced limbs are all as large as can be.
/// Nine limbs have the least room in a column, and 24 the most products.
#[test]
fn any_modulus_keeps_the_bounds() {
    fn check<const N: usize>() {
        let (limb, one) = (<Any as QuadShape<N>>::BITS as usize, BigUint::from(1u8));
        let largest = (&one << (N * limb - ROOM).min(640)) - 1u8;
        let halves = (0..N).fold(one.clone(), |sum, index| {
            sum | (&one << (index * limb + limb - 1))
        });
        let halves = (halves & &largest) | (&largest / 2u8 + 1u8);
        for p in [largest, halves, 523u32.into()] {
            check_integers::<Any, N>(&p);
        }
    }
    check::<9>();
    check::<24>();
}

/// For a field that has no constants.
fn check_all<F: QuadField<N>, const N: usize>(field: F, holder: Holder, p: &BigUint) {
    let modulus = Modulus::new(int(p), words_for(p.bits() as usize));
    let mut bench = Bench::new(field, holder, p);
    bench.check_formulas();
    bench.check_columns(&Erased(Compact::new(&modulus)));
    check_spread(&mut bench);
}

#[test]
fn the_mersenne_field_keeps_its_bounds() {
    let Some(q) = Adx::detect().map(Adx::avx2) else {
        return oracle::report_not_run("AVX2 or ADX");
    };
    check_all(MersenneP521(q), Holder::Pairs, &powers(&[521]));
}

#[test]
fn floats_keep_their_bounds() {
    let Some(q) = Adx::detect().and_then(Adx::fma) else {
        return oracle::report_not_run("FMA");
    };
    q.with_default_rounding(&mut || {
        check_all(
            FloatField(q, P384),
            Holder::Floats,
            &powers(&[384, -128, -96, 32]),
        );
        check_all(FloatField(q, P521), Holder::Floats, &powers(&[521]));
    });
}
