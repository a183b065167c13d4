//! `secant speed`

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use secant::{Backend, Bytes, Curve, Error, PublicKey, SecretKey};
use serde_json::{Value, json};

use crate::{curves::parse_curve, failure::Failure, output::Output};

/// Inputs taken in turn, so that the branch predictor cannot learn one of them.
const INPUTS: usize = 1024;
const ROUNDS: usize = 10;
const ROUND: Duration = Duration::from_millis(30);
/// Operations between two looks at the clock.
const STRIDE: usize = 16;

#[derive(Args)]
pub struct Speed {
    /// A curve to time; may be repeated [default: NIST's fifteen and secp256k1]
    #[arg(long, value_parser = parse_curve)]
    curve: Vec<Curve>,
    /// An operation to time; may be repeated [default: all]
    #[arg(long)]
    op: Vec<Op>,
    /// Write a JSON array
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: Output,
}

#[derive(Clone, Copy, ValueEnum)]
enum Op {
    /// A key pair
    Keygen,
    /// Default signing of a digest, the nonce included
    Sign,
    /// A decoded key; 1,024 different keys in turn
    Verify,
    /// The same, of signatures that carry a hint
    VerifyHinted,
    /// From the peer's encoded point, validation included
    Derive,
}

impl Speed {
    pub fn run(mut self) -> Result<(), Failure> {
        if self.curve.is_empty() {
            let is_nist =
                |curve: &Curve| curve.aliases().iter().any(|name| name.starts_with("nist"));
            self.curve
                .extend(Curve::all().filter(is_nist).chain([Curve::SECP256K1]));
        }
        if self.op.is_empty() {
            self.op.extend(Op::value_variants());
        }
        let backend = Backend::active()?.name();
        let mut sink = self.output.text()?;
        if !self.json {
            sink.write(row(["CURVE", "OP", "BACKEND", "µs/OP", "OPS/s"]).as_bytes())?;
        }
        let mut results = Vec::new();
        for curve in &self.curve {
            for op in &self.op {
                let ns = op.time(curve)?;
                let (curve, op) = (&curve.to_string(), op.name());
                if self.json {
                    let ns = (ns * 10.0).round() / 10.0;
                    results.push(
                        json!({"curve": curve, "op": op, "backend": backend, "ns_per_op": ns}),
                    );
                } else {
                    let (micros, rate) = (format!("{:.2}", ns / 1e3), format!("{:.0}", 1e9 / ns));
                    sink.write(row([curve, op, backend, &micros, &rate]).as_bytes())?;
                }
            }
        }
        if self.json {
            sink.write(format!("{:#}\n", Value::from(results)).as_bytes())?;
        }
        sink.finish_with(b"")
    }
}

fn row([curve, op, backend, micros, rate]: [&str; 5]) -> String {
    format!("{curve:<15} {op:<13} {backend:<8} {micros:>10} {rate:>10}\n")
}

impl Op {
    fn name(self) -> &'static str {
        match self {
            Self::Keygen => "keygen",
            Self::Sign => "sign",
            Self::Verify => "verify",
            Self::VerifyHinted => "verify-hinted",
            Self::Derive => "derive",
        }
    }

    /// Nanoseconds for one operation.
    fn time(self, curve: &Curve) -> Result<f64, Error> {
        let new_key = || SecretKey::generate(curve.clone());
        let digest = |index: usize| curve.default_hash().digest(&index.to_le_bytes());
        match self {
            Self::Keygen => best_round(|_| Ok(()), |()| Ok(new_key()?.public_key())),
            Self::Sign => best_round(
                |index| Ok((new_key()?, digest(index))),
                |(key, digest)| key.sign_digest(digest),
            ),
            Self::Verify | Self::VerifyHinted => best_round(
                |index| {
                    let (key, digest) = (new_key()?, digest(index));
                    let signature = key.sign_digest(&digest)?;
                    let hint = signature
                        .hint()
                        .filter(|_| matches!(self, Self::VerifyHinted));
                    Ok((key.public_key(), signature.with_hint(hint), digest))
                },
                |(key, signature, digest)| key.verify_digest(digest, signature),
            ),
            Self::Derive => best_round(
                |_| Ok((new_key()?, new_key()?.public_key().to_sec1(false))),
                |(key, peer): &(SecretKey, Bytes)| {
                    key.derive(&PublicKey::from_sec1(curve.clone(), peer)?)
                },
            ),
        }
    }
}

/// The mean time of `operation` in the fastest round, which is the one least disturbed.
fn best_round<I, O>(
    make_input: impl Fn(usize) -> Result<I, Error>,
    operation: impl Fn(&I) -> Result<O, Error>,
) -> Result<f64, Error> {
    let inputs: Vec<I> = (0..INPUTS).map(make_input).collect::<Result<_, _>>()?;
    let mut inputs = inputs.iter().cycle();
    let mut best = f64::INFINITY;
    for _ in 0..ROUNDS {
        let (start, mut count) = (Instant::now(), 0);
        while count == 0 || start.elapsed() < ROUND {
            for input in inputs.by_ref().take(STRIDE) {
                black_box(operation(black_box(input))?);
            }
            count += STRIDE;
        }
        best = best.min(start.elapsed().as_nanos() as f64 / count as f64);
    }
    Ok(best)
}
