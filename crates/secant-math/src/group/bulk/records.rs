//! Public points with the words of each one together, so that fetching one costs few cache lines.

use std::vec::Vec;

use super::{Affines, Points, View};
use crate::field::bulk::{BLOCK, Line};

/// A list of points.
pub struct Records {
    /// The words in a coordinate.
    words: usize,
    values: Vec<u64>,
}

impl Records {
    /// Room for `count` points of a group.
    pub fn new(group: &Affines, count: usize) -> Self {
        let words = group.field.layout().words;
        Self {
            words,
            values: std::vec![0; 2 * words * count],
        }
    }

    /// Puts the first points of a column in the given places.
    pub fn scatter(&mut self, [x, y]: View, places: impl Iterator<Item = usize>) {
        let words = self.words;
        for (index, place) in places.enumerate() {
            let (start, lane) = (index / BLOCK * words, index % BLOCK);
            let (to_x, to_y) = self.values[2 * words * place..][..2 * words].split_at_mut(words);
            for (to, from) in [(to_x, x), (to_y, y)] {
                for (value, Line(line)) in to.iter_mut().zip(&from[start..start + words]) {
                    *value = line[lane];
                }
            }
        }
    }

    /// The points in the given places, which fill whole blocks.
    pub fn gather_vartime<'a>(&self, group: &Affines<'a>, places: &[u32]) -> Points<'a> {
        let (f, words) = (group.field, self.words);
        let len = places.len() / BLOCK * words;
        let [mut x, mut y] = [(); 2].map(|()| f.filled(len, |_| {}));
        let blocks = x.chunks_exact_mut(words).zip(y.chunks_exact_mut(words));
        for ((x, y), places) in blocks.zip(places.as_chunks::<BLOCK>().0) {
            let records =
                places.map(|place| &self.values[2 * words * place as usize..][..2 * words]);
            for (word, (x, y)) in x.iter_mut().zip(y).enumerate() {
                *x = Line(records.map(|record| record[word]));
                *y = Line(records.map(|record| record[words + word]));
            }
        }
        [x, y]
    }
}
