"""Long work lets other threads run, and yields to Ctrl-C."""

import os
import signal
import subprocess
import sys
import threading

import secant

LONG_BATCH = """
import secant, signal, sys, threading

# A job in the background inherits a SIGINT that is ignored.
signal.signal(signal.SIGINT, signal.default_int_handler)
key, rows = secant.SecretKey.generate("P-521"), 500_000
columns = key.public_key(), [b"d"] * rows, [key.sign_digest(b"d")] * rows

# The interpreter no longer switches threads by itself, so this one speaks from inside the batch.
sys.setswitchinterval(1000)
gate = threading.Lock()
gate.acquire()
threading.Thread(target=lambda: gate.acquire() and print("working", flush=True)).start()
try:
    gate.release()
    secant.verify_batch("P-521", *columns)
except KeyboardInterrupt:
    print("interrupted")
"""


def test_ctrl_c_interrupts_a_batch():
    """The whole batch would take minutes. All three kinds share its loop."""
    command = [sys.executable, "-c", LONG_BATCH]
    environment = {**os.environ, "SECANT_BACKEND": "portable"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "interrupted\n"
        finally:
            child.kill()


def lets_another_thread_run(work):
    gate, ran, interval = threading.Lock(), [], sys.getswitchinterval()
    gate.acquire()
    other = threading.Thread(target=lambda: gate.acquire() and ran.append(True))
    sys.setswitchinterval(1000)
    try:
        other.start()
        gate.release()
        for _ in range(2000):
            work()
            if ran:
                return True
        return False
    finally:
        sys.setswitchinterval(interval)
        other.join()


def test_long_work_releases_the_gil():
    key = secant.SecretKey.generate("P-521")
    public, file = key.public_key(), key.export()
    signature, ciphertext = key.sign(b"m"), public.encrypt(b"m")
    assert not lets_another_thread_run(key.to_bytes)
    for work in (
        lambda: key.sign(b"m"),
        lambda: public.verify(signature, b"m"),
        lambda: key.derive(public),
        lambda: public.encrypt(b"m"),
        lambda: key.decrypt(ciphertext),
        lambda: secant.SecretKey.load(file),
        lambda: public.point * 5,
        lambda: secant.verify_batch("P-521", public, [b"d"], [signature]),
        public.prepare,
    ):
        assert lets_another_thread_run(work)
