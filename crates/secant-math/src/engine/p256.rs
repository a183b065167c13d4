//! The stored table of P-256's generator, which makes even a first signature quick.

use std::vec::Vec;

use super::curves::P256;
use super::prime::{Prime, ROW_LEN};
use crate::field::prime::{Modulus, Montgomery};
use crate::word::{WORD_BITS, Word, words_for};

const LIMBS: usize = words_for(256);
const ROW_COUNT: usize = 256usize.div_ceil(ROW_LEN.ilog2() as usize + 1);
const TABLE_BYTES: usize = size_of::<Table>();

/// Affine points in Montgomery form with R = 2^256. Each fills one cache line.
#[repr(align(64))]
pub(super) struct Table(pub [[[[Word; LIMBS]; 2]; ROW_LEN]; ROW_COUNT]);

/// The scalar back ends read this table.
pub(super) static TABLE: Table = Table::from_le_bytes(include_bytes!("../../tables/p256.bin"));

impl Table {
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

/// Computes the contents of `tables/p256.bin` with the generic field.
pub fn generate_table() -> Vec<u8> {
    let p = Modulus::new(*P256.modulus(), LIMBS);
    let rows = Prime::<_>::new(&P256, Montgomery::<LIMBS>::new(&p)).compute_rows();
    let words = rows.as_flattened().as_flattened().as_flattened();
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
