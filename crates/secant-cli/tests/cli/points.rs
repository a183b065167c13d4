//! Bad points on binary curves, in every command that takes a point.

use secant::{Curve, SecretKey};
use serde_json::json;

use crate::{
    hex,
    outside::{outsiders, unsolvable},
    support::Folder,
    text,
};

#[test]
fn each_bad_point_is_refused_by_name_in_every_command() {
    let nist: Vec<_> = Curve::all()
        .filter(|curve| curve.is_binary() && curve.name().as_bytes()[1] == b'-')
        .collect();
    assert_eq!(nist.len(), 10);
    for curve in nist {
        let mut cases = vec![(unsolvable(&curve), "no point has its x".to_owned())];
        for point in outsiders(&curve) {
            let words = format!(
                "has order {}{},",
                point.small_order,
                if point.times_n { "n" } else { "" }
            );
            cases.push((
                if point.times_n {
                    point.compressed
                } else {
                    point.sec1
                },
                words,
            ));
        }
        assert_eq!(cases.len(), 1 + curve.cofactor() as usize);
        // Bit m of x, and of y.
        for at in [1, 1 + curve.field_bytes()] {
            let mut point = curve.generator().to_vec();
            point[at] |= 1 << (curve.field_bits() % 8);
            cases.push((point, "not an element of the field".to_owned()));
        }

        let (folder, key) = (
            Folder::new(),
            SecretKey::from_bytes(
                curve.clone(),
                &[vec![0; curve.order_bytes() - 1], vec![2]].concat(),
            )
            .unwrap(),
        );
        let signature = hex(&key.sign_digest(&[1]).unwrap().to_der());
        folder.write("key", key.to_pkcs8_pem());
        folder.write("sig", &signature);
        for (point, words) in cases {
            let point = hex(&point);
            folder.write("point", &point);
            let run = |command: &str| folder.secant(&format!("{command} --curve {curve}"));
            for command in [
                "key check point",
                "key public point",
                "verify --key point --signature sig --digest 01",
                "derive --key key --peer point --hex",
                "derive --key key --peer point --hex --cofactor",
                "batch verify sig --key point",
            ] {
                run(command).fails(1, &words);
            }
            if words.contains("has order") {
                assert!(
                    text(run("key check point --partial").ok()).contains("subgroup not tested")
                );
            } else {
                run("key check point --partial").fails(1, &words);
            }
            for (command, record, status) in [
                (
                    "verify",
                    json!({"key": point, "signature": signature, "digest": "01"}),
                    1,
                ),
                (
                    "derive --key key",
                    json!({"peer": point, "cofactor": true}),
                    2,
                ),
            ] {
                folder.write("records", record.to_string());
                let answer = text(
                    run(&format!("batch {command} records"))
                        .fails(status, "")
                        .stdout,
                );
                assert!(answer.contains(&words), "{answer}");
            }
        }
    }
}
