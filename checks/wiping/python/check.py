"""Searches a Python process for the secrets of keys, batches and handshakes. It needs Linux.

After each step the secrets in its writable memory, freed or not, must be exactly those still in
use. So the search proves at each step that it can see them. No step may leave any on the stack.
"""

import ast
import hmac
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import calls
from search import traced_in, writable_memory

from secant import InvalidKey, PublicKey, SecretKey

CURVE = "P-256"
POINT_LEN = 33
# Of a datagram that has a handshake's message.
HEADER_LEN = 10
FIRST_CHAINING_KEY = b"Noise_XX_P256_ChaChaPoly_SHA256\0"
# This many bytes of a secret in a row count as a copy.
PIECE = 12
# An ephemeral key lies this near the chaining key of its handshake.
NEAR = 512


class Subject:
    """Another process, so that the search's own copies do not count."""

    def __init__(self, process: "subprocess.Popen[str]", folder: str) -> None:
        self.process, self.folder = process, folder
        self.sought: dict[str, bytes] = {}
        # Each statement with the stack that it left, kept until its secrets are known.
        self.stacks: list[tuple[str, bytes]] = []

    def run(self, statement: str) -> Any:
        assert self.process.stdin and self.process.stdout
        print(statement, file=self.process.stdin, flush=True)
        answer = ast.literal_eval(self.process.stdout.readline())
        self.stacks.append((statement, writable_memory(self.process.pid, "[stack]".__eq__)))
        return answer

    def memory(self) -> bytes:
        return writable_memory(self.process.pid, "[stack]".__ne__)

    def left_on_stack(self) -> list[str]:
        found = [(line, traced_in(stack, self.sought)) for line, stack in self.stacks]
        return [f"{line} leaves {names}" for line, names in found if names]

    def holds(self, *expected: str) -> None:
        """Either half of a secret counts, in either byte order."""
        memory, found = self.memory(), set()
        for name, secret in self.sought.items():
            pieces = [
                order[start:][:PIECE] for order in (secret, secret[::-1]) for start in (2, 18)
            ]
            if any(piece in memory for piece in pieces):
                found.add(name)
        if found != set(expected):
            raise AssertionError(f"found {sorted(found)}, not {sorted(expected)}")

    def give_key(self, name: str) -> SecretKey:
        key = SecretKey.generate(CURVE)
        Path(self.folder, name).write_bytes(key.to_bytes())
        return key

    def find_ephemeral(self, point: bytes, chaining_key: bytes) -> SecretKey:
        memory = self.memory()
        anchor = memory.find(chaining_key)
        while anchor >= 0:
            for start in range(anchor - NEAR, anchor + NEAR, 4):
                try:
                    key = SecretKey.from_bytes(CURVE, memory[start : start + 32][::-1])
                except InvalidKey:
                    continue
                if key.public_key().to_bytes(compressed=True) == point:
                    return key
            anchor = memory.find(chaining_key, anchor + 1)
        raise AssertionError("the ephemeral key of a handshake in progress was not found")


def mix_key(chaining_key: bytes, secret: bytes) -> tuple[bytes, bytes]:
    """Noise's HKDF with two outputs."""
    key = hmac.digest(chaining_key, secret, "sha256")
    first = hmac.digest(key, b"\1", "sha256")
    return first, hmac.digest(key, first + b"\2", "sha256")


AT_SERVER = ("server's ephemeral", "chaining key es", "key es")


def begin(subject: Subject) -> None:
    """Carries the first two messages."""
    device, server = subject.give_key("device"), subject.give_key("server")
    subject.run(f"d, s = enrol({subject.folder!r}, 'device'), enrol({subject.folder!r}, 'server')")
    first = subject.run("_ = first = d.start()")
    ephemeral = subject.find_ephemeral(first, FIRST_CHAINING_KEY)
    point = subject.run("_ = second = s.respond(first)")[:POINT_LEN]
    work_out(subject, device, server, ephemeral, point)
    subject.holds("device's ephemeral", *AT_SERVER)


def work_out(
    subject: Subject, device: SecretKey, server: SecretKey, ephemeral: SecretKey, point: bytes
) -> None:
    """Seeks every secret of a handshake, once the server has sent its ephemeral `point`."""
    remote, sought, chain = PublicKey.from_bytes(CURVE, point), subject.sought, FIRST_CHAINING_KEY
    for token, shared in (
        ("ee", ephemeral.derive(remote)),
        ("es", ephemeral.derive(server.public_key())),
        ("se", device.derive(remote)),
    ):
        chain, key = mix_key(chain, shared)
        sought |= {token: shared, f"chaining key {token}": chain, f"key {token}": key}
    sought["up"], sought["down"] = mix_key(chain, b"")
    sought["device's ephemeral"] = ephemeral.to_bytes()
    at_server = subject.find_ephemeral(point, sought["chaining key es"])
    sought["server's ephemeral"] = at_server.to_bytes()


def establish(subject: Subject) -> None:
    begin(subject)
    subject.run("third = d.answer(second)")
    subject.holds(*AT_SERVER, "up", "down")
    subject.run("at_s, welcome = s.finish(third)")
    subject.run("at_d = d.finish(welcome)")
    subject.holds("up", "down")


def closed_streams(subject: Subject) -> None:
    establish(subject)
    for statement in ("r = at_d.seal(b'm')", "at_s.open(r)", "r = at_d.close()", "at_s.open(r)"):
        subject.run(statement)
    subject.holds("down")
    assert subject.run("at_s.close(); at_d.finish()") == "refused"
    subject.holds()


def refused_record(subject: Subject) -> None:
    establish(subject)
    assert subject.run("at_s.open(at_d.close()[::-1])") == "refused"
    subject.holds("down")
    subject.run("del at_s, at_d")
    subject.holds()


def refused_messages(subject: Subject) -> None:
    begin(subject)
    assert subject.run("d.answer(second[:-1])") == "refused"
    subject.holds(*AT_SERVER)
    assert subject.run("s.finish(second)") == "refused"
    subject.holds()


def refused_welcome(subject: Subject) -> None:
    begin(subject)
    assert subject.run("d.answer(second); d.finish(bytes(16))") == "refused"
    subject.holds(*AT_SERVER)


def step_out_of_order(subject: Subject) -> None:
    begin(subject)
    assert subject.run("d.start()") == subject.run("s.respond(first)") == "refused"
    subject.holds()


def abandoned_handshake(subject: Subject) -> None:
    begin(subject)
    for role in ("device", "server"):
        subject.sought[role] = Path(subject.folder, role).read_bytes()
    subject.run("del d")
    subject.holds(*AT_SERVER, "server")
    subject.run("del s")
    subject.holds()


def datagrams(subject: Subject) -> None:
    device, server = subject.give_key("device"), subject.give_key("server")
    subject.run(f"d = DatagramDevice(credentials({subject.folder!r}, 'device'))")
    subject.run(f"s = DatagramListener(credentials({subject.folder!r}, 'server'))")
    first = subject.run("[first] = d.poll(); _ = first")[HEADER_LEN:]
    ephemeral = subject.find_ephemeral(first[:POINT_LEN], FIRST_CHAINING_KEY)
    second = subject.run("_, [second] = s.receive(first); _ = second")[HEADER_LEN:]
    work_out(subject, device, server, ephemeral, second[:POINT_LEN])
    for statement in [
        "d.receive(second)",
        "[third] = d.poll()",
        "at_s, [welcome] = s.receive(third)",
        "at_d = d.receive(welcome)",
        "r = at_d.seal(b'm')",
        "at_s.open(r)",
        "at_s.acknowledge()",
        "at_d.close()",
        "del d, s",
    ]:
        subject.run(statement)
    subject.holds("up", "down")
    subject.run("del at_d, at_s")
    subject.holds()


def each_call(subject: Subject) -> None:
    for statement in calls.ON_KEYS.strip().splitlines():
        subject.run(statement)
    subject.sought = subject.run(f"_ = {calls.SECRETS}")


def keys_and_batches(subject: Subject) -> None:
    key = subject.give_key("key")
    subject.sought = {"key": key.to_bytes()}
    subject.run(
        f"key = load('{subject.folder}/key'); public, scalar = key.public_key(), key.scalar"
    )
    subject.run("key.sign(b'm'), key.decrypt(public.encrypt(b'm'))")
    subject.run("secant.sign_batch('P-256', [key] * 40, [b'd'] * 40)")
    subject.run("key.sign(b'm', scheme='sm2')")
    subject.run("key.derive(public, ephemeral=key, peer_ephemeral=public)")
    subject.run("issued = secant.ecqv.issue(key, public, b'id', layout='plain')")
    subject.run("secant.ecqv.accept(key, *issued, public, layout='plain')")
    subject.holds("key")
    subject.run("del key, scalar")
    subject.holds()


def planted_copy(subject: Subject) -> None:
    """The checks must fail on Python's `bytes`, which outlives the key, and on an argument in C."""
    subject.sought = {"key": subject.give_key("key").to_bytes()}
    subject.run(f"kept = load('{subject.folder}/key').to_bytes()")
    subject.run("pass_by_value(kept)")
    assert subject.left_on_stack(), "a planted copy was not found on the stack"
    subject.stacks.clear()
    try:
        subject.holds()
    except AssertionError:
        return
    raise AssertionError("a planted copy was not found")


CASES: list[Callable[[Subject], None]] = [
    planted_copy,
    each_call,
    keys_and_batches,
    closed_streams,
    refused_record,
    refused_messages,
    refused_welcome,
    step_out_of_order,
    abandoned_handshake,
    datagrams,
]


def main() -> None:
    command, pipe = [sys.executable, str(Path(__file__).with_name("subject.py"))], subprocess.PIPE
    found = []
    for case in CASES:
        with (
            tempfile.TemporaryDirectory() as folder,
            subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process,
        ):
            subject = Subject(process, folder)
            case(subject)
            found += subject.left_on_stack()
    if found:
        sys.exit("\n".join(["secrets stay on the stack:", *found]))
    print(f"wiping: {len(CASES)} cases passed, and planted copies were found")


if __name__ == "__main__":
    main()
