//! A reader gives only what the bytes can mean as the kind of key that is wanted.

use secant::{CurveParameters, text::read_hex};

use super::*;
use crate::{hex, samples};

/// a, b and n.
const THROUGH_P256: [&str; 3] = [
    "00db",
    "7c1e24dc65d919db001b82690e28347930163107fa5ceb6217fe91ac5359a1da",
    "00ffffffff000000010000000000000000214fc817ddde0c404a5026f99b601739",
];

fn public_on(curve: &Curve, file: impl AsRef<[u8]>) -> Result<PublicKey, Error> {
    KeyFile::parse(file.as_ref(), Some(curve.clone()))?.public_key()
}

#[track_caller]
fn assert_untrusted(file: impl AsRef<[u8]>, words: &str) {
    assert!(matches!(read(&file), Err(Error::UntrustedCurve { .. })));
    assert_refused(file, words);
}

#[test]
fn a_bare_scalar_is_never_a_public_key() {
    for curve in Curve::all() {
        let key = key_on(&curve, 1);
        let (scalar, x) = (key.to_bytes(), &key.public_key().to_sec1(true)[1..]);
        for file in [scalar.to_vec(), hex(&scalar).into(), base64(&scalar).into()] {
            assert_eq!(public_on(&curve, file), Err(Error::ScalarAsPublicKey));
        }
        assert!(public_on(&curve, x).is_err(), "{curve}");
        assert_eq!(public_on(&curve, key.to_sec1_der()), Ok(key.public_key()));
    }
    let point = key().public_key().to_sec1(false);
    assert!(matches!(
        read_on(&Curve::P521, point),
        Err(Error::BareKeyLength { found: 65, .. })
    ));
}

#[test]
fn a_bare_scalar_has_its_full_width() {
    for curve in Curve::all() {
        let full = key_on(&curve, 1).to_bytes();
        for len in [0, 1, 4, full.len() - 1] {
            let error = SecretKey::from_bytes(curve.clone(), &full[..len]).unwrap_err();
            assert!(matches!(error, Error::ScalarLength { found, .. } if found == len));
            assert!(error.to_string().contains("leading zeros"));
        }
        let signed = SecretKey::from_bytes(curve.clone(), &[&[0], &full[..]].concat());
        assert_eq!(*signed.unwrap().to_bytes(), *full);
    }
}

#[test]
fn a_key_cannot_bring_another_generator() {
    for curve in [Curve::P256, Curve::K233, Curve::SECP112R2] {
        // With G = Q, the private key of the victim's point is 1.
        let victim = key_on(&curve, 1).public_key().to_sec1(false);
        let forged = Curve::from_parameters(&samples::with_generator(&curve, &victim)).unwrap();
        let forger = crate::key_of(&forged, &[1]).unwrap();
        let key = forger.public_key();
        assert_eq!(key.to_sec1(false), victim);
        for file in [
            key.to_spki_der(true),
            certificate(&key, b"victim"),
            forger.to_pkcs8_der().to_vec(),
        ] {
            assert_untrusted(&file, "another generator");
            assert!(matches!(
                public_on(&curve, &file),
                Err(Error::CurveMismatch { .. })
            ));
            assert_eq!(public_on(&forged, &file).as_ref(), Ok(&key));
        }
        let partial = KeyFile::parse(&key.to_spki_der(false), None)
            .unwrap()
            .check_partial();
        assert!(matches!(partial, Err(Error::UntrustedCurve { .. })));

        let explicit = key_on(&curve.to_explicit(), 1).public_key();
        assert_eq!(read(explicit.to_spki_der(false)), Ok(explicit));
    }
}

#[test]
fn a_key_cannot_bring_another_equation_through_a_named_curves_point() {
    // P-256's generator, on a curve of prime order that PARI/GP found among those through it.
    let (named, [a, b, n]) = (
        Curve::P256,
        THROUGH_P256.map(|hex| read_hex(hex.as_bytes()).unwrap()),
    );
    let values = CurveParameters::prime(&named.modulus(), &a, &b, &named.generator(), &n).unwrap();
    let forged = Curve::from_parameters(&values).unwrap();
    let file = |key: SecretKey| key.public_key().to_spki_der(false);
    assert_untrusted(
        file(crate::key_of(&forged, &[1]).unwrap()),
        "through a point",
    );
    // The curve itself is sound, and its other points are no named curve's.
    assert_eq!(
        read(file(key_on(&forged, 1))),
        Ok(key_on(&forged, 1).public_key())
    );
}

#[test]
fn a_public_key_cannot_bring_a_weak_curve() {
    for toy in samples::toys() {
        let curve = Curve::from_parameters(&toy).unwrap();
        let key = key_on(&curve, 1);
        let file = key.public_key().to_spki_der(false);
        assert_untrusted(&file, "weaker than every named curve");
        assert_eq!(public_on(&curve, &file), Ok(key.public_key()));
        assert_eq!(read(key.to_pkcs8_der()), Ok(key.public_key()));
    }
}

#[test]
fn a_revoked_key_is_no_key() {
    let [ours, other] = [1, 2].map(|seed| key_on(&Curve::P256, seed).public_key());
    let line =
        |marker: &str, key: &PublicKey| format!("{marker} host {}\n", key.to_openssh().unwrap());
    for file in [
        line("@revoked", &ours),
        line("\t@REVOKED", &ours),
        serde_json::to_string(&line("@revoked", &ours)).unwrap(),
        line("", &ours) + &line("@revoked", &ours),
        line("@revoked", &ours) + &ours.to_spki_pem(true),
    ] {
        assert_eq!(read(&file), Err(Error::RevokedKey), "{file}");
    }
    assert_eq!(read(line("@revoked", &other) + &line("", &ours)), Ok(ours));
}

#[test]
fn a_file_says_whether_it_was_encrypted_or_a_certificate() {
    let flags = |file: &[u8]| {
        let file = KeyFile::parse_with_passphrase(file, None, b"secret").unwrap();
        (file.is_encrypted(), file.is_from_certificate())
    };
    assert_eq!(flags(&key().to_pkcs8_der()), (false, false));
    assert_eq!(
        flags(&certificate(&key().public_key(), b"a")),
        (false, true)
    );
    let sealed = key().to_encrypted_openssh(b"secret").unwrap();
    assert_eq!(flags(sealed.as_bytes()), (true, false));
}
