//! Integers as expressions, each with an interval and a residue.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use num_bigint::BigInt;

use super::trial::require;

/// The least and the most that an integer may be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interval(pub i128, pub i128);

impl Interval {
    /// Whether it has all of `other`.
    pub fn contains(self, other: Self) -> bool {
        self.0 <= other.0 && other.1 <= self.1
    }

    pub(super) fn times(self, other: Self) -> Self {
        let ends = [self.0, self.1].map(|a| [other.0, other.1].map(|b| a.saturating_mul(b)));
        let [[a, b], [c, d]] = ends;
        Self(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub(super) fn size(self) -> u128 {
        self.0.unsigned_abs().max(self.1.unsigned_abs())
    }

    fn width(self) -> i128 {
        self.1 - self.0
    }
}

/// So many bits for so many limbs. A limb starts at the next whole bit.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Radix(pub u32, pub u32);

impl Radix {
    /// The bit at which a limb starts.
    pub fn place(self, index: u32) -> u32 {
        (index * self.0).div_ceil(self.1)
    }

    /// The bits of a limb.
    pub fn width(self, index: u32) -> u32 {
        self.place(index + 1) - self.place(index)
    }

    /// Whether all limbs have the same width.
    pub(super) fn is_whole(self) -> bool {
        self.0.is_multiple_of(self.1)
    }
}

/// The number of an expression. Its operands have lower numbers.
pub(super) type Node = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Expression {
    Constant(i128),
    Sum(Node, Node),
    Difference(Node, Node),
    Multiple(Node, i128),
    /// The exact quotient by 2 to this power.
    Quotient(Node, u32),
    /// The top limb of an input: its whole value, less the limbs between that and this node. They have this radix.
    Top(Node, Radix),
    // Of the rest, only the interval is known.
    Input(usize),
    Product(Node, Node),
    Remainder(Node, u32),
    RoundingError(Node),
    /// No number, but the two halves of a lane.
    Halves(Node, Node),
}

/// A number is `factor`·`base` + `offset` modulo 2^`bits`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Congruence {
    base: Node,
    factor: u64,
    offset: u64,
    bits: u32,
}

impl Congruence {
    fn of(base: Node) -> Self {
        Self {
            base,
            factor: 1,
            offset: 0,
            bits: 64,
        }
    }

    fn constant(value: i128) -> Self {
        Self {
            factor: 0,
            offset: value as u64,
            ..Self::of(0)
        }
    }

    fn times(self, factor: i128) -> Self {
        let [factor, offset] =
            [self.factor, self.offset].map(|each| each.wrapping_mul(factor as u64));
        Self {
            factor,
            offset,
            ..self
        }
    }

    fn plus(self, other: Self) -> Option<Self> {
        (self.factor == 0 || other.factor == 0 || self.base == other.base).then(|| Self {
            base: if self.factor == 0 {
                other.base
            } else {
                self.base
            },
            factor: self.factor.wrapping_add(other.factor),
            offset: self.offset.wrapping_add(other.offset),
            bits: self.bits.min(other.bits),
        })
    }

    fn modulo(self, bits: u32) -> Self {
        let [factor, offset] = [self.factor, self.offset].map(|each| each % (1 << bits));
        Self {
            factor,
            offset,
            bits,
            ..self
        }
    }
}

pub(super) struct Facts {
    pub expression: Expression,
    pub interval: Interval,
    /// So many of its lowest bits are 0.
    pub zeros: u32,
    pub residue: BigInt,
    pub is_narrowed: bool,
    congruence: Congruence,
}

#[derive(Default)]
pub(super) struct Algebra {
    pub p: BigInt,
    pub facts: Vec<Facts>,
    /// The bounds of whole elements, which no [`Interval`] holds.
    pub values: HashMap<Node, [BigInt; 2]>,
    nodes: HashMap<Expression, Node>,
    remainders: HashMap<Congruence, Node>,
    inverses: HashMap<u32, BigInt>,
    counter: u64,
}

impl Algebra {
    pub fn new(p: &BigInt, seed: u32) -> Self {
        Self {
            p: p.clone(),
            counter: u64::from(seed) << 32,
            ..Self::default()
        }
    }

    /// Below p.
    pub fn random(&mut self) -> BigInt {
        let words = (0..self.p.bits() / 64 + 2).fold(BigInt::ZERO, |words, _| {
            self.counter += 1;
            (words << 64) + BuildHasherDefault::<DefaultHasher>::new().hash_one(self.counter)
        });
        words % &self.p
    }

    pub fn of(&self, node: Node) -> &Facts {
        &self.facts[node as usize]
    }

    pub fn interval(&self, node: Node) -> Interval {
        self.of(node).interval
    }

    pub fn as_constant(&self, node: Node) -> Option<i128> {
        match self.of(node).expression {
            Expression::Constant(value) => Some(value),
            _ => None,
        }
    }

    /// Records that a node lies within an interval.
    pub fn restrict(&mut self, node: Node, Interval(least, most): Interval) {
        let interval = &mut self.facts[node as usize].interval;
        *interval = Interval(interval.0.max(least), interval.1.min(most));
    }

    /// `residue`/2^`bits` modulo p.
    pub fn halved(&mut self, residue: BigInt, bits: u32) -> BigInt {
        let p = &self.p;
        let inverse = || ((p + 1u8) / 2u8).modpow(&bits.into(), p);
        residue * &*self.inverses.entry(bits).or_insert_with(inverse) % p
    }

    /// The one node of an expression. `interval` counts only where it is new.
    pub fn node(&mut self, expression: Expression, interval: Interval) -> Node {
        use Expression::*;
        let node = self.facts.len() as Node;
        let found = *self.nodes.entry(expression).or_insert(node);
        if found != node {
            return found;
        }
        require(interval.size() < 1 << 120, "a number has no useful bound");
        let (zeros, congruence, residue) = match expression {
            Constant(value) => (
                value.trailing_zeros(),
                Some(Congruence::constant(value)),
                value.into(),
            ),
            Sum(a, b) => {
                let (a, b) = (self.of(a), self.of(b));
                (
                    a.zeros.min(b.zeros),
                    a.congruence.plus(b.congruence),
                    &a.residue + &b.residue,
                )
            }
            Difference(a, b) => {
                let (a, b) = (self.of(a), self.of(b));
                (
                    a.zeros.min(b.zeros),
                    a.congruence.plus(b.congruence.times(-1)),
                    &a.residue - &b.residue,
                )
            }
            Multiple(a, factor) => {
                let a = self.of(a);
                (
                    a.zeros + factor.trailing_zeros(),
                    Some(a.congruence.times(factor)),
                    &a.residue * factor,
                )
            }
            Quotient(a, bits) => (
                self.of(a).zeros.saturating_sub(bits),
                None,
                self.halved(self.of(a).residue.clone(), bits),
            ),
            Product(a, b) => (0, None, &self.of(a).residue * &self.of(b).residue % &self.p),
            Remainder(a, bits) => (0, Some(self.congruence(a, bits)), self.random()),
            Top(..) | Input(_) | RoundingError(_) | Halves(..) => (0, None, self.random()),
        };
        let congruence = congruence.unwrap_or(Congruence::of(node));
        self.facts.push(Facts {
            expression,
            interval,
            zeros,
            residue,
            is_narrowed: false,
            congruence,
        });
        node
    }

    fn congruence(&self, node: Node, bits: u32) -> Congruence {
        let known = Some(self.of(node).congruence).filter(|known| known.bits >= bits);
        known.unwrap_or(Congruence::of(node)).modulo(bits)
    }

    pub fn constant(&mut self, value: i128) -> Node {
        self.node(Expression::Constant(value), Interval(value, value))
    }

    pub fn input(&mut self, interval: Interval) -> Node {
        self.node(Expression::Input(self.facts.len()), interval)
    }

    fn as_multiple(&self, node: Node) -> (Node, i128) {
        match self.of(node).expression {
            Expression::Multiple(base, factor) => (base, factor),
            _ => (node, 1),
        }
    }

    /// a + `sign`·b.
    pub fn combine(&mut self, a: Node, sign: i128, b: Node) -> Node {
        let ((first, m), (second, n)) = (self.as_multiple(a), self.as_multiple(b));
        let (x, y) = (self.interval(a), self.interval(b));
        match (self.as_constant(a), self.as_constant(b)) {
            (Some(a), Some(b)) => self.constant(a + sign * b),
            (_, Some(0)) => a,
            (Some(0), _) => self.multiple(b, sign),
            _ if first == second => self.multiple(first, m + sign * n),
            _ if sign > 0 => self.node(Expression::Sum(a, b), Interval(x.0 + y.0, x.1 + y.1)),
            _ => self.node(Expression::Difference(a, b), Interval(x.0 - y.1, x.1 - y.0)),
        }
    }

    pub fn plus(&mut self, a: Node, offset: i128) -> Node {
        let offset = self.constant(offset);
        self.combine(a, 1, offset)
    }

    pub fn multiple(&mut self, a: Node, factor: i128) -> Node {
        let (interval, (base, earlier)) = (
            self.interval(a).times(Interval(factor, factor)),
            self.as_multiple(a),
        );
        if factor == 0 || self.as_constant(a).is_some() {
            return self.constant(interval.0);
        }
        match earlier.checked_mul(factor) {
            Some(1) => base,
            Some(both) => self.node(Expression::Multiple(base, both), interval),
            None => self.node(Expression::Multiple(a, factor), interval),
        }
    }

    /// For a multiple of 2^`bits`.
    pub fn exact_quotient(&mut self, a: Node, bits: u32) -> Node {
        let Interval(least, most) = self.interval(a);
        match self.as_constant(a) {
            _ if bits == 0 => a,
            Some(value) => self.constant(value >> bits),
            None => self.node(
                Expression::Quotient(a, bits),
                Interval(-(-least >> bits), most >> bits),
            ),
        }
    }

    pub fn product(&mut self, a: Node, b: Node) -> Node {
        match (self.as_constant(a), self.as_constant(b)) {
            (Some(factor), _) => self.multiple(b, factor),
            (_, Some(factor)) => self.multiple(a, factor),
            _ => {
                let interval = self.narrowed(a).times(self.narrowed(b));
                self.node(Expression::Product(a.min(b), a.max(b)), interval)
            }
        }
    }

    /// The same, but a sum times a difference is four products. In (x + t)(x − t), some cancel within a column.
    pub fn expanded_product(&mut self, a: Node, b: Node) -> Node {
        let (whole, (difference, scale)) = (self.product(a, b), self.as_multiple(b));
        let (Expression::Sum(s, t), Expression::Difference(u, v)) =
            (self.of(a).expression, self.of(difference).expression)
        else {
            return whole;
        };
        let mut sum = self.constant(0);
        for (left, sign, right) in [(s, 1, u), (s, -1, v), (t, 1, u), (t, -1, v)] {
            let term = self.product(left, right);
            sum = self.combine(sum, sign, term);
        }
        let (sum, plain) = (self.multiple(sum, scale), self.interval(whole));
        // Terms that cancel within a factor would be lost.
        if self.interval(sum).width() > plain.width() + plain.width() / 64 {
            return whole;
        }
        self.restrict(sum, plain);
        sum
    }

    /// The same, but Karatsuba's (s − t)(u − v) is four products too. It is known by s·v and t·u, which come before
    /// it and which it cancels.
    pub fn signed_product(&mut self, a: Node, b: Node) -> Node {
        let is_known = |a: Node, b: Node| {
            self.nodes
                .contains_key(&Expression::Product(a.min(b), a.max(b)))
        };
        match (self.of(a).expression, self.of(b).expression) {
            (Expression::Difference(s, t), Expression::Difference(u, v))
                if is_known(s, v) && is_known(t, u) =>
            {
                let [su, tv, sv, tu] =
                    [(s, u), (t, v), (s, v), (t, u)].map(|(a, b)| self.expanded_product(a, b));
                let (wanted, known) = (self.combine(su, 1, tv), self.combine(sv, 1, tu));
                self.combine(wanted, -1, known)
            }
            _ => self.expanded_product(a, b),
        }
    }

    /// The number in [`least`, `least` + 2^`bits`) with the same low bits, if the higher ones are certain.
    pub fn wrapped(&mut self, a: Node, least: i128, bits: u32) -> Option<Node> {
        let turns = |Interval(low, high)| {
            Some((low - least) >> bits).filter(|&turns| turns == (high - least) >> bits)
        };
        let turns = turns(self.interval(a)).or_else(|| turns(self.narrowed(a)))?;
        Some(self.plus(a, -turns << bits))
    }

    /// a modulo 2^`bits`. Two numbers that are congruent share it, which is how a column of Montgomery's method cancels.
    pub fn remainder(&mut self, a: Node, bits: u32) -> Node {
        let (own, mask) = (self.congruence(a, bits), (1 << bits) - 1);
        let complement = Congruence {
            offset: !own.offset,
            ..own.times(-1)
        }
        .modulo(bits);
        if self.interval(a).width() <= mask
            && let Some(found) = self.wrapped(a, 0, bits)
        {
            self.remainders.entry(own).or_insert(found);
            found
        } else if own.factor == 0 {
            self.constant(own.offset.into())
        } else if let Some(&found) = self.remainders.get(&own) {
            found
        } else if let Some(&other) = self.remainders.get(&complement) {
            let ones = self.constant(mask);
            self.combine(ones, -1, other)
        } else {
            let new = self.node(Expression::Remainder(a, bits), Interval(0, mask));
            self.remainders.insert(own, new);
            new
        }
    }

    /// ⌊a/2^`bits`⌋.
    pub fn quotient(&mut self, a: Node, bits: u32) -> Node {
        let (remainder, Interval(least, most)) = (self.remainder(a, bits), self.interval(a));
        if most - least < 1 << bits && least >> bits == most >> bits {
            return self.constant(least >> bits);
        }
        let multiple = self.combine(a, -1, remainder);
        let quotient = self.exact_quotient(multiple, bits);
        self.restrict(quotient, Interval(least >> bits, most >> bits));
        quotient
    }
}
