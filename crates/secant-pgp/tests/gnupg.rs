//! Keys, signatures and messages both ways with GnuPG, each test in a home of its own.

mod support;

use std::{fs, process::Command};

use pgp::packet::{Packet, SubpacketData};

use crate::support::{Folder, MESSAGE, Run};

const CURVES: [&str; 7] = [
    "nistp256",
    "nistp384",
    "nistp521",
    "brainpoolP256r1",
    "brainpoolP384r1",
    "brainpoolP512r1",
    "secp256k1",
];
const LOCKED: &str = "--with-key-password password";
const IN_2020: &str = "--faked-system-time 20200101T000000!";

struct Home(Folder);

impl Home {
    /// GnuPG's passphrase is the one in `password`, or none.
    fn new(is_protected: bool) -> Self {
        let folder = Folder::new();
        fs::create_dir(folder.path("home")).unwrap();
        folder.write("home/gpg-agent.conf", "s2k-count 65536\ndisable-scdaemon\n");
        folder.write(
            "passphrase",
            if is_protected {
                folder.read("password")
            } else {
                Vec::new()
            },
        );
        Self(folder)
    }

    fn gpg(&self, line: &str) -> Run {
        let mut command = Command::new("gpg");
        command
            .env("LC_ALL", "C")
            .arg("--homedir")
            .arg(self.0.path("home"));
        let options = "--disable-dirmngr --batch --yes --no-permission-warning --trust-model always \
                       --pinentry-mode loopback --passphrase-file passphrase";
        self.0.run(command, &format!("{options} {line}"))
    }

    /// Makes a key with subkeys, each as "CURVE USAGE EXPIRY", and gives its fingerprint.
    fn generate(&self, name: &str, options: &str, primary: &str, subkeys: &[&str]) -> String {
        let status = self
            .gpg(&format!(
                "{options} --status-fd 1 --quick-generate-key {name}@example.net {primary}"
            ))
            .text();
        let created = status
            .lines()
            .find(|line| line.contains("KEY_CREATED"))
            .unwrap();
        let fingerprint = created.split(' ').nth(3).unwrap().to_owned();
        for subkey in subkeys {
            self.gpg(&format!("{options} --quick-add-key {fingerprint} {subkey}"))
                .ok();
        }
        fingerprint
    }

    /// Writes `NAME.key` and `NAME.cert`.
    fn export(&self, name: &str, armor: &str) {
        self.gpg(&format!(
            "{armor} --export-secret-keys {name}@example.net >{name}.key"
        ))
        .ok();
        self.gpg(&format!("{armor} --export {name}@example.net >{name}.cert"))
            .ok();
    }
}

impl Drop for Home {
    fn drop(&mut self) {
        let mut command = Command::new("gpgconf");
        command.arg("--homedir").arg(self.0.path("home"));
        self.0.run(command, "--kill gpg-agent");
    }
}

/// Messages and signatures from each program to the other, with the keys in `NAME.key`.
fn exchange(home: &Home, name: &str, address: &str, encrypts: bool) {
    let folder = &home.0;
    for (ours, theirs) in [("", "--armor"), ("--no-armor", "")] {
        folder
            .sop(&format!("sign {ours} {LOCKED} {name}.key <message >sig"))
            .ok();
        home.gpg("--verify sig message").ok();
        home.gpg(&format!(
            "{theirs} -u {address} --detach-sign <message >sig"
        ))
        .ok();
        folder.sop(&format!("verify sig {name}.cert <message")).ok();
        if !encrypts {
            continue;
        }
        folder
            .sop(&format!(
                "encrypt {ours} {LOCKED} --sign-with {name}.key {name}.cert <message >enc"
            ))
            .ok();
        let opened = home.gpg("--decrypt enc");
        assert!(opened.stderr.contains("Good signature"), "{opened:?}");
        assert_eq!(opened.ok(), MESSAGE);
        home.gpg(&format!(
            "{theirs} -u {address} -r {address} --sign --encrypt <message >enc"
        ))
        .ok();
        let line = format!(
            "decrypt {LOCKED} --verify-with {name}.cert --verifications-out out {name}.key <enc"
        );
        assert_eq!(folder.sop(&line).ok(), MESSAGE);
        assert_eq!(folder.take("out").lines().count(), 1);
    }
}

#[test]
fn protected_keys_from_gnupg() {
    let home = Home::new(true);
    for (index, curve) in CURVES.into_iter().enumerate() {
        let subkeys = Vec::from_iter((curve != "secp256k1").then(|| format!("{curve} encr never")));
        home.generate(
            curve,
            "",
            &format!("{curve} sign never"),
            &Vec::from_iter(subkeys.iter().map(String::as_str)),
        );
        home.export(curve, ["--armor", ""][index % 2]);
        home.0
            .sop(&format!("sign {curve}.key <message"))
            .fails(67, "protected by a password");
        exchange(
            &home,
            curve,
            &format!("{curve}@example.net"),
            curve != "secp256k1",
        );
    }
}

#[test]
fn protected_keys_to_gnupg() {
    let home = Home::new(true);
    for (index, curve) in CURVES.into_iter().enumerate() {
        home.0.generate(
            curve,
            &format!("--profile {curve} {LOCKED}"),
            ["", "--no-armor"][index % 2],
        );
        home.gpg(&format!("--import {curve}.cert {curve}.key")).ok();
        // Our password hash is slow without optimisation, and GnuPG's copy has a quick one.
        home.gpg(&format!(
            "--export-secret-keys {curve}@example.org >again.key"
        ))
        .ok();
        home.0
            .sop(&format!("sign {LOCKED} {curve}.key <message >sig"))
            .ok();
        home.gpg("--verify sig message").ok();
        home.0
            .write(&format!("{curve}.key"), home.0.read("again.key"));
        exchange(
            &home,
            curve,
            &format!("{curve}@example.org"),
            curve != "secp256k1",
        );
    }
}

#[test]
fn the_shapes_of_a_message() {
    let (home, text) = (Home::new(false), "one\ntwo \n");
    let folder = &home.0;
    home.generate("a", "", "nistp256 sign never", &["nistp256 encr never"]);
    home.export("a", "");
    folder.write("text", text);
    let decrypt = "decrypt --verify-with a.cert --verifications-out out a.key <enc";
    for options in [
        "-z 0",
        "--compress-algo zip",
        "--compress-algo bzip2",
        "--throw-keyids",
        "--textmode",
        "--cipher-algo AES192",
    ] {
        home.gpg(&format!(
            "{options} -r a@example.net --sign --encrypt <text >enc"
        ))
        .ok();
        assert_eq!(folder.sop(decrypt).text(), text, "{options}");
        assert_eq!(folder.take("out").lines().count(), 1);
    }

    folder
        .sop("encrypt --as text --sign-with a.key a.cert <text >enc")
        .ok();
    assert_eq!(home.gpg("--decrypt enc").text(), text);
    folder.sop("sign --as text a.key <text >sig").ok();
    home.gpg("--verify sig text").ok();

    // Long enough for partial lengths in both directions.
    let long: Vec<_> = (0..600_000).map(|index| (index % 251) as u8).collect();
    folder.write("long", &long);
    folder.sop("encrypt a.cert <long >enc").ok();
    assert!(home.gpg("--decrypt enc").ok() == long);
    home.gpg("-z 0 -r a@example.net --encrypt <long >enc").ok();
    assert!(folder.sop("decrypt a.key <enc").ok() == long);

    home.gpg("--rfc2440 --cipher-algo AES -r a@example.net --encrypt <text >enc")
        .ok();
    folder
        .sop("decrypt a.key <enc")
        .fails(41, "no integrity protection");
    home.gpg("--sign <text >enc").ok();
    folder.sop("decrypt a.key <enc").fails(41, "not encrypted");
    home.gpg("--sig-notation !demand@example.net=1 --detach-sign <text >sig")
        .ok();
    folder
        .sop("verify sig a.cert <text")
        .fails(3, "unknown critical field");
}

#[test]
fn expired_keys_are_refused_but_still_decrypt() {
    let home = Home::new(false);
    let folder = &home.0;
    let fingerprint = home.generate("a", IN_2020, "nistp256 sign 1y", &["nistp256 encr never"]);
    home.export("a", "");
    home.gpg(&format!("{IN_2020} --detach-sign <message >sig"))
        .ok();
    home.gpg(&format!(
        "{IN_2020} --default-sig-expire 1d --detach-sign <message >brief"
    ))
    .ok();
    home.gpg(&format!(
        "{IN_2020} -r a@example.net --encrypt <message >enc"
    ))
    .ok();
    for (line, code) in [
        ("encrypt a.cert", 17),
        ("sign a.key", 79),
        ("verify sig a.cert <message", 3),
    ] {
        folder.sop(line).fails(code, "it expired on 2020-12-31");
    }
    folder
        .sop("verify --not-after 2020-06-01 sig a.cert <message")
        .ok();
    folder
        .sop("verify --not-after 2020-06-01 brief a.cert <message")
        .fails(3, "signature expired on 2020-01-02");
    let opened = folder.sop("decrypt a.key <enc");
    assert!(opened.stderr.contains("expired"));
    assert_eq!(opened.ok(), MESSAGE);

    // The newest self-signature counts, whichever copy has it.
    home.gpg(&format!("--quick-set-expire {fingerprint} never"))
        .ok();
    home.gpg("--export >renewed").ok();
    folder.sop("encrypt renewed a.cert").ok();

    home.generate("b", IN_2020, "nistp256 sign never", &["nistp256 encr 1y"]);
    home.export("b", "");
    folder.sop("sign b.key").ok();
    folder.sop("encrypt b.cert").fails(17, "it expired on");
}

#[test]
fn naming_a_revoker_does_not_stand_in_for_a_user_id() {
    let home = Home::new(false);
    let folder = &home.0;
    let revoker = home.generate("b", IN_2020, "nistp256 sign never", &[]);
    let fingerprint = home.generate("a", IN_2020, "nistp256 sign 1y", &["nistp256 encr never"]);
    folder.write("answers", format!("addrevoker\n{revoker}\ny\nsave\n"));
    home.gpg(&format!(
        "{IN_2020} --command-file answers --edit-key {fingerprint}"
    ))
    .ok();
    home.export("a", "");
    folder.sop("encrypt a.cert").fails(17, "it expired on");
    // The key and its own signature, the user ID with one, and the subkey with one.
    let packets = folder.packets("a.cert");
    assert_eq!(packets.len(), 6);
    folder.write_packets("cut", packets[..2].iter().chain(&packets[4..]));
    folder
        .sop("encrypt cut")
        .fails(17, "no valid self-signature");
}

#[test]
fn revoked_keys_are_refused() {
    let home = Home::new(false);
    let folder = &home.0;
    let fingerprint = home.generate("a", "", "nistp256 sign never", &["nistp256 encr never"]);
    home.export("a", "");
    folder.sop("sign a.key <message >sig").ok();

    folder.write("answers", "key 1\nrevkey\ny\n0\n\ny\nsave\n");
    home.gpg(&format!("--command-file answers --edit-key {fingerprint}"))
        .ok();
    home.gpg("--export >subkey-revoked").ok();
    folder
        .sop("encrypt a.cert subkey-revoked")
        .fails(17, "it is revoked");
    folder.sop("verify sig subkey-revoked <message").ok();

    // GnuPG stores it with a colon that keeps it from use.
    let stored = folder.take(&format!("home/openpgp-revocs.d/{fingerprint}.rev"));
    folder.write("revocation", stored.replace(":-----BEGIN", "-----BEGIN"));
    home.gpg("--import revocation").ok();
    home.gpg("--export-secret-keys >revoked").ok();
    for files in [
        "revoked",
        "a.key revocation",
        "a.key revoked",
        "revoked a.key",
    ] {
        for (line, code) in [("encrypt", 17), ("sign", 79), ("verify sig <message", 3)] {
            folder
                .sop(&format!("{line} {files}"))
                .fails(code, "it is revoked");
        }
    }
    folder.generate("b", "", "");
    folder.sop("encrypt b.cert revocation").ok();
}

#[test]
fn a_signing_subkey_needs_its_back_signature() {
    let home = Home::new(false);
    let folder = &home.0;
    let fingerprint = home.generate(
        "a",
        "",
        "nistp384 cert never",
        &["nistp256/ecdsa sign never"],
    );
    home.gpg("--export-secret-subkeys >a.key").ok();
    folder.sop("extract-cert --no-armor <a.key >a.cert").ok();
    folder.sop("sign a.key <message >sig").ok();
    home.gpg("--verify sig message").ok();
    let verdict = folder.sop("verify sig a.cert <message").text();
    assert_eq!(
        verdict.split(' ').position(|field| field == fingerprint),
        Some(2)
    );

    let mut packets = folder.packets("a.cert");
    let Some(Packet::Signature(binding)) = packets.last_mut() else {
        panic!("a binding comes last")
    };
    let mut unhashed = binding.config().unwrap().unhashed_subpackets();
    let at = unhashed.position(|field| matches!(field.data, SubpacketData::EmbeddedSignature(_)));
    drop(unhashed);
    binding.unhashed_subpacket_remove(at.unwrap()).unwrap();
    folder.write_packets("bad", &packets);
    folder
        .sop("verify sig bad <message")
        .fails(3, "no valid back-signature");
    folder.write_packets("bad", &packets[..3]);
    folder
        .sop("sign bad <message")
        .fails(79, "not marked for signing");
}

#[test]
fn other_algorithms_are_named() {
    let home = Home::new(false);
    let folder = &home.0;
    home.generate("a", "", "ed25519 sign never", &[]);
    home.generate("b", "", "nistp256 sign never", &["cv25519 encr never"]);
    for name in ["a", "b"] {
        home.export(name, "");
    }
    folder.sop("sign a.key").fails(13, "EdDSA");
    folder.sop("encrypt b.cert").fails(13, "Curve25519");
    folder.sop("sign b.key <message >sig").ok();
    folder.sop("verify sig a.cert b.cert <message").ok();
}
