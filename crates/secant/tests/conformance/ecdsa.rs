//! CAVP's ECDSA files, and RFC 6979 on other curves.

use secant::{Curve, Error, Hash, PublicKey, Signature};

use crate::records::{Record, run};

#[test]
fn key_pairs() {
    run(
        "ecdsa-cavp/KeyPair.rsp",
        112,
        Record::section_curve,
        |record, curve| {
            record.key_pair(curve, "d", "Qx", "Qy");
        },
    );
}

#[test]
fn public_key_validation() {
    run(
        "ecdsa-cavp/PKV.rsp",
        135,
        Record::section_curve,
        |record, curve| {
            let expected = match record.text("Result") {
                "P (0 )" => Ok(()),
                "F (1 - Q_x or Q_y out of range)" => Err(Error::CoordinateOutOfRange),
                "F (2 - Point not on curve)" => Err(Error::PointNotOnCurve),
                other => panic!("unknown result {other}"),
            };
            let (point, expected) = match record.point(curve, "Qx", "Qy") {
                Some(point) => (point, expected),
                // A coordinate too wide for SEC 1 makes the point too long.
                None => {
                    assert_eq!(expected, Err(Error::CoordinateOutOfRange));
                    let [x, y] =
                        ["Qx", "Qy"].map(|name| record.integer(name, curve.field_bytes() + 1));
                    (
                        [vec![4], x.unwrap(), y.unwrap()].concat(),
                        Err(Error::MalformedPoint),
                    )
                }
            };
            assert_eq!(
                PublicKey::from_sec1(curve.clone(), &point).map(drop),
                expected
            );
            assert_eq!(PublicKey::check_partial(curve.clone(), &point), expected);
        },
    );
}

#[test]
fn signing() {
    run(
        "ecdsa-cavp/SigGen.txt",
        844,
        Record::section_curve,
        |record, curve| {
            let key = record.key_pair(curve, "d", "Qx", "Qy");
            let digest = record.section_hash().digest(&record.bytes("Msg"));
            let signature = key
                .sign_digest_with_nonce(&digest, &record.bytes("k"))
                .unwrap();
            assert_eq!(*signature.to_raw(), raw_signature(record, curve));
            assert_eq!(key.public_key().verify_digest(&digest, &signature), Ok(()));
        },
    );
}

#[test]
fn verification() {
    run("ecdsa-cavp/SigVer.rsp", 825, Record::section_curve, verify);
}

#[test]
fn verification_with_truncated_hashes() {
    run(
        "ecdsa-cavp/SigVer_TruncatedSHAs.rsp",
        110,
        Record::section_curve,
        verify,
    );
}

/// The file calls the curve K-256.
#[test]
fn verification_on_secp256k1() {
    run(
        "ecdsa-secp256k1/SigGen.txt",
        844,
        |_| Some(Curve::SECP256K1),
        |record, curve| {
            let key = record.key_pair(curve, "d", "Qx", "Qy").public_key();
            let digest = record.section_hash().digest(&record.bytes("Msg"));
            let signature =
                Signature::from_raw(curve.clone(), &raw_signature(record, curve)).unwrap();
            assert_eq!(key.verify_digest(&digest, &signature), Ok(()));
        },
    );
}

#[test]
fn deterministic_signing_on_other_curves() {
    run(
        "rfc6979/other_curves.vec",
        34,
        |record| record.curve("Group"),
        |record, curve| {
            let key = crate::key_of(curve, &record.bytes("X"));
            let hash = Hash::from_name(record.text("Hash")).unwrap();
            let signature = key.sign_digest_deterministic(&hash.digest(&record.bytes("Msg")), hash);
            assert_eq!(*signature.to_raw(), record.bytes("Signature"));
        },
    );
}

fn verify(record: &Record, curve: &Curve) {
    let digest = record.section_hash().digest(&record.bytes("Msg"));
    let key = record.public_key(curve, "Qx", "Qy");
    let verdict = Signature::from_raw(curve.clone(), &raw_signature(record, curve))
        .and_then(|signature| key.verify_digest(&digest, &signature));
    assert_eq!(
        verdict.is_ok(),
        record.text("Result").starts_with('P'),
        "{verdict:?}"
    );
}

fn raw_signature(record: &Record, curve: &Curve) -> Vec<u8> {
    ["R", "S"]
        .map(|name| record.integer(name, curve.order_bytes()).unwrap())
        .concat()
}
