//! What RFC 9580 says to refuse, and what it says to pass over.

mod support;

use pgp::{
    bytes::BytesMut,
    composed::{Message, MessageBuilder},
    crypto::{
        aead::{AeadAlgorithm::Ocb, ChunkSize},
        hash::HashAlgorithm::{Sha1, Sha224, Sha256, Sha384, Sha512},
        sym::SymmetricKeyAlgorithm::AES128,
    },
    packet::Packet,
    ser::Serialize,
    types::{DecryptionKey, EskType},
};
use rand::thread_rng;
use secant::Curve;

use crate::support::{
    Folder, MESSAGE, Run,
    by_hand::{
        BORN, CAN_ENCRYPT, CAN_SIGN, DAY, ECDH, ECDSA, Key, SESSION_KEY, body_of, field, literal,
        packet,
    },
};

const FUTURE: u32 = u32::MAX;

/// `a.key` has the two keys, and `sig` is its signature of `message`.
struct Case {
    folder: Folder,
    primary: Key,
    subkey: Key,
}

impl Case {
    fn new() -> Self {
        let (primary, subkey) = (Key::p256(1), Key::new(&Curve::P256, ECDH, 2));
        let folder = Folder::new();
        folder.write(
            "a.key",
            [primary.whole(), primary.bind(&subkey, CAN_ENCRYPT)].concat(),
        );
        folder.write("sig", primary.sign(0, &[], MESSAGE));
        Self {
            folder,
            primary,
            subkey,
        }
    }

    fn verify(&self, signatures: &[u8], certificates: &[u8]) -> Run {
        self.folder.write("signatures", signatures);
        self.folder.write("certs", certificates);
        self.folder.sop("verify signatures certs <message")
    }

    /// Runs a command with these packets in `file`.
    fn with(&self, packets: &[&[u8]], line: &str) -> Run {
        self.folder.write("file", packets.concat());
        self.folder.sop(line)
    }

    /// Asserts that the message opens, and counts its good signatures.
    #[track_caller]
    fn open(&self, packets: &[&[u8]]) -> usize {
        let line = "decrypt --verify-with a.key --verifications-out out a.key <file";
        assert_eq!(self.with(packets, line).ok(), MESSAGE);
        self.folder.take("out").lines().count()
    }

    #[track_caller]
    fn open_inside(&self, packets: &[&[u8]]) -> usize {
        self.open(&[&self.subkey.seal(&packets.concat()).concat()])
    }
}

/// The public part of an Ed25519 key of version 5 or 6.
fn newer_key(version: u8) -> Vec<u8> {
    [&[version, 0, 0, 0, 1, 27, 0, 0, 0, 32], &[9; 32][..]].concat()
}

/// Signatures of versions 5, 6 and 23, and one that is cut short.
fn strange_signatures() -> [Vec<u8>; 4] {
    let dated = [
        6, 0, 27, 8, 0, 0, 0, 6, 5, 2, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 16,
    ];
    let version_6 = [&dated[..], &[7; 16 + 64]].concat();
    [&[5; 40][..], &version_6, &[23; 40], &[4, 0, ECDSA, 8, 1]].map(|body| packet(2, body))
}

#[test]
fn a_hash_is_as_long_as_the_curve() {
    let case = Case::new();
    for (curve, short, enough) in [
        (Curve::P256, Sha224, Sha256),
        (Curve::K233, Sha224, Sha256),
        (Curve::K283, Sha256, Sha384),
        (Curve::P384, Sha256, Sha384),
        (Curve::BRAINPOOL_P512R1, Sha384, Sha512),
        (Curve::P521, Sha384, Sha512),
    ] {
        let [weak, key] = [short, enough].map(|hash| Key::new(&curve, ECDSA, 3).with(hash));
        let signature = key.sign(0, &[], MESSAGE);
        case.verify(&signature, &key.whole()).ok();
        case.verify(&weak.sign(0, &[], MESSAGE), &key.whole())
            .fails(3, "too short for the curve");
        case.verify(&signature, &weak.whole())
            .fails(3, "self-signature: one has a hash that is too short");
        case.with(
            &[&key.whole(), &weak.bind(&case.subkey, CAN_ENCRYPT)],
            "encrypt file",
        )
        .fails(17, "too short for the curve");
    }
    let weak = case.primary.with(Sha224);
    let signature = weak.sign(0, &[], MESSAGE);
    assert_eq!(
        case.open_inside(&[&weak.one_pass(), &literal(MESSAGE), &signature]),
        0
    );
}

#[test]
fn version_3_signatures_only_revoke() {
    let case = Case::new();
    let (key, good) = (&case.primary, case.folder.read("sig"));
    let old = key.sign_version_3(0, MESSAGE);
    case.verify(&old, &key.whole()).fails(3, "not of version 4");
    assert_eq!(case.open_inside(&[&old, &literal(MESSAGE)]), 0);
    let on_user = key.sign_version_3(0x13, &[&key.framed(), &b"Meter"[..]].concat());
    case.verify(
        &good,
        &[key.secret_packet(5), packet(13, b"Meter"), on_user].concat(),
    )
    .fails(3, "not of version 4");
    for revocation in [
        key.sign_version_3(0x20, &key.framed()),
        key.with(Sha1).on(1).revocation(),
    ] {
        case.verify(&good, &[key.whole(), revocation].concat())
            .fails(3, "it is revoked");
    }
}

#[test]
fn a_signature_counts_only_for_its_intended_recipients() {
    let case = Case::new();
    let (key, stranger) = (&case.primary, Key::p256(3));
    for kind in [35, 0x80 | 35] {
        let [us, them] = [key, &stranger].map(|key| field(kind, &key.fingerprint()));
        for (named, count) in [(&us, 1), (&them, 0), (&[&them[..], &us].concat(), 1)] {
            let signature = key.sign(0, named, MESSAGE);
            assert_eq!(
                case.open_inside(&[&key.one_pass(), &literal(MESSAGE), &signature]),
                count
            );
            case.verify(&signature, &key.whole())
                .fails(3, "a message to someone else");
        }
    }
}

#[test]
fn a_recipient_cannot_pass_our_signature_on() {
    let (case, bob) = (Case::new(), Key::p256(3));
    let for_bob = bob.bind(&Key::new(&Curve::P256, ECDH, 4), CAN_ENCRYPT);
    case.with(
        &[&bob.whole(), &for_bob],
        "encrypt --no-armor --sign-with a.key file <message >enc",
    )
    .ok();
    let line = "decrypt --verify-with a.key --verifications-out out file <enc";
    case.folder.sop(line).ok();
    assert_eq!(case.folder.take("out").lines().count(), 1);

    let (Packet::SecretSubkey(secret), Packet::PublicKeyEncryptedSessionKey(wrapped)) = (
        &case.folder.packets("file")[3],
        &case.folder.packets("enc")[0],
    ) else {
        panic!("a subkey comes fourth, and a session key first")
    };
    let key = secret.decrypt(&"".into(), wrapped.values().unwrap(), EskType::V3_4);
    let sealed = case.folder.read("enc");
    let message = Message::from_bytes(&sealed[..]).unwrap();
    let mut message = message
        .decrypt_with_session_key(key.unwrap().unwrap())
        .unwrap();
    message.as_data_vec().unwrap();
    let Message::Signed { reader, .. } = message else {
        panic!("it is signed")
    };
    let signature = packet(
        2,
        &reader.signature(0).unwrap().unwrap().to_bytes().unwrap(),
    );
    assert_eq!(case.open_inside(&[&signature, &literal(MESSAGE)]), 0);
}

#[test]
fn cutting_off_the_user_id_does_not_lift_the_expiry() {
    let case = Case::new();
    let key = &case.primary;
    let brief = [CAN_SIGN, &field(9, &DAY.to_be_bytes())].concat();
    let revoker = field(
        12,
        &[&[0x80, ECDSA], &Key::p256(3).fingerprint()[1..]].concat(),
    );
    let names_revoker = key.on(BORN + 1).sign(0x1f, &revoker, &key.framed());
    let subkey = key.bind(&case.subkey, CAN_ENCRYPT);
    for (description, words) in [
        (key.user(b"Meter", &brief), "it expired on 2020-01-02"),
        (Vec::new(), "no valid self-signature"),
        // Nor does the newer signature hide an older one on the key itself.
        (
            key.sign(0x1f, &brief, &key.framed()),
            "it expired on 2020-01-02",
        ),
    ] {
        let packets = [
            &key.secret_packet(5)[..],
            &names_revoker,
            &description,
            &subkey,
        ];
        for (line, code) in [
            ("encrypt file", 17),
            ("sign file", 79),
            ("verify sig file <message", 3),
        ] {
            case.with(&packets, line).fails(code, words);
        }
    }
}

#[test]
fn self_signatures_are_dated_within_the_keys_life() {
    let case = Case::new();
    let (key, signing) = (&case.primary, Key::p256(3));
    case.folder
        .write("enc", case.subkey.seal(&literal(MESSAGE)).concat());
    let with_back_signature = |subkey: &Key| {
        let back = subkey.sign(0x19, &[], &[key.framed(), subkey.framed()].concat());
        let fields = [CAN_SIGN, &field(32, body_of(&back))].concat();
        let certificate = [key.whole(), key.bind(subkey, &fields)].concat();
        case.verify(&signing.sign(0, &[], MESSAGE), &certificate)
    };
    with_back_signature(&signing).ok();
    for (date, words) in [
        (BORN - 1, "older than the key"),
        (FUTURE, "dated in the future"),
    ] {
        let misdated = key.on(date);
        case.with(&[&misdated.whole()], "verify sig file <message")
            .fails(3, words);
        let direct = misdated.sign(0x1f, CAN_SIGN, &key.framed());
        case.with(&[&key.secret_packet(5), &direct], "sign file")
            .fails(79, words);
        with_back_signature(&signing.on(date)).fails(3, words);
        let subkey = misdated.bind(&case.subkey, CAN_ENCRYPT);
        case.with(&[&key.whole(), &subkey], "encrypt file")
            .fails(17, words);
        // The owner loses no mail by it.
        let opened = case.with(&[&misdated.whole(), &subkey], "decrypt file <enc");
        assert_eq!(opened.ok(), MESSAGE);
    }
    let expired = key.user(b"Meter", &field(9, &DAY.to_be_bytes()));
    case.with(&[&key.on(FUTURE).whole(), &expired], "sign file")
        .fails(79, "it expired");
}

#[test]
fn newer_keys_do_not_spoil_a_keyring() {
    let case = Case::new();
    let ours = case.folder.read("a.key");
    case.folder
        .write("enc", case.subkey.seal(&literal(MESSAGE)).concat());
    for version in [5, 6] {
        let (public, signatures) = (newer_key(version), strange_signatures().concat());
        let secret = [&public[..], &[0], &[0x55; 32]].concat();
        let neighbour = [
            packet(5, &secret),
            signatures.clone(),
            packet(13, b"New"),
            packet(14, &public),
        ]
        .concat();
        let words = format!("version {version}");
        for packets in [[&neighbour[..], &ours], [&ours, &neighbour]] {
            case.with(&packets, "verify sig file <message").ok();
            assert_eq!(case.folder.sop("decrypt file <enc").ok(), MESSAGE);
            // These would otherwise drop a recipient, a signature or a certificate.
            for line in ["encrypt file", "sign file", "extract-cert <file"] {
                case.folder.sop(line).fails(13, &words);
            }
        }
        case.with(&[&neighbour], "verify sig file <message")
            .fails(13, &words);

        let subkey = [packet(7, &secret), signatures].concat();
        case.with(&[&case.primary.whole(), &subkey], "encrypt file")
            .fails(13, &words);
        case.with(&[&ours, &subkey], "extract-cert --no-armor <file >cert")
            .ok();
        let certificate = case.folder.read("cert");
        let holds = |part: &[u8]| certificate.windows(part.len()).any(|found| found == part);
        assert!(holds(&public) && !holds(&[0x55; 8]));
        case.folder
            .sop("encrypt --sign-with file cert <message >ours")
            .ok();
        assert_eq!(case.open(&[&case.folder.read("ours")]), 1);
    }
}

#[test]
fn strange_signatures_spoil_no_other() {
    let case = Case::new();
    let (key, good, data) = (&case.primary, case.folder.read("sig"), literal(MESSAGE));
    let demanding = key.sign(0, &field(0x80 | 90, b"?"), MESSAGE);
    let cut_one_pass = packet(4, &[6, 0]);
    for strange in strange_signatures().iter().chain([&demanding]) {
        let verdicts = case.verify(&[strange, &good[..]].concat(), &key.whole());
        assert_eq!(verdicts.text().lines().count(), 1);
        assert_eq!(case.open_inside(&[strange, &good, &data]), 1);
        for one_pass in [&key.one_pass(), &cut_one_pass] {
            assert_eq!(
                case.open_inside(&[&key.one_pass(), one_pass, &data, strange, &good]),
                1
            );
        }
    }
}

#[test]
fn other_session_keys_spoil_no_message() {
    let case = Case::new();
    let [ours, data] = case.subkey.seal(&literal(MESSAGE));
    for other in [
        packet(
            1,
            &[&[6, 33, 6], &[7; 32][..], &[25], &[9; 32], &[24], &[1; 24]].concat(),
        ),
        packet(1, &[6, 3, 23, 1, 2, 99]),
        packet(1, &[3, 1]),
        packet(1, &[5; 30]),
        packet(3, &[5, 9, 99, 99]),
        packet(3, &[6, 4, 9, 99, 99]),
    ] {
        case.open(&[&other, &ours, &other, &data]);
    }
}

#[test]
fn both_forms_of_ocb_open_and_are_checked() {
    let case = Case::new();
    let mut builder = MessageBuilder::from_bytes("", MESSAGE).seipd_v2(
        thread_rng(),
        AES128,
        Ocb,
        ChunkSize::default(),
    );
    builder
        .encrypt_to_key(thread_rng(), &case.subkey.as_subkey())
        .unwrap();
    let standard = builder.to_vec(thread_rng()).unwrap();

    // GnuPG's: the header and the nonce, one chunk, and a tag over the total length.
    let (header, data) = ([0xd4, 1, 7, 2, 16], literal(MESSAGE));
    let chunk = |index: u8, plain: &[u8], total: &[u8]| {
        let nonce = [&[0; 14][..], &[index]].concat();
        let covered = [&header, &u64::from(index).to_be_bytes()[..], total].concat();
        let mut buffer = BytesMut::from(plain);
        Ocb.encrypt_in_place(&AES128, SESSION_KEY, &nonce, &covered, &mut buffer)
            .unwrap();
        buffer
    };
    let last = chunk(1, &[], &(data.len() as u64).to_be_bytes());
    let body = [&header[1..], &[0; 15], &chunk(0, &data, &[]), &last].concat();
    let gnupg = [case.subkey.wrapped(), packet(20, &body)].concat();

    for mut message in [standard, gnupg] {
        case.open(&[&message]);
        *message.last_mut().unwrap() ^= 1;
        case.with(&[&message], "decrypt a.key <file")
            .fails(41, "altered");
    }
}

#[test]
fn unknown_packets_are_passed_over_unless_critical() {
    let case = Case::new();
    let (key, good, data) = (&case.primary, case.folder.read("sig"), literal(MESSAGE));
    for tag in [10, 21, 40, 47, 59, 60, 62, 63] {
        let x = &packet(tag, b"PGP")[..];
        case.verify(&[x, &good, x].concat(), &[x, &key.whole(), x].concat())
            .ok();
        let inner = [x, &key.one_pass(), x, &data, x, &good, x].concat();
        let [wrapped, sealed] = case.subkey.seal(&inner);
        assert_eq!(case.open(&[x, &wrapped, x, &sealed, x]), 1);
    }
    let x = &packet(39, b"PGP")[..];
    case.verify(&[&good, x].concat(), &key.whole())
        .fails(41, "signatures");
    case.verify(&good, &[&key.whole(), x].concat())
        .fails(41, "certs");
    let [wrapped, sealed] = case.subkey.seal(&data);
    case.with(&[&wrapped, x, &sealed], "decrypt a.key <file")
        .fails(41, "damaged");
    let inside = case.subkey.seal(&[x, &data].concat()).concat();
    case.with(&[&inside], "decrypt a.key <file")
        .fails(41, "damaged");
}

#[test]
fn a_message_has_one_literal_and_the_signatures_it_announces() {
    let case = Case::new();
    let (one_pass, good, data) = (
        case.primary.one_pass(),
        case.folder.read("sig"),
        literal(MESSAGE),
    );
    let compressed = packet(8, &[&[0], &data[..]].concat());
    assert_eq!(case.open_inside(&[&one_pass, &compressed, &good]), 1);
    let other_hash = case.primary.with(Sha256).one_pass();
    assert_eq!(case.open_inside(&[&other_hash, &data, &good]), 0);
    for packets in [
        [&one_pass[..], &data, &[]],
        [&data, &good, &[]],
        [&good, &data, &data],
        [&good, &compressed, &data],
        [&good, &[], &[]],
    ] {
        let sealed = case.subkey.seal(&packets.concat()).concat();
        case.with(&[&sealed], "decrypt a.key <file")
            .fails(41, "damaged");
    }
}

#[test]
fn the_armours_checksum_is_ignored() {
    let case = Case::new();
    // Three lengths, for base64 with each amount of padding.
    for id in ["a", "ab", "abc"] {
        let key = [
            case.primary.secret_packet(5),
            case.primary.whole(),
            packet(13, id.as_bytes()),
        ];
        let text = case.with(&[&key.concat()], "extract-cert <file").text();
        let checksum = text.lines().find(|line| line.starts_with('=')).unwrap();
        for wrong in ["=AAAA", "=AA", "=AAAAAAAA", "=!?*#", "=3DAAAA", "=", ""] {
            let changed = text.replace(checksum, wrong);
            case.with(&[changed.as_bytes()], "verify sig file <message")
                .ok();
        }
    }
}

#[test]
fn a_scalar_may_begin_with_zeros() {
    let case = Case::new();
    for curve in [
        Curve::P256,
        Curve::P521,
        Curve::BRAINPOOL_P256R1,
        Curve::K163,
        Curve::K283,
    ] {
        let (key, subkey) = (Key::new(&curve, ECDSA, 5), Key::new(&curve, ECDH, 6));
        let whole = [key.whole(), key.bind(&subkey, CAN_ENCRYPT)].concat();
        case.folder.write("a.key", whole);
        case.folder
            .sop("encrypt --sign-with a.key a.key <message >enc")
            .ok();
        assert_eq!(case.open(&[&case.folder.read("enc")]), 1);
    }
}

#[test]
fn costly_argon2_is_refused_before_it_runs() {
    let case = Case::new();
    let run = |passes, lanes, memory| {
        let protection = [
            &[253, 9, 2, 4],
            &[0; 16][..],
            &[passes, lanes, memory],
            &[0; 15 + 50],
        ];
        let secret = packet(
            5,
            &[&case.primary.public, &protection.concat()[..]].concat(),
        );
        let user = case.primary.user(b"Meter", CAN_SIGN);
        case.with(&[&secret, &user], "sign --with-key-password password file")
    };
    run(3, 4, 6).fails(67, "the password is wrong");
    for (passes, lanes, memory) in [(1, 4, 22), (33, 4, 6), (1, 33, 10), (1, 1, 255), (3, 4, 21)] {
        run(passes, lanes, memory).fails(41, "over the limit of 2 GiB, 4 GiB in all passes");
    }
}

#[test]
fn each_revocation_finds_its_key_among_many() {
    let case = Case::new();
    let mut keys: Vec<_> = (10..50).map(Key::p256).collect();
    keys[0].names_itself = false;
    let revocations: Vec<_> = keys.iter().step_by(2).flat_map(Key::revocation).collect();
    let certificates: Vec<_> = keys.iter().flat_map(Key::whole).collect();
    let signatures: Vec<_> = keys
        .iter()
        .flat_map(|key| key.sign(0, &[], MESSAGE))
        .collect();
    let verdicts = case
        .verify(&signatures, &[revocations, certificates].concat())
        .text();
    let good = keys.iter().skip(1).step_by(2).map(|key| {
        key.fingerprint()[1..]
            .iter()
            .map(|byte| format!("{byte:02X}"))
            .collect::<String>()
    });
    assert!(
        verdicts
            .lines()
            .map(|line| line.split(' ').nth(1).unwrap())
            .eq(good)
    );
}

/// Each of these would otherwise cost the product of two numbers that a stranger chooses.
#[test]
fn what_must_be_tried_on_every_key_has_a_limit() {
    let case = Case::new();
    let (ours, line) = (case.folder.read("a.key"), "verify sig file <message");
    let mut stranger = Key::p256(3);
    stranger.names_itself = false;
    case.with(&[&ours, &stranger.revocation().repeat(64)], line)
        .ok();
    case.with(&[&ours, &stranger.revocation().repeat(65)], line)
        .fails(41, "more than 64 revocations");

    let long = stranger.user(&[b'x'; 2049], CAN_SIGN);
    case.with(&[&ours, &long.repeat(64)], line).ok();
    case.with(&[&ours, &long.repeat(65)], line)
        .fails(41, "over 2048 bytes");

    let [wrapped, sealed] = case.subkey.seal(&literal(MESSAGE));
    let hidden = packet(1, &[&[3], &[0; 8][..], &body_of(&wrapped)[9..]].concat());
    case.open(&[&hidden.repeat(1024), &sealed]);
    case.with(&[&hidden.repeat(1025), &sealed], "decrypt a.key <file")
        .fails(41, "more than 1024 hidden");

    let many: Vec<_> = (10..10 + 2049)
        .map(|seed| packet(6, &Key::p256(seed).public))
        .collect();
    case.with(&[&many[..65].concat()], "sign file")
        .fails(41, "more than 64 keys");
    case.with(&[&many.concat()], "encrypt --sign-with a.key file")
        .fails(41, "2048 recipients");
}
