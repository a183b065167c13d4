//! The signers of many signatures: each is (s·R − e·G)/r.

use std::vec::Vec;

use secant_engine::columns::{Compressed, Planner, Work};
use secant_engine::{Affine, Int, scalar};

use crate::Signature;
use crate::ecdsa::{Known, hint};

/// The key for each e and signature, if it has one.
pub(crate) fn recover_all_vartime(
    planner: &Planner,
    items: &[(Int, &Signature)],
) -> Vec<Option<Affine>> {
    let runs = planner.runs(Work::Double, items.len());
    runs.flat_map(|run| recover_run_vartime(planner, &items[run]))
        .collect()
}

fn recover_run_vartime(planner: &Planner, items: &[(Int, &Signature)]) -> Vec<Option<Affine>> {
    let domain = planner.domain;
    let wanted = items
        .iter()
        .enumerate()
        .filter_map(|(place, (_, signature))| {
            let (Known::Hint(hint) | Known::RecoveryId(hint)) = signature.known.get() else {
                return None;
            };
            let (x, bit) = hint::compressed_vartime(domain, &signature.r, hint)?;
            Some(Compressed { x, bit, place })
        });
    let mut points = planner.decompress_vartime(&Vec::from_iter(wanted), items.len());
    for (slot, (_, signature)) in points.iter_mut().zip(items) {
        if let Known::Point(point) = signature.known.get() {
            *slot = Some(*point);
        }
    }

    let minus_e = items
        .iter()
        .map(|(e, _)| scalar::subtract(domain, &Int::ZERO, e));
    let minus_e = Vec::from_iter(minus_e);
    let fractions = minus_e.iter().zip(items);
    let fractions =
        fractions.map(|(minus_e, (_, signature))| [minus_e, &signature.s, &signature.r]);
    let [u1, u2] = planner.divide_pairs_vartime(&Vec::from_iter(fractions));
    let pairs = (0..items.len()).filter_map(|at| Some((&u1[at], &u2[at], points[at].as_ref()?)));
    let mut keys = planner.sums_vartime(&Vec::from_iter(pairs)).into_iter();
    points
        .iter()
        .map(|point| point.and_then(|_| keys.next()?))
        .collect()
}
