//! Batches and prepared keys, against the operations alone.

use secant::{Curve, Error, Hash, PreparedKey, PublicKey, SecretKey, Signature, batch};

use crate::{
    key_on,
    random::{Broken, Seeded},
    some_curves,
};

/// Enough for columns and for a combination on every back end.
const MANY: usize = 136;

#[derive(Clone)]
struct Signed {
    key: PublicKey,
    digest: [u8; 32],
    signature: Signature,
}

fn digest(index: usize) -> [u8; 32] {
    Hash::Sha256.digest(&index.to_le_bytes())[..]
        .try_into()
        .unwrap()
}

fn signed(curve: &Curve, count: usize, keys: usize) -> Vec<Signed> {
    let pairs = batch::keygen_with_rng(curve, keys, &mut Seeded(1)).unwrap();
    let digests: Vec<_> = (0..count).map(digest).collect();
    let items = (0..count).map(|at| (&pairs[at % keys].0, &digests[at][..]));
    let signatures = batch::sign_digests_with_rng(items, &mut Seeded(2)).unwrap();
    let signed = |(at, signature): (usize, Signature)| Signed {
        key: pairs[at % keys].1.clone(),
        digest: digests[at],
        signature,
    };
    signatures.into_iter().enumerate().map(signed).collect()
}

fn items(all: &[Signed]) -> impl Iterator<Item = (&PublicKey, &[u8], &Signature)> {
    all.iter()
        .map(|each| (&each.key, &each.digest[..], &each.signature))
}

fn shuffle<T>(items: &mut [T], rng: &mut Seeded) {
    (1..items.len()).for_each(|end| items.swap(end, rng.below(end + 1)));
}

/// The fallback would hide a broken combination.
#[test]
fn right_hints_cause_no_fallback_on_any_curve() {
    for curve in Curve::all() {
        let mut all = signed(&curve, MANY, 3);
        for each in all.iter_mut().step_by(2) {
            each.signature = each.signature.to_low_s();
        }
        let mut verifier = batch::Verifier::new();
        assert!(
            verifier
                .verify_digests(items(&all))
                .iter()
                .all(Result::is_ok),
            "{curve}"
        );
        let has_cheap_test =
            curve.cofactor() == 1 || (curve.is_binary() && [2, 4].contains(&curve.cofactor()));
        let combines = curve.order_bits() >= 130 && has_cheap_test;
        assert_eq!(
            verifier.counts(),
            (u64::from(combines) * MANY as u64, 0),
            "{curve}"
        );
    }
}

#[test]
fn mixed_batches_get_the_verdicts_of_plain_verification() {
    let curves = [Curve::P256, Curve::SECP112R2, Curve::K163, Curve::SECP256K1];
    let valid = curves
        .iter()
        .flat_map(|curve| [signed(curve, 90, 90), signed(curve, 70, 1)]);
    let valid: Vec<_> = valid.flatten().collect();
    let (mut rng, mut verifier) = (Seeded(3), batch::Verifier::new());
    for flaws in [0, 1, 1, 2, 0, 0, 40, valid.len()] {
        let mut all = valid.clone();
        all.extend(valid.iter().step_by(50).cloned());
        shuffle(&mut all, &mut rng);
        for at in 0..flaws {
            let (other, each) = (all[rng.below(valid.len())].clone(), &mut all[at]);
            match rng.below(6) {
                0 => each.digest = other.digest,
                1 => each.key = other.key,
                2 => each.signature = other.signature,
                3 => each.signature = each.signature.with_hint(Some(rng.next() as u8)),
                4 => {
                    each.signature = each
                        .signature
                        .with_hint(each.signature.hint().map(|hint| hint ^ 1))
                }
                _ => {
                    let mut star = each.signature.to_star(true).unwrap().to_vec();
                    star[0] ^= rng.next() as u8 & 1;
                    each.signature =
                        Signature::from_star(each.signature.curve().clone(), &star).unwrap();
                }
            }
        }
        let alone =
            items(&all).map(|(key, digest, signature)| key.verify_digest(digest, signature));
        let alone: Vec<_> = alone.collect();
        assert_eq!(batch::verify_digests(items(&all)), alone);
        assert_eq!(verifier.verify_digests(items(&all)), alone);
    }
}

#[test]
fn batches_of_every_size_equal_a_loop() {
    let curve = Curve::BRAINPOOL_P160R1;
    let pairs = batch::keygen_with_rng(&curve, 600, &mut Seeded(4)).unwrap();
    let peer = key_on(&curve, 5).public_key();
    let hash = Hash::Sha256;
    let alone = |(key, public): &(SecretKey, PublicKey)| {
        assert_eq!(key.public_key(), *public);
        (
            key.sign_digest_deterministic(b"x", hash),
            key.derive(&peer).unwrap(),
        )
    };
    let alone: Vec<_> = pairs.iter().map(alone).collect();
    for count in (0..10).chain([23, 31, 65, 263, 600]) {
        let keys = || pairs[..count].iter().map(|(key, _)| key);
        let signatures =
            batch::sign_digests_deterministic(keys().map(|key| (key, &b"x"[..], hash)));
        let secrets = batch::derive(keys().map(|key| (key, &peer)));
        let signed = pairs.iter().zip(&signatures);
        let verdicts = batch::verify_digests(signed.map(|(pair, each)| (&pair.1, &b"x"[..], each)));
        assert_eq!((verdicts, secrets.len()), (vec![Ok(()); count], count));
        for ((signature, secret), alone) in signatures.iter().zip(secrets).zip(&alone) {
            assert_eq!(signature.to_hinted(), alone.0.to_hinted());
            assert_eq!(secret.unwrap().as_bytes(), alone.1.as_bytes());
        }
    }
}

#[test]
fn curves_may_be_mixed_and_a_mismatch_harms_no_neighbour() {
    let keygen = |curve| batch::keygen_with_rng(curve, 70, &mut Seeded(6)).unwrap();
    let curves = [Curve::SECP112R2, Curve::K163, Curve::C2PNB176V1];
    let mut pairs: Vec<_> = curves.iter().flat_map(keygen).collect();
    shuffle(&mut pairs, &mut Seeded(7));
    let stranger = key_on(&Curve::P256, 8).public_key();
    let peer = |at: usize| {
        if at % 50 == 7 {
            &stranger
        } else {
            &pairs[at].1
        }
    };
    let agreements = || (0..pairs.len()).map(|at| (&pairs[at].0, peer(at)));
    let bytes = |secret: Result<secant::SharedSecret, Error>| secret.map(|x| x.as_bytes().to_vec());
    for (found, alone) in [
        (
            batch::derive(agreements()),
            SecretKey::derive as fn(&_, &_) -> _,
        ),
        (
            batch::derive_cofactor(agreements()),
            SecretKey::derive_cofactor,
        ),
    ] {
        let alone = agreements().map(|(key, peer)| bytes(alone(key, peer)));
        assert!(found.into_iter().map(bytes).eq(alone));
    }

    let signatures = batch::sign(pairs.iter().map(|(key, _)| (key, &b"message"[..]))).unwrap();
    let claims = || (0..pairs.len()).map(|at| (peer(at), &b"message"[..], &signatures[at]));
    for (at, (verdict, (key, message, signature))) in batch::verify(claims())
        .into_iter()
        .zip(claims())
        .enumerate()
    {
        assert_eq!(verdict.is_ok(), at % 50 != 7);
        assert_eq!(verdict, key.verify(message, signature));
    }
}

#[test]
fn nonces_differ_within_a_batch_even_if_the_random_source_repeats() {
    let key = key_on(&Curve::P256, 9);
    let same = || std::iter::repeat_n((&key, &b"digest"[..]), 300);
    let signatures = batch::sign_digests_with_rng(same(), &mut Broken(Some(0))).unwrap();
    let different: std::collections::HashSet<_> = signatures
        .iter()
        .map(|each| each.to_raw()[..32].to_vec())
        .collect();
    assert_eq!(different.len(), 300);

    assert_eq!(
        batch::sign_digests_with_rng(same(), &mut Broken(None)),
        Err(Error::RandomSource)
    );
    for broken in [None, Some(0)] {
        let pairs = batch::keygen_with_rng(&Curve::P256, 3, &mut Broken(broken));
        assert_eq!(pairs.err(), Some(Error::RandomSource));
    }
}

#[test]
fn a_toy_curve_retries_its_nonces() {
    let parameters = secant::CurveParameters::prime(&[17], &[2], &[2], &[3, 5], &[19]).unwrap();
    let curve = Curve::from_parameters(&parameters).unwrap();
    let all = signed(&curve, MANY, 9);
    assert!(batch::verify_digests(items(&all)).iter().all(Result::is_ok));
    let prepared = all[0].key.prepare();
    assert_eq!((prepared.size(), PreparedKey::least_size(&curve)), (0, 0));
    assert_eq!(
        prepared.verify_digest(&all[0].digest, &all[0].signature),
        Ok(())
    );
}

#[test]
fn prepared_keys_of_every_size_give_the_verdicts_of_the_key() {
    for curve in some_curves() {
        let (all, least) = (signed(&curve, 4, 1), PreparedKey::least_size(&curve));
        let key = &all[0].key;
        let mut prepared = vec![key.prepare()];
        for size in [0, least - 1, least, 20 * least, 500 * least] {
            let buffer = vec![0; size + 1].leak();
            for each in [
                PreparedKey::new(key, size),
                PreparedKey::in_buffer(key, &mut buffer[1..]),
            ] {
                assert!(each.size() <= size && (each.size() > 0) == (size >= least));
                prepared.push(each);
            }
        }
        for Signed {
            digest, signature, ..
        } in &all
        {
            let mut forms = vec![
                signature.clone(),
                signature.with_hint(None),
                signature.with_hint(Some(1)),
            ];
            forms.push(key.complete_signature(digest, signature).unwrap());
            for (prepared, form) in prepared
                .iter()
                .flat_map(|key| forms.iter().map(move |form| (key, form)))
            {
                assert_eq!(prepared.verify_digest(digest, form), Ok(()), "{prepared:?}");
                assert_eq!(
                    prepared.verify_digest(&[0; 32], form),
                    Err(Error::InvalidSignature)
                );
            }
        }
        let other = key_on(&Curve::P224, 1).sign(b"").unwrap();
        assert_eq!(prepared[0].verify(b"", &other), key.verify(b"", &other));
    }
}

#[test]
fn failures_on_one_curve_do_not_stop_combining_on_another() {
    let mut all = [Curve::SECP160R1, Curve::K163]
        .map(|curve| signed(&curve, MANY, 3))
        .concat();
    all[0].digest = digest(MANY);
    let mut verifier = batch::Verifier::new();
    for round in 1..=3 {
        verifier.verify_digests(items(&all));
        assert_eq!(verifier.counts(), (round * MANY as u64, 1));
    }
}

#[test]
fn combining_pauses_for_as_long_as_hints_are_wrong() {
    let good = signed(&Curve::SECP160R1, MANY, MANY);
    let mut bad = good.clone();
    bad[9].signature = (bad[9].signature).with_hint(bad[9].signature.hint().map(|hint| hint ^ 1));
    let mut verifier = batch::Verifier::new();
    for (all, combined) in [(&bad, 0), (&bad, 0), (&bad, 0), (&good, 0), (&good, MANY)] {
        assert!(
            verifier
                .verify_digests(items(all))
                .iter()
                .all(Result::is_ok)
        );
        assert_eq!(verifier.counts(), (combined as u64, 1));
    }
}
