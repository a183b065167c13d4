//! A field as claims see it: blocks of lanes that stand for residues.

use num_bigint::BigInt;
use secant_math::field::columns::{BLOCK, Line};
use secant_proofs::intervals::{Bounds, Format, Holder, Interval, Radix, Refusal, refuse};

/// What is handed each claim, with its name.
pub type Judge<'a> = &'a mut dyn FnMut(&str, &dyn Fn());

/// The numbers that a claim takes or gives: x stands as x·`scale`.
#[derive(Clone)]
pub struct Elements {
    pub p: BigInt,
    pub scale: BigInt,
    pub format: Format,
    pub bounds: Bounds,
}

impl Elements {
    /// The integers below p, on digits.
    pub fn plain(p: &BigInt, radix: u32, len: usize) -> Self {
        let value = [BigInt::ZERO, p - 1];
        let limbs =
            vec![Interval(0, (1 << radix) - 1); (len - 1).min(p.bits() as usize / radix as usize)];
        Self {
            p: p.clone(),
            scale: 1.into(),
            format: Format {
                radix: Radix(radix, 1),
                len,
                holder: Holder::Whole,
            },
            bounds: Bounds { limbs, value },
        }
    }

    pub fn input(&self, value: &BigInt) -> Vec<u64> {
        self.format.input(&self.bounds, &(value * &self.scale))
    }

    /// One element in every lane.
    pub fn splat(&self, value: &BigInt) -> Vec<Line> {
        block(&[self.input(value)])
    }

    /// Any one element in every lane, and what it stands for.
    pub fn any(&self) -> (Vec<Line>, BigInt) {
        let (words, residue) = self.format.free_input(&self.bounds);
        (block(&[words]), divide(&residue, &self.scale, &self.p))
    }

    /// An element of its own in each lane. They repeat if they are fewer than the lanes.
    pub fn lanes<'a>(&self, values: impl IntoIterator<Item = &'a BigInt>) -> Vec<Line> {
        block(&Vec::from_iter(
            values.into_iter().map(|value| self.input(value)),
        ))
    }

    /// What a lane stands for. It must be within the bounds.
    pub fn output(&self, block: &[Line], lane: usize) -> BigInt {
        let words = Vec::from_iter(block.iter().map(|Line(line)| line[lane]));
        divide(
            &self.format.output(&self.bounds, &words),
            &self.scale,
            &self.p,
        )
    }

    /// Every lane must be within the bounds, and stand for this value.
    pub fn require(&self, block: &[Line], value: &BigInt) {
        for lane in distinct_lanes(block) {
            require_equal(&self.output(block, lane), value, &self.p);
        }
    }
}

/// The block of some lanes' words, repeated to fill it.
pub fn block(lanes: &[Vec<u64>]) -> Vec<Line> {
    let line = |word: usize| Line(std::array::from_fn(|lane| lanes[lane % lanes.len()][word]));
    Vec::from_iter((0..lanes[0].len()).map(line))
}

/// The block of some vectors, each repeated to fill a line.
pub fn lines<V: AsRef<[u64]>>(vectors: &[V]) -> Vec<Line> {
    let line = |vector: &[u64]| Line(std::array::from_fn(|lane| vector[lane % vector.len()]));
    Vec::from_iter(vectors.iter().map(|vector| line(vector.as_ref())))
}

/// The lanes that are no copy of an earlier one.
pub fn distinct_lanes(block: &[Line]) -> impl Iterator<Item = usize> {
    (0..BLOCK).filter(|&lane| {
        (0..lane).all(|earlier| block.iter().any(|Line(line)| line[earlier] != line[lane]))
    })
}

pub fn divide(a: &BigInt, b: &BigInt, p: &BigInt) -> BigInt {
    a * b.modinv(p).unwrap_or_else(|| refuse(Refusal::WrongValue)) % p
}

pub fn require_equal(a: &BigInt, b: &BigInt, p: &BigInt) {
    if (a - b) % p != BigInt::ZERO {
        refuse(Refusal::WrongValue);
    }
}
