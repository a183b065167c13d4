//! The stored tables of the profile `fast`.

use num_bigint::{BigInt, BigUint};

use super::each_engine;
use crate::{TableRoom, Term, named, tables};
use secant_math::oracle::{big, int};

#[test]
fn stored_tables_are_the_computed_ones() {
    for domain in named::ALL {
        let mut room = TableRoom::new();
        let table = tables::fill_room_vartime(domain, &mut room);
        assert!(domain.comb == table, "run `cargo xtask tables`");
        assert_eq!(table.is_empty(), domain.order_bits() <= 128);
    }
}

/// The last addition is a doubling if k is twice its entry, which is Σ ±2^(row·s) over five rows.
/// The one before it is a doubling if k is the last entry plus twice its own.
#[test]
fn the_last_additions_may_double() {
    for domain in [&named::SECP160R1, &named::P256] {
        let modulus = BigInt::from(big(domain.order()));
        let spacing = domain.order_bits().div_ceil(10);
        let entry = |signs: u32, rows: core::ops::Range<usize>| -> BigInt {
            let term = |row| BigInt::from(1 - 2 * (signs >> row & 1) as i32) << (row * spacing);
            rows.map(term).sum()
        };
        let last = (0..32).map(|signs| 2 * entry(signs, 0..5));
        let before = (0..1024).map(|signs| entry(signs, 0..5) + 2 * entry(signs, 5..10));
        for k in last.chain(before) {
            let k = BigUint::try_from((k % &modulus + &modulus) % &modulus).unwrap();
            // The window method shares no recoding of columns, and is far quicker than the oracle.
            each_engine(domain, |engine| {
                let expected = engine.mul(&int(&k), domain.generator());
                assert_eq!(engine.mul_base(&int(&k)).0, expected, "k = {k:x}");
            });
        }
    }
}

/// With q = ±G, the key's multiples meet the running sum and cancel it.
#[test]
fn columns_join_a_sum_for_edge_scalars() {
    for domain in [&named::SECP128R1, &named::SECP160R1, &named::P256] {
        let n = big(domain.order());
        let edges = [0u8, 1, 2, 3].map(BigUint::from);
        let edges = [&edges[..], &[&n >> 1, &n - 2u8, &n - 1u8]].concat();
        each_engine(domain, |engine| {
            let times_g = |k: &BigUint| {
                (*k != BigUint::ZERO).then(|| engine.mul(&int(k), domain.generator()))
            };
            for d in [BigUint::from(1u8), &n - 1u8] {
                let q = times_g(&d).unwrap();
                for (u1, u2) in edges.iter().flat_map(|a| edges.iter().map(move |b| (a, b))) {
                    let sum = engine.sum_vartime(&int(u1), &[Term::new(&int(u2), &q)]);
                    assert_eq!(sum, times_g(&((u1 + u2 * &d) % &n)), "{u1:x}, {u2:x}");
                }
            }
        });
    }
}
