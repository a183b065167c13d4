//! The stored table of P-256's generator, which makes even a first signature quick.

use crate::word::{WORD_BITS, Word, words_for};

const ROW_LEN: usize = 32;
const LIMBS: usize = words_for(256);
const ROW_COUNT: usize = 256usize.div_ceil(ROW_LEN.ilog2() as usize + 1);
const TABLE_BYTES: usize = size_of::<StoredRows>();

/// Affine points in Montgomery form with R = 2^256. Each fills one cache line.
#[repr(align(64))]
pub struct StoredRows(pub [[[[Word; LIMBS]; 2]; ROW_LEN]; ROW_COUNT]);

/// The serial engines read these rows.
pub static ROWS: StoredRows = StoredRows::from_le_bytes(include_bytes!("../../tables/p256.bin"));

impl StoredRows {
    const fn from_le_bytes(bytes: &[u8; TABLE_BYTES]) -> Self {
        let mut rows = [[[[0; LIMBS]; 2]; ROW_LEN]; ROW_COUNT];
        let words = rows
            .as_flattened_mut()
            .as_flattened_mut()
            .as_flattened_mut();
        let (chunks, _) = bytes.as_chunks::<{ WORD_BITS / 8 }>();
        let mut index = 0;
        while index < words.len() {
            words[index] = Word::from_le_bytes(chunks[index]);
            index += 1;
        }
        Self(rows)
    }
}
