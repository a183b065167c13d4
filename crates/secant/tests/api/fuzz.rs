//! Seeded mutations of our own output, through every parser.

use secant::{Curve, CurveParameters, Hash, KeyFile, PublicKey, Signature};

use crate::{
    hex, key_on,
    mutation::{BINARY, mutant},
    random::Seeded,
    samples, some_curves,
};

const MUTANTS: usize = 400;

fn mutants(sample: &[u8], rng: &mut Seeded) -> Vec<Vec<u8>> {
    (0..MUTANTS).map(|_| mutant(sample, BINARY, rng)).collect()
}

#[test]
fn a_damaged_key_pair_is_refused_or_unchanged() {
    let mut rng = Seeded(1);
    for curve in some_curves() {
        let key = key_on(&curve, 1);
        let (pem, text) = (key.to_pkcs8_pem(), hex(&key.to_sec1_der()));
        let utf16: Vec<u8> = format!("\u{feff}{}", *pem)
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect();
        let public = key.public_key();
        for sample in [
            pem.as_bytes(),
            text.as_bytes(),
            &utf16,
            &key.to_pkcs8_der(),
            &key.to_sec1_der(),
        ] {
            for mutant in mutants(sample, &mut rng) {
                if let Ok(read) = PublicKey::load(&mutant) {
                    assert_eq!(read, public, "{}", hex(&mutant));
                }
            }
        }
    }
}

#[test]
fn whatever_public_key_is_read_is_valid() {
    let mut rng = Seeded(2);
    for curve in some_curves() {
        let key = key_on(&curve, 1).public_key();
        let (pem, text) = (key.to_spki_pem(false), hex(&key.to_sec1(false)));
        for sample in [
            pem.as_bytes(),
            text.as_bytes(),
            &key.to_spki_der(true),
            &key.to_sec1(true),
        ] {
            for mutant in mutants(sample, &mut rng) {
                let file = KeyFile::parse(&mutant, Some(curve.clone()));
                if let Ok(read) = file.and_then(|file| file.public_key()) {
                    assert_eq!(
                        PublicKey::from_sec1(curve.clone(), &read.to_sec1(false)),
                        Ok(read)
                    );
                }
            }
        }
    }
}

/// Most changes of length break the DER, so single bits are flipped too, which reaches every check.
#[test]
fn damaged_parameters_are_refused_or_make_a_working_curve() {
    let (mut rng, mut loaded, mut invalid) = (Seeded(4), 0, 0);
    let named = [Curve::SECP112R2, Curve::WTLS1, Curve::C2PNB176V1].map(|curve| curve.parameters());
    for parameters in named.into_iter().chain(samples::toys()) {
        let der = parameters.to_der();
        let flipped = (0..8 * der.len()).map(|bit| {
            let mut bytes = der.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            bytes
        });
        let pem = mutants(parameters.to_pem().as_bytes(), &mut rng);
        for mutant in flipped.chain(mutants(&der, &mut rng)).chain(pem) {
            let Ok(read) = CurveParameters::parse(&mutant) else {
                continue;
            };
            let again = CurveParameters::from_der(&read.to_der()).unwrap();
            assert_eq!(again.to_der(), read.to_der());
            let Ok(curve) = Curve::load(&mutant) else {
                assert!(!read.check().is_valid(), "{}", hex(&mutant));
                invalid += 1;
                continue;
            };
            let key = key_on(&curve, 1);
            let signature = key.sign_digest_deterministic(&[1], Hash::Sha256);
            assert_eq!(key.public_key().verify_digest(&[1], &signature), Ok(()));
            loaded += 1;
        }
    }
    assert!(loaded > 100 && invalid > 1000, "{loaded} {invalid}");
}

#[test]
fn a_signature_has_one_encoding_in_each_format() {
    let mut rng = Seeded(3);
    for curve in some_curves() {
        let signature = key_on(&curve, 1).sign_digest_deterministic(&[1], Hash::Sha256);
        for sample in [
            signature.to_der(),
            signature.to_raw(),
            signature.to_hinted(),
        ] {
            for mutant in mutants(&sample, &mut rng) {
                let written_again = [
                    Signature::from_der(curve.clone(), &mutant).map(|read| read.to_der()),
                    Signature::from_raw(curve.clone(), &mutant).map(|read| read.to_raw()),
                    Signature::from_hinted(curve.clone(), &mutant).map(|read| read.to_hinted()),
                ];
                for bytes in written_again.into_iter().flatten() {
                    assert_eq!(*bytes, mutant);
                }
            }
        }
    }
}
