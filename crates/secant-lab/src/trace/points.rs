//! Walks through point formulas and multiplications.

use num_bigint::{BigInt, BigUint};
use secant::Scalar;

use super::Trace;
use crate::{
    Result,
    curve::{Coordinates, Counts, Point, Points, modulus},
    field::binary::Binary32,
    integer::{Seeded, bit_len, signed},
    log::step,
    multiply::{Method, Multiplier, joint::Joint},
    recode::{
        self, show,
        tau::{GUARD_BITS, Koblitz},
    },
};

impl Trace {
    /// Describes the curve.
    pub(super) fn introduce(&self) -> Result {
        let (curve, product) = (&self.curve, &self.curve.product);
        let [a, b] = [product.a(), product.b()].map(|bytes| BigUint::from_bytes_be(&bytes));
        let (equation, modulus) = match curve.is_binary() {
            true => (
                "y² + xy = x³ + ax² + b",
                Binary32::new(&modulus(product))?.to_string(),
            ),
            false => ("y² = x³ + ax + b", format!("{:#x}", modulus(product))),
        };
        step!(
            self.log,
            "{}: {equation} modulo {modulus}, with a = {a:#x} and b = {b:#x}.",
            curve.name
        );
        let [x, y] = curve.plain(&curve.generator()).expect("G is not O");
        step!(
            self.log,
            "G = ({x:#x}, {y:#x}) has order n = {}, and the cofactor is {}.",
            curve.n,
            product.cofactor()
        );
        Ok(())
    }

    /// Checks an affine point against the product's k·G.
    pub(super) fn confirm_multiple(&self, point: &Point, k: &BigUint) -> Result {
        let product = &self.curve.product;
        let expected = secant::Point::generator(product.clone())
            .mul(&Scalar::reduce(product.clone(), &k.to_bytes_be())?)?;
        let is_same = match point {
            Point::Infinity => expected.is_identity(),
            _ => self.curve.public_key(point)?.to_sec1(false) == expected.to_sec1(false),
        };
        self.confirm(is_same, &format!("Secant gives the same point for {k}·G"))
    }

    pub(super) fn total(&self, counts: Counts) {
        let halvings = if counts.halvings > 0 {
            format!(" + {}H", counts.halvings)
        } else {
            String::new()
        };
        step!(
            self.log,
            "Cost: {}A + {}D{halvings}, or {}",
            counts.additions(),
            counts.doublings,
            counts.field
        );
    }

    /// A doubling and each kind of addition, with every field operation.
    pub(crate) fn formulas(&mut self, coordinates: Coordinates) -> Result {
        self.curve.field_log = self.log.clone();
        let (system, g) = (self.curve.system(coordinates)?, self.curve.generator());
        self.introduce()?;
        let twice = self.curve.aside(|| system.doubled(&g, 1));
        step!(
            self.log,
            "\nIn {} coordinates, from {}.\n\nA doubling:",
            coordinates.name(),
            system.show(&twice)
        );
        let mut sum = system.doubled(&twice, 1);
        step!(self.log, "\nThe addition of an affine point:");
        sum = system.sum(&sum, &g);
        if !system.is_projective() {
            return self.confirm_multiple(&sum, &5u32.into());
        }
        step!(self.log, "\nA general addition:");
        sum = system.sum(&sum, &twice);
        step!(self.log, "\nThe way back:");
        self.confirm_multiple(&system.to_affine(&sum), &7u32.into())
    }

    pub(crate) fn naf_by_difference(&self) -> Result {
        let k = self.scalar();
        let (triple, digits) = (&k * 3u32, recode::naf(&k));
        let len = bit_len(&triple);
        step!(
            self.log,
            "For k = {k}:\n  3k = {triple:0len$b}\n   k = {k:0len$b}"
        );
        step!(
            self.log,
            "Subtract each column with no borrow, and drop the last: {}",
            show(&digits)
        );
        self.confirm(
            digits == recode::window_naf(&k, 2),
            "repeated division gives the same digits",
        )
    }

    pub(crate) fn naf_by_division(&self, width: usize) -> Result {
        let k = self.scalar();
        let (digits, mut rest) = (recode::window_naf(&k, width), signed(&k));
        step!(
            self.log,
            "An odd k gives its signed residue modulo 2^{width}, an even one 0. Subtract, and halve:"
        );
        for &digit in &digits {
            step!(self.log, "  k = {rest}: digit {digit}");
            rest = (rest - digit) / 2;
        }
        step!(self.log, "Digits, highest first: {}", show(&digits));
        let value = digits
            .iter()
            .rev()
            .fold(BigInt::ZERO, |value, &digit| 2 * value + digit);
        self.confirm(value == signed(&k), "the digits add up to k")
    }

    /// k·G in the usual projective coordinates.
    pub(crate) fn multiple(&self, method: Method) -> Result {
        self.multiple_in(self.curve.projective().coordinates(), method)
    }

    pub(crate) fn multiple_in(&self, coordinates: Coordinates, method: Method) -> Result {
        let method = method
            .width()
            .and_then(|usual| method.with_width(self.width(usual)))
            .unwrap_or(method);
        let (curve, system, k) = (&self.curve, self.curve.system(coordinates)?, self.scalar());
        let multiplier = Multiplier::new(system, method)?;
        self.introduce()?;
        step!(
            self.log,
            "\n{k}·G by {method}, in {} coordinates.",
            coordinates.name()
        );
        if matches!(
            method,
            Method::Tnaf | Method::WindowTnaf(_) | Method::FixedTnaf(_)
        ) {
            let koblitz = Koblitz::of(curve)?;
            let ([r0, r1], [e0, e1]) =
                (koblitz.reduce_partially(&k, GUARD_BITS), koblitz.reduce(&k));
            step!(
                self.log,
                "τ² = μτ − 2 with μ = {}; the Lucas sequence gives {} points.",
                koblitz.mu,
                koblitz.group_order()
            );
            step!(
                self.log,
                "k partmod δ = {r0} + {r1}·τ, and exact division gives {e0} + {e1}·τ."
            );
            for (i, [beta, gamma]) in method
                .width()
                .map_or(Vec::new(), |w| koblitz.window(w).alphas)
                .iter()
                .enumerate()
            {
                step!(
                    self.log,
                    "  the digit {} stands for {beta} + {gamma}·τ",
                    2 * i + 1
                );
            }
        }
        step!(
            self.log,
            "\nDigits, highest first: {}",
            show(&multiplier.digits(&k))
        );

        let g = curve.generator();
        let table = curve.aside(|| multiplier.table(&g))?;
        let names: Vec<_> = table.0.iter().map(|point| system.name(point)).collect();
        step!(
            self.log,
            "\nTable{}: {}",
            if method.is_fixed_base() {
                ", built once"
            } else {
                ""
            },
            names.join(", ")
        );
        let mut result = Point::Infinity;
        let counts = curve.count(|| {
            let rebuilt = (!method.is_fixed_base())
                .then(|| multiplier.table(&g).ok())
                .flatten();
            step!(self.log, "\nOperations:");
            result = multiplier.multiply(&k, rebuilt.as_ref().unwrap_or(&table));
        });
        step!(self.log, "\nResult: {}", system.show(&result));
        self.total(counts);
        self.confirm_multiple(&result, &k)
    }

    /// k·G + l·Q.
    pub(crate) fn joint(&self, joint: Joint) -> Result {
        let joint = match joint {
            Joint::Shamir(w) => Joint::Shamir(self.width(w)),
            Joint::Sliding(w) => Joint::Sliding(self.width(w)),
            Joint::SparseForm => joint,
        };
        let (curve, system, g) = (&self.curve, self.curve.projective(), self.curve.generator());
        let (k, l, q) = (
            self.scalar(),
            Seeded(2).scalar(&curve.n),
            curve.aside(|| curve.affine().doubled(&g, 6)),
        );
        self.introduce()?;
        step!(
            self.log,
            "\n{k}·G + {l}·Q, for Q = 64G. First the table, then the digits and the operations:"
        );
        let mut result = Point::Infinity;
        let counts =
            curve.count(|| result = system.to_affine(&joint.sum(&system, [&k, &l], [&g, &q])));
        self.total(counts);
        self.confirm_multiple(&result, &((k + l * 64u32) % &curve.n))
    }
}
