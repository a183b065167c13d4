//! Many signatures, in constant time.

use std::vec::Vec;

use secant_engine::columns::{Planner, Work};
use secant_engine::{Int, Wipe, declassify, word::Wiped};

use crate::ecdsa::equation::Signed;

/// [`Signed::with_nonce`] for each key, nonce and e.
pub(crate) fn sign_all(planner: &Planner, items: &[[&Int; 3]]) -> Vec<Option<Signed>> {
    let (domain, share) = (planner.domain, planner.share(Work::Fixed, items.len()));
    let mut signatures = Vec::with_capacity(items.len());
    if share > 0 {
        planner.with_columns(&mut |columns| {
            for items in planner.runs(Work::Fixed, share).map(|run| &items[run]) {
                // Anyone can compute R from the signature and the public key.
                let nonces = Wiped(items.iter().map(|[_, nonce, _]| **nonce).collect());
                let (x, bits) = columns.compressed_base_multiples(&nonces);
                let r = Vec::from_iter(x.iter().map(|x| domain.reduce_coordinate_vartime(x)));
                let fractions = items
                    .iter()
                    .zip(&r)
                    .map(|(&[key, nonce, e], r)| [e, r, key, nonce]);
                let fractions = Vec::from_iter(fractions);
                let mut s = columns.with_scalars(|scalars| scalars.divide_sums(&fractions));
                declassify(&mut s[..]);
                let signed =
                    |at: usize| Signed::new_vartime(domain, [r[at], s[at]], x[at], bits[at]);
                signatures.extend((0..items.len()).map(signed));
            }
        });
    }
    let alone =
        |[key, nonce, e]: &[&Int; 3]| Signed::with_nonce(Wipe::AT_ONCE, domain, key, nonce, e);
    signatures.extend(items[share..].iter().map(alone));
    signatures
}
