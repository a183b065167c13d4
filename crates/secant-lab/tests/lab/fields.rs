use num_bigint::BigUint;
use num_traits::{One, Zero};
use secant_lab::{
    curve::{catalogue, kernels, modulus},
    field::{
        Arithmetic,
        binary::{
            Binary32, Inversion, Multiplier, Reduction,
            basis::{conversion, suitable_trinomial},
            normal::NormalBasis,
        },
        prime::{self, Prime32},
    },
    integer::{Seeded, bit_len, power_of_two},
    log::Log,
};

use crate::oracle::Field;

fn binary(exponents: &[usize]) -> Field {
    Field {
        modulus: exponents.iter().map(|&e| power_of_two(e)).sum(),
        is_binary: true,
    }
}

/// The papers' fields; whole words; middle terms near either end; the smallest and the largest.
fn binary_fields() -> Vec<Field> {
    let all: [&[usize]; 11] = [
        &[2, 1, 0],
        &[11, 2, 0],
        &[11, 9, 0],
        &[32, 7, 3, 2, 0],
        &[128, 7, 2, 1, 0],
        &[163, 7, 6, 3, 0],
        &[191, 51, 0],
        &[191, 182, 0],
        &[233, 74, 0],
        &[283, 12, 7, 5, 0],
        &[352, 13, 11, 6, 0],
    ];
    all.map(binary).into()
}

/// 0, 1, the largest element, full words, and seeded values.
fn operands(field: &Field) -> Vec<BigUint> {
    let (bits, mut seeded) = (bit_len(&field.modulus) - 1, Seeded(1));
    let largest = if field.is_binary {
        power_of_two(bits)
    } else {
        field.modulus.clone()
    } - 1u32;
    let mut all = vec![
        BigUint::zero(),
        BigUint::one(),
        largest,
        power_of_two(bits - 1),
        power_of_two(bits / 32 * 32) - 1u32,
    ];
    all.extend((0..6).map(|_| field.reduce(seeded.bits(bits + 1))));
    all
}

fn assert_agrees(ours: &dyn Arithmetic, field: &Field) {
    let (operands, modulus) = (operands(field), &field.modulus);
    for a in &operands {
        let x = ours.element(a);
        assert_eq!(
            ours.integer(&ours.square(&x)),
            field.mul(a, a),
            "{a:x}² mod {modulus:x}"
        );
        // Errata H4 and D5: 0 must end, and a Montgomery residue must stay one.
        let inverse = ours.integer(&ours.invert(&x));
        assert_eq!(field.reduce(inverse.clone()), inverse);
        assert!(
            if a.is_zero() {
                inverse.is_zero()
            } else {
                field.mul(a, &inverse).is_one()
            },
            "1/{a:x} mod {modulus:x}"
        );
        for b in &operands {
            let y = ours.element(b);
            let found =
                [ours.add(&x, &y), ours.sub(&x, &y), ours.mul(&x, &y)].map(|c| ours.integer(&c));
            assert_eq!(
                found,
                [field.add(a, b), field.sub(a, b), field.mul(a, b)],
                "{a:x}, {b:x} mod {modulus:x}"
            );
        }
    }
}

#[test]
fn binary_algorithms_agree_with_the_reference() {
    use {Inversion::*, Multiplier::*, Reduction::*};
    for field in binary_fields() {
        let mut ours = Binary32::new(&field.modulus).unwrap();
        for choice in [
            (ShiftAndAdd, ByBits, Euclid),
            (RightToLeftComb, ByWords, Almost),
            (LeftToRightComb, ByWords, ModifiedAlmost),
            (WindowedComb, ByBits, Euclid),
            (WindowedComb, ByWords, Euclid),
            (Karatsuba, ByWords, Euclid),
        ] {
            (ours.multiplier, ours.reduction, ours.inversion) = choice;
            assert_agrees(&ours, &field);
        }
        let (operands, m) = (operands(&field), ours.degree());
        for (a, b) in operands
            .iter()
            .zip(operands.iter().rev())
            .filter(|pair| !pair.0.is_zero())
        {
            let product =
                ours.integer(&ours.montgomery_product(&ours.element(a), &ours.element(b)));
            assert_eq!(
                field.reduce(product << m.next_multiple_of(32)),
                field.mul(a, b)
            );
            let (almost, k) = ours.almost_inverse(&ours.element(a));
            assert!(k < 2 * m);
            assert_eq!(
                field.mul(a, &ours.integer(&almost)),
                field.reduce(power_of_two(k))
            );
        }
    }
}

#[test]
fn prime_algorithms_agree_with_the_reference() {
    use prime::{Inversion::*, Reduction::*};
    let named = [
        "toy-prime",
        "secp160r1",
        "P-192",
        "brainpoolP256r1",
        "P-256",
        "P-384",
    ]
    .map(|name| modulus(&catalogue::find(name).unwrap().1));
    for modulus in [3u64, (1 << 32) - 5, (1 << 32) + 15]
        .map(BigUint::from)
        .into_iter()
        .chain(named)
    {
        let field = Field {
            modulus,
            is_binary: false,
        };
        for reduction in [Barrett, Montgomery] {
            let mut ours = Prime32::new(&field.modulus, reduction).unwrap();
            for inversion in [Kaliski, Binary, Euclid, Fermat] {
                ours.inversion = inversion;
                assert_agrees(&ours, &field);
            }
        }
    }
}

#[test]
fn the_products_kernels_agree_with_the_reference() {
    for name in [
        "toy-prime",
        "toy-binary",
        "P-192",
        "P-256",
        "P-384",
        "B-163",
        "K-233",
        "K-283",
        "c2tnb191v1",
        "sect239k1",
    ] {
        let curve = catalogue::find(name).unwrap().1;
        assert_agrees(
            &*kernels(&curve).unwrap(),
            &Field {
                modulus: modulus(&curve),
                is_binary: curve.is_binary(),
            },
        );
    }
}

#[test]
fn a_change_of_basis_keeps_products() {
    let suitable = suitable_trinomial(191).unwrap();
    assert_eq!(suitable.to_string(), "x^191+x^51+1");
    assert!(suitable_trinomial(163).is_none());
    for (field, to) in [
        (binary(&[191, 9, 0]), suitable),
        (
            binary(&[11, 2, 0]),
            Binary32::new(&binary(&[11, 9, 0]).modulus).unwrap(),
        ),
    ] {
        let from = Binary32::new(&field.modulus).unwrap();
        let map = conversion(&from, &to, &Log::default()).unwrap();
        let (back, operands) = (map.inverse().unwrap(), operands(&field));
        for (a, b) in operands.iter().zip(&operands[1..]) {
            let [x, y] = [a, b].map(|value| map.apply(&from.element(value)));
            assert_eq!(from.integer(&back.apply(&to.mul(&x, &y))), field.mul(a, b));
        }
    }
}

#[test]
fn normal_bases_of_both_types_are_optimal_and_keep_products() {
    for field in [
        binary(&[10, 3, 0]),
        binary(&[11, 2, 0]),
        binary(&[191, 9, 0]),
    ] {
        let plain = Binary32::new(&field.modulus).unwrap();
        let (basis, operands) = (
            NormalBasis::new(&plain, &Log::default()).unwrap(),
            operands(&field),
        );
        assert_eq!(basis.terms.len(), 2 * plain.degree() - 1);
        for (a, b) in operands.iter().zip(&operands[1..]) {
            let [x, y] = [a, b].map(|value| basis.to_normal.apply(&plain.element(value)));
            let found = [basis.mul(&x, &y), basis.square(&x)]
                .map(|c| plain.integer(&basis.to_polynomial.apply(&c)));
            assert_eq!(found, [field.mul(a, b), field.mul(a, a)]);
        }
    }
}
