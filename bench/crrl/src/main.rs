//! crrl as a child of the benchmark. `bench/src/contenders/child.rs` describes the protocol.

use std::hint::black_box;
use std::time::Instant;

use crrl::p256::{Point, PrivateKey, PublicKey, Scalar};
use rand_core::OsRng;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

struct Case {
    key: PrivateKey,
    scalar: Scalar,
    public: PublicKey,
    peer: Vec<u8>,
    digest: Vec<u8>,
    signature: Vec<u8>,
}

impl Case {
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

    /// Appends the output of `op` to `out`.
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

fn outputs(cases: &[Case], op: &str) -> Result<String> {
    let mut outputs = Vec::new();
    for case in cases {
        let mut out = Vec::new();
        case.run(op, &mut out)?;
        outputs.push(hex::encode(out));
    }
    Ok(outputs.join(" "))
}

fn time(cases: &[Case], op: &str, start: usize, count: usize) -> Result<String> {
    let mut out = Vec::with_capacity(128);
    let began = Instant::now();
    for index in start..start + count {
        cases[index % cases.len()].run(op, &mut out)?;
        black_box(&mut out).clear();
    }
    Ok(began.elapsed().as_nanos().to_string())
}

fn main() -> Result<()> {
    let mut cases = Vec::new();
    for line in std::io::stdin().lines() {
        let line = line?;
        let answer = match line.split(' ').collect::<Vec<_>>()[..] {
            ["case", ref fields @ ..] => {
                cases.push(Case::parse(fields)?);
                "ok".into()
            }
            ["outputs", op, count] => outputs(&cases[..count.parse()?], op)?,
            ["time", op, start, count, wrap] => {
                time(&cases[..wrap.parse()?], op, start.parse()?, count.parse()?)?
            }
            _ => return Err(format!("unknown request {line:?}").into()),
        };
        println!("{answer}");
    }
    Ok(())
}
