//! `secant key generate`

use clap::Args;
use secant::{Curve, SecretKey};

use crate::{
    failure::{Failure, tell},
    options::parse_curve,
    output::Output,
};

/// The least strength that SP 800-57 allows for new keys.
const LEAST_STRENGTH: usize = 112;

#[derive(Args)]
pub struct Generate {
    /// A name, alias or OID from `secant curve list`
    #[arg(long, value_parser = parse_curve, default_value = "P-256")]
    curve: Curve,
    #[command(flatten)]
    output: Output,
}

impl Generate {
    pub fn run(self) -> Result<(), Failure> {
        let sink = self.output.text()?.secret();
        let strength = self.curve.order_bits() / 2;
        if strength < LEAST_STRENGTH {
            tell(&format!(
                "secant: warning: {} has about {strength} bits of strength, below \
                 {LEAST_STRENGTH}; use it only where a peer demands it",
                self.curve
            ));
        }
        sink.finish_with(SecretKey::generate(self.curve)?.to_pkcs8_pem().as_bytes())
    }
}
