//! The ECDH files in CAVP's format.

use crate::records::{Record, run};

#[test]
fn cofactor_primitive() {
    run(
        "ecdh/KAS_ECC_CDH_PrimitiveTest.txt",
        281,
        Record::section_curve,
        |record, curve| {
            let key = record.key_pair(curve, "dIUT", "QIUTx", "QIUTy");
            let peer = record.public_key(curve, "QCAVSx", "QCAVSy");
            let expected = record.integer("ZIUT", curve.field_bytes()).unwrap();
            assert_eq!(key.derive_cofactor(&peer).unwrap().as_bytes(), expected);
            assert_eq!(
                key.derive(&peer).unwrap().as_bytes() == expected,
                curve.cofactor() == 1
            );
        },
    );
}

#[test]
fn rfc_7027() {
    run(
        "ecdh/rfc7027-brainpool.txt",
        2,
        |record| record.curve("curve"),
        |record, curve| {
            let a = record.key_pair(curve, "dA", "x_qA", "y_qA");
            let b = record.key_pair(curve, "dB", "x_qB", "y_qB");
            let expected = record.integer("x_Z", curve.field_bytes()).unwrap();
            assert_eq!(a.derive(&b.public_key()).unwrap().as_bytes(), expected);
            assert_eq!(b.derive(&a.public_key()).unwrap().as_bytes(), expected);
        },
    );
}
