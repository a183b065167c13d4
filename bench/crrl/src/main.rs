//! crrl as a child of the benchmark. `bench/src/contenders/child.rs` describes the protocol.

mod gls254;
mod weierstrass;

use std::hint::black_box;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

trait Case: Sized {
    fn parse(fields: &[&str]) -> Result<Self>;

    /// Appends the output of `op` to `out`.
    fn run(&self, op: &str, out: &mut Vec<u8>) -> Result<()>;
}

fn outputs(cases: &[impl Case], op: &str) -> Result<String> {
    let mut outputs = Vec::new();
    for case in cases {
        let mut out = Vec::new();
        case.run(op, &mut out)?;
        outputs.push(hex::encode(out));
    }
    Ok(outputs.join(" "))
}

fn time(cases: &[impl Case], op: &str, start: usize, count: usize) -> Result<String> {
    let mut out = Vec::with_capacity(128);
    let began = Instant::now();
    for index in start..start + count {
        cases[index % cases.len()].run(op, &mut out)?;
        black_box(&mut out).clear();
    }
    Ok(began.elapsed().as_nanos().to_string())
}

fn main() -> Result<()> {
    match std::env::args().nth(1).as_deref() {
        Some("P-256") => serve::<weierstrass::p256::Case>(),
        Some("secp256k1") => serve::<weierstrass::secp256k1::Case>(),
        Some("GLS254") => serve::<gls254::Case>(),
        _ => Err("name P-256, secp256k1 or GLS254".into()),
    }
}

fn serve<C: Case>() -> Result<()> {
    let mut cases = Vec::new();
    for line in std::io::stdin().lines() {
        let line = line?;
        let answer = match line.split(' ').collect::<Vec<_>>()[..] {
            ["case", ref fields @ ..] => {
                cases.push(C::parse(fields)?);
                "ok".into()
            }
            ["outputs", op, start, count] => {
                outputs(&cases[start.parse::<usize>()?..][..count.parse()?], op)?
            }
            ["time", op, start, count, wrap] => {
                time(&cases[..wrap.parse()?], op, start.parse()?, count.parse()?)?
            }
            _ => return Err(format!("unknown request {line:?}").into()),
        };
        println!("{answer}");
    }
    Ok(())
}
