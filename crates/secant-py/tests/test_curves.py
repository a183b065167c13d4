"""Curves, and arithmetic on points and scalars."""

import copy
import operator
import pickle
import random

import ecdsa
import pytest

import secant
from secant import Curve, Point, Scalar


def test_names_aliases_and_oids_find_one_curve():
    curves = [Curve(name) for name in ("P-256", "p256", "prime256v1", "1.2.840.10045.3.1.7")]
    assert set(curves) == {Curve(curves[0])}
    assert curves[0] != Curve("secp256k1")
    assert curves[0] != "P-256"
    assert (curves[1].name, curves[1].default_hash, curves[1].strength) == ("P-256", "sha256", 128)
    assert "secp256r1" in curves[0].aliases
    assert eval(repr(curves[0])) == curves[0]


def test_every_named_curve_is_found_by_its_values_and_pickles():
    assert len(Curve.all()) == 81
    for curve in Curve.all():
        make, g = Curve.binary if curve.is_binary else Curve.prime, curve.generator
        made = make(curve.modulus, curve.a, curve.b, (g.x, g.y), curve.order, curve.cofactor)
        assert made == curve and hash(made) == hash(curve) and made.oid
        assert pickle.loads(pickle.dumps(curve)).oid == curve.oid
        assert Curve.load(curve.export("pem", explicit=True)) == curve
        assert (g * (curve.order - 1) + g).is_identity


@pytest.mark.parametrize("name", ["P-256", "K-163"])
def test_a_curve_with_another_generator_is_custom(name):
    named = Curve(name)
    make, g = Curve.binary if named.is_binary else Curve.prime, named.generator * 7
    curve = make(named.modulus, named.a, named.b, (g.x, g.y), named.order)
    assert (curve.name, curve.oid, curve.cofactor) == ("custom", None, named.cofactor)
    assert curve != named
    assert (curve.generator * 3).x == (named.generator * 21).x
    key = secant.SecretKey.generate(curve)
    public = pickle.loads(pickle.dumps(key.public_key()))
    assert public.curve == curve
    assert public.verify(key.sign(b"m"), b"m") is None


def test_a_negative_coefficient_counts_from_p():
    c = Curve("P-256")
    assert Curve.prime(c.modulus, -3, c.b, (c.generator.x, c.generator.y), c.order) == c


@pytest.mark.parametrize(
    "arguments",
    [
        (15, 2, 2, (5, 1), 19),
        (0, 0, 0, (0, 0), 0),
        (17, 0, 0, (1, 1), 17),
        (17, 2, 2, (5, 2), 19),
        (17, 2, 2, (5, 1 << 900), 19),
        (17, 2, 2, (5, 1), 23),
        (17, 2, 2, (5, 1), 19, 2),
        (17, 2, 2, (5, 1), 19, 0),
        (1 << 900, 2, 2, (5, 1), 19),
    ],
)
def test_invalid_parameters_are_refused(arguments):
    with pytest.raises(secant.InvalidCurve):
        Curve.prime(*arguments)


@pytest.mark.parametrize("polynomial", [0, 1, 0b1111, 0b10110, 0b10101, 2**999 + 3, 2**64 - 1])
def test_invalid_polynomials_are_refused(polynomial):
    with pytest.raises(secant.InvalidCurve):
        Curve.binary(polynomial, 1, 1, (2, 3), 11)


def test_the_toy_group_adds_as_its_exponents_do(toy):
    multiples = [toy.generator * k for k in range(19)]
    assert len(set(multiples)) == 19
    assert (multiples[2].x, multiples[2].y) == (6, 3)
    for i, p in enumerate(multiples):
        assert Point.from_bytes(toy, p.to_bytes(compressed=True)) == p == copy.deepcopy(p)
        for j, q in enumerate(multiples):
            assert p + q == multiples[(i + j) % 19]
            assert p - q == p + -q == multiples[(i - j) % 19]
            assert p * j == -j * -p == Scalar(toy, j) * p == multiples[i * j % 19]


@pytest.mark.parametrize("theirs", [ecdsa.SECP160r1, ecdsa.NIST521p, ecdsa.SECP256k1], ids=str)
def test_multiples_are_those_of_python_ecdsa(theirs):
    curve, rng = Curve(theirs.openssl_name), random.Random(1)
    assert curve.order == theirs.order
    for k in (1, 2, curve.order - 1, curve.order + 5, rng.getrandbits(2000), -rng.getrandbits(99)):
        expected = theirs.generator * (k % curve.order)
        assert curve.generator * k == Point(curve, expected.x(), expected.y())


@pytest.mark.parametrize("name", ["secp160r1", "K-283", "P-521"])
def test_scalars_compute_as_integers_do(name):
    n, rng = Curve(name).order, random.Random(2)
    values = [0, 1, -1, n, n - 1, rng.getrandbits(150), -rng.getrandbits(1500)]
    for a in values:
        s = Scalar(name, a)
        assert (int(s), int(-s), bool(s)) == (a % n, -a % n, a % n != 0)
        assert Scalar.from_bytes(name, s.to_bytes()) == s == a != s + 1
        for b in values:
            t = Scalar(name, b)
            for op in (operator.add, operator.sub, operator.mul):
                assert {int(op(s, t)), int(op(a, t)), int(op(s, b))} == {op(a, b) % n}
            if t:
                quotients = {int(s / t), int(a / t), int(s / b), int(s * t.inverse())}
                assert quotients == {a * pow(b, -1, n) % n}
            else:
                with pytest.raises(ZeroDivisionError):
                    s / t


def test_points_and_scalars_are_keys(key, public):
    assert (key.scalar * key.curve.generator).public_key() == public
    assert public.point == key.curve.generator * key.scalar
    assert key.scalar.secret_key().to_bytes() == key.to_bytes()
    for refused in (
        key.curve.identity.public_key,
        Scalar(key.curve, 0).secret_key,
        lambda: key.curve.identity.x,
        lambda: key.curve.identity.y,
        lambda: Point("K-163", 0, 1),  # It has order 2.
    ):
        with pytest.raises(secant.InvalidKey):
            refused()


def test_operands_must_fit(toy):
    g, k = Curve("P-256").generator, Scalar(toy, 2)
    for mixed in (lambda: g + toy.generator, lambda: g * k, lambda: k + Scalar("P-256", 1)):
        with pytest.raises(secant.CurveMismatch):
            mixed()
    for mistyped in (
        lambda: g + 1,
        lambda: g * g,
        lambda: g * 1.5,
        lambda: k + "1",
        lambda: hash(k),
    ):
        with pytest.raises(TypeError):
            mistyped()
    assert g != toy.generator and k != Scalar("P-256", 2) and k != "2"
