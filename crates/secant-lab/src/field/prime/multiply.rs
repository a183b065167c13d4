//! Multi-word products, and their reduction by Barrett's and by Montgomery's method.

use super::{Prime32, Reduction, Roomy};
use crate::field::{Element, words, words::hex};
use crate::log::step;

/// A product of two numbers that each have a word to spare.
type Wide = [u32; 2 * size_of::<Roomy>() / 4];

impl Prime32 {
    /// a·b, a row for each word of b.
    pub(super) fn product(&self, a: &[u32], b: &[u32]) -> Wide {
        let mut c = Wide::default();
        for (i, &word) in b.iter().enumerate() {
            c[i + a.len()] = words::add_product(&mut c[i..], a, word);
            step!(
                self.log,
                "  row {i}: add {} · {word:#x}; c = {}",
                hex(a),
                hex(&c)
            );
        }
        c
    }

    /// a²: each product of two different words once, doubled, and then the squares.
    pub(super) fn integer_square(&self, a: &[u32]) -> Wide {
        let (mut c, mut squares) = (Wide::default(), Wide::default());
        for (i, &word) in a.iter().enumerate() {
            c[i + a.len()] = words::add_product(&mut c[2 * i + 1..], &a[i + 1..], word);
            (squares[2 * i], squares[2 * i + 1]) = word.carrying_mul(word, 0);
        }
        step!(
            self.log,
            "  cross products {}, squares {}",
            hex(&c),
            hex(&squares)
        );
        words::shift_up(&mut c[..2 * a.len()], 1);
        words::add(&mut c[..2 * a.len()], &squares);
        c
    }

    /// The element of a product.
    pub(super) fn reduce(&self, c: Wide) -> Element {
        match self.reduction {
            Reduction::Barrett => self.barrett(c),
            Reduction::Montgomery => self.montgomery(c),
        }
    }

    /// c mod p. The quotient is estimated from the high half of one product, and the remainder
    /// needs only the low half of another. The estimate is at most 3 too small.
    fn barrett(&self, mut c: Wide) -> Element {
        let t = self.t;
        let mut estimate = Wide::default();
        for (i, &word) in c[t - 1..2 * t].iter().enumerate() {
            let skipped = (t - 1).saturating_sub(i);
            let row = &self.reciprocal[skipped..=t];
            estimate[i + t + 1] = words::add_product(&mut estimate[i + skipped..], row, word);
        }
        let (q, mut multiple) = (&estimate[t + 1..=2 * t], Roomy::default());
        for (i, &word) in q.iter().enumerate() {
            words::add_product(&mut multiple[i..=t], &self.p, word);
        }
        let r = &mut c[..=t];
        words::sub(r, &multiple);
        step!(
            self.log,
            "  estimated quotient q = {}; c − q·p = {}",
            hex(q),
            hex(r)
        );
        while !words::is_less(r, &self.p[..=t]) {
            words::sub(r, &self.p);
            step!(self.log, "  subtract p: {}", hex(r));
        }
        words::resized(r)
    }

    /// c/R mod p.
    fn montgomery(&self, mut c: Wide) -> Element {
        let (t, mut carry) = (self.t, false);
        for i in 0..t {
            let q = c[i].wrapping_mul(self.p_inverse);
            let top = words::add_product(&mut c[i..], self.p(), q);
            (c[i + t], carry) = c[i + t].carrying_add(top, carry);
            step!(self.log, "  clear word {i} with {q:#x}·p: c = {}", hex(&c));
        }
        self.reduce_once(&mut c[t..2 * t], carry);
        words::resized(&c[t..2 * t])
    }
}
