//! `secant encrypt` and `decrypt`.

use std::fs::{self, File};

use secant::{Curve, SecretKey};

use crate::{
    sample,
    support::{Folder, Run, SECANT},
};

fn names(folder: &Folder) -> Vec<std::ffi::OsString> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
    names.sort();
    names
}

#[test]
fn every_scheme_goes_through_files_and_pipes() {
    let folder = sample();
    folder
        .secant("key generate --curve secp256k1 -o k1.pem")
        .ok();
    folder.write("empty", "");
    for scheme in secant::ecies::Scheme::all() {
        let key = if scheme.name() == "eciespy" {
            "k1.pem"
        } else {
            "key.pem"
        };
        for file in ["sample", "empty"] {
            let mut encrypt =
                folder.command(SECANT, &format!("encrypt --to {key} --scheme {scheme}"));
            folder.write(
                "enc",
                Run::of(encrypt.stdin(File::open(folder.path(file)).unwrap())).ok(),
            );
            folder
                .secant(&format!(
                    "decrypt --key {key} --scheme {scheme} enc -o {file}.{scheme}"
                ))
                .ok();
            assert_eq!(folder.read(&format!("{file}.{scheme}")), folder.read(file));
        }
    }
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        let mode = fs::metadata(folder.path("sample.hpke"))
            .unwrap()
            .permissions()
            .mode();
        assert_eq!(mode & 0o777, 0o600);
    }
}

#[test]
fn every_bad_ciphertext_gives_one_message_and_no_output() {
    let folder = sample();
    for (name, curve) in [("other.pem", Curve::P256), ("k283.pem", Curve::K283)] {
        folder.write(name, SecretKey::generate(curve).unwrap().to_pkcs8_pem());
    }
    let good = folder.secant("encrypt --to key.pub --label é sample").ok();
    let mut altered = good.clone();
    altered[35] ^= 1;
    let usual = "--key key.pem --label é";
    let mut messages = Vec::new();
    for (ciphertext, arguments) in [
        (&good[..], "--key other.pem --label é"),
        (&good, "--key k283.pem --label é"),
        (&good, "--key key.pem --label e"),
        (&good, "--key key.pem"),
        (&good, "--key key.pem --label é --scheme ecaes"),
        (&good, "--key key.pem --label é --scheme hpke"),
        (&altered, usual),
        (&good[..good.len() - 1], usual),
        (&good[..20], usual),
        (&[], usual),
    ] {
        folder.write("enc", ciphertext);
        let before = names(&folder);
        for output in ["", "-o out", "-o sample --force"] {
            let run = folder
                .secant(&format!("decrypt {arguments} enc {output}"))
                .fails(1, "enc: decryption failed");
            assert!(run.stdout.is_empty());
            messages.push(run.stderr);
        }
        assert_eq!(names(&folder), before);
    }
    messages.dedup();
    assert_eq!(messages.len(), 1);
    folder.write("enc", good);
    assert_eq!(
        folder.secant(&format!("decrypt {usual} enc")).ok(),
        folder.read("sample")
    );
}

#[test]
fn a_large_ciphertext_is_spooled_to_a_file_with_no_name() {
    let (folder, spool) = (sample(), Folder::new());
    let message: Vec<_> = (0..(1 << 20) + 1)
        .map(|index| (index % 251) as u8)
        .collect();
    folder.write("large", &message);
    folder.secant("encrypt --to key.pub large -o enc").ok();
    let decrypt = |directory| {
        Run::of(
            folder
                .command(SECANT, "decrypt --key key.pem enc")
                .env("TMPDIR", spool.path(directory)),
        )
    };
    assert!(decrypt("").ok() == message);
    assert!(names(&spool).is_empty());
    assert!(decrypt("missing").fails(2, "set TMPDIR").stdout.is_empty());
}

#[test]
fn wrong_usage_is_named() {
    let folder = sample();
    let before = names(&folder);
    for (arguments, words) in [
        (
            "encrypt --to key.pub --scheme rot13 sample",
            "use one of iso18033, ecaes",
        ),
        (
            "encrypt --to key.pub --scheme apple --label x sample",
            "apple takes no label",
        ),
        (
            "decrypt --key key.pem --scheme suci-b --label x sample",
            "suci-b takes no label",
        ),
        (
            "encrypt --to key.pub --scheme eciespy sample",
            "key.pub: the scheme eciespy needs a key on secp256k1",
        ),
        ("decrypt --key key.pub sample", "a private key is needed"),
        ("encrypt --to key.pub missing", "missing: no such file"),
        ("encrypt --to key.pub . -o out", "this is a directory"),
        ("encrypt --to key.pub sample -o sig", "sig: the file exists"),
        #[cfg(target_os = "linux")]
        (
            "encrypt --to key.pub sample -o /dev/full",
            "/dev/full: no space left",
        ),
    ] {
        assert!(folder.secant(arguments).fails(2, words).stdout.is_empty());
    }
    assert_eq!(names(&folder), before);
}
