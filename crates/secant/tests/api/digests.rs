//! What may be signed as a digest, by every way of signing and verifying.

use secant::{Curve, Error, Hash, Signature, batch};

use crate::{key_on, random::Seeded};

/// The error of each operation that takes a digest.
fn errors(curve: &Curve, digest: &[u8]) -> Vec<Option<Error>> {
    let (key, hash) = (key_on(curve, 1), Hash::Sha256);
    let (public, signature) = (
        key.public_key(),
        key.sign_digest_deterministic(digest, hash),
    );
    // Between two good items, so that a refusal must keep its place.
    let good = key.sign_digest(&[1]).unwrap();
    let good = (&public, &[1][..], &good);
    let verdicts = batch::verify_digests([good, (&public, digest, &signature), good]);
    assert_eq!([&verdicts[0], &verdicts[2]], [&Ok(()); 2]);
    vec![
        curve.check_digest(digest).err(),
        key.sign_digest(digest).err(),
        key.try_sign_digest_deterministic(digest, hash).err(),
        batch::sign_digests([(&key, &[1][..]), (&key, digest)]).err(),
        batch::try_sign_digests_deterministic([(&key, digest, hash)]).err(),
        public.verify_digest(digest, &signature).err(),
        secant::PreparedKey::new(&public, 1000)
            .verify_digest(digest, &signature)
            .err(),
        public.complete_signature(digest, &signature).err(),
        signature.recover(digest).err(),
        verdicts[1].clone().err(),
    ]
}

#[test]
fn a_long_digest_has_a_hashs_length() {
    for curve in [Curve::SECP112R1, Curve::K163, Curve::P256, Curve::P521] {
        for len in 1..=70 {
            let is_good = len <= curve.order_bytes() || [16, 20, 28, 32, 48, 64].contains(&len);
            for error in errors(&curve, &vec![7; len]) {
                match error {
                    Some(Error::DigestTooLong { found, .. }) => assert!(!is_good && found == len),
                    other => assert!(is_good && other.is_none(), "{curve}, {len}: {other:?}"),
                }
            }
        }
    }
}

#[test]
fn nobody_can_sign_nothing_under_anothers_key() {
    let public = key_on(&Curve::P256, 1).public_key();
    let x = &public.to_sec1(true)[1..];
    let forged = Signature::from_raw(Curve::P256, &[x, x].concat()).unwrap();
    for digest in [&[][..], &[0], &[0; 7]] {
        assert_eq!(
            public.verify_digest(digest, &forged),
            Err(Error::EmptyDigest)
        );
        for error in errors(&Curve::P256, digest) {
            assert_eq!(error, Some(Error::EmptyDigest));
        }
    }
    assert!(!Error::EmptyDigest.is_failed_check());
}

#[test]
fn a_signer_that_cannot_fail_never_cuts_a_message() {
    let (key, message) = (key_on(&Curve::P256, 1), [7; 43]);
    let signature = key.sign_digest_deterministic(&message, Hash::Sha256);
    assert_eq!(key.public_key().verify(&message, &signature), Ok(()));
    let in_batch = batch::sign_digests_deterministic([(&key, &message[..], Hash::Sha256)]);
    assert_eq!(in_batch, [signature]);
}

#[test]
fn hedged_signatures_have_a_low_s_on_secp256k1_alone() {
    for (curve, is_always_low) in [
        (Curve::SECP256K1, true),
        (Curve::SECP256K1.to_explicit(), true),
        (Curve::P256, false),
    ] {
        let (key, digest, rng) = (key_on(&curve, 1), &[7; 32][..], &mut Seeded(1));
        let together = batch::sign_digests_with_rng([(&key, digest); 64], rng).unwrap();
        let alone = Vec::from_iter((0..64).map(|_| key.sign_digest_with_rng(digest, rng).unwrap()));
        for signatures in [together, alone] {
            assert_eq!(signatures.iter().all(Signature::is_low_s), is_always_low);
            for signature in signatures {
                let signers = Vec::from_iter(signature.recover(digest).unwrap());
                assert_eq!(signers, [key.public_key()]);
            }
        }
        let fixed = |byte| key.sign_digest_deterministic(&[byte], Hash::Sha256);
        let (byte, high) = (1..64)
            .map(|byte| (byte, fixed(byte)))
            .find(|(_, each)| !each.is_low_s())
            .unwrap();
        assert_eq!(key.public_key().verify_digest(&[byte], &high), Ok(()));
    }
}
