//! OpenSSH's formats. The interoperability tests have files from `ssh-keygen`.

use super::*;

pub fn strings(parts: &[&[u8]]) -> Vec<u8> {
    let string = |part: &&[u8]| [&(part.len() as u32).to_be_bytes()[..], part].concat();
    parts.iter().flat_map(string).collect()
}

fn blob(key: &SecretKey) -> Vec<u8> {
    strings(&[
        b"ecdsa-sha2-nistp256",
        b"nistp256",
        &key.public_key().to_sec1(false),
    ])
}

/// `lock` is the cipher, the KDF and its options.
pub fn private_file(lock: &[&[u8]], stated: &SecretKey) -> Vec<u8> {
    let mut section = [
        &[7; 8][..],
        &blob(&key()),
        &strings(&[&key().to_bytes(), b"me"]),
    ]
    .concat();
    section.resize(section.len().next_multiple_of(16), 1);
    let keys = strings(&[&blob(stated), &section]);
    [
        b"openssh-key-v1\0",
        &strings(lock)[..],
        &[0, 0, 0, 1],
        &keys,
    ]
    .concat()
}

#[test]
fn public_keys_in_every_wrapping() {
    let (point, digits) = (key().public_key().to_sec1(false), base64(&blob(&key())));
    let kind = "ecdsa-sha2-nistp256-cert-v01@openssh.com";
    let certificate = [
        strings(&[kind.as_bytes(), b"nonce", b"nistp256", &point]),
        vec![0; 12],
        strings(&[b"id", b""]),
        vec![0xff; 16],
        strings(&[b"", b"", b"", b"authority", b"signature"]),
    ]
    .concat();
    let fido = "sk-ecdsa-sha2-nistp256@openssh.com";
    for text in [
        format!("from=\"10.0.0.1\",command=\"a b\" ecdsa-sha2-nistp256 {digits} me"),
        format!("host,10.0.0.1\tecdsa-sha2-nistp256\t{digits}"),
        format!("{kind} {}", base64(&certificate)),
        format!(
            "{fido} {}",
            base64(&strings(&[fido.as_bytes(), b"nistp256", &point, b"ssh:"]))
        ),
        format!(
            "---- BEGIN SSH2 PUBLIC KEY ----\nComment: a\\\nb\n{digits}\n---- END SSH2 PUBLIC KEY ----"
        ),
        digits.clone(),
    ] {
        assert_eq!(read(&text), Ok(key().public_key()), "{text}");
    }
    assert_eq!(
        key().public_key().to_openssh(),
        Ok(format!("ecdsa-sha2-nistp256 {digits}"))
    );
    assert_refused(
        format!("ecdsa-sha2-nistp384 {digits}"),
        "the type before the SSH key",
    );
    assert_eq!(
        read(&certificate[..certificate.len() - 1]),
        Err(Error::Truncated)
    );
}

#[test]
fn private_keys() {
    let clear: [&[u8]; 3] = [b"none", b"none", b""];
    let file = private_file(&clear, &key());
    assert_eq!(read(&file), Ok(key().public_key()));
    assert!((0..file.len()).all(|len| read(&file[..len]).is_err()));
    let contradictory = private_file(&clear, &key_on(&Curve::P256, 2));
    assert_eq!(read(contradictory), Err(Error::KeyPairMismatch));

    for curve in [Curve::P256, Curve::P384, Curve::P521] {
        for scalar in [
            &[1][..],
            &[0x80],
            &[0x80; 32],
            &key_on(&curve, 1).to_bytes(),
        ] {
            let key = crate::key_of(&curve, scalar).unwrap();
            assert_eq!(read(key.to_openssh().unwrap()), Ok(key.public_key()));
        }
    }
    let refusal = key_on(&Curve::SECP256K1, 1).to_openssh();
    assert!(matches!(refusal, Err(Error::CurveNotInFormat { .. })));
}

#[test]
fn passphrases() {
    let file = key().to_encrypted_openssh(b"right").unwrap();
    let open = |passphrase| {
        KeyFile::parse_with_passphrase(file.as_bytes(), None, passphrase)?.public_key()
    };
    assert_eq!(read(&file), Err(Error::PassphraseRequired));
    assert_eq!(open(b"right"), Ok(key().public_key()));
    assert_eq!(open(b"wrong"), Err(Error::WrongPassphrase));
    assert_eq!(open(b""), Err(Error::WrongPassphrase));
    assert_eq!(key().to_encrypted_openssh(b""), Err(Error::EmptyPassphrase));
    assert_eq!(
        key().to_encrypted_pkcs8_der(b""),
        Err(Error::EmptyPassphrase)
    );
}
