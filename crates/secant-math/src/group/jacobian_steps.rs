//! The formulas of [`Jacobian`](super::Jacobian) as lists of steps on six elements. The profile
//! `small` uses these, which take half the flash and stack of compiled formulas.

use super::JacobianPoint;
use crate::field::Field;

/// The point is in X, Y and Z, the operands begin in A and B, and C begins as 1.
#[derive(Clone, Copy)]
enum Place {
    X,
    Y,
    Z,
    A,
    B,
    C,
}

#[derive(Clone, Copy)]
enum Operation {
    Plus,
    Minus,
    Times,
}

/// The first place receives the result of the other three.
pub(super) struct Step(Place, Place, Operation, Place);

use {Operation::*, Place::*};

/// Replaces the point with the affine point (A, B).
pub(super) const LIFT: &[Step] = &[
    Step(X, A, Times, C),
    Step(Y, B, Times, C),
    Step(Z, C, Times, C),
];

/// Adds the affine point (A, B).
pub(super) const ADD: &[Step] = &[
    Step(C, Z, Times, Z),
    Step(A, A, Times, C),
    Step(A, A, Minus, X), // h
    Step(C, C, Times, Z),
    Step(B, B, Times, C),
    Step(B, B, Minus, Y), // r
    Step(Z, Z, Times, A),
    Step(C, A, Times, A),
    Step(A, A, Times, C), // h³
    Step(C, C, Times, X), // v = Xh²
    Step(X, B, Times, B),
    Step(X, X, Minus, C),
    Step(X, X, Minus, C),
    Step(X, X, Minus, A), // r² − 2v − h³
    Step(C, C, Minus, X),
    Step(C, C, Times, B),
    Step(A, A, Times, Y),
    Step(Y, C, Minus, A), // r(v − X) − Yh³
];

/// Doubles, with the coefficient a in A.
pub(super) const DOUBLE: &[Step] = &[
    Step(B, Z, Times, Z),
    Step(B, B, Times, B),
    Step(A, A, Times, B),
    Step(B, X, Times, X),
    Step(A, A, Plus, B),
    Step(A, A, Plus, B),
    Step(A, A, Plus, B), // m = 3X² + aZ⁴
    Step(C, Y, Plus, Y),
    Step(Z, Z, Times, C),
    Step(C, C, Times, Y),
    Step(Y, C, Plus, C),
    Step(B, X, Times, Y), // s = 4XY²
    Step(C, C, Times, Y), // 8Y⁴
    Step(X, A, Times, A),
    Step(X, X, Minus, B),
    Step(X, X, Minus, B), // m² − 2s
    Step(B, B, Minus, X),
    Step(B, B, Times, A),
    Step(Y, B, Minus, C), // m(s − X) − 8Y⁴
];

#[inline(never)]
pub(super) fn run<F: Field>(
    f: &F,
    steps: &[Step],
    p: &mut JacobianPoint<F::Elem>,
    a: &F::Elem,
    b: &F::Elem,
) {
    let mut others = [*a, *b, f.one()];
    for &Step(result, left, operation, right) in steps {
        let read = |place| match place {
            X => &p.x,
            Y => &p.y,
            Z => &p.z,
            A => &others[0],
            B => &others[1],
            C => &others[2],
        };
        let (left, right) = (read(left), read(right));
        let value = match operation {
            Plus => f.add(left, right),
            Minus => f.sub(left, right),
            Times => f.mul(left, right),
        };
        *match result {
            X => &mut p.x,
            Y => &mut p.y,
            Z => &mut p.z,
            A => &mut others[0],
            B => &mut others[1],
            C => &mut others[2],
        } = value;
    }
}
