//! Many operations at once. These allocate, and give `SECANT_ERROR_MEMORY` if they cannot.

use std::vec::Vec;

use secant::{batch, memory};

use crate::{
    boundary::{Result, Slice, array, given, guard, guard_keys, input, start},
    curve::{CurveHandle, curve_of},
    format::Format,
    key::{public, secret},
    random::{Random, source},
    status::*,
};

/// Longer runs are no faster, and this bounds the working memory of a verification.
const RUN: usize = 4096;

/// # Safety
/// As for [`input`], for the array and for each of its slices.
unsafe fn column<'a>(slices: *const Slice, count: usize) -> Result<Vec<&'a [u8]>> {
    // SAFETY: the caller's promise.
    unsafe {
        let slices = input(slices, count)?.iter();
        gather(slices.map(|slice| input(slice.data, slice.len)))
    }
}

/// Copies result i to `out + i * stride`, if all fit. The bytes between and after the results are
/// never borrowed: `out` may be one member in an array of structs.
///
/// # Safety
/// As for [`array`], for each result's own bytes.
unsafe fn write_all<'a>(
    results: impl ExactSizeIterator<Item = &'a [u8]> + Clone,
    out: *mut u8,
    stride: usize,
) -> Result {
    if results.clone().any(|result| result.len() > stride) {
        return Err(SECANT_ERROR_BUFFER_TOO_SMALL);
    }
    let first = start(out, results.len().saturating_mul(stride))?.as_ptr();
    for (index, result) in results.enumerate() {
        // SAFETY: the caller's promise.
        unsafe { array(first.add(index * stride), result.len()) }?.copy_from_slice(result);
    }
    Ok(())
}

/// Hosts only: `secant_verify_digest` for `count` items, each with its status in `verdicts`. It
/// returns `SECANT_OK` if all are valid, and `SECANT_ERROR_INVALID_SIGNATURE` if some are not. With
/// any other status it writes no verdict.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_verify_batch(
    curve: Option<&CurveHandle>,
    format: Option<&Format>,
    public_keys: *const Slice,
    digests: *const Slice,
    signatures: *const Slice,
    count: usize,
    verdicts: *mut Status,
) -> Status {
    guard(|| {
        let (curve, format) = (curve_of(curve)?, given(format)?);
        // SAFETY: the header's rules.
        let (keys, digests, signatures, verdicts) = unsafe {
            (
                column(public_keys, count)?,
                column(digests, count)?,
                column(signatures, count)?,
                array(verdicts, count)?,
            )
        };
        secant::Backend::active()?;
        // One share is for the keys and signatures that are decoded here.
        memory::require(2 * memory::of_batch(count.min(RUN)))?;
        let mut verifier = batch::Verifier::new();
        for first in (0..count).step_by(RUN) {
            let mut items = Vec::new();
            for row in first..count.min(first + RUN) {
                let read = |key| Ok((row, key, format.read(curve, signatures[row])?));
                match public(curve, keys[row]).and_then(read) {
                    Ok(item) => items.push(item),
                    Err(status) => verdicts[row] = status,
                }
            }
            let claims = items
                .iter()
                .map(|(row, key, signature)| (key, digests[*row], signature));
            for ((row, ..), verdict) in items.iter().zip(verifier.verify_digests(claims)) {
                verdicts[*row] = verdict.map_or_else(Status::from, |()| SECANT_OK);
            }
        }
        match verdicts.iter().all(|&verdict| verdict == SECANT_OK) {
            true => Ok(()),
            false => Err(SECANT_ERROR_INVALID_SIGNATURE),
        }
    })
}

/// Hosts only: `secant_sign_digest` for `count` items. Signature i starts at `out + i * stride`, and
/// has `out_lens[i]` bytes. One bad key fails the whole batch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_sign_batch(
    curve: Option<&CurveHandle>,
    format: Option<&Format>,
    random: Option<&Random>,
    secret_keys: *const Slice,
    digests: *const Slice,
    count: usize,
    out: *mut u8,
    stride: usize,
    out_lens: *mut usize,
) -> Status {
    guard_keys(|| {
        let (curve, format, random) = (curve_of(curve)?, given(format)?, &mut source(random)?);
        // SAFETY: the header's rules.
        let (keys, digests, out_lens) = unsafe {
            (
                column(secret_keys, count)?,
                column(digests, count)?,
                array(out_lens, count)?,
            )
        };
        let keys = gather(keys.into_iter().map(|key| secret(curve, key)))?;
        let signatures = batch::sign_digests_with_rng(keys.iter().zip(digests), random)?;
        let encoded = gather(signatures.iter().map(|signature| format.write(signature)))?;
        // SAFETY: the header's rules.
        unsafe { write_all(encoded.iter().map(|bytes| &bytes[..]), out, stride) }?;
        for (len, bytes) in out_lens.iter_mut().zip(&encoded) {
            *len = bytes.len();
        }
        Ok(())
    })
}

/// Hosts only: `secant_derive` for `count` items. Secret i starts at `out + i * stride`, and has
/// `secant_curve_field_len` bytes. One bad key fails the whole batch: `secant_public_key_check`
/// finds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn secant_derive_batch(
    curve: Option<&CurveHandle>,
    secret_keys: *const Slice,
    peers: *const Slice,
    count: usize,
    cofactor: bool,
    out: *mut u8,
    stride: usize,
) -> Status {
    guard_keys(|| {
        let curve = curve_of(curve)?;
        // SAFETY: the header's rules.
        let (keys, peers) = unsafe { (column(secret_keys, count)?, column(peers, count)?) };
        let keys = gather(keys.into_iter().map(|key| secret(curve, key)))?;
        let peers = gather(peers.into_iter().map(|peer| public(curve, peer)))?;
        let shared = batch::within_memory(keys.iter().zip(&peers), |block| match cofactor {
            true => batch::derive_cofactor(block),
            false => batch::derive(block),
        })?;
        // Borrowed, so that each secret is wiped where it lies.
        let shared = gather((shared.iter()).map(|each| Ok(each.as_ref().map_err(Clone::clone)?)))?;
        // SAFETY: the header's rules.
        unsafe { write_all(shared.iter().map(|each| each.as_bytes()), out, stride) }
    })
}

/// The items in a list that never grows, which would leave copies of keys behind.
fn gather<T>(items: impl ExactSizeIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut list = memory::list(items.len())?;
    for item in items {
        list.push(item?);
    }
    Ok(list)
}
