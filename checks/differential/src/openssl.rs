//! The system's libcrypto. The `openssl` crate would make `cargo test` need its headers.

use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr::null_mut;

use num_bigint::BigUint;
use secant::Curve;

use crate::oracle::Point;
use crate::reference::Reference;
use crate::round::{encode, padded};

type Raw = *mut c_void;

const COMPRESSED: c_int = 2;
const UNCOMPRESSED: c_int = 4;

#[link(name = "crypto")]
unsafe extern "C" {
    fn BN_bin2bn(bytes: *const u8, len: c_int, into: Raw) -> Raw;
    fn BN_free(number: Raw);
    fn EC_GROUP_free(group: Raw);
    fn EC_GROUP_get0_generator(group: Raw) -> Raw;
    fn EC_GROUP_new_by_curve_name(nid: c_int) -> Raw;
    fn EC_GROUP_new_curve_GFp(p: Raw, a: Raw, b: Raw, context: Raw) -> Raw;
    fn EC_GROUP_set_generator(group: Raw, generator: Raw, n: Raw, h: Raw) -> c_int;
    fn EC_KEY_free(key: Raw);
    fn EC_KEY_new() -> Raw;
    fn EC_KEY_set_group(key: Raw, group: Raw) -> c_int;
    fn EC_KEY_set_public_key(key: Raw, point: Raw) -> c_int;
    fn EC_POINT_add(group: Raw, sum: Raw, first: Raw, second: Raw, context: Raw) -> c_int;
    fn EC_POINT_free(point: Raw);
    fn EC_POINT_mul(group: Raw, product: Raw, g: Raw, point: Raw, k: Raw, context: Raw) -> c_int;
    fn EC_POINT_new(group: Raw) -> Raw;
    fn EC_POINT_oct2point(group: Raw, point: Raw, bytes: *const u8, len: usize, _: Raw) -> c_int;
    fn EC_POINT_point2oct(_: Raw, _: Raw, form: c_int, out: *mut u8, len: usize, _: Raw) -> usize;
    fn ECDSA_SIG_free(signature: Raw);
    fn ECDSA_SIG_new() -> Raw;
    fn ECDSA_SIG_set0(signature: Raw, r: Raw, s: Raw) -> c_int;
    fn ECDSA_do_verify(digest: *const u8, len: c_int, signature: Raw, key: Raw) -> c_int;
    fn OBJ_txt2nid(text: *const c_char) -> c_int;
}

/// A live object, with the function that frees it.
struct Owned(Raw, unsafe extern "C" fn(Raw));

impl Owned {
    fn new(object: Raw, free: unsafe extern "C" fn(Raw)) -> Self {
        assert!(!object.is_null());
        Self(object, free)
    }

    fn release(self) -> Raw {
        std::mem::ManuallyDrop::new(self).0
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: the object is live, and nothing else frees it.
        unsafe { self.1(self.0) }
    }
}

fn number(bytes: &[u8]) -> Owned {
    // SAFETY: it reads the slice.
    let number = unsafe { BN_bin2bn(bytes.as_ptr(), bytes.len() as c_int, null_mut()) };
    Owned::new(number, BN_free)
}

pub struct OpenSsl {
    group: Owned,
    width: usize,
}

impl OpenSsl {
    /// For two prime curves: OpenSSL lacks FRP256v1, and keeps its SM2 from ECDSA.
    fn from_parameters(curve: &Curve) -> Self {
        let values = [curve.modulus(), curve.a(), curve.b(), curve.order()];
        let [p, a, b, n] = values.map(|value| number(&value));
        let h = number(&curve.cofactor().to_be_bytes());
        // SAFETY: the numbers are live.
        let group = unsafe { EC_GROUP_new_curve_GFp(p.0, a.0, b.0, null_mut()) };
        let this = Self::of(group, curve);
        let generator = this.decode(&curve.generator()).unwrap();
        // SAFETY: all four are live, and the group copies the others.
        let status = unsafe { EC_GROUP_set_generator(group, generator.0, n.0, h.0) };
        assert_eq!(status, 1);
        this
    }

    fn of(group: Raw, curve: &Curve) -> Self {
        Self {
            group: Owned::new(group, EC_GROUP_free),
            width: curve.field_bytes(),
        }
    }

    fn decode(&self, bytes: &[u8]) -> Option<Owned> {
        let group = self.group.0;
        // SAFETY: the group and the new point are live, and the slice is only read.
        unsafe {
            let point = Owned::new(EC_POINT_new(group), EC_POINT_free);
            let status =
                EC_POINT_oct2point(group, point.0, bytes.as_ptr(), bytes.len(), null_mut());
            (status == 1).then_some(point)
        }
    }

    fn import(&self, point: &Point) -> Owned {
        self.decode(&encode(point, self.width)).unwrap()
    }

    /// `point` is live and belongs to this group.
    fn to_bytes(&self, point: Raw, form: c_int) -> Vec<u8> {
        let mut bytes = vec![0; 1 + 2 * self.width];
        let (out, room) = (bytes.as_mut_ptr(), bytes.len());
        // SAFETY: both objects are live, and it writes at most `room` bytes.
        let len = unsafe { EC_POINT_point2oct(self.group.0, point, form, out, room, null_mut()) };
        assert_ne!(len, 0);
        bytes.truncate(len);
        bytes
    }

    fn export(&self, point: Raw) -> Point {
        let bytes = self.to_bytes(point, UNCOMPRESSED);
        let (x, y) = bytes[1..].split_at_checked(self.width)?;
        Some((BigUint::from_bytes_be(x), BigUint::from_bytes_be(y)))
    }
}

impl Reference for OpenSsl {
    const NAME: &str = "OpenSSL";

    fn new(curve: &Curve) -> Self {
        if [Curve::FRP256V1, Curve::SM2].contains(curve) {
            return Self::from_parameters(curve);
        }
        let oid = CString::new(curve.oid().unwrap()).unwrap();
        // SAFETY: it reads the terminated string.
        let group = unsafe { EC_GROUP_new_by_curve_name(OBJ_txt2nid(oid.as_ptr())) };
        Self::of(group, curve)
    }

    fn generator(&self) -> Point {
        // SAFETY: the group is live, and owns the point.
        self.export(unsafe { EC_GROUP_get0_generator(self.group.0) })
    }

    fn add(&self, first: &Point, second: &Point) -> Point {
        let [sum, first, second] = [&None, first, second].map(|point| self.import(point));
        // SAFETY: all four are live.
        let status = unsafe { EC_POINT_add(self.group.0, sum.0, first.0, second.0, null_mut()) };
        assert_eq!(status, 1);
        self.export(sum.0)
    }

    fn multiply(&self, k: &BigUint, point: &Point) -> Point {
        let [product, point] = [&None, point].map(|point| self.import(point));
        let (k, none) = (number(&k.to_bytes_be()), null_mut());
        // SAFETY: all four are live, and the others may be null.
        let status = unsafe { EC_POINT_mul(self.group.0, product.0, none, point.0, k.0, none) };
        assert_eq!(status, 1);
        self.export(product.0)
    }

    fn compression_bit(&self, point: &Point) -> bool {
        self.to_bytes(self.import(point).0, COMPRESSED)[0] == 3
    }

    fn lift(&self, x: &BigUint) -> Point {
        let point = self.decode(&[vec![2], padded(x, self.width)].concat())?;
        self.export(point.0)
    }

    fn verifies(&self, key: &Point, digest: &[u8], r: &BigUint, s: &BigUint) -> bool {
        let [r, s] = [r, s].map(|half| number(&half.to_bytes_be()).release());
        let point = self.import(key);
        // SAFETY: every object is live. The signature takes over r and s, and the key copies.
        unsafe {
            let key = Owned::new(EC_KEY_new(), EC_KEY_free);
            let signature = Owned::new(ECDSA_SIG_new(), ECDSA_SIG_free);
            assert_eq!(EC_KEY_set_group(key.0, self.group.0), 1);
            assert_eq!(EC_KEY_set_public_key(key.0, point.0), 1);
            assert_eq!(ECDSA_SIG_set0(signature.0, r, s), 1);
            ECDSA_do_verify(digest.as_ptr(), digest.len() as c_int, signature.0, key.0) == 1
        }
    }
}
