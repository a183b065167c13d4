//! What the protocol takes from a curve: a name and a hash, both the same for equal curves.

use sha2::{Digest, Sha256};

use crate::Curve;

/// Of the handshake and of its certificates.
pub(super) const VERSION: u8 = 1;

/// The curve's name before hyphens are dropped. Searching the catalogue for the first equal curve
/// would link every curve, so the second names are listed.
pub(super) fn curve_name(curve: &Curve) -> &'static str {
    let name = curve.name_on_hosts();
    match name.strip_prefix("wap-wsg-idm-ecid-wtls") {
        Some("3") => "K-163",
        Some("4") => "sect113r1",
        Some("5") => "c2pnb163v1",
        Some("6") => "secp112r1",
        Some("7") => "secp160r2",
        Some("10") => "K-233",
        Some("11") => "B-233",
        Some("12") => "P-224",
        _ => name,
    }
}

/// SHA-256 of the kind of field, then of the modulus, a, b, G and n, each after its length.
pub(super) fn curve_hash(curve: &Curve) -> [u8; 32] {
    let mut hash = Sha256::new_with_prefix([u8::from(curve.is_binary())]);
    for value in [
        Curve::modulus,
        Curve::a,
        Curve::b,
        Curve::generator,
        Curve::order,
    ] {
        let value = value(curve);
        hash.update([value.len() as u8]);
        hash.update(value);
    }
    hash.finalize().into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_goes_by_the_name_of_the_first_that_equals_it() {
        for curve in Curve::all() {
            let first = Curve::all().find(|other| *other == curve).unwrap();
            assert_eq!(curve_name(&curve), first.name());
        }
    }

    #[test]
    fn a_stored_copy_of_a_named_curve_goes_by_its_name() {
        extern crate std;
        for named in [Curve::P192, Curve::SECP160R2] {
            let storage = std::boxed::Box::leak(std::boxed::Box::default());
            let copy = Curve::from_parameters_in(&named.parameters(), storage).unwrap();
            assert_eq!((curve_name(&copy), &copy), (named.name(), &named));
            assert_ne!(copy, Curve::P224);
        }
    }
}
