//! An unlocked key, which signs with Secant's ECDSA through the `pgp` crate's traits.

use pgp::{
    crypto::{hash::HashAlgorithm, public_key::PublicKeyAlgorithm},
    packet::{SignatureConfig, SignatureType, Subpacket, SubpacketData},
    types::{
        Fingerprint, KeyDetails, KeyId, KeyVersion, Mpi, Password, PublicParams, SignatureBytes,
        SigningKey, Timestamp,
    },
};
use secant::{SecretKey, Signature};

use crate::{
    certificate::{Certificate, Usage},
    curves,
    failure::{Code, Failure, Result, to_pgp},
    key::{Key, key_details},
    time,
    verification::MAX_SIGNATURES,
};

#[derive(Debug)]
pub struct Signer<'a> {
    pub key: &'a Key,
    pub secret: SecretKey,
}

impl<'a> Signer<'a> {
    /// For each certificate, its newest key that can sign now.
    pub fn of_each(certificates: &'a [Certificate], passwords: &[Password]) -> Result<Vec<Self>> {
        if certificates.len() > MAX_SIGNATURES {
            let cause = format!("more than {MAX_SIGNATURES} keys would sign");
            return Err(Failure::bad_data(cause));
        }
        let signer = |certificate: &'a Certificate| {
            let keys = certificate
                .keys_for(Usage::Signing, time::now())?
                .into_iter();
            let key = keys
                .filter(|key| key.secret.is_some())
                .max_by_key(|key| time::seconds(key.created_at()));
            let key = key.ok_or_else(|| {
                Failure::new(Code::CannotSign, "the secret of its signing key is missing")
                    .about(&certificate.primary)
            })?;
            Ok(Self {
                key,
                secret: key.unlock(passwords)?,
            })
        };
        let signers = certificates.iter();
        signers
            .map(|certificate| {
                signer(certificate).map_err(|failure: Failure| failure.about(&certificate.source))
            })
            .collect()
    }

    /// A signature to be made now, with its issuer and `fields`.
    pub fn begin(
        &self,
        kind: SignatureType,
        fields: Vec<SubpacketData>,
    ) -> Result<SignatureConfig> {
        let mut config = SignatureConfig::v4(kind, self.algorithm(), self.hash_alg());
        let usual = [
            SubpacketData::SignatureCreationTime(Timestamp::now()),
            SubpacketData::IssuerFingerprint(self.fingerprint()),
            SubpacketData::IssuerKeyId(self.legacy_key_id()),
        ];
        for field in usual.into_iter().chain(fields) {
            config.hashed_subpackets.push(Subpacket::regular(field)?);
        }
        Ok(config)
    }
}

/// r and s, as a packet has them.
pub fn values_of(signature: &Signature) -> SignatureBytes {
    let raw = signature.to_raw();
    SignatureBytes::Mpis(raw.chunks(raw.len() / 2).map(Mpi::from_slice).collect())
}

key_details!(Signer<'_>, key);

impl SigningKey for Signer<'_> {
    fn sign(
        &self,
        _: &Password,
        _: HashAlgorithm,
        digest: &[u8],
    ) -> pgp::errors::Result<SignatureBytes> {
        Ok(values_of(&self.secret.sign_digest(digest).map_err(to_pgp)?))
    }

    fn hash_alg(&self) -> HashAlgorithm {
        curves::algorithms(self.secret.curve()).0
    }
}
