//! `secant curve generate` with the real `gp`, and its curves with the `openssl` command.

mod support;

use secant::{Curve, CurveParameters, Outcome};

use crate::support::{Folder, Run, SECANT};

const PRIME: &str = "--prime-bits 113";
const BINARY: &str = "--binary-degree 131";

fn openssl(folder: &Folder, arguments: &str) -> Vec<u8> {
    Run::of(&mut folder.command("openssl", arguments)).ok()
}

fn generate(arguments: &str) -> Run {
    Folder::new().secant(&format!("curve generate {arguments}"))
}

#[test]
fn a_seed_repeats_its_curve_and_another_does_not() {
    for size in [PRIME, BINARY] {
        let first = generate(size);
        let mut words = first.stderr.split_whitespace();
        words.find(|&word| word == "--seed").unwrap();
        let again = generate(&format!("{size} --seed {}", words.next().unwrap())).ok();
        assert_eq!(first.ok(), again);
        assert_ne!(generate(&format!("{size} --seed 01")).ok(), again);
    }
}

/// A seed must give the same curve in every release, and with every version of PARI.
#[test]
fn known_seeds_give_known_curves() {
    for (size, order) in [
        (PRIME, "01b5810203a9341fb34b8d651f0211"),
        (BINARY, "03ffffffffffffffff6d729167a380646f"),
    ] {
        let curve = Curve::load(&generate(&format!("{size} --seed 00")).ok()).unwrap();
        assert_eq!(
            secant::text::encode_hex(&curve.order())[..],
            *order.as_bytes()
        );
    }
}

#[test]
fn openssl_accepts_the_curves_and_works_with_us_on_them() {
    for (size, bits, cofactors) in [(PRIME, 113, [1, 1]), (BINARY, 131, [2, 4])] {
        let folder = Folder::new();
        let secant = |arguments: &str| folder.secant(arguments).ok();
        let openssl = |arguments| openssl(&folder, arguments);
        secant(&format!("curve generate {size} --seed 02 -o curve.pem"));
        let parameters = CurveParameters::parse(&folder.read("curve.pem")).unwrap();
        let report = parameters.check();
        let seed = report.findings().iter().find(|f| f.check == "seed");
        assert_eq!(seed.unwrap().outcome, Outcome::Pass);
        let curve = Curve::from_parameters(&parameters).unwrap();
        assert_eq!(curve.field_bits(), bits);
        assert!(cofactors.contains(&curve.cofactor()));
        openssl("ecparam -in curve.pem -check -noout");

        secant("key generate --curve curve.pem -o ours.pem");
        secant("key public ours.pem -o ours.pub");
        openssl("pkey -in ours.pem -check -noout");
        openssl("ecparam -in curve.pem -genkey -noout -out theirs.pem");
        openssl("pkey -in theirs.pem -pubout -out theirs.pub");
        assert_eq!(secant("key public theirs.pem"), folder.read("theirs.pub"));

        folder.write("message", "reading 42");
        secant("sign --key ours.pem message -o ours.sig");
        openssl("dgst -sha256 -verify ours.pub -signature ours.sig message");
        openssl("dgst -sha256 -sign theirs.pem -out theirs.sig message");
        secant("verify --key theirs.pub --signature theirs.sig message");
        assert_eq!(
            secant("derive --key ours.pem --peer theirs.pub"),
            openssl("pkeyutl -derive -inkey theirs.pem -peerkey ours.pub")
        );
    }
}

#[test]
fn bad_arguments_are_named() {
    generate("").fails(2, "--prime-bits");
    generate(&format!("{PRIME} {BINARY}")).fails(2, "cannot be used with");
    generate("--prime-bits 111").fails(2, "112 to 640");
    generate("--binary-degree 641").fails(2, "112 to 640");
    generate("--binary-degree 256").fails(2, "the nearest prime is 257");
    generate(&format!("{PRIME} --seed xyz")).fails(2, "not hex");
    generate(&format!("{PRIME} --seed=")).fails(2, "empty");
    let folder = Folder::new();
    folder.write("taken", "mine");
    let command = format!("curve generate {BINARY} --seed 00 -o taken");
    folder.secant(&command).fails(2, "--force");
    assert_eq!(folder.read("taken"), b"mine");
    folder.secant(&format!("{command} --force")).ok();
    assert!(Curve::load(&folder.read("taken")).is_ok());
}

/// Runs with nothing on the path but the folder, and asserts that no file appears.
fn generate_in(folder: &Folder) -> Run {
    let mut command = folder.command(SECANT, &format!("curve generate {PRIME} -o curve.pem"));
    let run = Run::of(command.env("PATH", folder.path("")));
    assert!(!folder.path("curve.pem").exists());
    run
}

#[test]
fn without_gp_the_message_says_what_to_install() {
    generate_in(&Folder::new()).fails(2, "pari-gp pari-seadata");
}

#[cfg(target_os = "linux")]
#[test]
fn a_faulty_gp_writes_nothing_and_is_not_left_running() {
    use std::{fs, os::unix::fs::PermissionsExt, path::Path};

    // A point of y² = x³ − 3x + 3 modulo 2^127 − 1, with an order that it does not have.
    let (p, a) = (format!("{:x}", i128::MAX), format!("{:x}", i128::MAX - 3));
    for (answers, status, words) in [
        ("exit".into(), 2, "stopped"),
        ("echo hello".into(), 2, "cannot be read"),
        ("echo error e_STACK".into(), 2, "e_STACK"),
        (
            format!("echo ok {p}; echo ok {a} 3 1 1 {p} 1"),
            1,
            "the curve fails",
        ),
    ] {
        let folder = Folder::new();
        // Written by a child, so that no other thread's fork holds the file open while it runs.
        folder.write(
            "script",
            format!("#!/bin/sh\necho $$ >pid\n{answers}\nexec /bin/sleep 60"),
        );
        Run::of(&mut folder.command("cp", "script gp")).ok();
        fs::set_permissions(folder.path("gp"), fs::Permissions::from_mode(0o755)).unwrap();
        generate_in(&folder).fails(status, words);
        let pid = String::from_utf8(folder.read("pid")).unwrap();
        assert!(!Path::new("/proc").join(pid.trim()).exists());
    }
}
