//! Graviola, whose two curves have separate types with the same methods.

use graviola::hashing::Sha256;
use graviola::key_agreement::{p256, p384};
use graviola::signing::ecdsa::{self, SigningKey, VerifyingKey};

use super::Contender;
use crate::Result;
use crate::runner::{Boxed, local, verdict};
use crate::workload::{Op, Workload};

macro_rules! contender {
    ($curve:ident, $module:ident, $scalar_len:literal) => {
        pub struct $curve<'a>(pub &'a Workload);

        impl Contender for $curve<'_> {
            fn name(&self) -> String {
                "Graviola".into()
            }

            fn note(&self) -> Option<&'static str> {
                Some(
                    "sign and verify also hash 32 bytes, as it takes no digest. Verify includes \
                     decoding the key, which is where it builds the key's table.",
                )
            }

            fn runner(&self, op: Op) -> Result<Boxed<'_>> {
                use $module::{PublicKey, StaticPrivateKey};
                let cases = &self.0.cases;
                let keys = self
                    .0
                    .prepare(|case| Ok(StaticPrivateKey::from_bytes(&case.secret)?))?;
                Ok(match op {
                    Op::Keygen => local(
                        |_| {
                            let key = StaticPrivateKey::new_random()?;
                            Ok((key.public_key_uncompressed(), key))
                        },
                        |(public, key)| Ok([&key.as_bytes()[..], &public].concat()),
                    ),
                    Op::Sign => {
                        let signer = |private_key| SigningKey::<ecdsa::$curve> { private_key };
                        let keys: Vec<_> = keys.into_iter().map(signer).collect();
                        let sign = move |i: usize| {
                            let mut signature = [0; 2 * $scalar_len];
                            keys[i].sign::<Sha256>(&[&cases[i].message], &mut signature)?;
                            Ok(signature)
                        };
                        local(sign, |signature| Ok(signature.to_vec()))
                    }
                    Op::Verify => {
                        let verify = |i: usize| {
                            let case = &cases[i];
                            let key = VerifyingKey::<ecdsa::$curve>::from_x962_uncompressed(
                                &case.public,
                            )?;
                            Ok(key
                                .verify::<Sha256>(&[&case.message], &case.signature)
                                .is_ok())
                        };
                        local(verify, verdict)
                    }
                    Op::Derive => local(
                        move |i| {
                            let peer = PublicKey::from_x962_uncompressed(&cases[i].peer)?;
                            Ok(keys[i].diffie_hellman(&peer)?)
                        },
                        |shared| Ok(shared.0.to_vec()),
                    ),
                    _ => return Err("not offered".into()),
                })
            }
        }
    };
}

contender!(P256, p256, 32);
contender!(P384, p384, 48);
