"""Reads the memory of a child process on Linux, and finds secrets in it."""

import base64
from collections.abc import Callable, Mapping
from pathlib import Path


def writable_memory(pid: int, is_wanted: Callable[[str], bool]) -> bytes:
    """`is_wanted` is given each region's name, such as "[stack]" or "[heap]"."""
    regions = []
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            span, permissions, *_, name = line.split()
            if permissions.startswith("rw") and is_wanted(name):
                start, end = (int(address, 16) for address in span.split("-"))
                memory.seek(start)
                regions.append(memory.read(end - start))
    return b"".join(regions)


def traces(secret: bytes) -> list[bytes]:
    """Each word of 64 bits in either byte order, and a run of the secret's hex and of its base64."""
    words = [secret[end - 8 : end] for end in range(len(secret), 7, -8)]
    digits = [base64.b64encode(secret[phase:][:12]) for phase in range(3)]
    return [*words, *(word[::-1] for word in words), secret[8:16].hex().encode(), *digits]


def traced_in(memory: bytes, secrets: Mapping[str, bytes]) -> list[str]:
    """The names of the secrets that have left a trace."""
    return [name for name, secret in secrets.items() if any(t in memory for t in traces(secret))]
