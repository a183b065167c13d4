//! The claims on a field of four lanes. The bounds are those that its files state.

use num_bigint::BigInt;
use secant_math::arch::quad::Quad;
use secant_math::field::columns::Line;
use secant_math::field::columns::quad::QuadLoops;
use secant_math::field::ops::Erased;
use secant_math::field::prime::Compact;
use secant_math::field::prime::quad::shapes::{QuadShape, ROOM};
use secant_math::field::prime::quad::{
    Constants, FloatField, FloatShape, IntegerField, MersenneP521, PackedField, QuadField, Vector,
};
use secant_math::group::quad::{QuadJacobian, QuadSpread};
use secant_math::group::{Coefficient, Group};
use secant_math::word::Mask;
use secant_proofs::intervals::{
    Bounds, Format, Four, Holder, Interval, Radix, Two, each_path, random, stored_by,
};

use crate::columns::Columns;
use crate::curve::{Affine, Curve, HOMOGENEOUS, JACOBIAN, over, random_points};
use crate::field::{Elements, Judge, block, lines, require_equal};
use crate::primes::modulus;

/// The kinds of numbers in one field.
struct Kinds {
    plain: Elements,
    element: Elements,
    /// X is as wide as any tight element.
    coordinates: [Elements; 3],
    /// The lanes X, Z², Y and Z³ of a spread point.
    spread: [Elements; 4],
}

/// Values within ± so many thousandths of `unit`.
fn within(kind: &Elements, limbs: Vec<Interval>, unit: &BigInt, thousandths: i32) -> Elements {
    let value = [-thousandths, thousandths].map(|end| unit * end / 1000);
    Elements {
        bounds: Bounds { limbs, value },
        ..kind.clone()
    }
}

impl Kinds {
    fn of_integers(p: &BigInt, radix: u32, len: usize, is_folded: bool) -> Self {
        let (plain, bits) = (
            Elements::plain(p, 2 * radix, len.div_ceil(2)),
            len * radix as usize,
        );
        let format = Format {
            radix: Radix(radix, 1),
            len,
            holder: Holder::Halves,
        };
        let kind = Elements {
            format,
            scale: (BigInt::from(1) << if is_folded { 0 } else { bits }) % p,
            ..plain.clone()
        };
        let (aligned, digits) = (
            p << (bits - ROOM - p.bits() as usize),
            vec![Interval(0, (1 << radix) - 1); len - 1],
        );
        // The lowest limb of a negative may reach the radix.
        let mut limbs = digits.clone();
        limbs[0].1 += 1;
        let tight = |thousandths| within(&kind, limbs.clone(), &aligned, thousandths);
        let product = within(&kind, digits, p, 700);
        let difference = within(
            &kind,
            vec![Interval(-1 << radix, 1 << radix); len - 1],
            p,
            1400,
        );
        Self {
            element: tight(2000),
            coordinates: [4000, 2100, 2000].map(tight),
            spread: [product.clone(), product.clone(), difference, product],
            plain,
        }
    }

    fn of_floats(p: &BigInt, len: usize) -> Self {
        let (plain, radix) = (
            Elements::plain(p, 48, len),
            Radix(p.bits() as u32, len as u32),
        );
        let kind = Elements {
            format: Format {
                radix,
                len,
                holder: Holder::Floats,
            },
            ..plain.clone()
        };
        let most = (0..len as u32 - 1).map(|index| (1001 << (radix.width(index) - 1)) / 1000);
        let limbs = Vec::from_iter(most.map(|most| Interval(-most, most)));
        Self::all_alike(plain, within(&kind, limbs, p, 501))
    }

    fn of_mersenne(p: &BigInt) -> Self {
        let plain = Elements::plain(p, 53, 10);
        let kind = Elements {
            p: p.clone(),
            scale: (p + 1) / 2,
            format: Format {
                radix: Radix(26, 1),
                len: 20,
                holder: Holder::Halves,
            },
            ..plain.clone()
        };
        let sum_of = |count: i128| {
            let most =
                (0..19).map(|index| count * ((1 << 25) + if index == 1 { 1 << 10 } else { 0 }));
            let limbs = Vec::from_iter(most.map(|most| Interval(-most, most)));
            within(&kind, limbs, p, count as i32 * 501)
        };
        let mut kinds = Self::all_alike(plain, sum_of(1));
        kinds.spread[2] = sum_of(2);
        kinds
    }

    fn all_alike(plain: Elements, tight: Elements) -> Self {
        Self {
            coordinates: [(); 3].map(|()| tight.clone()),
            spread: [(); 4].map(|()| tight.clone()),
            element: tight,
            plain,
        }
    }

    fn spread(&self, point: &Affine) -> Vec<Line> {
        let [x, y, z] = over(point, JACOBIAN, &random());
        let values = [x, z.pow(2), y, z.pow(3)];
        block(&[0, 1, 2, 3].map(|lane| self.spread[lane].input(&values[lane])))
    }

    fn require_spread(&self, curve: &Curve, lines: &[Line], point: &Affine) {
        let [x, zz, y, zzz] = [0, 1, 2, 3].map(|lane| self.spread[lane].output(lines, lane));
        require_equal(&zz.pow(3), &zzz.pow(2), &self.plain.p);
        curve.require(&[x * &zzz, y * &zz, zz * zzz], HOMOGENEOUS, point);
    }

    /// `leave` must store X, Z and Y of the point, below p, whichever of them it finds negative.
    fn require_integers(&self, curve: &Curve, (len, leave): (usize, &dyn Fn()), point: &Affine) {
        each_path(&|| {
            let stored = lines(&stored_by(len, leave));
            curve.require(
                &[0, 2, 1].map(|lane| self.plain.output(&stored, lane)),
                HOMOGENEOUS,
                point,
            );
        });
    }
}

/// `is_spread` says whether a point is ever multiplied across the lanes of this field.
pub fn integers<S: QuadShape<N>, const N: usize, const IS_SPREAD: bool>(
    p: &BigInt,
    coefficients: &[Coefficient<()>],
    judge: Judge,
) {
    let serial = modulus(p);
    let constants = Constants::new::<S>(Four, &serial, &Erased(Compact::new(&serial)));
    let (field, kinds) = (
        IntegerField::<_, S, N>::new(Four, &constants),
        Kinds::of_integers(p, S::BITS, N, !S::GAP.is_empty()),
    );
    side_by_side(field, &kinds, coefficients, judge);
    end_of_comb(field, &kinds, judge);
    if const { IS_SPREAD } {
        spread(field, &kinds, judge);
    }
}

pub fn floats<S: FloatShape<N>, const N: usize>(shape: S, p: &BigInt, judge: Judge) {
    every_use(FloatField(Four, shape), &Kinds::of_floats(p, N), judge);
}

pub fn mersenne(p: &BigInt, judge: Judge) {
    every_use(MersenneP521(Four), &Kinds::of_mersenne(p), judge);
}

fn every_use<F: QuadField<N, Quad = Four>, const N: usize>(field: F, kinds: &Kinds, judge: Judge) {
    side_by_side(field, kinds, &[Coefficient::MinusThree], judge);
    end_of_comb(field, kinds, judge);
    spread(field, kinds, judge);
}

/// WebAssembly's field has the bounds of the one on integers, and serves only columns.
pub fn in_pairs<S: QuadShape<9>>(p: &BigInt, a: Coefficient<()>, judge: Judge) {
    let serial = modulus(p);
    let field = PackedField::<Two>::new::<S>(&serial, &Erased(Compact::new(&serial)));
    side_by_side(
        &field,
        &Kinds::of_integers(p, S::BITS, 9, false),
        &[a],
        judge,
    );
}

#[inline(never)]
fn unpacked<F: QuadField<N>, const N: usize>(f: &F, block: &[Line]) -> [Vector<F>; N] {
    f.unpack(&f.read(block, 0))
}

#[inline(never)]
fn packed<F: QuadField<N>, const N: usize>(f: &F, limbs: &[Vector<F>; N]) -> Vec<Line> {
    lines(&f.pack(limbs).map(|word| f.quad().store(word))[..F::LAYOUT.words])
}

fn side_by_side<F: QuadField<N>, const N: usize>(
    field: F,
    kinds: &Kinds,
    coefficients: &[Coefficient<()>],
    judge: Judge,
) {
    let (p, f) = (&kinds.plain.p, &field);
    let serial = modulus(p);
    let columns = Columns {
        lanes: 4,
        plain: kinds.plain.clone(),
        element: kinds.element.clone(),
        factor: kinds.coordinates[0].clone(),
        coordinates: kinds.coordinates.clone(),
        coefficient: kinds.coordinates[0].clone(),
        with_loops: &|body| {
            body(&QuadLoops {
                field,
                serial: &Erased(Compact::new(&serial)),
            })
        },
        with_jacobians: &|a, body| {
            let a = match a {
                Coefficient::MinusThree => Coefficient::MinusThree,
                Coefficient::Zero => Coefficient::Zero,
                Coefficient::Any(block) => Coefficient::Any(unpacked(f, block)),
            };
            body(&QuadJacobian { field, a });
        },
    };
    columns.judge_loops(judge);
    columns.judge_jacobians(coefficients, judge);

    judge("total of the lanes", &|| {
        let (curve, points) = (Curve::new(p, Coefficient::Any(())), random_points(4));
        let values = Vec::from_iter(points.iter().map(|point| over(point, JACOBIAN, &random())));
        let mut sum = [0, 1, 2].map(|axis| {
            unpacked(
                f,
                &kinds.coordinates[axis].lanes(values.iter().map(|value| &value[axis])),
            )
        });
        QuadJacobian {
            field,
            a: Coefficient::Zero,
        }
        .total(&mut sum);
        columns.require_point(
            &curve,
            &sum.map(|limbs| packed(f, &limbs)).concat(),
            &curve.total(points, &[1, 2]),
        );
    });
}

fn end_of_comb<F: QuadField<N, Quad = Four>, const N: usize>(
    field: F,
    kinds: &Kinds,
    judge: Judge,
) {
    let (p, f) = (&kinds.plain.p, &field);
    judge("end of the comb", &|| {
        let (curve, group) = (Curve::new(p, Coefficient::Any(())), QuadSpread(field));
        let values = over(&curve.points[0], JACOBIAN, &random());
        let point = group.gathered(
            &[0, 1, 2].map(|axis| unpacked(f, &kinds.coordinates[axis].splat(&values[axis]))),
        );
        kinds.require_integers(
            &curve,
            (N, &|| _ = group.homogeneous(&point)),
            &curve.points[0],
        );
    });
}

fn spread<F: QuadField<N, Quad = Four>, const N: usize>(field: F, kinds: &Kinds, judge: Judge) {
    let (group, f) = (QuadSpread(field), &field);
    let start = || {
        let curve = Curve::new(&kinds.plain.p, Coefficient::MinusThree);
        (
            curve
                .points
                .each_ref()
                .map(|point| unpacked(f, &kinds.spread(point))),
            curve,
        )
    };
    judge("spread doubling", &|| {
        let ([mut p, _], curve) = start();
        group.double(&mut p, 1);
        kinds.require_spread(&curve, &packed(f, &p), &curve.double(&curve.points[0]));
    });
    for negate in [false, true] {
        judge("spread addition", &|| {
            let ([mut p, q], curve) = start();
            group.add_distinct(&mut p, &group.negate_if(Mask::from_bool(negate), &q));
            kinds.require_spread(&curve, &packed(f, &p), &curve.sum(negate));
        });
    }
    judge("into and out of a spread point", &|| {
        let (([p, _], curve), value) = (start(), random());
        kinds.spread[0].require(
            &packed(f, &f.enter(&f.read(&kinds.plain.splat(&value), 0))),
            &value,
        );
        let ([x, y], negative) = (&curve.points[0], group.negate_if(Mask::from_bool(true), &p));
        kinds.require_spread(&curve, &packed(f, &negative), &[x.clone(), -y]);
        kinds.require_integers(&curve, (N, &|| _ = group.homogeneous(&p)), &curve.points[0]);
    });
}
