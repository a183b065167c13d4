//! Cuts a batch into blocks, so that nothing but its results grows with it.

use core::convert::Infallible;
use std::vec::Vec;

use zeroize::Zeroize;

use crate::{Error, depth, memory, secretly};

/// Two of the longest runs into which the engine cuts a block. More would be no faster.
pub(crate) const BLOCK: usize = 8192;

/// Runs a batch function that has no way to fail, and gives an error where it would abort for want of memory.
///
/// `job` gets the items block by block, and its results are joined. It may be any function of this module that returns a
/// `Vec`, a method of a [`Verifier`](super::Verifier), or the batch of [BIP340](crate::bip340::verify_batch) or
/// [SM2](crate::sm2::verify_batch).
///
/// # Errors
///
/// [`Error::BatchTooLarge`] if memory cannot hold the results and the work on one block.
///
/// ```
/// use std::iter::repeat_n;
///
/// use secant::{Curve, Error, SecretKey, batch};
///
/// let key = SecretKey::generate(Curve::P256)?;
/// let (public, signature) = (key.public_key(), key.sign(b"reading 42")?);
/// let item = (&public, &b"reading 42"[..], &signature);
/// assert_eq!(batch::within_memory([item; 2], batch::verify)?, [Ok(()), Ok(())]);
///
/// let too_many = repeat_n(item, usize::MAX);
/// assert_eq!(batch::within_memory(too_many, batch::verify), Err(Error::BatchTooLarge));
/// # Ok::<(), secant::Error>(())
/// ```
pub fn within_memory<I, O>(
    items: impl IntoIterator<Item = I>,
    mut job: impl FnMut(Vec<I>) -> Vec<O>,
) -> Result<Vec<O>, Error> {
    try_in_blocks(items, |block| Ok(job(block)))
}

/// The results of `serve` for each block in turn, for a function that has no way to fail.
pub(crate) fn in_blocks<I, O>(
    items: impl IntoIterator<Item = I>,
    mut serve: impl FnMut(Vec<I>) -> Vec<O>,
) -> Vec<O> {
    let list = |count| Ok::<_, Infallible>(Vec::with_capacity(count));
    let Ok(results) = joined(items.into_iter(), list, |items, _| {
        Ok(serve(items.collect()))
    });
    results
}

/// The same, with [`Error::BatchTooLarge`] if memory cannot hold the results and the work on one block.
pub(crate) fn try_in_blocks<I, O>(
    items: impl IntoIterator<Item = I>,
    mut serve: impl FnMut(Vec<I>) -> Result<Vec<O>, Error>,
) -> Result<Vec<O>, Error> {
    let list = |count| memory::list(count).map_err(|_| Error::BatchTooLarge);
    joined(items.into_iter(), list, |items, most| {
        memory::require(memory::of_batch(most)).map_err(|_| Error::BatchTooLarge)?;
        serve(items.collect())
    })
}

/// `serve` gets a block with a bound on its length, and is called at least once. `list` makes room for results.
fn joined<I, O, E>(
    items: impl Iterator<Item = I>,
    list: impl Fn(usize) -> Result<Vec<O>, E>,
    mut serve: impl FnMut(&mut dyn Iterator<Item = I>, usize) -> Result<Vec<O>, E>,
) -> Result<Vec<O>, E> {
    let mut items = items.fuse().peekable();
    // Where the number is known, too many are refused before any work.
    let mut all = match items.size_hint().0 {
        0..=BLOCK => Vec::new(),
        least => list(least)?,
    };
    loop {
        let most = items.size_hint().1.map_or(BLOCK, |most| most.min(BLOCK));
        let results = serve(&mut items.by_ref().take(BLOCK), most)?;
        if all.capacity() == 0 {
            all = results;
        } else {
            if all.capacity() - all.len() < results.len() {
                let larger = list(all.len() + results.len().max(all.len() / 2))?;
                let smaller = core::mem::replace(&mut all, larger);
                append(&mut all, smaller);
            }
            append(&mut all, results);
        }
        if items.peek().is_none() {
            return Ok(all);
        }
    }
}

/// Leaves no copy behind, as results may be secret.
fn append<O>(all: &mut Vec<O>, mut more: Vec<O>) {
    secretly(depth::COPYING, || all.append(&mut more));
    more.spare_capacity_mut().zeroize();
}
