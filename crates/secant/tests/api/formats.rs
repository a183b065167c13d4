//! Key files and signature encodings.

use secant::{Curve, Error, KeyFile, PublicKey, SecretKey, Signature};

use crate::{hex, key_on};

fn public_of(file: impl AsRef<[u8]>, curve: Option<Curve>) -> Result<PublicKey, Error> {
    KeyFile::parse(file.as_ref(), curve)?.public_half()
}

fn body_of(pem: &str) -> String {
    pem.lines().filter(|line| !line.starts_with('-')).collect()
}

fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    assert!(value.len() < 0x80);
    [vec![tag, value.len() as u8], value].concat()
}

const EC_PUBLIC_KEY: &[u8] = b"\x06\x07\x2a\x86\x48\xce\x3d\x02\x01";
const P256: &[u8] = b"\x06\x08\x2a\x86\x48\xce\x3d\x03\x01\x07";
const P384: &[u8] = b"\x06\x05\x2b\x81\x04\x00\x22";

#[test]
fn every_format_reads_back() {
    for curve in Curve::all() {
        let key = key_on(&curve, 1);
        let public = key.public_key();
        let (pkcs8, sec1) = (key.to_pkcs8_pem(), key.to_sec1_pem());
        for file in [
            pkcs8.as_bytes(),
            sec1.as_bytes(),
            &key.to_pkcs8_der(),
            &key.to_sec1_der(),
        ] {
            assert_eq!(*SecretKey::load(file).unwrap().to_bytes(), *key.to_bytes());
            assert_eq!(PublicKey::load(file).unwrap(), public);
        }
        for compressed in [false, true] {
            for file in [
                public.to_spki_pem(compressed).into(),
                public.to_spki_der(compressed),
            ] {
                assert_eq!(PublicKey::load(&file).unwrap(), public);
                assert_eq!(
                    SecretKey::load(&file).unwrap_err(),
                    Error::SecretKeyRequired
                );
            }
        }
        for bare in [
            &key.to_bytes()[..],
            &public.to_sec1(false),
            &public.to_sec1(true),
        ] {
            for file in [bare.to_vec(), format!("{}\n", hex(bare)).into()] {
                assert_eq!(public_of(&file, Some(curve.clone())).unwrap(), public);
                assert_eq!(public_of(&file, None), Err(Error::CurveRequired));
            }
        }
    }
}

#[test]
fn text_as_tools_leave_it_gives_the_same_key() {
    let key = key_on(&Curve::P256, 1);
    let pem = key.to_sec1_pem().to_string();
    let parameters =
        "-----BEGIN EC PARAMETERS-----\nBggqhkjOPQMBBw==\n-----END EC PARAMETERS-----\n";
    let with_colons: Vec<_> = key
        .to_bytes()
        .iter()
        .map(|byte| format!("{byte:02X}"))
        .collect();
    for text in [
        pem.clone(),
        pem.replace('\n', "\r\n"),
        pem.replace('\n', "\r"),
        pem.replace('\n', "\n    "),
        pem.replace('\n', ""),
        format!("Clé de test\n\n{pem}\nand a footer"),
        format!("{parameters}{pem}"),
        format!("{pem}{}", key.public_key().to_spki_pem(true)),
        body_of(&pem),
        body_of(&pem)
            .replace('+', "-")
            .replace('/', "_")
            .replace('=', ""),
        hex(&key.to_pkcs8_der()),
        format!(" 0x{}\r\n", hex(&key.to_bytes())),
        with_colons.join(":"),
    ] {
        let marked = format!("\u{feff}{text}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        for file in [
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
            marked.clone().into(),
            Vec::from(&*text),
        ] {
            let read = KeyFile::parse(&file, Some(Curve::P256)).and_then(|file| file.secret_key());
            assert_eq!(
                read.map(|key| key.public_key()),
                Ok(key.public_key()),
                "{text}"
            );
        }
    }
}

#[test]
fn a_bare_key_may_be_base64() {
    let one = crate::key_of(&Curve::P256, &[1]).unwrap();
    let base64 = format!("{}E=\n", "A".repeat(42));
    assert_eq!(public_of(base64, Some(Curve::P256)), Ok(one.public_key()));
}

#[test]
fn a_cut_off_key_is_never_another_key() {
    for curve in Curve::all() {
        let key = key_on(&curve, 1);
        let pem = key.to_pkcs8_pem();
        let spki = key.public_key().to_spki_der(false);
        for file in [
            pem.trim().as_bytes(),
            &key.to_pkcs8_der(),
            &key.to_sec1_der(),
            &spki,
        ] {
            for len in "-----BEGIN ".len()..file.len() {
                assert_eq!(
                    public_of(&file[..len], Some(curve.clone())),
                    Err(Error::Truncated),
                    "{len}"
                );
            }
        }
        let text = hex(&key.to_bytes());
        for len in 0..text.len() {
            assert!(
                public_of(&text[..len], Some(curve.clone())).is_err(),
                "{len}"
            );
        }
    }
}

#[test]
fn a_file_that_contradicts_itself_is_refused() {
    let (key, other) = (key_on(&Curve::P256, 1), key_on(&Curve::P256, 2));
    let mut der = key.to_sec1_der().to_vec();
    der.splice(der.len() - 65.., other.public_key().to_sec1(false).to_vec());
    assert_eq!(SecretKey::load(&der).unwrap_err(), Error::KeyPairMismatch);
    assert_eq!(PublicKey::load(&der), Err(Error::KeyPairMismatch));

    let two = format!(
        "{}{}",
        *key.to_pkcs8_pem(),
        other.public_key().to_spki_pem(false)
    );
    assert_eq!(public_of(two, None), Err(Error::SeveralKeys));

    let pkcs8 = |inner: &[u8], version: u8, public: &[u8]| {
        let sec1 = tlv(
            0x30,
            &[
                &[2, 1, 1],
                &tlv(4, &[&key.to_bytes()]),
                &tlv(0xa0, &[inner]),
            ],
        );
        let algorithm = tlv(0x30, &[EC_PUBLIC_KEY, P256]);
        public_of(
            tlv(
                0x30,
                &[&[2, 1, version], &algorithm, &tlv(4, &[&sec1]), public],
            ),
            None,
        )
    };
    let outer_point = |key: &SecretKey| tlv(0x81, &[&[0], &key.public_key().to_sec1(true)]);
    assert_eq!(pkcs8(P256, 0, &[]), Ok(key.public_key()));
    assert!(matches!(
        pkcs8(P384, 0, &[]),
        Err(Error::CurveMismatch { .. })
    ));
    assert_eq!(pkcs8(P256, 1, &outer_point(&key)), Ok(key.public_key()));
    assert_eq!(
        pkcs8(P256, 1, &outer_point(&other)),
        Err(Error::KeyPairMismatch)
    );

    let named_otherwise = public_of(key.to_pkcs8_der(), Some(Curve::P384));
    assert!(matches!(named_otherwise, Err(Error::CurveMismatch { .. })));
}

#[test]
fn other_files_are_named() {
    let spki = |algorithm: &[&[u8]]| tlv(0x30, &[&tlv(0x30, algorithm), &tlv(3, &[&[0, 0]])]);
    let pem = |label: &str, body: &str| {
        format!("-----BEGIN {label}-----\n{body}\n-----END {label}-----\n").into()
    };
    for (file, words) in [
        (vec![], "empty"),
        (b"hello, world\n".to_vec(), "not a key"),
        (spki(&[b"\x06\x03\x2b\x65\x70"]), "Ed25519"),
        (
            spki(&[EC_PUBLIC_KEY, &tlv(0x30, &[])]),
            "curve parameters is damaged",
        ),
        (
            spki(&[EC_PUBLIC_KEY, b"\x06\x03\x2a\x03\x04"]),
            "OID 1.2.3.4",
        ),
        (spki(&[EC_PUBLIC_KEY, P256]), "infinity"),
        (pem("EC PRIVATE KEY", "Proc-Type: 4,ENCRYPTED"), "encrypted"),
        (pem("CERTIFICATE", ""), "certificate"),
        (pem("EC PARAMETERS", ""), "curve parameters"),
        (pem("OPENSSH PRIVATE KEY", ""), "SSH key"),
        (pem("PUBLIC KEY", "!"), "base64"),
        (b"ecdsa-sha2-nistp256 AAAA".to_vec(), "cut off"),
        (br#"{"kty":"EC","crv":"P-256"}"#.to_vec(), "JWK"),
    ] {
        let message = public_of(file, None).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn der_signatures_are_strict() {
    let read = |der: &[u8]| Signature::from_der(Curve::P256, der).map(drop);
    assert_eq!(read(&[0x30, 6, 2, 1, 1, 2, 1, 1]), Ok(()));
    for sloppy in [
        &[][..],
        &[0x30, 6, 2, 1, 1, 2, 1, 1, 0],
        &[0x30, 0x81, 6, 2, 1, 1, 2, 1, 1],
        &[0x30, 0x80, 2, 1, 1, 2, 1, 1, 0, 0],
        &[0x30, 7, 2, 2, 0, 1, 2, 1, 1],
        &[0x30, 7, 2, 0x81, 1, 1, 2, 1, 1],
        &[0x30, 5, 2, 0, 2, 1, 1],
        &[0x30, 3, 2, 1, 1],
        &[0x30, 9, 2, 1, 1, 2, 1, 1, 2, 1, 1],
        &[0x31, 6, 2, 1, 1, 2, 1, 1],
    ] {
        assert_eq!(read(sloppy), Err(Error::MalformedSignature), "{sloppy:x?}");
    }
    assert_eq!(read(&[0x30, 6, 2, 1, 1, 2, 1]), Err(Error::Truncated));
    assert_eq!(
        read(&[0x30, 6, 2, 1, 0, 2, 1, 1]),
        Err(Error::SignatureOutOfRange)
    );
    assert_eq!(
        read(&[0x30, 6, 2, 1, 1, 2, 1, 0x81]),
        Err(Error::SignatureOutOfRange)
    );
}

#[test]
fn a_signature_of_another_length_is_refused() {
    type Reader = fn(Curve, &[u8]) -> Result<Signature, Error>;
    let readers: [(Reader, usize); 3] = [
        (Signature::from_raw, 64),
        (Signature::from_hinted, 65),
        (Signature::from_star, 65),
    ];
    for (read, len) in readers {
        for wrong in [0, len - 1, len + 1] {
            let refusal = read(Curve::P256, &vec![2; wrong]).unwrap_err();
            let Error::SignatureLength {
                expected, found, ..
            } = refusal
            else {
                panic!("{refusal}");
            };
            assert_eq!((expected, found), (len, wrong));
        }
    }
}

#[test]
fn a_lenient_point_may_be_hybrid_or_lack_its_prefix() {
    let read =
        |curve: &Curve, bytes: &[u8]| secant::PublicKey::from_sec1_lenient(curve.clone(), bytes);
    // Without its prefix, this point begins like a hybrid one.
    let mut keys = (0..).map(|seed| key_on(&Curve::P256, seed).public_key());
    let key = keys.find(|key| key.to_sec1(false)[1] == 6).unwrap();
    let (both, bit) = (&key.to_sec1(false)[1..], key.to_sec1(true)[0] % 2);
    for bytes in [both, &[&[6 + bit], both].concat()] {
        assert_eq!(read(&Curve::P256, bytes).as_ref(), Ok(&key));
    }
    let wrong_bit = [&[7 - bit], both].concat();
    assert_eq!(read(&Curve::P256, &wrong_bit), Err(Error::PointNotOnCurve));

    // Where a coordinate is one byte, two bytes are a compressed point.
    let toy = Curve::from_parameters(&crate::samples::toys()[0]).unwrap();
    let key = key_on(&toy, 1).public_key();
    assert_eq!(read(&toy, &key.to_sec1(true)), Ok(key));
}
