//! The inputs that every contender gets, and the answers that it must give.

use secant::{Curve, SecretKey, Signature};

use crate::Result;

/// Timing rotates over this many cases, so that no branch predictor learns them.
pub const TIMED_CASES: usize = 1024;
/// Cases after the timed ones whose signatures are wrong, to show that a verifier can refuse.
const FORGED_CASES: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Op {
    /// A key pair. Output: the secret, then the uncompressed point.
    Keygen,
    /// Default signing of a digest, the nonce included. Output: r, then s.
    Sign,
    /// With a decoded key that has no table. Output: one byte, 1 or 0.
    Verify,
    /// From the peer's encoded point, validation included. Output: the shared x.
    Derive,
    /// Verification with the hint, and with R as in ECDSA*.
    VerifyHinted,
    VerifyStar,
    /// Verification under one key whose table was built beforehand.
    VerifyPrepared,
    /// All the timed cases in one call, each with its own key.
    BatchSign,
    BatchVerify,
    BatchVerifyHinted,
    BatchDerive,
}

impl Op {
    pub const PLAIN: [Op; 4] = [Op::Keygen, Op::Sign, Op::Verify, Op::Derive];
    pub const ACCELERATED: [Op; 7] = [
        Op::VerifyHinted,
        Op::VerifyStar,
        Op::VerifyPrepared,
        Op::BatchSign,
        Op::BatchVerify,
        Op::BatchVerifyHinted,
        Op::BatchDerive,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Op::Keygen => "keygen",
            Op::Sign => "sign",
            Op::Verify => "verify",
            Op::Derive => "derive",
            Op::VerifyHinted => "verify-hinted",
            Op::VerifyStar => "verify-star",
            Op::VerifyPrepared => "verify-prepared",
            Op::BatchSign => "batch-sign",
            Op::BatchVerify => "batch-verify",
            Op::BatchVerifyHinted => "batch-verify-hinted",
            Op::BatchDerive => "batch-derive",
        }
    }

    /// The plain operation that gives the same results.
    pub fn alone(self) -> Op {
        match self {
            Op::Keygen => Op::Keygen,
            Op::Sign | Op::BatchSign => Op::Sign,
            Op::Derive | Op::BatchDerive => Op::Derive,
            _ => Op::Verify,
        }
    }

    pub fn is_batch(self) -> bool {
        self.name().starts_with("batch")
    }
}

/// One key with its inputs. Integers are big-endian and padded; points are uncompressed.
pub struct Case {
    pub secret: Vec<u8>,
    pub public: Vec<u8>,
    pub peer: Vec<u8>,
    pub message: [u8; 32],
    /// SHA-256 of `message`.
    pub digest: [u8; 32],
    pub signature: Vec<u8>,
    pub hint: Option<u8>,
    key: SecretKey,
    shared: Vec<u8>,
}

pub struct Workload {
    pub name: &'static str,
    pub curve: Curve,
    pub cases: Vec<Case>,
}

impl Workload {
    /// Secant makes the cases. Each peer's agreement with them then checks both sides.
    pub fn new(name: &'static str) -> Result<Self> {
        let curve = crate::curves::find(name)?;
        let mut cases = Vec::new();
        for index in 0..TIMED_CASES + FORGED_CASES {
            let key = SecretKey::generate(curve.clone())?;
            let peer = SecretKey::generate(curve.clone())?;
            let message = openssl::sha::sha256(&index.to_le_bytes());
            let digest = openssl::sha::sha256(&message);
            let signed = if index < TIMED_CASES { digest } else { message };
            let signature = key.sign_digest(&signed)?;
            cases.push(Case {
                secret: key.to_bytes().to_vec(),
                public: key.public_key().to_sec1(false).to_vec(),
                peer: peer.public_key().to_sec1(false).to_vec(),
                message,
                digest,
                signature: signature.to_raw().to_vec(),
                hint: signature.hint(),
                shared: key.derive(&peer.public_key())?.as_bytes().to_vec(),
                key,
            });
        }
        Ok(Self { name, curve, cases })
    }

    /// The length of a secret, of r and of s.
    pub fn scalar_len(&self) -> usize {
        self.cases[0].secret.len()
    }

    /// Converts every case to a contender's own types, outside the timing.
    pub fn prepare<T>(&self, convert: impl FnMut(&Case) -> Result<T>) -> Result<Vec<T>> {
        self.cases.iter().map(convert).collect()
    }

    pub fn is_right(&self, op: Op, index: usize, output: &[u8]) -> bool {
        let case = &self.cases[index];
        match op.alone() {
            Op::Keygen => {
                output
                    .split_at_checked(self.scalar_len())
                    .is_some_and(|(secret, public)| {
                        SecretKey::from_bytes(self.curve.clone(), secret)
                            .is_ok_and(|key| key.public_key().to_sec1(false)[..] == *public)
                    })
            }
            Op::Sign => Signature::from_raw(self.curve.clone(), output)
                .and_then(|signature| {
                    case.key
                        .public_key()
                        .verify_digest(&case.digest, &signature)
                })
                .is_ok(),
            Op::Derive => output == case.shared,
            _ => output == [u8::from(index < TIMED_CASES)],
        }
    }
}
