//! Which signatures on data count, and the line that reports each.

use pgp::{
    packet::{Signature, SignatureType},
    types::KeyDetails,
};

use crate::{
    certificate::{Certificate, Usage, created, expiry, is_acceptable},
    failure::{Code, Failure, Result},
    key::Key,
    time::{self, Bound},
};

/// Each costs a pass over the data.
pub const MAX_SIGNATURES: usize = 64;

pub struct Verifier<'a> {
    pub certificates: &'a [Certificate],
    pub not_before: Bound,
    pub not_after: Bound,
}

#[derive(Default)]
pub struct Verdicts {
    /// One line for each good signature.
    pub lines: String,
    pub has_binary: bool,
    refusals: Vec<String>,
}

impl Verifier<'_> {
    /// `matches` tells whether a key made the signature at an index, over the data.
    pub fn judge<'a>(
        &self,
        signatures: impl IntoIterator<Item = &'a Signature>,
        mut matches: impl FnMut(usize, &Key) -> Result<bool>,
    ) -> Result<Verdicts> {
        let mut verdicts = Verdicts::default();
        for (index, signature) in signatures.into_iter().enumerate() {
            for (certificate, key) in self.issuers_of(signature) {
                if let Err(failure) = self.require_acceptable(certificate, key, signature) {
                    verdicts.refusals.push(failure.message);
                } else if matches(index, key)? {
                    verdicts.accept(certificate, key, signature);
                } else {
                    verdicts
                        .refusals
                        .push(format!("{key}: its signature does not match the data"));
                }
            }
        }
        Ok(verdicts)
    }

    /// The keys that a signature says it may be from.
    pub fn issuers_of(&self, signature: &Signature) -> impl Iterator<Item = (&Certificate, &Key)> {
        let (ids, fingerprints) = (signature.issuer_key_id(), signature.issuer_fingerprint());
        let keys = self
            .certificates
            .iter()
            .flat_map(|certificate| certificate.keys().map(move |key| (certificate, key)));
        keys.filter(move |(_, key)| {
            ids.is_empty() && fingerprints.is_empty()
                || ids.contains(&&key.legacy_key_id())
                || fingerprints.contains(&&key.fingerprint())
        })
    }

    fn require_acceptable(
        &self,
        certificate: &Certificate,
        key: &Key,
        signature: &Signature,
    ) -> Result {
        let (made, now) = (created(signature), time::now());
        let judged_at = self.not_after.0.map_or(now, |bound| bound.min(now));
        let cause = if !is_acceptable(signature) {
            "its signature has a weak hash, no date or an unknown critical field".to_owned()
        } else if made < time::seconds(key.created_at()) {
            "its signature is older than the key".to_owned()
        } else if !(self.not_before.0.unwrap_or(0)..=self.not_after.0.unwrap_or(u64::MAX))
            .contains(&made)
        {
            format!(
                "its signature is dated {}, outside the times allowed",
                time::show(made)
            )
        } else if let Some(end) = expiry(signature).filter(|&end| end <= judged_at) {
            format!("its signature expired on {}", time::show(end))
        } else {
            return certificate.require_usable(key, Usage::Signing, judged_at.max(made));
        };
        Err(Failure::new(Code::NoSignature, cause).about(key))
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
            refusals => refusals.join("; "),
        };
        Err(Failure::new(Code::NoSignature, causes).about("no acceptable signature"))
    }
}
