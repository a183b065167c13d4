//! The system's OpenSSL, on a curve that it knows by name or on explicit parameters.

use std::ffi::{CString, c_char, c_int, c_void};

use foreign_types::{ForeignType, ForeignTypeRef};
use openssl::bn::{BigNum, BigNumContext};
use openssl::derive::Deriver;
use openssl::ec::{EcGroup, EcKey, EcPoint, PointConversionForm};
use openssl::ecdsa::EcdsaSig;
use openssl::nid::Nid;
use openssl::pkey::{PKey, Private, Public};

use super::{Contender, Role};
use crate::Result;
use crate::runner::{Boxed, local, verdict};
use crate::workload::{Op, Workload};

// libcrypto's, which the `openssl` crate links but does not wrap.
unsafe extern "C" {
    fn EC_curve_nist2nid(name: *const c_char) -> c_int;
    fn EC_GROUP_dup(group: *const c_void) -> *mut c_void;
    fn OBJ_sn2nid(name: *const c_char) -> c_int;
}

fn group(workload: &Workload) -> Result<EcGroup> {
    if crate::curves::explicit(workload.name).is_some() {
        // The crate reads explicit parameters only as part of a key.
        let key = secant::PublicKey::from_sec1(workload.curve.clone(), &workload.cases[0].public)?;
        let key = EcKey::public_key_from_pem(key.to_spki_pem(false).as_bytes())?;
        // SAFETY: the group is live, and its copy is new.
        return Ok(unsafe { EcGroup::from_ptr(EC_GROUP_dup(key.group().as_ptr().cast()).cast()) });
    }
    let name = CString::new(workload.name)?;
    // SAFETY: both only read the terminated string. They give 0 for an unknown name.
    let nid = unsafe { EC_curve_nist2nid(name.as_ptr()).max(OBJ_sn2nid(name.as_ptr())) };
    EcGroup::from_curve_name(Nid::from_raw(nid))
        .map_err(|_| format!("this OpenSSL lacks the curve {name:?}").into())
}

pub struct OpenSsl<'a> {
    workload: &'a Workload,
    group: EcGroup,
    keys: Vec<PKey<Private>>,
    peers: Vec<PKey<Public>>,
}

impl<'a> OpenSsl<'a> {
    pub fn new(workload: &'a Workload) -> Result<Self> {
        let group = group(workload)?;
        let mut context = BigNumContext::new()?;
        let mut point = |bytes: &[u8]| EcPoint::from_bytes(&group, bytes, &mut context);
        let keys = workload.prepare(|case| {
            let (secret, public) = (BigNum::from_slice(&case.secret)?, point(&case.public)?);
            Ok(EcKey::from_private_components(&group, &secret, &public)?.try_into()?)
        })?;
        let peers = workload.prepare(|case| {
            let peer = point(&case.peer)?;
            Ok(EcKey::from_public_key(&group, &peer)?.try_into()?)
        })?;
        Ok(Self {
            workload,
            group,
            keys,
            peers,
        })
    }

    fn encode_pair(&self, key: EcKey<Private>) -> Result<Vec<u8>> {
        let mut context = BigNumContext::new()?;
        let form = PointConversionForm::UNCOMPRESSED;
        let secret = key
            .private_key()
            .to_vec_padded(self.workload.scalar_len() as i32)?;
        Ok([
            secret,
            key.public_key().to_bytes(&self.group, form, &mut context)?,
        ]
        .concat())
    }
}

impl Contender for OpenSsl<'_> {
    fn name(&self) -> String {
        "OpenSSL".into()
    }

    fn role(&self) -> Role {
        Role::Baseline
    }

    fn note(&self) -> Option<&'static str> {
        Some("derive leaves out decoding and validating the peer's key, as `openssl speed` does.")
    }

    fn runner(&self, op: Op) -> Result<Boxed<'_>> {
        let cases = &self.workload.cases;
        let len = self.workload.scalar_len();
        let keys = self
            .keys
            .iter()
            .map(|key| Ok(key.ec_key()?))
            .collect::<Result<Vec<_>>>()?;
        Ok(match op {
            Op::Keygen => local(
                |_| Ok(EcKey::generate(&self.group)?),
                |key| self.encode_pair(key),
            ),
            Op::Sign => local(
                move |i| Ok(EcdsaSig::sign(&cases[i].digest, &keys[i])?),
                move |signature| {
                    let r = signature.r().to_vec_padded(len as i32)?;
                    Ok([r, signature.s().to_vec_padded(len as i32)?].concat())
                },
            ),
            Op::Verify => {
                let signatures = self.workload.prepare(|case| {
                    let (r, s) = case.signature.split_at(len);
                    let (r, s) = (BigNum::from_slice(r)?, BigNum::from_slice(s)?);
                    Ok(EcdsaSig::from_private_components(r, s)?)
                })?;
                local(
                    move |i| Ok(signatures[i].verify(&cases[i].digest, &keys[i])?),
                    verdict,
                )
            }
            Op::Derive => {
                let mut derivers = Vec::new();
                for (key, peer) in self.keys.iter().zip(&self.peers) {
                    let mut deriver = Deriver::new(key)?;
                    deriver.set_peer_ex(peer, false)?;
                    derivers.push(deriver);
                }
                let derive = move |i: usize| {
                    let mut shared = [0; 80];
                    let len = derivers[i].derive(&mut shared)?;
                    Ok((shared, len))
                };
                local(derive, |(shared, len)| Ok(shared[..len].to_vec()))
            }
            _ => return Err("not offered".into()),
        })
    }
}
