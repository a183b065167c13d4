//! The files in OpenSSL's format, where stanzas define keys and later ones use them.

use std::collections::HashMap;

use secant::{Curve, Error, Hash, KeyFile, Signature};

use crate::records::{Record, read, run};

#[test]
fn rfc_6979() {
    run_stanzas("rfc6979/evppkey_ecdsa_rfc6979.txt", 354);
}

#[test]
fn key_agreement() {
    run_stanzas("ecdh/evppkey_ecc.txt", 256);
    run_stanzas("ecdh/evppkey_ecdh.txt", 204);
    run_stanzas("ecdh/evppkey_rfc5114_rfc5903.txt", 28);
    run_stanzas("ecdh/evppkey_brainpool.txt", 84);
}

/// By name.
struct Keys(HashMap<String, KeyFile>);

/// `expected` counts the stanzas that use keys.
fn run_stanzas(file: &str, expected: usize) {
    let keys = Keys(read(file).iter().filter_map(definition).collect());
    run(
        file,
        expected,
        |stanza| keys.curve_of(stanza),
        |stanza, curve| keys.check(stanza, curve),
    );
}

fn definition(stanza: &Record) -> Option<(String, KeyFile)> {
    let name = stanza.get("PrivateKey").or(stanza.get("PublicKey"))?;
    let key = KeyFile::parse(stanza.block.as_bytes(), None).expect(name);
    Some((name.to_owned(), key))
}

impl Keys {
    fn curve_of(&self, stanza: &Record) -> Option<Curve> {
        let names = ["PrivPubKeyPair", "Derive", "Key"]
            .iter()
            .find_map(|field| stanza.get(field))?;
        Some(self.0[names.split(':').next()?].curve().clone())
    }

    fn get(&self, name: &str) -> &KeyFile {
        &self.0[name]
    }

    fn check(&self, stanza: &Record, curve: &Curve) {
        if let Some(names) = stanza.get("PrivPubKeyPair") {
            let (secret, public) = names.split_once(':').unwrap();
            let secret = self.get(secret).secret_key().unwrap();
            assert_eq!(Ok(secret.public_key()), self.get(public).public_key());
        } else if let Some(name) = stanza.get("Derive") {
            let key = self.get(name).secret_key().unwrap();
            let peer = self.get(stanza.text("PeerKey")).public_key().unwrap();
            let secret = match stanza.get("Ctrl") {
                None => key.derive(&peer),
                Some("ecdh_cofactor_mode:1") => key.derive_cofactor(&peer),
                Some(other) => panic!("unknown control {other}"),
            };
            assert_eq!(secret.unwrap().as_bytes(), stanza.bytes("SharedSecret"));
        } else {
            self.check_signature(stanza, curve);
        }
    }

    fn check_signature(&self, stanza: &Record, curve: &Curve) {
        let key = self.get(stanza.text("Key"));
        let hash = stanza
            .get("DigestSign")
            .or(stanza.get("DigestVerify"))
            .unwrap();
        let hash = Hash::from_name(hash).unwrap();
        let digest = hash.digest(stanza.text("Input").trim_matches('"').as_bytes());
        let der = stanza.bytes("Output");
        if stanza.get("DigestSign").is_some() {
            let signature = key
                .secret_key()
                .unwrap()
                .sign_digest_deterministic(&digest, hash);
            assert_eq!(*signature.to_der(), der);
        } else {
            let signature = Signature::from_der(curve.clone(), &der).unwrap();
            let expected = stanza
                .get("Result")
                .map_or(Ok(()), |_| Err(Error::InvalidSignature));
            assert_eq!(
                key.public_key().unwrap().verify_digest(&digest, &signature),
                expected
            );
        }
    }
}
