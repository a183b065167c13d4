"""Secant from Python, beside `cryptography`, python-ecdsa and its own Rust.

`cargo xtask bench-python` runs this against a release wheel. docs/python.md describes the method.
"""

import argparse
import gc
import hashlib
import platform
import time
from collections.abc import Callable, Sequence
from importlib.metadata import version
from itertools import cycle
from pathlib import Path
from typing import Any

import ecdsa
import pyarrow as pa
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec

import secant
from secant._native import _seconds_in_rust

KEYS = 1024
TURN = 32
SECONDS_PER_ROW = 3.0
# Rust runs one part in this many of the batch before Python runs all of it, and one after.
BATCH_PARTS = 5

# Runs some operations, and gives the seconds that each took.
Turn = Callable[[], float]


def make_keys(curve: str) -> list[secant.SecretKey]:
    seeds = (hashlib.sha512(b"key %d" % index).digest() for index in range(KEYS))
    return [secant.Scalar.from_bytes(curve, seed).secret_key() for seed in seeds]


def make_messages() -> list[bytes]:
    return [hashlib.sha256(b"reading %d" % index).digest() for index in range(KEYS)]


def turns(loop: Callable[[Sequence[Any]], object], rows: Sequence[Any], size: int = TURN) -> Turn:
    """Each turn gives `loop` the next `size` rows."""
    pieces = cycle([rows[start : start + size] for start in range(0, len(rows), size)])

    def turn() -> float:
        piece = next(pieces)
        began = time.perf_counter()
        loop(piece)
        return (time.perf_counter() - began) / len(piece)

    return turn


def race(*contenders: Turn) -> list[float]:
    """The best turn of each, in microseconds for one operation."""
    best, deadline = [float("inf")] * len(contenders), time.monotonic() + SECONDS_PER_ROW
    while time.monotonic() < deadline:
        best = [min(so_far, turn()) for so_far, turn in zip(best, contenders, strict=True)]
    return [seconds * 1e6 for seconds in best]


def report(operation: str, ours: str, other: str, result: str, target: str, is_met: bool) -> None:
    verdict = "met" if is_met else "missed"
    print(f"| {operation} | {ours} | {other} | {result} | {target}: {verdict} |", flush=True)


def compare(operation: str, ours: Turn, peer: str, theirs: Turn, target: float) -> None:
    us, them = race(ours, theirs)
    times = (f"{us:.1f} µs", f"{peer}, {them:.1f} µs", f"{them / us:.2f}×")
    report(operation, *times, f"{target}×", them / us >= target)


def sign_each(rows: Sequence[Any]) -> None:
    for key, message in rows:
        key.sign(message)


def verify_each(rows: Sequence[Any]) -> None:
    for key, signature, message in rows:
        key.verify(signature, message)


def beside_cryptography() -> None:
    keys, messages, algorithm = make_keys("P-256"), make_messages(), ec.ECDSA(hashes.SHA256())
    theirs = [ec.derive_private_key(int(key.scalar), ec.SECP256R1()) for key in keys]

    def they_sign(rows: Sequence[Any]) -> None:
        for key, message in rows:
            key.sign(message, algorithm)

    def they_verify(rows: Sequence[Any]) -> None:
        for key, signature, message in rows:
            key.verify(signature, message, algorithm)

    our_rows, their_rows = (list(zip(each, messages, strict=True)) for each in (keys, theirs))
    signing = turns(sign_each, our_rows), turns(they_sign, their_rows)
    compare("P-256 sign", signing[0], "`cryptography`", signing[1], 1.8)

    # Each verifies the other's signatures, and raises if one is wrong.
    pairs = list(zip(keys, theirs, messages, strict=True))
    our_claims = [(key.public_key(), peer.sign(m, algorithm), m) for key, peer, m in pairs]
    their_claims = [(peer.public_key(), key.sign(m), m) for key, peer, m in pairs]
    verifying = turns(verify_each, our_claims), turns(they_verify, their_claims)
    compare("P-256 verify", verifying[0], "`cryptography`", verifying[1], 1.8)


def beside_python_ecdsa() -> None:
    def we_verify(rows: Sequence[Any]) -> None:
        for key, signature, message in rows:
            key.verify(signature, message, format="raw")

    def as_theirs(key: secant.PublicKey) -> Any:
        return ecdsa.VerifyingKey.from_string(key.to_bytes(), ecdsa.SECP160r1, hashlib.sha256)

    signers = zip(make_keys("secp160r1"), make_messages(), strict=True)
    claims = [(key.public_key(), key.sign(m, format="raw"), m) for key, m in signers]
    their_claims = [(as_theirs(key), signature, m) for key, signature, m in claims]
    theirs = turns(verify_each, their_claims, size=4)
    compare("secp160r1 verify", turns(we_verify, claims), "python-ecdsa", theirs, 50)


def beside_rust() -> None:
    """Both sides repeat the same rows, as the time to verify depends on them."""
    rows = list(zip(make_keys("P-256"), make_messages(), strict=True))[:TURN]
    claims = [(key.public_key(), key.sign_digest(d, deterministic=True), d) for key, d in rows]

    def sign(rows: Sequence[Any]) -> None:
        for key, digest in rows:
            key.sign_digest(digest)

    def verify(rows: Sequence[Any]) -> None:
        for key, signature, digest in rows:
            key.verify_digest(signature, digest)

    def derive(rows: Sequence[Any]) -> None:
        for key, peer in rows:
            key.derive(peer)

    def add_row(operation: str, turn: Turn) -> None:
        def warm_turn() -> float:
            # The Rust side has just made its rows, and so starts with warm caches too.
            turn()
            return turn()

        python, rust = race(warm_turn, lambda: _seconds_in_rust(operation, rows) / len(rows))
        times = (f"{python:.2f} µs", f"Rust, {rust:.2f} µs", f"{python - rust:+.2f} µs")
        report(f"A call: P-256 {operation}", *times, "under 1 µs", python - rust < 1)

    add_row("sign", turns(sign, rows))
    add_row("verify", turns(verify, claims))
    add_row("derive", turns(derive, [(key, key.public_key()) for key, _ in rows]))


def memory_in_mb(field: str) -> float:
    lines = Path("/proc/self/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) * 1024 / 1e6


def batch_beside_rust(count: int) -> None:
    rows = list(zip(make_keys("P-256"), make_messages(), strict=True))
    repeats = -(-count // KEYS)
    columns = [
        pa.concat_arrays([pa.array(column)] * repeats)[:count]
        for column in (
            [key.public_key().to_bytes() for key, _ in rows],
            [digest for _, digest in rows],
            [key.sign_digest(digest, deterministic=True) for key, digest in rows],
        )
    ]

    def rust() -> list[float]:
        batches = range(repeats // BATCH_PARTS + 1)
        return [_seconds_in_rust("verify_batch", rows) / KEYS for _ in batches]

    samples = rust()
    Path("/proc/self/clear_refs").write_text("5")  # Resets the peak.
    before, began = memory_in_mb("VmRSS"), time.perf_counter()
    verdicts = secant.verify_batch("P-256", *columns)
    python = (time.perf_counter() - began) / count * 1e6
    growth = memory_in_mb("VmHWM") - before
    samples += rust()
    if pa.array(verdicts).true_count != count:
        raise SystemExit("a valid signature was refused")

    mean, operation = sum(samples) / len(samples) * 1e6, f"`verify_batch`, {count:,} Arrow rows"
    times = (f"{python:.2f} µs a row", f"Rust, {mean:.2f} µs", f"{python / mean - 1:+.1%}")
    report(operation, *times, "within 15%", python <= 1.15 * mean)
    report(
        "Its peak memory beyond its input", f"{growth:.1f} MB", "", "", "under 100 MB", growth < 100
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000, help="the length of the batch")
    rows = parser.parse_args().rows
    if rows < 1:
        parser.error("--rows must be positive")
    print(
        f"Python {platform.python_version()}, back end {secant.backend()},"
        f" cryptography {version('cryptography')}, python-ecdsa {version('ecdsa')}"
        f" {'with' if ecdsa.ellipticcurve.GMPY else 'without'} gmpy2\n"
    )
    print("| Operation | Secant | Against | Result | Target |\n|---|---|---|---|---|")
    gc.disable()
    beside_cryptography()
    beside_python_ecdsa()
    beside_rust()
    batch_beside_rust(rows)


if __name__ == "__main__":
    main()
