//! AWS-LC through its C interface: `aws-lc-rs` adds EVP and DER work, and lacks P-224.

use std::ffi::c_int;
use std::ptr::null_mut;

use aws_lc_sys as lc;

use super::Contender;
use crate::Result;
use crate::runner::{Boxed, local, verdict};
use crate::workload::{Case, Op, Workload};

/// A non-null object of AWS-LC's with the function that frees it.
struct Owned<T>(*mut T, unsafe extern "C" fn(*mut T));

impl<T> Owned<T> {
    /// # Safety
    /// `pointer` is null, or a new object that `free` releases.
    unsafe fn new(pointer: *mut T, free: unsafe extern "C" fn(*mut T)) -> Result<Self> {
        succeeded(c_int::from(!pointer.is_null()))?;
        Ok(Self(pointer, free))
    }
}

impl<T> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: the contract of `new`.
        unsafe { (self.1)(self.0) }
    }
}

fn succeeded(status: c_int) -> Result<()> {
    if status > 0 {
        Ok(())
    } else {
        Err("a call to AWS-LC failed".into())
    }
}

fn padded(number: &lc::BIGNUM, len: usize) -> Result<Vec<u8>> {
    let mut bytes = vec![0; len];
    // SAFETY: `bytes` has room for `len`.
    succeeded(unsafe { lc::BN_bn2bin_padded(bytes.as_mut_ptr(), len, number) })?;
    Ok(bytes)
}

pub struct AwsLc<'a> {
    workload: &'a Workload,
    /// One of the library's static groups.
    group: *const lc::EC_GROUP,
}

impl<'a> AwsLc<'a> {
    pub fn new(workload: &'a Workload) -> Option<Self> {
        let group = match workload.name {
            "P-224" => lc::EC_group_p224,
            "P-256" => lc::EC_group_p256,
            "P-384" => lc::EC_group_p384,
            "P-521" => lc::EC_group_p521,
            "secp256k1" => lc::EC_group_secp256k1,
            _ => return None,
        };
        // SAFETY: neither has a precondition. The first detects the CPU's features.
        let group = unsafe {
            lc::CRYPTO_library_init();
            group()
        };
        Some(Self { workload, group })
    }

    fn empty_key(&self) -> Result<Owned<lc::EC_KEY>> {
        // SAFETY: the key is new and the group is static.
        unsafe {
            let key = Owned::new(lc::EC_KEY_new(), lc::EC_KEY_free)?;
            succeeded(lc::EC_KEY_set_group(key.0, self.group))?;
            Ok(key)
        }
    }

    /// Decodes a point and checks that it is on the curve.
    fn point(&self, bytes: &[u8]) -> Result<Owned<lc::EC_POINT>> {
        // SAFETY: the point is new, and `bytes` is passed with its length.
        unsafe {
            let point = Owned::new(lc::EC_POINT_new(self.group), lc::EC_POINT_free)?;
            let (data, len) = (bytes.as_ptr(), bytes.len());
            succeeded(lc::EC_POINT_oct2point(
                self.group,
                point.0,
                data,
                len,
                null_mut(),
            ))?;
            Ok(point)
        }
    }

    fn key(&self, case: &Case) -> Result<Owned<lc::EC_KEY>> {
        let (key, public) = (self.empty_key()?, self.point(&case.public)?);
        let secret = number(&case.secret)?;
        // SAFETY: all three objects are live; the key copies the other two.
        unsafe {
            succeeded(lc::EC_KEY_set_private_key(key.0, secret.0))?;
            succeeded(lc::EC_KEY_set_public_key(key.0, public.0))?;
        }
        Ok(key)
    }

    fn generate(&self) -> Result<Owned<lc::EC_KEY>> {
        let key = self.empty_key()?;
        // SAFETY: the key is live and has a group.
        succeeded(unsafe { lc::EC_KEY_generate_key(key.0) })?;
        Ok(key)
    }

    fn encode_pair(&self, key: Owned<lc::EC_KEY>) -> Result<Vec<u8>> {
        let mut public = vec![0; self.workload.cases[0].public.len()];
        let form = lc::point_conversion_form_t::POINT_CONVERSION_UNCOMPRESSED;
        // SAFETY: a generated key has both halves, and `public` is passed with its length.
        let secret = unsafe {
            let (point, out) = (lc::EC_KEY_get0_public_key(key.0), public.as_mut_ptr());
            let len =
                lc::EC_POINT_point2oct(self.group, point, form, out, public.len(), null_mut());
            succeeded(len as c_int)?;
            &*lc::EC_KEY_get0_private_key(key.0)
        };
        Ok([padded(secret, self.workload.scalar_len())?, public].concat())
    }

    fn derive(&self, key: &Owned<lc::EC_KEY>, peer: &[u8]) -> Result<([u8; 66], usize)> {
        let peer = self.point(peer)?;
        let mut shared = [0; 66];
        // SAFETY: both objects are live, and `shared` is passed with its length.
        let len = unsafe {
            lc::ECDH_compute_key(
                shared.as_mut_ptr().cast(),
                shared.len(),
                peer.0,
                key.0,
                None,
            )
        };
        succeeded(len)?;
        Ok((shared, len as usize))
    }
}

fn number(bytes: &[u8]) -> Result<Owned<lc::BIGNUM>> {
    // SAFETY: `bytes` is passed with its length, and the result is new.
    unsafe {
        Owned::new(
            lc::BN_bin2bn(bytes.as_ptr(), bytes.len(), null_mut()),
            lc::BN_free,
        )
    }
}

fn sign(key: &Owned<lc::EC_KEY>, digest: &[u8]) -> Result<Owned<lc::ECDSA_SIG>> {
    // SAFETY: the key is live, `digest` is passed with its length, and the result is new.
    unsafe {
        Owned::new(
            lc::ECDSA_do_sign(digest.as_ptr(), digest.len(), key.0),
            lc::ECDSA_SIG_free,
        )
    }
}

fn verify(key: &Owned<lc::EC_KEY>, digest: &[u8], signature: &Owned<lc::ECDSA_SIG>) -> bool {
    // SAFETY: both objects are live, and `digest` is passed with its length.
    unsafe { lc::ECDSA_do_verify(digest.as_ptr(), digest.len(), signature.0, key.0) == 1 }
}

fn encode_signature(signature: Owned<lc::ECDSA_SIG>, len: usize) -> Result<Vec<u8>> {
    // SAFETY: the signature is live, and always holds both numbers.
    let (r, s) = unsafe { (&*(*signature.0).r, &*(*signature.0).s) };
    Ok([padded(r, len)?, padded(s, len)?].concat())
}

fn decode_signature(raw: &[u8]) -> Result<Owned<lc::ECDSA_SIG>> {
    let (r, s) = raw.split_at(raw.len() / 2);
    let (r, s) = (number(r)?, number(s)?);
    // SAFETY: the signature is new, and takes ownership of the two copies.
    unsafe {
        let signature = Owned::new(lc::ECDSA_SIG_new(), lc::ECDSA_SIG_free)?;
        succeeded(lc::ECDSA_SIG_set0(
            signature.0,
            lc::BN_dup(r.0),
            lc::BN_dup(s.0),
        ))?;
        Ok(signature)
    }
}

impl Contender for AwsLc<'_> {
    fn name(&self) -> String {
        "AWS-LC".into()
    }

    fn note(&self) -> Option<&'static str> {
        Some("called through its C interface, below the EVP and DER layers that aws-lc-rs adds.")
    }

    fn runner(&self, op: Op) -> Result<Boxed<'_>> {
        let cases = &self.workload.cases;
        let keys = self.workload.prepare(|case| self.key(case))?;
        Ok(match op {
            Op::Keygen => local(|_| self.generate(), |key| self.encode_pair(key)),
            Op::Sign => local(
                move |i| sign(&keys[i], &cases[i].digest),
                |signature| encode_signature(signature, self.workload.scalar_len()),
            ),
            Op::Verify => {
                let signatures = self
                    .workload
                    .prepare(|case| decode_signature(&case.signature))?;
                local(
                    move |i| Ok(verify(&keys[i], &cases[i].digest, &signatures[i])),
                    verdict,
                )
            }
            Op::Derive => local(
                move |i| self.derive(&keys[i], &cases[i].peer),
                |(shared, len)| Ok(shared[..len].to_vec()),
            ),
            _ => return Err("not offered".into()),
        })
    }
}
