//! Each encryption scheme, both ways, against software that we did not write.
//!
//! A peer reads the file `jobs`. Each line has a scheme, a curve, a label (`-` for none) and the stem
//! of some files. With the key in `STEM.key` (PKCS#8) and `STEM.pub` (SPKI), the peer decrypts
//! `STEM.ours` to `STEM.opened` and encrypts `STEM.message` to `STEM.theirs`.
//!
//! `SECANT_PYTHON` names a Python that has `requirements.txt`; `cargo xtask check interop` sets it.

#[allow(dead_code)]
#[path = "../support/mod.rs"]
mod support;

use std::env;

use secant::{Curve, SecretKey};

use crate::support::{Folder, Run};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/ecies-peers");
const BOUNCY_CASTLE: &str = "/usr/share/java/bcprov.jar";

const SOME_CURVES: [&str; 6] = [
    "secp256r1",
    "secp521r1",
    "secp160r1",
    "secp112r2",
    "sect163k1",
    "sect283k1",
];
const NIST_CURVES: [&str; 3] = ["secp256r1", "secp384r1", "secp521r1"];

/// Runs `peer` on messages for each scheme on each of its curves.
fn both_ways(schemes: &[(&str, &[&str])], peer: impl FnOnce(&Folder) -> Run) {
    let (folder, mut jobs, mut checks) = (Folder::new(), String::new(), Vec::new());
    for &(scheme, curves) in schemes {
        let has_label = ["iso18033", "ecaes", "hpke", "bouncycastle"].contains(&scheme);
        for curve in curves {
            let key = SecretKey::generate(Curve::from_name(curve).unwrap()).unwrap();
            // The longest crosses a chunk of the stream.
            let long = if (scheme, *curve) == ("iso18033", "secp256r1") {
                300_001
            } else {
                1001
            };
            for (len, label) in [
                (0, "-"),
                (16, "-"),
                (long, if has_label { "meter-7" } else { "-" }),
            ] {
                let stem = checks.len();
                let message: Vec<_> = (0..len).map(|index| (index % 251) as u8).collect();
                folder.write(&format!("{stem}.message"), &message);
                folder.write(&format!("{stem}.key"), key.to_pkcs8_der());
                folder.write(&format!("{stem}.pub"), key.public_key().to_spki_der(false));
                jobs += &format!("{scheme} {curve} {label} {stem}\n");
                let format = format!("--scheme {scheme} --label={}", label.trim_matches('-'));
                folder
                    .secant(&format!(
                        "encrypt --to {stem}.pub {format} {stem}.message -o {stem}.ours"
                    ))
                    .ok();
                checks.push((format, message));
            }
        }
    }
    folder.write("jobs", &jobs);
    peer(&folder).ok();
    for (stem, ((format, message), job)) in checks.iter().zip(jobs.lines()).enumerate() {
        assert!(folder.read(&format!("{stem}.opened")) == *message, "{job}");
        let opened = folder.secant(&format!("decrypt --key {stem}.key {format} {stem}.theirs"));
        assert!(opened.ok() == *message, "{job}");
    }
}

#[test]
fn bouncy_castle() {
    both_ways(
        &[("iso18033", &SOME_CURVES), ("bouncycastle", &SOME_CURVES)],
        |folder| {
            let mut java = folder.command("java", &format!("-cp {BOUNCY_CASTLE}"));
            Run::of(java.arg(format!("{SOURCES}/BouncyCastlePeer.java")))
        },
    );
}

#[test]
fn crypto_plus_plus() {
    both_ways(&[("bouncycastle", &SOME_CURVES)], |folder| {
        let mut compiler = folder.command("g++", "-Wall -Werror -o peer");
        Run::of(
            compiler
                .arg(format!("{SOURCES}/cryptopp_peer.cpp"))
                .arg("-lcrypto++"),
        )
        .ok();
        Run::of(&mut folder.command(folder.path("peer").to_str().unwrap(), ""))
    });
}

#[test]
fn openssl_commands() {
    both_ways(&[("ecaes", &SOME_CURVES)], |folder| {
        Run::of(
            folder
                .command("bash", "")
                .arg(format!("{SOURCES}/openssl_peer.sh")),
        )
    });
}

#[test]
fn python_packages() {
    let schemes: [(_, &[_]); 5] = [
        ("hpke", &NIST_CURVES),
        ("apple", &NIST_CURVES),
        ("apple-variable-iv", &NIST_CURVES),
        ("suci-b", &["secp256r1"]),
        ("eciespy", &["secp256k1"]),
    ];
    both_ways(&schemes, |folder| {
        let python = env::var("SECANT_PYTHON")
            .expect("run `cargo xtask check interop`, which sets SECANT_PYTHON");
        Run::of(
            folder
                .command(&python, "")
                .arg(format!("{SOURCES}/python_peer.py")),
        )
    });
}
