//! Many operations at once, on the calling thread.
//!
//! Each function gives one result per item, in order, and each result is that of the operation
//! alone. Items may mix curves. The gain grows up to about a thousand items per curve, and a batch is
//! never slower than a loop.
//!
//! Beside its results a batch takes at most 20 MB. If they do not fit, a function that returns one `Result`
//! gives [`Error::BatchTooLarge`](crate::Error::BatchTooLarge), and so do the others through [`within_memory`].
//! Called directly, those abort as any `Vec` does.
//!
//! ```
//! use secant::{Curve, batch};
//!
//! let pairs = batch::keygen(&Curve::P256, 100)?;
//! let message = &b"reading 42"[..];
//! let signatures = batch::sign(pairs.iter().map(|(secret, _)| (secret, message)))?;
//!
//! let signed = pairs.iter().zip(&signatures);
//! let verdicts = batch::verify(signed.map(|((_, public), signature)| (public, message, signature)));
//! assert!(verdicts.iter().all(Result::is_ok));
//! # Ok::<(), secant::Error>(())
//! ```

mod blocks;
mod keys;
mod recover;
mod sign;
mod verify;

use std::vec::Vec;

pub(crate) use self::blocks::{BLOCK, in_blocks, try_in_blocks};
pub use self::{
    blocks::within_memory,
    keys::{derive, derive_cofactor, keygen, keygen_with_rng},
    recover::recover,
    sign::{
        sign, sign_digests, sign_digests_deterministic, sign_digests_with_rng,
        try_sign_digests_deterministic,
    },
    verify::{Verifier, verify, verify_digests},
};
use crate::Curve;

/// Serves the items curve by curve, and returns the results in the order of the items.
pub(crate) fn by_curve<I, O>(
    items: impl IntoIterator<Item = I>,
    curve_of: impl Fn(&I) -> &Curve,
    mut serve: impl FnMut(&Curve, Vec<I>) -> Vec<O>,
) -> Vec<O> {
    in_blocks(items, |block| block_by_curve(block, &curve_of, &mut serve))
}

fn block_by_curve<I, O>(
    items: Vec<I>,
    curve_of: impl Fn(&I) -> &Curve,
    mut serve: impl FnMut(&Curve, Vec<I>) -> Vec<O>,
) -> Vec<O> {
    if let Some(curve) = items.first().map(&curve_of)
        && items.iter().all(|item| curve_of(item) == curve)
    {
        return serve(&curve.clone(), items);
    }
    let (mut groups, mut group_of) = (Vec::<(Curve, Vec<I>)>::new(), Vec::new());
    for item in items {
        let curve = curve_of(&item);
        let known = groups.iter().rposition(|(known, _)| known == curve);
        let group = known.unwrap_or_else(|| {
            groups.push((curve.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[group].1.push(item);
        group_of.push(group);
    }
    let results = groups
        .into_iter()
        .map(|(curve, items)| serve(&curve, items));
    let mut results: Vec<_> = results.collect();
    // Taking from the end leaves each group's memory in place, to be wiped if it held secrets.
    let mut merged = Vec::with_capacity(group_of.len());
    merged.extend(
        group_of
            .iter()
            .rev()
            .filter_map(|&group| results[group].pop()),
    );
    merged.reverse();
    for mut emptied in results {
        zeroize::Zeroize::zeroize(emptied.spare_capacity_mut());
    }
    merged
}
