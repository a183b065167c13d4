//! The curves on offer, and the algorithms that go with each.

use pgp::crypto::{hash::HashAlgorithm, sym::SymmetricKeyAlgorithm};
use secant::Curve;

const EXTENSION: &str = "an extension that GnuPG does not read";

/// Each with its line in `list-profiles`. The first is the default.
pub const ALL: [(Curve, &str); 10] = [
    (Curve::P256, "the default"),
    (Curve::P384, "NIST"),
    (Curve::P521, "NIST"),
    (Curve::BRAINPOOL_P256R1, "Brainpool"),
    (Curve::BRAINPOOL_P384R1, "Brainpool"),
    (Curve::BRAINPOOL_P512R1, "Brainpool"),
    (Curve::SECP256K1, "for signing only"),
    (Curve::K163, EXTENSION),
    (Curve::K233, EXTENSION),
    (Curve::K283, EXTENSION),
];

/// By name, alias or dotted OID.
pub fn find(name: &str) -> Option<Curve> {
    let wanted = Curve::from_name(name).ok()?;
    ALL.into_iter()
        .map(|(curve, _)| curve)
        .find(|curve| *curve == wanted)
}

/// The `pgp` crate refuses ECDH keys on secp256k1.
pub fn encrypts(curve: &Curve) -> bool {
    *curve != Curve::SECP256K1
}

/// The OID after its length, as a key packet has it.
pub fn oid_field(curve: &Curve) -> Vec<u8> {
    curve.to_der().split_off(1)
}

/// The hash for signatures and the KDF, and the cipher that wraps session keys (RFC 9580, 11.5.1).
pub fn algorithms(curve: &Curve) -> (HashAlgorithm, SymmetricKeyAlgorithm) {
    match curve.order_bits() {
        ..=256 => (HashAlgorithm::Sha256, SymmetricKeyAlgorithm::AES128),
        257..=384 => (HashAlgorithm::Sha384, SymmetricKeyAlgorithm::AES192),
        _ => (HashAlgorithm::Sha512, SymmetricKeyAlgorithm::AES256),
    }
}

/// A signature's hash is as long as the field, or has 512 bits (RFC 9580, 5.2.3.2).
pub fn is_long_enough(hash: HashAlgorithm, curve: &Curve) -> bool {
    hash.digest_size() >= Some(curve.field_bytes().min(64))
}

/// SHA-2 and SHA-3.
pub fn is_sound(hash: HashAlgorithm) -> bool {
    use HashAlgorithm::*;
    matches!(
        hash,
        Sha224 | Sha256 | Sha384 | Sha512 | Sha3_256 | Sha3_512
    )
}
