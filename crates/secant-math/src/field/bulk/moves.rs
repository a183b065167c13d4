//! Choosing among the elements of columns. None of this depends on the field.

use core::array::from_fn;

use super::vectors::{Vectors, with_vectors};
use super::{BLOCK, Column, Columns, Line};
use crate::arch::opaque;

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
}

/// The blocks in a table for [`Columns::look_up`].
pub const TABLE_BLOCKS: usize = 4;

impl Columns<'_> {
    /// Replaces the elements of `a` by those of `if_set` where the condition holds.
    pub fn assign_if(&self, choices: &[Choices], a: &mut [Line], if_set: &[Line]) {
        let words = self.layout.words;
        with_vectors!(self.cpu, |v| {
            let blocks = a.chunks_exact_mut(words).zip(if_set.chunks_exact(words));
            for ((a, if_set), &choices) in blocks.zip(choices) {
                let mask = v.conditions(choices);
                for (a, if_set) in a.iter_mut().zip(if_set) {
                    *a = v.line(v.merge(mask, v.vector(if_set), v.vector(a)));
                }
            }
        });
    }

    /// For each element, that of the column with its index, from each of two lists of `N` columns.
    /// A list holds its columns end to end.
    pub fn pick<const N: usize>(
        &self,
        choices: &[Choices],
        lists: [&[Line]; 2],
    ) -> [Column<'_>; 2] {
        let words = self.layout.words;
        let len = choices.len() * words;
        let mut picked = [(); 2].map(|()| self.filled(len, |_| {}));
        if self.is_public && !self.layout.is_lanewise {
            for (out, list) in picked.iter_mut().zip(lists) {
                pick_vartime(words, choices, list, out);
            }
            return picked;
        }
        with_vectors!(self.cpu, |v| {
            for (block, &choices) in choices.iter().enumerate() {
                let (indices, mut hits) = (v.indices(choices), [v.zero(); N]);
                for (position, hit) in hits.iter_mut().enumerate() {
                    *hit = v.equal(indices, position as u64);
                }
                for (out, list) in picked.iter_mut().zip(lists) {
                    let list = &list[..N * len];
                    for word in block * words..(block + 1) * words {
                        let mut found = v.zero();
                        for (position, &hit) in hits.iter().enumerate() {
                            found = v.merge(hit, v.vector(&list[position * len + word]), found);
                        }
                        out[word] = v.line(found);
                    }
                }
            }
        });
        picked
    }

    /// For each choice, the element of `table` with its index, found by reading all of them.
    pub fn look_up(&self, choices: &[Choices], table: &[Line]) -> Column<'_> {
        let words = self.layout.words;
        self.filled(choices.len() * words, |out| {
            with_vectors!(self.cpu, |v| {
                for (out, &choices) in out.chunks_exact_mut(words).zip(choices) {
                    v.look_up(choices, &table[..TABLE_BLOCKS * words], out);
                }
            })
        })
    }

    /// Lane i takes lane i xor `distance`.
    pub(super) fn swap_lanes(&self, a: &[Line], distance: usize) -> Column<'_> {
        self.filled(a.len(), |out| {
            for (out, Line(line)) in out.iter_mut().zip(a) {
                *out = Line(from_fn(|lane| line[(lane ^ distance) % BLOCK]));
            }
        })
    }

    /// Fills two columns from records of one element of each, in the places that `places` gives in
    /// its low 31 bits. A block of words must follow the last record.
    pub fn gather_vartime(
        &self,
        records: &[u64],
        places: &[u32],
        [first, second]: [&mut [Line]; 2],
    ) {
        let words = self.layout.words;
        with_vectors!(self.cpu, |v| {
            let blocks = (first.chunks_exact_mut(words)).zip(second.chunks_exact_mut(words));
            for ((first, second), places) in blocks.zip(places.as_chunks::<BLOCK>().0) {
                for start in (0..2 * words).step_by(BLOCK) {
                    let mut square = [v.zero(); BLOCK];
                    for (row, place) in square.iter_mut().zip(places) {
                        let from = 2 * words * (place << 1 >> 1) as usize + start;
                        let eight = records[from..].first_chunk().expect("a block follows");
                        *row = v.vector(&Line(*eight));
                    }
                    for (word, vector) in (start..).zip(v.transposed(square)) {
                        if let Some(line) = first.get_mut(word) {
                            *line = v.line(vector);
                        } else if let Some(line) = second.get_mut(word - words) {
                            *line = v.line(vector);
                        }
                    }
                }
            }
        });
    }
}

fn pick_vartime(words: usize, choices: &[Choices], columns: &[Line], out: &mut [Line]) {
    let len = out.len();
    for (block, (out, choices)) in out.chunks_exact_mut(words).zip(choices).enumerate() {
        for (lane, choice) in choices.0.into_iter().enumerate() {
            let start = usize::from(choice & !Choices::SET) * len + block * words;
            for (Line(out), Line(line)) in out.iter_mut().zip(&columns[start..][..words]) {
                out[lane] = line[lane];
            }
        }
    }
}
