//! The fields and formulas on four lanes, with every limb at the edge of its written bound. The formulas
//! are identities of polynomials, so their inputs need not be on a curve.

use std::vec::Vec;

use num_bigint::{BigInt, BigUint};

use super::{QuadJacobian, QuadSpread};
use crate::arch::quad::{FloatQuad, Quad};
use crate::arch::x86_64::Adx;
use crate::field::columns::quad::{FourIntegers, QuadLoops};
use crate::field::columns::{Choices, ColumnLoops, Form, Line};
use crate::field::ops::{Erased, FieldOps};
use crate::field::prime::quad::shapes::*;
use crate::field::prime::quad::{Constants, FloatP384, IntegerField, QuadField, Vector};
use crate::field::prime::{Compact, Modulus};
use crate::group::{Coefficient, Group};
use crate::oracle::{self, Rng, big, int};
use crate::word::words_for;

const ROUNDS: usize = 60;

/// A field with its prime, and a source of extreme elements.
struct Bench<F, const N: usize> {
    field: F,
    p: BigInt,
    rng: Rng,
}

impl<F: QuadField<N>, const N: usize> Bench<F, N> {
    const IS_FLOAT: bool = matches!(F::LAYOUT.form, Form::FourFloats);
    const BITS: usize = F::LAYOUT.radix / if Self::IS_FLOAT { 1 } else { 2 };

    /// The range of limb number `index`, in an element whose value is within `size` tenths of P.
    fn range(&self, index: usize, size: i64) -> [i64; 2] {
        let aligned = &self.p << (N * Self::BITS).saturating_sub(ROOM + self.p.bits() as usize);
        let top = size * i64::try_from(aligned >> ((N - 1) * Self::BITS)).unwrap() / 10;
        match index + 1 == N {
            _ if Self::IS_FLOAT => [-1001, 1001].map(|share| (share << 47) / 1000),
            true => [-top, top - 2],
            false => [0, 1 << Self::BITS],
        }
    }

    /// Four tight elements. In each, the limbs are all lowest, all highest, either, or anything.
    fn extreme(&mut self, size: i64) -> [Vector<F>; N] {
        let kinds = [(); 4].map(|()| self.rng.next() % 4);
        core::array::from_fn(|index| {
            let [low, high] = self.range(index, size);
            let limbs = kinds.map(|kind| match (kind, self.rng.next()) {
                (0, _) => low,
                (1, _) => high,
                (2, random) => [low, high][random as usize % 2],
                (_, random) => low + (random % (high - low) as u64) as i64,
            });
            let word = |limb: i64| {
                if Self::IS_FLOAT {
                    (limb as f64).to_bits()
                } else {
                    limb as u64
                }
            };
            self.field.quad().load(&limbs.map(word))
        })
    }

    fn limbs(&self, a: &[Vector<F>; N], lane: usize) -> [i64; N] {
        a.map(|limb| match self.field.quad().store(limb)[lane] {
            word if Self::IS_FLOAT => f64::from_bits(word) as i64,
            word => (word as i32).into(),
        })
    }

    /// What a lane stands for.
    fn value(&self, a: &[Vector<F>; N], lane: usize) -> BigInt {
        let limbs = self.limbs(a, lane).into_iter().rev();
        let integer = limbs.fold(BigInt::ZERO, |sum, limb| (sum << Self::BITS) + limb);
        let radix = BigInt::from(1) << if Self::IS_FLOAT { 0 } else { N * Self::BITS };
        self.reduced(integer * radix.modinv(&self.p).unwrap())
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
    let (field, p) = (
        IntegerField::<_, S, N>::new(q, &constants),
        p.clone().into(),
    );
    let mut bench = Bench {
        field,
        p,
        rng: Rng::new(N as u64),
    };
    bench.check_formulas();
    bench.check_columns(&serial);
    if !S::TERMS.is_empty() && N >= 14 {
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
    check_integers::<P521, 19>(&powers(&[521]));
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

#[test]
fn floats_keep_their_bounds() {
    let Some(q) = Adx::detect().and_then(Adx::fma) else {
        return oracle::report_not_run("FMA");
    };
    let p = powers(&[384, -128, -96, 32]);
    let modulus = Modulus::new(int(&p), words_for(384));
    let mut bench = Bench {
        field: FloatP384(q),
        p: p.into(),
        rng: Rng::new(3),
    };
    q.with_default_rounding(&mut || {
        bench.check_formulas();
        bench.check_columns(&Erased(Compact::new(&modulus)));
        check_spread(&mut bench);
    });
}
