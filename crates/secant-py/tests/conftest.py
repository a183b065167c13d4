import pytest

import secant


@pytest.fixture(scope="session")
def key():
    return secant.SecretKey.from_int("P-256", 0xC0FFEE << 200 | 42)


@pytest.fixture(scope="session")
def public(key):
    return key.public_key()


@pytest.fixture(scope="session")
def toy():
    """y² = x³ + 2x + 2 modulo 17, with 19 points."""
    return secant.Curve.prime(17, 2, 2, (5, 1), 19)
