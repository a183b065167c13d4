//! P-256 and secp256k1, whose modules in crrl have the same interface but no trait.

macro_rules! curve {
    ($name:ident) => {
        pub mod $name {
            use crrl::$name::{Point, PrivateKey, PublicKey, Scalar};
            use rand_core::OsRng;

            use crate::Result;

            pub struct Case {
                key: PrivateKey,
                scalar: Scalar,
                public: PublicKey,
                peer: Vec<u8>,
                digest: Vec<u8>,
                signature: Vec<u8>,
            }

            impl crate::Case for Case {
                fn parse(fields: &[&str]) -> Result<Self> {
                    let [secret, public, peer, digest, signature] = fields else {
                        return Err("a case has five fields".into());
                    };
                    let mut secret = hex::decode(secret)?;
                    let key = PrivateKey::decode(&secret).ok_or("bad secret")?;
                    secret.reverse();
                    Ok(Self {
                        key,
                        scalar: Scalar::decode_reduce(&secret),
                        public: PublicKey::decode(&hex::decode(public)?).ok_or("bad public key")?,
                        peer: hex::decode(peer)?,
                        digest: hex::decode(digest)?,
                        signature: hex::decode(signature)?,
                    })
                }

                fn run(&self, op: &str, out: &mut Vec<u8>) -> Result<()> {
                    match op {
                        "keygen" => {
                            let key = PrivateKey::generate(&mut OsRng);
                            out.extend(key.encode());
                            out.extend(key.to_public_key().encode_uncompressed());
                        }
                        "sign" => out.extend(self.key.sign_hash(&self.digest, &[])),
                        "verify" => out.push(
                            self.public
                                .verify_hash(&self.signature, &self.digest)
                                .into(),
                        ),
                        "derive" => {
                            let peer = Point::decode(&self.peer).ok_or("bad peer")?;
                            out.extend(&(peer * self.scalar).encode_compressed()[1..]);
                        }
                        _ => return Err(format!("unknown operation {op}").into()),
                    }
                    Ok(())
                }
            }
        }
    };
}

curve!(p256);
curve!(secp256k1);
