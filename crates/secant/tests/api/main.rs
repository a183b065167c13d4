//! The public API.

#[test]
fn a_signature_verifies() {
    let key = secant::SecretKey::generate(secant::Curve::P256).unwrap();
    let signature = key.sign(b"reading 42").unwrap();
    assert_eq!(key.public_key().verify(b"reading 42", &signature), Ok(()));
}
