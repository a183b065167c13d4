//! Revocations of primary keys. They may stand anywhere, such as in a file of their own.

use std::collections::BTreeMap;

use pgp::{packet::Signature, types::KeyDetails};

use crate::{
    failure::{Failure, Result},
    key::Key,
    signature::{self, Id},
};

/// One that does not name its key has to be tried on every key.
const MAX_UNNAMED: usize = 64;

#[derive(Default)]
pub struct Revocations {
    all: Vec<Signature>,
    /// Places in `all`.
    by_issuer: BTreeMap<Id, Vec<usize>>,
    unnamed: Vec<usize>,
}

impl Revocations {
    pub fn add(&mut self, revocation: Signature) -> Result {
        let (issuers, place) = (signature::issuers(&revocation), self.all.len());
        self.all.push(revocation);
        self.unnamed.extend(issuers.is_empty().then_some(place));
        for issuer in issuers {
            self.by_issuer.entry(issuer).or_default().push(place);
        }
        if self.unnamed.len() > MAX_UNNAMED {
            return Err(Failure::bad_data(format!(
                "more than {MAX_UNNAMED} revocations do not name their key"
            )));
        }
        Ok(())
    }

    pub fn cover(&self, key: &Key) -> bool {
        key.point().is_ok() && self.naming(key).any(|found| found.verify_key(key).is_ok())
    }

    fn naming(&self, key: &Key) -> impl Iterator<Item = &Signature> {
        let named = self.by_issuer.get(&signature::id(&key.legacy_key_id()));
        let places = named.into_iter().flatten().chain(&self.unnamed);
        places.map(|&place| &self.all[place])
    }
}
