//! P-256 on each back end, and the table of its generator.

use std::vec::Vec;

use super::curves::P256 as DOMAIN;
use super::dispatch::hosted::Operation;
use super::prime::Prime;
use crate::arch::Cpu;
#[cfg(limb64)]
use crate::field::prime::p256::{Kernels, P256, Portable};
use crate::field::prime::{Modulus, Montgomery};
use crate::word::{WORD_BITS, Word, words_for};

const LIMBS: usize = words_for(256);
/// Six bits per addition.
pub(super) const ROW_LEN: usize = 32;
const ROW_COUNT: usize = 256usize.div_ceil(ROW_LEN.ilog2() as usize + 1);
const TABLE_BYTES: usize = size_of::<Table>();

/// Affine points in Montgomery form with R = 2^256. Each fills one cache line.
#[repr(align(64))]
pub(super) struct Table(pub [[[[Word; LIMBS]; 2]; ROW_LEN]; ROW_COUNT]);

/// Every back end reads this table.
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
    let rows = generic_engine().compute_rows();
    let words = rows.as_flattened().as_flattened().as_flattened();
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn generic_engine() -> Prime<'static, Montgomery<'static, LIMBS>, ROW_LEN> {
    static P: Modulus = Modulus::new(*DOMAIN.modulus(), LIMBS);
    Prime::new(&DOMAIN, Montgomery::new(&P))
}

#[cfg(limb64)]
pub(super) fn scalar_engine<K: Kernels>(kernels: K) -> Prime<'static, P256<K>, ROW_LEN> {
    Prime::new(&DOMAIN, P256(kernels)).with_rows(&TABLE.0)
}

pub(super) fn visit(cpu: Cpu, operation: Operation) {
    #[cfg(x86_backends)]
    use super::p256_lanes::Lanewise;
    match cpu {
        #[cfg(limb64)]
        Cpu::Portable => operation(&scalar_engine(Portable)),
        #[cfg(not(limb64))]
        Cpu::Portable => operation(&generic_engine().with_rows(&TABLE.0)),
        #[cfg(x86_backends)]
        Cpu::Adx(adx) => operation(&scalar_engine(adx)),
        #[cfg(x86_backends)]
        Cpu::Avx512(lanes) => operation(&Lanewise::new(lanes, lanes.adx())),
        #[cfg(all(x86_backends, any(test, feature = "audit")))]
        Cpu::EmulatedLanes => operation(&Lanewise::new(crate::arch::lanes::Emulated, Portable)),
    }
}
