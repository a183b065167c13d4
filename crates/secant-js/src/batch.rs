//! Many operations in one call. A set flag stands before each item, and each item has one result.

use secant::{batch, signing::Verifier};

use crate::argument;
use crate::failure::{Blame, Result};
use crate::host::give;
use crate::signatures::Kind;

pub fn sign_batch() -> Result {
    let kind = Kind::read()?;
    let (signing, key) = (kind.signing()?, argument::secret_key("key")?);
    let (public, hash) = (key.public_key(), kind.hashing.hash(key.curve()));
    let mut digests = Vec::new();
    while argument::flag() {
        digests.push(kind.digest(key.curve(), Some(&|| public.clone()))?);
    }
    let items = Vec::from_iter(digests.iter().map(|digest| (&key, &digest[..], hash)));
    let mut outcome = Ok(());
    signing.sign_all(&items, &mut |made| match made {
        Ok(made) => give(&made.bytes),
        Err(error) => outcome = Err(error),
    });
    outcome.blame("scheme")
}

/// Its one result has a byte for each item.
pub fn verify_batch() -> Result {
    let kind = Kind::read()?;
    let (policy, mut claims, mut verdicts) = (kind.policy()?, Vec::new(), Vec::new());
    while argument::flag() {
        let key = argument::public_key("key")?;
        let digest = kind.digest(key.curve(), Some(&|| key.clone()))?;
        if let Ok(read) = policy.read_exactly(key.curve(), &argument::signature()) {
            claims.push((verdicts.len(), key, digest, read));
        }
        verdicts.push(0);
    }
    let items = Vec::from_iter(
        claims
            .iter()
            .map(|(_, key, digest, read)| (key, &digest[..], read)),
    );
    let mut places = claims.iter().map(|claim| claim.0);
    Verifier::new(policy).verify(&items, &mut |verdict| {
        verdicts[places.next().expect("one for each claim")] = verdict.is_ok().into();
    });
    give(&verdicts);
    Ok(())
}

pub fn derive_batch() -> Result {
    let (key, cofactor) = (argument::secret_key("key")?, argument::flag());
    let mut peers = Vec::new();
    while argument::flag() {
        peers.push(argument::public_key("peer")?);
    }
    let items = peers.iter().map(|peer| (&key, peer));
    let secrets = batch::within_memory(items, |block| match cofactor {
        true => batch::derive_cofactor(block),
        false => batch::derive(block),
    });
    // They are wiped only where they lie, so none is moved out.
    for secret in &secrets.blame("peer")? {
        give(
            secret
                .as_ref()
                .map_err(Clone::clone)
                .blame("peer")?
                .as_bytes(),
        );
    }
    Ok(())
}
