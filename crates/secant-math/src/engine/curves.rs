//! The named curves (NIST SP 800-186, section 3.2). Each gives its field, then a, b, G and n, then h.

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
    Tuning::P224,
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
    Tuning::P384,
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
    Tuning::P521,
);

/// secp256k1 (SEC 2, section 2.4.1).
pub static SECP256K1: Domain = Domain::prime(
    [
        hex("fffffffffffffffffffffffffffffffffffffffffffffffffffffffefffffc2f"),
        hex("0"),
        hex("7"),
        hex("79be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798"),
        hex("483ada7726a3c4655da4fbfc0e1108a8fd17b448a68554199c47d08ffb10d4b8"),
        hex("fffffffffffffffffffffffffffffffebaaedce6af48a03bbfd25e8cd0364141"),
    ],
    1,
    Tuning::Secp256k1,
);

/// K-163.
#[cfg(feature = "binary")]
pub static K163: Domain = Domain::binary(
    163,
    &[7, 6, 3],
    [
        hex("1"),
        hex("1"),
        hex("2fe13c0537bbc11acaa07d793de4e6d5e5c94eee8"),
        hex("289070fb05d38ff58321f2e800536d538ccdaa3d9"),
        hex("4000000000000000000020108a2e0cc0d99f8a5ef"),
    ],
    2,
);

/// B-163.
#[cfg(feature = "binary")]
pub static B163: Domain = Domain::binary(
    163,
    &[7, 6, 3],
    [
        hex("1"),
        hex("20a601907b8c953ca1481eb10512f78744a3205fd"),
        hex("3f0eba16286a2d57ea0991168d4994637e8343e36"),
        hex("d51fbc6c71a0094fa2cdd545b11c5c0c797324f1"),
        hex("40000000000000000000292fe77e70c12a4234c33"),
    ],
    2,
);

/// K-233.
#[cfg(feature = "binary")]
pub static K233: Domain = Domain::binary(
    233,
    &[74],
    [
        hex("0"),
        hex("1"),
        hex("17232ba853a7e731af129f22ff4149563a419c26bf50a4c9d6eefad6126"),
        hex("1db537dece819b7f70f555a67c427a8cd9bf18aeb9b56e0c11056fae6a3"),
        hex("8000000000000000000000000000069d5bb915bcd46efb1ad5f173abdf"),
    ],
    4,
);

/// B-233.
#[cfg(feature = "binary")]
pub static B233: Domain = Domain::binary(
    233,
    &[74],
    [
        hex("1"),
        hex("66647ede6c332c7f8c0923bb58213b333b20e9ce4281fe115f7d8f90ad"),
        hex("fac9dfcbac8313bb2139f1bb755fef65bc391f8b36f8f8eb7371fd558b"),
        hex("1006a08a41903350678e58528bebf8a0beff867a7ca36716f7e01f81052"),
        hex("1000000000000000000000000000013e974e72f8a6922031d2603cfe0d7"),
    ],
    2,
);

/// K-283.
#[cfg(all(feature = "binary", feature = "max-384"))]
pub static K283: Domain = Domain::binary(
    283,
    &[12, 7, 5],
    [
        hex("0"),
        hex("1"),
        hex("503213f78ca44883f1a3b8162f188e553cd265f23c1567a16876913b0c2ac2458492836"),
        hex("1ccda380f1c9e318d90f95d07e5426fe87e45c0e8184698e45962364e34116177dd2259"),
        hex("1ffffffffffffffffffffffffffffffffffe9ae2ed07577265dff7f94451e061e163c61"),
    ],
    4,
);

/// B-283.
#[cfg(all(feature = "binary", feature = "max-384"))]
pub static B283: Domain = Domain::binary(
    283,
    &[12, 7, 5],
    [
        hex("1"),
        hex("27b680ac8b8596da5a4af8a19a0303fca97fd7645309fa2a581485af6263e313b79a2f5"),
        hex("5f939258db7dd90e1934f8c70b0dfec2eed25b8557eac9c80e2e198f8cdbecd86b12053"),
        hex("3676854fe24141cb98fe6d4b20d02b4516ff702350eddb0826779c813f0df45be8112f4"),
        hex("3ffffffffffffffffffffffffffffffffffef90399660fc938a90165b042a7cefadb307"),
    ],
    2,
);

/// K-409.
#[cfg(all(feature = "binary", feature = "max-640"))]
pub static K409: Domain = Domain::binary(
    409,
    &[87],
    [
        hex("0"),
        hex("1"),
        hex("60f05f658f49c1ad3ab1890f7184210efd0987e307c84c27acc \
             fb8f9f67cc2c460189eb5aaaa62ee222eb1b35540cfe9023746"),
        hex("1e369050b7c4e42acba1dacbf04299c3460782f918ea427e632 \
             5165e9ea10e3da5f6c42e9c55215aa9ca27a5863ec48d8e0286b"),
        hex("7ffffffffffffffffffffffffffffffffffffffffffffffffff \
             e5f83b2d4ea20400ec4557d5ed3e3e7ca5b4b5c83b8e01e5fcf"),
    ],
    4,
);

/// B-409.
#[cfg(all(feature = "binary", feature = "max-640"))]
pub static B409: Domain = Domain::binary(
    409,
    &[87],
    [
        hex("1"),
        hex("21a5c2c8ee9feb5c4b9a753b7b476b7fd6422ef1f3dd674761f \
             a99d6ac27c8a9a197b272822f6cd57a55aa4f50ae317b13545f"),
        hex("15d4860d088ddb3496b0c6064756260441cde4af1771d4db01f \
             fe5b34e59703dc255a868a1180515603aeab60794e54bb7996a7"),
        hex("61b1cfab6be5f32bbfa78324ed106a7636b9c5a7bd198d0158a \
             a4f5488d08f38514f1fdf4b4f40d2181b3681c364ba0273c706"),
        hex("100000000000000000000000000000000000000000000000000 \
             01e2aad6a612f33307be5fa47c3c9e052f838164cd37d9a21173"),
    ],
    2,
);

/// K-571.
#[cfg(all(feature = "binary", feature = "max-640"))]
pub static K571: Domain = Domain::binary(
    571,
    &[10, 5, 2],
    [
        hex("0"),
        hex("1"),
        hex(
            "26eb7a859923fbc82189631f8103fe4ac9ca2970012d5d46024804801841ca443709584 \
             93b205e647da304db4ceb08cbbd1ba39494776fb988b47174dca88c7e2945283a01c8972",
        ),
        hex(
            "349dc807f4fbf374f4aeade3bca95314dd58cec9f307a54ffc61efc006d8a2c9d4979c0 \
             ac44aea74fbebbb9f772aedcb620b01a7ba7af1b320430c8591984f601cd4c143ef1c7a3",
        ),
        hex(
            "20000000000000000000000000000000000000000000000000000000000000000000000 \
             131850e1f19a63e4b391a8db917f4138b630d84be5d639381e91deb45cfe778f637c1001",
        ),
    ],
    4,
);

/// B-571.
#[cfg(all(feature = "binary", feature = "max-640"))]
pub static B571: Domain = Domain::binary(
    571,
    &[10, 5, 2],
    [
        hex("1"),
        hex(
            "2f40e7e2221f295de297117b7f3d62f5c6a97ffcb8ceff1cd6ba8ce4a9a18ad84ffabbd \
             8efa59332be7ad6756a66e294afd185a78ff12aa520e4de739baca0c7ffeff7f2955727a",
        ),
        hex(
            "303001d34b856296c16c0d40d3cd7750a93d1d2955fa80aa5f40fc8db7b2abdbde53950 \
             f4c0d293cdd711a35b67fb1499ae60038614f1394abfa3b4c850d927e1e7769c8eec2d19",
        ),
        hex(
            "37bf27342da639b6dccfffeb73d69d78c6c27a6009cbbca1980f8533921e8a684423e43 \
             bab08a576291af8f461bb2a8b3531d2f0485c19b16e2f1516e23dd3c1a4827af1b8ac15b",
        ),
        hex(
            "3ffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffff \
             e661ce18ff55987308059b186823851ec7dd9ca1161de93d5174d66e8382e9bb2fe84e47",
        ),
    ],
    2,
);
