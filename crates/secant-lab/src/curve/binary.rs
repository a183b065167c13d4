//! Point formulas for y² + xy = x³ + ax² + b (Hankerson, López Hernandez and Menezes, section 4).
//!
//! Those that the paper does not print are from errata H6. The counts leave out squarings and
//! assume that a is 0 or 1. A doubling is not given a point with x = 0.

use secant_math::field::{Field, SingleField};

use super::{Constant, Exception, check_distinct, scaled};

type Pair<F> = [<F as Field>::Elem; 2];
type Triple<F> = [<F as Field>::Elem; 3];

fn sum<F: Field>(f: &F, [a, b, c]: [&F::Elem; 3]) -> F::Elem {
    f.add(&f.add(a, b), c)
}

/// Equation 1: I + 2M.
pub(super) fn affine_add<F: SingleField>(
    f: &F,
    a: &F::Elem,
    [x1, y1]: &Pair<F>,
    [x2, y2]: &Pair<F>,
) -> Result<Pair<F>, Exception> {
    let (dx, dy) = (f.add(x1, x2), f.add(y1, y2));
    check_distinct(f, &dx, &dy)?;
    Ok(third_point(
        f,
        &f.mul(&dy, &f.invert(&dx)),
        &f.add(&dx, a),
        [x1, y1],
    ))
}

/// Equation 1: I + 2M.
pub(super) fn affine_double<F: SingleField>(f: &F, a: &F::Elem, [x, y]: &Pair<F>) -> Pair<F> {
    third_point(f, &f.add(&f.mul(y, &f.invert(x)), x), a, [x, y])
}

/// `rest` is x₁ + x₂ + a.
fn third_point<F: Field>(
    f: &F,
    slope: &F::Elem,
    rest: &F::Elem,
    [x1, y1]: [&F::Elem; 2],
) -> Pair<F> {
    let x3 = sum(f, [&f.square(slope), slope, rest]);
    [x3, sum(f, [&f.mul(&f.add(x1, &x3), slope), &x3, y1])]
}

/// (X/Z, Y/Z): 14M, or 11M without Z₂.
pub(super) fn standard_add<F: SingleField>(
    f: &F,
    curve_a: &Constant<F::Elem>,
    [x1, y1, z1]: &Triple<F>,
    [x2, y2]: [&F::Elem; 2],
    z2: Option<&F::Elem>,
) -> Result<Triple<F>, Exception> {
    let (u, v) = (scaled(f, x1, z2), scaled(f, y1, z2));
    let (a, b) = (f.add(&v, &f.mul(y2, z1)), f.add(&u, &f.mul(x2, z1)));
    check_distinct(f, &b, &a)?;
    let (d, bb, a_b) = (scaled(f, z1, z2), f.square(&b), f.add(&a, &b));
    let e = f.mul(&bb, &b);
    let big_f = f.add(
        &f.mul(&f.add(&f.mul(&a, &a_b), &curve_a.times(f, &bb)), &d),
        &e,
    );
    let y3 = f.sum_of_products(
        [&bb, &f.sum_of_products([&a, &u], [&b, &v])],
        [&a_b, &big_f],
    );
    Ok([f.mul(&b, &big_f), y3, f.mul(&e, &d)])
}

/// (X/Z, Y/Z): 7M.
pub(super) fn standard_double<F: Field>(
    f: &F,
    a: &Constant<F::Elem>,
    [x, y, z]: &Triple<F>,
) -> Triple<F> {
    let xx = f.square(x);
    let (b, c) = (f.add(&xx, &f.mul(y, z)), f.mul(x, z));
    let (b_c, cc) = (f.add(&b, &c), f.square(&c));
    let e = f.add(&f.mul(&b, &b_c), &a.times(f, &cc));
    [
        f.mul(&c, &e),
        f.sum_of_products([&b_c, &e], [&f.square(&xx), &c]),
        f.mul(&cc, &c),
    ]
}

/// (X/Z², Y/Z³): 14M, or 10M without Z₂.
pub(super) fn jacobian_add<F: SingleField>(
    f: &F,
    a: &Constant<F::Elem>,
    [x1, y1, z1]: &Triple<F>,
    [x2, y2]: [&F::Elem; 2],
    z2: Option<&F::Elem>,
) -> Result<Triple<F>, Exception> {
    use super::prime::rescale;
    let ([u1, s1], [u2, s2]) = (rescale(f, [x1, y1], z2), rescale(f, [x2, y2], Some(z1)));
    let (w, r) = (f.add(&u1, &u2), f.add(&s1, &s2));
    check_distinct(f, &w, &r)?;
    let l = f.mul(z1, &w);
    let (v, z3) = (f.sum_of_products([&r, x2], [&l, y2]), scaled(f, &l, z2));
    let t = f.add(&r, &z3);
    let x3 = f.add(
        &a.times(f, &f.square(&z3)),
        &f.sum_of_products([&t, &r], [&f.square(&w), &w]),
    );
    Ok([x3, f.sum_of_products([&t, &x3], [&v, &f.square(&l)]), z3])
}

/// (X/Z², Y/Z³): 5M, given c = b^(1/4).
pub(super) fn jacobian_double<F: Field>(
    f: &F,
    c: &Constant<F::Elem>,
    [x, y, z]: &Triple<F>,
) -> Triple<F> {
    let (xx, zz) = (f.square(x), f.square(z));
    let z3 = f.mul(x, &zz);
    let x3 = f.square(&f.square(&f.add(x, &c.times(f, &zz))));
    let u = sum(f, [&z3, &xx, &f.mul(y, z)]);
    [x3, f.sum_of_products([&f.square(&xx), &z3], [&u, &x3]), z3]
}

/// (X/Z, Y/Z²), equation 3: 4M, or 3M if b = 1.
pub(super) fn lopez_dahab_double<F: Field>(
    f: &F,
    [a, b]: [&Constant<F::Elem>; 2],
    [x, y, z]: &Triple<F>,
) -> Triple<F> {
    let (xx, zz) = (f.square(x), f.square(z));
    let (z3, b_z4) = (f.mul(&xx, &zz), b.times(f, &f.square(&zz)));
    let x3 = f.add(&f.square(&xx), &b_z4);
    let factor = sum(f, [&a.times(f, &z3), &f.square(y), &b_z4]);
    [x3, f.sum_of_products([&b_z4, &z3], [&x3, &factor]), z3]
}

/// (X/Z, Y/Z²), equation 4: 9M.
pub(super) fn lopez_dahab_mixed_add<F: SingleField>(
    f: &F,
    curve_a: &Constant<F::Elem>,
    [x1, y1, z1]: &Triple<F>,
    [x2, y2]: [&F::Elem; 2],
) -> Result<Triple<F>, Exception> {
    let zz = f.square(z1);
    let (a, b) = (f.add(&f.mul(y2, &zz), y1), f.add(&f.mul(x2, z1), x1));
    check_distinct(f, &b, &a)?;
    let c = f.mul(z1, &b);
    let d = f.mul(&f.square(&b), &f.add(&c, &curve_a.times(f, &zz)));
    let (z3, e) = (f.square(&c), f.mul(&a, &c));
    let x3 = sum(f, [&f.square(&a), &d, &e]);
    let (big_f, g) = (f.add(&x3, &f.mul(x2, &z3)), f.add(&x3, &f.mul(y2, &z3)));
    Ok([x3, f.sum_of_products([&e, &big_f], [&z3, &g]), z3])
}

/// (X/Z, Y/Z²): 13M.
pub(super) fn lopez_dahab_add<F: SingleField>(
    f: &F,
    [x1, y1, z1]: &Triple<F>,
    [x2, y2, z2]: &Triple<F>,
) -> Result<Triple<F>, Exception> {
    let (a, b) = (f.mul(x1, z2), f.mul(x2, z1));
    let (g, h) = (f.mul(y1, &f.square(z2)), f.mul(y2, &f.square(z1)));
    let (e, g_h) = (f.add(&a, &b), f.add(&g, &h));
    check_distinct(f, &e, &g_h)?;
    let (j, ee) = (f.mul(&g_h, &e), f.square(&e));
    let z3 = f.mul(&ee, &f.mul(z1, z2));
    let x3 = f.sum_of_products(
        [&a, &f.add(&h, &f.square(&b))],
        [&b, &f.add(&g, &f.square(&a))],
    );
    let inner = f.sum_of_products([&a, &j], [&ee, &g]);
    Ok([
        x3,
        f.sum_of_products([&inner, &ee], [&f.add(&j, &z3), &x3]),
        z3,
    ])
}
