//! Montgomery's ladder on a binary curve (Hankerson et al., equations 5 and 6 and algorithm 15).
//!
//! Both forms take k ≥ 1 and a point with x ≠ 0. The recovery of y has no answer where k·P or
//! (k + 1)·P is O, so those cases are apart (errata H8).

use num_bigint::BigUint;
use secant_math::field::{Field, SingleField};

use crate::{
    curve::{Curve, Point, Points},
    field::{Counting, Element},
    log::step,
};

/// k·P by the affine or the projective ladder.
pub fn multiply(curve: &Curve, is_projective: bool, k: &BigUint, p: &Point) -> Point {
    match p {
        Point::Affine(pair) if k.bits() > 0 && !is_zero(&curve.field(), &pair[0]) => {
            if is_projective {
                projective(curve, k, pair)
            } else {
                affine(curve, k, pair)
            }
        }
        // What is left is O, or the point of order 2.
        _ if k.bit(0) => *p,
        _ => Point::Infinity,
    }
}

fn is_zero(f: &Counting, a: &Element) -> bool {
    f.is_zero(a).is_set_vartime()
}

/// From (l·P, (l + 1)·P) for l = 1 to l = k. The two always differ by P.
fn climb<T>(
    curve: &Curve,
    k: &BigUint,
    mut rungs: [T; 2],
    add: impl Fn(&T, &T) -> T,
    double: impl Fn(&T) -> T,
    show: impl Fn(&T) -> String,
) -> [T; 2] {
    for i in (0..k.bits() - 1).rev() {
        let (sum, bit) = (add(&rungs[0], &rungs[1]), k.bit(i));
        rungs = if bit {
            [sum, double(&rungs[1])]
        } else {
            [double(&rungs[0]), sum]
        };
        curve.tally(|counts| counts.doublings += 1);
        if curve.is_narrated() {
            let (l, [low, high]) = (k >> i, rungs.each_ref().map(&show));
            step!(
                curve.log,
                "  bit {}: x({l}P) = {low}, x({}P) = {high}",
                u8::from(bit),
                &l + 1u32
            );
        }
    }
    rungs
}

/// 2I + 2M for each bit. `None` is the x of O.
fn affine(curve: &Curve, k: &BigUint, [x, y]: &[Element; 2]) -> Point {
    let f = &curve.field();
    let double = |x: &Option<Element>| {
        let xx = f.square(&x.filter(|x| !is_zero(f, x))?);
        Some(f.add(&xx, &curve.b.times(f, &f.invert(&xx))))
    };
    let add = |x1: &Option<Element>, x2: &Option<Element>| {
        let (Some(x1), Some(x2)) = (x1, x2) else {
            return x1.or(*x2);
        };
        curve.tally(|counts| counts.affine_additions += 1);
        let sum = Some(f.add(x1, x2)).filter(|sum| !is_zero(f, sum))?;
        let ratio = f.mul(x1, &f.invert(&sum));
        Some(f.add(x, &f.add(&ratio, &f.square(&ratio))))
    };
    let show = |x: &Option<Element>| x.map_or("none".into(), |x| f.show(&x));
    match climb(curve, k, [Some(*x), double(&Some(*x))], add, double, show) {
        [None, _] => Point::Infinity,
        [_, None] => curve.affine().signed(true, &Point::Affine([*x, *y])),
        [Some(x1), Some(x2)] => {
            let gap = f.add(&x1, x);
            let bracket = f.add(&f.mul(&gap, &f.add(&x2, x)), &f.add(&f.square(x), y));
            Point::Affine([x1, f.add(&f.mul(&f.mul(&f.invert(x), &gap), &bracket), y)])
        }
    }
}

/// 6M for each bit, and I + 10M at the end.
fn projective(curve: &Curve, k: &BigUint, [x, y]: &[Element; 2]) -> Point {
    let f = &curve.field();
    let double = |[x, z]: &[Element; 2]| {
        let (xx, zz) = (f.square(x), f.square(z));
        [
            f.add(&f.square(&xx), &curve.b.times(f, &f.square(&zz))),
            f.mul(&xx, &zz),
        ]
    };
    let add = |[x1, z1]: &[Element; 2], [x2, z2]: &[Element; 2]| {
        curve.tally(|counts| counts.general_additions += 1);
        let (first, second) = (f.mul(x1, z2), f.mul(x2, z1));
        let z3 = f.square(&f.add(&first, &second));
        [f.sum_of_products([x, &z3], [&first, &second]), z3]
    };
    let show = |[x, z]: &[Element; 2]| format!("{}/{}", f.show(x), f.show(z));
    let xx = f.square(x);
    let start = [
        [*x, f.one()],
        [f.add(&f.square(&xx), &curve.b.value(f)), xx],
    ];
    let [[x1, z1], [x2, z2]] = climb(curve, k, start, add, double, show);
    if is_zero(f, &z1) {
        return Point::Infinity;
    }
    if is_zero(f, &z2) {
        return curve.affine().signed(true, &Point::Affine([*x, *y]));
    }
    let (z1_z2, x_z2) = (f.mul(&z1, &z2), f.mul(x, &z2));
    let inverse = f.invert(&f.mul(x, &z1_z2));
    let x3 = f.mul(&f.mul(&x1, &x_z2), &inverse);
    let bracket = f.sum_of_products(
        [&f.add(&x1, &f.mul(x, &z1)), &f.add(&x2, &x_z2)],
        [&f.add(&xx, y), &z1_z2],
    );
    Point::Affine([
        x3,
        f.add(&f.mul(&f.mul(&f.add(x, &x3), &bracket), &inverse), y),
    ])
}
