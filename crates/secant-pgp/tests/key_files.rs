//! Our own armour and password protection of private keys, beside those of the `pgp` crate.

use pgp::armor::{self, BlockType};
use pgp::crypto::{hash::HashAlgorithm, sym::SymmetricKeyAlgorithm};
use pgp::types::{S2kParams, StringToKey};
use secant_pgp::armor::{Verbatim, packets_of, private};
use secant_pgp::lock;

#[test]
fn a_private_key_has_the_usual_armour() {
    for len in 1..=100 {
        let (packets, mut expected) = (Vec::from_iter(150..150 + len), Vec::new());
        let kind = BlockType::PrivateKey;
        armor::write(&Verbatim(&packets), kind, &mut expected, None, true).unwrap();
        assert_eq!(*private::armored(&packets), expected);
        assert_eq!(*packets_of(expected.into()).ok().unwrap(), packets);
    }
}

#[test]
fn untidy_armour_gives_every_packet() {
    let read = |text: String| {
        packets_of(text.into_bytes().into())
            .ok()
            .map(|packets| packets.to_vec())
    };
    for (len, kind) in (60..63).flat_map(|len| [(len, "PRIVATE"), (len, "PUBLIC")]) {
        let packets = Vec::from_iter(150..150 + len);
        let tidy = String::from_utf8(private::armored(&packets).to_vec())
            .unwrap()
            .replace("PRIVATE", kind);
        let (unended, in_digits) = (tidy.trim_end(), tidy.find("\n\n").unwrap() + 9);
        let with = |more: &str| [&tidy[..in_digits], more, &tidy[in_digits..]].concat();
        for untidy in [
            with(" "),
            format!("{unended}\"\n"),
            tidy.replace("\n=", "="),
        ] {
            assert_eq!(read(untidy.clone()), Some(packets.clone()), "{untidy}");
        }
        for joint in ["", " ", "\u{feff}"] {
            assert_eq!(
                read([unended, joint, &tidy].concat()),
                Some(packets.repeat(2)),
                "{kind}"
            );
        }
        assert_eq!(read(with("----")), None, "{kind}");
    }
}

#[test]
fn a_password_locks_a_key_as_in_the_pgp_crate() {
    let (scalar, salt, long) = ([7; 34], *b"saltsalt", [b'x'; 1500]);
    for hash_alg in [HashAlgorithm::Sha1, HashAlgorithm::Sha256] {
        let iterated = [0, 37].map(|count| StringToKey::IteratedAndSalted {
            hash_alg,
            salt,
            count,
        });
        let others = [
            StringToKey::Simple { hash_alg },
            StringToKey::Salted { hash_alg, salt },
        ];
        for s2k in iterated.into_iter().chain(others) {
            for (sym_alg, password) in [
                (SymmetricKeyAlgorithm::AES128, &b""[..]),
                (SymmetricKeyAlgorithm::AES192, &long),
                (SymmetricKeyAlgorithm::AES256, b"correct horse"),
            ] {
                let mut expected = [&scalar[..], &secant::Hash::Sha1.digest(&scalar)].concat();
                let key = s2k.derive_key(password, sym_alg.key_size()).unwrap();
                sym_alg
                    .encrypt_with_iv_regular(key.as_ref(), &[9; 16], &mut expected)
                    .unwrap();

                let (s2k, iv) = (s2k.clone(), vec![9; 16].into());
                let locked =
                    lock::close(&scalar, password, S2kParams::Cfb { sym_alg, s2k, iv }).unwrap();
                assert_eq!(locked.data(), expected);
                assert_eq!(*lock::open(&locked, password).unwrap(), scalar);
                assert!(lock::open(&locked, b"another").is_none());
            }
        }
    }
}
