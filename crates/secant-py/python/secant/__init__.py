"""Fast, constant-time elliptic-curve cryptography on every short Weierstrass curve.

>>> import secant
>>> key = secant.SecretKey.generate("K-283")
>>> signature = key.sign(b"reading 42")
>>> key.public_key().verify(signature, b"reading 42")

`secant.handshake` authenticates a device and a server, and `secant.dask` verifies on a cluster.
"""

from secant import handshake
from secant._errors import (
    CurveMismatch,
    Error,
    HandshakeError,
    InvalidArgument,
    InvalidCiphertext,
    InvalidCurve,
    InvalidKey,
    InvalidPassword,
    InvalidSignature,
    WeakCurveWarning,
)
from secant._native import (
    Column,
    Curve,
    Point,
    PreparedKey,
    PublicKey,
    Scalar,
    SecretKey,
    __version__,
    backend,
    convert_signature,
    derive_batch,
    sign_batch,
    verify_batch,
)

__all__ = [
    "Column",
    "Curve",
    "CurveMismatch",
    "Error",
    "HandshakeError",
    "InvalidArgument",
    "InvalidCiphertext",
    "InvalidCurve",
    "InvalidKey",
    "InvalidPassword",
    "InvalidSignature",
    "Point",
    "PreparedKey",
    "PublicKey",
    "Scalar",
    "SecretKey",
    "WeakCurveWarning",
    "__version__",
    "backend",
    "convert_signature",
    "derive_batch",
    "handshake",
    "sign_batch",
    "verify_batch",
]
