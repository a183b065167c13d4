//! Numbers as other libraries write them.

use secant::Signature;

use super::*;
use crate::hex;

fn trimmed(number: &[u8]) -> &[u8] {
    &number[number.iter().take_while(|&&byte| byte == 0).count()..]
}

fn sec1(scalar: &[u8], parameters: &[u8]) -> Vec<u8> {
    let parameters = if parameters.is_empty() {
        vec![]
    } else {
        tlv(0xa0, &[parameters])
    };
    sequence(&[&[2, 1, 1], &tlv(4, &[scalar]), &parameters])
}

fn pkcs8(parameters: &[u8], inner: &[u8]) -> Vec<u8> {
    sequence(&[
        &[2, 1, 0],
        &sequence(&[EC_PUBLIC_KEY, parameters]),
        &tlv(4, &[inner]),
    ])
}

#[test]
fn scalars_a_byte_short_or_with_a_sign_byte_and_no_public_part() {
    for curve in Curve::all() {
        let short = vec![0x9c; curve.order_bytes() - 1];
        let short = if curve.order_bits() % 8 == 1 {
            [&[0x1c], &short[1..]].concat()
        } else {
            short
        };
        let full = key_on(&curve, 1).to_bytes();
        let field_wide = [
            vec![0; curve.field_bytes().saturating_sub(full.len())],
            full.to_vec(),
        ];
        for scalar in [short, [&[0], &full[..]].concat(), field_wide.concat()] {
            let key = Ok(crate::key_of(&curve, &scalar).unwrap().public_key());
            let (oid, d) = (curve.to_der(), base64url(&scalar));
            assert_eq!(read(sec1(&scalar, &oid)), key);
            assert_eq!(
                read(format!(r#"{{"kty":"EC","crv":"{curve}","d":"{d}"}}"#)),
                key
            );
            for bare in [read_on(&curve, &scalar), read_on(&curve, hex(&scalar))] {
                match scalar.len() < full.len() {
                    true => assert!(bare.is_err(), "{curve}"),
                    false => assert_eq!(bare, key, "{curve}"),
                }
            }
        }
    }
}

#[test]
fn the_curve_in_any_one_place() {
    let (scalar, oid) = (key().to_bytes(), Curve::P256.to_der());
    let unnamed = sec1(&scalar, &[]);
    for file in [
        pkcs8(&oid, &unnamed),
        pkcs8(&[], &sec1(&scalar, &oid)),
        pkcs8(&[5, 0], &sec1(&scalar, &oid)),
        (Curve::P256.to_pem() + &pem("EC PRIVATE KEY", &unnamed)).into(),
    ] {
        assert_eq!(read(file), Ok(key().public_key()));
    }
    assert_eq!(read(&unnamed), Err(Error::CurveRequired));
    assert_eq!(read_on(&Curve::P256, &unnamed), Ok(key().public_key()));
}

#[test]
fn hybrid_points_and_points_without_a_prefix() {
    for curve in Curve::all() {
        let key = key_on(&curve, 1).public_key();
        let (point, bit) = (key.to_sec1(false), key.to_sec1(true)[0] & 1);
        let hybrid = |bit: u8| [&[6 | bit], &point[1..]].concat();
        let algorithm = sequence(&[EC_PUBLIC_KEY, &curve.to_der()]);
        let spki = sequence(&[&algorithm, &tlv(3, &[&[0], &hybrid(bit)])]);
        assert_eq!(read(spki).as_ref(), Ok(&key));
        assert_eq!(read_on(&curve, hybrid(bit)).as_ref(), Ok(&key));
        assert_eq!(
            read_on(&curve, hybrid(bit ^ 1)),
            Err(Error::PointNotOnCurve)
        );
        // ECIES reads its point with this, and a second encoding would be a second ciphertext.
        assert!(PublicKey::from_sec1(curve.clone(), &hybrid(bit)).is_err());
        assert_eq!(read_on(&curve, &point[1..]).as_ref(), Ok(&key));
    }
}

#[test]
fn jwk_coordinates_of_another_width() {
    let keys = (1..).map(|seed| key_on(&Curve::P521, seed).public_key());
    let key = keys
        .into_iter()
        .find(|key| key.to_sec1(false)[1] == 0)
        .unwrap();
    let point = key.to_sec1(false);
    let (x, y) = point[1..].split_at(66);
    let jwk = |x: String, y: String| {
        format!(r#"{{"Kty":"EC","Crv":"P-521","X":"{x}","Y":"{y}","D":null}}"#)
    };
    assert_eq!(
        read(jwk(base64url(trimmed(x)), base64(&[&[0], y].concat()))),
        Ok(key)
    );
    let too_long = base64url(&[&[1], y].concat());
    assert_eq!(
        read(jwk(base64url(x), too_long)),
        Err(Error::CoordinateOutOfRange)
    );
    assert_refused(jwk(base64url(x), String::new()), "the JWK's y");
    assert_refused(jwk("!".into(), base64url(y)), "the JWK's x");
}

#[test]
fn raw_signatures_as_wide_as_the_field() {
    for curve in [Curve::SECP160R1, Curve::K233, Curve::C2PNB176V1] {
        assert_ne!(curve.field_bytes(), curve.order_bytes());
        let signature = key_on(&curve, 1).sign_digest_deterministic(&[1], secant::Hash::Sha256);
        let raw = signature.to_raw();
        let widened = |half| {
            [
                vec![0; curve.field_bytes() - trimmed(half).len()],
                trimmed(half).to_vec(),
            ]
        };
        let bytes: Vec<u8> = raw
            .chunks(raw.len() / 2)
            .flat_map(widened)
            .flatten()
            .collect();
        assert!(Signature::from_raw(curve.clone(), &bytes).is_err());
        assert_eq!(
            Signature::from_raw_lenient(curve.clone(), &bytes),
            Ok(signature)
        );
    }
}
