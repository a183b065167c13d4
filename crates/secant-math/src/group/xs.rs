//! A Koblitz curve's subgroup of odd order in the (x, s) coordinates of Pornin ("Efficient and
//! complete formulas for binary curves", 2022). One addition serves any two of its points, and for
//! a = 0 it costs less than a mixed one in lambda coordinates.

use super::lambda::LambdaPoint;
use crate::field::Field;

/// [X, S, Z] with x = Z/X and λ = S/T, where T = XZ. The identity has X = 0, and the negative has
/// S + T for S.
pub type XsPoint<F> = [<F as Field>::Elem; 3];

/// The same point, which must not be the identity.
pub fn from_lambda<F: Field>(f: &F, [x, l, z]: &LambdaPoint<F>) -> XsPoint<F> {
    [*z, f.mul(l, x), *x]
}

/// The same point.
pub fn to_lambda<F: Field>(f: &F, [x, s, z]: &XsPoint<F>) -> LambdaPoint<F> {
    [f.square(z), *s, f.mul(x, z)]
}

/// T.
#[inline(always)]
pub fn extension<F: Field>(f: &F, [x, _, z]: &XsPoint<F>) -> F::Elem {
    f.mul(x, z)
}

/// p += q, given the T of each, in 6M + 2S for a = 0 and 7M + 2S for a = 1.
///
/// The new Z is 0 only if x₁x₂ = 1, which says that p ± q has order 2.
pub fn add<F: Field>(
    f: &F,
    a_is_zero: bool,
    p: &mut XsPoint<F>,
    [x2, s2, z2]: &XsPoint<F>,
    [t1, t2]: [&F::Elem; 2],
) {
    f.run(
        #[inline(always)]
        || {
            let [x1, s1, z1] = &*p;
            let (xx, zz) = (f.mul(x1, x2), f.mul(z1, z2));
            let (mut ss, mut negated) = (f.mul(s1, s2), f.mul(&f.add(s1, t1), &f.add(s2, t2)));
            if !a_is_zero {
                let tt = f.mul(t1, t2);
                (ss, negated) = (f.add(&ss, &tt), f.add(&negated, &tt));
            }
            let (xx, zz) = (f.square(&xx), f.square(&zz));
            *p = [
                f.add(&ss, &negated),
                f.sum_of_products([&zz, &ss], [&xx, &negated]),
                f.add(&xx, &zz),
            ];
        },
    );
}
