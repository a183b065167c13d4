//! The passwords of secret keys.

use std::ffi::OsString;

use clap::Args;
use pgp::types::{Password, S2kParams, StringToKey};
use secant::text;

use crate::{
    failure::{Code, Failure, Result},
    files::{Buffer, Name},
};

/// RFC 9580 recommends one pass over 2 GiB, or three over 64 MiB (3.7.1.4).
const MAX_ARGON2_KIB: u64 = 2 << 20;
const MAX_ARGON2_KIB_IN_ALL_PASSES: u64 = 4 << 20;
/// The `pgp` crate's bound on both passes and lanes.
const MAX_ARGON2_COUNT: u8 = 32;

#[derive(Args)]
pub struct Passwords {
    /// A file that holds a password for the secret keys; may be repeated
    #[arg(long, value_name = "PASSWORD", allow_hyphen_values = true)]
    with_key_password: Vec<OsString>,
}

impl Passwords {
    /// Each as text without the white space at its end, and then as it stands.
    ///
    /// Call this before other files are read: the words of a password that was typed in place of
    /// its file would be reported as missing files.
    pub fn read(&self) -> Result<Vec<Password>> {
        let mut passwords = Vec::new();
        for argument in &self.with_key_password {
            let file = Name::of_password(argument).read_beside_input()?;
            let text = text::to_utf8(&file);
            let trimmed = text.trim_ascii_end();
            passwords.push(trimmed.into());
            passwords.extend((trimmed.len() != file.len()).then(|| file[..].into()));
        }
        Ok(passwords)
    }
}

/// The password for a new key.
pub fn read_new(argument: &OsString) -> Result<Buffer> {
    let name = Name::of_password(argument);
    let text = text::to_utf8(&name.read()?);
    // NUL is what UTF-16 without its mark looks like.
    match str::from_utf8(text.trim_ascii_end()) {
        Ok(password) if !password.is_empty() && !password.contains('\0') => {
            Ok(password.as_bytes().to_vec().into())
        }
        _ => Err(Failure::new(
            Code::PasswordNotReadable,
            "the password is empty or is not UTF-8",
        )
        .about(name)),
    }
}

/// A key file sets the cost of trying a password. The other methods cannot ask for much.
pub fn require_affordable(protection: &S2kParams) -> Result {
    let S2kParams::Aead {
        s2k: StringToKey::Argon2 { t, p, m_enc, .. },
        ..
    } = *protection
    else {
        return Ok(());
    };
    let kib = 2_u64.saturating_pow(m_enc.into());
    if kib > MAX_ARGON2_KIB
        || kib * u64::from(t) > MAX_ARGON2_KIB_IN_ALL_PASSES
        || t.max(p) > MAX_ARGON2_COUNT
    {
        return Err(Failure::bad_data(format!(
            "its Argon2 parameters ({t} passes over 2^{m_enc} KiB in {p} lanes) are over the limit \
             of {} GiB, {} GiB in all passes, and {MAX_ARGON2_COUNT} passes or lanes",
            MAX_ARGON2_KIB >> 20,
            MAX_ARGON2_KIB_IN_ALL_PASSES >> 20,
        )));
    }
    Ok(())
}
