//! Key agreement on GLS254, with keys made from another curve's cases.

use crrl::gls254::{Point, Scalar};

use crate::Result;

pub struct Case {
    scalar: Scalar,
    peer: [u8; 32],
}

impl crate::Case for Case {
    fn parse(fields: &[&str]) -> Result<Self> {
        let [secret, _, peer, ..] = fields else {
            return Err("a case has five fields".into());
        };
        let scalar = Scalar::decode_reduce(&hex::decode(secret)?);
        let theirs = Scalar::decode_reduce(&hex::decode(peer)?);
        let case = Self {
            scalar,
            peer: Point::mulgen(&theirs).encode(),
        };
        let mut shared = Vec::new();
        case.run("derive", &mut shared)?;
        if shared != Point::mulgen(&(scalar * theirs)).encode() {
            return Err("GLS254 derives a wrong secret".into());
        }
        Ok(case)
    }

    fn run(&self, op: &str, out: &mut Vec<u8>) -> Result<()> {
        if op != "derive" {
            return Err(format!("GLS254 is not timed for {op}").into());
        }
        let peer = Point::decode(&self.peer).ok_or("bad peer")?;
        out.extend((peer * self.scalar).encode());
        Ok(())
    }
}
