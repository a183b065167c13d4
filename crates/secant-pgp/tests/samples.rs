//! The public OpenPGP samples, from `SECANT_VECTORS` or else `../shared/vectors`.

mod support;

use std::{env, fs, path::PathBuf};

use serde_json::Value;

use crate::support::{Folder, MESSAGE};

const LOCKED: &str = "--with-key-password password";

fn path(name: &str) -> PathBuf {
    let vectors = env::var_os("SECANT_VECTORS").unwrap_or("../shared/vectors".into());
    PathBuf::from(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(vectors)
        .join("openpgp")
        .join(name)
}

fn read(name: &str) -> String {
    fs::read_to_string(path(name))
        .unwrap_or_else(|error| panic!("{name}: {error}; set SECANT_VECTORS"))
}

fn names_in(directory: &str) -> Vec<String> {
    let entries = fs::read_dir(path(directory)).unwrap();
    entries
        .map(|entry| format!("{directory}/{}", entry.unwrap().file_name().display()))
        .collect()
}

fn folder_with(files: [(&str, &str); 4]) -> Folder {
    let folder = Folder::new();
    files
        .into_iter()
        .for_each(|(name, contents)| folder.write(name, contents));
    folder
}

/// Decrypts `enc` with `key`, and asserts one good signature by `cert`.
fn open(folder: &Folder) -> Vec<u8> {
    let run = folder.sop(&format!(
        "decrypt {LOCKED} --verify-with cert --verifications-out out key <enc"
    ));
    assert_eq!((run.code, &run.stderr[..]), (Some(0), ""));
    assert_eq!(folder.take("out").lines().count(), 1);
    run.stdout
}

#[test]
fn keys() {
    let (mut opened, mut refused) = (0, 0);
    for name in [names_in("gnupg"), names_in("rnp")].concat() {
        let password = match name.split('-').next().unwrap() {
            "gnupg/ecc" => "ecc",
            _ if name.ends_with("-clr.asc") => "",
            "gnupg/e2e" => "a",
            _ => "password",
        };
        let folder = folder_with([
            ("key", &read(&name)),
            ("cert", &read(&name.replace("-sec", "-pub"))),
            ("password", password),
            ("enc", ""),
        ]);
        let refusal = match &name[..] {
            "gnupg/ecc-sample-2-sec.asc" | "gnupg/ecc-sample-3-sec.asc" => {
                Some((format!("sign {LOCKED} key"), 79, "no valid self-signature"))
            }
            name if name.contains("p256k1") => {
                Some(("encrypt key".to_owned(), 13, "ECDH key on secp256k1"))
            }
            _ => None,
        };
        if name == "rnp/ecc-p256k1-sec.asc" {
            folder.sop(&format!("sign {LOCKED} key <message >sig")).ok();
            folder.sop("verify sig cert <message").ok();
        }
        if let Some((line, code, words)) = refusal {
            folder.sop(&line).fails(code, words);
            refused += 1;
            continue;
        }
        if name.ends_with("-pub.asc") {
            folder.sop("encrypt key <message").ok();
        } else {
            folder
                .sop(&format!(
                    "encrypt {LOCKED} --sign-with key cert <message >enc"
                ))
                .ok();
            assert_eq!(open(&folder), MESSAGE, "{name}");
        }
        opened += 1;
    }
    assert_eq!((opened, refused), (14, 4));
}

#[test]
fn messages_from_gnupg_and_end_to_end() {
    let mut count = 0;
    for name in names_in("interop")
        .iter()
        .filter(|name| name.ends_with(".json"))
    {
        let case: Value = serde_json::from_str(&read(name)).unwrap();
        let text = |field| case[field].as_str().unwrap();
        let [key, cert] =
            ["decryptKey", "verifyKey"].map(|field| read(&format!("interop/{}", text(field))));
        let message = read(&name.replace(".json", ".asc"));
        let folder = folder_with([
            ("key", &key),
            ("cert", &cert),
            ("password", text("passphrase")),
            ("enc", &message),
        ]);
        assert_eq!(open(&folder), text("textcontent").as_bytes(), "{name}");
        count += 1;
    }
    assert_eq!(count, 4);
}

#[test]
fn messages_from_go_crypto() {
    let cases: Vec<Value> = serde_json::from_str(&read("go-crypto.json")).unwrap();
    assert_eq!(cases.len(), 5);
    for case in cases {
        let text = |field| case[field].as_str().unwrap();
        let fields = [
            ("key", "privateKey"),
            ("cert", "publicKey"),
            ("password", "password"),
            ("enc", "encryptedSignedMessage"),
        ];
        let folder = folder_with(fields.map(|(name, field)| (name, text(field))));
        if text("name") == "secp256k1" {
            folder
                .sop(&format!("decrypt {LOCKED} key <enc"))
                .fails(13, "ECDH key on secp256k1");
        } else if matches!(text("name"), "p384" | "p521") {
            // Their signatures have a hash that RFC 9580 forbids on these curves.
            let run = folder.sop("decrypt --verify-with cert --verifications-out out key <enc");
            assert!(run.stderr.contains("too short for the curve"), "{run:?}");
            assert_eq!(run.text(), text("message"));
            assert_eq!(folder.take("out"), "");
        } else {
            assert_eq!(
                open(&folder),
                text("message").as_bytes(),
                "{}",
                text("name")
            );
        }
    }
}
