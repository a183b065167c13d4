//! Cases that random inputs never reach, built from the mathematics.

use num_bigint::BigUint;
use secant::{Error, Hash, PublicKey, SecretKey, Signature};

use crate::oracle::{Oracle, Point, halves, int, nonce_id, padded, point_of, small, x_of};

/// The library's verdict, after checking that the oracle, every format and every hint agree on it.
fn verifies(o: &Oracle, q: &Point, e: &BigUint, r: &BigUint, s: &BigUint) -> bool {
    let expected = o
        .nonce_point(q, e, r, s)
        .is_some_and(|(x, _)| x % &o.n == *r);
    let raw = Signature::from_raw(o.curve.clone(), &o.raw(r, s)).unwrap();
    let der = Signature::from_der(o.curve.clone(), &raw.to_der()).unwrap();
    assert_eq!(raw, der);
    let hinted = [0, 1, 2, 3, 255]
        .map(|hint| Signature::from_hinted(o.curve.clone(), &[o.raw(r, s), vec![hint]].concat()));
    for signature in [raw.to_low_s(), raw]
        .into_iter()
        .chain(hinted.map(Result::unwrap))
    {
        let verdict = o.public_key(q).verify_digest(&o.digest(e), &signature);
        let expected = expected.then_some(()).ok_or(Error::InvalidSignature);
        assert_eq!(verdict, expected, "{signature:?}");
    }
    expected
}

/// Checks a signature that the library made, and its hint.
fn assert_sound(o: &Oracle, key: &SecretKey, e: &BigUint, signature: &Signature) {
    let (r, s) = halves(signature);
    let k = o.divide(&(e + &r * int(&key.to_bytes())), &s);
    let (x, y) = o.multiply(&k, &o.g).unwrap();
    assert_eq!(&x % &o.n, r, "{signature:?}");
    assert_eq!(
        signature.hint(),
        Some(u8::from(y.bit(0)) + 2 * u8::from(x >= o.n))
    );
    assert_eq!(
        key.public_key().verify_digest(&o.digest(e), signature),
        Ok(())
    );
}

#[test]
fn x_of_r_at_or_above_n() {
    for o in Oracle::all() {
        let (e, s) = (o.scalar(1), o.scalar(2));
        for start in [&o.n + 1u8, &o.p - 40u8] {
            let point = o.first_point_from(start);
            let r = x_of(&point) - &o.n;
            let q = o.key_leading_to(&point, &e, &r, &s);
            assert!(verifies(&o, &q, &e, &r, &s));
            assert!(!verifies(&o, &q, &(&e + 1u8), &r, &s));

            let unreduced = Signature::from_raw(o.curve.clone(), &o.raw(x_of(&point), &s));
            assert_eq!(unreduced, Err(Error::SignatureOutOfRange));
        }
    }
}

#[test]
fn r_plus_n_does_not_wrap_round() {
    for o in Oracle::all() {
        let (e, s, point) = (o.scalar(1), o.scalar(2), o.first_point_from(small(1)));
        // r + n equals x(R), but only modulo p or modulo a power of two.
        for modulus in [o.p.clone(), small(1) << o.curve.field_bits()] {
            let r = x_of(&point) + modulus - &o.n;
            assert!(!verifies(
                &o,
                &o.key_leading_to(&point, &e, &r, &s),
                &e,
                &r,
                &s
            ));
        }
    }
}

#[test]
fn the_two_terms_of_verification_are_equal_or_opposite() {
    for o in Oracle::all() {
        for d in [o.scalar(1), small(1), &o.n - 1u8] {
            let (q, k) = (o.multiply(&d, &o.g), o.scalar(2));
            let r = x_of(&o.multiply(&k, &o.g)) % &o.n;
            // u1·G = u2·Q just when e = r·d.
            let e = &r * &d % &o.n;
            let s = o.divide(&(&e + &e), &k);
            assert!(verifies(&o, &q, &e, &r, &s));

            assert_eq!(o.nonce_point(&q, &o.negate(&e), &r, &s), None);
            assert!(!verifies(&o, &q, &o.negate(&e), &r, &s));
        }
    }
}

#[test]
fn keys_at_the_ends_of_the_range() {
    for o in Oracle::all() {
        let (e, peer) = (o.scalar(1), o.multiply(&o.scalar(2), &o.g));
        // The first two are Q = G and Q = −G.
        for d in [small(1), &o.n - 1u8, small(2), &o.n - 2u8, &o.n >> 1] {
            let (key, q) = (o.secret_key(&d), o.multiply(&d, &o.g));
            assert_eq!(key.public_key(), o.public_key(&q));
            assert_sound(&o, &key, &e, &key.sign_digest(&o.digest(&e)).unwrap());
            for peer in [&peer, &o.g] {
                let secret = key.derive(&o.public_key(peer)).unwrap();
                assert_eq!(int(secret.as_bytes()), *x_of(&o.multiply(&d, peer)));
            }
        }
    }
}

#[test]
fn scalars_at_the_ends_of_the_range_in_verification() {
    for o in Oracle::all() {
        let ends = [small(1), &o.n - 1u8];
        let e = o.scalar(1);
        for end in &ends {
            // As the nonce: R = ±G.
            let (point, s) = (o.multiply(end, &o.g), o.scalar(2));
            let r = x_of(&point) % &o.n;
            assert!(verifies(
                &o,
                &o.key_leading_to(&point, &e, &r, &s),
                &e,
                &r,
                &s
            ));
            // As s, as u1 and as u2.
            let point = o.first_point_from(o.scalar(3));
            let r = x_of(&point) % &o.n;
            for s in [end.clone(), o.divide(&e, end), o.divide(&r, end)] {
                assert!(verifies(
                    &o,
                    &o.key_leading_to(&point, &e, &r, &s),
                    &e,
                    &r,
                    &s
                ));
            }
        }
    }
}

#[test]
fn digests_of_zero_and_above_n() {
    for o in Oracle::all() {
        let key = o.secret_key(&o.scalar(1));
        let all_ones = (small(1) << o.curve.order_bits()) - 1u8;
        for e in [small(0), o.n.clone(), &o.n + 1u8, all_ones] {
            assert_sound(&o, &key, &e, &key.sign_digest(&o.digest(&e)).unwrap());
            let [whole, reduced] = [&e, &(&e % &o.n)]
                .map(|e| key.sign_digest_deterministic(&o.digest(e), Hash::Sha256));
            assert_eq!(whole, reduced);
        }
    }
}

#[test]
fn digests_shorter_and_longer_than_the_order() {
    for o in Oracle::all() {
        let (key, width) = (o.secret_key(&o.scalar(1)), o.curve.order_bytes());
        for len in [1, 7, width - 1, width, 16, 20, 28, 32, 48, 64] {
            let digest: Vec<u8> = (0..len).map(|index| (0xa7 + index) as u8).collect();
            let e = int(&digest) >> (8 * len).saturating_sub(o.curve.order_bits());
            let signature = key.sign_digest(&digest).unwrap();
            assert_sound(&o, &key, &e, &signature);
            assert_eq!(key.public_key().verify_digest(&digest, &signature), Ok(()));
        }
    }
}

#[test]
fn leading_zeros_in_r_and_s() {
    for o in Oracle::all() {
        let (e, point) = (o.scalar(1), o.first_point_from(small(1)));
        let (r, s) = (x_of(&point), small(0x80));
        assert!(verifies(
            &o,
            &o.key_leading_to(&point, &e, r, &s),
            &e,
            r,
            &s
        ));
        let signature = Signature::from_raw(o.curve.clone(), &o.raw(r, &s)).unwrap();
        assert_eq!(*signature.to_raw(), o.raw(r, &s));
        assert_eq!(
            *signature.to_der(),
            [0x30, 7, 2, 1, r.to_bytes_be()[0], 2, 2, 0, 0x80]
        );

        // One in 256 of the library's own signatures has such a byte in r, and one in s.
        let key = o.secret_key(&o.scalar(2));
        for position in [0, o.curve.order_bytes()] {
            let (e, signature) = (0..)
                .map(small)
                .map(|e| {
                    (
                        e.clone(),
                        key.sign_digest_deterministic(&o.digest(&e), Hash::Sha256),
                    )
                })
                .find(|(_, signature)| signature.to_raw()[position] == 0)
                .unwrap();
            assert_sound(&o, &key, &e, &signature);
        }
    }
}

#[test]
fn leading_zeros_in_keys_and_shared_secrets() {
    for o in Oracle::all() {
        let (d, width) = (o.scalar(1), o.curve.field_bytes());
        // x = 0 itself is on most of these curves.
        for point in [0, 256].map(|x| o.first_point_from(small(x))) {
            let public = o.public_key(&point);
            assert_eq!(*public.to_sec1(false), o.encode(&point));
            for compressed in [false, true] {
                assert_eq!(
                    PublicKey::load(&public.to_spki_der(compressed)).unwrap(),
                    public
                );
            }

            let secret = o.secret_key(&d).derive(&public).unwrap();
            assert_eq!(int(secret.as_bytes()), *x_of(&o.multiply(&d, &point)));

            let peer = o.public_key(&o.multiply(&o.divide(&small(1), &d), &point));
            let secret = o.secret_key(&d).derive(&peer).unwrap();
            assert_eq!(secret.as_bytes(), padded(x_of(&point), width));
        }
        let key = SecretKey::load(&o.secret_key(&small(5)).to_pkcs8_der()).unwrap();
        assert_eq!(*key.to_bytes(), padded(&small(5), o.curve.order_bytes()));
    }
}

#[test]
fn low_s_flips_the_hint() {
    for o in Oracle::all() {
        let key = o.secret_key(&o.scalar(1));
        let (e, high) = (0..)
            .map(|seed| o.scalar(seed))
            .map(|e| {
                (
                    e.clone(),
                    key.sign_digest_deterministic(&o.digest(&e), Hash::Sha256),
                )
            })
            .find(|(_, signature)| halves(signature).1 > &o.n >> 1)
            .unwrap();
        assert_sound(&o, &key, &e, &high);
        assert_sound(&o, &key, &e, &high.to_low_s());
        assert_eq!(halves(&high.to_low_s()).1, o.negate(&halves(&high).1));
        assert_eq!(
            high.to_low_s().to_low_s().to_hinted(),
            high.to_low_s().to_hinted()
        );

        for (s, is_low) in [(&o.n >> 1, true), ((&o.n >> 1) + 1u8, false)] {
            let signature = Signature::from_raw(o.curve.clone(), &o.raw(&small(1), &s)).unwrap();
            assert_eq!(signature.is_low_s(), is_low);
        }
    }
}

#[test]
fn scalars_out_of_range_are_refused() {
    for o in Oracle::all() {
        let all_ones = int(&vec![0xff; o.curve.order_bytes()]);
        for bad in [small(0), o.n.clone(), &o.n + 1u8, all_ones] {
            let key = crate::key_of(&o.curve, &bad.to_bytes_be());
            assert_eq!(key.unwrap_err(), Error::SecretKeyOutOfRange);
            for raw in [o.raw(&bad, &small(1)), o.raw(&small(1), &bad)] {
                let signature = Signature::from_raw(o.curve.clone(), &raw);
                assert_eq!(signature, Err(Error::SignatureOutOfRange));
            }
        }
        // High bytes must not be dropped.
        let mut bytes = padded(&small(1), o.curve.order_bytes() + 1);
        assert!(SecretKey::from_bytes(o.curve.clone(), &bytes).is_ok());
        bytes[0] = 1;
        let key = SecretKey::from_bytes(o.curve.clone(), &bytes);
        assert_eq!(key.unwrap_err(), Error::SecretKeyOutOfRange);
    }
}

#[test]
fn bad_points_are_refused_each_by_name() {
    for o in Oracle::all() {
        let (x, y) = o.first_point_from(small(0)).unwrap();
        let good = o.encode(&Some((x.clone(), y.clone())));
        // Reduced mod p, this would be on the curve.
        let unreduced = o.encode(&Some((&x + &o.p, y.clone())));
        let compressed = [&[2], &unreduced[1..=o.curve.field_bytes()]].concat();
        for (bytes, error) in [
            (vec![0], Error::PointAtInfinity),
            (unreduced, Error::CoordinateOutOfRange),
            (compressed, Error::CoordinateOutOfRange),
            (
                o.encode(&Some((x.clone(), o.p.clone()))),
                Error::CoordinateOutOfRange,
            ),
            (o.encode(&Some((x, y + 1u8))), Error::PointNotOnCurve),
            (
                o.encode(&Some((small(0), small(0)))),
                Error::PointNotOnCurve,
            ),
            (vec![], Error::MalformedPoint),
            (good[..good.len() - 1].to_vec(), Error::MalformedPoint),
            ([&good[..], &[0]].concat(), Error::MalformedPoint),
            ([&[2], &good[1..]].concat(), Error::MalformedPoint),
            ([&[5], &good[1..]].concat(), Error::MalformedPoint),
        ] {
            assert_eq!(
                PublicKey::check_partial(o.curve.clone(), &bytes),
                Err(error.clone())
            );
            assert_eq!(PublicKey::from_sec1(o.curve.clone(), &bytes), Err(error));
        }
        assert_eq!(o.multiply(&o.n, &point_of(&good)), None);
    }
}

#[test]
fn the_hedged_nonce_hashes_the_curve_the_key_the_digest_and_fresh_bytes() {
    for o in Oracle::all() {
        let (d, e, width) = (o.scalar(1), o.scalar(2), o.curve.order_bytes());
        let id = nonce_id(&o.curve);
        let input = [
            b"nonce",
            &[5][..],
            &id,
            &padded(&d, width),
            &padded(&e, width),
            &[7; 32],
        ];
        let stream = [0u32, 1]
            .map(|counter| [&input.concat()[..], &counter.to_be_bytes()].concat())
            .map(|block| Hash::Sha512.digest(&block).to_vec())
            .concat();
        let k = int(&stream[..width + 8]) % &o.n;

        let stuck = &mut crate::random::Broken(Some(7));
        let (r, s) = halves(
            &o.secret_key(&d)
                .sign_digest_with_rng(&o.digest(&e), stuck)
                .unwrap(),
        );
        assert_eq!(o.divide(&(e + r * d), &s), k);
    }
}
