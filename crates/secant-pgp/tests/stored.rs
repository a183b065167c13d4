//! What version 0.1.0 wrote, on every curve, still opens and verifies.
//!
//! The files in `stored/` are its output for `DATA`. The P-384 key has a password, and the K-233 key
//! has no user ID.

mod support;

use std::{collections::BTreeSet, fs, path::Path};

use crate::support::Folder;

const DATA: &str = "one\rtwo\r\nthree \n\r";

#[test]
fn keys_certificates_signatures_and_messages() {
    let (folder, mut keys) = (Folder::new(), Vec::new());
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap().to_owned();
        folder.write(&name, fs::read(&path).unwrap());
        keys.extend(name.ends_with(".key").then_some(name));
    }
    assert_eq!(keys.len(), 10);
    keys.retain(|key| key != "secp256k1.key");
    folder.write("data", DATA);
    for (mode, opened) in [("binary", DATA), ("text", "one\rtwo\nthree \n\r")] {
        let line = format!("verify {mode}-signatures.asc certificates.asc <data");
        let verdicts = folder.sop(&line).text();
        assert_eq!(verdicts.matches(&format!("mode:{mode}")).count(), 10);
        for key in &keys {
            let password = if key == "P-384.key" {
                "--with-key-password password"
            } else {
                ""
            };
            let run = folder.sop(&format!(
                "decrypt {password} --verify-with certificates.asc --verifications-out out {key} \
                 <{mode}-message.asc"
            ));
            assert_eq!(run.stderr, "");
            assert_eq!(run.text(), opened);
            assert_eq!(
                BTreeSet::from_iter(folder.take("out").lines()),
                BTreeSet::from_iter(verdicts.lines())
            );
        }
    }
}
