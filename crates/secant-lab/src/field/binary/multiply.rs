//! Products and squares of binary polynomials (sections 3.2 and 3.3).

use super::{Binary32, Wide};
use crate::field::{Element, words, words::hex};
use crate::log::step;

/// Each byte with a zero after every bit: the 512 bytes of algorithm 7.
const SPREAD: [u16; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = (table[byte / 2] << 2) | (byte as u16 & 1);
        byte += 1;
    }
    table
};

impl Binary32 {
    /// Algorithm 1: a·b mod f.
    pub(super) fn shift_and_add(&self, a: &Element, b: &Element) -> Element {
        let (mut b, mut c) = (*b, Element::default());
        let len = self.m / 32 + 1;
        for i in 0..self.m {
            if i > 0 {
                words::shift_up(&mut b[..len], 1);
                if words::bit(&b, self.m) {
                    words::xor(&mut b, &self.f);
                }
            }
            if words::bit(a, i) {
                words::xor(&mut c, &b);
            }
            step!(
                self.log,
                "  i = {i:<3} bit {}  b = {}  c = {}",
                u8::from(words::bit(a, i)),
                hex(&b),
                hex(&c)
            );
        }
        c
    }

    /// Algorithm 2. B grows to t + 1 words, not the t that the paper gives it (errata H1).
    pub(super) fn right_to_left_comb(&self, a: &Element, b: &Element) -> Wide {
        let (mut b, mut c) = (*b, Wide::default());
        let b = &mut b[..=self.t];
        for k in 0..32 {
            for (j, word) in a[..self.t].iter().enumerate() {
                if (word >> k) & 1 == 1 {
                    words::xor(&mut c[j..], b);
                    step!(
                        self.log,
                        "  bit {k:<2} of A[{j}]: add B = {}; C = {}",
                        hex(b),
                        hex(&c)
                    );
                }
            }
            if k != 31 {
                words::shift_up(b, 1);
            }
        }
        c
    }

    /// Algorithm 3.
    pub(super) fn left_to_right_comb(&self, a: &Element, b: &Element) -> Wide {
        let mut c = Wide::default();
        for k in (0..32).rev() {
            for (j, word) in a[..self.t].iter().enumerate() {
                if (word >> k) & 1 == 1 {
                    words::xor(&mut c[j..], &b[..self.t]);
                    step!(self.log, "  bit {k:<2} of A[{j}]: add B; C = {}", hex(&c));
                }
            }
            if k != 0 {
                words::shift_up(&mut c[..2 * self.t], 1);
            }
        }
        c
    }

    /// Algorithm 4, for operands of so many bits.
    pub(super) fn windowed_comb(&self, a: &Element, b: &Element, bits: usize) -> Wide {
        let (t, row_len) = (bits.div_ceil(32), (bits + 3).div_ceil(32));
        let mut multiples = [Element::default(); 16];
        multiples[1] = *b;
        for u in (2..16).step_by(2) {
            let mut even = multiples[u / 2];
            words::shift_up(&mut even[..row_len], 1);
            multiples[u] = even;
            words::xor(&mut even, b);
            multiples[u + 1] = even;
        }
        step!(
            self.log,
            "  table of u·b: {}",
            multiples.map(|row| hex(&row)).join(" ")
        );
        let mut c = Wide::default();
        for k in (0..8).rev() {
            for (j, word) in a[..t].iter().enumerate() {
                let u = (word >> (4 * k)) as usize & 15;
                words::xor(&mut c[j..], &multiples[u][..row_len]);
            }
            if self.log.is_kept() && !words::is_zero(&c) {
                step!(self.log, "  window {k} of each word: C = {}", hex(&c));
            }
            if k != 0 {
                words::shift_up(&mut c[..2 * t], 4);
            }
        }
        c
    }

    /// Karatsuba's method on two levels. The paper pads 163, 233 and 283 bits to 164, 256 and 288.
    pub(super) fn karatsuba(&self, a: &Element, b: &Element) -> Wide {
        let unit = if self.m < 192 { 4 } else { 32 };
        self.split_product(a, b, self.m.next_multiple_of(unit), 2)
    }

    fn split_product(&self, a: &Element, b: &Element, bits: usize, levels: usize) -> Wide {
        if levels == 0 {
            return self.windowed_comb(a, b, bits);
        }
        let half = bits / 2;
        let [[a0, a1, a_sum], [b0, b1, b_sum]] = [halves(a, half), halves(b, half)];
        step!(
            self.log,
            "  split at x^{half}: a = ({}, {}), b = ({}, {})",
            hex(&a1),
            hex(&a0),
            hex(&b1),
            hex(&b0)
        );
        let product = |a, b| self.split_product(a, b, half, levels - 1);
        let (mut c, high, mut middle) = (
            product(&a0, &b0),
            product(&a1, &b1),
            product(&a_sum, &b_sum),
        );
        let len = bits.div_ceil(32);
        words::xor(&mut middle, &c);
        words::xor(&mut middle, &high);
        words::xor_at(&mut c, &middle[..len], half);
        words::xor_at(&mut c, &high[..len], bits);
        step!(
            self.log,
            "  the three products of {half} bits give {}",
            hex(&c)
        );
        c
    }

    /// Algorithm 7, before its reduction.
    pub(super) fn spread(&self, a: &Element) -> Wide {
        let mut c = Wide::default();
        for (i, word) in a[..self.t].iter().enumerate() {
            let [u0, u1, u2, u3] = word.to_le_bytes();
            let spread = |byte: u8| u32::from(SPREAD[usize::from(byte)]);
            c[2 * i] = (spread(u1) << 16) | spread(u0);
            c[2 * i + 1] = (spread(u3) << 16) | spread(u2);
            step!(
                self.log,
                "  A[{i}] = {word:#b} spreads to {:#b}, {:#b}",
                c[2 * i + 1],
                c[2 * i]
            );
        }
        c
    }

    /// Koç and Acar's Montgomery product a·b/x^(32t) mod f, a word at a time.
    pub fn montgomery_product(&self, a: &Element, b: &Element) -> Element {
        let mut c = self.windowed_comb(a, b, self.m);
        for i in 0..self.t {
            let q = super::reduce::low_product(self.f_inverse, c[i]);
            self.add_multiple_of_f(&mut c[i..], q);
            step!(self.log, "  clear word {i} with {q:#x}·f: C = {}", hex(&c));
        }
        words::resized(&c[self.t..2 * self.t])
    }
}

/// The low half of `a`, its high half, and their sum.
fn halves(a: &Element, half: usize) -> [Element; 3] {
    let (mut low, mut high): (Element, Element) = (*a, words::resized(&a[half / 32..]));
    words::truncate(&mut low, half);
    words::shift_down(&mut high[..=half.div_ceil(32)], half % 32);
    let mut sum = low;
    words::xor(&mut sum, &high);
    [low, high, sum]
}
