//! `secant speed`

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use clap::{Args, ValueEnum};
use secant::{Backend, Bytes, Curve, Error, PublicKey, SecretKey, Signature, batch};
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
    /// One key whose table was built beforehand
    VerifyPrepared,
    /// From the peer's encoded point, validation included
    Derive,
    /// For each of 1,024 digests under one key, the nonces included
    BatchSign,
    /// For each of 1,024 different keys, from the peers' encoded points
    BatchDerive,
    /// For each of 1,024 different keys
    BatchVerify,
    /// The same, of signatures that carry a hint
    BatchVerifyHinted,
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
        super::keep_pages();
        let backend = Backend::active()?.name();
        let mut sink = self.output.text()?;
        if !self.json {
            sink.write(row(["CURVE", "OP", "BACKEND", "µs/OP", "OPS/s"]).as_bytes())?;
        }
        let mut results = Vec::new();
        for curve in &self.curve {
            for op in &self.op {
                let ns = op.time(curve)?;
                let (curve, op) = (&curve.to_string(), &op.name());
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
    format!("{curve:<15} {op:<19} {backend:<8} {micros:>10} {rate:>10}\n")
}

impl Op {
    fn name(self) -> String {
        let value = self.to_possible_value();
        value
            .map(|value| value.get_name().into())
            .unwrap_or_default()
    }

    /// Nanoseconds for one operation.
    fn time(self, curve: &Curve) -> Result<f64, Error> {
        let is_hinted = matches!(self, Self::VerifyHinted | Self::BatchVerifyHinted);
        let has_one_key = matches!(self, Self::VerifyPrepared | Self::BatchSign);
        let inputs = &Input::all(curve, has_one_key, is_hinted)?;
        let decode = |input: &Input| PublicKey::from_sec1(curve.clone(), &input.peer);
        match self {
            Self::Keygen => each(inputs, |_| {
                Ok(SecretKey::generate(curve.clone())?.public_key())
            }),
            Self::Sign => each(inputs, |input| input.key.sign_digest(&input.digest)),
            Self::Verify | Self::VerifyHinted => each(inputs, |input| {
                input.public.verify_digest(&input.digest, &input.signature)
            }),
            Self::VerifyPrepared => {
                let key = inputs[0].public.prepare();
                each(inputs, |input| {
                    key.verify_digest(&input.digest, &input.signature)
                })
            }
            Self::Derive => each(inputs, |input| input.key.derive(&decode(input)?)),
            Self::BatchSign => best_round(INPUTS, || {
                batch::sign_digests(inputs.iter().map(|input| (&input.key, &input.digest[..])))
            }),
            Self::BatchDerive => best_round(INPUTS, || {
                let peers: Vec<_> = inputs.iter().map(decode).collect::<Result<_, _>>()?;
                Ok(batch::derive(
                    inputs.iter().map(|input| &input.key).zip(&peers),
                ))
            }),
            Self::BatchVerify | Self::BatchVerifyHinted => best_round(INPUTS, || {
                let items = inputs.iter();
                let items = items.map(|input| (&input.public, &input.digest[..], &input.signature));
                batch::verify_digests(items)
                    .into_iter()
                    .collect::<Result<(), _>>()
            }),
        }
    }
}

/// What any operation may need.
struct Input {
    key: SecretKey,
    public: PublicKey,
    peer: Bytes,
    digest: Bytes,
    signature: Signature,
}

impl Input {
    fn all(curve: &Curve, has_one_key: bool, is_hinted: bool) -> Result<Vec<Self>, Error> {
        let pairs = batch::keygen(curve, INPUTS + 1)?;
        let pair = |index: usize| &pairs[if has_one_key { 0 } else { index }];
        let digests = (0..INPUTS).map(|index| curve.default_hash().digest(&index.to_le_bytes()));
        let digests: Vec<_> = digests.collect();
        let signatures =
            batch::sign_digests((0..INPUTS).map(|at| (&pair(at).0, &digests[at][..])))?;
        let input = |(index, signature): (usize, Signature)| Self {
            key: pair(index).0.clone(),
            public: pair(index).1.clone(),
            peer: pairs[index + 1].1.to_sec1(false),
            digest: digests[index].clone(),
            signature: signature.with_hint(signature.hint().filter(|_| is_hinted)),
        };
        Ok(signatures.into_iter().enumerate().map(input).collect())
    }
}

/// [`best_round`] for an operation on one input after another.
fn each<O>(inputs: &[Input], operation: impl Fn(&Input) -> Result<O, Error>) -> Result<f64, Error> {
    let mut inputs = inputs.iter().cycle();
    best_round(STRIDE, || {
        let mut some = inputs.by_ref().take(STRIDE);
        some.try_for_each(|input| operation(black_box(input)).map(|output| drop(black_box(output))))
    })
}

/// The mean time of an operation in the fastest round, which is the one least disturbed. Each call
/// of `work` does `count` of them.
fn best_round<O>(count: usize, mut work: impl FnMut() -> Result<O, Error>) -> Result<f64, Error> {
    let (began, mut best) = (Instant::now(), f64::INFINITY);
    // The first round may build tables, so there are at least two.
    for round in 0..ROUNDS {
        if round >= 2 && began.elapsed() > ROUND * ROUNDS as u32 {
            break;
        }
        let (start, mut done) = (Instant::now(), 0);
        while done == 0 || start.elapsed() < ROUND {
            black_box(work()?);
            done += count;
        }
        best = best.min(start.elapsed().as_nanos() as f64 / done as f64);
    }
    Ok(best)
}
