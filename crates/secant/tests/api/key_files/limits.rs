//! Files that ask for too much. A cost within the limits gets as far as asking for the passphrase.

use super::*;

fn integer(value: u64) -> Vec<u8> {
    let bytes = u128::from(value).to_be_bytes();
    tlv(2, &[&bytes[15 - (value.ilog2() as usize + 1) / 8..]])
}

fn encrypted(scheme: &[u8], parameters: &[&[u8]]) -> Vec<u8> {
    sequence(&[
        &sequence(&[scheme, &sequence(parameters)]),
        &tlv(4, &[&[0; 32]]),
    ])
}

fn pbes2(kdf: &[u8], numbers: &[u64]) -> Vec<u8> {
    let numbers: Vec<u8> = numbers.iter().copied().flat_map(integer).collect();
    let kdf = sequence(&[kdf, &sequence(&[&tlv(4, &[b"saltsalt"]), &numbers])]);
    let aes = sequence(&[
        b"\x06\x09\x60\x86\x48\x01\x65\x03\x04\x01\x2a",
        &tlv(4, &[&[0; 16]]),
    ]);
    encrypted(
        b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d",
        &[&kdf, &aes],
    )
}

#[test]
fn the_cost_of_a_passphrase() {
    let pbkdf2 = |count| pbes2(b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0c", &[count]);
    let scrypt = |n, r, p| pbes2(b"\x06\x09\x2b\x06\x01\x04\x01\xda\x47\x04\x0b", &[n, r, p]);
    let pbes1 = |count| {
        let md5_des = b"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x05\x03";
        encrypted(md5_des, &[&tlv(4, &[b"saltsalt"]), &integer(count)])
    };
    let bcrypt = |rounds: u32| {
        let options = [&ssh::strings(&[b"salt"])[..], &rounds.to_be_bytes()].concat();
        ssh::private_file(&[b"aes256-ctr", b"bcrypt", &options], &key())
    };
    for (within, beyond) in [
        (pbkdf2(10_000_000), pbkdf2(10_000_001)),
        (pbkdf2(1), pbkdf2((1 << 32) + 1)),
        (pbes1(10_000_000), pbes1(u64::MAX)),
        (scrypt(1 << 18, 8, 1), scrypt(1 << 19, 8, 1)),
        (scrypt(1 << 14, 8, 64), scrypt(1 << 14, 8, 65)),
        (scrypt(2, 8, 1), scrypt(2, 1, 1 << 22)),
        (scrypt(2, 1, 1), scrypt(1 << 63, 1 << 63, 1 << 63)),
        (bcrypt(2048), bcrypt(2049)),
    ] {
        assert_eq!(read(within), Err(Error::PassphraseRequired));
        let refusal = KeyFile::parse_with_passphrase(&beyond, None, b"any");
        assert!(
            matches!(refusal, Err(Error::LimitExceeded { .. })),
            "{refusal:?}"
        );
    }
    assert_refused(scrypt(3, 8, 1), "damaged");
    assert_refused(pbes2(b"\x06\x02\x2a\x03", &[1]), "unsupported method");
}

#[test]
fn size() {
    for text in [key().to_pkcs8_pem().to_string(), Curve::P256.to_pem()] {
        let mut file = text.into_bytes();
        file.resize(1 << 20, b'\n');
        assert!(read(&file).is_ok() || Curve::load(&file).is_ok());
        file.push(b'\n');
        assert_refused(&file, "limit of 1 MB");
        assert!(matches!(
            Curve::load(&file),
            Err(Error::LimitExceeded { .. })
        ));
    }
}

#[test]
fn number_of_keys() {
    let public = key().public_key();
    for text in [
        public.to_spki_pem(true),
        public.to_jwk().unwrap(),
        public.to_openssh().unwrap() + "\n",
    ] {
        assert_eq!(read(text.repeat(1000)).as_ref(), Ok(&public));
        assert_refused(text.repeat(1001), "limit of 1,000 keys");
    }
}

#[test]
fn nesting() {
    let jwk = key().to_jwk().unwrap();
    let nested = |depth| {
        format!(
            r#"{{"a":{}{}{}}}"#,
            "[".repeat(depth),
            *jwk,
            "]".repeat(depth)
        )
    };
    assert_eq!(read(nested(14)), Ok(key().public_key()));
    assert_refused(nested(15), "16 levels");
    assert_refused(nested(20_000), "16 levels");
    let deep = (0..3000).fold(vec![], |inner, _| sequence(&[&inner]));
    assert_eq!(read(deep), Err(Error::UnrecognisedKey));
}
