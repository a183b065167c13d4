//! `EncryptedPrivateKeyInfo` (RFC 5958) with the schemes of RFC 8018 and RFC 7292.

use alloc::{
    string::{String, ToString},
    vec::Vec,
};

use cbc::cipher::{BlockModeEncrypt, KeyIvInit, block_padding::Pkcs7};
use der::{
    Decode, Tag, Tagged,
    asn1::{AnyRef, ObjectIdentifier},
};

use super::{Cipher, Kdf, MALFORMED, Sealed, fresh_salt};
use crate::{
    Error, Hash, SecretKey, depth,
    format::{
        pem, read_der,
        read_parameters::small_number,
        text::Buffer,
        write::{element, identifier, sequence, small_integer},
    },
    secretly,
};

const PBES2: &str = "1.2.840.113549.1.5.13";
const PBKDF2: &str = "1.2.840.113549.1.5.12";
const SCRYPT: &str = "1.3.6.1.4.1.11591.4.11";
const HMAC_SHA256: &str = "1.2.840.113549.2.9";
const AES_256_CBC: &str = "2.16.840.1.101.3.4.1.42";

/// OWASP's figure for PBKDF2 with SHA-256.
const ITERATIONS: u64 = 600_000;

impl SecretKey {
    /// The key as encrypted PKCS#8 in DER: AES-256-CBC, and PBKDF2 with 600,000 iterations of
    /// SHA-256.
    pub fn to_encrypted_pkcs8_der(&self, passphrase: &[u8]) -> Result<Vec<u8>, Error> {
        self.to_encrypted_pkcs8_der_with(passphrase, [fresh_salt()?, fresh_salt()?], ITERATIONS)
    }

    /// The same with a given salt, IV and cost. For this project's checks; no stability promise.
    #[doc(hidden)]
    pub fn to_encrypted_pkcs8_der_with(
        &self,
        passphrase: &[u8],
        [salt, iv]: [[u8; 16]; 2],
        iterations: u64,
    ) -> Result<Vec<u8>, Error> {
        secretly(depth::CIPHERS, || {
            if passphrase.is_empty() {
                return Err(Error::EmptyPassphrase);
            }
            let key = Kdf::Pbkdf2(Hash::Sha256, iterations).derive(Some(passphrase), &salt, 32)?;
            let plain = self.to_pkcs8_der();
            let mut data = Buffer::new([&plain[..], &[0; 16]].concat());
            let data = cbc::Encryptor::<aes::Aes256>::new_from_slices(&key, &iv)
                .expect("the lengths are AES-256's")
                .encrypt_padded::<Pkcs7>(&mut data, plain.len())
                .expect("there is room for a block of padding");

            let octets = |bytes: &[u8]| element(Tag::OctetString, &[bytes]);
            let algorithm = |oid, parameters| {
                sequence(&[identifier(ObjectIdentifier::new_unwrap(oid)), parameters])
            };
            let hmac = algorithm(HMAC_SHA256, element(Tag::Null, &[]));
            let kdf = algorithm(
                PBKDF2,
                sequence(&[octets(&salt), small_integer(iterations), hmac]),
            );
            let scheme = algorithm(PBES2, sequence(&[kdf, algorithm(AES_256_CBC, octets(&iv))]));
            Ok(sequence(&[scheme, octets(data)]).to_vec())
        })
    }

    /// [`to_encrypted_pkcs8_der`](Self::to_encrypted_pkcs8_der) in PEM: `ENCRYPTED PRIVATE KEY`.
    pub fn to_encrypted_pkcs8_pem(&self, passphrase: &[u8]) -> Result<String, Error> {
        secretly(depth::FILES, || {
            let der = self.to_encrypted_pkcs8_der(passphrase)?;
            Ok(pem::encode("ENCRYPTED PRIVATE KEY", &der))
        })
    }
}

impl Sealed {
    pub fn from_pkcs8(der: &[u8]) -> Result<Self, Error> {
        let [scheme, data] = fields(AnyRef::from_der(der).map_err(|_| MALFORMED)?)?[..] else {
            return Err(MALFORMED);
        };
        Self::with_scheme(scheme, octets(data)?)
    }

    /// `scheme` is the `AlgorithmIdentifier` under which `data` is encrypted.
    pub(super) fn with_scheme(scheme: AnyRef<'_>, data: Vec<u8>) -> Result<Self, Error> {
        let (oid, parameters) = algorithm(scheme)?;
        let [first, second] = fields(parameters)?[..] else {
            return Err(MALFORMED);
        };
        let (kdf, salt, cipher, iv) = if oid == PBES2 {
            let (cipher, iv) = algorithm(second)?;
            let (cipher, (kdf, salt)) = (pbes2_cipher(&cipher)?, pbes2_kdf(first)?);
            (kdf, salt, cipher, Some(octets(iv)?))
        } else {
            let (kdf, cipher) = pbes1(&oid, number(second)?)?;
            (kdf, octets(first)?, cipher, None)
        };
        Self {
            kdf,
            salt,
            cipher,
            iv,
            data,
        }
        .checked()
    }
}

fn pbes1(oid: &str, count: u64) -> Result<(Kdf, Cipher), Error> {
    Ok(match oid {
        "1.2.840.113549.1.5.3" => (Kdf::Pbkdf1Md5(count), Cipher::Des),
        "1.2.840.113549.1.5.6" => (Kdf::Pbkdf1Md5(count), Cipher::Rc2Bits64),
        "1.2.840.113549.1.5.10" => (Kdf::Pbkdf1Sha1(count), Cipher::Des),
        "1.2.840.113549.1.5.11" => (Kdf::Pbkdf1Sha1(count), Cipher::Rc2Bits64),
        "1.2.840.113549.1.12.1.3" => (Kdf::Pkcs12(count), Cipher::DesThreeKeys),
        "1.2.840.113549.1.12.1.4" => (Kdf::Pkcs12(count), Cipher::DesTwoKeys),
        "1.2.840.113549.1.12.1.5" => (Kdf::Pkcs12(count), Cipher::Rc2Bits128),
        "1.2.840.113549.1.12.1.6" => (Kdf::Pkcs12(count), Cipher::Rc2Bits40),
        _ => return Err(Error::UnsupportedEncryption),
    })
}

fn pbes2_cipher(oid: &str) -> Result<Cipher, Error> {
    Ok(match oid {
        "2.16.840.1.101.3.4.1.2" => Cipher::Aes128,
        "2.16.840.1.101.3.4.1.22" => Cipher::Aes192,
        AES_256_CBC => Cipher::Aes256,
        "1.3.14.3.2.7" => Cipher::Des,
        "1.2.840.113549.3.7" => Cipher::DesThreeKeys,
        _ => return Err(Error::UnsupportedEncryption),
    })
}

/// The method and its salt. The optional key length says nothing that the cipher does not.
pub(super) fn pbes2_kdf(any: AnyRef<'_>) -> Result<(Kdf, Vec<u8>), Error> {
    let (oid, parameters) = algorithm(any)?;
    let (kdf, salt) = match (oid.as_str(), &fields(parameters)?[..]) {
        (PBKDF2, [salt, count, rest @ ..]) => {
            let hmac = rest.last().filter(|any| any.tag() == Tag::Sequence);
            let hash = hmac.copied().map_or(Ok(Hash::Sha1), hash_of_hmac)?;
            (Kdf::Pbkdf2(hash, number(*count)?), *salt)
        }
        (SCRYPT, [salt, n, r, p, ..]) => {
            let (n, r, p) = (number(*n)?, number(*r)?, number(*p)?);
            (Kdf::Scrypt { n, r, p }, *salt)
        }
        (PBKDF2 | SCRYPT, _) => return Err(MALFORMED),
        _ => return Err(Error::UnsupportedEncryption),
    };
    Ok((kdf, octets(salt)?))
}

pub(super) fn hash_of_hmac(any: AnyRef<'_>) -> Result<Hash, Error> {
    Ok(match algorithm(any)?.0.as_str() {
        "1.2.840.113549.2.7" => Hash::Sha1,
        "1.2.840.113549.2.8" => Hash::Sha224,
        HMAC_SHA256 => Hash::Sha256,
        "1.2.840.113549.2.10" => Hash::Sha384,
        "1.2.840.113549.2.11" => Hash::Sha512,
        "1.2.840.113549.2.12" => Hash::Sha512_224,
        "1.2.840.113549.2.13" => Hash::Sha512_256,
        _ => return Err(Error::UnsupportedEncryption),
    })
}

/// The dotted OID of an `AlgorithmIdentifier`, and its parameters.
pub(super) fn algorithm(any: AnyRef<'_>) -> Result<(String, AnyRef<'_>), Error> {
    let fields = fields(any)?;
    let oid = fields
        .first()
        .and_then(|oid| oid.decode_as::<ObjectIdentifier>().ok());
    let parameters = fields.get(1).copied().unwrap_or(AnyRef::NULL);
    Ok((oid.ok_or(MALFORMED)?.to_string(), parameters))
}

pub(super) fn fields(any: AnyRef<'_>) -> Result<Vec<AnyRef<'_>>, Error> {
    read_der::fields(any).map_err(|_| MALFORMED)
}

fn octets(any: AnyRef<'_>) -> Result<Vec<u8>, Error> {
    (any.tag() == Tag::OctetString)
        .then(|| any.value().to_vec())
        .ok_or(MALFORMED)
}

pub(super) fn number(any: AnyRef<'_>) -> Result<u64, Error> {
    small_number(any)
        .ok()
        .filter(|&number| number > 0)
        .ok_or(MALFORMED)
}
