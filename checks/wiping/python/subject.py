"""The process whose memory `check.py` searches. It runs each line, and prints `_`."""

import ctypes
import os
import sys
from typing import Literal

import secant
import secant.x509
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


def credentials(folder: str, role: Literal["device", "server"]) -> Credentials:
    key = load(f"{folder}/{role}")
    certificate = Certificate.issue(authority, key.public_key(), role, b"id", 2**39)
    return Credentials(key, certificate, authority.public_key())


def enrol(folder: str, role: Literal["device", "server"]) -> Device | Server:
    return (Device if role == "device" else Server)(credentials(folder, role))


def pass_by_value(secret: bytes) -> None:
    """Leaves a copy on the stack."""

    class Argument(ctypes.Structure):
        _fields_ = [("bytes", ctypes.c_ubyte * len(secret))]

    ctypes.CDLL(None).getpid(Argument.from_buffer_copy(secret))


def run_beneath(levels: int, line: str) -> None:
    """Each level goes through C. So deep, what the line leaves is out of the reach of printing."""
    if levels:
        list(map(run_beneath, [levels - 1], [line]))
    else:
        exec(line, names)  # noqa: S102 - the lines come from check.py


names: dict[str, object] = vars(secant.handshake) | globals()
for line in sys.stdin:
    names["_"] = None
    try:
        run_beneath(100, line)
        answer = names["_"]
    except secant.HandshakeError:
        answer = "refused"
    print(repr(answer), flush=True)
