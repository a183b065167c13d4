//! The public operations that handle a secret.

use secant::{Curve, Error, PublicKey, SecretBytes, SecretKey, SharedSecret, Signature};
use secant_math::audit::Leak;

use crate::bytes::{DIGEST, Written, written};
use crate::schemes::{Peer, Scheme};
use crate::secret::Secret;
use crate::seen;
#[cfg(feature = "std")]
use crate::whole::Whole;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    Generate,
    SignHedged,
    SignDeterministic,
    /// The secret is the nonce too: hashed nonces are never extreme.
    SignWithNonce,
    Derive,
    DeriveCofactor,
    /// With tables, batches of any size go through columns.
    #[cfg(feature = "std")]
    Batch(Batched),
    Scheme(Scheme),
    #[cfg(feature = "std")]
    Whole(Whole),
}

#[cfg(feature = "std")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Batched {
    /// Its scalar is extreme when the secret is, as the nonces of a batch never are.
    Generate,
    Sign,
    Derive,
}

/// What an operation returns.
pub enum Output {
    Pair(SecretBytes, PublicKey),
    Shared(SharedSecret),
    Written(Written),
}

/// Which batches are checked on a curve.
#[derive(Clone, Copy, PartialEq)]
pub enum Batches {
    None,
    /// Derivation, which uses every loop of the field.
    Loops,
    All,
}

/// A curve, and a peer's key on it.
pub struct Setting {
    pub name: String,
    pub curve: Curve,
    pub batches: Batches,
    pub schemes: Vec<Operation>,
    peer: Peer,
}

impl Setting {
    pub fn new(name: &str, curve: Curve) -> Result<Self, Error> {
        Ok(Self {
            name: name.into(),
            batches: Batches::None,
            schemes: vec![Operation::Scheme(Scheme::Arithmetic)],
            peer: Peer::new(&curve)?,
            curve,
        })
    }

    /// Every operation runs once. Tables change only the two multiplications, and each planted
    /// leak is looked for in the recodings of both.
    pub fn operations_to_check(&self, planted: Option<Leak>, tables: bool) -> Vec<Operation> {
        let alone = match (planted, tables) {
            (None, true) => self.operations().collect(),
            (None, false) => vec![Operation::SignWithNonce, Operation::Derive],
            (Some(_), true) => vec![Operation::SignHedged],
            (Some(_), false) => vec![Operation::Derive],
        };
        match tables {
            true => [alone, self.batches(), self.schemes.clone()].concat(),
            false => alone,
        }
    }

    /// The whole jobs that have one trace for every secret.
    #[cfg(feature = "std")]
    pub fn jobs_to_trace(&self) -> impl Iterator<Item = Operation> {
        let all = Whole::all_on(&self.curve).into_iter();
        #[cfg(feature = "openpgp")]
        let all = all.chain(crate::openpgp::Job::all_on(&self.curve).map(Whole::OpenPgp));
        all.filter(|&each| each != Whole::Untraceable)
            .map(Operation::Whole)
    }

    #[cfg(feature = "std")]
    pub fn operations_to_scan(&self, tables: bool) -> impl Iterator<Item = Operation> {
        // Stretching passphrases is slow, and the same on every back end.
        let is_portable = secant::Backend::active() == Ok(secant::Backend::Portable);
        let jobs = Whole::all_on(&self.curve).into_iter();
        let jobs = jobs.filter(move |&job| tables && (is_portable || job != Whole::Untraceable));
        let operations = self.operations_to_check(None, tables).into_iter();
        operations.chain(jobs.map(Operation::Whole))
    }

    pub fn batches(&self) -> Vec<Operation> {
        match self.batches {
            #[cfg(feature = "std")]
            Batches::All => [Batched::Generate, Batched::Sign, Batched::Derive]
                .map(Operation::Batch)
                .into(),
            #[cfg(feature = "std")]
            Batches::Loops => vec![Operation::Batch(Batched::Derive)],
            _ => Vec::new(),
        }
    }

    pub fn describe(&self, operation: Operation, tables: bool) -> String {
        let way = if tables { "with" } else { "without" };
        format!("{operation:?} on {} {way} tables", self.name)
    }

    fn operations(&self) -> impl Iterator<Item = Operation> {
        use Operation::*;
        let cofactor = (self.curve.cofactor() > 1).then_some(DeriveCofactor);
        [
            Generate,
            SignHedged,
            SignDeterministic,
            SignWithNonce,
            Derive,
        ]
        .into_iter()
        .chain(cofactor)
    }

    /// Starts from bytes, so that reading and writing a raw key are covered as well.
    pub fn run(&self, operation: Operation, secret: &mut Secret) -> Result<Output, Error> {
        let curve = &self.curve;
        let key = match operation {
            Operation::Generate => seen!(SecretKey::generate_with_rng(curve.clone(), secret))?,
            _ => seen!(SecretKey::from_bytes(curve.clone(), secret.scalar(curve)))?,
        };
        let (peer, hash) = (&self.peer.key, curve.default_hash());
        Ok(match operation {
            Operation::Generate => {
                Output::Pair(seen!(key.to_bytes()), seen!(public key.public_key()))
            }
            Operation::SignHedged => {
                signed(seen!(public key.sign_digest_with_rng(&DIGEST, secret))?)
            }
            Operation::SignDeterministic => {
                signed(seen!(public key.sign_digest_deterministic(&DIGEST, hash)))
            }
            Operation::SignWithNonce => signed(seen!(
                public key.sign_digest_with_nonce(&DIGEST, secret.scalar(curve))
            )?),
            Operation::Derive => Output::Shared(seen!(key.derive(peer))?),
            Operation::DeriveCofactor => Output::Shared(seen!(key.derive_cofactor(peer))?),
            #[cfg(feature = "std")]
            Operation::Batch(batched) => self.run_batch(batched, &key, secret)?,
            Operation::Scheme(scheme) => Output::Written(self.peer.run(scheme, &key, secret)?),
            #[cfg(feature = "std")]
            Operation::Whole(job) => Output::Written(self.peer.enrolment.run(job, &key, secret)?),
        })
    }

    /// The output is that of the last item.
    #[cfg(feature = "std")]
    fn run_batch(
        &self,
        batched: Batched,
        key: &SecretKey,
        secret: &mut Secret,
    ) -> Result<Output, Error> {
        use secant::batch;
        Ok(match batched {
            Batched::Generate => {
                let (key, public) =
                    seen!(batch::keygen_with_rng(&self.curve, 1, secret))?.remove(0);
                Output::Pair(key.to_bytes(), public)
            }
            Batched::Sign => {
                let items = [(key, &DIGEST[..]); 2];
                let mut signatures = seen!(batch::sign_digests_with_rng(items, secret))?;
                signed(seen!(public signatures.remove(1)))
            }
            Batched::Derive => {
                Output::Shared(seen!(batch::derive_cofactor([(key, &self.peer.key); 2])).remove(1)?)
            }
        })
    }
}

/// The encodings branch on r and s, so this shows that all of a signature has been made public.
fn signed(signature: Signature) -> Output {
    Output::Written(written(&[&signature.to_der(), signature.hint().as_slice()]))
}

impl Output {
    pub fn to_vec(&self) -> Vec<u8> {
        match self {
            Self::Pair(secret, public) => [&secret[..], &public.to_sec1(false)].concat(),
            Self::Shared(shared) => shared.as_bytes().to_vec(),
            Self::Written(bytes) => bytes.to_vec(),
        }
    }
}
