//! Custom curves, sound and unsound. The large prime ones have j = 0, so that their orders follow from
//! 4p = t² + 3v²; PARI/GP counted the binary one.

use num_bigint::BigUint;
use secant::{Curve, CurveParameters, SecretKey};

pub const PRIME_FIELD: &[u8] = b"\x06\x07\x2a\x86\x48\xce\x3d\x01\x01";
const BINARY_FIELD: &[u8] = b"\x06\x07\x2a\x86\x48\xce\x3d\x01\x02";
const BASIS: &[u8] = b"\x06\x09\x2a\x86\x48\xce\x3d\x01\x02\x03";

/// A curve's values with another generator, padded, and with no cofactor or seed.
pub fn with_generator(curve: &Curve, generator: &[u8]) -> CurveParameters {
    let [p, a, b, n] = [curve.modulus(), curve.a(), curve.b(), curve.order()]
        .map(|value| [&[0; 100], &value[..]].concat());
    let (m, polynomial) = (curve.field_bits(), BigUint::from_bytes_be(&p));
    if curve.is_binary() {
        let middle: Vec<_> = (1..m).filter(|&e| polynomial.bit(e as u64)).collect();
        CurveParameters::binary(m, &middle, &a, &b, generator, &n).unwrap()
    } else {
        CurveParameters::prime(&p, &a, &b, generator, &n).unwrap()
    }
}

pub fn with_twice_the_generator(curve: &Curve) -> CurveParameters {
    let two = [vec![0; curve.order_bytes() - 1], vec![2]].concat();
    let two = SecretKey::from_bytes(curve.clone(), &two).unwrap();
    with_generator(curve, &two.public_key().to_sec1(false))
}

/// A textbook curve, the smallest that there is, and two with a cofactor.
pub fn toys() -> [CurveParameters; 4] {
    [
        prime(["11", "2", "2", "5", "1", "13"]),
        prime(["7", "1", "6", "1", "1", "b"]),
        CurveParameters::prime(&[239], &[1], &[26], &[2, 185], &[89]).unwrap(),
        CurveParameters::binary(8, &[4, 3, 1], &[32], &[2], &[3, 36], &[137]).unwrap(),
    ]
}

/// A cofactor of 32 bits, a 640-bit prime with a 641-bit order, and a binary field nearly as large.
pub fn extremes() -> Vec<CurveParameters> {
    let large_cofactor = prime([
        "185cf9019b7817a0eac00b9345802b5d",
        "0",
        "f",
        "153019c8524e6362138d23653c015235",
        "158e79184f82e2320d62daade9308d94",
        "266201ca37ba78f5234b86cf",
    ]);
    let wide = prime([
        "fffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffffefc3a \
         f5eedd755dd3acb22f79b82939e1f7252cadf62ba633c2a01946d4f82c4dca48a905c71cf16d",
        "0",
        "23",
        "1",
        "6",
        "100000000000000000000000000000000000000000000000000000000000000000000000000000000c9a \
         be923cd628de435e31b86957488fabbe29e6bf88745c777dacd994dca74b32ceb8e0f37c8a243",
    ]);
    let [b, x, y, n] = [
        "2d",
        "56afd8c00ec144eef43bf9aea624fdc2fa3bdf4bc44c50455396fa69cfd6bd558388df1b57fa78f61097 \
         450765d817aadd3bb0df7318905f7a618ecd0577f69c5b8d86e72890ba47d0b14c79cd79cf",
        "56ad8528085e696666987017300614f11c23a77cebd69f4ed0400f4cd2cdb8ae4e260fae5aba8aa87984 \
         b47ee8206825ed7c6c03fac83d48f9da46736845598dff462c9cdf746ab96a871ba44b2a6c",
        "165bf81b52119772fe1079d13e25f6fae41fc9c50af2f888ae4d0c33591314c45a8387a1b897d3cf0314 \
         02658a9ee2e7a9e2b27f5d4309d4d16e0c4311aedaddc5cc2be0bf6de2fbb6f65a09",
    ]
    .map(number);
    let binary = CurveParameters::binary(631, &[307], &[1], &b, &point(&x, &y), &n).unwrap();
    vec![large_cofactor, wide, binary]
}

/// Parameters with the check that they fail.
pub fn flawed() -> Vec<(CurveParameters, &'static str)> {
    let p256 = |index: usize, value: &[u8]| {
        let curve = Curve::P256;
        let mut values = [
            curve.modulus(),
            curve.a(),
            curve.b(),
            curve.generator(),
            curve.order(),
        ]
        .map(|value| value.to_vec());
        values[index] = value.to_vec();
        let [p, a, b, g, n] = values;
        CurveParameters::prime(&p, &a, &b, &g, &n).unwrap()
    };
    let k163 = |middle: &[usize], b: &[u8], n: &[u8]| {
        CurveParameters::binary(163, middle, &[1], b, &Curve::K163.generator(), n).unwrap()
    };
    let (polynomial, n) = (&[7, 6, 3], &Curve::K163.order());
    let anomalous = prime([
        "c000000000000000004c8000000000000000079f",
        "0",
        "143",
        "1",
        "12",
        "c000000000000000004c8000000000000000079f",
    ]);
    // A Barreto–Naehrig curve, of embedding degree 12.
    let pairing_friendly = prime([
        "24000000bae400016bd5a8013acd6f06662450ac49",
        "0",
        "50",
        "1",
        "9",
        "24000000bae400016bd5a2013acd5f7666244694e9",
    ]);
    let huge_cofactor = prime([
        "6e10b2ff328ebb971305d744f9bd772b",
        "0",
        "50",
        "1f15ddf7fdeef0bcbbac7d8f04606483",
        "2c26bef977c460dadaeabb7f8578f1a5",
        "4a92e2d51b65a5651871f425",
    ]);
    // This square passes the Miller–Rabin test to base 2, and a square root modulo it may not end.
    let square =
        CurveParameters::prime(&(3511u32 * 3511).to_be_bytes(), &[1], &[1], &[2, 1], &[19]);
    vec![
        (square.unwrap(), "field"),
        (p256(0, &[0xff; 32]), "field"),
        (p256(0, &[]), "field"),
        (p256(0, &[3]), "field"),
        (k163(&[1], &[1], n), "field"),
        (p256(1, &Curve::P256.modulus()), "coefficients"),
        (k163(polynomial, &[8; 21], n), "coefficients"),
        (p256(2, &[2]), "discriminant"),
        (prime(["11", "0", "0", "1", "1", "13"]), "discriminant"),
        (k163(polynomial, &[], n), "discriminant"),
        (p256(4, &[0xff; 32]), "order-prime"),
        (p256(4, &[]), "order-prime"),
        (p256(4, &Curve::SECP128R1.order()), "order-size"),
        (p256(2, &[3]), "generator"),
        (p256(3, &[2, 1]), "generator"),
        (k163(polynomial, &[2], n), "generator"),
        (p256(4, &Curve::SECP256K1.order()), "generator-order"),
        (p256(4, &Curve::P521.order()), "generator-order"),
        (
            k163(polynomial, &[1], &Curve::B163.order()),
            "generator-order",
        ),
        (with_generator(&Curve::K163, &[4, 0, 1]), "generator-order"),
        (Curve::P256.parameters().with_cofactor(2), "hasse"),
        (Curve::K233.parameters().with_cofactor(2), "hasse"),
        (huge_cofactor, "cofactor"),
        (anomalous, "anomalous"),
        (pairing_friendly, "embedding-degree"),
    ]
}

/// Files that give no parameters, with words of the message.
pub fn unusable_files() -> Vec<(Vec<u8>, &'static str)> {
    let prime = |p: &[u8]| toy_file(&tlv(0x30, &[PRIME_FIELD, &tlv(2, &[p])]), &[], &[]);
    let binary = |m: &[u8], basis: u8, terms: &[u8]| {
        let field = tlv(0x30, &[&tlv(2, &[m]), BASIS, &[basis], terms]);
        toy_file(&tlv(0x30, &[BINARY_FIELD, &field]), &[], &[])
    };
    let two = Curve::P256.to_pem() + &Curve::P384.to_pem();
    vec![
        (prime(&[1; 81]), "more than 640 bits"),
        (prime(&[0x7f; 60_000]), "more than 640 bits"),
        (binary(&[2, 0x81], 2, &[2, 1, 11]), "more than 640 bits"),
        (binary(&[0x7f; 20], 2, &[2, 1, 1]), "more than 640 bits"),
        (binary(&[0, 191], 1, &[5, 0]), "normal basis"),
        (
            b"\x06\x08\x2a\x86\x48\xce\x3d\x03\x00\x08".to_vec(),
            "normal basis",
        ),
        (b"\x06\x03\x2a\x03\x04".to_vec(), "OID 1.2.3.4"),
        (binary(&[7], 2, &[5, 0]), "damaged"),
        (two.into(), "several different"),
        (b"hello, world\n".to_vec(), "not a file of curve parameters"),
        (vec![], "empty"),
    ]
}

/// The first toy in DER, with the given field, and more after b and after n.
pub fn toy_file(field: &[u8], after_b: &[u8], after_n: &[u8]) -> Vec<u8> {
    let curve = tlv(0x30, &[&[4, 1, 2, 4, 1, 2], after_b]);
    tlv(
        0x30,
        &[
            &[2, 1, 1],
            field,
            &curve,
            &[4, 3, 4, 5, 1, 2, 1, 19],
            after_n,
        ],
    )
}

pub fn tlv(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let value = parts.concat();
    let header = match u16::try_from(value.len()).unwrap().to_be_bytes() {
        [0, len @ ..0x80] => vec![tag, len],
        [0, len] => vec![tag, 0x81, len],
        [high, low] => vec![tag, 0x82, high, low],
    };
    [header, value].concat()
}

/// From p, a, b, x, y and n in hex.
fn prime(values: [&str; 6]) -> CurveParameters {
    let [p, a, b, x, y, n] = values.map(number);
    CurveParameters::prime(&p, &a, &b, &point(&x, &y), &n).unwrap()
}

fn number(hex: &str) -> Vec<u8> {
    BigUint::parse_bytes(hex.replace(' ', "").as_bytes(), 16)
        .unwrap()
        .to_bytes_be()
}

fn point(x: &[u8], y: &[u8]) -> Vec<u8> {
    let padding = |value: &[u8]| vec![0; x.len().max(y.len()) - value.len()];
    [&[4], &padding(x)[..], x, &padding(y), y].concat()
}
