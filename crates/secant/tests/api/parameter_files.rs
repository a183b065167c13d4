//! Explicit parameters, alone and in keys.

use secant::{Curve, CurveParameters, Error, SecretKey};

use crate::{
    hex, key_on,
    samples::{self, tlv, toy_file},
};

#[test]
fn every_curve_reads_back_named_and_explicit() {
    let custom = samples::toys().map(|parameters| Curve::from_parameters(&parameters).unwrap());
    for curve in Curve::all().chain(custom) {
        assert_eq!(
            Curve::load(curve.to_pem().as_bytes()).unwrap().oid(),
            curve.oid()
        );
        let explicit = curve.to_explicit();
        assert_eq!(explicit.to_der(), curve.parameters().to_der());
        for file in [
            explicit.to_der(),
            explicit.to_pem().into(),
            hex(&explicit.to_der()).into(),
        ] {
            assert_eq!(Curve::load(&file).as_ref(), Ok(&curve));
        }
        let key = key_on(&explicit, 1);
        for file in [
            &key.to_pkcs8_der()[..],
            &key.to_sec1_der(),
            &key.public_key().to_spki_der(true),
        ] {
            assert!(hex(file).contains(&hex(&explicit.to_der())));
            let read = secant::KeyFile::parse(file, curve.oid().is_none().then(|| curve.clone()));
            assert_eq!(read.unwrap().public_key(), Ok(key.public_key()));
        }
    }
}

#[test]
fn a_key_keeps_its_custom_curves_seed() {
    let parameters = samples::with_twice_the_generator(&Curve::P192).with_seed(&[7; 100]);
    let key = key_on(&Curve::from_parameters(&parameters).unwrap(), 1);
    let read = SecretKey::load(key.to_sec1_pem().as_bytes()).unwrap();
    assert_eq!(read.curve().parameters().seed(), Some(&[7; 100][..]));
}

#[test]
fn what_other_writers_do_is_understood() {
    let expected = Curve::from_parameters(&samples::toys()[0]);
    let prime = |p: &[u8]| tlv(0x30, &[samples::PRIME_FIELD, &tlv(2, &[p])]);
    let sha256 = tlv(0x30, &[b"\x06\x09\x60\x86\x48\x01\x65\x03\x04\x02\x01"]);
    for file in [
        toy_file(&prime(&[17]), &[], &[]),
        toy_file(&prime(&[0, 0, 17]), &[], &[2, 1, 0]),
        toy_file(&prime(&[17]), &[3, 2, 4, 0xf0], &[2, 1, 1]),
        toy_file(&prime(&[17]), &[3, 2, 0, 9], &sha256),
    ] {
        assert_eq!(Curve::load(&file), expected);
        assert!(CurveParameters::from_der(&file).unwrap().check().is_valid());
    }
}

#[test]
fn unusable_files_are_named() {
    for (file, words) in samples::unusable_files() {
        let error = Curve::load(&file).unwrap_err();
        assert!(
            error.to_string().contains(words) && !error.is_failed_check(),
            "{error}"
        );
    }
    let der = Curve::B163.to_explicit().to_der();
    for len in 4..der.len() {
        assert_eq!(Curve::load(&der[..len]), Err(Error::Truncated));
    }
}

#[test]
fn bad_polynomials_are_refused() {
    for middle in [
        &[][..],
        &[0],
        &[7],
        &[8],
        &[usize::MAX],
        &[1, 2],
        &[1, 1, 2],
        &[1, 2, 3, 4, 5],
    ] {
        let error = CurveParameters::binary(7, middle, &[1], &[1], &[2, 1], &[71]).unwrap_err();
        assert!(
            error.to_string().contains("trinomial or pentanomial"),
            "{middle:?}"
        );
    }
}
