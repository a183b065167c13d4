//! What must hold for any key file, beyond not panicking.

use secant::{Curve, KeyFile, SecretKey, inspect};

/// The passphrase of the seeds.
const PASSPHRASE: &[u8] = b"secret";

/// A key that is read is among those that `inspect` lists, and reads back from what we write.
pub fn check_key_file(file: &[u8], curve: Option<Curve>) {
    let items = inspect::items(file, curve.as_ref(), Some(PASSPHRASE));
    let Ok(read) = KeyFile::parse_with_passphrase(file, curve, PASSPHRASE) else {
        return;
    };
    let Ok(key) = read.public_half() else {
        return;
    };
    if let Ok(items) = items {
        assert!(items.iter().any(|item| item.key.as_ref() == Some(&key)));
    }
    let texts = [Ok(key.to_spki_pem(true)), key.to_jwk(), key.to_openssh()];
    for text in texts.into_iter().flatten() {
        let again = KeyFile::parse(text.as_bytes(), Some(key.curve().clone()));
        assert_eq!(again.and_then(|file| file.public_key()).as_ref(), Ok(&key));
    }
    if let Ok(secret) = read.secret_key() {
        for text in [secret.to_jwk(), secret.to_openssh()].into_iter().flatten() {
            let again = SecretKey::load(text.as_bytes()).expect("we read what we write");
            assert_eq!(*again.to_bytes(), *secret.to_bytes());
        }
    }
}

/// A curve of each shape: n as wide as the field, wider and narrower.
pub fn curve_for(choice: usize) -> Curve {
    [Curve::P256, Curve::SECP160R1, Curve::C2PNB176V1][choice % 3].clone()
}

/// The private key 7.
pub fn small_key(curve: &Curve) -> SecretKey {
    let scalar = [vec![0; curve.order_bytes() - 1], vec![7]].concat();
    SecretKey::from_bytes(curve.clone(), &scalar).expect("7 is a scalar")
}
