//! The claims on the columns of any field: its loops, and its formulas in Jacobian coordinates.

use num_bigint::BigInt;
use secant_math::Int;
use secant_math::field::columns::{BLOCK, Choices, ColumnField, ColumnLoops, Line};
use secant_math::group::Coefficient;
use secant_math::group::columns::{Affines, Jacobians, TABLE_LEN};
use secant_proofs::Words;
use secant_proofs::intervals::{Refusal, each_path, products_of, random, refuse};

use crate::curve::{Affine, Curve, JACOBIAN, over};
use crate::field::{Elements, Judge, distinct_lanes};

/// Hands over a field's loops, whose constants are unknowns of the current trial.
type WithLoops<'a> = &'a dyn Fn(&dyn Fn(&dyn ColumnLoops));
/// The same for its formulas, on a curve with this a.
type WithJacobians<'a> = &'a dyn Fn(Coefficient<&[Line]>, &dyn Fn(&dyn Jacobians));

pub struct Columns<'a> {
    /// The lanes of a vector.
    pub lanes: usize,
    pub plain: Elements,
    pub element: Elements,
    /// Whatever may be a factor, or leave the field: an element or a coordinate.
    pub factor: Elements,
    /// X, Y and Z between operations.
    pub coordinates: [Elements; 3],
    /// The coefficient a. It is far wider than it can be, so that aZ⁴ starts as wide as it becomes.
    pub coefficient: Elements,
    pub with_loops: WithLoops<'a>,
    pub with_jacobians: WithJacobians<'a>,
}

type Loop<'a> = &'a dyn Fn(&dyn ColumnLoops, &mut [Line], &[&[Line]]);

impl Columns<'_> {
    /// On any inputs of their kinds, a loop gives an element of the kind `result` with the `wanted` value.
    fn check(
        &self,
        (kinds, result): (&[&Elements], &Elements),
        run: Loop,
        wanted: &dyn Fn(&[BigInt]) -> BigInt,
    ) {
        let (inputs, values): (Vec<_>, Vec<_>) = kinds.iter().map(|kind| kind.any()).unzip();
        (self.with_loops)(&|loops| {
            each_path(&|| {
                let mut out = inputs[0].clone();
                run(
                    loops,
                    &mut out,
                    &Vec::from_iter(inputs.iter().map(Vec::as_slice)),
                );
                result.require(&out, &wanted(&values));
            })
        });
    }

    pub fn judge_loops(&self, judge: Judge) {
        let (e, factor) = (&self.element, &self.factor);
        let mut claim = |name, kinds, run: Loop, wanted: &dyn Fn(&[BigInt]) -> BigInt| {
            judge(name, &|| self.check(kinds, run, wanted));
        };
        let (plain, factors, many) = ([&self.plain], [factor; 2], [e; 6]);
        claim(
            "enter",
            (&plain[..], e),
            &|f, out, x| f.enter(out, x[0]),
            &|x| x[0].clone(),
        );
        claim(
            "leave",
            (&factors[..1], &self.plain),
            &|f, out, x| f.leave(out, x[0]),
            &|x| x[0].clone(),
        );
        claim(
            "add",
            (&many[..2], e),
            &|f, out, x| f.add(out, x[0], x[1]),
            &|x| &x[0] + &x[1],
        );
        claim(
            "sub",
            (&many[..2], e),
            &|f, out, x| f.sub(out, x[0], x[1]),
            &|x| &x[0] - &x[1],
        );
        claim(
            "mul",
            (&factors, e),
            &|f, out, x| f.mul(out, (x[0], None), x[1], &[]),
            &|x| &x[0] * &x[1],
        );
        for times in [1, 2, 3] {
            claim(
                "squarings",
                (&factors[..1], e),
                &|f, out, x| f.square(out, x[0], times, &[]),
                &|x| x[0].pow(1 << times),
            );
        }
        for count in 0..=3 {
            claim(
                "(a − b)·c − Σ",
                (&many[..3 + count], e),
                &|f, out, x| f.mul(out, (x[0], Some(x[1])), x[2], &x[3..]),
                &|x| (&x[0] - &x[1]) * &x[2] - x[3..].iter().sum::<BigInt>(),
            );
        }
        for count in 1..=3 {
            claim(
                "a·b − Σ",
                (&many[..2 + count], e),
                &|f, out, x| f.mul(out, (x[0], None), x[1], &x[2..]),
                &|x| &x[0] * &x[1] - x[2..].iter().sum::<BigInt>(),
            );
            claim(
                "a² − Σ",
                (&many[..1 + count], e),
                &|f, out, x| f.square(out, x[0], 1, &x[1..]),
                &|x| &x[0] * &x[0] - x[1..].iter().sum::<BigInt>(),
            );
        }
        for (choice, sign) in [(0, 1), (Choices::SET, -1)] {
            let choices = [Choices([choice; 8])];
            claim(
                "negate",
                (&many[..1], e),
                &|f, out, _| f.negate_points_if(&choices, &[], out),
                &|x| &x[0] * sign,
            );
        }
    }

    pub fn judge_jacobians(&self, kinds: &[Coefficient<()>], judge: Judge) {
        for &kind in kinds {
            judge("Jacobian doubling", &|| self.doublings(kind));
        }
        judge("Jacobian addition", &|| self.addition());
    }

    pub fn point(&self, point: &Affine) -> Vec<Line> {
        let values = over(point, JACOBIAN, &random());
        Vec::from_iter(
            self.coordinates
                .iter()
                .zip(&values)
                .flat_map(|(kind, value)| kind.splat(value)),
        )
    }

    /// The blocks X, Y and Z must be within their bounds, and be this point in every lane.
    pub fn require_point(&self, curve: &Curve, lines: &[Line], point: &Affine) {
        for lane in distinct_lanes(lines) {
            let found = [0, 1, 2]
                .map(|axis| self.coordinates[axis].output(&lines[axis * lines.len() / 3..], lane));
            curve.require(&found, JACOBIAN, point);
        }
    }

    /// A run of doublings carries products from one to the next that no caller sees. If those of its second round
    /// lie within those of its first, so do all later ones.
    fn doublings(&self, kind: Coefficient<()>) {
        let curve = Curve::new(&self.plain.p, kind);
        let (start, a) = (
            self.point(&curve.points[0]),
            self.coefficient.splat(&curve.a),
        );
        let a = match kind {
            Coefficient::MinusThree => Coefficient::MinusThree,
            Coefficient::Zero => Coefficient::Zero,
            Coefficient::Any(()) => Coefficient::Any(&a[..]),
        };
        (self.with_jacobians)(a, &|group| {
            let mut wanted = curve.points[0].clone();
            let [none, _, two, three] = [0, 1, 2, 3].map(|times| {
                let mut lines = start.clone();
                let products = products_of(|| group.double(&mut lines, times));
                self.require_point(&curve, &lines, &wanted);
                wanted = curve.double(&wanted);
                products
            });
            // A field on four lanes takes each half in turn.
            let halves = BLOCK / self.lanes;
            let (rounds, len) = (
                &three[none.len() / halves..],
                (three.len() - two.len()) / halves,
            );
            if !rounds[..len]
                .iter()
                .zip(&rounds[len..])
                .all(|(first, &second)| first.contains(second))
            {
                refuse(Refusal::Unproved(
                    "the bounds grow from one doubling to the next".into(),
                ));
            }
        });
    }

    fn addition(&self) {
        let curve = Curve::new(&self.plain.p, Coefficient::Any(()));
        let start = self.point(&curve.points[0]);
        let [xs, ys] = curve.points[1]
            .each_ref()
            .map(|value| self.element.splat(value).repeat(TABLE_LEN));
        (self.with_loops)(&|loops| {
            let field = ColumnField::new(loops, &Words);
            let affines = Affines::new(&field, None, &Int::ZERO, false);
            (self.with_jacobians)(Coefficient::Zero, &|group| {
                for choice in [0, Choices::SET] {
                    let mut lines = start.clone();
                    group.add_picked(&affines, &mut lines, [&xs, &ys], Choices([choice + 5; 8]));
                    self.require_point(&curve, &lines, &curve.sum(choice != 0));
                }
            });
        });
    }
}
