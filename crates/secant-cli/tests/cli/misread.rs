//! Input that has a second reading is refused, whichever command reads it.

use secant::{Curve, SecretKey};

use crate::{DIGEST, POINT, R, S, hex, sample, samples, text};

/// Each command that wants a public key, with `KEY` in its place.
const WANT_A_PUBLIC_KEY: [&str; 6] = [
    "encrypt --to KEY sample",
    "verify --key KEY --signature sig sample",
    "derive --key key.pem --peer KEY",
    "signature convert sig --key KEY --format hinted sample",
    "batch verify --key KEY sample",
    "handshake issue --authority key.pem --key KEY --role device --id 07 --expires 2099-01-01",
];

#[test]
fn an_x_only_key_is_not_taken_for_a_private_one() {
    let folder = sample();
    folder.write("x", &POINT[2..66]);
    for command in WANT_A_PUBLIC_KEY {
        let run = folder.secant(&(command.replace("KEY", "x") + " --curve P-256"));
        assert!(run.fails(2, "x: this bare number").stdout.is_empty());
    }
    folder.write("point", POINT);
    folder
        .secant("encrypt --to point --curve P-521 sample")
        .fails(2, "has 65 bytes");
}

#[test]
fn a_forgery_under_the_keys_own_generator_needs_the_callers_word() {
    let folder = sample();
    let forged = samples::with_generator(&Curve::P256, &crate::unhex(POINT));
    let one = [vec![0; 31], vec![1]].concat();
    let forger = SecretKey::from_bytes(Curve::from_parameters(&forged).unwrap(), &one).unwrap();
    folder.write("forged", forger.public_key().to_spki_pem(false));
    folder.write("sig", &*forger.sign(b"sample").unwrap().to_der());
    for command in
        WANT_A_PUBLIC_KEY
            .into_iter()
            .chain(["key check KEY", "key public KEY", "inspect KEY"])
    {
        folder
            .secant(&command.replace("KEY", "forged"))
            .fails(2, "curve");
    }
    let verify = "verify --key forged --signature sig sample";
    folder.secant(verify).fails(2, "another generator");
    folder.secant(&format!("{verify} --curve forged")).ok();
}

#[test]
fn a_revoked_key_verifies_nothing() {
    let folder = sample();
    let line = text(folder.secant("key public key.pem --format ssh").ok());
    folder.write("hosts", format!("@revoked host {line}"));
    folder
        .secant("verify --key hosts --signature sig sample")
        .fails(2, "revoked");
    assert!(text(folder.secant("inspect hosts").ok()).contains("revoked public key"));
}

#[test]
fn a_message_is_not_a_digest() {
    let folder = sample();
    let commands = [
        "sign --key key.pem",
        "sign --key key.pem --deterministic",
        "verify --key key.pub --signature sig",
        "recover --curve P-256 --signature sig",
        "signature convert sig --key key.pub --format hinted",
    ];
    for command in commands {
        for (digest, words) in [
            ("", "empty"),
            (&format!("{DIGEST}{}", hex(b" and eleven")), "43 bytes"),
        ] {
            let run = folder.secant(&format!("{command} --digest={digest}"));
            assert!(run.fails(2, words).stdout.is_empty());
        }
    }
    folder
        .secant("sign --key key.pem --digest 04a1b2c3d4e5f6 -o tag")
        .ok();
    folder
        .secant("verify --key key.pub --digest 04a1b2c3d4e5f6 --signature tag")
        .ok();
}

#[test]
fn a_sign_byte_or_a_v_is_not_dropped_as_a_hint() {
    let folder = sample();
    for bytes in [
        format!("00{R}{S}"),
        format!("{R}00{S}"),
        format!("{R}{S}1b"),
    ] {
        folder.write("odd", bytes);
        for from in ["", "--from hinted"] {
            let run = folder.secant(&format!(
                "signature convert odd --curve P-256 --format der {from}"
            ));
            run.fails(2, "cannot be a hint");
        }
    }
}
