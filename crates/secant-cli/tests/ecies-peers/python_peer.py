"""Serves the jobs of main.rs with pyhpke and eciespy, and with schemes composed from cryptography."""

import hashlib
import hmac
from pathlib import Path

import ecies
import pyhpke
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.x963kdf import X963KDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

HPKE_SUITES = {256: (0x10, 1, 1), 384: (0x11, 2, 2), 521: (0x12, 3, 2)}


def encode(key, compressed=False):
    form = PublicFormat.CompressedPoint if compressed else PublicFormat.UncompressedPoint
    return key.public_key().public_bytes(Encoding.X962, form)


def with_hpke(key, label, ours, message):
    kem, kdf, aead = HPKE_SUITES[key.key_size]
    suite = pyhpke.CipherSuite.new(pyhpke.KEMId(kem), pyhpke.KDFId(kdf), pyhpke.AEADId(aead))
    secret, public = map(pyhpke.KEMKey.from_pyca_cryptography_key, [key, key.public_key()])
    enc, sender = suite.create_sender_context(public, info=label)
    recipient = suite.create_recipient_context(ours[: len(enc)], secret, info=label)
    return recipient.open(ours[len(enc) :]), enc + sender.seal(message)


def with_eciespy(key, ours, message):
    scalar = key.private_numbers().private_value.to_bytes(32, "big")
    return ecies.decrypt(scalar, ours), ecies.encrypt(encode(key), message)


def x963_keys(key, ours, compressed):
    """Gives the KDF's output and the sealed bytes of `ours`, then a new output and its point."""

    def derive(own, peer, point):
        return X963KDF(hashes.SHA256(), 64, point).derive(own.exchange(ec.ECDH(), peer))

    ephemeral = ec.generate_private_key(key.curve)
    point = encode(ephemeral, compressed)
    our_point, sealed = ours[: len(point)], ours[len(point) :]
    sender = ec.EllipticCurvePublicKey.from_encoded_point(key.curve, our_point)
    return derive(key, sender, our_point), sealed, derive(ephemeral, key.public_key(), point), point


def as_apple(key, derives_iv, ours, message):
    size = 16 if key.key_size <= 256 else 32

    def iv(keys):
        return keys[size : size + 16] if derives_iv else bytes(16)

    old, sealed, new, point = x963_keys(key, ours, compressed=False)
    opened = AESGCM(old[:size]).decrypt(iv(old), sealed, None)
    return opened, point + AESGCM(new[:size]).encrypt(iv(new), message, None)


def as_suci(key, ours, message):
    def cipher(keys, data):
        return Cipher(algorithms.AES(keys[:16]), modes.CTR(keys[16:32])).encryptor().update(data)

    def tag(keys, body):
        return hmac.digest(keys[32:], body, hashlib.sha256)[:8]

    old, sealed, new, point = x963_keys(key, ours, compressed=True)
    assert tag(old, sealed[:-8]) == sealed[-8:]
    body = cipher(new, message)
    return cipher(old, sealed[:-8]), point + body + tag(new, body)


for line in Path("jobs").read_text().splitlines():
    scheme, _, label, stem = line.split()
    key = serialization.load_der_private_key(Path(f"{stem}.key").read_bytes(), None)
    inputs = Path(f"{stem}.ours").read_bytes(), Path(f"{stem}.message").read_bytes()
    if scheme == "hpke":
        opened, theirs = with_hpke(key, label.strip("-").encode(), *inputs)
    elif scheme == "eciespy":
        opened, theirs = with_eciespy(key, *inputs)
    elif scheme == "suci-b":
        opened, theirs = as_suci(key, *inputs)
    else:
        opened, theirs = as_apple(key, scheme == "apple-variable-iv", *inputs)
    Path(f"{stem}.opened").write_bytes(opened)
    Path(f"{stem}.theirs").write_bytes(theirs)
