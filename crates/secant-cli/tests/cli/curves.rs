//! `curve show`, `curve check`, and files as curves.

use secant::{Curve, SecretKey};
use serde_json::{Value, json};

use crate::{hex, samples, support::Folder, text};

fn json_of(bytes: Vec<u8>) -> Value {
    serde_json::from_slice(&bytes).unwrap()
}

#[test]
fn a_curve_is_shown_in_each_form() {
    let folder = Folder::new();
    let shown = text(folder.secant("curve show sect163k1").ok());
    assert!(
        shown.contains("K-163") && shown.contains("z^163 + z^7 + z^6 + z^3 + 1"),
        "{shown}"
    );
    let expected = folder.secant("curve show K-163 --json").ok();
    for flags in [
        "--format pem",
        "--format der",
        "--explicit",
        "--explicit --format der",
    ] {
        folder
            .secant(&format!("curve show K-163 {flags} -o file --force"))
            .ok();
        assert_eq!(folder.read("file").len() > 100, flags.contains("explicit"));
        assert_eq!(folder.secant("curve show file --json").ok(), expected);
    }
    folder.secant("key generate --curve wtls3 -o key").ok();
    assert_eq!(
        json_of(folder.secant("curve show key --json").ok())["oid"],
        "2.23.43.1.4.3"
    );
}

#[test]
fn a_file_serves_wherever_a_curve_is_taken() {
    let others = [Curve::P256, Curve::K233].map(|curve| samples::with_twice_the_generator(&curve));
    for parameters in others
        .iter()
        .chain(&samples::toys())
        .chain(&samples::extremes())
    {
        let folder = Folder::new();
        folder.write("curve", parameters.to_pem());
        let shown = json_of(folder.secant("curve show curve --json").ok());
        assert_eq!(
            json!([shown["name"], shown["oid"], shown["aliases"]]),
            json!([null, null, []])
        );
        assert!(text(folder.secant("curve check curve").ok()).ends_with("\nvalid custom curve\n"));

        folder.secant("key generate --curve curve -o key").ok();
        folder.secant("key public key -o pub").ok();
        folder
            .secant("key public key --format hex --compressed -o point")
            .ok();
        assert!(
            text(folder.secant("key check point --curve curve").ok()).starts_with("valid custom-")
        );
        folder.secant("sign --key key --digest 01 -o sig").ok();
        folder
            .secant("verify --key point --curve curve --signature sig --digest 01")
            .ok();
        let secret = folder.secant("derive --key key --peer pub").ok();
        assert_eq!(
            folder
                .secant("derive --key key --peer point --curve curve")
                .ok(),
            secret
        );
        let record = json!({"key": text(folder.read("point")).trim(), "signature": hex(&folder.read("sig")), "digest": "01"});
        folder.write("records", record.to_string());
        folder.secant("batch verify records --curve curve").ok();
        folder
            .secant("key check pub --curve P-256")
            .fails(2, "expected P-256, found custom-");
    }
    let folder = Folder::new();
    folder.write("curve", samples::toys()[0].to_der());
    assert!(text(folder.secant("speed --curve curve --op sign").ok()).contains("custom-"));
}

#[test]
fn keys_are_written_with_explicit_parameters_on_request() {
    let folder = Folder::new();
    folder.secant("key generate --explicit -o key").ok();
    let key = SecretKey::load(&folder.read("key")).unwrap();
    assert!(folder.read("key").len() > key.to_pkcs8_pem().len());
    let parameters = hex(&Curve::P256.parameters().to_der());
    for (flag, is_explicit) in [("", false), ("--explicit", true)] {
        let der = folder
            .secant(&format!("key public key --format der {flag}"))
            .ok();
        assert_eq!(hex(&der).contains(&parameters), is_explicit);
    }
}

#[test]
fn a_small_or_dated_curve_gets_a_warning() {
    let folder = Folder::new();
    for (curve, expected) in [
        ("P-224", &[][..]),
        ("K-233", &[]),
        ("P-192", &["rho"]),
        ("c2pnb272w1", &["extension-degree"]),
        ("c2pnb176v1", &["rho", "extension-degree"]),
    ] {
        let report = json_of(folder.secant(&format!("curve check {curve} --json")).ok());
        assert_eq!(
            json!([report["name"], report["valid"]]),
            json!([curve, true])
        );
        let checks = report["checks"].as_array().unwrap().iter();
        let warnings: Vec<_> = checks
            .filter(|check| check["outcome"] == "warning")
            .map(|check| &check["check"])
            .collect();
        assert_eq!(warnings, expected);
    }
}

#[test]
fn an_invalid_or_broken_curve_names_the_check_that_failed() {
    let folder = Folder::new();
    for (parameters, check) in samples::flawed() {
        folder.write("curve", parameters.to_pem());
        let algorithm = samples::tlv(
            0x30,
            &[
                b"\x06\x07\x2a\x86\x48\xce\x3d\x02\x01",
                &parameters.to_der(),
            ],
        );
        folder.write("key", samples::tlv(0x30, &[&algorithm, &[3, 3, 0, 2, 1]]));
        let words = format!("the curve fails the {check} check");
        for command in [
            "curve show curve",
            "key generate --curve curve",
            "key check key",
            "curve check key",
        ] {
            folder.secant(command).fails(1, &words);
        }
        assert!(
            text(folder.secant("curve check curve").fails(1, &words).stdout)
                .ends_with("\ninvalid\n")
        );
        let report = json_of(
            folder
                .secant("curve check curve --json")
                .fails(1, &words)
                .stdout,
        );
        let failed = report["checks"]
            .as_array()
            .unwrap()
            .iter()
            .find(|check| check["outcome"] == "fail");
        assert_eq!(
            json!([report["valid"], failed.unwrap()["check"]]),
            json!([false, check])
        );
    }
    folder.write(
        "curve",
        Curve::P256.parameters().with_seed(&[1; 20]).to_pem(),
    );
    folder
        .secant("curve check curve")
        .fails(1, "fails the seed check");
}

#[test]
fn what_is_no_usable_curve_is_named() {
    let folder = Folder::new();
    for (file, words) in samples::unusable_files() {
        folder.write("file", file);
        for command in ["curve check file", "key generate --curve file"] {
            assert!(
                folder
                    .secant(command)
                    .fails(2, words)
                    .stderr
                    .starts_with("secant: file: ")
            );
        }
    }
    for (name, words) in [
        ("secp265k1", "did you mean secp256k1?"),
        ("brainpoolP384", "did you mean brainpoolP384r1?"),
        ("P-512", "did you mean P-521?"),
        ("zzz", "zzz: unknown curve; see `secant curve list`"),
        ("c2onb191v4", "normal basis"),
        ("missing.pem", "no such file"),
    ] {
        folder.secant(&format!("curve show {name}")).fails(2, words);
        folder
            .secant(&format!("key generate --curve {name}"))
            .fails(2, words);
    }
}
