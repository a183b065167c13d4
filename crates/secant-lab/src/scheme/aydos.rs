//! The protocol of Aydos, Yanık and Koç (figures 2 to 4), as printed.
//!
//! **It authenticates neither side.** A receiver takes the hash e from the certificate and never
//! ties it to the key that it was sent. This exists to count the paper's bits.

use std::cell::Cell;

use des::{
    Des,
    cipher::{BlockCipherEncrypt, KeyInit},
};
use num_bigint::BigUint;
use secant::Hash;

use super::ecdsa::{Ecdsa, Key, Signature, Verification};
use crate::{
    Error, Result,
    curve::{Coordinates, Curve, Point},
    error::refuse,
    integer::{Seeded, bit_len, digest_to_scalar, power_of_two, to_bytes},
    log::step,
    multiply::Method,
};

/// The bits in an identity, an expiry, a nonce and the traffic key.
const SHORT_BITS: usize = 64;
const HASH_BITS: usize = 160;
const EXPIRY: u64 = 2_000_000_000;

/// A random curve for each key size of figures 5 and 6.
pub const CURVES: [(usize, &str); 5] = [
    (160, "brainpoolP160r1"),
    (176, "random-176"),
    (192, "brainpoolP192r1"),
    (208, "random-208"),
    (256, "brainpoolP256r1"),
];

/// Fields packed with no padding.
#[derive(Clone, Default)]
pub struct Bits {
    value: BigUint,
    /// The length in bits.
    pub len: usize,
}

impl Bits {
    /// These bits, and then `value` in `len` more.
    #[must_use]
    pub fn and(self, value: &BigUint, len: usize) -> Self {
        assert!(bit_len(value) <= len);
        Self {
            value: (self.value << len) | value,
            len: self.len + len,
        }
    }

    /// Removes the first `len` bits.
    fn take(&mut self, len: usize) -> BigUint {
        self.len -= len;
        let first = &self.value >> self.len;
        self.value %= power_of_two(self.len);
        first
    }

    /// SHA-1 of the bits.
    pub fn hash(&self) -> BigUint {
        BigUint::from_bytes_be(&Hash::Sha1.digest(&to_bytes(&self.value, self.len.div_ceil(8))))
    }

    /// Encrypts or decrypts with DES under the lowest 64 bits of `key`. The paper names no mode and
    /// counts no padding, so this is counter mode, with a counter for each `direction`.
    #[must_use]
    pub fn cipher(&self, key: &BigUint, direction: u32) -> Self {
        let cipher = Des::new(
            &key.iter_u64_digits()
                .next()
                .unwrap_or(0)
                .to_be_bytes()
                .into(),
        );
        let mut stream = Vec::new();
        for counter in 0..self.len.div_ceil(64) as u64 {
            let mut block = ((u64::from(direction) << 32) | counter)
                .to_be_bytes()
                .into();
            cipher.encrypt_block(&mut block);
            stream.extend_from_slice(&block);
        }
        let mask = BigUint::from_bytes_be(&stream) >> (8 * stream.len() - self.len);
        Self {
            value: mask ^ &self.value,
            len: self.len,
        }
    }
}

/// What the authority returns: the hash e, its signature, and the expiry t.
#[derive(Clone)]
pub struct Certificate {
    hash: BigUint,
    signature: Signature,
    expiry: BigUint,
}

/// What a user or a server stores.
#[allow(missing_docs)]
pub struct Party {
    pub key: Key,
    pub certificate: Certificate,
    identity: BigUint,
    authority: Point,
}

/// The costly calls that one side makes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Calls {
    pub multiplications: usize,
    pub verifications: usize,
    pub ciphers: usize,
    pub hashes: usize,
}

/// What a run exchanged and agreed.
pub struct Transcript {
    /// The bits in each message.
    pub messages: [usize; 4],
    /// The user's calls.
    pub calls: Calls,
    /// The traffic key, as the user and as the server have it.
    pub traffic_keys: [BigUint; 2],
}

/// The authority and the algorithms: Montgomery residues and modified Jacobian coordinates.
pub struct Protocol<'a> {
    /// The signatures. The paper names no multiplication method, so this is the binary one.
    pub ecdsa: Ecdsa<'a>,
    authority: Key,
    /// The bits in a coordinate, and in each half of a signature.
    k: usize,
    calls: Cell<Calls>,
}

impl<'a> Protocol<'a> {
    /// A new authority on a prime curve.
    pub fn new(curve: &'a Curve, seeded: &mut Seeded) -> Result<Self> {
        let system = curve.system(Coordinates::ModifiedJacobian)?;
        let ecdsa = Ecdsa::new(system, Method::Binary, Verification::Apart(Method::Binary))?;
        let authority = curve.aside(|| ecdsa.generate(seeded));
        let k = curve.product.field_bits().max(bit_len(&curve.n));
        Ok(Self {
            ecdsa,
            authority,
            k,
            calls: Cell::default(),
        })
    }

    fn coordinates(&self, point: &Point) -> Result<[BigUint; 2]> {
        self.ecdsa
            .curve()
            .plain(point)
            .ok_or(Error("a key is the point at infinity".into()))
    }

    fn message_of(&self, hash: &BigUint) -> BigUint {
        digest_to_scalar(&to_bytes(hash, HASH_BITS / 8), &self.ecdsa.curve().n)
    }

    /// Figures 2 and 3: the authority signs e = H(Q.x, I, t).
    pub fn enrol(&self, seeded: &mut Seeded) -> Result<Party> {
        let curve = self.ecdsa.curve();
        let (key, identity, expiry) = (
            self.ecdsa.generate(seeded),
            seeded.bits(SHORT_BITS),
            EXPIRY.into(),
        );
        let [x, _] = self.coordinates(&key.public)?;
        let hash = Bits::default()
            .and(&x, self.k)
            .and(&identity, SHORT_BITS)
            .and(&expiry, SHORT_BITS)
            .hash();
        if curve.is_narrated() {
            step!(
                curve.log,
                "  Q = d·G for d = {}; I = {identity:#x}; t = {expiry}",
                key.secret
            );
            step!(
                curve.log,
                "  the authority signs e = H(Q.x, I, t) = {hash:#x}"
            );
        }
        let signature = self
            .ecdsa
            .sign(&self.authority.secret, &self.message_of(&hash), seeded)
            .to_plain(curve);
        let certificate = Certificate {
            hash,
            signature,
            expiry,
        };
        Ok(Party {
            key,
            certificate,
            identity,
            authority: self.authority.public,
        })
    }

    /// Everything that a party stores. The paper's total has both points uncompressed.
    pub fn storage(&self, party: &Party) -> Result<Bits> {
        let mut stored = self
            .encode(&party.certificate)
            .and(&party.identity, SHORT_BITS)
            .and(&party.key.secret, self.k);
        for point in [&party.key.public, &party.authority] {
            let [x, y] = self.coordinates(point)?;
            stored = stored.and(&x, self.k).and(&y, self.k);
        }
        Ok(stored)
    }

    /// The bits in a public key, a hash, a signature, and an expiry or a nonce.
    pub fn field_lengths(&self, party: &Party) -> Result<[usize; 4]> {
        let signature = self.encode(&party.certificate).len - HASH_BITS - SHORT_BITS;
        Ok([
            self.compressed(&party.key.public)?.len,
            HASH_BITS,
            signature,
            SHORT_BITS,
        ])
    }

    fn compressed(&self, point: &Point) -> Result<Bits> {
        let [x, y] = self.coordinates(point)?;
        Ok(Bits::default().and(&x, self.k).and(&(y % 2u32), 1))
    }

    fn encode(
        &self,
        Certificate {
            hash,
            signature,
            expiry,
        }: &Certificate,
    ) -> Bits {
        let bits = Bits::default().and(hash, HASH_BITS);
        bits.and(&signature.r, self.k)
            .and(&signature.s, self.k)
            .and(expiry, SHORT_BITS)
    }

    fn call(&self, count: impl FnOnce(&mut Calls)) {
        let mut calls = self.calls.get();
        count(&mut calls);
        self.calls.set(calls);
    }

    /// K, from the key at the head of a message.
    fn agree(&self, own: &Party, message: &mut Bits) -> Result<BigUint> {
        let (x, bit) = (message.take(self.k), message.take(1).bit(0));
        let peer = self
            .ecdsa
            .curve()
            .decompress(&x, bit)
            .ok_or(Error("a key is not on the curve".into()))?;
        self.call(|calls| calls.multiplications += 1);
        let [shared, _] = self.coordinates(&self.ecdsa.multiply(&own.key.secret, &peer)?)?;
        Ok(shared)
    }

    fn cipher(&self, bits: &Bits, shared: &BigUint, direction: u32) -> Bits {
        self.call(|calls| calls.ciphers += 1);
        bits.cipher(shared, direction)
    }

    /// Checks the certificate and the nonce at the head of a decrypted message.
    fn accept(&self, own: &Party, message: &mut Bits, nonce: &BigUint) -> Result {
        let [hash, r, s, _expiry, echo] =
            [HASH_BITS, self.k, self.k, SHORT_BITS, SHORT_BITS].map(|len| message.take(len));
        if echo != *nonce {
            refuse!("the nonce did not come back");
        }
        self.call(|calls| calls.verifications += 1);
        match self
            .ecdsa
            .verify(&own.authority, &self.message_of(&hash), &Signature { r, s })
        {
            Some(_) => Ok(()),
            None => refuse!("the certificate's signature is invalid"),
        }
    }

    fn traffic_key(&self, shared: &BigUint, [g_s, g_u]: [&BigUint; 2]) -> BigUint {
        self.call(|calls| calls.hashes += 1);
        Bits::default()
            .and(shared, self.k)
            .and(g_s, SHORT_BITS)
            .and(g_u, SHORT_BITS)
            .hash()
            >> (HASH_BITS - SHORT_BITS)
    }

    /// Does the server's share of a run, which is neither counted nor described.
    fn at_server<T>(&self, work: impl FnOnce() -> T) -> T {
        let calls = self.calls.get();
        let result = self.ecdsa.curve().aside(work);
        self.calls.set(calls);
        result
    }

    /// Figure 4. The two sides do the same work, so each takes half of the time.
    pub fn run(&self, user: &Party, server: &Party, seeded: &mut Seeded) -> Result<Transcript> {
        let log = &self.ecdsa.curve().log;
        self.calls.take();
        let (g_u, g_s) = (seeded.bits(SHORT_BITS), seeded.bits(SHORT_BITS));

        let first = self.compressed(&server.key.public)?;
        step!(log, "1. server → user, {} bits: Q_s", first.len);
        let at_user = self.agree(user, &mut first.clone())?;

        let second = self.compressed(&user.key.public)?.and(&g_u, SHORT_BITS);
        step!(
            log,
            "2. user → server, {} bits: Q_u, g_u. Both now have K = {at_user:#x}",
            second.len
        );
        let (at_server, heard_g_u, third) = self.at_server(|| {
            let mut second = second.clone();
            let (shared, g_u) = (self.agree(server, &mut second)?, second.take(SHORT_BITS));
            let plain = self
                .encode(&server.certificate)
                .and(&g_u, SHORT_BITS)
                .and(&g_s, SHORT_BITS);
            let third = self.cipher(&plain, &shared, 0);
            Result::Ok((shared, g_u, third))
        })?;

        step!(
            log,
            "3. server → user, {} bits: E(K; e_s, (r_s, s_s), t_s, g_u, g_s)",
            third.len
        );
        let mut opened = self.cipher(&third, &at_user, 0);
        self.accept(user, &mut opened, &g_u)?;
        let heard_g_s = opened.take(SHORT_BITS);

        let fourth = self.cipher(
            &self.encode(&user.certificate).and(&heard_g_s, SHORT_BITS),
            &at_user,
            1,
        );
        step!(
            log,
            "4. user → server, {} bits: E(K; e_u, (r_u, s_u), t_u, g_s)",
            fourth.len
        );
        let server_key = self.at_server(|| {
            self.accept(server, &mut self.cipher(&fourth, &at_server, 1), &g_s)?;
            Result::Ok(self.traffic_key(&at_server, [&g_s, &heard_g_u]))
        })?;
        Ok(Transcript {
            traffic_keys: [self.traffic_key(&at_user, [&heard_g_s, &g_u]), server_key],
            messages: [first, second, third, fourth].map(|message| message.len),
            calls: self.calls.get(),
        })
    }

    /// Whether a run succeeds for a user whose key the authority has never seen, with a certificate
    /// that was issued to another.
    pub fn accepts_a_borrowed_certificate(&self, seeded: &mut Seeded) -> Result<bool> {
        let (owner, server) = (self.enrol(seeded)?, self.enrol(seeded)?);
        let stranger = Party {
            key: self.ecdsa.generate(seeded),
            ..owner
        };
        Ok(self.run(&stranger, &server, seeded).is_ok())
    }
}
