//! The `p256` crate with its precomputed tables: portable Rust, as our portable back end is.

use p256::ecdh::diffie_hellman;
use p256::ecdsa::signature::hazmat::{PrehashSigner, PrehashVerifier};
use p256::ecdsa::{Signature, SigningKey, VerifyingKey};
use p256::elliptic_curve::Generate;

use super::{Contender, Role};
use crate::Result;
use crate::runner::{Boxed, local, verdict};
use crate::workload::{Op, Workload};

pub struct P256<'a>(pub &'a Workload);

impl Contender for P256<'_> {
    fn name(&self) -> String {
        "p256".into()
    }

    fn role(&self) -> Role {
        Role::PortableBaseline
    }

    fn note(&self) -> Option<&'static str> {
        Some("nonces follow RFC 6979, with no call to the random source.")
    }

    fn runner(&self, op: Op) -> Result<Boxed<'_>> {
        let cases = &self.0.cases;
        let keys = self
            .0
            .prepare(|case| Ok(SigningKey::from_slice(&case.secret)?))?;
        Ok(match op {
            Op::Keygen => local(
                |_| Ok(SigningKey::try_generate()?),
                |key| {
                    let public = key.verifying_key().to_sec1_point(false);
                    Ok([&key.to_bytes()[..], public.as_bytes()].concat())
                },
            ),
            Op::Sign => local(
                move |i| Ok(keys[i].sign_prehash(&cases[i].digest)?),
                |signature: Signature| Ok(signature.to_vec()),
            ),
            Op::Verify => {
                let decoded = self.0.prepare(|case| {
                    let key = VerifyingKey::from_sec1_bytes(&case.public)?;
                    Ok((key, Signature::from_slice(&case.signature)?))
                })?;
                let verify = move |i: usize| {
                    let (key, signature) = &decoded[i];
                    Ok(key.verify_prehash(&cases[i].digest, signature).is_ok())
                };
                local(verify, verdict)
            }
            Op::Derive => local(
                move |i| {
                    let peer = p256::PublicKey::from_sec1_bytes(&cases[i].peer)?;
                    Ok(diffie_hellman(
                        keys[i].as_nonzero_scalar(),
                        peer.as_affine(),
                    ))
                },
                |shared| Ok(shared.raw_secret_bytes().to_vec()),
            ),
            _ => return Err("not offered".into()),
        })
    }
}
