//! OpenSSL's RSA and DSA, at the strength of a curve (NIST SP 800-57 part 1, table 2).

use openssl::dsa::Dsa;
use openssl::md::Md;
use openssl::pkey::{Id, PKey, Private};
use openssl::pkey_ctx::PkeyCtx;
use openssl::rsa::Rsa;

use super::{Contender, Role};
use crate::Result;
use crate::runner::{Boxed, local, verdict};
use crate::workload::{Op, Workload};

/// Signing for RSA-7680 takes tens of milliseconds, so verification rotates over fewer cases.
const SIGNATURES: usize = 16;

pub struct FiniteField<'a> {
    workload: &'a Workload,
    key: PKey<Private>,
}

impl<'a> FiniteField<'a> {
    /// FIPS 186-4 has no DSA above 3,072 bits.
    pub fn all(workload: &'a Workload) -> Result<Vec<Self>> {
        let bits = match workload.name {
            "secp160r1" => 1024,
            "P-224" => 2048,
            "P-256" | "K-283" => 3072,
            "P-384" => 7680,
            _ => return Ok(Vec::new()),
        };
        let mut keys = vec![PKey::from_rsa(Rsa::generate(bits)?)?];
        if bits <= 3072 {
            keys.push(PKey::from_dsa(Dsa::generate(bits)?)?);
        }
        Ok(keys.into_iter().map(|key| Self { workload, key }).collect())
    }

    fn context(&self, op: Op) -> Result<PkeyCtx<Private>> {
        let mut context = PkeyCtx::new(&self.key)?;
        match op {
            Op::Sign => context.sign_init()?,
            _ => context.verify_init()?,
        }
        context.set_signature_md(Md::sha256())?;
        Ok(context)
    }
}

impl Contender for FiniteField<'_> {
    fn name(&self) -> String {
        let scheme = if self.key.id() == Id::RSA {
            "RSA"
        } else {
            "DSA"
        };
        format!("{scheme}-{}", self.key.bits())
    }

    fn role(&self) -> Role {
        Role::Aside
    }

    fn offers(&self, op: Op) -> bool {
        matches!(op, Op::Sign | Op::Verify)
    }

    fn note(&self) -> Option<&'static str> {
        Some(match self.key.id() {
            Id::RSA => "OpenSSL's, as strong as the curve: one key, e = 65537, PKCS #1 v1.5.",
            _ => "OpenSSL's, as strong as the curve: one key.",
        })
    }

    fn runner(&self, op: Op) -> Result<Boxed<'_>> {
        let digest = |index: usize| &self.workload.cases[index % SIGNATURES].digest;
        let (mut signer, mut verifier) = (self.context(Op::Sign)?, self.context(Op::Verify)?);
        let mut sign = move |index| -> Result<Vec<u8>> {
            let mut signature = Vec::new();
            signer.sign_to_vec(digest(index), &mut signature)?;
            Ok(signature)
        };
        let signatures = (0..SIGNATURES).map(&mut sign).collect::<Result<Vec<_>>>()?;
        let mut holds = move |index, signed: usize| {
            (verifier.verify(digest(index), &signatures[signed % SIGNATURES])).unwrap_or(false)
        };
        if !holds(0, 0) || holds(0, 1) {
            return Err(format!("{} fails its own check", self.name()).into());
        }
        Ok(match op {
            Op::Sign => local(sign, Ok),
            _ => local(move |index| Ok(holds(index, index)), verdict),
        })
    }
}
