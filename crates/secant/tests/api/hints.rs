//! Hints, ECDSA* and recovery. No hint may change the verdict of ordinary ECDSA.

use secant::{Curve, CurveParameters, Error, PublicKey, Signature};

use crate::{key_on, oracle::*, outside, some_curves};

const DIGEST: &[u8] = b"a digest of thirty-two bytes ...";
const OTHER: &[u8] = b"A digest of thirty-two bytes ...";

fn signed(curve: &Curve, seed: u64) -> (PublicKey, Signature) {
    let key = key_on(curve, seed);
    (
        key.public_key(),
        key.sign_digest_deterministic(DIGEST, curve.default_hash()),
    )
}

/// Enough rounds that the tables, and with them the half-size path, come into use.
#[test]
fn no_hint_changes_a_verdict() {
    for curve in some_curves() {
        for seed in 0..3 {
            let (key, signature) = signed(&curve, seed);
            for hint in [0, 1, 2, 3, 8, 253, 254, 255] {
                for hinted in [
                    signature.with_hint(Some(hint)),
                    signature.with_hint(Some(hint)).to_low_s(),
                ] {
                    assert_eq!(key.verify_digest(DIGEST, &hinted), Ok(()), "{curve} {hint}");
                    assert_eq!(
                        key.verify_digest(OTHER, &hinted),
                        Err(Error::InvalidSignature)
                    );
                }
            }
        }
    }
}

#[test]
fn every_curve_converts_both_ways_and_recovers() {
    for curve in Curve::all() {
        let (key, signature) = signed(&curve, 1);
        let complete = key
            .complete_signature(DIGEST, &signature.with_hint(None))
            .unwrap();
        assert_eq!(complete.hint(), signature.hint(), "{curve}");
        assert_eq!(
            key.complete_signature(OTHER, &signature),
            Err(Error::InvalidSignature)
        );

        let low = complete.to_low_s();
        assert_eq!(low.hint(), signature.to_low_s().hint(), "{curve}");
        for (source, compressed) in [(complete, false), (low, true)] {
            let star =
                Signature::from_star(curve.clone(), &source.to_star(compressed).unwrap()).unwrap();
            assert_eq!(
                (&star, key.verify_digest(DIGEST, &star)),
                (&source, Ok(())),
                "{curve}"
            );
            assert!(star.recover(DIGEST).unwrap().eq([key.clone()]), "{curve}");
        }
        if signature.hint().is_some() {
            assert!(signature.recover(DIGEST).unwrap().eq([key]), "{curve}");
        }
    }
}

#[test]
fn without_a_hint_every_candidate_verifies() {
    for curve in [Curve::P256, Curve::SECP160R1, Curve::SECP112R2, Curve::K233] {
        for (seed, digest) in [DIGEST, &[0; 32], DIGEST].into_iter().enumerate() {
            let key = key_on(&curve, seed as u64);
            let bare = key
                .sign_digest_deterministic(digest, curve.default_hash())
                .with_hint(None);
            let candidates: Vec<_> = bare.recover(digest).unwrap().collect();
            assert!(candidates.len() >= 2 && candidates.contains(&key.public_key()));
            assert!(
                candidates
                    .iter()
                    .all(|key| key.verify_digest(digest, &bare).is_ok())
            );
            assert_eq!(bare.to_star(true), Err(Error::HintRequired));
        }
    }
}

#[test]
fn a_star_signature_with_the_opposite_point_is_invalid() {
    for curve in [Curve::P256, Curve::SECP256K1, Curve::K163] {
        let (key, signature) = signed(&curve, 2);
        let mut bytes = signature.to_star(true).unwrap().to_vec();
        bytes[0] ^= 1;
        let wrong = Signature::from_star(curve, &bytes).unwrap();
        for _ in 0..16 {
            assert_eq!(
                key.verify_digest(DIGEST, &wrong),
                Err(Error::InvalidSignature)
            );
        }
        assert_eq!(key.verify_digest(DIGEST, &wrong.with_hint(None)), Ok(()));
    }
}

/// A scaled equation could not tell R from R plus a point of small order.
#[test]
fn a_point_outside_the_subgroup_is_no_star_signature() {
    for curve in [Curve::SECP112R2, Curve::K163, Curve::K233] {
        let points = outside::outsiders(&curve);
        assert!(!points.is_empty());
        for point in points {
            let bytes = [point.sec1, padded(&small(1), curve.order_bytes())].concat();
            assert_eq!(
                Signature::from_star(curve.clone(), &bytes),
                Err(Error::InvalidNoncePoint)
            );
        }
    }
}

#[test]
fn an_x_above_the_order_takes_hint_two_or_three() {
    let oracle = Oracle::all()
        .into_iter()
        .find(|oracle| oracle.curve == Curve::P256)
        .unwrap();
    let point = oracle.first_point_from(&oracle.n + 1u8);
    let (e, r, s) = (oracle.scalar(1), x_of(&point) - &oracle.n, oracle.scalar(2));
    let (key, digest) = (
        oracle.public_key(&oracle.key_leading_to(&point, &e, &r, &s)),
        oracle.digest(&e),
    );
    let bare = Signature::from_raw(Curve::P256, &oracle.raw(&r, &s)).unwrap();

    assert_eq!(
        key.complete_signature(&digest, &bare).unwrap().hint(),
        Some(2)
    );
    assert!(
        bare.with_hint(Some(2))
            .recover(&digest)
            .unwrap()
            .eq([key.clone()])
    );
    assert!(
        bare.recover(&digest)
            .unwrap()
            .any(|candidate| candidate == key)
    );
}

/// The curves are y² = x³ + x, with the cofactors 2^17 and 2^18.
#[test]
fn recovery_needs_a_hint_beyond_a_cofactor_of_2_to_the_17() {
    for ([p, x, y, n], refusal) in [
        (
            [54128786511361u64, 25267162158169, 53002043941809, 412969801],
            None,
        ),
        (
            [107248352567297, 48993140830348, 104331171452092, 409120009],
            Some(Error::HintRequired),
        ),
    ] {
        let [p, x, y, n] = [p, x, y, n].map(u64::to_be_bytes);
        let generator = [&[4], &x[2..], &y[2..]].concat();
        let parameters = CurveParameters::prime(&p, &[1], &[0], &generator, &n).unwrap();
        let (_, signature) = signed(&Curve::from_parameters(&parameters).unwrap(), 1);
        assert_eq!(signature.with_hint(None).recover(DIGEST).err(), refusal);
    }
}
