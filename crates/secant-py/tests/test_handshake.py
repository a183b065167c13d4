import pickle

import pytest

from secant import HandshakeError, InvalidArgument, SecretKey
from secant.handshake import Certificate, Credentials, Device, Server

EXPIRES = 2**39


def enrol(authority, role, expires=EXPIRES, trusted=None, **options):
    key = SecretKey.generate(authority.curve)
    certificate = Certificate.issue(authority, key.public_key(), role, role.encode(), expires)
    return Credentials(key, certificate, (trusted or authority).public_key(), **options)


def connect(device, server, now=None):
    device, server = Device(device), Server(server)
    third = device.answer(server.respond(device.start()), now=now)
    assert device.peer.identity == b"server"
    at_server, welcome = server.finish(third, now=now)
    return device.finish(welcome), at_server


@pytest.fixture
def sessions(key):
    return connect(enrol(key, "device"), enrol(key, "server"))


@pytest.mark.parametrize(("curve", "uncompressed"), [("K-163", False), ("P-256", True)])
def test_records_go_both_ways(curve, uncompressed):
    authority = SecretKey.generate(curve)
    sides = [enrol(authority, role, uncompressed=uncompressed) for role in ("device", "server")]
    assert (len(Device(sides[0]).start()) > 64) == uncompressed
    device, server = connect(*sides)
    assert (device.peer.role, server.peer.role, server.peer.expires) == (
        "server",
        "device",
        EXPIRES,
    )
    for sender, receiver in ((device, server), (server, device)):
        for data in (b"x", bytes(65519)):
            assert receiver.open(sender.seal(data)) == data
        assert receiver.open(sender.close()) is None
        receiver.finish()
        for late in (sender.close, receiver.finish):
            with pytest.raises(HandshakeError):
                late()


def test_peers_are_refused(key):
    server, stranger = enrol(key, "server"), SecretKey.generate()
    for device, reason in (
        (enrol(stranger, "device", trusted=key), "another authority"),
        (enrol(key, "server"), "wrong role"),
        (enrol(key, "device", expires=1000), "expired"),
    ):
        with pytest.raises(HandshakeError, match=f"^third: .*{reason}"):
            connect(device, server)
    assert connect(enrol(key, "device", expires=1000), server, now=1000)


def test_a_failed_handshake_cannot_go_on(key):
    device, server = Device(enrol(key, "device")), Server(enrol(key, "server"))
    second = server.respond(device.start())
    with pytest.raises(HandshakeError, match="^second: "):
        device.answer(second[:-1])
    with pytest.raises(HandshakeError, match="has ended"):
        device.answer(second)
    with pytest.raises(HandshakeError, match="out of order"):
        server.respond(b"")


def test_a_replay_ends_the_stream(sessions):
    device, server = sessions
    record = device.seal(b"x")
    assert server.open(record) == b"x"
    for bad in (record, device.seal(b"y")):
        with pytest.raises(HandshakeError):
            server.open(bad)
    with pytest.raises(HandshakeError, match="cut short"):
        device.finish()


def test_data_of_a_bad_length_loses_nothing(sessions):
    device, server = sessions
    for data in (b"", bytes(65520)):
        with pytest.raises(InvalidArgument, match="^data: "):
            device.seal(data)
    assert server.open(device.seal(b"x")) == b"x"


def test_only_a_certificate_can_be_stored(sessions):
    certificate = sessions[0].peer
    read = Certificate.from_bytes("P-256", certificate.to_bytes())
    assert {read, pickle.loads(pickle.dumps(certificate))} == {certificate}
    with pytest.raises(TypeError):
        pickle.dumps(sessions[0])


def test_an_identity_cannot_steer_a_terminal(key):
    identity = "\x1b[2J\r\x9b\u202e".encode()
    certificate = Certificate.issue(key, key.public_key(), "device", identity, EXPIRES)
    assert repr(certificate) == str(certificate)
    assert repr(certificate).endswith(r" b'\x1b[2J\r\xc2\x9b\xe2\x80\xae'>")
    with pytest.raises(InvalidArgument) as refusal:
        Certificate.issue(key, key.public_key(), identity.decode(), identity, EXPIRES)
    assert str(refusal.value).isprintable()
