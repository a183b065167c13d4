//! What the linear maps of a binary field give: point halving, and a quick test for the subgroup.

use secant_math::field::Field;

use super::{Constant, Curve, Point};
use crate::field::{
    Element,
    binary::basis::{Matrix, unit},
    words,
};
use crate::{Result, error::refuse, multiply::window::horner, recode};

/// Maps from an element's canonical bits, for odd m.
pub(super) struct Maps {
    /// Bit i is the trace of x^i.
    traces: Element,
    /// H(c)² + H(c) = c + Tr(c).
    half_trace: Matrix,
    square_root: Matrix,
}

impl Curve {
    fn maps(&self) -> &Maps {
        self.linear_maps.get_or_init(|| {
            let (f, m) = (&self.arithmetic, self.product.field_bits());
            let (mut traces, mut half_traces, mut roots) = (Element::default(), vec![], vec![]);
            for i in 0..m {
                let c = f.encode(&unit(i));
                // The last conjugate, c^(2^(m − 1)), is the square root.
                let (mut conjugate, mut half_trace) = (c, c);
                for _ in 0..m / 2 {
                    conjugate = f.square(&f.square(&conjugate));
                    half_trace = f.add(&half_trace, &conjugate);
                }
                if !f.is_zero(&f.add(&f.add(&f.square(&half_trace), &half_trace), &c)) {
                    words::xor(&mut traces, &unit(i));
                }
                half_traces.push(half_trace);
                roots.push(conjugate);
            }
            Maps {
                traces,
                half_trace: Matrix(half_traces),
                square_root: Matrix(roots),
            }
        })
    }

    fn trace(&self, c: &Element) -> bool {
        let bits = self
            .arithmetic
            .decode(c)
            .into_iter()
            .zip(self.maps().traces);
        bits.fold(0, |sum, (c, traces)| sum ^ (c & traces))
            .count_ones()
            % 2
            == 1
    }

    fn has_odd_degree(&self) -> bool {
        self.is_binary() && self.product.field_bits() % 2 == 1
    }

    /// Whether an affine point of the curve has order n. This is not counted.
    ///
    /// A point is a double exactly when Tr(x) = Tr(a). The plain test uses n itself: reduced
    /// modulo n or modulo δ, it would accept every point (errata H13).
    pub fn is_in_subgroup(&self, point: &Point) -> bool {
        let Point::Affine([x, y]) = point else {
            return false;
        };
        self.aside(|| {
            let f = &self.field();
            match (self.product.cofactor(), self.has_odd_degree(), self.a) {
                (1, ..) => true,
                (2, true, _) => self.trace(x),
                (4, true, Constant::Zero) => {
                    let z = self.maps().half_trace.apply(&self.arithmetic.decode(x));
                    !self.trace(x) && !self.trace(&f.add(y, &f.mul(&z, x)))
                }
                _ => {
                    let product = horner(&self.projective(), &recode::binary(&self.n), &[*point]);
                    matches!(product, Point::Infinity)
                }
            }
        })
    }

    /// Says why the curve has no point halving, if it has none.
    pub fn check_halving(&self) -> Result {
        let (name, h) = (&self.name, self.product.cofactor());
        if !self.is_binary() {
            refuse!(
                "point halving needs a binary curve, where it takes only a trace, a half-trace and a \
                 square root; {name} is a prime curve, where it means solving a quartic"
            );
        }
        if h != 2 || !self.has_odd_degree() {
            refuse!(
                "the lab's point halving needs cofactor 2 and an odd degree, so that one trace picks \
                 the half of order n; {name} has cofactor {h} and degree {}",
                self.product.field_bits()
            );
        }
        Ok(())
    }

    /// The point of order n whose double is the affine point q (Knudsen; Schroeppel): 2M and three
    /// linear maps. The curve must pass [`Self::check_halving`].
    pub fn halve(&self, q: &Point) -> Point {
        let Point::Affine([u, v]) = q else {
            return *q;
        };
        self.tally(|counts| counts.halvings += 1);
        self.affine().narrate("H", &[q], || {
            let (f, maps) = (&self.field(), self.maps());
            let apply = |map: &Matrix, c: Element| map.apply(&self.arithmetic.decode(&c));
            // Doubling gives u = λ² + λ + a and v = x² + u(λ + 1), for λ = x + y/x.
            let lambda = apply(&maps.half_trace, f.add(u, &self.a.value(f)));
            let t = f.add(v, &f.mul(u, &lambda));
            let (lambda, xx) = match self.trace(&t) {
                false => (lambda, f.add(&t, u)),
                true => (f.add(&lambda, &f.one()), t),
            };
            let x = apply(&maps.square_root, xx);
            Point::Affine([x, f.mul(&x, &f.add(&lambda, &x))])
        })
    }
}
