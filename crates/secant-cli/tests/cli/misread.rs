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

#[test]
fn a_stated_hash_pins_the_digests_length() {
    let (folder, short) = (sample(), &DIGEST[..40]);
    let given = format!("--hash sha256 --digest {short}");
    for command in [
        "sign --key key.pem --hex",
        "verify --key key.pub --signature sig",
    ] {
        let run = folder.secant(&format!("{command} {given}"));
        run.fails(2, "20 bytes is not one of sha256");
    }
    folder
        .secant(&format!("sign --key key.pem --hex --deterministic {given}"))
        .ok();
    folder.write(
        "records",
        format!(r#"{{"hash":"sha256","digest":"{short}"}}"#),
    );
    let run = folder.secant("batch sign --key key.pem records");
    assert!(text(run.stdout).contains("not one of sha256"));
    folder
        .secant("batch sign --key key.pem --deterministic records")
        .ok();
}

fn utf16(units: impl Iterator<Item = u16>) -> Vec<u8> {
    let marked = [0xfeff].into_iter().chain(units);
    marked.flat_map(u16::to_le_bytes).collect()
}

#[test]
fn damaged_text_is_never_replaced() {
    let folder = sample();
    let record = r#"{"message":"?"}"#.encode_utf16();
    folder.write(
        "records",
        utf16(record.map(|unit| if unit == 63 { 0xd800 } else { unit })),
    );
    let run = folder.secant("batch sign --key key.pem records");
    assert!(text(run.stdout).contains(r#""error""#));

    let opens = |locked_with: &[u8], tried: &[u8]| {
        folder.write("one", locked_with);
        folder.write("other", tried);
        let key = folder.secant("key generate --passphrase-file one").ok();
        folder.write("locked", key);
        folder.secant("key public locked --passphrase-file other")
    };
    opens(b"\xef\xbb\xbf\xe0\xe1", b"\xef\xbb\xbf\xe2\xe3").fails(2, "wrong passphrase");
    opens(b"p\xe4ss", b"\xef\xbb\xbfp\xe4ss\n").ok();
    let wide = utf16("correct horse".encode_utf16());
    opens(b"correct horse", &[&wide[..], b"\n"].concat()).ok();
    opens(b"correct horse", &wide[2..]).fails(2, "byte-order mark");
    let run = folder.secant("key public locked --passphrase-file tr0ub4dor");
    assert!(!run.fails(2, "does not exist").stderr.contains("tr0ub4dor"));
}

#[cfg(target_os = "linux")]
#[test]
fn an_open_file_is_appended_to_under_any_name() {
    let folder = sample();
    folder.write("log", "kept\n");
    let log = std::fs::File::options()
        .append(true)
        .open(folder.path("log"));
    let arguments = "key public key.pem --force -o /proc/thread-self/fd/1";
    let mut command = folder.command(env!("CARGO_BIN_EXE_secant"), arguments);
    assert!(command.stdout(log.unwrap()).status().unwrap().success());
    assert!(text(folder.read("log")).starts_with("kept\n-----BEGIN"));
}
