//! Session keys wrapped under Secant's ECDH (RFC 9580, 11.5).

use pgp::{
    composed::PlainSessionKey,
    crypto::{
        aes_kw, checksum,
        ecc_curve::ECCCurve,
        ecdh::{build_ecdh_param, derive_session_key, kdf},
        hash::HashAlgorithm,
        sym::SymmetricKeyAlgorithm,
    },
    errors::Result,
    ser::Serialize,
    types::{EncryptionKey, EskType, KeyDetails, Mpi, PkeskBytes, PublicParams},
};
use secant::{PublicKey, SecretKey};
use zeroize::Zeroizing;

use crate::{curves, failure::to_pgp, key::Key};

/// The curve, the KDF's hash and the wrapping cipher.
fn parameters(key: &Key) -> Result<(ECCCurve, HashAlgorithm, SymmetricKeyAlgorithm)> {
    use SymmetricKeyAlgorithm::{AES128, AES192, AES256};
    if let PublicParams::ECDH(parameters) = key.public_params()
        && let [.., hash, cipher] = parameters.to_bytes()?[..]
        && let (hash, cipher @ (AES128 | AES192 | AES256)) = (hash.into(), cipher.into())
        && curves::is_sound(hash)
    {
        return Ok((parameters.curve(), hash, cipher));
    }
    Err(to_pgp(format_args!(
        "{key}: its KDF does not use SHA-2 or SHA-3 with AES"
    )))
}

impl EncryptionKey for Key {
    fn encrypt<R>(&self, _: R, plain: &[u8], _: EskType) -> Result<PkeskBytes> {
        let point = self.point().map_err(|failure| to_pgp(failure.message))?;
        let ephemeral = SecretKey::generate(point.curve().clone()).map_err(to_pgp)?;
        wrap_session_key(self, &ephemeral, plain)
    }
}

/// `plain` is the session key with its checksum, after the number of its cipher if that is named.
pub fn wrap_session_key(key: &Key, ephemeral: &SecretKey, plain: &[u8]) -> Result<PkeskBytes> {
    let (curve, hash, cipher) = parameters(key)?;
    let point = key.point().map_err(|failure| to_pgp(failure.message))?;
    let shared = ephemeral.derive(point).map_err(to_pgp)?;
    let context = build_ecdh_param(&curve.oid(), cipher, hash, key.fingerprint().as_bytes());
    let wrapping_key = Zeroizing::new(kdf(hash, shared.as_bytes(), cipher.key_size(), &context)?);

    let padding = 8 - plain.len() % 8;
    let padded = Zeroizing::new([plain, &[padding as u8; 8][..padding]].concat());
    Ok(PkeskBytes::Ecdh {
        public_point: Mpi::from_slice(&ephemeral.public_key().to_sec1(false)),
        encrypted_session_key: aes_kw::wrap(&wrapping_key, &padded)?.into(),
    })
}

/// Every way to fail looks the same.
pub fn unwrap_session_key(
    key: &Key,
    secret: &SecretKey,
    values: &PkeskBytes,
    names_cipher: bool,
) -> Option<PlainSessionKey> {
    let PkeskBytes::Ecdh {
        public_point,
        encrypted_session_key: wrapped,
    } = values
    else {
        return None;
    };
    let (curve, hash, cipher) = parameters(key).ok()?;
    let sender = PublicKey::from_sec1(secret.curve().clone(), public_point.as_ref()).ok()?;
    let (shared, fingerprint) = (secret.derive(&sender).ok()?, key.fingerprint());
    let plain = derive_session_key(
        shared.as_bytes(),
        wrapped,
        wrapped.len(),
        curve,
        hash,
        cipher,
        fingerprint.as_bytes(),
    )
    .ok()?;

    let (rest, sum) = plain.split_last_chunk()?;
    let (named, session_key) = rest.split_at_checked(names_cipher.into())?;
    checksum::simple(*sum, session_key).ok()?;
    let key = session_key.into();
    Some(match *named {
        [cipher] => PlainSessionKey::V3_4 {
            sym_alg: cipher.into(),
            key,
        },
        _ => PlainSessionKey::V6 { key },
    })
}
