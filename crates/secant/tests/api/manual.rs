//! The Rust examples of the README and the docs, which the group `manual` holds against this file.

use secant::{Error, PreparedKey, PublicKey, Signature};

use crate::key_on;

#[test]
fn signing() -> Result<(), Error> {
    use secant::{Curve, SecretKey};

    let key = SecretKey::generate(Curve::P256)?;
    let signature = key.sign(b"reading 42")?;
    key.public_key().verify(b"reading 42", &signature)?;
    Ok(())
}

#[test]
fn encryption() -> Result<(), Error> {
    let key = key_on(&secant::Curve::P256, 1);
    let scheme = secant::ecies::Scheme::default();
    let ciphertext = scheme.encrypt(&key.public_key(), b"backup", b"reading 42")?;
    let message = scheme.decrypt(&key, b"backup", &ciphertext)?;
    assert_eq!(message, b"reading 42");
    Ok(())
}

#[test]
#[rustfmt::skip]
fn faster_verification() -> Result<(), Error> {
    struct Record { key: PublicKey, message: Vec<u8>, signature: Signature }
    let secret = key_on(&secant::Curve::P256, 1);
    let (key, signature) = (secret.public_key(), secret.sign(b"m")?);
    let records = [b"m", b"n"].map(|m| Record { key: key.clone(), message: m.to_vec(), signature: signature.clone() });

    let verdicts = secant::batch::verify(records.iter().map(|r| (&r.key, &r.message[..], &r.signature)));
    assert_eq!(verdicts, [Ok(()), Err(Error::InvalidSignature)]);

    let buffer = vec![0; 2048].leak();
    let prepared = key.prepare();                       // the largest table
    let small = PreparedKey::new(&key, 4096);           // at most so many bytes
    let stored = PreparedKey::in_buffer(&key, buffer);  // no heap
    [prepared, small, stored].iter().try_for_each(|key| key.verify(b"m", &signature))
}
