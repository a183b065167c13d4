"""Cross-checks against `cryptography` and python-ecdsa."""

import datetime
import hashlib

import ecdsa
import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from ecdsa.util import sigencode_der, sigencode_string, sigencode_string_canonize

import secant
from secant import PublicKey, SecretKey

PEM, FORMAT = serialization.Encoding.PEM, serialization.PrivateFormat
WEIERSTRASS = [curve for curve in ecdsa.curves.curves if not curve.name.startswith("Ed")]


@pytest.mark.parametrize("curve", WEIERSTRASS, ids=lambda curve: curve.name)
def test_rfc_6979_bytes_are_those_of_python_ecdsa(curve):
    theirs = ecdsa.SigningKey.from_secret_exponent(curve.order * 5 // 7, curve)
    ours = SecretKey.load(theirs.to_pem())
    public = ours.public_key()
    assert public.export("der") == theirs.verifying_key.to_der()
    for hash in ("sha1", "sha256", "sha512", "sha3_384"):
        function, options = getattr(hashlib, hash), {"hash": hash, "deterministic": True}
        for encode, more in (
            (sigencode_der, {}),
            (sigencode_string, {"format": "raw"}),
            (sigencode_string_canonize, {"format": "raw", "low_s": True}),
        ):
            expected, digest = (
                theirs.sign_deterministic(b"m", function, encode),
                function(b"m").digest(),
            )
            assert ours.sign(b"m", **options, **more) == expected
            assert secant.sign_batch(ours.curve, ours, [digest], **options, **more) == [expected]
    public.verify(theirs.sign(b"m"), b"m", hash="sha1", format="raw")
    assert theirs.verifying_key.verify(ours.sign(b"m", hash="sha1", format="raw"), b"m")

    other = SecretKey.generate(ours.curve)
    agreement = ecdsa.ECDH(curve, theirs, ecdsa.VerifyingKey.from_pem(other.public_key().export()))
    assert other.derive(public) == agreement.generate_sharedsecret_bytes()


@pytest.mark.parametrize(
    "curve",
    [ec.SECP224R1, ec.SECP256R1, ec.SECP384R1, ec.SECP521R1, ec.SECP256K1, ec.BrainpoolP256R1],
)
def test_both_ways_with_cryptography(curve):
    theirs, ours = ec.generate_private_key(curve()), SecretKey.generate(curve.name)
    spki = theirs.public_key().public_bytes(PEM, serialization.PublicFormat.SubjectPublicKeyInfo)
    their_public = PublicKey.load(spki)
    our_public = serialization.load_pem_public_key(ours.public_key().export())
    assert their_public.export() == spki

    algorithm = ec.ECDSA(hashes.SHA384())
    their_public.verify(theirs.sign(b"m", algorithm), b"m", hash="sha384")
    our_public.verify(ours.sign(b"m", hash="sha384"), b"m", algorithm)
    assert ours.derive(their_public) == theirs.exchange(ec.ECDH(), our_public)

    same = serialization.load_pem_private_key(ours.export(), None)
    expected = same.sign(b"m", ec.ECDSA(hashes.SHA384(), deterministic_signing=True))
    assert ours.sign(b"m", hash="sha384", deterministic=True) == expected


@pytest.mark.parametrize("format", [FORMAT.PKCS8, FORMAT.TraditionalOpenSSL])
def test_their_encrypted_keys_open(format):
    theirs = ec.generate_private_key(ec.SECP256R1())
    file = theirs.private_bytes(PEM, format, serialization.BestAvailableEncryption(b"sesame"))
    assert int(SecretKey.load(file, b"sesame").scalar) == theirs.private_numbers().private_value


def test_our_encrypted_key_opens(key):
    theirs = serialization.load_pem_private_key(key.export(password="sesame"), b"sesame")
    assert theirs.private_numbers().private_value == int(key.scalar)


def test_a_certificate_gives_its_key(key, public):
    theirs = serialization.load_ssh_private_key(key.export("ssh"), None)
    name, day = x509.Name.from_rfc4514_string("CN=meter"), datetime.datetime(2030, 1, 1)
    builder = x509.CertificateBuilder(name, name, theirs.public_key(), 1, day, day)
    certificate = builder.sign(theirs, hashes.SHA256())
    assert PublicKey.load(certificate.public_bytes(PEM)) == public
    public.verify(certificate.signature, certificate.tbs_certificate_bytes)
