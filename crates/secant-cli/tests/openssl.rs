//! Keys, signatures and secrets go both ways with the `openssl` command, on every curve.

mod support;

use secant::{Backend, Curve, Hash};

use crate::support::{Folder, Run};

impl Folder {
    #[track_caller]
    fn openssl(&self, arguments: &str) -> Vec<u8> {
        Run::of(&mut self.command("openssl", arguments)).ok()
    }
}

/// Runs `test` with a key pair from each side: `ours` and `theirs`, `.pem` and `.pub`.
fn on_every_curve(test: impl Fn(&Folder, &Curve)) {
    println!("back end: {}", Backend::active().unwrap());
    assert!(Curve::all().count() >= 5);
    for curve in Curve::all() {
        println!("{curve}");
        let folder = Folder::new();
        folder.write("message", "reading 42\r\n\0");
        folder
            .secant(&format!("key generate --curve {curve} -o ours.pem"))
            .ok();
        folder.secant("key public ours.pem -o ours.pub").ok();
        folder.openssl(&format!(
            "genpkey -algorithm EC -pkeyopt ec_paramgen_curve:{curve} -out theirs.pem"
        ));
        folder.openssl("pkey -in theirs.pem -pubout -out theirs.pub");
        test(&folder, &curve);
    }
}

#[test]
fn our_keys_are_what_openssl_would_write() {
    on_every_curve(|folder, _| {
        assert_eq!(
            folder.openssl("pkey -in ours.pem -check -noout"),
            b"Key is valid\n"
        );
        let key = secant::SecretKey::load(&folder.read("ours.pem")).unwrap();
        for (ours, command) in [
            (&folder.read("ours.pem")[..], "pkcs8 -topk8 -nocrypt"),
            (&key.to_pkcs8_der(), "pkcs8 -topk8 -nocrypt -outform DER"),
            (key.to_sec1_pem().as_bytes(), "ec"),
            (&key.to_sec1_der(), "ec -outform DER"),
        ] {
            assert_eq!(
                ours,
                folder.openssl(&format!("{command} -in ours.pem")),
                "{command}"
            );
        }
        for format in ["pem", "der"] {
            for (flag, form) in [("", "uncompressed"), ("--compressed", "compressed")] {
                let ours = folder.secant(&format!("key public ours.pem --format {format} {flag}"));
                let theirs = format!("ec -in ours.pem -pubout -outform {format} -conv_form {form}");
                assert_eq!(ours.ok(), folder.openssl(&theirs), "{theirs}");
            }
        }
    });
}

#[test]
fn we_read_each_form_of_their_keys() {
    on_every_curve(|folder, curve| {
        for command in [
            "pkcs8 -topk8 -nocrypt",
            "ec",
            "ec -no_public",
            "ec -conv_form compressed",
            "ec -pubout",
            "ec -pubout -conv_form compressed",
        ] {
            for format in ["PEM", "DER"] {
                folder.openssl(&format!(
                    "{command} -in theirs.pem -outform {format} -out form"
                ));
                assert_eq!(
                    folder.secant("key public form").ok(),
                    folder.read("theirs.pub")
                );
            }
        }
        folder.openssl("pkey -in theirs.pem -text -out form");
        assert_eq!(
            folder.secant("key public form").ok(),
            folder.read("theirs.pub")
        );
        folder.openssl(&format!("ecparam -genkey -name {curve} -out form"));
        assert_eq!(
            folder.secant("key public form").ok(),
            folder.openssl("pkey -in form -pubout")
        );
    });
}

#[test]
fn signatures_go_both_ways() {
    on_every_curve(|folder, curve| {
        let they_verify = |flags: &str, hash: Hash| {
            folder
                .secant(&format!(
                    "sign --key ours.pem message {flags} -o sig --force"
                ))
                .ok();
            folder.openssl(&format!(
                "dgst -{hash} -verify ours.pub -signature sig message"
            ));
        };
        for flags in ["", "--deterministic", "--low-s"] {
            they_verify(flags, curve.default_hash());
        }
        for hash in Hash::all() {
            they_verify(&format!("--hash {hash}"), hash);

            folder.openssl(&format!("dgst -{hash} -binary -out digest message"));
            folder.openssl("pkeyutl -sign -inkey theirs.pem -in digest -out sig");
            let verify = format!("verify --key theirs.pub --signature sig --hash {hash}");
            folder.secant(&format!("{verify} message")).ok();
            folder
                .secant(&format!("{verify} digest"))
                .fails(1, "does not match");
        }
    });
}

#[test]
fn secrets_agree() {
    on_every_curve(|folder, curve| {
        for (flag, mode) in [("", 0), ("--cofactor", 1)] {
            let ours = folder
                .secant(&format!("derive --key ours.pem --peer theirs.pub {flag}"))
                .ok();
            let theirs = folder.openssl(&format!(
                "pkeyutl -derive -inkey theirs.pem -peerkey ours.pub -pkeyopt ecdh_cofactor_mode:{mode}"
            ));
            assert_eq!((ours.len(), ours), (curve.field_bytes(), theirs));
        }
    });
}

#[test]
fn their_other_files_are_named() {
    let folder = Folder::new();
    folder.openssl("genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256 -out key.pem");
    for (command, words) in [
        ("pkcs8 -topk8 -in key.pem -passout pass:secret", "encrypted"),
        (
            "ec -in key.pem -param_enc explicit",
            "explicit curve parameters",
        ),
        (
            "ecparam -name P-256 -param_enc explicit",
            "curve parameters",
        ),
        ("req -new -x509 -key key.pem -subj /CN=test", "certificate"),
        ("req -new -key key.pem -subj /CN=test", "request"),
        ("genpkey -algorithm ED25519", "Ed25519"),
        (
            "genpkey -algorithm RSA -pkeyopt rsa_keygen_bits:1024",
            "RSA",
        ),
    ] {
        for format in ["PEM", "DER"] {
            folder.openssl(&format!("{command} -outform {format} -out other"));
            folder.secant("key check other").fails(2, words);
        }
    }
}
