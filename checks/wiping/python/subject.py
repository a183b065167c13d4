"""The process whose memory `check.py` searches. It runs each line, and prints `_`."""

import os
import sys
from typing import Literal

import secant
from secant.handshake import Certificate, Credentials, Device, Server

authority = secant.SecretKey.generate("P-256")


def load(path: str) -> secant.SecretKey:
    """Reads a scalar without making a `bytes` of it, which nothing could wipe."""
    scalar, file = bytearray(32), os.open(path, os.O_RDONLY)
    os.readv(file, [scalar])
    os.close(file)
    key = secant.SecretKey.from_bytes("P-256", scalar)
    scalar[:] = bytes(32)
    return key


def enrol(folder: str, role: Literal["device", "server"]) -> Device | Server:
    key = load(f"{folder}/{role}")
    certificate = Certificate.issue(authority, key.public_key(), role, b"id", 2**39)
    credentials = Credentials(key, certificate, authority.public_key())
    return Device(credentials) if role == "device" else Server(credentials)


names: dict[str, object] = {"secant": secant, "load": load, "enrol": enrol}
for line in sys.stdin:
    names["_"] = None
    try:
        exec(line, names)  # noqa: S102 - the lines come from check.py
        answer = names["_"]
    except secant.HandshakeError:
        answer = "refused"
    print(repr(answer), flush=True)
