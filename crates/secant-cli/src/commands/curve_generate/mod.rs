//! `secant curve generate`

mod gp;
mod search;

use std::{ops::RangeInclusive, time::Duration};

use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use secant::{CurveParameters, Outcome, text::decode_hex};

use self::{
    gp::{Gp, hex},
    search::{Field, SEED_BYTES},
};
use crate::{
    failure::{Failure, tell},
    output::Output,
};

/// From the smallest standard curves to the largest field that the library holds.
const FIELD_BITS: RangeInclusive<usize> = 112..=640;

#[derive(Args)]
pub struct Generate {
    #[command(flatten)]
    size: Size,
    /// The same seed gives the same curve [default: random, and shown]
    #[arg(long, value_name = "HEX", value_parser = parse_seed)]
    seed: Option<Box<[u8]>>,
    #[command(flatten)]
    output: Output,
}

#[derive(Args)]
#[group(required = true, multiple = false)]
struct Size {
    /// A curve of prime order over a prime of this many bits, 112 to 640
    #[arg(long, value_name = "N", value_parser = parse_bits)]
    prime_bits: Option<usize>,
    /// A curve with cofactor 2 or 4 over GF(2^M), for a prime M from 113 to 631
    #[arg(long, value_name = "M", value_parser = parse_degree)]
    binary_degree: Option<usize>,
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let sink = self.output.text()?;
        let mut gp = Gp::start()?;
        let seed = self.seed.map_or_else(random_seed, Ok)?;
        let (field, bits) = match (self.size.prime_bits, self.size.binary_degree) {
            (Some(bits), _) => (Field::prime(&mut gp, bits, &seed)?, bits),
            (None, Some(m)) => (Field::binary(&mut gp, m)?, m),
            (None, None) => unreachable!("clap requires one of them"),
        };
        let parameters = first_curve(&mut gp, &field, &seed, &progress(&field, bits))?;
        for finding in parameters.check().findings() {
            let (name, detail) = (finding.check, &finding.detail);
            match finding.outcome {
                Outcome::Fail => {
                    let cause = format!("the curve fails the {name} check: {detail}");
                    return Err(Failure::invalid(cause).advise("try another seed"));
                }
                Outcome::Warning => tell(&format!("secant: warning: {detail}")),
                _ => {}
            }
        }
        sink.finish_with(parameters.to_pem().as_bytes())
    }
}

fn first_curve(
    gp: &mut Gp,
    field: &Field,
    seed: &[u8],
    bar: &ProgressBar,
) -> Result<CurveParameters, Failure> {
    loop {
        if let Some(found) = field.try_candidate(gp, seed, bar.position())? {
            return Ok(found);
        }
        bar.inc(1);
    }
}

/// Drawn only on a terminal. Its length is the mean number of candidates, which a search may pass.
fn progress(field: &Field, bits: usize) -> ProgressBar {
    let expected = match field {
        Field::Prime(_) => 3 * bits / 2,
        Field::Binary(..) => bits / 4,
    };
    let template = "{bar:30} {pos} candidates, of about {len} on average; {elapsed}";
    let bar = ProgressBar::new(expected as u64)
        .with_style(ProgressStyle::with_template(template).expect("a valid template"))
        .with_finish(ProgressFinish::AndClear);
    bar.enable_steady_tick(Duration::from_millis(500));
    bar
}

fn random_seed() -> Result<Box<[u8]>, Failure> {
    let mut seed = [0; SEED_BYTES];
    getrandom::fill(&mut seed).map_err(|error| {
        Failure::error(format!("no random seed: {error}")).advise("give --seed")
    })?;
    tell(&format!(
        "secant: to repeat this curve, add --seed {}",
        hex(&seed)
    ));
    Ok(seed.into())
}

fn parse_seed(text: &str) -> Result<Box<[u8]>, &'static str> {
    match decode_hex(text.as_bytes()) {
        Some(seed) if seed.is_empty() => Err("the seed is empty"),
        Some(seed) => Ok(seed[..].into()),
        None => Err("the seed is not hex with two digits for each byte"),
    }
}

fn parse_bits(text: &str) -> Result<usize, String> {
    let (least, most) = FIELD_BITS.into_inner();
    let bits = text.parse().ok().filter(|bits| FIELD_BITS.contains(bits));
    bits.ok_or(format!("a field has {least} to {most} bits"))
}

fn parse_degree(text: &str) -> Result<usize, String> {
    let m = parse_bits(text)?;
    let primes = FIELD_BITS.filter(|m| (2..*m).all(|factor| m % factor != 0));
    match primes.min_by_key(|prime| prime.abs_diff(m)) {
        Some(prime) if prime != m => Err(format!(
            "a composite degree invites Weil descent; the nearest prime is {prime}"
        )),
        _ => Ok(m),
    }
}
