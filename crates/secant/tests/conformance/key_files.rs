//! Every file in `keys`, `x509`, `openssh` and `jose`.
//!
//! A key is identified by the first four and last four bytes of x ‖ y, as OpenSSL 3.0 prints it.

use std::{fs, path::Path};

use secant::{Curve, Error, KeyFile, PublicKey, SecretKey, Signature, text::decode_file};
use serde_json::Value;

use crate::records::{path, report};

/// The files whose names begin so, and their key. The first line that fits counts.
const KEYS: &str = "\
keys/botan/ecc_private 7b3378ebb0879625
keys/cryptopp/ecies_p160 65e8bf363a999b76
keys/cryptopp/ecies_t163 032dae6acebd3941
keys/pyca/secp128r1 8bd77dd507306b05
keys/pyca/sect163k1 03118068dbdb83e0
keys/pyca/sect233r1 0157d14cb9805895
keys/pyca/ 24bcf36ee216acf7
keys/pycryptodome/ecc_p256_private_ecparams f576ca1a0b05d01e
keys/pycryptodome/ecc_p192 585e9e004315846c
keys/pycryptodome/ecc_p224 1b8b22ee353cae17
keys/pycryptodome/ecc_p256 a40ad59a7b8ce75c
keys/pycryptodome/ecc_p521 00835fe078133aca
openssh/keys/ecdsa-psw aa2a482aa811cb3c
openssh/keys/ecdsa_ 0c595b9629a5a507
openssh/sshsig/ecdsa decb9df3dc4466dc
x509/openssl/ca-cert-ec-explicit a55e76b74ce4d0dc
x509/openssl/ca-key-ec-explicit a55e76b74ce4d0dc
x509/openssl/ca- fb7e3170c5281482
x509/openssl/ee-cert-ec-explicit fbb4c33f8fb4aae7
x509/openssl/ee-key-ec-explicit fbb4c33f8fb4aae7
x509/openssl/ee-cert-ec-named-explicit 2fe4f9cc2db582b3
x509/openssl/ee-key-ec-named-explicit 2fe4f9cc2db582b3
x509/openssl/ee- b4614e7b77e5bd0f
x509/openssl/p256-server 142d9de5cb1d4aeb
x509/openssl/p384-root bfe2f7d8e3816edc
x509/openssl/p384-server d81f757d99e507dc
x509/openssl/server-cecdsa e23b34dc130a3d0a
x509/openssl/server-ecdsa-brainpool 4d80cb225b6494de
x509/public-roots/CSCA 01364a4bc5a9bce1
x509/public-roots/isrg cd9bd59f070c1fea
x509/public-roots/link 672884efafca8ac1
x509/public-roots/root2 5784b771a5ff562e
x509/pyca/ec_no_named ee5ca8d3eabed248
x509/pyca/ec_sha256 de19b514f5af8cba";

const NOT_KEY_FILES: [&str; 7] = [
    "keys/botan/ecdsa_explicit.vec",
    "keys/botan/secp384r1_seed.pem",
    "openssh/keys/ecdsa_1.fp",
    "openssh/keys/ecdsa_1.param.curve",
    "openssh/sshsig/ecdsa.sig",
    "openssh/sshsig/namespace",
    "openssh/sshsig/signed-data",
];

fn passphrase(name: &str) -> &'static [u8] {
    match name {
        _ if name.contains("pycryptodome") => b"secret",
        _ if name.contains("pyca") => b"123456",
        _ if name.contains("psw") => b"password",
        _ => b"mekmitasdigoat",
    }
}

fn files_in(folder: &str) -> Vec<String> {
    let mut names = Vec::new();
    for entry in fs::read_dir(path(folder)).unwrap() {
        let name = format!("{folder}/{}", entry.unwrap().file_name().display());
        match Path::is_dir(&path(&name)) {
            true => names.extend(files_in(&name)),
            false => names.push(name),
        }
    }
    names
}

fn identity(key: &PublicKey) -> String {
    let point = format!("{:x}", key.to_sec1(false));
    format!("{}{}", &point[2..10], &point[point.len() - 8..])
}

/// Loads each file, and asserts how many were keys, and how many of those private and encrypted.
fn load_all(folder: &str, expected: [usize; 3]) {
    let [mut keys, mut private, mut encrypted] = [0; 3];
    for name in files_in(folder) {
        let file = fs::read(path(&name)).unwrap();
        let curve = name.contains(".param.p").then_some(Curve::P256);
        let read = KeyFile::parse_with_passphrase(&file, curve.clone(), passphrase(&name));
        if NOT_KEY_FILES.contains(&name.as_str()) {
            assert!(read.is_err(), "{name}");
            continue;
        }
        let read = read.unwrap_or_else(|error| panic!("{name}: {error}"));
        let mut rows = KEYS.lines().map(|line| line.split_once(' ').unwrap());
        let (_, key) = rows
            .find(|(start, _)| name.starts_with(start))
            .expect(&name);
        assert_eq!(identity(&read.public_half().unwrap()), key, "{name}");
        keys += 1;
        private += usize::from(read.is_secret());
        if let Err(error) = KeyFile::parse(&file, curve) {
            assert_eq!(error, Error::PassphraseRequired, "{name}");
            let wrong = KeyFile::parse_with_passphrase(&file, None, b"wrong");
            assert_eq!(wrong.err(), Some(Error::WrongPassphrase), "{name}");
            encrypted += 1;
        }
    }
    assert_eq!([keys, private, encrypted], expected, "{folder}");
    report(&format!("{folder}: {keys} key files"));
}

#[test]
fn keys() {
    load_all("keys", [88, 58, 30]);
}

#[test]
fn certificates_and_requests() {
    load_all("x509", [32, 10, 0]);
}

#[test]
fn openssh() {
    load_all("openssh", [12, 7, 3]);
}

#[test]
fn keys_with_explicit_parameters() {
    let expected = [
        ("brainpoolP224r1", "05837bc81986b065"),
        ("brainpoolP256r1", "33cbda98591ee366"),
        ("brainpoolP384r1", "093d8baed836c6e5"),
        ("brainpoolP512r1", "71c6d97ce4a0b7ab"),
        ("FRP256v1", "c2391b7c11db99bd"),
        ("P-224", "f8da1c81068e7d01"),
        ("secp256k1", "5a9cf7d3547290c7"),
        ("P-256", "15383aabbeabe469"),
        ("P-521", "0054435fdbf597d9"),
        ("SM2", "36ca23bba7573818"),
    ];
    let text = fs::read_to_string(path("keys/botan/ecdsa_explicit.vec")).unwrap();
    let found: Vec<_> = text
        .lines()
        .filter_map(|line| line.strip_prefix("Key = "))
        .map(|hex| SecretKey::load(hex.as_bytes()).unwrap().public_key())
        .map(|key| (key.curve().name(), identity(&key)))
        .collect();
    assert_eq!(found, expected.map(|(curve, key)| (curve, key.to_owned())));
}

fn jwks_in(value: &Value) -> Vec<&Value> {
    match value {
        Value::Object(members) if members.contains_key("kty") => vec![value],
        Value::Object(members) => members.values().flat_map(jwks_in).collect(),
        Value::Array(elements) => elements.iter().flat_map(jwks_in).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn json_web_keys() {
    let mut count = 0;
    for name in files_in("jose") {
        let document: Value = serde_json::from_slice(&fs::read(path(&name)).unwrap()).unwrap();
        for jwk in jwks_in(&document) {
            let read = KeyFile::parse(jwk.to_string().as_bytes(), None).unwrap();
            let written = match read.is_secret() {
                true => read.secret_key().unwrap().to_jwk().unwrap().to_string(),
                false => read.public_key().unwrap().to_jwk().unwrap(),
            };
            let written: Value = serde_json::from_str(&written).unwrap();
            for member in ["kty", "crv", "x", "y", "d"] {
                assert_eq!(written[member], jwk[member], "{name}");
            }
            count += 1;
        }
    }
    assert_eq!(count, 6);
    report(&format!("jose: {count} keys"));
}

#[test]
fn a_json_web_signature() {
    let file = fs::read(path("jose/4_3.ecdsa_signature.json")).unwrap();
    let document: Value = serde_json::from_slice(&file).unwrap();
    let field = |name: &str| document["signing"][name].as_str().unwrap().as_bytes();
    let signature = Signature::from_raw(Curve::P521, &decode_file(field("sig")).unwrap()).unwrap();
    let key = PublicKey::load(&file).unwrap();
    assert_eq!(key.verify(field("sig-input"), &signature), Ok(()));
}
