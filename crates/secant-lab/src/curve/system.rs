//! A curve in one coordinate system, as one of the product's groups.

use secant_math::{
    field::{Field, SingleField},
    group::Group,
    word::Mask,
};

use super::{Curve, Exception, Point, binary, is_zero, prime};
use crate::{Result, error::refuse, field::Element};

/// How a running sum is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Coordinates {
    /// (x, y), with an inversion in every operation.
    Affine,
    /// (x, y), with one inversion for a whole run of doublings. Guajardo and Paar's direct formulas
    /// for 2^j·P keep a common denominator, as projective doublings from Z = 1 do.
    RepeatedDoubling,
    /// (X/Z, Y/Z), on a binary curve.
    Standard,
    /// (X/Z², Y/Z³).
    Jacobian,
    /// Jacobian with aZ⁴, on a prime curve.
    ModifiedJacobian,
    /// (X/Z, Y/Z²), on a binary curve.
    LopezDahab,
}

impl Coordinates {
    /// Every system.
    pub const ALL: [Self; 6] = [
        Self::Affine,
        Self::RepeatedDoubling,
        Self::Standard,
        Self::Jacobian,
        Self::ModifiedJacobian,
        Self::LopezDahab,
    ];

    /// The name in tables and messages.
    pub fn name(self) -> &'static str {
        match self {
            Self::Affine => "affine",
            Self::RepeatedDoubling => "affine, repeated doubling",
            Self::Standard => "standard projective",
            Self::Jacobian => "Jacobian",
            Self::ModifiedJacobian => "modified Jacobian",
            Self::LopezDahab => "Lopez-Dahab",
        }
    }
}

/// A group in which a running sum can also be a table's entry.
pub trait Points: Group<Entry = <Self as Group>::Point> {
    /// p + q.
    fn sum(&self, p: &Self::Point, q: &Self::Point) -> Self::Point {
        let mut sum = *p;
        self.add(&mut sum, q);
        sum
    }

    /// 2^`times`·p.
    fn doubled(&self, p: &Self::Point, times: usize) -> Self::Point {
        let mut doubled = *p;
        self.double(&mut doubled, times);
        doubled
    }

    /// −p if `is_negative`, and p otherwise.
    fn signed(&self, is_negative: bool, p: &Self::Point) -> Self::Point {
        self.negate_if(Mask::from_bool(is_negative), p)
    }

    /// p, 3p, 5p and so on: one doubling, and an addition for each entry after the first.
    fn odd_multiples(&self, p: &Self::Point, len: usize) -> Vec<Self::Point> {
        let mut table = vec![*p];
        if len > 1 {
            let twice = self.doubled(p, 1);
            (1..len).for_each(|i| table.push(self.sum(&table[i - 1], &twice)));
        }
        table
    }
}

impl<G: Group<Entry = <G as Group>::Point>> Points for G {}

/// A curve with a choice of coordinates. Every operation is right for any points of the curve.
#[derive(Clone, Copy)]
pub struct System<'a> {
    /// The curve.
    pub curve: &'a Curve,
    coordinates: Coordinates,
}

impl Curve {
    /// The curve in the given coordinates, if they exist for its kind of field.
    pub fn system(&self, coordinates: Coordinates) -> Result<System<'_>> {
        let (name, system) = (&self.name, coordinates.name());
        match (coordinates, self.is_binary()) {
            (Coordinates::Standard | Coordinates::LopezDahab, false) => {
                refuse!(
                    "the formulas for {system} coordinates hold in characteristic 2, and {name} is a prime curve"
                )
            }
            (Coordinates::ModifiedJacobian, true) => {
                refuse!(
                    "{system} coordinates carry the aZ⁴ of a prime curve's doubling, and {name} is a binary curve"
                )
            }
            _ => Ok(System {
                curve: self,
                coordinates,
            }),
        }
    }

    /// The curve in affine coordinates, in which tables are built.
    pub fn affine(&self) -> System<'_> {
        System {
            curve: self,
            coordinates: Coordinates::Affine,
        }
    }

    /// The curve in López–Dahab coordinates if it is binary, and in Jacobian ones otherwise.
    pub fn projective(&self) -> System<'_> {
        let coordinates = match self.is_binary() {
            true => Coordinates::LopezDahab,
            false => Coordinates::Jacobian,
        };
        System {
            curve: self,
            coordinates,
        }
    }
}

impl System<'_> {
    /// The coordinates.
    pub fn coordinates(&self) -> Coordinates {
        self.coordinates
    }

    /// Whether a running sum has a Z.
    pub fn is_projective(&self) -> bool {
        !matches!(
            self.coordinates,
            Coordinates::Affine | Coordinates::RepeatedDoubling
        )
    }

    /// The same point in affine coordinates.
    pub fn to_affine(&self, p: &Point) -> Point {
        let Point::Projective([x, y, z], _) = p else {
            return *p;
        };
        self.narrate("to affine", &[], || {
            let f = &self.curve.field();
            let inverse = f.invert(z);
            Point::Affine(match self.coordinates {
                Coordinates::Standard => [f.mul(x, &inverse), f.mul(y, &inverse)],
                Coordinates::LopezDahab => [f.mul(x, &inverse), f.mul(y, &f.square(&inverse))],
                _ => prime::rescale(f, [x, y], Some(&inverse)),
            })
        })
    }

    /// τ(p): the square of each coordinate. The curve must be a Koblitz curve.
    pub fn frobenius(&self, p: &Point) -> Point {
        let f = &self.curve.field();
        match p {
            Point::Infinity => *p,
            Point::Affine([x, y]) => {
                self.narrate("τ", &[p], || Point::Affine([f.square(x), f.square(y)]))
            }
            Point::Projective([x, y, z], unused) => self.narrate("τ", &[p], || {
                Point::Projective([f.square(x), f.square(y), f.square(z)], *unused)
            }),
        }
    }

    fn negated(&self, p: &Point) -> Point {
        let f = &self.curve.field();
        match (*p, self.curve.is_binary()) {
            (Point::Infinity, _) => *p,
            (Point::Affine([x, y]), false) => Point::Affine([x, f.neg(&y)]),
            (Point::Affine([x, y]), true) => Point::Affine([x, f.add(&x, &y)]),
            (Point::Projective([x, y, z], a_z4), false) => {
                Point::Projective([x, f.neg(&y), z], a_z4)
            }
            (Point::Projective([x, y, z], unused), true) => {
                let is_standard = self.coordinates == Coordinates::Standard;
                let scaled_x = if is_standard { x } else { f.mul(&x, &z) };
                Point::Projective([x, f.add(&y, &scaled_x), z], unused)
            }
        }
    }

    /// 2p, for p as [`Group::lift`] gives it.
    fn twice(&self, p: &Point) -> Point {
        let (curve, f) = (self.curve, &self.curve.field());
        let has_order_two = |x, y| is_zero(f, if curve.is_binary() { x } else { y });
        match p {
            Point::Infinity => *p,
            Point::Affine([x, y]) | Point::Projective([x, y, _], _) if has_order_two(x, y) => {
                Point::Infinity
            }
            Point::Affine(p) => Point::Affine(match curve.is_binary() {
                true => binary::affine_double(f, &curve.a.value(f), p),
                false => prime::affine_double(f, &curve.a.value(f), p),
            }),
            Point::Projective(p, a_z4) => {
                let doubled = match self.coordinates {
                    Coordinates::ModifiedJacobian => {
                        let (doubled, a_z4) = prime::modified_double(f, p, a_z4);
                        return Point::Projective(doubled, a_z4);
                    }
                    Coordinates::Standard => binary::standard_double(f, &curve.a, p),
                    Coordinates::LopezDahab => {
                        binary::lopez_dahab_double(f, [&curve.a, &curve.b], p)
                    }
                    _ if curve.is_binary() => {
                        binary::jacobian_double(f, &curve.fourth_root_of_b, p)
                    }
                    _ if curve.a_is_minus_three => prime::jacobian_double_minus_three(f, p),
                    _ => prime::jacobian_double(f, &curve.a, p),
                };
                Point::Projective(doubled, *a_z4)
            }
        }
    }

    fn affine_sum(
        &self,
        p: &[Element; 2],
        q: &[Element; 2],
    ) -> std::result::Result<Point, Exception> {
        let (curve, f) = (self.curve, &self.curve.field());
        curve.tally(|counts| counts.affine_additions += 1);
        Ok(Point::Affine(match curve.is_binary() {
            true => binary::affine_add(f, &curve.a.value(f), p, q)?,
            false => prime::affine_add(f, p, q)?,
        }))
    }

    fn projective_sum(
        &self,
        p: &[Element; 3],
        q: [&Element; 2],
        z2: Option<&Element>,
    ) -> std::result::Result<Point, Exception> {
        let (curve, f) = (self.curve, &self.curve.field());
        curve.tally(|counts| match z2 {
            None => counts.mixed_additions += 1,
            Some(_) => counts.general_additions += 1,
        });
        let sum = match (self.coordinates, z2) {
            (Coordinates::ModifiedJacobian, _) => {
                let sum = prime::modified_add(f, p, q, z2)?;
                return Ok(Point::Projective(sum, prime::a_z4(f, &curve.a, &sum[2])));
            }
            (Coordinates::Standard, _) => binary::standard_add(f, &curve.a, p, q, z2),
            (Coordinates::LopezDahab, None) => binary::lopez_dahab_mixed_add(f, &curve.a, p, q),
            (Coordinates::LopezDahab, Some(z2)) => {
                binary::lopez_dahab_add(f, p, &[*q[0], *q[1], *z2])
            }
            _ if curve.is_binary() => binary::jacobian_add(f, &curve.a, p, q, z2),
            _ => prime::jacobian_add(f, p, q, z2),
        };
        Ok(Point::Projective(sum?, f.zero()))
    }

    fn repeated_doubling(&self, p: &Point, times: usize) -> Point {
        let coordinates = match self.curve.is_binary() {
            true => Coordinates::LopezDahab,
            false => Coordinates::ModifiedJacobian,
        };
        let inner = System {
            coordinates,
            ..*self
        };
        inner.to_affine(&inner.doubled(p, times))
    }
}

impl Group for System<'_> {
    type Point = Point;
    type Entry = Point;

    fn identity(&self) -> Point {
        Point::Infinity
    }

    fn lift(&self, entry: &Point) -> Point {
        let f = &self.curve.field();
        match *entry {
            Point::Affine([x, y]) if self.is_projective() => {
                Point::Projective([x, y, f.one()], self.curve.a.value(f))
            }
            other => other,
        }
    }

    fn double(&self, p: &mut Point, times: usize) {
        if self.coordinates == Coordinates::RepeatedDoubling && times > 1 {
            *p = self.repeated_doubling(p, times);
            return;
        }
        *p = self.lift(p);
        for _ in 0..times {
            if matches!(p, Point::Infinity) {
                return;
            }
            self.curve.tally(|counts| counts.doublings += 1);
            *p = self.narrate("D", &[p], || self.twice(p));
        }
    }

    fn add(&self, p: &mut Point, q: &Point) {
        let lifted = self.lift(p);
        let formula = || match (&lifted, q) {
            (Point::Affine(p), Point::Affine(q)) => self.affine_sum(p, q),
            (Point::Projective(p, _), Point::Affine([x, y])) => {
                self.projective_sum(p, [x, y], None)
            }
            (Point::Projective(p, _), Point::Projective([x, y, z], _)) => {
                self.projective_sum(p, [x, y], Some(z))
            }
            _ => unreachable!("a projective point stays in its own system"),
        };
        *p = match (&lifted, q) {
            (_, Point::Infinity) => lifted,
            (Point::Infinity, _) => self.narrate("load", &[], || self.lift(q)),
            _ => self.narrate("A", &[&lifted, q], || match formula() {
                Ok(sum) => sum,
                Err(Exception::Equal) => self.twice(&lifted),
                Err(Exception::Infinity) => Point::Infinity,
            }),
        };
    }

    fn negate_if(&self, negate: Mask, q: &Point) -> Point {
        if negate.is_set_vartime() {
            self.negated(q)
        } else {
            *q
        }
    }

    fn lookup(&self, table: &[Point], index: usize) -> Point {
        table[index]
    }

    fn odd_multiples_vartime<const N: usize>(&self, q: &Point, len: usize) -> [Point; N] {
        let table = self.curve.affine().odd_multiples(q, len);
        std::array::from_fn(|index| table.get(index).copied().unwrap_or(Point::Infinity))
    }
}
