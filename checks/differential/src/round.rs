//! The inputs of one round, aimed at carries, and a reference's answers.

use num_bigint::BigUint;
use secant::Curve;

use crate::oracle::{Point, Rng};
use crate::reference::{Reference, truncated};

pub fn padded(value: &BigUint, width: usize) -> Vec<u8> {
    let bytes = value.to_bytes_be();
    [vec![0; width - bytes.len()], bytes].concat()
}

/// SEC 1, uncompressed.
pub fn encode(point: &Point, width: usize) -> Vec<u8> {
    match point {
        Some((x, y)) => [vec![4], padded(x, width), padded(y, width)].concat(),
        None => vec![0],
    }
}

pub struct Round {
    pub number: u64,
    pub secret: Vec<u8>,
    pub key: Point,
    pub compressed_key: Vec<u8>,
    /// The point R of the signature, which also stands for a peer's key.
    pub peer: Point,
    pub sum: Point,
    pub product: Point,
    pub cofactor_product: Point,
    /// Any x in compressed form, and its point if that has order n.
    pub stranger: (Vec<u8>, Point),
    pub digest: Vec<u8>,
    /// r‖s, with the right hint.
    pub signature: (Vec<u8>, Option<u8>),
    /// The digest with one bit changed, which counts only if truncation keeps it; and the verdict.
    pub altered: (Vec<u8>, bool),
}

impl Round {
    pub fn new(reference: &impl Reference, curve: &Curve, number: u64, seed: u64) -> Self {
        let mut rng = Rng::new(Rng::new(seed).next() ^ number);
        let n = &BigUint::from_bytes_be(&curve.order());
        let (d, g) = (rng.below(&(n - 1u8)) + 1u8, reference.generator());
        let [digest, altered] = digests(curve, &mut rng);
        let (peer, r, s) = loop {
            let k = rng.below(&(n - 1u8)) + 1u8;
            let peer = reference.multiply(&k, &g);
            let r = &peer.as_ref().unwrap().0 % n;
            let s = (truncated(&digest, n) + &r * &d) * k.modinv(n).unwrap() % n;
            if r != BigUint::ZERO && s != BigUint::ZERO {
                break (peer, r, s);
            }
        };
        let wraps = &peer.as_ref().unwrap().0 / n;
        let hint = wraps * 2u8 + u8::from(reference.compression_bit(&peer));
        let hint = u8::try_from(hint).ok().filter(|&hint| hint < 254);
        let raw = [&r, &s].map(|half| padded(half, curve.order_bytes()));

        let key = reference.multiply(&d, &g);
        let verdict = reference.verifies(&key, &altered, &r, &s);
        let product = reference.multiply(&d, &peer);
        Self {
            number,
            secret: padded(&d, curve.order_bytes()),
            compressed_key: compressed(reference, curve, &key),
            sum: reference.add(&key, &peer),
            cofactor_product: match curve.cofactor() {
                1 => product.clone(),
                h => reference.multiply(&h.into(), &product),
            },
            stranger: stranger(reference, curve, &mut rng),
            signature: (raw.concat(), hint),
            altered: (altered, verdict),
            key,
            peer,
            product,
            digest,
        }
    }
}

/// Two digests that the curve takes, one bit apart. They have any length up to n's, or a longer hash's.
fn digests(curve: &Curve, rng: &mut Rng) -> [Vec<u8>; 2] {
    loop {
        let len = 1 + rng.next() as usize % curve.order_bytes().max(64);
        let digest = padded(&rng.below(&(BigUint::from(1u8) << (8 * len))), len);
        let mut altered = digest.clone();
        altered[rng.next() as usize % len] ^= 1 << (rng.next() % 8);
        if curve
            .check_digest(&digest)
            .and(curve.check_digest(&altered))
            .is_ok()
        {
            return [digest, altered];
        }
    }
}

fn compressed(reference: &impl Reference, curve: &Curve, point: &Point) -> Vec<u8> {
    let prefix = 2 + u8::from(reference.compression_bit(point));
    let x = padded(&point.as_ref().unwrap().0, curve.field_bytes());
    [vec![prefix], x].concat()
}

fn stranger(reference: &impl Reference, curve: &Curve, rng: &mut Rng) -> (Vec<u8>, Point) {
    let x = rng.below(&match curve.is_binary() {
        true => BigUint::from(1u8) << curve.field_bits(),
        false => BigUint::from_bytes_be(&curve.modulus()),
    });
    let point = reference.lift(&x);
    if point.is_none() {
        return ([vec![2], padded(&x, curve.field_bytes())].concat(), None);
    }
    // Over GF(2^m), x = 0 has order 2, and OpenSSL's ladder cannot take it.
    let has_order_n = curve.cofactor() == 1
        || !(curve.is_binary() && x == BigUint::ZERO)
            && (reference.multiply(&BigUint::from_bytes_be(&curve.order()), &point)).is_none();
    let encoded = compressed(reference, curve, &point);
    (encoded, point.filter(|_| has_order_n))
}
