//! What each batch command does with its records.

use std::borrow::Cow;

use secant::{Hash, PublicKey, SecretKey, batch};

use super::{
    answers::Answer,
    pins::Pins,
    record::{Digest, Field, Record},
};
use crate::{
    failure::Failure,
    signatures::{Readings, Signing, Verifying},
};

/// A command, as one thread runs it.
pub trait Operation {
    /// A record that has been read.
    type Job;
    /// Whether a record's key is private.
    const READS_PRIVATE_KEYS: bool = true;

    /// Reads a record, or answers it at once.
    fn read(&mut self, record: &Record<'_>) -> Result<Self::Job, Answer<'static>>;
    /// Answers each job, in order.
    fn serve(&mut self, jobs: &[Self::Job], answer: &mut dyn FnMut(Answer<'_>));
}

impl From<Failure> for Answer<'_> {
    fn from(failure: Failure) -> Self {
        Self::Error(failure)
    }
}

pub struct Sign<'a>(pub &'a Pins<SecretKey>, pub &'a Signing);

impl<'a> Operation for Sign<'a> {
    type Job = (Cow<'a, SecretKey>, Digest, Hash);

    fn read(&mut self, record: &Record<'_>) -> Result<Self::Job, Answer<'static>> {
        let key = self.0.secret_key(record)?;
        let (digest, hash) = self.0.digest(record, key.curve(), self.1.deterministic)?;
        Ok((key, digest, hash))
    }

    fn serve(&mut self, jobs: &[Self::Job], answer: &mut dyn FnMut(Answer<'_>)) {
        let items = jobs
            .iter()
            .map(|(key, digest, hash)| (&**key, &digest[..], *hash));
        match self.1.sign_all(items) {
            Ok(signatures) => signatures.iter().map(Answer::Signature).for_each(answer),
            Err(error) => jobs
                .iter()
                .for_each(|_| answer(Failure::from(error.clone()).into())),
        }
    }
}

pub struct Verify<'a> {
    pub pins: &'a Pins<PublicKey>,
    pub verifying: &'a Verifying,
    pub verifier: batch::Verifier,
}

impl<'a> Operation for Verify<'a> {
    type Job = (Cow<'a, PublicKey>, Digest, Readings);
    const READS_PRIVATE_KEYS: bool = false;

    /// A record whose fields can be read gets a verdict, whatever bytes its key and signature hold.
    fn read(&mut self, record: &Record<'_>) -> Result<Self::Job, Answer<'static>> {
        let curve = self.pins.curve(record)?;
        let key = self.pins.key(record, &curve)?;
        let signature = record.required_hex(Field::Signature)?;
        let (digest, _) = self.pins.digest(record, &curve, false)?;
        let invalid = |failure: Failure| Answer::Invalid(failure.cause);
        let key = key.map_err(|error| invalid(error.into()))?;
        let readings = self.verifying.read(&curve, &signature, record.hint());
        Ok((key, digest, readings.map_err(invalid)?))
    }

    fn serve(&mut self, jobs: &[Self::Job], answer: &mut dyn FnMut(Answer<'_>)) {
        let items = jobs.iter().flat_map(|(key, digest, readings)| {
            readings
                .each()
                .map(|signature| (&**key, &digest[..], signature))
        });
        let verdicts = self.verifier.verify_digests(items);
        let mut rest = &verdicts[..];
        for (_, _, readings) in jobs {
            let own;
            (own, rest) = rest.split_at(readings.each().count());
            answer(
                match self
                    .verifying
                    .judge(readings, own.iter().map(Result::is_ok))
                {
                    Ok(()) => Answer::Valid,
                    Err(failure) => Answer::Invalid(failure.cause),
                },
            );
        }
    }
}

pub struct Derive<'a>(pub &'a Pins<SecretKey>);

impl<'a> Operation for Derive<'a> {
    /// The last is whether to multiply by the cofactor.
    type Job = (Cow<'a, SecretKey>, PublicKey, bool);

    fn read(&mut self, record: &Record<'_>) -> Result<Self::Job, Answer<'static>> {
        let key = self.0.secret_key(record)?;
        let peer =
            PublicKey::from_sec1_lenient(key.curve().clone(), &record.required_hex(Field::Peer)?)
                .map_err(|error| Failure::from(error).about("peer"))?;
        Ok((key, peer, record.flag(Field::Cofactor)?))
    }

    fn serve(&mut self, jobs: &[Self::Job], answer: &mut dyn FnMut(Answer<'_>)) {
        let pairs = |cofactor| {
            let chosen = jobs.iter().filter(move |job| job.2 == cofactor);
            chosen.map(|(key, peer, _)| (&**key, peer))
        };
        let results = [
            batch::derive(pairs(false)),
            batch::derive_cofactor(pairs(true)),
        ];
        let mut results = results.each_ref().map(|each| each.iter());
        for result in jobs
            .iter()
            .filter_map(|job| results[usize::from(job.2)].next())
        {
            answer(match result {
                Ok(secret) => Answer::Secret(secret),
                Err(error) => Failure::from(error.clone()).into(),
            });
        }
    }
}
