//! Keys, signatures and messages put together byte by byte from RFC 9580, so that a test can make
//! what no honest program would.

use pgp::{
    crypto::{hash::HashAlgorithm, sym::SymmetricKeyAlgorithm::AES128},
    packet::{
        Packet, PacketParser, PublicKeyEncryptedSessionKey, PublicSubkey, SymEncryptedProtectedData,
    },
    ser::Serialize,
    types::Mpi,
};
use rand::thread_rng;
use secant::{Curve, SecretKey};

/// When the keys were made: 2020-01-01.
pub const BORN: u32 = 1_577_836_800;
pub const DAY: u32 = 86_400;
pub const CAN_SIGN: &[u8] = &[2, 27, 3];
pub const CAN_ENCRYPT: &[u8] = &[2, 27, 12];
pub const SESSION_KEY: &[u8] = b"sixteen bytes!!!";
pub const ECDH: u8 = 18;
pub const ECDSA: u8 = 19;

/// In the header's form that has five bytes of length.
pub fn packet(tag: u8, body: &[u8]) -> Vec<u8> {
    let len = u32::try_from(body.len()).unwrap().to_be_bytes();
    [&[0xc0 | tag, 0xff], &len[..], body].concat()
}

pub fn body_of(packet: &[u8]) -> &[u8] {
    &packet[6..]
}

/// A subpacket. `kind` has its top bit set if it is critical.
pub fn field(kind: u8, value: &[u8]) -> Vec<u8> {
    let len = u32::try_from(value.len() + 1).unwrap();
    match u8::try_from(len) {
        Ok(short @ ..192) => [&[short, kind], value].concat(),
        _ => [&[0xff], &len.to_be_bytes()[..], &[kind], value].concat(),
    }
}

pub fn literal(data: &[u8]) -> Vec<u8> {
    packet(11, &[b"b\0\0\0\0\0", data].concat())
}

fn mpi(number: &[u8]) -> Vec<u8> {
    Mpi::from_slice(number).to_bytes().unwrap()
}

fn with_len(bytes: &[u8]) -> Vec<u8> {
    [&u16::try_from(bytes.len()).unwrap().to_be_bytes(), bytes].concat()
}

#[derive(Clone)]
pub struct Key {
    secret: SecretKey,
    /// The body of its public packet.
    pub public: Vec<u8>,
    /// The hash, the date and the issuer of its signatures.
    pub hash: HashAlgorithm,
    pub date: u32,
    pub names_itself: bool,
}

impl Key {
    /// Its scalar begins with two zero bytes, which a packet leaves out.
    pub fn new(curve: &Curve, algorithm: u8, seed: u32) -> Self {
        let scalar = [
            &[0, 0],
            &vec![7; curve.order_bytes() - 6][..],
            &seed.to_be_bytes(),
        ]
        .concat();
        let secret = SecretKey::from_bytes(curve.clone(), &scalar).unwrap();
        let point = mpi(&secret.public_key().to_sec1(false));
        let kdf: &[u8] = if algorithm == ECDH {
            &[3, 1, 8, 7]
        } else {
            &[]
        };
        let head = [&[4], &BORN.to_be_bytes()[..], &[algorithm]].concat();
        Self {
            public: [&head, &curve.to_der()[1..], &point, kdf].concat(),
            secret,
            hash: HashAlgorithm::Sha512,
            date: BORN,
            names_itself: true,
        }
    }

    pub fn p256(seed: u32) -> Self {
        Self::new(&Curve::P256, ECDSA, seed)
    }

    pub fn on(&self, date: u32) -> Self {
        Self {
            date,
            ..self.clone()
        }
    }

    pub fn with(&self, hash: HashAlgorithm) -> Self {
        Self {
            hash,
            ..self.clone()
        }
    }

    /// As a signature hashes it.
    pub fn framed(&self) -> Vec<u8> {
        [&[0x99], &with_len(&self.public)[..]].concat()
    }

    /// After the key's version, as a subpacket has it.
    pub fn fingerprint(&self) -> Vec<u8> {
        [vec![4], HashAlgorithm::Sha1.digest(&self.framed()).unwrap()].concat()
    }

    pub fn secret_packet(&self, tag: u8) -> Vec<u8> {
        let scalar = mpi(&self.secret.to_bytes());
        let sum: u16 = scalar.iter().map(|&byte| u16::from(byte)).sum();
        packet(
            tag,
            &[&self.public, &[0][..], &scalar, &sum.to_be_bytes()].concat(),
        )
    }

    /// The start of the digest, then r and s.
    fn values(&self, hashed: &[u8]) -> Vec<u8> {
        let digest = self.hash.digest(hashed).unwrap();
        let raw = self.secret.sign_digest(&digest).unwrap().to_raw();
        let (r, s) = raw.split_at(raw.len() / 2);
        [&digest[..2], &mpi(r), &mpi(s)].concat()
    }

    pub fn sign(&self, kind: u8, fields: &[u8], data: &[u8]) -> Vec<u8> {
        let mut all = [&field(2, &self.date.to_be_bytes()), fields].concat();
        if self.names_itself {
            all.extend(field(33, &self.fingerprint()));
        }
        let head = [&[4, kind, ECDSA, self.hash.into()], &with_len(&all)[..]].concat();
        let len = u32::try_from(head.len()).unwrap().to_be_bytes();
        let values = self.values(&[data, &head, &[4, 0xff], &len].concat());
        packet(2, &[&head, &[0, 0][..], &values].concat())
    }

    pub fn sign_version_3(&self, kind: u8, data: &[u8]) -> Vec<u8> {
        let hashed = [&[kind], &self.date.to_be_bytes()[..]].concat();
        let (id, values) = (
            &self.fingerprint()[13..],
            self.values(&[data, &hashed].concat()),
        );
        packet(
            2,
            &[
                &[3, 5],
                &hashed[..],
                id,
                &[ECDSA, self.hash.into()],
                &values,
            ]
            .concat(),
        )
    }

    pub fn one_pass(&self) -> Vec<u8> {
        let head = [3, 0, self.hash.into(), ECDSA];
        packet(4, &[&head, &self.fingerprint()[13..], &[1]].concat())
    }

    /// A user ID with its self-signature.
    pub fn user(&self, id: &[u8], fields: &[u8]) -> Vec<u8> {
        let len = u32::try_from(id.len()).unwrap().to_be_bytes();
        let signed = [&self.framed(), &[0xb4][..], &len, id].concat();
        [packet(13, id), self.sign(0x13, fields, &signed)].concat()
    }

    /// The secret key with one user ID. It serves as a certificate too.
    pub fn whole(&self) -> Vec<u8> {
        [self.secret_packet(5), self.user(b"Meter", CAN_SIGN)].concat()
    }

    /// A secret subkey with its binding.
    pub fn bind(&self, subkey: &Self, fields: &[u8]) -> Vec<u8> {
        let signed = [self.framed(), subkey.framed()].concat();
        [subkey.secret_packet(7), self.sign(0x18, fields, &signed)].concat()
    }

    pub fn revocation(&self) -> Vec<u8> {
        self.sign(0x20, &[], &self.framed())
    }

    /// This ECDH key on a NIST curve, for the `pgp` crate's own encryption.
    pub fn as_subkey(&self) -> PublicSubkey {
        match PacketParser::new(&packet(14, &self.public)[..]).next() {
            Some(Ok(Packet::PublicSubkey(subkey))) => subkey,
            other => panic!("{other:?}"),
        }
    }

    /// The session key packet for `SESSION_KEY`.
    pub fn wrapped(&self) -> Vec<u8> {
        let (key, subkey) = (SESSION_KEY.to_vec().into(), self.as_subkey());
        let wrapped = PublicKeyEncryptedSessionKey::from_session_key_v3(
            thread_rng(),
            &key,
            AES128,
            &subkey,
            false,
        );
        packet(1, &wrapped.unwrap().to_bytes().unwrap())
    }

    /// The session key packet, and the encrypted packet.
    pub fn seal(&self, packets: &[u8]) -> [Vec<u8>; 2] {
        let data =
            SymEncryptedProtectedData::encrypt_seipdv1(thread_rng(), AES128, SESSION_KEY, packets);
        [
            self.wrapped(),
            packet(18, &data.unwrap().to_bytes().unwrap()),
        ]
    }
}
