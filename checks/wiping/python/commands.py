"""Stops `secant` and `secant-pgp` as they exit, and searches the stacks of all their threads.

The argument is the folder that has both. It needs Linux.
"""

import ctypes
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from search import traced_in, writable_memory

from secant import SecretKey

TRACE_ME, CONTINUE, SET_OPTIONS = 0, 7, 0x4200
STOP_AT_EXIT, EXIT_EVENT = 0x40, 6
# With these, glibc allocates from "[heap]" alone. What else is writable is stacks and statics.
ONE_HEAP = {"MALLOC_ARENA_MAX": "1", "MALLOC_MMAP_MAX_": "0"}

KEYS = """
key generate -o key.pem
key generate --curve secp256k1 -o wallet.pem
key public key.pem -o key.pub
key check key.pem
key convert key.pem --format jwk -o key.jwk
key convert key.jwk --format hex -o key.hex
key tweak --key wallet.pem --taproot -o tweaked.pem
inspect key.pem
sign --key key.pem message -o signature
sign --key wallet.pem --scheme bip340 message -o schnorr
derive --key key.pem --peer key.pub -o shared
encrypt --to key.pub message -o sealed
decrypt --key key.pem sealed
ecqv request --key key.pem -o request
ecqv issue request --key key.pem --layout plain --info id --contribution part -o implicit
ecqv accept implicit --key key.pem --contribution part --ca key.pub --layout plain -o accepted.pem
cert issue --key key.pem --subject CN=meter
handshake issue --authority key.pem --key key.pub --role device --id 0d --expires 2999-12-31 -o device
handshake issue --authority key.pem --key key.pub --role server --id 05 --expires 2999-12-31 -o server
"""

BATCHES = """
batch sign --threads 2 records.jsonl
batch sign --threads 2 --key key.pem messages.csv
batch derive --threads 2 records.jsonl
batch derive --threads 2 records.csv
"""


def ptrace(request: int, pid: int = 0, data: int = 0) -> None:
    call = ctypes.CDLL(None, use_errno=True).ptrace
    if call(*map(ctypes.c_long, (request, pid, 0, data))) != 0:
        raise OSError(ctypes.get_errno(), "ptrace failed")


class Command:
    """A running command, which will stop before its memory goes."""

    def __init__(self, program: Path, line: str, stdin: str = os.devnull) -> None:
        self.line = f"{program.name} {line}"
        with open(stdin, "rb") as source, open("output", "wb") as output:
            self.process = subprocess.Popen(
                [program, *line.split()],
                stdin=source,
                stdout=output,
                stderr=subprocess.PIPE,
                text=True,
                env=os.environ | ONE_HEAP,
                preexec_fn=lambda: ptrace(TRACE_ME),  # noqa: PLW1509 - there is one thread
            )
        os.waitpid(self.process.pid, 0)
        ptrace(SET_OPTIONS, self.process.pid, STOP_AT_EXIT)
        ptrace(CONTINUE, self.process.pid)

    def stacks(self) -> tuple[str, bytes]:
        pid = self.process.pid
        _, status = os.waitpid(pid, 0)
        assert status >> 8 == signal.SIGTRAP | EXIT_EVENT << 8, self.line
        stacks = writable_memory(pid, lambda name: name != "[heap]")
        ptrace(CONTINUE, pid)
        _, errors = self.process.communicate()
        assert self.process.returncode == 0, f"{self.line}: {errors}"
        return self.line, stacks


def leaks(runs: list[tuple[str, bytes]], secrets: dict[str, bytes]) -> list[str]:
    found = [(line, traced_in(stacks, secrets)) for line, stacks in runs]
    return [f"{line} leaves {names}" for line, names in found if names]


def scalar_in(name: str) -> bytes:
    return SecretKey.load(Path(name).read_bytes()).to_bytes()


def leaks_of_secant(secant: Path) -> list[str]:
    runs = [Command(secant, line).stacks() for line in KEYS.strip().splitlines()]
    secrets = {name: scalar_in(f"{name}.pem") for name in ("key", "wallet", "tweaked", "accepted")}
    secrets["shared"] = Path("shared").read_bytes()

    key = SecretKey.from_bytes("P-256", secrets["key"])
    record = {"curve": "P-256", "key": key.to_bytes().hex(), "message": "m"}
    record["peer"] = key.public_key().to_bytes().hex()
    Path("records.jsonl").write_text(f"{json.dumps(record)}\n" * 50)
    Path("records.csv").write_text("\n".join(map(",".join, [record, *[record.values()] * 50])))
    Path("messages.csv").write_text("id,message\n" + "7,m\n" * 50)
    runs += [Command(secant, line).stacks() for line in BATCHES.strip().splitlines()]

    for mode in ("", "--udp"):
        options = f"{mode} --key key.pem --authority key.pub --certificate"
        server = Command(secant, f"handshake listen 127.0.0.1:0 {options} server", "message")
        assert server.process.stderr
        address = server.process.stderr.readline().split()[-1]
        device = Command(secant, f"handshake connect {address} {options} device", "message")
        runs += [device.stacks(), server.stacks()]

    # Arguments lie on the stack, so this plants a copy there.
    planted = Command(secant, f"key generate -o {secrets['key'].hex()}").stacks()
    assert leaks([planted], secrets), "a planted copy was not found"
    return leaks(runs, secrets)


def scalars_in_packets(file: bytes) -> list[bytes]:
    """Of the two P-256 keys. Each follows its public point, the KDF's parameters if any, and a 0."""
    scalars = []
    for rest in file.split(bytes.fromhex("2a8648ce3d030107020304"))[1:]:
        stored = rest[64:].removeprefix(bytes.fromhex("03010807"))
        scalar = stored[3:][: (int.from_bytes(stored[1:3]) + 7) // 8].rjust(32, b"\0")
        assert SecretKey.from_bytes("P-256", scalar).public_key().to_bytes()[1:] == rest[:64]
        scalars.append(scalar)
    return scalars


def leaks_of_pgp(pgp: Path) -> list[str]:
    runs = []
    for line, stdin, output in [
        ("generate-key --no-armor Meter", os.devnull, "pgp.key"),
        ("extract-cert", "pgp.key", "pgp.cert"),
        ("sign pgp.key", "message", "pgp.sig"),
        ("encrypt --sign-with pgp.key pgp.cert", "message", "pgp.asc"),
        ("decrypt pgp.key", "pgp.asc", "opened"),
    ]:
        runs.append(Command(pgp, line, stdin).stacks())
        os.rename("output", output)
    primary, subkey = scalars_in_packets(Path("pgp.key").read_bytes())
    return leaks(runs, {"primary": primary, "subkey": subkey})


def main() -> None:
    programs = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        Path("message").write_text("reading 42")
        found = leaks_of_secant(programs / "secant") + leaks_of_pgp(programs / "secant-pgp")
    if found:
        sys.exit("\n".join(["secrets stay on the stack:", *found]))
    print("commands: their stacks are clean, and a planted copy was found")


if __name__ == "__main__":
    main()
