//! `openssh-key-v1`.

use alloc::{format, string::String, vec};

use secant_engine::{declassify, word::Mask};
use ssh_cipher::{Cipher, Tag};
use zeroize::Zeroizing;

use super::{
    Public, public,
    wire::{MALFORMED, Reader, strings},
};
use crate::{
    Error, KeyFile, SecretKey, depth,
    format::{
        encrypted::{cost, fresh_salt},
        pem,
        scan::SSH_PRIVATE_MAGIC,
        text::Buffer,
    },
    secretly,
};

const LABEL: &str = "OPENSSH PRIVATE KEY";
const LINE_DIGITS: usize = 70;
/// What `ssh-keygen` writes.
const ROUNDS: u32 = 24;

const CIPHERS: [Cipher; 11] = [
    Cipher::None,
    Cipher::Aes128Cbc,
    Cipher::Aes192Cbc,
    Cipher::Aes256Cbc,
    Cipher::Aes128Ctr,
    Cipher::Aes192Ctr,
    Cipher::Aes256Ctr,
    Cipher::Aes128Gcm,
    Cipher::Aes256Gcm,
    Cipher::ChaCha20Poly1305,
    Cipher::TdesCbc,
];

/// A private key file, not yet decrypted.
pub(crate) struct Private<'a> {
    /// The file states it in the clear.
    pub public: KeyFile,
    lock: Option<Lock<'a>>,
    section: &'a [u8],
    tag: Option<Tag>,
}

struct Lock<'a> {
    cipher: Cipher,
    salt: &'a [u8],
    rounds: u32,
}

impl<'a> Private<'a> {
    pub fn parse(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut reader = Reader(bytes.strip_prefix(SSH_PRIVATE_MAGIC).ok_or(MALFORMED)?);
        let (cipher, kdf, options) = (reader.string()?, reader.string()?, reader.string()?);
        match reader.number()? {
            0 => return Err(MALFORMED),
            1 => {}
            _ => return Err(Error::SeveralKeys),
        }
        let public = Public::parse(reader.string()?)?;
        if public.is_on_device {
            let what = "the handle of a key that stays in a FIDO device";
            return Err(Error::UnsupportedFormat { what });
        }
        let cipher = CIPHERS
            .into_iter()
            .find(|known| known.as_str().as_bytes() == cipher);
        let cipher = cipher.ok_or(Error::UnsupportedEncryption)?;
        let section = reader.string()?;
        if section.len() % cipher.block_size() != 0 && cipher.is_some() {
            return Err(MALFORMED);
        }
        let tag = cipher.has_tag().then(|| Tag::try_from(reader.0));
        Ok(Self {
            public: public.key,
            lock: cipher
                .is_some()
                .then(|| Lock::parse(cipher, kdf, options))
                .transpose()?,
            section,
            tag: tag.transpose().map_err(|_| Error::Truncated)?,
        })
    }

    /// The cipher and the cost, in words.
    pub fn encryption(&self) -> Option<String> {
        let Lock { cipher, rounds, .. } = self.lock.as_ref()?;
        Some(format!("{}, bcrypt with {rounds} rounds", cipher.as_str()))
    }

    /// The key and its comment.
    pub fn open(self, passphrase: Option<&[u8]>) -> Result<(KeyFile, String), Error> {
        let mut section = Zeroizing::new(self.section.to_vec());
        let mut mismatch = MALFORMED;
        if let Some(lock) = &self.lock {
            mismatch = Error::WrongPassphrase;
            let passphrase = passphrase.ok_or(Error::PassphraseRequired)?;
            lock.run(passphrase, |key, iv| {
                lock.cipher.decrypt(key, iv, &mut section, self.tag)
            })
            .ok_or(Error::WrongPassphrase)?;
        }
        let mut reader = Reader(&section);
        if reader.number()? != reader.number()? {
            return Err(mismatch);
        }
        let inner = Public::read(&mut reader)?.key;
        if inner.curve() != self.public.curve() {
            return Err(Error::KeyPairMismatch);
        }
        let mut key = KeyFile::secret(inner.curve().clone(), reader.string()?.to_vec().into());
        key.points = [inner.points, self.public.points].concat();
        key.points.dedup();
        key.origin.is_encrypted = self.lock.is_some();
        Ok((key, String::from_utf8_lossy(reader.string()?).into_owned()))
    }
}

impl<'a> Lock<'a> {
    fn parse(cipher: Cipher, kdf: &[u8], options: &'a [u8]) -> Result<Self, Error> {
        if kdf != b"bcrypt" {
            return Err(Error::UnsupportedEncryption);
        }
        let mut options = Reader(options);
        let (salt, rounds) = (options.string()?, options.number()?);
        if salt.is_empty() || rounds == 0 {
            return Err(MALFORMED);
        }
        cost::check_bcrypt(rounds)?;
        Ok(Self {
            cipher,
            salt,
            rounds,
        })
    }

    /// Calls `then` with the key and the IV. bcrypt takes no empty passphrase.
    fn run<T>(
        &self,
        passphrase: &[u8],
        then: impl FnOnce(&[u8], &[u8]) -> ssh_cipher::Result<T>,
    ) -> Option<T> {
        let (key_len, iv_len) = self.cipher.key_and_iv_size()?;
        // OpenSSH derives a second key, for packet lengths, and no IV: the nonce is zero.
        let is_chacha = self.cipher == Cipher::ChaCha20Poly1305;
        let len = key_len + if is_chacha { key_len } else { iv_len };
        let mut derived = Zeroizing::new(vec![0; len]);
        bcrypt_pbkdf::bcrypt_pbkdf(passphrase, self.salt, self.rounds, &mut derived).ok()?;
        let (key, iv) = derived.split_at(key_len);
        then(key, if is_chacha { &[0; 8] } else { iv }).ok()
    }
}

impl SecretKey {
    /// The key as an unencrypted `OPENSSH PRIVATE KEY`, with no comment. OpenSSH has only P-256,
    /// P-384 and P-521.
    pub fn to_openssh(&self) -> Result<Zeroizing<String>, Error> {
        secretly(depth::FILES, || {
            let public = public::blob(&self.public_key())?;
            let section = self.openssh_section(&public, Cipher::None);
            Ok(Zeroizing::new(file(
                &[b"none", b"none", b""],
                &public,
                &section,
            )))
        })
    }

    /// As [`to_openssh`](Self::to_openssh), encrypted as `ssh-keygen` does it: AES-256-CTR, and
    /// bcrypt with 24 rounds.
    pub fn to_encrypted_openssh(&self, passphrase: &[u8]) -> Result<String, Error> {
        secretly(depth::LOCKED_FILES, || {
            let public = public::blob(&self.public_key())?;
            let (cipher, salt) = (Cipher::Aes256Ctr, &fresh_salt()?);
            let mut section = self.openssh_section(&public, cipher);
            let lock = Lock {
                cipher,
                salt,
                rounds: ROUNDS,
            };
            lock.run(passphrase, |key, iv| cipher.encrypt(key, iv, &mut section))
                .ok_or(Error::EmptyPassphrase)?;
            let options = [&strings(&[salt])[..], &ROUNDS.to_be_bytes()].concat();
            Ok(file(
                &[cipher.as_str().as_bytes(), b"bcrypt", &options],
                &public,
                &section,
            ))
        })
    }

    fn openssh_section(&self, public: &[u8], cipher: Cipher) -> Buffer {
        let signed = Zeroizing::new([&[0], &self.to_bytes()[..]].concat());
        let comment = b"";
        let private = strings(&[&signed[excess_zeros(&signed)..], comment]);
        // Any number will do, twice. One from the public key makes the file canonical.
        let check = &public[public.len() - 4..];
        let padding = cipher.padding_len(8 + public.len() + private.len());
        let counting = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
        Zeroizing::new([check, check, public, &private, &counting[..padding]].concat())
    }
}

/// The leading zeros that an mpint leaves out: all but a sign byte. The file's length tells their number.
fn excess_zeros(number: &[u8]) -> usize {
    let (mut count, mut is_leading) = (0, Mask::from_bool(true));
    for pair in number.windows(2) {
        is_leading = is_leading & Mask::is_zero((pair[0] | pair[1] >> 7).into());
        count += (is_leading.word() & 1) as usize;
    }
    declassify(&mut count);
    count
}

/// `lock` is the cipher, the KDF and its options.
fn file(lock: &[&[u8]; 3], public: &[u8], section: &[u8]) -> String {
    let (count, keys) = (1u32.to_be_bytes(), strings(&[public, section]));
    let bytes = Zeroizing::new([SSH_PRIVATE_MAGIC, &strings(lock), &count, &keys].concat());
    pem::encode_in_lines(LABEL, &bytes, LINE_DIGITS)
}
