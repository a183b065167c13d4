//! P-256 on each back end, and the table of its generator.

use std::vec::Vec;

use super::Engine;
use super::curves::P256 as DOMAIN;
use super::prime::{Prime, ROW_LEN};
use crate::arch::Cpu;
use crate::field::prime::Montgomery;
#[cfg(limb64)]
use crate::field::prime::p256::{Kernels, P256, Portable};
use crate::multiply::comb;
use crate::word::{WORD_BITS, Word, words_for};

const LIMBS: usize = words_for(256);
pub(super) const ROW_COUNT: usize = 256usize.div_ceil(ROW_LEN.ilog2() as usize + 1);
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
    let engine = Prime::new(&DOMAIN, Montgomery::<LIMBS>::new(&DOMAIN.p));
    let (group, generator) = (engine.group, engine.entry(DOMAIN.generator()));
    let mut rows = std::vec![[generator; ROW_LEN]; ROW_COUNT];
    comb::fill_rows_vartime(
        &group,
        &generator,
        |point| group.to_affine(point),
        &mut rows,
    );
    let words = rows.as_flattened().as_flattened().as_flattened();
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[cfg(limb64)]
pub(super) fn scalar_engine<K: Kernels>(kernels: K) -> Prime<'static, P256<K>> {
    Prime::new(&DOMAIN, P256(kernels)).with_rows(&TABLE.0)
}

pub(super) fn with_engine<R>(cpu: Cpu, operation: impl FnOnce(&dyn Engine) -> R) -> R {
    #[cfg(x86_backends)]
    use super::p256_lanes::Lanewise;
    match cpu {
        #[cfg(limb64)]
        Cpu::Portable => operation(&scalar_engine(Portable)),
        #[cfg(not(limb64))]
        Cpu::Portable => {
            let field = Montgomery::<LIMBS>::new(&DOMAIN.p);
            operation(&Prime::new(&DOMAIN, field).with_rows(&TABLE.0))
        }
        #[cfg(x86_backends)]
        Cpu::Adx(adx) => operation(&scalar_engine(adx)),
        #[cfg(x86_backends)]
        Cpu::Avx512(lanes) => operation(&Lanewise::new(lanes, lanes.adx())),
        #[cfg(all(x86_backends, any(test, feature = "audit")))]
        Cpu::EmulatedLanes => operation(&Lanewise::new(crate::arch::lanes::Emulated, Portable)),
    }
}
