//! Which signatures on data count, and the line that reports each.

use std::{cell::OnceCell, io::Read};

use pgp::{
    crypto::{hash::HashAlgorithm, public_key::PublicKeyAlgorithm},
    errors::Error,
    packet::{Signature, SignatureType},
    types::{
        Fingerprint, KeyDetails, KeyId, KeyVersion, PublicParams, SignatureBytes, Timestamp,
        VerifyingKey,
    },
};

use crate::{
    certificate::{Certificate, Usage},
    failure::{Code, Failure, Result},
    files::unreadable_input,
    key::{Key, key_details},
    signature::{self, created, expiry},
    time::{self, Bound},
};

/// Each costs a pass over the data.
pub const MAX_SIGNATURES: usize = 64;
/// A signature that names no key is refused once for each key.
const MAX_REFUSALS_SHOWN: usize = 8;

pub struct Verifier<'a> {
    pub certificates: &'a [Certificate],
    pub not_before: Bound,
    pub not_after: Bound,
    /// For signatures inside a message, the primary key of the certificate that opened it.
    pub reader: Option<Fingerprint>,
}

#[derive(Default)]
pub struct Verdicts {
    /// One line for each good signature.
    pub lines: String,
    pub has_binary: bool,
    refusals: Vec<String>,
}

/// Stands in for a key, to learn the digest that the `pgp` crate asks it to verify. However many
/// keys may have made a signature, the data is then hashed once.
#[derive(Debug)]
pub struct Digester<'a> {
    key: &'a Key,
    signature: &'a Signature,
    digest: OnceCell<Vec<u8>>,
}

impl Verifier<'_> {
    /// `feed` gives the data to a digester, at most once for each signature.
    pub fn judge(
        &self,
        signatures: &[Signature],
        mut feed: impl FnMut(&Digester) -> Result,
    ) -> Result<Verdicts> {
        let mut verdicts = Verdicts::default();
        for signature in signatures {
            let issuers: Vec<_> = self.issuers_of(signature).collect();
            let Some(&(_, key)) = issuers.first() else {
                continue;
            };
            let digester = Digester {
                key,
                signature,
                digest: OnceCell::new(),
            };
            feed(&digester)?;
            for (certificate, key) in issuers {
                match self.require_good(certificate, key, &digester) {
                    Ok(()) => verdicts.accept(certificate, key, signature),
                    Err(failure) => verdicts.refusals.push(failure.message),
                }
            }
        }
        Ok(verdicts)
    }

    /// The keys that a signature says it may be from.
    pub fn issuers_of(&self, signature: &Signature) -> impl Iterator<Item = (&Certificate, &Key)> {
        let named = signature::issuers(signature);
        let keys = self
            .certificates
            .iter()
            .flat_map(|certificate| certificate.keys().map(move |key| (certificate, key)));
        keys.filter(move |(_, key)| {
            let id = signature::id(&key.legacy_key_id());
            named.is_empty() || named.binary_search(&id).is_ok()
        })
    }

    fn require_good(&self, certificate: &Certificate, key: &Key, digester: &Digester) -> Result {
        let signature = digester.signature;
        let (made, now) = (created(signature), time::now());
        let judged_at = self.not_after.0.map_or(now, |bound| bound.min(now));
        let allowed = self.not_before.0.unwrap_or(0)..=self.not_after.0.unwrap_or(u64::MAX);
        let cause = if let Some(flaw) = signature::flaw(signature, key.point()?.curve()) {
            flaw.to_owned()
        } else if !digester.is_signed_by(key) {
            "does not match the data".to_owned()
        } else if !signature::is_meant_for(signature, self.reader.as_ref()) {
            "was made for a message to someone else".to_owned()
        } else if made < time::seconds(key.created_at()) {
            "is older than the key".to_owned()
        } else if !allowed.contains(&made) {
            format!("is dated {}, outside the times allowed", time::show(made))
        } else if let Some(end) = expiry(signature).filter(|&end| end <= judged_at) {
            format!("expired on {}", time::show(end))
        } else {
            return certificate.require_usable(key, Usage::Signing, judged_at.max(made));
        };
        Err(Failure::new(Code::NoSignature, format!("its signature {cause}")).about(key))
    }
}

impl Digester<'_> {
    /// A signature that is not of data, or plainly not of this data, leaves no digest.
    pub fn read(&self, data: impl Read) -> Result {
        match self.signature.verify(self, data) {
            Err(Error::IO { source, .. }) => Err(unreadable_input(source)),
            _ => Ok(()),
        }
    }

    fn is_signed_by(&self, key: &Key) -> bool {
        let (hash, value) = (self.signature.hash_alg(), self.signature.signature());
        match (hash, self.digest.get(), value) {
            (Some(hash), Some(digest), Some(value)) => key.verify(hash, digest, value).is_ok(),
            _ => false,
        }
    }
}

key_details!(Digester<'_>, key);

impl VerifyingKey for Digester<'_> {
    fn verify(
        &self,
        _: HashAlgorithm,
        digest: &[u8],
        _: &SignatureBytes,
    ) -> pgp::errors::Result<()> {
        self.digest.get_or_init(|| digest.to_vec());
        Ok(())
    }
}

impl Verdicts {
    fn accept(&mut self, certificate: &Certificate, key: &Key, signature: &Signature) {
        let is_text = signature.typ() == Some(SignatureType::Text);
        self.has_binary |= !is_text;
        self.lines += &format!(
            "{} {:X} {:X} mode:{}\n",
            time::show(created(signature)),
            key.fingerprint(),
            certificate.primary.fingerprint(),
            if is_text { "text" } else { "binary" },
        );
    }

    pub fn require_one(&self) -> Result {
        if !self.lines.is_empty() {
            return Ok(());
        }
        let causes = match &self.refusals[..] {
            [] => "there is none by the certificates given".to_owned(),
            refusals => refusals[..refusals.len().min(MAX_REFUSALS_SHOWN)].join("; "),
        };
        Err(Failure::new(Code::NoSignature, causes).about("no acceptable signature"))
    }
}
