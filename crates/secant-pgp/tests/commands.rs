//! The `secant-pgp` command on its own.

mod support;

use pgp::{
    composed::MessageBuilder, crypto::sym::SymmetricKeyAlgorithm, packet::Packet,
    types::CompressionAlgorithm,
};

use crate::support::{Folder, MESSAGE};

/// With the binary P-256 keys `alice` and `bob`.
fn two_keys() -> Folder {
    let folder = Folder::new();
    for name in ["alice", "bob"] {
        folder.generate(name, "", "--no-armor");
    }
    folder
}

#[test]
fn every_profile_signs_and_encrypts() {
    let folder = Folder::new();
    let profiles = folder.sop("list-profiles generate-key").text();
    assert_eq!(profiles.lines().count(), 10);
    for (index, line) in profiles.lines().enumerate() {
        let (curve, armor) = (
            line.split(':').next().unwrap(),
            ["", "--no-armor"][index % 2],
        );
        folder.generate("a", &format!("--profile {curve}"), armor);
        folder
            .sop(&format!("sign {armor} a.key <message >sig"))
            .ok();
        let verdict = folder.sop("verify sig a.cert <message").text();
        let fields: Vec<_> = verdict.split(' ').collect();
        assert_eq!(
            fields.iter().map(|field| field.len()).collect::<Vec<_>>(),
            [20, 40, 40, 12]
        );
        assert_eq!((fields[1], fields[3]), (fields[2], "mode:binary\n"));
        folder
            .sop("verify sig a.cert <password")
            .fails(3, "does not match the data");

        let encrypted = folder.sop(&format!(
            "encrypt {armor} --sign-with a.key a.cert <message >enc"
        ));
        if curve == "secp256k1" {
            encrypted.fails(17, "no ECDH subkey");
            continue;
        }
        assert_eq!(
            encrypted.ok().starts_with(b"-----BEGIN PGP MESSAGE-----\n"),
            armor.is_empty()
        );
        assert_eq!(
            folder
                .sop("decrypt --verify-with a.cert --verifications-out out a.key <enc")
                .ok(),
            MESSAGE
        );
        assert!(folder.take("out").contains(fields[1]));
    }
}

#[test]
fn koblitz_keys_carry_their_oids() {
    let folder = Folder::new();
    for (curve, last_arc) in [("sect163k1", 1), ("K-233", 26), ("k283", 16)] {
        let run = folder.sop(&format!("generate-key --no-armor --profile {curve}"));
        assert_eq!(run.stderr.contains("warning"), last_arc == 1);
        assert_eq!(run.ok()[7..14], [19, 5, 0x2b, 0x81, 4, 0, last_arc]);
    }
}

#[test]
fn several_signers_and_recipients() {
    let folder = two_keys();
    folder.sop("generate-key >carol.key").ok();
    folder
        .sop("sign alice.key bob.key carol.key <message >sig")
        .ok();
    assert_eq!(
        folder
            .sop("verify sig alice.cert carol.key <message")
            .text()
            .lines()
            .count(),
        2
    );
    folder
        .sop(
            "encrypt --sign-with alice.key --sign-with carol.key alice.cert bob.cert <message >enc",
        )
        .ok();
    for (key, signers, count) in [
        ("alice", "bob.cert", 0),
        ("bob", "alice.cert --verify-with carol.key", 2),
    ] {
        let run = folder.sop(&format!(
            "decrypt {key}.key --verify-with {signers} --verifications-out out <enc"
        ));
        assert_eq!(run.stderr.contains("no acceptable signature"), count == 0);
        assert_eq!(
            (&run.ok()[..], folder.take("out").lines().count()),
            (MESSAGE, count)
        );
    }
    folder
        .sop("decrypt carol.key <enc")
        .fails(29, "not encrypted to any of these keys");
    folder
        .sop("decrypt alice.cert <enc")
        .fails(29, "its secret is missing");
}

#[test]
fn text_holds_whatever_its_line_ends_and_nothing_is_a_message() {
    let folder = two_keys();
    for (name, contents) in [("unix", "a\nb\n"), ("windows", "a\r\nb\r\n"), ("empty", "")] {
        folder.write(name, contents);
    }
    folder.sop("sign --as text alice.key <unix >sig").ok();
    assert!(
        folder
            .sop("verify sig alice.cert <windows")
            .text()
            .ends_with("mode:text\n")
    );
    folder
        .sop("sign --as text alice.key <message")
        .fails(53, "not UTF-8");
    for (mode, name) in [("text", "unix"), ("binary", "empty")] {
        folder
            .sop(&format!(
                "encrypt --as {mode} --sign-with alice.key bob.cert <{name} >enc"
            ))
            .ok();
        let opened =
            folder.sop("decrypt --verify-with alice.cert --verifications-out out bob.key <enc");
        assert_eq!(opened.ok(), folder.read(name));
        assert!(folder.take("out").ends_with(&format!("mode:{mode}\n")));
    }
}

#[test]
fn a_password_protects_the_key() {
    let folder = Folder::new();
    folder.generate("a", "--signing-only --with-key-password password", "");
    folder
        .sop("sign a.key <message")
        .fails(67, "give --with-key-password");
    folder
        .sop("sign a.key --with-key-password message <message")
        .fails(67, "the password is wrong");
    folder
        .sop("sign a.key --with-key-password @ENV:PASSWORD <message >sig")
        .ok();
    folder.sop("verify sig a.cert <message").ok();
    folder
        .sop("generate-key --with-key-password message")
        .fails(31, "not UTF-8");
}

#[test]
fn armour_is_read_as_people_save_it() {
    let folder = Folder::new();
    folder.generate("a", "", "");
    folder.generate("b", "", "");
    folder.sop("sign a.key <message >sig").ok();
    let [a, b] = ["a.cert", "b.cert"].map(|name| folder.take(name));
    let utf16 = format!("\u{feff}{a}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let texts = [
        format!("\u{feff}{}", a.replace('\n', "\r\n")),
        format!("\u{c9}mile wrote:\n{}and more", a.replace('\n', " \n\t")),
        format!("{b}{}", a.trim_end()),
        a.replace(' ', "\u{a0}").replace('\n', "\n\u{a0}"),
        a.replace("\n\n", "\nComment: \u{e9}\n\n"),
    ];
    for file in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        folder.write("cert", file);
        folder.sop("verify sig cert <message").ok();
    }
    folder.write("cert", &a[..200]);
    folder
        .sop("verify sig cert <message")
        .fails(41, "cert: its ASCII armour is cut off");
}

#[test]
fn keys_without_their_signatures_are_refused() {
    let folder = two_keys();
    folder.sop("sign alice.key <message >sig").ok();
    folder.sop("encrypt alice.cert <message >enc").ok();
    // Each is a key, a user ID and its signature, and a subkey and its signature.
    let [alice, bob] = ["alice.key", "bob.key"].map(|name| folder.packets(name));
    for packets in [
        [&alice[..4], &[]],
        [&alice[..4], &bob[4..]],
        [&bob[..3], &alice[3..]],
    ] {
        folder.write_packets("bad", packets.into_iter().flatten());
        folder
            .sop("encrypt bad <message")
            .fails(17, "not bound to its primary key");
        folder
            .sop("decrypt bad <enc")
            .fails(29, "not bound to its primary key");
    }
    for packets in [[&alice[..2], &alice[3..]], [&alice[..1], &bob[1..]]] {
        folder.write_packets("bad", packets.into_iter().flatten());
        for (line, code) in [
            ("encrypt bad", 17),
            ("sign bad", 79),
            ("verify sig bad <message", 3),
            ("extract-cert <bad", 41),
        ] {
            folder.sop(line).fails(code, "no valid self-signature");
        }
    }
}

#[test]
fn a_secret_that_is_not_the_keys_is_refused() {
    let folder = two_keys();
    let (Packet::SecretKey(alice), mut packets) =
        (&folder.packets("alice.key")[0], folder.packets("bob.key"))
    else {
        panic!("a key comes first");
    };
    let Packet::SecretKey(bob) = &mut packets[0] else {
        panic!("a key comes first")
    };
    *bob = pgp::packet::SecretKey::new(bob.public_key().clone(), alice.secret_params().clone())
        .unwrap();
    folder.write_packets("bad", &packets);
    folder
        .sop("sign bad <message")
        .fails(41, "does not match its public part");
}

/// Encrypts to Bob with the `pgp` crate's own ECDH.
fn compressed_for_bob(folder: &Folder, algorithm: CompressionAlgorithm, data: Vec<u8>) -> Vec<u8> {
    let Packet::PublicSubkey(subkey) = &folder.packets("bob.cert")[3] else {
        panic!("a subkey comes fourth")
    };
    let mut builder = MessageBuilder::from_bytes("", data)
        .seipd_v1(rand::thread_rng(), SymmetricKeyAlgorithm::AES128);
    builder
        .compression(algorithm)
        .encrypt_to_key(rand::thread_rng(), subkey)
        .unwrap();
    builder.to_vec(rand::thread_rng()).unwrap()
}

#[test]
fn decompression_stops_at_its_limit() {
    let folder = two_keys();
    for algorithm in [
        CompressionAlgorithm::ZIP,
        CompressionAlgorithm::ZLIB,
        CompressionAlgorithm::BZip2,
    ] {
        folder.write(
            "enc",
            compressed_for_bob(&folder, algorithm, vec![0; 50_000]),
        );
        // The literal packet's header counts too.
        assert_eq!(
            folder
                .sop("decrypt bob.key --max-decompressed 50012 <enc")
                .ok(),
            [0; 50_000]
        );
        folder
            .sop("decrypt bob.key --max-decompressed 50011 <enc")
            .fails(41, "limit of 50011 bytes");
    }
    assert!(
        folder
            .sop("decrypt --help")
            .text()
            .contains("[default: 268435456]")
    );
}

#[test]
fn damage_is_refused_or_changes_nothing() {
    let folder = two_keys();
    folder.sop("sign --no-armor alice.key <message >sig").ok();
    folder
        .sop("encrypt --no-armor --sign-with alice.key bob.cert <message >enc")
        .ok();
    folder.write(
        "zip",
        compressed_for_bob(&folder, CompressionAlgorithm::ZLIB, MESSAGE.to_vec()),
    );
    for (name, line) in [
        ("enc", "decrypt bob.key <bad"),
        ("zip", "decrypt bob.key <bad"),
        ("sig", "verify bad alice.cert <message"),
        ("bob.cert", "encrypt bad <message"),
        ("bob.key", "decrypt bad <enc"),
    ] {
        let good = folder.read(name);
        let stride = good.len() / 25;
        let cuts = (0..good.len())
            .step_by(stride)
            .map(|len| good[..len].to_vec());
        let changes = (0..8).chain((8..good.len()).step_by(stride)).map(|at| {
            let mut changed = good.clone();
            changed[at] ^= 1 << (at % 6);
            changed
        });
        folder.write("bad", &good);
        let usual = folder.sop(line).ok();
        for bad in cuts.chain(changes) {
            folder.write("bad", &bad);
            let run = folder.sop(line);
            // Some bits carry nothing, such as the lowest ones of a number's length.
            let is_harmless = run.code == Some(0) && (run.stdout == usual || name == "bob.cert");
            let is_refused =
                matches!(run.code, Some(3 | 13 | 17 | 29 | 41 | 67)) && run.stdout.is_empty();
            assert!(is_harmless || is_refused, "{run:?} on {bad:02x?}");
        }
    }
    for good in ["enc", "zip"].map(|name| folder.read(name)) {
        let mut altered = good.clone();
        altered[good.len() - 30] ^= 1;
        let with_more_data = [&good[..], b"\xcb\x07b\0\0\0\0\0!"].concat();
        for bad in [&altered, &good[..good.len() - 1], &with_more_data] {
            folder.write("bad", bad);
            folder
                .sop("decrypt bob.key <bad")
                .fails(41, "damaged, altered or cut off");
        }
    }
}

#[test]
fn wrong_usage_has_the_interfaces_codes() {
    let folder = two_keys();
    folder.sop("sign alice.key <message >sig").ok();
    folder.write("@FD:9", "");
    for (line, code, words) in [
        ("", 19, "Usage"),
        ("sign", 19, "<KEYS>"),
        ("inline-sign", 69, "inline-sign"),
        (
            "encrypt --with-password password bob.cert",
            37,
            "--with-password",
        ),
        (
            "verify --not-after soon sig alice.cert",
            37,
            "a time in UTC",
        ),
        ("generate-key --profile P-224", 89, "list-profiles"),
        ("list-profiles sign", 89, "only generate-key"),
        ("sign missing", 61, "missing: "),
        ("sign @ENV:UNSET", 61, "not set"),
        ("sign @URL:x", 71, "@ENV:NAME"),
        ("sign @FD:9", 73, "a file has this name"),
        (
            "sign alice.cert",
            79,
            "secret of its signing key is missing",
        ),
        ("sign message", 41, "not OpenPGP data"),
        ("encrypt sig", 41, "not an OpenPGP key"),
        ("extract-cert <alice.cert", 41, "not a secret key"),
        ("verify alice.cert sig", 41, "not a detached signature"),
        (
            "verify sig bob.cert <message",
            3,
            "none by the certificates given",
        ),
        (
            "verify sig alice.cert --not-after 2020-01-01 <message",
            3,
            "outside the times allowed",
        ),
        (
            "verify sig alice.cert --not-before 2100-01-01T00:00:00Z --not-after - <message",
            3,
            "outside the times",
        ),
        ("decrypt bob.key", 41, "empty"),
        ("decrypt bob.key <alice.cert", 41, "not an OpenPGP message"),
        (
            "decrypt bob.key --verify-with alice.cert",
            23,
            "need each other",
        ),
        (
            "decrypt bob.key --verifications-out out",
            23,
            "need each other",
        ),
        (
            "decrypt bob.key --verify-with alice.cert --verifications-out sig",
            59,
            "sig: the file exists",
        ),
    ] {
        folder.sop(line).fails(code, words);
    }
    assert!(folder.sop("version").text().starts_with("secant-pgp 0."));
}
