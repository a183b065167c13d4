//! Points outside the subgroup, on every curve that has any.

use secant::{Curve, Error, PublicKey};

use crate::{
    outside::{outsiders, unsolvable},
    samples,
};

fn check(curve: &Curve) {
    let outsiders = outsiders(curve);
    assert!(outsiders.len() >= 2, "{curve}");
    for point in outsiders {
        for sec1 in [&point.sec1, &point.compressed] {
            let Err(Error::PointNotInSubgroup {
                small_order,
                times_n,
                ..
            }) = PublicKey::from_sec1(curve.clone(), sec1)
            else {
                panic!(
                    "{curve}: a point of order {} is not refused",
                    point.small_order
                );
            };
            assert_eq!(
                (small_order, times_n),
                (point.small_order, point.times_n),
                "{curve}"
            );
            assert_eq!(PublicKey::check_partial(curve.clone(), sec1), Ok(()));
        }
    }
    assert_eq!(
        PublicKey::from_sec1(curve.clone(), &unsolvable(curve)),
        Err(Error::NoPointWithX)
    );
}

#[test]
fn small_orders_are_refused_on_named_curves() {
    let curves: Vec<_> = Curve::all().filter(|curve| curve.cofactor() > 1).collect();
    assert_eq!(curves.len(), 42);
    curves.iter().for_each(check);
}

#[test]
fn small_orders_are_refused_on_custom_curves() {
    for named in [
        Curve::SECP128R2,
        Curve::WTLS1,
        Curve::K233,
        Curve::C2TNB191V3,
    ] {
        check(&Curve::from_parameters(&samples::with_twice_the_generator(&named)).unwrap());
    }
}
