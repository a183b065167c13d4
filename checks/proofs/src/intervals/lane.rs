//! The integer instructions, on one lane.
//!
//! A lane is a word, so that it can lie in a column or a table. It is its own value, or else a tag and an expression.

use super::algebra::{Expression, Interval, Node};
use super::trial::{State, require, unproved};

/// The top 24 bits of a word that is no constant. No constant of a field has them.
const TAG: u64 = 0xa5_c396;
const HALVES: u8 = 0x80;
const FLOAT: u8 = 0x81;

#[derive(Clone, Copy)]
pub(super) enum Lane {
    Constant(u64),
    /// So many of its lowest bits are those of this integer. The others may be anything.
    Integer(Node, u32),
    /// An [`Expression::Halves`].
    Halves(Node),
    /// A floating-point number that is this integer.
    Float(Node),
}

impl Lane {
    pub fn of(word: u64) -> Self {
        match (word >> 32) as u8 {
            _ if word >> 40 != TAG => Self::Constant(word),
            HALVES => Self::Halves(word as Node),
            FLOAT => Self::Float(word as Node),
            bits => Self::Integer(word as Node, bits.into()),
        }
    }

    pub fn word(self) -> u64 {
        let (kind, node) = match self {
            Self::Constant(word) => {
                require(word >> 40 != TAG, "a constant has the tag");
                return word;
            }
            Self::Integer(node, bits) => (bits as u8, node),
            Self::Halves(node) => (HALVES, node),
            Self::Float(node) => (FLOAT, node),
        };
        (TAG << 40) | (u64::from(kind) << 32) | u64::from(node)
    }
}

impl State {
    /// An integer, and how many of its lowest bits are the lane's.
    pub fn integer(&mut self, a: Lane) -> (Node, u32) {
        match a {
            Lane::Constant(word) => (self.algebra.constant((word as i64).into()), 64),
            Lane::Integer(node, bits) => (node, bits),
            Lane::Halves(_) => (self.halves(a).0, 32),
            Lane::Float(node) => (self.bits_of_float(node), 64),
        }
    }

    /// An integer that has the lane's lowest `bits`.
    pub fn low(&mut self, a: Lane, bits: u32) -> Node {
        let (node, known) = self.integer(a);
        require(
            known >= bits,
            "a lane may have overflowed, and its upper bits are read",
        );
        node
    }

    pub fn lane(&self, node: Node, bits: u32) -> Lane {
        match self.algebra.as_constant(node) {
            Some(value) if bits == 64 => Lane::Constant(value as u64),
            _ => Lane::Integer(node, bits),
        }
    }

    /// a + `sign`·b.
    pub fn combine(&mut self, a: Lane, sign: i128, b: Lane) -> Lane {
        let ((a, first), (b, second)) = (self.integer(a), self.integer(b));
        let sum = self.algebra.combine(a, sign, b);
        self.lane(sum, first.min(second))
    }

    /// Integers with the 32 bits of each half. Nothing may be known of the upper one.
    pub fn halves(&mut self, a: Lane) -> (Node, Option<Node>) {
        match a {
            Lane::Constant(word) => {
                let [low, high] =
                    [word, word >> 32].map(|half| self.algebra.constant((half as i32).into()));
                (low, Some(high))
            }
            Lane::Halves(node)
                if let Expression::Halves(low, high) = self.algebra.of(node).expression =>
            {
                (low, Some(high))
            }
            _ => (self.low(a, 32), None),
        }
    }

    /// The inverse of [`Self::halves`].
    pub fn join(&mut self, low: Node, high: Option<Node>) -> Lane {
        let Some(high) = high else {
            return Lane::Integer(low, 32);
        };
        match [low, high].map(|half| self.algebra.as_constant(half)) {
            [Some(low), Some(high)] => {
                Lane::Constant(u64::from(low as u32) | ((high as u64) << 32))
            }
            _ => Lane::Halves(
                self.algebra
                    .node(Expression::Halves(low, high), Interval(0, 0)),
            ),
        }
    }

    pub fn combine_halves(&mut self, a: Lane, sign: i128, b: Lane) -> Lane {
        let (a, b) = (self.halves(a), self.halves(b));
        let low = self.algebra.combine(a.0, sign, b.0);
        let high = a.1.zip(b.1).map(|(a, b)| self.algebra.combine(a, sign, b));
        self.join(low, high)
    }

    pub fn shl(&mut self, a: Lane, count: u64) -> Lane {
        match a {
            _ if count >= 64 => Lane::Constant(0),
            Lane::Constant(word) => Lane::Constant(word << count),
            _ => {
                let (a, bits) = self.integer(a);
                let shifted = self.algebra.multiple(a, 1 << count);
                self.lane(shifted, bits)
            }
        }
    }

    /// Where the lane may wrap, the bits that come in at the top are unknown.
    pub fn shr(&mut self, a: Lane, count: u32) -> Lane {
        match (a, count) {
            (_, 0) => a,
            (Lane::Halves(_), 32) if let (_, Some(high)) = self.halves(a) => {
                Lane::Integer(high, 32)
            }
            _ => {
                let a = self.low(a, 64);
                let unsigned = self.algebra.wrapped(a, 0, 64);
                let quotient = self.algebra.quotient(unsigned.unwrap_or(a), count);
                self.lane(quotient, if unsigned.is_some() { 64 } else { 64 - count })
            }
        }
    }

    pub fn shr_signed(&mut self, a: Lane, count: u32) -> Lane {
        let a = self.low(a, 64);
        let Some(a) = self.algebra.wrapped(a, i64::MIN.into(), 64) else {
            unproved("a lane may overflow into its sign")
        };
        if count == 63 {
            return Lane::Constant(if self.is_negative(a) { !0 } else { 0 });
        }
        let quotient = self.algebra.quotient(a, count);
        self.lane(quotient, 64)
    }

    pub fn and(&mut self, a: Lane, b: Lane) -> Lane {
        match (a, b) {
            (Lane::Constant(a), Lane::Constant(b)) => Lane::Constant(a & b),
            (Lane::Constant(0), _) => a,
            (Lane::Constant(u64::MAX), _) => b,
            (_, Lane::Constant(mask)) if mask < 1 << 63 && (mask + 1).is_power_of_two() => {
                let a = self.low(a, mask.count_ones());
                let remainder = self.algebra.remainder(a, mask.count_ones());
                self.lane(remainder, 64)
            }
            // Some low bits of each half.
            (_, Lane::Constant(mask))
                if let masks = [mask & 0xffff_ffff, mask >> 32]
                    && masks
                        .iter()
                        .all(|&mask| mask > 0 && (mask + 1).is_power_of_two()) =>
            {
                let ((low, high), bits) = (self.halves(a), masks.map(u64::count_ones));
                let low = self.algebra.remainder(low, bits[0]);
                let high = high.map(|high| self.algebra.remainder(high, bits[1]));
                self.join(low, high)
            }
            _ => unproved("an `and` has no mask of low bits"),
        }
    }

    /// It is a sum, since the bits of b must lie above those of a.
    pub fn or(&mut self, a: Lane, b: Lane) -> Lane {
        match (a, b) {
            (Lane::Constant(a), Lane::Constant(b)) => return Lane::Constant(a | b),
            (Lane::Constant(0), other) | (other, Lane::Constant(0)) => return other,
            _ => {}
        }
        let (low, high) = (self.low(a, 64), self.low(b, 64));
        let room = Interval(0, (1 << self.algebra.of(high).zeros.min(64)) - 1);
        require(
            room.contains(self.algebra.narrowed(low)),
            "the operands of an `or` may overlap",
        );
        self.combine(a, 1, b)
    }

    pub fn xor(&mut self, a: Lane, b: Lane) -> Lane {
        match (a, b) {
            (Lane::Constant(a), Lane::Constant(b)) => Lane::Constant(a ^ b),
            (_, Lane::Constant(0)) => a,
            (_, Lane::Constant(u64::MAX)) => self.combine(b, -1, a),
            _ => unproved("an `xor` has no mask"),
        }
    }

    /// The product of what a multiplier reads of each lane: `bits` bits, as a number from `least` up.
    pub fn product(&mut self, factors: [Lane; 2], least: i128, bits: u32) -> Node {
        let factors = factors.map(|factor| self.low(factor, bits));
        // Only a reduction means to cut a factor short, and its other factor is a constant.
        let may_cut = factors
            .iter()
            .any(|&factor| self.algebra.as_constant(factor).is_some());
        let [a, b] = factors.map(|factor| {
            let algebra = &mut self.algebra;
            if !may_cut {
                let whole = algebra.wrapped(factor, least, bits);
                return whole
                    .unwrap_or_else(|| unproved("a factor may be too long for the multiplier"));
            }
            if Interval(least, least + (1 << bits) - 1).contains(algebra.interval(factor)) {
                return factor;
            }
            let raised = algebra.plus(factor, -least);
            let remainder = algebra.remainder(raised, bits);
            algebra.plus(remainder, least)
        });
        let product = match least {
            0 => self.algebra.product(a, b),
            _ => self.algebra.signed_product(a, b),
        };
        let interval = self.algebra.narrowed(a).times(self.algebra.narrowed(b));
        self.products.push(interval);
        product
    }
}
