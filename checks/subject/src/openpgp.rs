//! `secant-pgp`, from the armoured file of a key to the values of a packet, with the `pgp` crate's code in between.

use pgp::composed::PlainSessionKey;
use pgp::crypto::public_key::PublicKeyAlgorithm::{self, ECDH, ECDSA};
use pgp::crypto::{checksum, hash::HashAlgorithm, sym::SymmetricKeyAlgorithm};
use pgp::ser::Serialize;
use pgp::types::{
    KeyVersion, Mpi, Password, PkeskBytes, S2kParams, SecretParams, SignatureBytes, StringToKey,
    Tag,
};
use secant::{Curve, SecretKey};
use secant_pgp::armor::{Verbatim, private};
use secant_pgp::{ecdh, key::Key, lock, packet::Packet, signer};

use crate::Result;
use crate::bytes::{DIGEST, Written, written};
use crate::secret::Secret;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Job {
    /// With a key that has a password, which is secret too.
    Sign,
    /// Wraps a session key, which is secret too, and unwraps it.
    Decrypt,
}

impl Job {
    /// The `pgp` crate has no ECDH on secp256k1.
    pub fn all_on(curve: &Curve) -> impl Iterator<Item = Self> {
        let decrypt = (*curve != Curve::SECP256K1).then_some(Self::Decrypt);
        [Self::Sign].into_iter().chain(decrypt)
    }

    pub fn run(self, key: &SecretKey, secret: &mut Secret) -> Result<Written> {
        let algorithm = if self == Self::Sign { ECDSA } else { ECDH };
        // The file leaves out a scalar's leading zeros and states its length, so every run needs the same number of bytes.
        let mut scalar = key.to_bytes().to_vec();
        scalar[0] |= 1;
        let key = SecretKey::from_bytes(key.curve().clone(), &scalar)?;
        let password = (self == Self::Sign).then(|| &secret.scalar(key.curve())[..12]);
        let (stored, unlocked) = store_and_load(&key, algorithm, password)?;
        match self {
            Self::Sign => sign(&unlocked, secret),
            Self::Decrypt => decrypt(&stored, &unlocked, secret),
        }
    }
}

/// A packet as in RFC 9580, 5.5.3, through its armour.
fn store_and_load(
    key: &SecretKey,
    algorithm: PublicKeyAlgorithm,
    password: Option<&[u8]>,
) -> Result<(Key, SecretKey)> {
    let (version_and_date, oid) = ([4, 0, 0, 0, 1], &key.curve().to_der()[1..]);
    let point = Mpi::from_slice(&key.public_key().to_sec1(false)).to_bytes()?;
    let (hash, cipher) = (HashAlgorithm::Sha256, SymmetricKeyAlgorithm::AES128);
    let kdf = [3, 1, hash.into(), cipher.into()];
    let scalar = Mpi::from_slice(&key.to_bytes()).to_bytes()?;
    let secret_part = match password {
        Some(password) => locked(&scalar, password)?,
        None => [
            &[0][..],
            &scalar,
            &checksum::calculate_simple(&scalar).to_be_bytes(),
        ]
        .concat(),
    };
    let body = [
        &version_and_date[..],
        &[algorithm.into()],
        oid,
        &point,
        if algorithm == ECDH { &kdf } else { &[] },
        &secret_part,
    ];
    let load = || {
        let mut file = Vec::new();
        Packet::write(Tag::SecretKey, &Verbatim(&body.concat()), &mut file)?;
        let packet = Packet::all_in(private::armored(&file))?.remove(0);
        let stored = Key::parse(packet.tag, &packet.body)?;
        stored
            .unlock(password.map(Password::from).as_slice())
            .map(|unlocked| (stored, unlocked))
    };
    Ok(load().map_err(|failure| failure.message)?)
}

/// As GnuPG protects a key, with the least count.
fn locked(scalar: &[u8], password: &[u8]) -> Result<Vec<u8>> {
    let protection = S2kParams::Cfb {
        sym_alg: SymmetricKeyAlgorithm::AES128,
        s2k: StringToKey::IteratedAndSalted {
            hash_alg: HashAlgorithm::Sha1,
            salt: [1; 8],
            count: 0,
        },
        iv: vec![2; 16].into(),
    };
    let (locked, mut bytes) = (lock::close(scalar, password, protection), Vec::new());
    SecretParams::Encrypted(locked.ok_or("the key is not locked")?)
        .to_writer(&mut bytes, KeyVersion::V4)?;
    Ok(bytes)
}

fn sign(key: &SecretKey, secret: &mut Secret) -> Result<Written> {
    match signer::values_of(&key.sign_digest_with_rng(&DIGEST, secret)?) {
        SignatureBytes::Mpis(values) => {
            Ok(written(&[&values[0].to_bytes()?, &values[1].to_bytes()?]))
        }
        SignatureBytes::Native(_) => Err("ECDSA has two numbers".into()),
    }
}

fn decrypt(stored: &Key, key: &SecretKey, secret: &Secret) -> Result<Written> {
    let session_key = &secret.scalar(key.curve())[..16];
    let sum = checksum::calculate_simple(session_key).to_be_bytes();
    let plain = [&[SymmetricKeyAlgorithm::AES128.into()], session_key, &sum].concat();
    let values = ecdh::wrap_session_key(stored, key, &plain)?;
    match (
        &values,
        &ecdh::unwrap_session_key(stored, key, &values, true),
    ) {
        (
            PkeskBytes::Ecdh {
                encrypted_session_key,
                ..
            },
            Some(PlainSessionKey::V3_4 { key, .. }),
        ) => Ok(written(&[encrypted_session_key, key.as_ref()])),
        _ => Err("the session key does not come back".into()),
    }
}
