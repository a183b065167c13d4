//! Describes point operations for `trace`. On a small curve, points are named as multiples of G.

use super::{Curve, Point, Points, System};
use crate::log::step;

/// Up to this many bits in n, listing every multiple of G takes no time.
const NAMED_BITS: u64 = 14;

impl System<'_> {
    /// Does an operation, and describes it if the curve's log is kept.
    #[inline]
    pub(crate) fn narrate(
        &self,
        operation: &str,
        operands: &[&Point],
        work: impl FnOnce() -> Point,
    ) -> Point {
        let before = self.curve.is_narrated().then(|| self.curve.counts().field);
        let result = work();
        if let Some(before) = before {
            self.describe(
                operation,
                operands,
                &result,
                self.curve.counts().field - before,
            );
        }
        result
    }

    #[cold]
    fn describe(
        &self,
        operation: &str,
        operands: &[&Point],
        result: &Point,
        cost: crate::field::FieldCounts,
    ) {
        let operands: Vec<_> = operands.iter().map(|point| self.name(point)).collect();
        let left = match (operation, &operands[..]) {
            (_, []) => String::new(),
            ("D", [p]) => format!("2({p}) = "),
            ("H", [p]) => format!("({p})/2 = "),
            (_, [p]) => format!("{operation}({p}) = "),
            _ => operands.join(" + ").replace("+ −", "− ") + " = ",
        };
        step!(
            self.curve.log,
            "  {operation:<9} {cost:<10} {left}{}",
            self.show(result)
        );
    }

    /// The point as a multiple of G if that is known, and as its coordinates otherwise.
    pub fn name(&self, point: &Point) -> String {
        let curve = self.curve;
        let plain = curve.aside(|| curve.plain(&self.to_affine(point)));
        let multiples = curve.multiples();
        match (
            multiples.iter().position(|multiple| *multiple == plain),
            plain,
        ) {
            (_, None) => "O".into(),
            (Some(1), _) => "G".into(),
            (Some(k), _) if k + 1 == multiples.len() => "−G".into(),
            // The small negative multiples are those of a signed table.
            (Some(k), _) if multiples.len() - k < 32 => format!("−{}G", multiples.len() - k),
            (Some(k), _) => format!("{k}G"),
            (None, Some([x, y])) => format!("({x:#x}, {y:#x})"),
        }
    }

    /// The point's name, and its coordinates in this system.
    pub fn show(&self, point: &Point) -> String {
        let (name, arithmetic) = (self.name(point), &self.curve.arithmetic);
        let hex = |a| format!("{:#x}", arithmetic.integer(a));
        match point {
            _ if !name.ends_with('G') => name,
            Point::Infinity => name,
            Point::Affine([x, y]) => format!("{name} = ({}, {})", hex(x), hex(y)),
            Point::Projective([x, y, z], _) => {
                format!("{name} = ({} : {} : {})", hex(x), hex(y), hex(z))
            }
        }
    }
}

impl Curve {
    /// Whether operations are being described.
    #[inline]
    pub(crate) fn is_narrated(&self) -> bool {
        self.log.is_kept() && !self.is_aside.get()
    }

    /// 0·G to (n − 1)·G on a small curve, and nothing on a large one.
    fn multiples(&self) -> &[super::Plain] {
        self.multiples.get_or_init(|| {
            let count = if self.n.bits() <= NAMED_BITS {
                crate::integer::low_word(&self.n)
            } else {
                0
            };
            let next = |point: &Point| Some(self.affine().sum(point, &self.generator));
            let all = std::iter::successors(Some(Point::Infinity), next).take(count as usize);
            self.aside(|| all.map(|point| self.plain(&point)).collect())
        })
    }
}
