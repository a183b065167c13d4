//! Files that hold more than one key, or seem to.

use super::*;

fn forms(key: &SecretKey) -> [String; 5] {
    let public = key.public_key();
    [
        key.to_pkcs8_pem().to_string(),
        key.to_openssh().unwrap().to_string(),
        public.to_spki_pem(true),
        public.to_openssh().unwrap() + "\n",
        public.to_jwk().unwrap() + "\n",
    ]
}

#[test]
fn one_key_may_repeat_but_two_are_refused() {
    let (ours, theirs) = (forms(&key()), forms(&key_on(&Curve::P256, 2)));
    for first in &ours {
        for (same, different) in ours.iter().zip(&theirs) {
            assert_eq!(read(format!("{first}{same}")), Ok(key().public_key()));
            assert_eq!(read(format!("{first}{different}")), Err(Error::SeveralKeys));
        }
        assert_eq!(read(first.repeat(20)), Ok(key().public_key()));
        assert_eq!(
            read(pem("RSA PRIVATE KEY", b"") + first),
            Err(Error::SeveralKeys)
        );
    }
    let set = |keys: &[&str]| read(format!(r#"{{"keys":[{}]}}"#, keys.join(",")));
    assert_eq!(set(&[&ours[4]]), Ok(key().public_key()));
    assert_eq!(set(&[&ours[4], &theirs[4]]), Err(Error::SeveralKeys));
    assert_eq!(
        read(ours[4].replace('{', r#"{"x":"AA","#)),
        Err(Error::SeveralKeys)
    );
    assert_eq!(
        read(format!("# {}{}", theirs[3], ours[3])),
        Ok(key().public_key())
    );
}

#[test]
fn certificates_beside_a_key() {
    let (public, other) = (key().public_key(), key_on(&Curve::P384, 2).public_key());
    let [leaf, authority] =
        [&public, &other].map(|key| pem("CERTIFICATE", &certificate(key, b"a")));
    let (private, spki) = (key().to_sec1_pem().to_string(), public.to_spki_pem(false));
    assert_eq!(
        read(format!("{leaf}{authority}{private}")).as_ref(),
        Ok(&public)
    );
    assert_eq!(
        read(format!("{leaf}{authority}{spki}")).as_ref(),
        Ok(&public)
    );
    assert_eq!(read(format!("{authority}{spki}")), Err(Error::SeveralKeys));
    assert_eq!(read(format!("{leaf}{authority}")), Err(Error::SeveralKeys));
    let in_der = [certificate(&public, b"a"), certificate(&other, b"a")].concat();
    assert_eq!(read(in_der), Err(Error::SeveralKeys));
}

#[test]
fn a_name_or_a_comment_cannot_pose_as_the_key() {
    let public = key().public_key();
    for decoy in forms(&key_on(&Curve::P256, 2)) {
        let der = certificate(&public, format!("\n{decoy}").as_bytes());
        assert_eq!(read(&der).as_ref(), Ok(&public));
        assert_eq!(read(base64(&der)).as_ref(), Ok(&public));
        assert!(read([&der[..], b"x"].concat()).is_err());
        assert!(read(&der[..der.len() - 1]).is_err());
        let line = format!(
            "{} {}",
            public.to_openssh().unwrap(),
            decoy.replace('\n', " ")
        );
        assert_eq!(read(line), Err(Error::SeveralKeys));
    }
}

#[test]
fn a_public_part_that_contradicts_the_private_one() {
    let mut off_curve = key().to_sec1_der();
    *off_curve.last_mut().unwrap() ^= 1;
    assert_eq!(read(&off_curve), Err(Error::KeyPairMismatch));
    assert_eq!(
        SecretKey::load(&off_curve).err(),
        Some(Error::KeyPairMismatch)
    );

    let d = base64url(&key_on(&Curve::P256, 2).to_bytes());
    let jwk = key()
        .public_key()
        .to_jwk()
        .unwrap()
        .replace('{', &format!(r#"{{"d":"{d}","#));
    assert_eq!(read(jwk), Err(Error::KeyPairMismatch));
}
