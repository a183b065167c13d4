"""The child of a fork neither hangs nor uses its parent's nonces."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from secant import HandshakeError
from secant.handshake import Device, Server
from test_handshake import connect, enrol

pytestmark = pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")

# Tables are built once in a process, so each try has a new one. It forks all through the builds.
FORK_DURING_FIRST_USE = """
import os, secant, signal, threading, time

key = secant.SecretKey.generate("P-521")

def use():
    for _ in range(14):
        key.public_key().verify(key.sign(b"m"), b"m")
    int(key.scalar)
    try:
        key.public_key().verify(b"", b"m")
    except secant.InvalidSignature:
        pass

other, children = threading.Thread(target=use), []
(gate, opener) = os.pipe()
other.start()
while not children or other.is_alive() and len(children) < 12:
    if (child := os.fork()) == 0:
        os.close(opener)
        os.read(gate, 1)
        signal.alarm(30)
        use()
        os._exit(0)
    children.append(child)
    time.sleep(0.002)
os.close(opener)
assert [os.waitpid(child, 0)[1] for child in children] == [0] * len(children)
"""


def test_a_fork_while_another_thread_builds_tables():
    for _ in range(3):
        subprocess.run([sys.executable, "-c", FORK_DURING_FIRST_USE], check=True, timeout=100)


def in_child(work):
    """What `work` gives or raises there, as text. It is empty if the child hangs."""
    reader, writer = os.pipe()
    if (child := os.fork()) == 0:
        try:
            signal.signal(signal.SIGALRM, signal.SIG_DFL)
            signal.alarm(30)
            os.write(writer, repr(work()).encode())
        except HandshakeError as error:
            os.write(writer, str(error).encode())
        finally:
            os._exit(0)
    os.close(writer)
    with open(reader) as pipe:
        outcome = pipe.read()
    os.waitpid(child, 0)
    return outcome


FORKED = "the session was copied by a fork, and only the process that made it may send"


@pytest.fixture
def sides(key):
    return enrol(key, "device"), enrol(key, "server")


def test_a_copied_session_refuses_to_send(sides):
    device, server = connect(*sides)
    for session in (device, server):
        assert in_child(lambda session=session: session.seal(b"child")) == FORKED
        assert in_child(session.close) == FORKED
    record = device.seal(b"parent")
    assert in_child(lambda: server.open(record)) == "b'parent'"
    assert server.open(record) == b"parent"


def test_a_copied_handshake_refuses_to_send(sides):
    device, server = Device(sides[0]), Server(sides[1])
    second = server.respond(device.start())
    assert in_child(lambda: device.answer(second)) == FORKED
    third = device.answer(second)
    assert in_child(lambda: server.finish(third)) == FORKED
    at_server, welcome = server.finish(third)
    assert in_child(lambda: device.finish(welcome).seal(b"child")) == FORKED
    assert at_server.open(device.finish(welcome).seal(b"parent")) == b"parent"


def test_a_child_makes_its_own_sessions(sides):
    def talk():
        device, server = connect(*sides)
        return server.open(device.seal(b"child"))

    assert in_child(talk) == "b'child'"


def test_a_fork_while_another_thread_sends(sides):
    session, done = connect(*sides)[0], threading.Event()

    def send():
        while not done.is_set():
            session.seal(bytes(65519))

    other = threading.Thread(target=send)
    other.start()
    try:
        for _ in range(5):
            assert in_child(lambda: session.seal(b"child")) == FORKED
    finally:
        done.set()
        other.join()
