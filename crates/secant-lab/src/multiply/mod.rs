//! Scalar multiplication. Each method is a table, a recoding and a loop.

pub mod joint;
mod koblitz;
mod ladder;
mod method;
pub mod window;

use std::ops::RangeInclusive;

use num_bigint::BigUint;
use secant_math::group::Group;

pub use koblitz::TauMethod;
pub use method::{Cut, Method, Recoding};

use crate::{
    Result,
    curve::{Point, Points, System},
    error::refuse,
    integer::bit_len,
    log::step,
    recode::{self, Digits, digit_set::DigitSet},
};
use window::{double_and_add, gather, horner, powers, subset_sums};

/// The widths that a window may have.
pub const WIDTHS: RangeInclusive<usize> = 2..=8;

/// What a method needs beyond a table.
enum Constants {
    None,
    Tau(TauMethod),
    DigitSet(DigitSet, usize),
}

/// A method that fits its curve, ready for any point.
pub struct Multiplier<'a> {
    /// The curve, and the coordinates of the running sum. Tables are affine.
    pub system: System<'a>,
    /// The method.
    pub method: Method,
    constants: Constants,
}

/// A point with the multiples that one method stores. The point itself comes first.
pub struct Table(pub Vec<Point>);

impl Table {
    /// The points stored, as the papers count them: without the point itself.
    pub fn stored(&self) -> usize {
        self.0.len() - 1
    }
}

impl<'a> Multiplier<'a> {
    /// Prepares `method`, or says why it does not fit the curve.
    pub fn new(system: System<'a>, method: Method) -> Result<Self> {
        let curve = system.curve;
        if let Some(width) = method.width().filter(|width| !WIDTHS.contains(width)) {
            refuse!(
                "a window is {} to {} digits wide, not {width}",
                WIDTHS.start(),
                WIDTHS.end()
            );
        }
        let constants = match method {
            Method::Ladder if !curve.is_binary() => refuse!(
                "the ladder's formulas for x alone hold in characteristic 2, and {} is a prime curve",
                curve.name
            ),
            Method::Halving => curve.check_halving().map(|()| Constants::None)?,
            Method::Tnaf | Method::WindowTnaf(_) | Method::FixedTnaf(_) => {
                Constants::Tau(TauMethod::new(curve, method.width())?)
            }
            Method::FixedWindow(Cut::Balanced, w) => {
                Constants::DigitSet(DigitSet::new(1 << w, 1), 1)
            }
            Method::Brickell { base, multipliers } => {
                if !(1..=4).contains(&multipliers) || !(4 * multipliers..=1024).contains(&base) {
                    refuse!(
                        "a digit set has 1 to 4 multipliers, and a base from four times that to 1024"
                    );
                }
                Constants::DigitSet(DigitSet::new(base, multipliers), multipliers as usize)
            }
            _ => Constants::None,
        };
        Ok(Self {
            system,
            method,
            constants,
        })
    }

    /// The table of an affine point of the curve.
    pub fn table(&self, p: &Point) -> Result<Table> {
        let (curve, affine) = (self.system.curve, &self.system.curve.affine());
        let needs_order_n =
            matches!(self.constants, Constants::Tau(_)) || self.method == Method::Halving;
        if needs_order_n && !matches!(p, Point::Infinity) && !curve.is_in_subgroup(p) {
            refuse!(
                "{} reduces its scalar, so it is right only for points of order n (errata H13)",
                self.method.family()
            );
        }
        let t = bit_len(&curve.n);
        Ok(Table(match (self.method, &self.constants) {
            (_, Constants::Tau(tau)) => tau.table(affine, p),
            (method, Constants::DigitSet(set, multipliers)) => {
                let base = match method {
                    Method::Brickell { base, .. } => base,
                    _ => 2 * set.h,
                };
                let (digits, mut table, mut power) = (recode::naf(&base.into()), Vec::new(), *p);
                for position in 0..set.len_for(&curve.n) {
                    if position > 0 {
                        power = horner(affine, &digits, &[power]);
                    }
                    table.push(power);
                    (1..*multipliers)
                        .for_each(|_| table.push(affine.sum(&table[table.len() - 1], &power)));
                }
                table
            }
            (Method::Sliding(recoding, w), _) => affine.odd_multiples(p, recoding.table_len(w)),
            (Method::WindowNaf(w), _) => affine.odd_multiples(p, 1 << (w - 2)),
            (Method::FixedBinary, _) => powers(affine, p, 1, t),
            (Method::FixedWindow(Cut::Plain, w), _) => powers(affine, p, w, t.div_ceil(w)),
            // A NAF may be one digit longer (errata D1).
            (Method::FixedWindow(_, w), _) => powers(affine, p, w, (t + 1).div_ceil(w)),
            (Method::Comb(w) | Method::TwoCombs(w), _) => {
                let (combs, columns) = self.comb_shape(w);
                let teeth = powers(affine, p, columns, combs * w);
                let comb = |first| -> Vec<_> {
                    teeth.iter().copied().skip(first).step_by(combs).collect()
                };
                (0..combs)
                    .flat_map(|first| subset_sums(affine, &comb(first)))
                    .collect()
            }
            _ => vec![*p],
        }))
    }

    /// The number of combs, and the columns of each.
    fn comb_shape(&self, width: usize) -> (usize, usize) {
        let combs = if matches!(self.method, Method::TwoCombs(_)) {
            2
        } else {
            1
        };
        (combs, bit_len(&self.system.curve.n).div_ceil(combs * width))
    }

    /// The digits that the method's loop reads, for 0 ≤ k ≤ n.
    pub fn digits(&self, k: &BigUint) -> Digits {
        let n = &self.system.curve.n;
        match (self.method, &self.constants) {
            (_, Constants::Tau(tau)) => tau.digits(tau.reduce(k)),
            (_, Constants::DigitSet(set, _)) => {
                set.recode(k).iter().map(|digit| digit.value()).collect()
            }
            (Method::Naf, _) => recode::window_naf(k, 2),
            (Method::WindowNaf(w), _) => recode::window_naf(k, w),
            (Method::Sliding(recoding, w), _) => recoding.windows(k, w),
            (Method::Halving, _) => recode::naf(&((k << n.bits()) % n)),
            (Method::FixedWindow(Cut::Plain, w), _) => recode::cut(&recode::binary(k), w),
            (Method::FixedWindow(_, w), _) => recode::cut(&recode::naf(k), w),
            (Method::Comb(w) | Method::TwoCombs(w), _) => {
                let (combs, columns) = self.comb_shape(w);
                let row_len = combs * columns;
                let bit = |row, column| i32::from(k.bit((row * row_len + column) as u64));
                (0..row_len)
                    .map(|column| (0..w).map(|row| bit(row, column) << row).sum())
                    .collect()
            }
            _ => recode::binary(k),
        }
    }

    /// k·P in the system's own coordinates, from the table of P. A fixed base needs 0 ≤ k ≤ n.
    pub fn evaluate(&self, k: &BigUint, Table(table): &Table) -> Point {
        let system = &self.system;
        if let Constants::DigitSet(set, multipliers) = &self.constants {
            let digits = set.recode(k).into_iter().enumerate();
            let terms = digits.map(|(i, digit)| {
                (
                    digit.factor,
                    &table[i * multipliers + digit.multiplier as usize - 1],
                )
            });
            return gather(system, set.h, &terms.collect::<Vec<_>>());
        }
        if self.method == Method::Ladder {
            return ladder::multiply(system.curve, system.is_projective(), k, &table[0]);
        }
        let digits = self.digits(k);
        match (self.method, &self.constants) {
            (_, Constants::Tau(_)) => koblitz::evaluate(system, &digits, table),
            (Method::Halving, _) => halve_and_add(system, &digits, &table[0]),
            (Method::FixedBinary | Method::FixedWindow(..), _) => {
                let largest = digits.iter().map(|digit| digit.unsigned_abs()).max();
                let terms: Vec<_> = digits
                    .iter()
                    .enumerate()
                    .map(|(i, &digit)| (digit, &table[i]))
                    .collect();
                gather(system, largest.unwrap_or(0), &terms)
            }
            (Method::Comb(w) | Method::TwoCombs(w), _) => {
                let (_, columns) = self.comb_shape(w);
                double_and_add(system, columns, |i| {
                    let combs = table.chunks((1 << w) - 1).zip(digits.chunks(columns));
                    combs.filter_map(move |(comb, digits)| {
                        Some(comb[(digits[i] as usize).checked_sub(1)?])
                    })
                })
            }
            _ => horner(system, &digits, table),
        }
    }

    /// k·P in affine coordinates, from the table of P.
    pub fn multiply(&self, k: &BigUint, table: &Table) -> Point {
        self.system.to_affine(&self.evaluate(k, table))
    }

    /// The whole of k·P as the papers price it, as a function of k. The table of a fixed base is
    /// built here, and any other anew for each scalar.
    pub fn priced(&self, p: Point) -> Result<impl Fn(&BigUint) -> Point> {
        let table = self.table(&p)?;
        Ok(move |k: &BigUint| match self.method.is_fixed_base() {
            true => self.multiply(k, &table),
            false => self.multiply(k, &self.table(&p).expect("the point had a table before")),
        })
    }
}

/// Σ `digits[i]`·P/2^(t − i). The halves stay affine, and the sum is in the system's coordinates.
fn halve_and_add(system: &System, digits: &[i32], p: &Point) -> Point {
    let (t, mut half, mut sum) = (bit_len(&system.curve.n), *p, Point::Infinity);
    step!(system.curve.log, "  the digits are those of 2^{t}·k mod n");
    let lowest = digits.iter().position(|&digit| digit != 0).unwrap_or(t);
    for i in (lowest..=t).rev() {
        if i < t {
            half = system.curve.halve(&half);
        }
        if let Some(&digit) = digits.get(i).filter(|&&digit| digit != 0) {
            system.add(&mut sum, &system.signed(digit < 0, &half));
        }
    }
    sum
}
