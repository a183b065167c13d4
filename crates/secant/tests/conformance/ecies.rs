//! The X9.63 KDF, whole ECIES ciphertexts, and HPKE.

use aes::{Aes128, Aes256, cipher::consts::U12};
use aes_gcm::{AeadInOut, AesGcm, KeyInit};
use num_bigint::BigUint;
use secant::{
    Curve, Hash, PublicKey, SecretKey,
    ecies::{Scheme, known_answers},
    text::decode_hex,
};

use crate::{
    chosen::Chosen,
    records::{self, Record, report, run},
};

fn encrypt(
    scheme: Scheme,
    to: &PublicKey,
    ephemeral: &[u8],
    label: &[u8],
    message: &[u8],
) -> Vec<u8> {
    let mut out = [0; 400];
    let made = scheme.encrypt_into(to, label, message, &mut out, &mut Chosen(ephemeral));
    made.unwrap().to_vec()
}

#[test]
fn the_x963_kdf() {
    let file = "kdf-x963/ansx963_2001.txt";
    let text = std::fs::read_to_string(records::path(file)).unwrap();
    // The hash is the first of four headings, and the reader keeps the last.
    let mut hashes = text
        .lines()
        .filter_map(|line| Hash::from_name(line.trim_matches(['[', ']'])).ok());
    let (mut hash, mut count) = (None, 0);
    for record in records::read(file) {
        if record.text("COUNT") == "0" {
            hash = hashes.next();
        }
        let expected = record.bytes("key_data");
        let mut made = vec![0; expected.len()];
        let (z, shared_info) = (record.bytes("Z"), record.bytes("SharedInfo"));
        known_answers::kdf(hash.unwrap(), 1, [&[], &z], &shared_info, &mut made).unwrap();
        assert_eq!(made, expected);
        count += 1;
    }
    assert_eq!(count, 75);
    report(&format!("{file}: {count} records"));
}

/// The other six records use Camellia or Twofish.
#[test]
fn botans_aes_ciphertexts() {
    let curve_of = |record: &Record| {
        let name = record.text("Curve");
        let pem = name
            .replace("S-----M", "S-----\nM")
            .replace("-----END", "\n-----END");
        (record.text("Dem") == "AES-256/CBC").then(|| {
            Curve::from_name(name)
                .or_else(|_| Curve::load(pem.as_bytes()))
                .unwrap()
        })
    };
    run("ecies/ecies.vec", 3, curve_of, |record, curve| {
        let number = |name| record.text(name).parse::<BigUint>().unwrap().to_bytes_be();
        let scheme =
            known_answers::botan(record.text("Kdf"), record.text("Format") == "compressed")
                .unwrap();
        let key = crate::key_of(curve, &number("OtherPrivateKey"));
        let (label, message) = (record.text("Label").as_bytes(), record.bytes("Plaintext"));
        let ciphertext = record.bytes("Ciphertext");
        assert_eq!(
            encrypt(
                scheme,
                &key.public_key(),
                &number("PrivateKey"),
                label,
                &message
            ),
            ciphertext
        );
        assert_eq!(scheme.decrypt(&key, label, &ciphertext), Ok(message));
    });
}

#[test]
fn the_kem_of_iso_18033() {
    let file = "ecies/ecies-18033.vec";
    let all = records::read(file);
    let field = |name| all.iter().filter(move |record| record.get(name).is_some());
    assert_eq!(
        field("Order").next().unwrap().bytes("Order"),
        *Curve::P192.order()
    );
    let key = SecretKey::from_bytes(Curve::P192, &field("x").next().unwrap().bytes("x")).unwrap();
    for record in field("C0") {
        let (point, expected) = (record.bytes("C0"), record.bytes("K"));
        let ephemeral = SecretKey::from_bytes(Curve::P192, &record.bytes("r")).unwrap();
        assert_eq!(*ephemeral.public_key().to_sec1(point[0] != 4), point);
        let z = key
            .derive(&PublicKey::from_sec1(Curve::P192, &point).unwrap())
            .unwrap();
        let mut made = vec![0; 128];
        known_answers::kdf(Hash::Sha1, 0, [&point, z.as_bytes()], &[], &mut made).unwrap();
        assert_eq!(made, expected);
    }
    assert_eq!(field("C0").count(), 2);
    report(&format!("{file}: 2 records"));
}

/// The scheme sends one message with no associated data, and each published message has some. That
/// changes the tag alone, which is made here from the record's key and nonce.
#[test]
fn hpke_in_base_mode() {
    fn tag<A: AeadInOut + KeyInit>(
        key: &[u8],
        nonce: &[u8],
        associated: &[u8],
        message: &[u8],
    ) -> Vec<u8> {
        let (cipher, mut body) = (A::new_from_slice(key).unwrap(), message.to_vec());
        let made = cipher.encrypt_inout_detached(
            nonce.try_into().unwrap(),
            associated,
            (&mut body[..]).into(),
        );
        made.unwrap().to_vec()
    }
    let file = "hpke/rfc9180-nist.json";
    let all: serde_json::Value =
        serde_json::from_slice(&std::fs::read(records::path(file)).unwrap()).unwrap();
    let bytes = |value: &serde_json::Value| {
        decode_hex(value.as_str().unwrap().as_bytes())
            .unwrap()
            .to_vec()
    };
    let mut count = 0;
    for record in all.as_array().unwrap() {
        let ids =
            ["mode", "kem_id", "kdf_id", "aead_id"].map(|name| record[name].as_u64().unwrap());
        let curve = match ids {
            [0, 16, 1, 1] => Curve::P256,
            [0, 18, 3, 2] => Curve::P521,
            _ => continue,
        };
        let tag = if curve == Curve::P256 {
            tag::<AesGcm<Aes128, U12>>
        } else {
            tag::<AesGcm<Aes256, U12>>
        };
        let [recipient, ephemeral, info, enc, key, nonce] =
            ["skRm", "skEm", "info", "enc", "key", "base_nonce"].map(|name| bytes(&record[name]));
        let [message, associated, published] =
            ["pt", "aad", "ct"].map(|name| bytes(&record["encryptions"][0][name]));
        let (body, published_tag) = published.split_at(message.len());
        assert_eq!(tag(&key, &nonce, &associated, &message), published_tag);

        let expected = [&enc, body, &tag(&key, &nonce, &[], &message)].concat();
        let recipient = SecretKey::from_bytes(curve, &recipient).unwrap();
        assert_eq!(
            encrypt(
                Scheme::HPKE,
                &recipient.public_key(),
                &ephemeral,
                &info,
                &message
            ),
            expected
        );
        assert_eq!(
            Scheme::HPKE.decrypt(&recipient, &info, &expected),
            Ok(message)
        );
        count += 1;
    }
    assert_eq!(count, 2);
    report(&format!("{file}: {count} records"));
}
