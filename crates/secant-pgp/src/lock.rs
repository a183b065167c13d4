//! The usual way in which a password protects a key: CFB over the scalar and its SHA-1 (RFC 9580, 5.5.3, usage 254).
//!
//! The `pgp` crate has this too. But its SHA-1 looks for collisions, and so branches on the scalar and on the password.

use pgp::{
    crypto::hash::HashAlgorithm::Sha1,
    types::{EncryptedSecretParams, S2kParams, StringToKey},
};
use secant::Hash;
use zeroize::Zeroizing;

use crate::files::Buffer;

const DIGEST_LEN: usize = 20;

/// Encrypts the bytes of a `scalar`. `None` for a `protection` of another kind.
pub fn close(
    scalar: &[u8],
    password: &[u8],
    protection: S2kParams,
) -> Option<EncryptedSecretParams> {
    let S2kParams::Cfb { sym_alg, s2k, iv } = &protection else {
        return None;
    };
    let key = stretch(s2k, password, sym_alg.key_size())?;
    let mut data = Zeroizing::new([scalar, &Hash::Sha1.digest(scalar)].concat());
    sym_alg.encrypt_with_iv_regular(&key, iv, &mut data).ok()?;
    Some(EncryptedSecretParams::new(data.to_vec().into(), protection))
}

/// The inverse. `None` for a wrong password too.
pub fn open(locked: &EncryptedSecretParams, password: &[u8]) -> Option<Buffer> {
    let S2kParams::Cfb { sym_alg, s2k, iv } = locked.string_to_key_params() else {
        return None;
    };
    let key = stretch(s2k, password, sym_alg.key_size())?;
    let mut data = Zeroizing::new(locked.data().to_vec());
    sym_alg.decrypt_with_iv_regular(&key, iv, &mut data).ok()?;
    let (scalar, digest) = data.split_last_chunk::<DIGEST_LEN>()?;
    (*Hash::Sha1.digest(scalar) == *digest).then(|| scalar.to_vec().into())
}

/// A key of `len` bytes from a password (RFC 9580, 3.7.1). GnuPG chooses SHA-1 for this.
fn stretch(method: &StringToKey, password: &[u8], len: usize) -> Option<Buffer> {
    let (salt, count): (&[u8], usize) = match method {
        StringToKey::Simple { hash_alg: Sha1 } => (&[], 0),
        StringToKey::Salted {
            hash_alg: Sha1,
            salt,
        } => (salt, 0),
        StringToKey::IteratedAndSalted {
            hash_alg: Sha1,
            salt,
            count,
        } => (salt, usize::from(16 + count % 16) << (6 + count / 16)),
        // It is allowed only with an AEAD.
        StringToKey::Argon2 { .. } => return None,
        _ => {
            return Some(
                method
                    .derive_key(password, len)
                    .ok()?
                    .as_ref()
                    .to_vec()
                    .into(),
            );
        }
    };
    let salted = Zeroizing::new([salt, password].concat());
    let mut key = Zeroizing::new(Vec::with_capacity(len + DIGEST_LEN));
    for zeros in 0..len.div_ceil(DIGEST_LEN) {
        let mut hasher = Hash::Sha1.hasher();
        hasher.update(&vec![0; zeros]);
        // The count is of bytes, but the salted password is hashed whole at least once.
        let mut left = count.max(salted.len());
        while left > 0 {
            let piece = &salted[..left.min(salted.len())];
            hasher.update(piece);
            left -= piece.len();
        }
        key.extend_from_slice(&hasher.finalize());
    }
    key.truncate(len);
    Some(key)
}
