//! The `snow` crate as the other side, set up from `docs/handshake.md` alone.

use secant::{Curve, Hash, SecretKey};
use snow::{Builder, HandshakeState};

use super::{DEVICE, SERVER, Side, Wire, enrolled};
use crate::{support::Folder, text, unhex};

fn snow(folder: &Folder, key: &str, is_device: bool) -> HandshakeState {
    let curve = Curve::P256;
    let mut described = vec![0];
    for value in [
        curve.modulus(),
        curve.a(),
        curve.b(),
        curve.generator(),
        curve.order(),
    ] {
        described.push(value.len() as u8);
        described.extend(value.iter());
    }
    let prologue = [
        &b"secant handshake\x01"[..],
        &Hash::Sha256.digest(&described),
    ]
    .concat();
    let scalar = SecretKey::load(&folder.read(key)).unwrap().to_bytes();
    let builder = Builder::new("Noise_XX_P256_ChaChaPoly_SHA256".parse().unwrap());
    let builder = builder
        .prologue(&prologue)
        .unwrap()
        .local_private_key(&scalar)
        .unwrap();
    if is_device {
        builder.build_initiator()
    } else {
        builder.build_responder()
    }
    .unwrap()
}

/// Plays the three messages, and asserts that the other side sends its own payloads.
fn play(mut noise: HandshakeState, wire: &mut Wire, payloads: [&[u8]; 3]) -> snow::TransportState {
    let mut buffer = [0; 400];
    for payload in payloads {
        if noise.is_my_turn() {
            let len = noise.write_message(payload, &mut buffer).unwrap();
            wire.send(&buffer[..len]);
        } else {
            let len = noise
                .read_message(&wire.receive().unwrap(), &mut buffer)
                .unwrap();
            assert_eq!(&buffer[..len], payload);
        }
    }
    noise.into_transport_mode().unwrap()
}

fn start(folder: &Folder, snow_is_device: bool) -> (Side, Wire, HandshakeState) {
    let input = Some(&b"from secant"[..]);
    if snow_is_device {
        let (server, address) = Side::listen(folder, &format!("{SERVER} --uncompressed"), input);
        (server, Wire::to(&address), snow(folder, "device.pem", true))
    } else {
        let (device, wire) =
            Side::connect_to_us(folder, &format!("{DEVICE} --uncompressed"), input);
        (device, wire, snow(folder, "server.pem", false))
    }
}

fn certificates(folder: &Folder) -> [Vec<u8>; 2] {
    [
        unhex(text(folder.read("server.cert")).trim()),
        folder.read("device.cert"),
    ]
}

#[test]
fn snow_completes_in_both_roles() {
    let folder = enrolled(Curve::P256);
    let [server, device] = certificates(&folder);
    for snow_is_device in [true, false] {
        let (secant, mut wire, noise) = start(&folder, snow_is_device);
        let mut noise = play(noise, &mut wire, [b"", &server, &device]);

        // The server's stream begins with its welcome, and each ends with a close.
        let sent = [&b""[..], b"from snow", b""];
        let expected = [&b""[..], b"from secant", b""];
        let mut buffer = [0; 100];
        for data in &sent[usize::from(snow_is_device)..] {
            let len = noise.write_message(data, &mut buffer).unwrap();
            wire.send(&buffer[..len]);
        }
        for data in &expected[usize::from(!snow_is_device)..] {
            let len = noise
                .read_message(&wire.receive().unwrap(), &mut buffer)
                .unwrap();
            assert_eq!(&buffer[..len], *data);
        }
        assert_eq!(secant.end().expect(0, "authenticated").stdout, b"from snow");
    }
}

#[test]
fn a_payload_that_is_no_certificate_gives_no_session() {
    let folder = enrolled(Curve::P256);
    let [server, mut device] = certificates(&folder);
    device[0] = 2;
    for payload in [&device[..], b""] {
        let (secant, mut wire, noise) = start(&folder, true);
        play(noise, &mut wire, [b"", &server, payload]);
        assert_eq!(wire.receive(), None);
        secant
            .end()
            .expect_no_session(1, "certificate is malformed");
    }
}
