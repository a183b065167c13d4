//! Choosing among the elements of columns. None of this depends on the field.

use core::array::from_fn;

use super::{BLOCK, Column, Columns, Line};
use crate::arch::opaque;
#[cfg(x86_backends)]
use crate::arch::{Cpu, lanes::Lanes};

/// One byte for each lane of a block: a condition in its top bit, and an index below that.
#[derive(Clone, Copy, Default)]
pub struct Choices(pub [u8; BLOCK]);

impl zeroize::DefaultIsZeroes for Choices {}

impl Choices {
    /// The condition's bit in a byte.
    pub const SET: u8 = 0x80;

    /// Set in the lanes in which every word of `block` is 0.
    pub(super) fn where_zero(block: &[Line]) -> Self {
        let any = block
            .iter()
            .fold([0; BLOCK], |any, Line(line)| from_fn(|i| any[i] | line[i]));
        let shift = opaque(56);
        Self(any.map(|any| ((!any & any.wrapping_sub(1)) >> shift) as u8 & Self::SET))
    }

    /// Set where this is and `other` is not.
    pub fn unless(self, other: Self) -> Self {
        Self(from_fn(|i| self.0[i] & !other.0[i] & Self::SET))
    }

    /// The condition of element number `index` of a column.
    pub fn is_set_vartime(all: &[Self], index: usize) -> bool {
        all[index / BLOCK].0[index % BLOCK] & Self::SET != 0
    }

    #[inline(always)]
    fn indices(self) -> [u64; BLOCK] {
        from_fn(|i| u64::from(self.0[i] & !Self::SET))
    }
}

/// Spreads a lane's top bit over the lane. The optimiser cannot see that only two values come out.
#[derive(Clone, Copy)]
struct Spread(usize);

impl Spread {
    #[inline(always)]
    fn new() -> Self {
        Self(opaque(63) % 64)
    }

    #[inline(always)]
    fn top_bit(self, lane: u64) -> u64 {
        (lane >> self.0).wrapping_neg()
    }

    #[inline(always)]
    fn equal(self, a: u64, b: usize) -> u64 {
        self.top_bit((a ^ b as u64).wrapping_sub(1))
    }
}

impl Columns<'_> {
    /// Runs plain loops over lines where the compiler can give them the back end's vectors.
    #[inline(always)]
    fn vectorised(&self, body: impl FnOnce()) {
        match self.cpu {
            #[cfg(x86_backends)]
            Cpu::Avx512(lanes) => lanes.run(body),
            #[cfg(x86_backends)]
            Cpu::Adx(adx) => adx.run(body),
            _ => body(),
        }
    }

    /// Replaces the elements of `a` by those of `if_set` where the condition holds.
    pub fn assign_if(&self, choices: &[Choices], a: &mut [Line], if_set: &[Line]) {
        let (words, spread) = (self.layout.words, Spread::new());
        self.vectorised(
            #[inline(always)]
            || {
                let blocks = a.chunks_exact_mut(words).zip(if_set.chunks_exact(words));
                for ((a, if_set), Choices(bytes)) in blocks.zip(choices) {
                    let mask: [u64; BLOCK] = from_fn(|i| spread.top_bit(u64::from(bytes[i]) << 56));
                    for (Line(a), &Line(b)) in a.iter_mut().zip(if_set) {
                        *a = from_fn(|i| a[i] ^ (mask[i] & (a[i] ^ b[i])));
                    }
                }
            },
        );
    }

    /// For each element, that of the column with its index. `columns` holds them end to end.
    pub fn pick(&self, choices: &[Choices], columns: &[Line]) -> Column<'_> {
        let (words, spread) = (self.layout.words, Spread::new());
        let len = choices.len() * words;
        self.filled(len, |out| {
            if self.is_public && !self.layout.is_lanewise {
                return pick_vartime(words, choices, columns, out);
            }
            self.vectorised(
                #[inline(always)]
                || {
                    let mut hits = [Line::default(); MAX_PICKED];
                    let hits = &mut hits[..columns.len() / len];
                    for (block, choices) in choices.iter().enumerate() {
                        let indices = choices.indices();
                        for (position, Line(hit)) in hits.iter_mut().enumerate() {
                            *hit = from_fn(|i| spread.equal(indices[i], position));
                        }
                        for word in block * words..(block + 1) * words {
                            let mut found = [0; BLOCK];
                            for (position, Line(hit)) in hits.iter().enumerate() {
                                let Line(line) = columns[position * len + word];
                                found = from_fn(|i| found[i] | (hit[i] & line[i]));
                            }
                            out[word] = Line(found);
                        }
                    }
                },
            );
        })
    }

    /// For each choice, the element of `table` with its index, found by reading all of them.
    pub fn look_up(&self, choices: &[Choices], table: &[Line]) -> Column<'_> {
        let words = self.layout.words;
        self.filled(choices.len() * words, |out| match self.cpu {
            #[cfg(x86_backends)]
            Cpu::Avx512(lanes) => look_up_in_lanes(lanes, words, choices, table, out),
            #[cfg(all(x86_backends, any(test, feature = "audit")))]
            Cpu::EmulatedLanes => {
                look_up_in_lanes(crate::arch::lanes::Emulated, words, choices, table, out);
            }
            _ => self.vectorised(
                #[inline(always)]
                || look_up_by_masks(words, choices, table, out),
            ),
        })
    }

    /// Lane i takes lane i xor `distance`.
    pub fn swap_lanes(&self, a: &[Line], distance: usize) -> Column<'_> {
        self.filled(a.len(), |out| {
            for (out, Line(line)) in out.iter_mut().zip(a) {
                *out = Line(from_fn(|lane| line[(lane ^ distance) % BLOCK]));
            }
        })
    }
}

/// The most columns that [`Columns::pick`] chooses among.
const MAX_PICKED: usize = 16;
/// The most blocks in a table for [`Columns::look_up`].
const MAX_TABLE_BLOCKS: usize = 4;

fn pick_vartime(words: usize, choices: &[Choices], columns: &[Line], out: &mut [Line]) {
    let len = out.len();
    for (block, (out, choices)) in out.chunks_exact_mut(words).zip(choices).enumerate() {
        for (lane, index) in choices.indices().into_iter().enumerate() {
            let chosen = &columns[index as usize * len + block * words..][..words];
            for (Line(out), Line(line)) in out.iter_mut().zip(chosen) {
                out[lane] = line[lane];
            }
        }
    }
}

#[inline(always)]
fn look_up_by_masks(words: usize, choices: &[Choices], table: &[Line], out: &mut [Line]) {
    let (spread, mut hits) = (Spread::new(), [Line::default(); MAX_TABLE_BLOCKS]);
    let hits = &mut hits[..table.len() / words];
    for (out, choices) in out.chunks_exact_mut(words).zip(choices) {
        for (lane, index) in choices.indices().into_iter().enumerate() {
            for (block, Line(hit)) in hits.iter_mut().enumerate() {
                *hit = from_fn(|i| spread.equal(index, BLOCK * block + i));
            }
            for (word, Line(out)) in out.iter_mut().enumerate() {
                let mut found = [0; BLOCK];
                for (block, Line(hit)) in hits.iter().enumerate() {
                    let Line(line) = table[block * words + word];
                    found = from_fn(|i| found[i] | (hit[i] & line[i]));
                }
                out[lane] = found.into_iter().fold(0, |any, word| any | word);
            }
        }
    }
}

/// A permutation finds each lane's element within a block of the table, and a mask the block.
#[cfg(x86_backends)]
fn look_up_in_lanes<L: Lanes>(
    l: L,
    words: usize,
    choices: &[Choices],
    table: &[Line],
    out: &mut [Line],
) {
    l.run(
        #[inline(always)]
        || {
            let mut hits = [l.splat(0); MAX_TABLE_BLOCKS];
            let hits = &mut hits[..table.len() / words];
            for (out, choices) in out.chunks_exact_mut(words).zip(choices) {
                let indices = l.load(&choices.indices());
                for (block, hit) in hits.iter_mut().enumerate() {
                    let differs = l.xor(l.shr(indices, 3), l.splat(block as u64));
                    *hit = l.opaque(l.shr_signed(l.sub(differs, l.splat(1)), 63));
                }
                for (word, out) in out.iter_mut().enumerate() {
                    let mut found = l.splat(0);
                    for (block, &hit) in hits.iter().enumerate() {
                        let line = l.load(&table[block * words + word].0);
                        found = l.or(found, l.and(hit, l.permute_by(line, indices)));
                    }
                    *out = Line(l.store(found));
                }
            }
        },
    );
}
