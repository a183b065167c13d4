//! Why a verification failed, and the repair of sloppy DER.

use secant::{Curve, Error, Hash, Mistake, Signature};

use crate::{hex, key_on};

fn sign(curve: &Curve, digest: &[u8]) -> Signature {
    key_on(curve, 1).sign_digest_deterministic(digest, Hash::Sha256)
}

fn explain(curve: &Curve, message: &[u8], signature: &[u8]) -> Vec<Mistake> {
    key_on(curve, 1)
        .public_key()
        .explain(message, Hash::Sha384, signature)
}

#[test]
fn another_hash() {
    for hash in Hash::all().filter(|&hash| hash != Hash::Sha384) {
        let signature = sign(&Curve::K163, &hash.digest(b"m"));
        for bytes in [
            signature.to_der(),
            signature.to_raw(),
            signature.to_hinted(),
        ] {
            assert_eq!(explain(&Curve::K163, b"m", &bytes), [Mistake::Hash(hash)]);
        }
    }
}

#[test]
fn another_message() {
    use Mistake::*;
    let cases: [(&str, &str, &[Mistake]); 10] = [
        ("a\nb", "a\nb", &[]),
        ("a\nb", "a\nc", &[]),
        ("a\nb", "a\nb\n", &[ExtraNewline]),
        ("a", "a\r\n", &[ExtraNewline]),
        ("a\n", "a", &[MissingNewline]),
        ("\r\n", "", &[MissingNewline]),
        ("a\nb\n", "a\r\nb\r\n", &[SignedWithLf]),
        ("a\nb\n", "a\rb\r", &[SignedWithLf]),
        ("a\r\nb\r\n", "a\nb\r\n", &[SignedWithCrLf]),
        ("a\nb", "a\r\nb\r\n", &[SignedWithLf, ExtraNewline]),
    ];
    for (signed, given, mistakes) in cases {
        let signature = sign(
            &Curve::P256,
            &secant::Hash::Sha384.digest(signed.as_bytes()),
        );
        assert_eq!(
            explain(&Curve::P256, given.as_bytes(), &signature.to_der()),
            mistakes,
            "{given:?}"
        );
    }
    let signature = sign(&Curve::P256, &secant::Hash::Sha256.digest(b"a")).to_der();
    assert_eq!(
        explain(&Curve::P256, b"a\n", &signature),
        [Hash(secant::Hash::Sha256), ExtraNewline]
    );
}

#[test]
fn hashed_once_too_few_or_too_many() {
    let digest = Hash::Sha384.digest(b"m");
    let signature = sign(&Curve::P256, &digest).to_der();
    for file in [digest.to_vec(), format!("{}  m.txt\n", hex(&digest)).into()] {
        assert_eq!(
            explain(&Curve::P256, &file, &signature),
            [Mistake::MessageIsDigest]
        );
    }
    let twice = sign(&Curve::P256, &Hash::Sha384.digest(&digest)).to_der();
    let expected = [Mistake::HashedTwice(Hash::Sha384)];
    assert_eq!(explain(&Curve::P256, b"m", &twice), expected);
    assert_eq!(
        key_on(&Curve::P256, 1)
            .public_key()
            .explain_digest(&digest, &twice),
        expected
    );
}

#[test]
fn swapped_and_reversed_halves() {
    for curve in [Curve::P256, Curve::P521, Curve::SECP160R1] {
        let raw = sign(&curve, &Hash::Sha384.digest(b"m")).to_raw();
        let (r, s) = raw.split_at(raw.len() / 2);
        let back = |bytes: &[u8]| Vec::from_iter(bytes.iter().rev().copied());
        let swapped = Signature::from_raw(curve.clone(), &[s, r].concat()).unwrap();
        assert_eq!(explain(&curve, b"m", &swapped.to_raw()), [Mistake::Swapped]);
        assert_eq!(explain(&curve, b"m", &swapped.to_der()), [Mistake::Swapped]);
        assert_eq!(
            explain(&curve, b"m", &[back(r), back(s)].concat()),
            [Mistake::Reversed]
        );
        assert_eq!(
            explain(&curve, b"m", &back(&raw)),
            [Mistake::Swapped, Mistake::Reversed]
        );
    }
}

#[test]
fn the_size_of_another_curve() {
    let curves = [Curve::P224, Curve::P256, Curve::P384, Curve::P521];
    for (ours, theirs) in curves
        .iter()
        .flat_map(|ours| curves.iter().map(move |theirs| (ours, theirs)))
    {
        let signature = sign(theirs, b"other");
        for bytes in [
            signature.to_der(),
            signature.to_raw(),
            signature.to_hinted(),
        ] {
            match &explain(ours, b"m", &bytes)[..] {
                [Mistake::OtherCurve(found)] => assert!(ours != theirs && found[0] == *theirs),
                other => assert!(ours == theirs && other.is_empty()),
            }
        }
    }
}

#[test]
fn sloppy_der_is_named_and_repaired() {
    let strict = [0x30, 7, 2, 2, 0, 0x81, 2, 1, 1];
    for (sloppy, words) in [
        (&[0x30, 6, 2, 1, 0x81, 2, 1, 1][..], "sign byte"),
        (&[0x30, 8, 2, 2, 0, 0x81, 2, 2, 0, 1], "leading zeros"),
        (&[0x30, 0x81, 7, 2, 2, 0, 0x81, 2, 1, 1], "shortest form"),
        (&[0x30, 9, 2, 0x82, 0, 2, 0, 0x81, 2, 1, 1], "shortest form"),
        (&[0x30, 0x80, 2, 2, 0, 0x81, 2, 1, 1, 0, 0], "indefinite"),
        (&[0x30, 7, 2, 2, 0, 0x81, 2, 1, 1, 0, 0], "follow its end"),
    ] {
        assert!(Signature::from_der(Curve::P256, sloppy).is_err());
        assert_eq!(
            *Signature::from_der_lenient(Curve::P256, sloppy)
                .unwrap()
                .to_der(),
            strict
        );
        let found = explain(&Curve::P256, b"m", sloppy);
        assert!(
            matches!(found[..], [Mistake::SloppyDer(flaw)] if flaw.contains(words)),
            "{found:?}"
        );
    }
    assert_eq!(
        Signature::from_der_lenient(Curve::P256, &strict[..8]),
        Err(Error::Truncated)
    );
}
