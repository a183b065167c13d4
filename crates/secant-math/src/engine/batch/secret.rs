//! The batches that handle secrets, in constant time.

use std::vec::Vec;

use super::sizes::Work;
use super::{Batch, scalars};
use crate::arch::declassify;
use crate::engine::{self, Affine, Signed, reduce_coordinate_vartime};
use crate::field::bulk::Choices;
use crate::group::bulk::view;
use crate::word::{Int, Wiped};

impl Batch<'_> {
    /// [`engine::public_point`] for each scalar.
    pub fn public_points(&self, scalars: &[&Int]) -> Vec<Affine> {
        let (share, mut points) = (self.share(Work::Fixed, scalars.len()), Vec::new());
        if share > 0 {
            self.with_columns(&mut |bulk| {
                for run in self.runs(Work::Fixed, share) {
                    let multiples = bulk.mul_base(&gathered(scalars[run.clone()].iter().copied()));
                    points.extend(bulk.store(view(&multiples), run.len()));
                }
            });
            declassify(&mut points[..]);
        }
        let alone = |k: &&Int| engine::public_point(self.domain, k);
        points.extend(scalars[share..].iter().map(alone));
        points
    }

    /// [`engine::sign`] for each key, nonce and e.
    pub fn sign(&self, items: &[[&Int; 3]]) -> Vec<Option<Signed>> {
        let domain = self.domain;
        let (share, mut signatures) = (self.share(Work::Fixed, items.len()), Vec::new());
        signatures.reserve(items.len());
        if share > 0 {
            self.with_columns(&mut |bulk| {
                for items in self.runs(Work::Fixed, share).map(|run| &items[run]) {
                    // Anyone can compute R from the signature and the public key.
                    let mut points = bulk.mul_base(&gathered(items.iter().map(|item| item[1])));
                    points.iter_mut().for_each(|axis| declassify(&mut **axis));
                    let x = bulk.group.field.store(&points[0], items.len());
                    let bits = bulk.compression_bits(view(&points));
                    let r = x.iter().map(|x| reduce_coordinate_vartime(domain, x));
                    let r: Vec<_> = r.collect();
                    let mut s = scalars::second_halves(bulk, items, &r);
                    declassify(&mut s[..]);
                    signatures.extend((0..items.len()).map(|index| {
                        let bit = Choices::is_set_vartime(&bits, index);
                        Signed::new_vartime(domain, [r[index], s[index]], x[index], bit)
                    }));
                }
            });
        }
        let alone = |[key, nonce, e]: &[&Int; 3]| engine::sign(domain, key, nonce, e);
        signatures.extend(items[share..].iter().map(alone));
        signatures
    }

    /// [`engine::shared_x`] for each scalar and peer. The results are secret.
    pub fn shared_xs(&self, items: &[(&Int, &Affine)], cofactor: bool) -> Wiped<Int> {
        let (domain, share) = (self.domain, self.share(Work::Variable, items.len()));
        let mut xs = Wiped(Vec::with_capacity(items.len()));
        if share > 0 {
            self.with_columns(&mut |bulk| {
                for items in self.runs(Work::Variable, share).map(|run| &items[run]) {
                    let mut scalars = gathered(items.iter().map(|item| item.0));
                    if cofactor && domain.cofactor() > 1 {
                        for k in scalars.iter_mut() {
                            *k = engine::scalar::times_cofactor(domain, k);
                        }
                    }
                    let peers = bulk.load(items.len(), &|index| items[index].1);
                    let [x, _] = bulk.mul(&scalars, view(&peers));
                    xs.0.extend_from_slice(&Wiped(bulk.group.field.store(&x, items.len())));
                }
            });
        }
        let alone = |(k, peer): &(&Int, &Affine)| engine::shared_x(domain, k, peer, cofactor);
        xs.0.extend(items[share..].iter().map(alone));
        xs
    }
}

fn gathered<'a>(scalars: impl ExactSizeIterator<Item = &'a Int>) -> Wiped<Int> {
    Wiped(scalars.copied().collect())
}
