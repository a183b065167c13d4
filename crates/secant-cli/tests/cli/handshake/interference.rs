//! A device and a server with this test between them.

use std::{io::Write, net::Shutdown, thread, time::Duration};

use secant::Curve;

use super::{DEVICE, Ending, SERVER, Side, Wire, enrolled};
use crate::{outside, support::Folder};

/// The device at index 0 and the server at 1. Message n of the handshake comes from side n mod 2.
struct Between {
    sides: [Side; 2],
    wires: [Wire; 2],
}

impl Between {
    /// Carries the first `count` messages, and gives them. Standard input stays open.
    fn after(folder: &Folder, options: &str, count: usize) -> (Self, Vec<Vec<u8>>) {
        let (server, address) = Side::listen(folder, &format!("{SERVER} {options}"), None);
        let (device, to_device) = Side::connect_to_us(folder, &format!("{DEVICE} {options}"), None);
        let mut between = Self {
            sides: [device, server],
            wires: [to_device, Wire::to(&address)],
        };
        let messages = (0..count)
            .map(|number| between.carry(number % 2).unwrap())
            .collect();
        (between, messages)
    }

    fn carry(&mut self, from: usize) -> Option<Vec<u8>> {
        let message = self.wires[from].receive()?;
        self.wires[1 - from].send(&message);
        Some(message)
    }

    /// Has a side send one record, and gives it.
    fn record(&mut self, from: usize, data: &[u8]) -> Vec<u8> {
        self.sides[from]
            .child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(data)
            .unwrap();
        self.wires[from].receive().unwrap()
    }

    /// Ends both streams, and gives the ending of `first` and then the other's.
    fn hang_up(self, first: usize) -> [Ending; 2] {
        for wire in &self.wires {
            // A side that has already left makes this fail.
            let _ = wire.0.shutdown(Shutdown::Write);
        }
        let mut endings = self.sides.map(Side::end);
        endings.swap(0, first);
        endings
    }
}

#[test]
fn each_altered_replayed_reordered_or_cut_message_gives_no_session() {
    let folder = enrolled(Curve::SECP160R1);
    let (_, earlier) = Between::after(&folder, "", 4);
    for number in 0..4 {
        for fault in ["altered", "replayed", "reordered", "cut", "cut on the wire"] {
            let (mut between, _) = Between::after(&folder, "", number);
            let (from, mut reader) = (number % 2, 1 - number % 2);
            let mut message = between.wires[from].receive().unwrap();
            let mut words = "fails authentication";
            match fault {
                // This negates the point, which stays valid.
                "altered" if number == 0 => message[0] ^= 1,
                "altered" => *message.last_mut().unwrap() ^= 1,
                "replayed" => message.clone_from(&earlier[number]),
                "reordered" => {
                    (message, words) = (earlier[[2, 0, 3, 1][number]].clone(), "wrong length")
                }
                "cut" => (message, words) = (message[..15].to_vec(), "wrong length"),
                _ => words = "closed the connection during the handshake",
            }
            if fault == "cut on the wire" {
                between.wires[reader]
                    .0
                    .write_all(&[0, message.len() as u8, message[0]])
                    .unwrap();
            } else {
                between.wires[reader].send(&message);
            }
            // The first message has no tag, so the device notices, in the second.
            if number == 0 && words == "fails authentication" {
                between.carry(1).unwrap();
                reader = 0;
            }
            let [reader, other] = between.hang_up(reader);
            reader.expect_no_session(1, words);
            if number < 3 {
                other.expect_no_session(1, "closed the connection during the handshake");
            } else {
                assert!(other.expect(1, "cut short").stdout.is_empty());
            }
        }
    }
}

#[test]
fn an_invalid_point_gives_no_session() {
    let curve = Curve::K163;
    let folder = enrolled(curve.clone());
    let outsider = outside::outsiders(&curve).remove(0).compressed;
    for (number, point) in [
        (0, &outsider),
        (1, &outsider),
        (0, &outside::unsolvable(&curve)),
    ] {
        let (mut between, _) = Between::after(&folder, "", number);
        let mut message = between.wires[number].receive().unwrap();
        message[..point.len()].copy_from_slice(point);
        between.wires[1 - number].send(&message);
        let [reader, _] = between.hang_up(1 - number);
        reader.expect_no_session(1, "invalid point");
    }
}

#[test]
fn a_silent_or_dripping_peer_times_out() {
    let folder = enrolled(Curve::P256);
    let (device, _silent) = Side::connect_to_us(&folder, &format!("{DEVICE} --timeout 0.2"), None);
    device.end().expect_no_session(2, "handshake timed out");

    let (server, address) = Side::listen(&folder, &format!("{SERVER} --timeout 0.2"), None);
    let mut dripping = Wire::to(&address);
    let hung_up = (0..1000).any(|_| {
        thread::sleep(Duration::from_millis(20));
        dripping.0.write_all(&[0xff]).is_err()
    });
    assert!(hung_up);
    server.end().expect_no_session(2, "handshake timed out");

    let (between, _) = Between::after(&folder, "--idle-timeout 0.2", 4);
    for side in between.sides {
        side.end().expect(2, "session timed out");
    }
}

#[test]
fn a_stream_stops_at_its_first_fault() {
    let folder = enrolled(Curve::P256);
    for from in [0, 1] {
        for fault in [
            "cut short",
            "altered",
            "replayed",
            "reordered",
            "reflected",
            "closed early",
        ] {
            let (mut between, handshake) = Between::after(&folder, "", 4);
            let [one, mut two, three] = [b"1", b"2", b"3"].map(|data| between.record(from, data));
            let own = between.record(1 - from, b"4");
            between.wires[1 - from].send(&one);
            two[0] ^= 1;
            let bad = match fault {
                "altered" => Some(&two),
                "replayed" => Some(&one),
                "reordered" => Some(&three),
                "reflected" => Some(&own),
                // The welcome is an empty record, as a close is.
                "closed early" => Some(&handshake[3]),
                _ => None,
            };
            if let Some(record) = bad {
                between.wires[1 - from].send(record);
            }
            let [reader, other] = between.hang_up(1 - from);
            let words = bad.map_or("cut short", |_| "fails authentication");
            assert_eq!(reader.expect(1, words).stdout, b"1", "{fault}");
            other.expect(1, "cut short");
        }
    }
}

#[test]
fn connect_fails_unless_the_server_has_its_whole_stream() {
    let folder = enrolled(Curve::P256);
    let (server, address) = Side::listen(&folder, SERVER, Some(b"welcome"));
    let (device, to_device) = Side::connect_to_us(&folder, DEVICE, Some(b"reading 42"));
    let mut between = Between {
        sides: [device, server],
        wires: [to_device, Wire::to(&address)],
    };
    // The handshake and the server's data. The device's data and its close are lost.
    for from in [0, 1, 0, 1, 1] {
        between.carry(from).unwrap();
    }
    for _ in 0..2 {
        between.wires[0].receive().unwrap();
    }
    between.wires[1].0.shutdown(Shutdown::Write).unwrap();
    assert_eq!(between.carry(1), None);
    let [device, server] = between.hang_up(0);
    assert_eq!(device.expect(1, "may not have all").stdout, b"welcome");
    server.expect(1, "cut short");
}

#[test]
fn connect_fails_if_the_server_cannot_write_its_output() {
    let folder = enrolled(Curve::P256);
    let (mut server, address) = Side::listen(&folder, SERVER, Some(b""));
    drop(server.child.stdout.take());
    let connect = format!("connect {address} {DEVICE}");
    let device = Side::start(&folder, &connect, Some(b"reading 42"));
    device.end().expect(1, "cut short");
    assert_eq!(server.child.wait().unwrap().code(), Some(2));
}

#[test]
fn a_device_that_is_sending_is_not_idle() {
    let folder = enrolled(Curve::P256);
    let (server, address) = Side::listen(&folder, SERVER, Some(b""));
    let connect = format!("connect {address} {DEVICE} --idle-timeout 2");
    let mut device = Side::start(&folder, &connect, None);
    let mut input = device.child.stdin.take().unwrap();
    for _ in 0..30 {
        input.write_all(b".").unwrap();
        thread::sleep(Duration::from_millis(100));
    }
    drop(input);
    device.end().expect(0, "authenticated");
    assert_eq!(server.end().expect(0, "authenticated").stdout, [b'.'; 30]);
}

#[test]
fn a_device_may_wait_for_the_servers_close() {
    let folder = enrolled(Curve::P256);
    let (server, address) = Side::listen(&folder, SERVER, Some(b"welcome"));
    let (mut device, to_device) = Side::connect_to_us(&folder, DEVICE, None);
    let input = device.child.stdin.take();
    let mut between = Between {
        sides: [device, server],
        wires: [to_device, Wire::to(&address)],
    };
    // The handshake, the server's data and its close; only then the device's close.
    for from in [0, 1, 0, 1, 1, 1] {
        between.carry(from).unwrap();
    }
    drop(input);
    between.carry(0).unwrap();
    for side in between.sides {
        side.end().expect(0, "authenticated");
    }
}
