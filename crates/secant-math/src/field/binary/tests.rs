use std::vec::Vec;

use num_bigint::BigUint;

use super::*;
use crate::arch::carryless::{Carryless, Portable};
use crate::oracle::{Rng, big, binary_invert, binary_mul, int};

/// Checks every operation, on operands of up to so many bits, which need not be reduced.
fn check_field<F: BinaryField>(f: F, bits: usize) {
    let (m, modulus) = (f.polynomial().degree(), &big(f.polynomial().value()));
    let (bound, one) = (BigUint::from(1u8) << bits, BigUint::from(1u8));
    let mut rng = Rng::new(m as u64);
    let edges = [BigUint::ZERO, one.clone(), &bound - 1u8, modulus % &bound];
    let mut pairs: Vec<_> = (0..12)
        .map(|_| (rng.below(&bound), rng.below(&bound)))
        .collect();
    pairs.extend(edges.map(|edge| (edge, &bound - 1u8)));

    let mul = |a: &BigUint, b: &BigUint| binary_mul(a, b, modulus);
    for (a, b) in pairs {
        let (x, y) = (f.element(&int(&a)), f.element(&int(&b)));
        let (a, b) = (mul(&a, &one), mul(&b, &one));
        let value = |found: F::Elem| big(&f.integer(&found));
        assert_eq!(value(f.add(&x, &y)), &a ^ &b);
        assert_eq!(value(f.mul(&x, &y)), mul(&a, &b));
        assert_eq!(value(f.square(&x)), mul(&a, &a));
        assert_eq!(
            value(f.sum_of_products([&x, &y], [&y, &y])),
            mul(&(&a ^ &b), &b)
        );
        assert_eq!(
            value(f.invert(&x)),
            binary_invert(&a, modulus).unwrap_or_default()
        );
        assert_eq!(value(f.square(&f.sqrt(&x))), a);
        assert_eq!(f.is_zero(&x).is_set_vartime(), a == BigUint::ZERO);

        let conjugates = core::iter::successors(Some(x), |c| Some(f.square(c))).take(m);
        let trace = value(conjugates.fold(f.zero(), |sum, c| f.add(&sum, &c)));
        assert_eq!(BigUint::from(f.trace(&x).is_set_vartime()), trace);
        let root = solve_quadratic_vartime(&f, &x).map(value);
        assert_eq!(
            root.map(|z| mul(&z, &z) ^ z),
            (trace == BigUint::ZERO).then_some(a)
        );
    }
}

fn check_kernels<K: Carryless, R: Reducer, const W: usize>(kernels: K, reducer: R) {
    let field = Gf::<K, R, W>::new(kernels, reducer);
    check_field(field, 64 * W);
    #[cfg(feature = "std")]
    check_field(field.with_matrices(&field.compute_matrices()), 64 * W);
}

/// The lanes are checked through the curves, whose methods give each lane different work.
fn check<const W: usize>(reducer: impl Reducer) {
    check_kernels::<_, _, W>(Portable, reducer);
    let gf = Gf::<_, _, W>::new(Portable, reducer);
    check_field(Compact(gf.polynomial()), gf.polynomial().degree());
    #[cfg(x86_backends)]
    if let Some(adx) = crate::arch::x86_64::Adx::detect() {
        check_kernels::<_, _, W>(adx, reducer);
    }
    #[cfg(all(target_arch = "aarch64", feature = "std"))]
    if let Some(neon) = crate::arch::aarch64::Neon::detect() {
        check_kernels::<_, _, W>(neon, reducer);
    }
}

#[test]
fn tuned_fields_match_bitwise_arithmetic() {
    check::<3>(Nist::<163>);
    check::<4>(Nist::<233>);
    #[cfg(feature = "max-640")]
    {
        check::<5>(Nist::<283>);
        check::<7>(Nist::<409>);
        check::<9>(Nist::<571>);
    }
}

/// Small, even and word-sized degrees, and middle terms from low to just below the top.
#[test]
fn run_time_fields_match_bitwise_arithmetic() {
    let polynomials: [(usize, &[usize]); 9] = [
        (2, &[1]),
        (3, &[2]),
        (8, &[4, 3, 1]),
        (113, &[9]),
        (127, &[126]),
        (128, &[7, 2, 1]),
        (176, &[43, 2, 1]),
        (191, &[182]),
        (192, &[7, 2, 1]),
    ];
    for (m, middle) in polynomials {
        check::<3>(&Polynomial::new(m, middle, 3));
    }
    check::<4>(&Polynomial::new(239, &[158], 4));
    #[cfg(feature = "max-640")]
    check::<10>(&Polynomial::new(640, &[14, 3, 2], 10));
}

#[cfg(x86_backends)]
#[test]
fn each_of_eight_lanes_is_a_field_of_its_own() {
    use crate::arch::carryless::Eight;
    use crate::arch::lanes::Emulated;
    use crate::field::Field;

    let (single, lanes) = (
        Gf::<_, _, 5>::new(Portable, Nist::<283>),
        Gf::new(Eight(Emulated), Nist::<283>),
    );
    let matrices = lanes.compute_matrices();
    let (lanes, mut rng) = (lanes.with_matrices(&matrices), Rng::new(6));
    let [a, b] = [[[0; 8]; 5]; 2].map(|element| element.map(|word| word.map(|_| rng.next())));
    let quotient = lanes.mul(&a, &lanes.invert(&b));
    for lane in 0..8 {
        let [a, b, quotient] = [a, b, quotient].map(|element| element.map(|word| word[lane]));
        assert!(
            single
                .equal(&single.mul(&quotient, &b), &a)
                .is_set_vartime()
        );
    }
}
