//! Files of keys and parameters. These allocate.

use secant::{Curve, Error, KeyFile};

use crate::{
    boundary::{Output, Result, given, guard, input},
    curve::{CurveHandle, CurveStorage, curve_of, store},
    key::{public, secret},
    status::Status,
};

fn parse(file: &[u8], curve: Option<&Curve>, passphrase: &[u8]) -> Result<KeyFile> {
    Ok(match passphrase {
        [] => KeyFile::parse(file, curve.cloned()),
        _ => KeyFile::parse_with_passphrase(file, curve.cloned(), passphrase),
    }?)
}

/// Hosts only: the curve of a file of parameters, a key or a certificate. It lives in `storage`. The
/// passphrase may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_curve_load(
    storage: *mut CurveStorage,
    file: *const u8,
    file_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
    curve: Option<&mut *const CurveHandle>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let (file, passphrase) =
            unsafe { (input(file, file_len)?, input(passphrase, passphrase_len)?) };
        let curve = given(curve)?;
        let found = match Curve::load(file) {
            Err(Error::UnrecognisedParameters) => parse(file, None, passphrase)?.curve().clone(),
            found => found?,
        };
        // SAFETY: the header's rules.
        *curve = unsafe { store(storage, found) }?;
        Ok(())
    })
}

/// Hosts only: reads a private key on `curve` from PEM, DER, JWK or OpenSSH's format. The passphrase
/// may be empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_secret_key_load(
    curve: Option<&CurveHandle>,
    file: *const u8,
    file_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let (file, passphrase) =
            unsafe { (input(file, file_len)?, input(passphrase, passphrase_len)?) };
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[file, passphrase]) }?;
        out.write(
            &parse(file, Some(curve_of(curve)?), passphrase)?
                .secret_key()?
                .to_bytes(),
        )
    })
}

/// Hosts only: reads a public key on `curve` from a key file or a certificate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_public_key_load(
    curve: Option<&CurveHandle>,
    file: *const u8,
    file_len: usize,
    compressed: bool,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let file = unsafe { input(file, file_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[file]) }?;
        out.write(
            &parse(file, Some(curve_of(curve)?), &[])?
                .public_key()?
                .to_sec1(compressed),
        )
    })
}

/// Hosts only: writes PKCS#8 in PEM, with no final NUL. It is encrypted unless the passphrase is empty.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_secret_key_to_pem(
    curve: Option<&CurveHandle>,
    secret_key: *const u8,
    secret_key_len: usize,
    passphrase: *const u8,
    passphrase_len: usize,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let (secret_key, passphrase) = unsafe {
            (
                input(secret_key, secret_key_len)?,
                input(passphrase, passphrase_len)?,
            )
        };
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[secret_key, passphrase]) }?;
        let key = secret(curve_of(curve)?, secret_key)?;
        match passphrase {
            [] => out.write(key.to_pkcs8_pem().as_bytes()),
            _ => out.write(key.to_encrypted_pkcs8_pem(passphrase)?.as_bytes()),
        }
    })
}

/// Hosts only: writes a `SubjectPublicKeyInfo` in PEM, with no final NUL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_public_key_to_pem(
    curve: Option<&CurveHandle>,
    public_key: *const u8,
    public_key_len: usize,
    out: *mut u8,
    capacity: usize,
    out_len: Option<&mut usize>,
) -> Status {
    guard(|| {
        // SAFETY: the header's rules.
        let public_key = unsafe { input(public_key, public_key_len) }?;
        // SAFETY: the header's rules.
        let out = unsafe { Output::new(out, capacity, out_len, &[public_key]) }?;
        out.write(
            public(curve_of(curve)?, public_key)?
                .to_spki_pem(false)
                .as_bytes(),
        )
    })
}
