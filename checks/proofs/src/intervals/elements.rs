//! Elements within bounds: making them as inputs, and checking them as results.

use num_bigint::BigInt;

use super::algebra::{Expression, Interval, Node, Radix};
use super::lane::Lane;
use super::trial::{Fault, State, require, unproved, with_state};

/// How words hold limbs.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// Each is one limb, with a sign.
    Whole,
    /// Each half is one.
    Halves,
    /// Each is a floating-point number.
    Floats,
}

/// How a number lies in one lane of some vectors.
#[derive(Clone, Copy)]
pub struct Format {
    /// Where its limbs start.
    pub radix: Radix,
    /// The number of limbs.
    pub len: usize,
    /// Their words.
    pub holder: Holder,
}

/// A set of numbers on limbs.
#[derive(Clone)]
pub struct Bounds {
    /// The lowest limbs. The next has the rest of the value, and any above it are 0.
    pub limbs: Vec<Interval>,
    /// The least and the most of the whole value.
    pub value: [BigInt; 2],
}

impl Bounds {
    fn with(&self, fault: Option<Fault>) -> Self {
        let mut bounds = self.clone();
        match fault {
            Some(Fault::WideLimbs) => bounds
                .limbs
                .iter_mut()
                .for_each(|limb| *limb = Interval(limb.0 * 2, limb.1 * 2)),
            Some(Fault::WideValues) => bounds.value.iter_mut().for_each(|end| *end *= 2),
            _ => {}
        }
        bounds
    }
}

fn narrow(value: BigInt) -> i128 {
    value
        .try_into()
        .unwrap_or_else(|_| unproved("a limb has no useful bound"))
}

impl State {
    fn unknown_limbs(&mut self, radix: Radix, bounds: &Bounds, residue: &BigInt) -> Vec<Node> {
        let algebra = &mut self.algebra;
        let value = algebra.input(Interval(0, 0));
        algebra.values.insert(value, bounds.value.clone());
        let mut limbs = Vec::from_iter(bounds.limbs.iter().map(|&limb| algebra.input(limb)));
        let (mut rest, [mut least, mut most]) = (residue.clone(), bounds.value.clone());
        for (index, &limb) in (0..).zip(&limbs) {
            let facts = algebra.of(limb);
            rest -= &facts.residue << radix.place(index);
            least -= BigInt::from(facts.interval.1) << radix.place(index);
            most -= BigInt::from(facts.interval.0) << radix.place(index);
        }
        let place = radix.place(limbs.len() as u32);
        let top = algebra.node(
            Expression::Top(value, radix),
            Interval(-narrow(-least >> place), narrow(most >> place)),
        );
        algebra.facts[top as usize].residue = algebra.halved(rest, place);
        limbs.push(top);
        limbs
    }

    /// The value and the limbs are as near to one end of their bounds as the residue allows.
    fn example_limbs(&mut self, radix: Radix, bounds: &Bounds, residue: &BigInt) -> Vec<Node> {
        let (algebra, [least, most]) = (&mut self.algebra, &bounds.value);
        let is_upper = algebra.random().bit(0);
        let nearest = |wanted: &BigInt, modulus: &BigInt, [least, most]: [&BigInt; 2]| {
            let above = |base: BigInt| (base % modulus + modulus) % modulus;
            if is_upper {
                most - above(most - wanted)
            } else {
                least + above(wanted - least)
            }
        };
        let (mut rest, mut limbs) = (nearest(residue, &algebra.p, [least, most]), Vec::new());
        for (index, &Interval(least, most)) in (0..).zip(&bounds.limbs) {
            let limb = nearest(
                &rest,
                &(BigInt::from(1) << radix.width(index)),
                [&least.into(), &most.into()],
            );
            rest = (rest - &limb) >> radix.width(index);
            limbs.push(limb);
        }
        Vec::from_iter(
            limbs
                .into_iter()
                .chain([rest])
                .map(|limb| algebra.constant(narrow(limb))),
        )
    }

    /// Each limb is within a 256th of its range from the same end, and the top one takes the value to that end.
    fn extreme_limbs(&mut self, radix: Radix, bounds: &Bounds) -> Vec<Node> {
        let (algebra, mut lower) = (&mut self.algebra, BigInt::ZERO);
        let (is_upper, mut limbs) = (algebra.random().bit(0), Vec::new());
        for (index, &Interval(least, most)) in (0..).zip(&bounds.limbs) {
            let gap = narrow(algebra.random() % ((most - least) / 256 + 1));
            let limb = if is_upper { most - gap } else { least + gap };
            lower += BigInt::from(limb) << radix.place(index);
            limbs.push(algebra.constant(limb));
        }
        let place = radix.place(limbs.len() as u32);
        let top = match is_upper {
            true => (&bounds.value[1] - lower) >> place,
            false => -((lower - &bounds.value[0]) >> place),
        };
        limbs.push(algebra.constant(narrow(top)));
        limbs
    }

    fn residue(&self, radix: Radix, limbs: &[Node]) -> BigInt {
        let placed = (0..)
            .zip(limbs)
            .map(|(index, &limb)| &self.algebra.of(limb).residue << radix.place(index));
        placed.sum::<BigInt>() % &self.algebra.p
    }

    fn words(&mut self, format: Format, mut limbs: Vec<Node>) -> Vec<u64> {
        require(limbs.len() <= format.len, "the bounds have too many limbs");
        limbs.resize(format.len, self.algebra.constant(0));
        let per_word = if format.holder == Holder::Halves {
            2
        } else {
            1
        };
        let words = limbs.chunks(per_word).map(|limbs| {
            match (format.holder, limbs, self.algebra.as_constant(limbs[0])) {
                (_, &[low, high], _) => self.join(low, Some(high)),
                (Holder::Floats, _, Some(value)) => Lane::Constant((value as f64).to_bits()),
                (Holder::Floats, _, None) => Lane::Float(limbs[0]),
                (Holder::Halves, _, None) => Lane::Integer(limbs[0], 32),
                _ => self.lane(limbs[0], 64),
            }
        });
        Vec::from_iter(words.map(Lane::word))
    }

    fn read_limbs(&mut self, format: Format, words: &[u64]) -> Vec<Node> {
        let limb = |index: usize| match format.holder {
            Holder::Whole => self.low(Lane::of(words[index]), 64),
            Holder::Halves => match (self.halves(Lane::of(words[index / 2])), index % 2) {
                ((low, _), 0) => low,
                ((_, high), _) => high.unwrap_or_else(|| unproved("an upper half is unknown")),
            },
            Holder::Floats => match self.float(Lane::of(words[index])) {
                (node, 0) => node,
                _ => unproved("a limb is a fraction"),
            },
        };
        Vec::from_iter((0..format.len).map(limb))
    }

    fn check_bounds(&mut self, radix: Radix, bounds: &Bounds, limbs: &[Node]) {
        let (algebra, digit, top) = (
            &mut self.algebra,
            Interval(0, (1 << radix.width(0)) - 1),
            bounds.limbs.len(),
        );
        // A value has only one row of digits, so its bound says which of them are 0.
        let are_digits = radix.is_whole()
            && bounds.value[0] >= BigInt::ZERO
            && bounds.limbs.iter().all(|&limb| limb == digit);
        for (index, &limb) in limbs.iter().enumerate() {
            let allowed = match bounds.limbs.get(index) {
                Some(&allowed) => allowed,
                None if are_digits && index + 1 < limbs.len() => digit,
                None if are_digits || index == top => continue,
                None => Interval(0, 0),
            };
            if !allowed.contains(algebra.interval(limb))
                && !allowed.contains(algebra.narrowed(limb))
            {
                unproved(&format!(
                    "limb {index} is in {:x?}, not in {allowed:x?}",
                    algebra.interval(limb)
                ));
            }
        }
        let given = Vec::from_iter(self.given.iter().map(|&node| algebra.form_of(node)));
        let [below, most] =
            [-1, 1].map(|sign| algebra.most(&algebra.form(sign, limbs, radix), &given));
        if -&below < bounds.value[0] || most > bounds.value[1] {
            let [least, most] = [-below, most].map(|end| end * 1000 / &algebra.p);
            unproved(&format!(
                "a value is only known to lie between {least} and {most} thousandths of p"
            ));
        }
    }
}

impl Format {
    /// The words of any number within the bounds. Its expression has this residue.
    pub fn input(self, bounds: &Bounds, residue: &BigInt) -> Vec<u64> {
        with_state(|state| {
            let bounds = bounds.with(state.trial.fault);
            let limbs = match state.trial.example {
                None => state.unknown_limbs(self.radix, &bounds, residue),
                Some(_) => state.example_limbs(self.radix, &bounds, residue),
            };
            state.words(self, limbs)
        })
    }

    /// The same with a residue of its own, which it gives too. So nothing keeps an example from the ends of its bounds.
    pub fn free_input(self, bounds: &Bounds) -> (Vec<u64>, BigInt) {
        with_state(|state| {
            let (bounds, residue) = (bounds.with(state.trial.fault), state.algebra.random());
            let limbs = match state.trial.example {
                None => state.unknown_limbs(self.radix, &bounds, &residue),
                Some(_) => state.extreme_limbs(self.radix, &bounds),
            };
            let residue = state.residue(self.radix, &limbs);
            (state.words(self, limbs), residue)
        })
    }

    /// The residue of the number in some words, which must be within the bounds.
    pub fn output(self, bounds: &Bounds, words: &[u64]) -> BigInt {
        with_state(|state| {
            let limbs = state.read_limbs(self, words);
            if state.trial.example.is_none() {
                state.check_bounds(self.radix, bounds, &limbs);
            }
            state.residue(self.radix, &limbs)
        })
    }
}
