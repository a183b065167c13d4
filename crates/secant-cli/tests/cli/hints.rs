//! `signature convert`, `recover`, and ECDSA* in the other commands.

use crate::{DIGEST, POINT, R, S, der, sample, text};

/// The y of that signature's R is even.
const HINT: &str = "00";

#[test]
fn a_signature_goes_through_every_format_and_back() {
    let folder = sample();
    let convert = |arguments: &str| {
        text(
            folder
                .secant(&format!("signature convert --hex {arguments}"))
                .ok(),
        )
    };
    assert_eq!(
        convert("sig --format raw --curve P-256"),
        format!("{R}{S}\n")
    );

    let hinted = convert("sig --format hinted --key key.pub sample");
    assert_eq!(hinted, format!("{R}{S}{HINT}\n"));
    folder.write("hinted", &hinted);
    let star = convert("hinted --format star --curve P-256");
    assert_eq!(
        star,
        convert(&format!(
            "sig --format star --key key.pub --digest {DIGEST}"
        ))
    );
    assert_eq!(
        (&star[..66], &star[130..]),
        (&*format!("04{R}"), &*format!("{S}\n"))
    );

    folder.write("star", star);
    folder.write("short", format!("02{R}{S}"));
    for file in ["star", "short"] {
        assert_eq!(
            convert(&format!("{file} --format hinted --curve P-256")),
            hinted
        );
        assert_eq!(
            convert(&format!("{file} --format der --curve P-256")),
            der() + "\n"
        );
        folder
            .secant(&format!(
                "verify --key key.pub --signature {file} --format star sample"
            ))
            .ok();
    }
}

#[test]
fn conversion_says_what_it_lacks() {
    let folder = sample();
    let convert =
        |arguments: &str| folder.secant(&format!("signature convert sig --hex {arguments}"));
    convert("--format hinted --curve P-256").fails(2, "--key");
    convert("--format star --curve P-256").fails(2, "no usable hint");
    convert("--format raw --curve P-256 sample").fails(2, "give --key");
    convert("--format hinted --key key.pub --digest 01").fails(1, "does not match");
}

#[test]
fn a_wrong_point_is_invalid_but_a_wrong_hint_is_not() {
    let folder = sample();
    folder.write("star", format!("03{R}{S}"));
    folder
        .secant("verify --key key.pub --signature star --format star sample")
        .fails(1, "does not match");
    folder.write("hinted", format!("{R}{S}01"));
    folder
        .secant("verify --key key.pub --signature hinted sample")
        .ok();

    let record = |signature: String, hint: &str| {
        format!(r#"{{"message":"sample","signature":"{signature}","hint":{hint}}}"#)
    };
    folder.write(
        "hints",
        ["0", "1", "300", "-1", "\"x\""]
            .map(|hint| record(der(), hint))
            .join("\n"),
    );
    folder.secant("batch verify hints --key key.pub").ok();
    folder.write("stars", record(format!("03{R}{S}"), "0"));
    folder
        .secant("batch verify stars --key key.pub --format star")
        .fails(1, "invalid: 1");
}

#[test]
fn signing_writes_a_star_signature_whatever_the_cofactor() {
    let folder = sample();
    for curve in ["P-256", "c2pnb176v1"] {
        folder
            .secant(&format!("key generate --curve {curve} -o new --force"))
            .ok();
        folder
            .secant("sign --key new sample --format star --low-s -o star --force")
            .ok();
        folder
            .secant("verify --key new --signature star --format star sample")
            .ok();
        let recovered = folder
            .secant(&format!("recover --curve {curve} --signature star sample"))
            .ok();
        assert_eq!(recovered, folder.secant("key public new").ok());
    }
}

#[test]
fn recovery_gives_one_key_with_a_hint_and_both_without() {
    let folder = sample();
    let recover = |file| {
        folder.secant(&format!(
            "recover --curve P-256 --signature {file} sample --format hex"
        ))
    };
    let both = text(recover("sig").ok());
    assert!(both.lines().count() == 2 && both.lines().any(|line| line == POINT));
    folder.write("hinted", format!("{R}{S}{HINT}"));
    assert_eq!(text(recover("hinted").ok()), format!("{POINT}\n"));
    folder.write("hinted", format!("{R}{S}02"));
    recover("hinted").fails(2, "cannot be a hint");
}

#[test]
fn threads_keep_the_order_of_a_batch() {
    let folder = sample();
    let record = |id: usize| match id % 7 {
        0 => "{".to_owned(),
        _ => format!(r#"{{"id":{id},"message":"{}"}}"#, "x".repeat(id)),
    };
    folder.write(
        "records",
        (0..700).map(record).collect::<Vec<_>>().join("\n"),
    );
    let run = |threads| {
        let command =
            format!("batch sign records --key key.pem --deterministic --threads {threads}");
        text(
            folder
                .secant(&command)
                .fails(2, "records: 700, invalid: 0, errors: 100")
                .stdout,
        )
    };
    let output = run(1);
    assert_eq!(output, run(4));
    assert!(
        output
            .lines()
            .zip(1..)
            .all(|(line, number)| line.starts_with(&format!("{{\"line\":{number},")))
    );
    folder
        .secant("batch sign records --threads 0")
        .fails(2, "--threads");
}
