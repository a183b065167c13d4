//! Seeded mutations of everything that `secant-pgp` reads.

#[path = "../../secant/tests/api/mutation.rs"]
mod mutation;
#[allow(dead_code)]
#[path = "../../secant/tests/api/random.rs"]
mod random;
mod support;

use pgp::{
    composed::MessageBuilder,
    crypto::sym::SymmetricKeyAlgorithm::AES128,
    packet::{Packet, PublicKeyEncryptedSessionKey, SymEncryptedProtectedData},
    ser::Serialize,
    types::CompressionAlgorithm,
};
use rand::thread_rng;

use crate::{
    mutation::{BINARY, mutant, rounds},
    random::Seeded,
    support::{Folder, MESSAGE, Run, by_hand::packet},
};

const DECRYPT: &str = "decrypt --verify-with a.cert --verifications-out out a.key <bad";

/// Changes the body of one packet, and keeps the lengths right, so that the reader gets that far.
fn with_changed_packet(packets: &[Packet], rng: &mut Seeded) -> Vec<u8> {
    let chosen = rng.below(packets.len());
    let write = |(index, each): (usize, &Packet)| {
        let whole = each.to_bytes().unwrap();
        if index != chosen {
            return whole;
        }
        let header_len = match whole[1] {
            ..192 => 2,
            192..224 => 3,
            _ => 6,
        };
        packet(whole[0] & 0x3f, &mutant(&whole[header_len..], BINARY, rng))
    };
    packets.iter().enumerate().flat_map(write).collect()
}

#[track_caller]
fn assert_orderly(folder: &Folder, run: Run) {
    // The codes of the interface that input can cause. A panic gives 101.
    let is_refused = matches!(run.code, Some(3 | 13 | 17 | 29 | 41 | 67 | 79));
    let is_text = !run.stderr.contains(|c: char| c.is_control() && c != '\n');
    assert!(
        is_text && (run.code == Some(0) || is_refused && run.stdout.is_empty()),
        "{run:?} on {:02x?}",
        folder.read("bad")
    );
    std::fs::remove_file(folder.path("out")).ok();
}

fn folder_with_files() -> Folder {
    let folder = Folder::new();
    folder.generate("a", "", "--no-armor");
    folder.generate("k", "--profile K-163", "--no-armor");
    for line in [
        "sign --no-armor a.key k.key <message >sig",
        "sign a.key <message >sig.asc",
        "extract-cert <a.key >cert.asc",
        "encrypt --no-armor --sign-with a.key k.cert a.cert <message >enc",
        "encrypt a.cert <message >enc.asc",
    ] {
        folder.sop(line).ok();
    }
    folder
}

#[test]
fn keys_certificates_signatures_and_messages() {
    let folder = folder_with_files();
    rounds(12, |rng| {
        for (name, line) in [
            ("a.key", "decrypt bad <enc"),
            ("a.key", "extract-cert <bad"),
            ("k.key", "sign bad <message"),
            ("a.cert", "encrypt bad <message"),
            ("k.cert", "verify sig bad <message"),
            ("cert.asc", "verify sig bad <message"),
            ("sig", "verify bad a.cert k.cert <message"),
            ("sig.asc", "verify bad a.cert <message"),
            ("enc", DECRYPT),
            ("enc.asc", DECRYPT),
        ] {
            let bad = match name.ends_with(".asc") || rng.below(4) == 0 {
                true => mutant(&folder.read(name), BINARY, rng),
                false => with_changed_packet(&folder.packets(name), rng),
            };
            folder.write("bad", bad);
            assert_orderly(&folder, folder.sop(line));
        }
    });
}

/// Anyone can encrypt to a certificate, so the integrity check does not guard these packets.
#[test]
fn packets_inside_the_encryption() {
    let folder = folder_with_files();
    let Packet::PublicSubkey(subkey) = &folder.packets("a.cert")[3] else {
        panic!("a subkey comes fourth")
    };
    let key = AES128.new_session_key(thread_rng());
    let for_key = PublicKeyEncryptedSessionKey::from_session_key_v3(
        thread_rng(),
        &key,
        AES128,
        subkey,
        false,
    );
    let for_key = Packet::from(for_key.unwrap());
    let decrypt = |inner: &[u8]| {
        let data =
            SymEncryptedProtectedData::encrypt_seipdv1(thread_rng(), AES128, key.as_ref(), inner);
        folder.write_packets("bad", [&for_key, &data.unwrap().into()]);
        folder.sop(DECRYPT)
    };

    let literal = packet(11, &[b"b\0\0\0\0\0", MESSAGE].concat());
    let signature = folder.packets("sig")[0].to_bytes().unwrap();
    let one_pass = packet(4, b"\x03\x00\x08\x13any key.\x01");
    let signed = [one_pass, literal.clone(), signature.clone()].concat();
    let stored = packet(8, &[&[0], &signed[..]].concat());
    let mut samples = vec![[signature, literal].concat(), signed, stored];
    for algorithm in [CompressionAlgorithm::ZIP, CompressionAlgorithm::BZip2] {
        let mut builder = MessageBuilder::from_bytes("", MESSAGE);
        builder.compression(algorithm);
        samples.push(builder.to_vec(thread_rng()).unwrap());
    }
    for sample in &samples {
        assert_eq!(decrypt(sample).ok(), MESSAGE);
        folder.take("out");
    }
    rounds(12, |rng| {
        for sample in &samples {
            assert_orderly(&folder, decrypt(&mutant(sample, BINARY, rng)));
        }
        folder.write("inner", &samples[rng.below(2)]);
        let inner = with_changed_packet(&folder.packets("inner"), rng);
        assert_orderly(&folder, decrypt(&inner));
    });
}
