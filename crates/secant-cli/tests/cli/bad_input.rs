//! Each kind of bad input has its own message and exit status, and leaves no output file.

use secant::Curve;

use crate::{
    POINT, R, S, SCALAR, der, sample,
    support::{Run, SECANT},
    unhex,
};

#[test]
fn bad_public_keys() {
    let folder = sample();
    let spki = folder.secant("key public key.pub --format der").ok();
    let off_curve = format!("{}00", &POINT[..128]);
    let too_large = format!("04{:x}{}", Curve::P256.modulus(), &POINT[66..]);
    let no_such_x = format!("02{:064x}", 1);
    for (file, words) in [
        (
            [&spki[..26], &unhex(&off_curve)].concat(),
            "bad: the public key is not on the curve",
        ),
        (off_curve.into(), "bad: the public key is not on the curve"),
        ("00".into(), "bad: the public key is the point at infinity"),
        (
            too_large.into(),
            "bad: a coordinate of the public key is out of range",
        ),
        (no_such_x.into(), "no point has its x"),
    ] {
        folder.write("bad", file);
        for command in [
            "key check bad",
            "key check --partial bad",
            "key public bad -o out",
            "verify --key bad --signature sig sample",
            "derive --key key.pem --peer bad -o out",
            "batch verify --key bad -o out",
        ] {
            folder
                .secant(&format!("{command} --curve P-256"))
                .fails(1, words);
            assert!(!folder.path("out").exists());
        }
    }
}

#[test]
fn bad_private_keys() {
    let folder = sample();
    let key = secant::SecretKey::load(&folder.read("key.pem")).unwrap();
    let mut contradictory = key.to_sec1_der().to_vec();
    contradictory[10] ^= 1;
    for (file, words) in [
        (vec![0; 32], "outside [1, n-1]"),
        (Curve::P256.order().to_vec(), "outside [1, n-1]"),
        (contradictory, "does not match its private part"),
    ] {
        folder.write("bad", file);
        for command in ["key check bad", "sign --key bad sample -o out"] {
            folder
                .secant(&format!("{command} --curve P-256"))
                .fails(1, words);
            assert!(!folder.path("out").exists());
        }
    }
}

#[test]
fn r_or_s_out_of_range() {
    let folder = sample();
    let (zero, n) = ("00".repeat(32), format!("{:x}", Curve::P256.order()));
    for signature in [
        format!("{zero}{S}"),
        format!("{R}{zero}"),
        format!("{n}{S}"),
        format!("3046022100{R}022100{n}"),
        "3006020100020101".into(),
    ] {
        folder.write("bad", signature);
        let run = folder.secant("verify --key key.pub --signature bad sample");
        assert_eq!(
            run.fails(1, "bad: the signature's r or s is outside")
                .stdout,
            b"invalid\n"
        );
    }
}

#[test]
fn cut_off_files() {
    let folder = sample();
    folder.write("cut", &folder.read("key.pem")[..100]);
    folder
        .secant("sign --key cut sample")
        .fails(2, "cut: the data is cut off");

    let verify = "verify --key key.pub --signature cut sample";
    // 64 and 65 bytes are also the lengths of raw and hinted signatures.
    for len in [3, 40, 64, 65, 71] {
        folder.write("cut", &unhex(&der())[..len]);
        assert!(
            folder
                .secant(verify)
                .fails(2, "cut: the data is cut off")
                .stdout
                .is_empty()
        );
    }
    folder.write("cut", format!("{R}{}", &S[..62]));
    folder.secant(verify).fails(2, "has 63 bytes");
    folder.write("cut", format!("{R}{}", &S[..63]));
    folder.secant(verify).fails(2, "so it was cut");
    folder.write("cut", "");
    folder.secant(verify).fails(2, "cut: the input is empty");
    folder
        .secant("key check cut")
        .fails(2, "cut: the input is empty");
}

#[test]
fn keys_on_different_curves() {
    let folder = sample();
    folder
        .secant("key generate --curve P-384 -o other.pem")
        .ok();
    let words = "other.pem: the curves differ: expected P-256, found P-384";
    folder
        .secant("derive --key key.pem --peer other.pem -o out")
        .fails(2, words);
    folder
        .secant("sign --key other.pem --curve P-256 sample -o out")
        .fails(2, words);
    assert!(!folder.path("out").exists());
}

#[test]
fn a_public_key_where_a_private_one_is_needed() {
    let folder = sample();
    for command in [
        "sign sample",
        "derive --peer key.pub",
        "batch sign",
        "batch derive",
    ] {
        let run = folder.secant(&format!("{command} --key key.pub -o out"));
        run.fails(
            2,
            "key.pub: this is a public key, but a private key is needed",
        );
        assert!(!folder.path("out").exists());
    }
}

#[test]
fn wrong_usage() {
    let folder = sample();
    folder.write("large", vec![b'A'; (1 << 20) + 1]);
    for (command, words) in [
        ("", "Usage"),
        ("key generate --curve P-257", "secant curve list"),
        ("sign --key key.pem --hash md5 sample", "use one of sha1"),
        ("sign --key key.pem --digest abc", "odd number of digits"),
        (
            "sign --key key.pem --digest 00 sample",
            "cannot be used with",
        ),
        ("sign --key key.pem missing", "missing: no such file"),
        ("sign --key large sample", "large: at over 1 MB"),
        ("sign --key sample key.pem", "sample: this is not a key"),
        (
            "key generate -o missing/key.pem",
            "missing/key.pem: no such file",
        ),
    ] {
        assert!(folder.secant(command).fails(2, words).stdout.is_empty());
    }
}

#[test]
fn a_back_end_that_cannot_run() {
    let folder = sample();
    let foreign = if cfg!(target_arch = "aarch64") {
        "adx"
    } else {
        "neon"
    };
    for (name, words) in [
        ("fastest", "is not one of"),
        (foreign, "cannot run on this CPU"),
    ] {
        Run::of(
            folder
                .command(SECANT, "key check key.pub")
                .env("SECANT_BACKEND", name),
        )
        .fails(2, words);
    }
}

#[test]
fn messages_hold_no_control_characters_and_no_secrets() {
    let folder = sample();
    folder
        .secant("key check \x1b[2Jkey")
        .fails(2, "\\u{1b}[2Jkey");
    assert!(
        !folder
            .secant("key generate --curve \u{9b}2J")
            .fails(2, "2J")
            .stderr
            .contains('\u{9b}')
    );
    folder.write("cut", &SCALAR[..60]);
    assert!(
        !folder
            .secant("key check cut --curve P-256")
            .fails(2, "30 bytes")
            .stderr
            .contains("c9af")
    );
}
