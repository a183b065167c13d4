//! Curves from explicit parameters.

use std::collections::HashSet;

use secant::{Curve, CurveParameters, CurveStorage, Error, Hash, Outcome, PublicKey, SecretKey};

use crate::{
    key_on,
    oracle::{halves, int, nonce_id},
    random::Broken,
    samples,
};

fn outcome(parameters: &CurveParameters, check: &str) -> Outcome {
    let report = parameters.check();
    report
        .findings()
        .iter()
        .find(|finding| finding.check == check)
        .unwrap()
        .outcome
}

#[test]
fn every_named_curve_passes_its_checks() {
    let mut seeds_that_derive = 0;
    for curve in Curve::all() {
        let report = curve.parameters().check();
        assert!(report.is_valid(), "{curve}: {report:?}");
        assert_eq!(report.named_curve(), Some(&curve));
        let has = |check, outcome| {
            report
                .findings()
                .iter()
                .any(|f| (f.check, f.outcome) == (check, outcome))
        };
        assert_eq!(
            has("rho", Outcome::Warning),
            curve.order_bits() < 224,
            "{curve}"
        );
        let is_composite = curve.is_binary() && curve.field_bits() % 2 == 0;
        assert_eq!(
            has("extension-degree", Outcome::Warning),
            is_composite,
            "{curve}"
        );
        seeds_that_derive += usize::from(has("seed", Outcome::Pass));
    }
    assert_eq!(seeds_that_derive, 37);
    assert_eq!(
        [Curve::P224, Curve::K233].map(|curve| curve.strength()),
        [112; 2]
    );
}

#[test]
fn named_curves_are_equal_exactly_when_their_values_are() {
    for (one, other) in
        Curve::all().flat_map(|one| Curve::all().map(move |other| (one.clone(), other)))
    {
        assert_eq!(
            one == other,
            one.order() == other.order() && one.generator() == other.generator()
        );
        // Nonces rely on this.
        assert_eq!(
            one == other,
            nonce_id(&one) == nonce_id(&other),
            "{one} {other}"
        );
    }
}

#[test]
fn equal_curves_work_together_and_keep_their_oids() {
    let (one, other) = (key_on(&Curve::K163, 1), key_on(&Curve::WTLS3, 2));
    let secret =
        |a: &SecretKey, b: &SecretKey| a.derive(&b.public_key()).unwrap().as_bytes().to_vec();
    assert_eq!(secret(&one, &other), secret(&other, &one));
    for (key, oid) in [(one, "1.3.132.0.1"), (other, "2.23.43.1.4.3")] {
        assert_eq!(
            SecretKey::load(&key.to_pkcs8_der()).unwrap().curve().oid(),
            Some(oid)
        );
    }
}

#[test]
fn a_named_curve_is_recognised_however_it_is_written() {
    for curve in Curve::all() {
        let compressed = PublicKey::from_sec1(curve.clone(), &curve.generator())
            .unwrap()
            .to_sec1(true);
        let mut hybrid = curve.generator().to_vec();
        hybrid[0] = compressed[0] + 4;
        let (x, y) = hybrid[1..].split_at(curve.field_bytes());
        let padded = [&[4, 0], x, &[0], y].concat();
        for generator in [&curve.generator()[..], &compressed, &hybrid, &padded] {
            let parameters =
                samples::with_generator(&curve, generator).with_seed(b"any seed at all");
            let found = Curve::from_parameters(&parameters).unwrap();
            assert_eq!((&found, found.oid().is_some()), (&curve, true));
        }
        hybrid[0] ^= 1;
        assert!(Curve::from_parameters(&samples::with_generator(&curve, &hybrid)).is_err());
    }
}

/// With 2G as the generator, the key d is the named curve's key 2d.
#[test]
fn another_generator_makes_another_curve() {
    for named in Curve::all() {
        let curve = Curve::from_parameters(&samples::with_twice_the_generator(&named)).unwrap();
        assert_ne!(curve, named);
        assert_eq!(
            (curve.name(), curve.oid(), curve.cofactor()),
            ("custom", None, named.cofactor())
        );
        let key = key_on(&curve, 1);
        let doubled = int(&key.to_bytes()) * 2u8 % int(&named.order());
        let twin = crate::key_of(&named, &doubled.to_bytes_be())
            .unwrap()
            .public_key();
        assert_eq!(key.public_key().to_sec1(true), twin.to_sec1(true));
        assert!(matches!(
            key.derive(&twin),
            Err(Error::CurveMismatch { .. })
        ));
    }
    // The opposite generator differs in one bit when compressed.
    let mut opposite = Curve::P256.generator()[..33].to_vec();
    opposite[0] = 2;
    let parameters = samples::with_generator(&Curve::P256, &opposite);
    assert_eq!(parameters.check().named_curve(), None);
    assert_eq!(Curve::from_parameters(&parameters).unwrap().oid(), None);
}

/// Enough operations to go from no tables to tables.
#[test]
fn the_smallest_and_largest_curves_work() {
    for parameters in samples::toys().iter().chain(&samples::extremes()) {
        let curve = Curve::from_parameters(parameters).unwrap();
        assert!(parameters.check().is_valid());
        let peer = key_on(&curve, 100);
        for seed in 0..if curve.order_bits() < 16 { 200 } else { 5 } {
            let key = key_on(&curve, seed);
            let public =
                PublicKey::from_sec1(curve.clone(), &key.public_key().to_sec1(true)).unwrap();
            let digest = Hash::Sha512.digest(&seed.to_le_bytes());
            for signature in [
                key.sign_digest(&digest).unwrap(),
                key.sign_digest_deterministic(&digest, Hash::Sha256),
            ] {
                assert_eq!(public.verify_digest(&digest, &signature), Ok(()));
            }
            let ours = key.derive_cofactor(&peer.public_key()).unwrap();
            assert_eq!(
                ours.as_bytes(),
                peer.derive_cofactor(&public).unwrap().as_bytes()
            );
            let bare =
                secant::KeyFile::parse(crate::hex(&key.to_bytes()).as_bytes(), Some(curve.clone()));
            assert_eq!(bare.unwrap().public_half(), Ok(public));
        }
    }
}

#[test]
fn each_flaw_is_named() {
    for (parameters, expected) in samples::flawed() {
        let Err(error @ Error::InvalidCurve { check, .. }) = Curve::from_parameters(&parameters)
        else {
            panic!("{expected} is not refused");
        };
        assert_eq!((check, error.is_failed_check()), (expected, true));
        assert_eq!(outcome(&parameters, expected), Outcome::Fail);
    }
}

#[test]
fn a_wrong_seed_fails_the_check_but_loads() {
    for curve in [Curve::P256, Curve::C2TNB191V1, Curve::B233] {
        let parameters = curve.parameters().with_seed(&[0xff; 20]);
        assert_eq!(outcome(&parameters, "seed"), Outcome::Fail);
        assert_eq!(Curve::from_parameters(&parameters), Ok(curve));
    }
    assert_eq!(outcome(&Curve::B233.parameters(), "seed"), Outcome::Skipped);
}

#[test]
fn custom_curves_are_equal_by_value_wherever_they_are_kept() {
    let parameters = samples::with_twice_the_generator(&Curve::P256);
    let shared = Curve::from_parameters(&parameters).unwrap();
    let storage = Box::leak(Box::new(CurveStorage::new()));
    let stored =
        Curve::from_parameters_in(&parameters.with_cofactor(1).with_seed(&[1]), storage).unwrap();
    assert_eq!((&shared, shared.to_string()), (&stored, stored.to_string()));
    let signature = key_on(&shared, 1).sign(b"reading 42").unwrap();
    assert_eq!(
        key_on(&stored, 1)
            .public_key()
            .verify(b"reading 42", &signature),
        Ok(())
    );
}

/// Two signatures with one nonce and different values of r would give the scalar away.
#[test]
fn one_scalar_has_another_nonce_on_each_curve() {
    let twice = Curve::from_parameters(&samples::with_twice_the_generator(&Curve::P256)).unwrap();
    let four_times = Curve::from_parameters(&samples::with_twice_the_generator(&twice)).unwrap();
    assert_ne!(twice, four_times);
    let n = int(&twice.order());
    let nonces = [Curve::P256, twice, four_times].map(|curve| {
        let key = crate::key_of(&curve, &[1]).unwrap();
        let (r, s) = halves(
            &key.sign_digest_with_rng(&[1], &mut Broken(Some(0)))
                .unwrap(),
        );
        (r + 1u8) * s.modinv(&n).unwrap() % &n
    });
    assert_eq!(HashSet::from(nonces).len(), 3);
}
