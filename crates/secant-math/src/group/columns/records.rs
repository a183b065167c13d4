//! Public points with the words of each one together, so that fetching one costs few cache lines.

use std::vec::Vec;

use super::{Affines, Points, View};
use crate::field::columns::{BLOCK, Choices, Line};

/// A list of points.
pub struct Records {
    /// The words in a coordinate.
    words: usize,
    values: Vec<u64>,
}

impl Records {
    /// Added to a place, this asks for the negative of its point.
    pub const NEGATED: u32 = 1 << 31;

    /// Room for `count` points of a group.
    pub fn new(group: &Affines, count: usize) -> Self {
        let words = group.field.layout().words;
        Self {
            words,
            values: std::vec![0; 2 * words * count + BLOCK],
        }
    }

    /// All the points of a column, in their order.
    pub fn of(group: &Affines, points: View) -> Self {
        let count = group.blocks(points) * BLOCK;
        let mut records = Self::new(group, count);
        records.scatter(points, 0..count);
        records
    }

    /// [`Affines::pick`], where `place` finds an entry from the number of its lane and its index.
    pub fn pick_vartime<'a>(
        &self,
        group: &Affines<'a>,
        digits: &[Choices],
        place: impl Fn(usize, u32) -> u32,
    ) -> Points<'a> {
        let mut places = std::vec![[0; BLOCK]; digits.len()];
        for ((first, places), Choices(bytes)) in (0..).step_by(BLOCK).zip(&mut places).zip(digits) {
            let index = |lane: usize| u32::from(bytes[lane] & !Choices::SET);
            *places = core::array::from_fn(|lane| place(first + lane, index(lane)));
        }
        let [mut x, mut y] =
            [(); 2].map(|()| group.field.filled(digits.len() * self.words, |_| {}));
        group
            .field
            .gather_vartime(&self.values, places.as_flattened(), [&mut x, &mut y]);
        group.negate_if(digits, [x, y])
    }

    /// Puts the first points of a column in the given places.
    pub fn scatter(&mut self, [x, y]: View, mut places: impl Iterator<Item = usize>) {
        let words = self.words;
        for (x, y) in x.chunks_exact(words).zip(y.chunks_exact(words)) {
            for (lane, place) in (0..BLOCK).zip(&mut places) {
                let record = &mut self.values[2 * words * place..][..2 * words];
                let (to_x, to_y) = record.split_at_mut(words);
                for word in 0..words {
                    (to_x[word], to_y[word]) = (x[word].0[lane], y[word].0[lane]);
                }
            }
        }
    }

    /// The points in the given places, which fill whole blocks.
    pub fn gather_vartime<'a>(&self, group: &Affines<'a>, places: &[u32]) -> Points<'a> {
        let len = places.len() / BLOCK * self.words;
        let [mut x, mut y] = [(); 2].map(|()| group.field.filled(len, |_| {}));
        self.gather_into_vartime(group, places, [&mut x, &mut y]);
        [x, y]
    }

    /// The same into the caller's columns.
    pub fn gather_into_vartime(&self, group: &Affines, places: &[u32], [x, y]: [&mut [Line]; 2]) {
        const STRIDE: usize = 16;
        group.field.gather_vartime(&self.values, places, [x, y]);
        let len = STRIDE * self.words;
        let parts = x.chunks(len).zip(y.chunks_mut(len));
        for (places, (x, y)) in places.as_chunks::<BLOCK>().0.chunks(STRIDE).zip(parts) {
            let mut signs = [Choices::default(); STRIDE];
            for (signs, places) in signs.iter_mut().zip(places) {
                *signs = Choices(places.map(|place| (place >> 24) as u8));
            }
            group.field.negate_points_if(&signs, x, y);
        }
    }
}
