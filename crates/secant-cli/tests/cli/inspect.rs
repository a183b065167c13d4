//! `secant inspect`

use serde_json::{Value, json};

use crate::{POINT, R, S, SCALAR, sample, support::Folder, text, unhex};

fn inspect(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_slice(&folder.secant(&format!("inspect --json {arguments}")).ok()).unwrap()
}

#[test]
fn a_private_key_in_each_format_shows_only_its_public_part() {
    let folder = sample();
    for (format, name) in [
        ("der", "PKCS#8"),
        ("sec1", "SEC 1"),
        ("jwk", "JWK"),
        ("ssh", "OpenSSH"),
        ("hex", "bare"),
    ] {
        folder
            .secant(&format!(
                "key convert key.pem --format {format} -o {format}"
            ))
            .ok();
        let expected = json!({
            "type": "private key", "format": name, "encrypted": false, "curve": "P-256",
            "oid": "1.2.840.10045.3.1.7", "strength": 128, "public_key": POINT,
        });
        assert_eq!(
            inspect(&folder, &format!("{format} --curve P-256")),
            expected
        );
        let shown = text(folder.secant(&format!("inspect {format}")).ok());
        assert!(!shown.contains(&SCALAR[..8]), "{shown}");
    }
}

#[test]
fn signatures_parameters_and_bundles() {
    let folder = sample();
    let signature = inspect(&folder, "sig");
    assert_eq!(
        [
            &signature["r"],
            &signature["s"],
            &signature["possible_curves"][0]
        ],
        [R, S, "P-256"]
    );
    folder.write("sloppy", format!("30440220{R}0220{S}"));
    assert_eq!(inspect(&folder, "sloppy")["strict"], false);
    folder.write("raw", format!("{R}{S}"));
    assert_eq!(inspect(&folder, "raw")["type"], "bare key or raw signature");
    assert_eq!(inspect(&folder, "raw --curve P-256")["format"], "raw");

    for options in [
        "--format der",
        "--format der --explicit",
        "--format pem --explicit",
    ] {
        folder
            .secant(&format!("curve show K-283 {options} -o curve --force"))
            .ok();
        let curve = inspect(&folder, "curve");
        assert_eq!(
            [&curve["type"], &curve["curve"]],
            ["curve parameters", "K-283"]
        );
    }
    folder.write(
        "both",
        [folder.read("curve"), folder.read("key.pub")].concat(),
    );
    assert_eq!(inspect(&folder, "both")["items"][1]["public_key"], POINT);
}

#[test]
fn a_handshake_certificate() {
    let folder = sample();
    let issue = "handshake issue --authority key.pem --key key.pub --role server --id 5e01";
    folder
        .secant(&format!("{issue} --expires 2099-01-01 -o cert"))
        .ok();
    let found = inspect(&folder, "cert --curve P-256");
    assert_eq!([&found["role"], &found["id"]], ["server", "5e01"]);
}

#[test]
fn other_and_bad_files() {
    let folder = sample();
    folder.write("rsa", r#"{"kty":"RSA"}"#);
    assert_eq!(inspect(&folder, "rsa")["holds"], "an RSA key");
    folder.secant("inspect sample").fails(2, "not a key");
    let spki = folder.secant("key public key.pub --format der").ok();
    folder.write("bad", [&spki[..90], &unhex("00")].concat());
    let shown = text(
        folder
            .secant("inspect bad")
            .fails(1, "not on the curve")
            .stdout,
    );
    assert!(
        shown.contains("P-256") && shown.contains("problem"),
        "{shown}"
    );
}

#[test]
fn text_from_the_file_is_escaped() {
    let folder = sample();
    let comment = "zoë\x1b[2J\u{9b}\u{202e}\x7f.";
    let line = text(folder.secant("key public key.pub --format ssh").ok());
    folder.write("ssh", format!("{} {comment}", line.trim()));
    assert_eq!(inspect(&folder, "ssh")["comment"], comment);
    for command in ["inspect ssh", "inspect ssh --json"] {
        let shown = text(folder.secant(command).ok());
        assert!(shown.contains("zoë\\u"), "{shown}");
        assert!(
            !shown.contains(['\x1b', '\u{9b}', '\u{202e}', '\x7f']),
            "{shown}"
        );
    }
}
