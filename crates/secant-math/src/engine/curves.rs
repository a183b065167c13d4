//! The named curves (NIST SP 800-186, section 3.2). Each lists p, a, b, G and n.

use super::Domain;
use super::domain::Tuning;
use crate::word::Int;

const fn hex(text: &str) -> Int {
    Int::from_hex(text)
}

/// P-192.
pub static P192: Domain = Domain::prime(
    [
        hex("fffffffffffffffffffffffffffffffeffffffffffffffff"),
        hex("fffffffffffffffffffffffffffffffefffffffffffffffc"),
        hex("64210519e59c80e70fa7e9ab72243049feb8deecc146b9b1"),
        hex("188da80eb03090f67cbf20eb43a18800f4ff0afd82ff1012"),
        hex("07192b95ffc8da78631011ed6b24cdd573f977a11e794811"),
        hex("ffffffffffffffffffffffff99def836146bc9b1b4d22831"),
    ],
    1,
    Tuning::Generic,
);

/// P-224.
pub static P224: Domain = Domain::prime(
    [
        hex("ffffffffffffffffffffffffffffffff000000000000000000000001"),
        hex("fffffffffffffffffffffffffffffffefffffffffffffffffffffffe"),
        hex("b4050a850c04b3abf54132565044b0b7d7bfd8ba270b39432355ffb4"),
        hex("b70e0cbd6bb4bf7f321390b94a03c1d356c21122343280d6115c1d21"),
        hex("bd376388b5f723fb4c22dfe6cd4375a05a07476444d5819985007e34"),
        hex("ffffffffffffffffffffffffffff16a2e0b8f03e13dd29455c5c2a3d"),
    ],
    1,
    Tuning::Generic,
);

/// P-256.
pub static P256: Domain = Domain::prime(
    [
        hex("ffffffff00000001000000000000000000000000ffffffffffffffffffffffff"),
        hex("ffffffff00000001000000000000000000000000fffffffffffffffffffffffc"),
        hex("5ac635d8aa3a93e7b3ebbd55769886bc651d06b0cc53b0f63bce3c3e27d2604b"),
        hex("6b17d1f2e12c4247f8bce6e563a440f277037d812deb33a0f4a13945d898c296"),
        hex("4fe342e2fe1a7f9b8ee7eb4a7c0f9e162bce33576b315ececbb6406837bf51f5"),
        hex("ffffffff00000000ffffffffffffffffbce6faada7179e84f3b9cac2fc632551"),
    ],
    1,
    Tuning::P256,
);

/// P-384.
#[cfg(feature = "max-384")]
pub static P384: Domain = Domain::prime(
    [
        hex("ffffffffffffffffffffffffffffffffffffffffffffffff \
             fffffffffffffffeffffffff0000000000000000ffffffff"),
        hex("ffffffffffffffffffffffffffffffffffffffffffffffff \
             fffffffffffffffeffffffff0000000000000000fffffffc"),
        hex("b3312fa7e23ee7e4988e056be3f82d19181d9c6efe814112 \
             0314088f5013875ac656398d8a2ed19d2a85c8edd3ec2aef"),
        hex("aa87ca22be8b05378eb1c71ef320ad746e1d3b628ba79b98 \
             59f741e082542a385502f25dbf55296c3a545e3872760ab7"),
        hex("3617de4a96262c6f5d9e98bf9292dc29f8f41dbd289a147c \
             e9da3113b5f0b8c00a60b1ce1d7e819d7a431d7c90ea0e5f"),
        hex("ffffffffffffffffffffffffffffffffffffffffffffffff \
             c7634d81f4372ddf581a0db248b0a77aecec196accc52973"),
    ],
    1,
    Tuning::Generic,
);

/// P-521.
#[cfg(feature = "max-640")]
pub static P521: Domain = Domain::prime(
    [
        hex(
            "01ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff \
             ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff",
        ),
        hex(
            "01ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff \
             fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffc",
        ),
        hex(
            "0051953eb9618e1c9a1f929a21a0b68540eea2da725b99b315f3b8b489918ef109 \
             e156193951ec7e937b1652c0bd3bb1bf073573df883d2c34f1ef451fd46b503f00",
        ),
        hex(
            "00c6858e06b70404e9cd9e3ecb662395b4429c648139053fb521f828af606b4d3d \
             baa14b5e77efe75928fe1dc127a2ffa8de3348b3c1856a429bf97e7e31c2e5bd66",
        ),
        hex(
            "011839296a789a3bc0045c8a5fb42c7d1bd998f54449579b446817afbd17273e66 \
             2c97ee72995ef42640c550b9013fad0761353c7086a272c24088be94769fd16650",
        ),
        hex(
            "01ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff \
             fa51868783bf2f966b7fcc0148f709a5d03bb5c9b8899c47aebb6fb71e91386409",
        ),
    ],
    1,
    Tuning::Generic,
);
