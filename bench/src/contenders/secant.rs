//! Secant through its public interface, on one back end.

use secant::{PublicKey, SecretKey, Signature};
use secant_math::Backend;

use super::{Contender, Role};
use crate::Result;
use crate::runner::{Boxed, local, verdict};
use crate::workload::{Op, Workload};

pub struct Secant<'a> {
    pub workload: &'a Workload,
    pub backend: Backend,
}

impl Contender for Secant<'_> {
    fn name(&self) -> String {
        format!("Secant {}", self.backend.name())
    }

    fn role(&self) -> Role {
        Role::Secant(self.backend)
    }

    fn note(&self) -> Option<&'static str> {
        None
    }

    fn activate(&self) -> Result<()> {
        Ok(self
            .backend
            .select()
            .map_err(|error| format!("{error:?}"))?)
    }

    fn runner(&self, op: Op) -> Result<Boxed<'_>> {
        let Workload { curve, cases, .. } = self.workload;
        let keys = self
            .workload
            .prepare(|case| Ok(SecretKey::from_bytes(curve.clone(), &case.secret)?))?;
        Ok(match op {
            Op::Keygen => local(
                |_| {
                    let key = SecretKey::generate(curve.clone())?;
                    let public = key.public_key().clone();
                    Ok((key, public))
                },
                |(key, public)| Ok([&key.to_bytes()[..], &public.to_sec1(false)[..]].concat()),
            ),
            Op::Sign => local(
                move |i| Ok(keys[i].sign_digest(&cases[i].digest)?),
                |signature| Ok(signature.to_raw().to_vec()),
            ),
            Op::Verify => {
                let decoded = self.workload.prepare(|case| {
                    let key = PublicKey::from_sec1(curve.clone(), &case.public)?;
                    Ok((key, Signature::from_raw(curve.clone(), &case.signature)?))
                })?;
                let verify = move |i: usize| {
                    let (key, signature) = &decoded[i];
                    Ok(key.verify_digest(&cases[i].digest, signature).is_ok())
                };
                local(verify, verdict)
            }
            Op::Derive => local(
                move |i| Ok(keys[i].derive(&PublicKey::from_sec1(curve.clone(), &cases[i].peer)?)?),
                |shared| Ok(shared.as_bytes().to_vec()),
            ),
        })
    }
}
