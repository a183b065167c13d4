"""Key files, and what keys show and refuse."""

import copy
import pickle
import warnings

import pytest

import secant
from secant import PublicKey, SecretKey


@pytest.mark.parametrize("format", ["pem", "der", "sec1", "jwk", "ssh", "hex"])
def test_a_secret_key_reads_back(key, public, format):
    curve = "P-256" if format == "hex" else None
    assert SecretKey.load(key.export(format), curve=curve).to_bytes() == key.to_bytes()
    if format == "hex":
        with pytest.raises(secant.InvalidKey, match="x-only"):
            PublicKey.load(key.export(format), curve)
    else:
        assert PublicKey.load(key.export(format)) == public


def test_a_scalar_has_its_full_width_and_an_int_any():
    seven = SecretKey.from_int("P-256", 7).to_bytes()
    assert seven == (7).to_bytes(32) == SecretKey.from_bytes("P-256", b"\0" + seven).to_bytes()
    with pytest.raises(secant.InvalidKey, match="outside"):
        SecretKey.from_int("P-256", 2**400)


def test_a_key_cannot_bring_its_own_generator(public):
    named, victim = public.curve, (public.point.x, public.point.y)
    forged = secant.Curve.prime(named.modulus, named.a, named.b, victim, named.order)
    file = SecretKey.from_int(forged, 1).public_key().export()
    with pytest.raises(secant.InvalidKey, match="^data: .*another generator"):
        PublicKey.load(file)
    assert secant.Curve.load(file) == forged
    assert PublicKey.load(file, forged).to_bytes() == public.to_bytes()


@pytest.mark.parametrize("format", ["pem", "der", "jwk", "ssh", "hex"])
def test_a_public_key_reads_back(public, format):
    assert PublicKey.load(public.export(format), "P-256" if format == "hex" else None) == public


def test_compressed_and_explicit_files(key, public):
    plain = public.export("der")
    compressed, explicit = (public.export("der", **{o: True}) for o in ("compressed", "explicit"))
    assert len(compressed) < len(plain) < len(explicit)
    assert PublicKey.load(compressed) == PublicKey.load(explicit) == public
    assert key.curve.order.to_bytes(32) in key.export("der", explicit=True)
    assert key.curve.order.to_bytes(32) not in key.export("der")


def test_a_password_protects_a_key(key):
    file = key.export("ssh", password="sésame")
    assert SecretKey.load(file, "sésame".encode()).to_bytes() == key.to_bytes()
    for password in (None, b"other"):
        with pytest.raises(secant.InvalidPassword, match="^password: "):
            SecretKey.load(file, password)


@pytest.mark.parametrize("format", ["pem", "der", "sec1", "jwk", "ssh", "hex"])
def test_a_password_is_never_dropped(key, format):
    with pytest.raises(secant.InvalidArgument, match="^password: "):
        key.export(format, password="")


def test_no_repr_shows_a_secret(key):
    assert repr(key) == str(key) == "<secant.SecretKey P-256>"
    assert repr(key.scalar) == str(key.scalar) == "<secant.Scalar P-256>"


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_only_public_values_pickle(key, public, protocol):
    for value in (public, public.prepare(5000), public.point, key.curve, key.curve.identity):
        again = pickle.loads(pickle.dumps(value, protocol))
        assert (type(again), again, hash(again)) == (type(value), value, hash(value))
    for secret in (key, key.scalar):
        with pytest.raises(TypeError, match="cannot be pickled"):
            pickle.dumps(secret, protocol)
        assert copy.copy(secret) is copy.deepcopy(secret) is secret


def test_a_prepared_key_is_its_key(public):
    small = public.prepare(5000)
    assert 0 == public.prepare(0).size < small.size <= 5000 < public.prepare().size
    assert public.prepare(2**63).size == public.prepare().size
    assert pickle.loads(pickle.dumps(small)).size == small.size
    assert len({public, small, SecretKey.generate().public_key()}) == 2


def test_a_weak_curve_warns():
    with pytest.warns(secant.WeakCurveWarning, match="secp160r1") as caught:
        SecretKey.generate("secp160r1")
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        assert SecretKey.generate("P-224").curve.strength == 112
        assert SecretKey.generate().curve.name == "P-256"
