use num_bigint::BigUint;
use num_traits::One;
use secant_lab::{
    curve::{Curve, Points},
    integer::{Seeded, bit_len, residue, signed, to_bytes},
    log::Log,
    multiply::{Method, joint::Joint},
    scheme::{
        accelerated::{Equation, Verifier, side_information, side_information_bits},
        aydos::{CURVES, Protocol},
        discrete_log::{Group, StarVerifier},
        ecdsa::{Ecdsa, Signature, Starred, Verification},
        fraction::{by_euclid, by_lattice, power_bound},
    },
};

use crate::oracle::Oracle;

const EQUATIONS: [Equation; 4] = [
    Equation::Case1Baseline,
    Equation::Case1,
    Equation::Case2Baseline,
    Equation::Case2,
];

fn ecdsa(curve: &Curve) -> Ecdsa<'_> {
    Ecdsa::new(
        curve.projective(),
        Method::Comb(4),
        Verification::Joint(Joint::SparseForm),
    )
    .unwrap()
}

/// Errata N2 and N4.
#[test]
fn fractions_are_small() {
    let (log, n) = (&Log::default(), &Curve::on_words("P-192").unwrap().n);
    let xs = [
        Seeded(1).scalars(n, 20),
        vec![0u32.into(), 1u32.into(), n - 1u32],
    ]
    .concat();
    for (x, y) in xs.iter().zip(xs.iter().rev()) {
        for (bound, v_bits) in [(power_bound(n, 1, 2), 96), (power_bound(n, 2, 3), 64)] {
            let (u, v) = by_euclid(x, n, &bound, log);
            assert!(
                u < bound && (1..=v_bits).contains(&v.bits()) && residue(&(v * signed(x)), n) == u
            );
        }
        for (xs, shift, bits) in [
            (&[x][..], 0, [97, 97]),
            (&[x], 64, [129, 65]),
            (&[x, y], 0, [129, 129]),
        ] {
            let (us, v) = by_lattice(
                &xs.iter().copied().cloned().collect::<Vec<_>>(),
                n,
                shift,
                log,
            );
            assert!((1..=bits[1]).contains(&v.bits()));
            for (u, x) in us.iter().zip(xs) {
                assert!(u.bits() <= bits[0] && residue(u, n) == residue(&(&v * signed(x)), n));
            }
        }
    }
}

/// The verdict of ECDSA by its definition.
fn is_valid(curve: &Curve, secret: &BigUint, e: &BigUint, Signature { r, s }: &Signature) -> bool {
    let n = &curve.n;
    if [r, s].iter().any(|part| part.bits() == 0 || *part >= n) {
        return false;
    }
    let k = (e + r * secret) * s.modinv(n).unwrap() % n;
    Oracle::new(&curve.product)
        .multiply(&k, &curve.plain(&curve.generator()))
        .is_some_and(|[x, _]| x % n == *r)
}

/// With the ranges and the sum O of errata A4 and B4, and the candidates of N5 and N7.
#[test]
fn every_verifier_gives_the_verdict_of_the_definition() {
    for (name, count) in [
        ("toy-prime", 60),
        ("toy-binary", 60),
        ("toy-koblitz-0", 60),
        ("P-192", 2),
        ("K-233", 1),
    ] {
        let curve = Curve::on_words(name).unwrap();
        let (ecdsa, n) = (ecdsa(&curve), &curve.n);
        let apart = Ecdsa::new(
            curve.projective(),
            Method::Naf,
            Verification::Apart(Method::WindowNaf(3)),
        )
        .unwrap();
        let (key, signed) = ecdsa.samples(count);
        let verifiers = EQUATIONS.map(|equation| Verifier::new(curve.projective(), equation));
        let verifiers = verifiers.map(|verifier| (verifier.certify(&key.public), verifier));
        for (e, starred) in signed {
            let (good, hint) = (starred.to_plain(&curve), side_information(&curve, &starred));
            assert!(is_valid(&curve, &key.secret, &e, &good));
            for (certified, verifier) in &verifiers {
                assert!(verifier.verify(certified, &e, &starred));
                assert!(!verifier.verify(certified, &(&e + 1u32), &starred));
            }
            let (certified, verifier) = &verifiers[1];
            assert!(verifier.verify_by_candidates(certified, &e, &good, hint));
            assert!(!verifier.verify_by_candidates(
                certified,
                &e,
                &good,
                hint.map(|hint| hint ^ 1)
            ));

            let (r, s, zero) = (&good.r, &good.s, &BigUint::ZERO);
            let to_infinity = n - r * &key.secret % n;
            let pairs = [
                (r, s),
                (r, &(n - s)),
                (s, r),
                (zero, s),
                (r, zero),
                (&(r + n), s),
                (r, &(s + n)),
            ]
            .map(|(r, s)| Signature {
                r: r.clone(),
                s: s.clone(),
            });
            for (e, signature) in pairs
                .iter()
                .map(|pair| (&e, pair))
                .chain([(&to_infinity, &good)])
            {
                let found = [
                    ecdsa.verify(&key.public, e, signature).is_some(),
                    apart.verify(&key.public, e, signature).is_some(),
                    verifiers[1]
                        .1
                        .verify_by_candidates(&verifiers[1].0, e, signature, None),
                    verifiers[3]
                        .1
                        .verify_by_candidates(&verifiers[3].0, e, signature, None),
                ];
                assert_eq!(
                    found,
                    [is_valid(&curve, &key.secret, e, signature); 4],
                    "{name}: {signature:?}"
                );
            }
        }
    }
}

/// Errata N3: the scaled equation alone would accept a third of these.
#[test]
fn a_nonce_point_of_even_order_is_refused() {
    let (curve, seeded) = (Curve::on_words("toy-koblitz").unwrap(), &mut Seeded(1));
    let (ecdsa, verifier) = (
        ecdsa(&curve),
        Verifier::new(curve.projective(), Equation::Case1),
    );
    let (key, e) = (ecdsa.generate(seeded), BigUint::from(5u32));
    let (group, log) = (Group::for_dsa(32).unwrap(), &Log::default());
    let (star, y, mut fooled) = (StarVerifier::new(&group), group.power(&key.secret), 0);
    for _ in 0..40 {
        let nonce = ecdsa.generate(seeded);
        let mut starred = Starred {
            point: curve
                .affine()
                .sum(&nonce.public, &curve.point(&Oracle::order_two())),
            s: BigUint::one(),
        };
        if let Some(signature) = Signature::from_nonce(
            &key.secret,
            &e,
            &nonce.secret,
            starred.to_plain(&curve).r,
            &curve.n,
        ) {
            starred.s = signature.s;
            assert!(!verifier.verify(&verifier.certify(&key.public), &e, &starred));
        }
        let element = &group.p - group.power(&nonce.secret);
        let Signature { s, .. } = Signature::from_nonce(
            &key.secret,
            &e,
            &nonce.secret,
            &element % &group.q,
            &group.q,
        )
        .unwrap();
        fooled += usize::from(star.equation_holds(&y, &e, &element, &s, log));
        assert!(!star.verify(&y, &e, &element, &s, log));
    }
    assert!(fooled > 0);
}

/// Errata N5.
#[test]
fn side_information_has_the_known_length() {
    for (name, bits) in [
        ("secp160r1", 1),
        ("P-256", 2),
        ("B-163", 2),
        ("B-283", 3),
        ("K-233", 3),
        ("K-283", 4),
    ] {
        assert_eq!(
            side_information_bits(&Curve::on_words(name).unwrap()),
            bits,
            "{name}"
        );
    }
}

#[test]
fn the_lab_verifies_the_products_signature_by_its_hint() {
    let curve = Curve::on_words("P-256").unwrap();
    let (key, _) = ecdsa(&curve).samples(0);
    let product =
        secant::SecretKey::from_bytes(curve.product.clone(), &to_bytes(&key.secret, 32)).unwrap();
    let theirs = product.sign_digest_deterministic(&[7; 32], secant::Hash::Sha256);
    let [r, s] = [0, 32].map(|at| BigUint::from_bytes_be(&theirs.to_raw()[at..at + 32]));
    let (verifier, e) = (
        Verifier::new(curve.projective(), Equation::Case1),
        BigUint::from_bytes_be(&[7; 32]),
    );
    let hint = Some(theirs.hint().unwrap().into());
    assert!(verifier.verify_by_candidates(
        &verifier.certify(&key.public),
        &e,
        &Signature { r, s },
        hint
    ));
}

#[test]
fn the_groups_have_their_orders_and_elgamal_decrypts() {
    let is_probable_prime = |n: &BigUint| BigUint::from(5u32).modpow(&(n - 1u32), n).is_one();
    for bits in [512, 768, 1024, 2048, 3072] {
        for group in [Group::safe(bits).unwrap(), Group::for_dsa(bits).unwrap()] {
            assert!(
                bit_len(&group.p) == bits && !group.g.is_one() && group.power(&group.q).is_one(),
                "{bits}"
            );
            assert!(is_probable_prime(&group.q), "{bits}");
        }
    }
    let (group, seeded) = (Group::safe(512).unwrap(), &mut Seeded(1));
    let (secret, message) = (seeded.bits(216), seeded.scalar(&group.p));
    let ciphertext = group.encrypt(&group.power(&secret), &message, 216, seeded);
    assert_ne!(ciphertext[1], message);
    assert_eq!(group.decrypt(&secret, &ciphertext), Some(message));
}

#[test]
fn the_printed_protocol_agrees_on_a_key_and_authenticates_no_one() {
    for (k, name) in CURVES {
        let (curve, seeded) = (Curve::on_words(name).unwrap(), &mut Seeded(1));
        let protocol = Protocol::new(&curve, seeded).unwrap();
        let (user, server) = (
            protocol.enrol(seeded).unwrap(),
            protocol.enrol(seeded).unwrap(),
        );
        let transcript = protocol.run(&user, &server, seeded).unwrap();
        assert_eq!(
            transcript.messages,
            [k + 1, k + 65, 2 * k + 352, 2 * k + 288]
        );
        assert_eq!(transcript.traffic_keys[0], transcript.traffic_keys[1]);
        assert!(protocol.accepts_a_borrowed_certificate(seeded).unwrap());
        let foreigner = Protocol::new(&curve, seeded)
            .unwrap()
            .enrol(seeded)
            .unwrap();
        assert!(protocol.run(&foreigner, &server, seeded).is_err());
    }
}
