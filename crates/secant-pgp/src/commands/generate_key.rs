//! `secant-pgp generate-key`

use std::ffi::OsString;

use clap::Args;
use pgp::{
    armor::BlockType,
    crypto::{
        hash::HashAlgorithm::{Sha256, Sha384, Sha512},
        public_key::PublicKeyAlgorithm::{self, ECDH, ECDSA},
        sym::SymmetricKeyAlgorithm::{AES128, AES256},
    },
    packet::{Features, KeyFlags, SignatureType, SubpacketData},
    ser::Serialize,
    types::{
        CompressionAlgorithm, KeyDetails, KeyVersion::V4, Mpi, Password, PlainSecretParams,
        S2kParams, SecretParams, Tag, Timestamp,
    },
};
use rand::rngs::OsRng;
use secant::{Curve, SecretKey};
use zeroize::Zeroizing;

use crate::{
    armor::{Armor, Verbatim},
    curves,
    failure::{Code, Failure, Result, shown, tell},
    files::Buffer,
    key::Key,
    lock, output,
    packet::Packet,
    passwords,
    signer::Signer,
};

#[derive(Args)]
#[command(after_help = "Examples:
  secant-pgp generate-key 'Meter 7 <meter7@example.org>' > meter.key
  secant-pgp generate-key --profile P-384 --with-key-password password.txt Depot > depot.key")]
pub struct GenerateKey {
    /// The key's user IDs, the primary one first. GnuPG needs at least one
    #[arg(value_name = "USERID")]
    user_ids: Vec<String>,
    /// The curve: see `secant-pgp list-profiles generate-key`
    #[arg(long, value_name = "CURVE", default_value = "P-256")]
    profile: String,
    /// Protect the key with the password in this file
    #[arg(long, value_name = "PASSWORD", allow_hyphen_values = true)]
    with_key_password: Option<OsString>,
    /// Make no subkey for encryption
    #[arg(long)]
    signing_only: bool,
    #[command(flatten)]
    armor: Armor,
}

impl GenerateKey {
    pub fn run(self) -> Result {
        let curve = self.curve()?;
        let password = self
            .with_key_password
            .as_ref()
            .map(passwords::read_new)
            .transpose()?;
        let mut packets = Zeroizing::new(Vec::with_capacity(4 << 10));
        let add_key = |tag, algorithm, packets: &mut Vec<u8>| {
            write_new_key(&curve, tag, algorithm, password.as_ref(), packets)
        };
        let no_password = Password::empty();

        let (primary, secret) = add_key(Tag::SecretKey, ECDSA, &mut packets)?;
        let signer = Signer {
            key: &primary,
            secret,
        };
        if self.user_ids.is_empty() {
            let config = signer.begin(SignatureType::Key, primary_fields())?;
            Packet::write(
                Tag::Signature,
                &config.sign_key(&signer, &no_password, &primary)?,
                &mut packets,
            )?;
        }
        for (index, id) in self.user_ids.iter().enumerate() {
            let (id, mut fields) = (Verbatim(id.as_bytes()), primary_fields());
            fields.extend((index == 0).then_some(SubpacketData::IsPrimary(true)));
            let config = signer.begin(SignatureType::CertPositive, fields)?;
            let signature =
                config.sign_certification(&signer, &primary, &no_password, Tag::UserId, &id)?;
            Packet::write(Tag::UserId, &id, &mut packets)?;
            Packet::write(Tag::Signature, &signature, &mut packets)?;
        }

        if !self.signing_only && curves::encrypts(&curve) {
            let (subkey, _) = add_key(Tag::SecretSubkey, ECDH, &mut packets)?;
            let mut flags = KeyFlags::default();
            flags.set_encrypt_comms(true);
            flags.set_encrypt_storage(true);
            let config = signer.begin(
                SignatureType::SubkeyBinding,
                vec![SubpacketData::KeyFlags(flags)],
            )?;
            let signature = config.sign_subkey_binding(&signer, &primary, &no_password, &subkey)?;
            Packet::write(Tag::Signature, &signature, &mut packets)?;
        }
        output::make_private()?;
        self.armor.write_output(BlockType::PrivateKey, &packets)
    }

    fn curve(&self) -> Result<Curve> {
        let name = if self.profile == "default" {
            "P-256"
        } else {
            &self.profile
        };
        let curve = curves::find(name).ok_or_else(|| {
            let cause = "no such profile; see `secant-pgp list-profiles generate-key`";
            Failure::new(Code::UnsupportedProfile, cause).about(shown(name))
        })?;
        if curve.strength() < Curve::LEAST_STRENGTH {
            tell(&format!(
                "warning: {curve} gives only about {} bits of security",
                curve.strength()
            ));
        }
        Ok(curve)
    }
}

fn primary_fields() -> Vec<SubpacketData> {
    let (mut flags, mut features) = (KeyFlags::default(), Features::new());
    flags.set_certify(true);
    flags.set_sign(true);
    features.set_seipd_v1(true);
    vec![
        SubpacketData::KeyFlags(flags),
        SubpacketData::Features(features),
        SubpacketData::PreferredSymmetricAlgorithms([AES256, AES128][..].into()),
        SubpacketData::PreferredHashAlgorithms([Sha512, Sha384, Sha256][..].into()),
        SubpacketData::PreferredCompressionAlgorithms(
            [CompressionAlgorithm::Uncompressed][..].into(),
        ),
    ]
}

/// Appends a secret key packet (RFC 9580, 5.5.2.2, 5.5.5.4 and 5.5.5.6).
fn write_new_key(
    curve: &Curve,
    tag: Tag,
    algorithm: PublicKeyAlgorithm,
    password: Option<&Buffer>,
    packets: &mut Vec<u8>,
) -> Result<(Key, SecretKey)> {
    let secret = SecretKey::generate(curve.clone())?;
    let mut body = Zeroizing::new(Vec::with_capacity(1 << 10));
    body.push(V4.into());
    Timestamp::now().to_writer(&mut *body)?;
    body.push(algorithm.into());
    body.extend(curves::oid_field(curve));
    Mpi::from_slice(&secret.public_key().to_sec1(false)).to_writer(&mut *body)?;
    if algorithm == ECDH {
        let (hash, cipher) = curves::algorithms(curve);
        body.extend([3, 1, hash.into(), cipher.into()]);
    }
    let key = Key::parse(Tag::PublicKey, &body)?;

    let scalar = Zeroizing::new(Mpi::from_slice(&secret.to_bytes()).to_bytes()?);
    let stored = match password {
        Some(password) => {
            let locked = lock::close(&scalar, password, S2kParams::new_default(OsRng, V4));
            SecretParams::Encrypted(locked.expect("a key of version 4 gets AES in CFB"))
        }
        None => SecretParams::Plain(PlainSecretParams::try_from_reader_no_checksum(
            &scalar[..],
            V4,
            algorithm,
            key.public_params(),
        )?),
    };
    stored.to_writer(&mut *body, V4)?;
    Packet::write(tag, &Verbatim(&body), packets)?;
    Ok((key, secret))
}
