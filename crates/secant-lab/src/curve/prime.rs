//! Point formulas for y² = x³ + ax + b (Aydos, Yanık and Koç, section 2). The letters are theirs.
//!
//! A doubling is not given a point with y = 0.

use secant_math::field::SingleField;

use super::{Constant, Exception, check_distinct, scaled};

type Pair<F> = [<F as secant_math::field::Field>::Elem; 2];
type Triple<F> = [<F as secant_math::field::Field>::Elem; 3];

/// 2^`times`·a, by additions.
fn doubled<F: SingleField>(f: &F, a: &F::Elem, times: usize) -> F::Elem {
    (0..times).fold(*a, |a, _| f.add(&a, &a))
}

fn tripled<F: SingleField>(f: &F, a: &F::Elem) -> F::Elem {
    f.add(&f.add(a, a), a)
}

/// I + 2M + S.
pub(super) fn affine_add<F: SingleField>(
    f: &F,
    [x1, y1]: &Pair<F>,
    [x2, y2]: &Pair<F>,
) -> Result<Pair<F>, Exception> {
    let (dx, dy) = (f.sub(x1, x2), f.sub(y1, y2));
    check_distinct(f, &dx, &dy)?;
    Ok(third_point(f, &f.mul(&dy, &f.invert(&dx)), [x1, y1], x2))
}

/// I + 2M + 2S.
pub(super) fn affine_double<F: SingleField>(f: &F, a: &F::Elem, [x, y]: &Pair<F>) -> Pair<F> {
    let slope = f.mul(
        &f.add(&tripled(f, &f.square(x)), a),
        &f.invert(&f.add(y, y)),
    );
    third_point(f, &slope, [x, y], x)
}

/// The last term of y₃ is y₁, where the paper's addition has x₁ (errata A1).
fn third_point<F: SingleField>(
    f: &F,
    slope: &F::Elem,
    [x1, y1]: [&F::Elem; 2],
    x2: &F::Elem,
) -> Pair<F> {
    let x3 = f.sub(&f.square(slope), &f.add(x1, x2));
    [x3, f.sub(&f.mul(slope, &f.sub(x1, &x3)), y1)]
}

/// (X·Z², Y·Z³), where a missing Z is 1.
pub(super) fn rescale<F: SingleField>(
    f: &F,
    [x, y]: [&F::Elem; 2],
    z: Option<&F::Elem>,
) -> Pair<F> {
    z.map_or([*x, *y], |z| {
        let zz = f.square(z);
        [f.mul(x, &zz), f.mul(y, &f.mul(&zz, z))]
    })
}

/// The formula of IEEE P1363: 12M + 4S, or 8M + 3S without Z₂.
pub(super) fn jacobian_add<F: SingleField>(
    f: &F,
    [x1, y1, z1]: &Triple<F>,
    [x2, y2]: [&F::Elem; 2],
    z2: Option<&F::Elem>,
) -> Result<Triple<F>, Exception> {
    let ([u1, s1], [u2, s2]) = (rescale(f, [x1, y1], z2), rescale(f, [x2, y2], Some(z1)));
    let (w, r) = (f.sub(&u1, &u2), f.sub(&s1, &s2));
    check_distinct(f, &w, &r)?;
    let (t, m, ww) = (f.add(&u1, &u2), f.add(&s1, &s2), f.square(&w));
    let z3 = f.mul(&scaled(f, z1, z2), &w);
    let tww = f.mul(&t, &ww);
    let x3 = f.sub(&f.square(&r), &tww);
    let v = f.sub(&tww, &f.add(&x3, &x3));
    let twice_y3 = f.sub(&f.mul(&v, &r), &f.mul(&m, &f.mul(&ww, &w)));
    // (4X : 8Y : 2Z) is the same point, and needs no halving.
    Ok([
        doubled(f, &x3, 2),
        doubled(f, &twice_y3, 2),
        doubled(f, &z3, 1),
    ])
}

/// 4M + 6S.
pub(super) fn jacobian_double<F: SingleField>(
    f: &F,
    a: &Constant<F::Elem>,
    p: &Triple<F>,
) -> Triple<F> {
    double_given_a_z4(f, p, &a_z4(f, a, &p[2])).0
}

/// 4M + 4S, for a = −3 (errata D7).
pub(super) fn jacobian_double_minus_three<F: SingleField>(f: &F, p: &Triple<F>) -> Triple<F> {
    let (x, zz) = (&p[0], f.square(&p[2]));
    finish_double(f, p, &tripled(f, &f.mul(&f.sub(x, &zz), &f.add(x, &zz)))).0
}

/// aZ⁴.
pub(super) fn a_z4<F: SingleField>(f: &F, a: &Constant<F::Elem>, z: &F::Elem) -> F::Elem {
    a.times(f, &f.square(&f.square(z)))
}

/// 2P and 8Y⁴, given aZ⁴.
fn double_given_a_z4<F: SingleField>(f: &F, p: &Triple<F>, a_z4: &F::Elem) -> (Triple<F>, F::Elem) {
    finish_double(f, p, &f.add(&tripled(f, &f.square(&p[0])), a_z4))
}

/// 2P and 8Y⁴, given M = 3X² + aZ⁴.
fn finish_double<F: SingleField>(
    f: &F,
    [x, y, z]: &Triple<F>,
    m: &F::Elem,
) -> (Triple<F>, F::Elem) {
    let twice_yy = doubled(f, &f.square(y), 1);
    let (s, u) = (
        doubled(f, &f.mul(x, &twice_yy), 1),
        doubled(f, &f.square(&twice_yy), 1),
    );
    let x3 = f.sub(&f.square(m), &doubled(f, &s, 1));
    let y3 = f.sub(&f.mul(m, &f.sub(&s, &x3)), &u);
    ([x3, y3, doubled(f, &f.mul(y, z), 1)], u)
}

/// 4M + 4S, with the new aZ⁴.
pub(super) fn modified_double<F: SingleField>(
    f: &F,
    p: &Triple<F>,
    a_z4: &F::Elem,
) -> (Triple<F>, F::Elem) {
    let (doubled_point, u) = double_given_a_z4(f, p, a_z4);
    (doubled_point, doubled(f, &f.mul(&u, a_z4), 1))
}

/// 12M + 4S, and [`a_z4`] of the result makes 13M + 6S.
///
/// The paper has H and r reversed, and keeps the first operand's aZ⁴ (errata A2).
pub(super) fn modified_add<F: SingleField>(
    f: &F,
    [x1, y1, z1]: &Triple<F>,
    [x2, y2]: [&F::Elem; 2],
    z2: Option<&F::Elem>,
) -> Result<Triple<F>, Exception> {
    let ([u1, s1], [u2, s2]) = (rescale(f, [x1, y1], z2), rescale(f, [x2, y2], Some(z1)));
    let (h, r) = (f.sub(&u2, &u1), f.sub(&s2, &s1));
    check_distinct(f, &h, &r)?;
    let hh = f.square(&h);
    let (hhh, u1_hh) = (f.mul(&hh, &h), f.mul(&u1, &hh));
    let x3 = f.sub(&f.square(&r), &f.add(&hhh, &doubled(f, &u1_hh, 1)));
    let y3 = f.sub(&f.mul(&r, &f.sub(&u1_hh, &x3)), &f.mul(&s1, &hhh));
    Ok([x3, y3, f.mul(&scaled(f, z1, z2), &h)])
}
