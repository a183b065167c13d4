//! `secant key check`

use clap::Args;

use crate::{failure::Failure, input::Input, options::Keys, output::Output};

#[derive(Args)]
pub struct Check {
    /// A private key, a public key or a certificate, or - for standard input
    #[arg(default_value = "-")]
    key: Input,
    /// Leave out the test that a public key is in the subgroup of order n
    #[arg(long)]
    partial: bool,
    #[command(flatten)]
    keys: Keys,
    #[command(flatten)]
    output: Output,
}

impl Check {
    pub fn run(self) -> Result<(), Failure> {
        self.output.text()?.finish_with_verdict(self.check())
    }

    fn check(&self) -> Result<String, Failure> {
        let file = self.keys.read(&self.key)?;
        let outcome = if self.partial {
            file.check_partial()
        } else {
            file.public_half().map(drop)
        };
        outcome.map_err(|error| self.key.blame(error))?;
        let kind = match (file.is_secret(), self.partial) {
            (true, _) => "private key",
            (false, false) => "public key",
            (false, true) => "public key (subgroup not tested)",
        };
        let caution = match file.is_from_certificate() {
            true => "; only the key was checked, not the certificate",
            false => "",
        };
        Ok(format!("valid {} {kind}{caution}", file.curve()))
    }
}
