use std::collections::BTreeMap;

use num_bigint::BigUint;
use secant::Hash;
use secant_lab::{
    integer::{digest_to_scalar, to_bytes},
    log::Log,
    scheme::{
        discrete_log::{Group, StarVerifier},
        ecdsa::Signature,
    },
};

/// Checks each record that ends with the field `last`, and returns how many there were.
fn check(file: &str, last: &str) -> usize {
    let (text, log) = (crate::read(&format!("dsa-cavp/{file}")), &Log::default());
    let (mut fields, mut hash, mut count) = (BTreeMap::new(), Hash::Sha1, 0);
    for line in text.lines().map(str::trim) {
        if let Some((_, bits)) = line
            .strip_prefix("[mod")
            .and_then(|line| line.split_once("SHA-"))
        {
            hash = Hash::from_name(&format!("sha{}", bits.trim_end_matches(']'))).unwrap();
        }
        let Some((name, value)) = line.split_once(" = ") else {
            continue;
        };
        fields.insert(name, value);
        if name != last {
            continue;
        }
        let [p, q, g, message, key, r, s] =
            ["P", "Q", "G", "Msg", "Y", "R", "S"].map(|name| integer(fields[name]));
        let e = digest_to_scalar(
            &hash.digest(&to_bytes(&message, fields["Msg"].len() / 2)),
            &q,
        );
        let (group, signature) = (Group { p, q, g }, Signature { r, s });
        let found = group.verify(&key, &e, &signature);
        assert_eq!(
            found.is_some(),
            fields.get("Result").is_none_or(|&result| result == "P"),
            "{file}, record {count}"
        );
        if let Some(k) = fields.get("K") {
            assert_eq!(
                group.sign(&integer(fields["X"]), &e, &integer(k)),
                Some((signature.clone(), found.clone().unwrap()))
            );
        }
        if let Some(element) = found {
            let star = StarVerifier::new(&group);
            assert!(
                star.verify(&key, &e, &element, &signature.s, log),
                "{file}, record {count}"
            );
            assert!(!star.equation_holds(&key, &(e + 1u32), &element, &signature.s, log));
        }
        count += 1;
    }
    count
}

fn integer(hex: &str) -> BigUint {
    BigUint::parse_bytes(hex.as_bytes(), 16).unwrap()
}

#[test]
fn dsa_and_dsa_star_meet_the_vectors() {
    assert_eq!(
        [
            check("186-2-SigGen.txt", "S"),
            check("186-3-SigGen.txt", "S")
        ],
        [11, 79]
    );
    assert_eq!(
        [
            check("186-2-SigVer.rsp", "Result"),
            check("186-3-SigVer.rsp", "Result")
        ],
        [12, 84]
    );
}
