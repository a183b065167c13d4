//! Published parameters, and keys that spell them out.

use std::fs;

use num_bigint::BigUint;
use secant::{Curve, CurveParameters, SecretKey};
use serde_json::Value;

use crate::records::{path, read, report};

#[test]
fn every_parameter_file_is_the_curve_it_is_named_for() {
    let files: Vec<_> = fs::read_dir(path("ecparam"))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    for file in &files {
        let (name, form) = file
            .file_stem()
            .unwrap()
            .to_str()
            .unwrap()
            .rsplit_once('-')
            .unwrap();
        let (expected, bytes) = (Curve::from_name(name).unwrap(), fs::read(file).unwrap());
        let curve = Curve::load(&bytes).expect(name);
        assert_eq!(curve, expected);
        assert!(
            form == "explicit" || curve.oid() == expected.oid(),
            "{name}"
        );
        assert!(
            CurveParameters::parse(&bytes).unwrap().check().is_valid(),
            "{name}"
        );
    }
    assert_eq!(files.len(), 78);
    report("ecparam: 78 files");
}

#[test]
fn the_catalogue_agrees_with_the_published_curves() {
    let (mut seen, mut entries) = (Vec::new(), 0);
    for source in [
        "anssi",
        "brainpool",
        "nist",
        "oscca",
        "secg",
        "wtls",
        "x962",
    ] {
        let file: Value =
            serde_json::from_slice(&fs::read(path(&format!("curves/{source}.json"))).unwrap())
                .unwrap();
        for entry in file["curves"].as_array().unwrap() {
            entries += 1;
            let [name, oid] = ["name", "oid"].map(|field| entry[field].as_str().unwrap());
            if name.starts_with("c2onb") {
                for name in [name, oid] {
                    assert!(
                        Curve::from_name(name)
                            .unwrap_err()
                            .to_string()
                            .contains("normal basis")
                    );
                }
                continue;
            }
            let curve = Curve::from_name(name).expect(name);
            assert_eq!(curve.oid(), Some(oid));
            seen.push(oid.to_owned());
            if name.ends_with("wtls7") {
                assert_eq!(curve, Curve::SECP160R2);
                compare(entry, &Curve::SECP160R1);
            } else {
                compare(entry, &curve);
            }
        }
    }
    assert!(Curve::all().all(|curve| seen.iter().any(|oid| Some(&oid[..]) == curve.oid())));
    assert_eq!(entries, 102);
    report("curves: 102 entries");
}

fn compare(entry: &Value, curve: &Curve) {
    let number = |value: &Value| {
        BigUint::parse_bytes(
            value.as_str().unwrap().trim_start_matches("0x").as_bytes(),
            16,
        )
        .unwrap()
    };
    let modulus = match entry["field"]["poly"].as_array() {
        Some(terms) => terms
            .iter()
            .map(|term| BigUint::from(1u8) << term["power"].as_u64().unwrap())
            .sum(),
        None => number(&entry["field"]["p"]),
    };
    let generator = curve.generator();
    let (x, y) = generator[1..].split_at(curve.field_bytes());
    assert_eq!(modulus, BigUint::from_bytes_be(&curve.modulus()), "{curve}");
    for (published, ours) in [
        (&entry["params"]["a"]["raw"], &curve.a()[..]),
        (&entry["params"]["b"]["raw"], &curve.b()),
        (&entry["generator"]["x"]["raw"], x),
        (&entry["generator"]["y"]["raw"], y),
        (&entry["order"], &curve.order()),
        (&entry["cofactor"], &curve.cofactor().to_be_bytes()),
    ] {
        assert_eq!(number(published), BigUint::from_bytes_be(ours), "{curve}");
    }
    // FRP256v1's seed is for a method of its own.
    let seed = &entry["characteristics"]["seed"];
    if seed.as_str().is_some_and(|seed| !seed.is_empty()) && *curve != Curve::FRP256V1 {
        assert_eq!(
            Some(number(seed)),
            curve.parameters().seed().map(BigUint::from_bytes_be),
            "{curve}"
        );
    }
}

#[test]
fn other_libraries_keys_with_explicit_parameters_load() {
    let mut files: Vec<_> = read("keys/botan/ecdsa_explicit.vec")
        .iter()
        .map(|record| record.bytes("Key"))
        .collect();
    for file in ["cryptopp/ecies_p160.dat", "cryptopp/ecies_t163.dat"] {
        files.push(fs::read(path(&format!("keys/{file}"))).unwrap());
    }
    for (index, file) in files.iter().enumerate() {
        let key = SecretKey::load(file).unwrap_or_else(|error| panic!("key {index}: {error}"));
        key.public_key()
            .verify(b"", &key.sign(b"").unwrap())
            .unwrap();
    }
    assert_eq!(files.len(), 12);
    report(&format!("keys with explicit parameters: {}", files.len()));
}
