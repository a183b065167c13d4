//! `secant-pgp decrypt`

use clap::Args;
use pgp::types::KeyDetails;

use crate::{
    contents::Contents,
    envelope::Envelope,
    failure::{Code, Failure, Result, tell},
    files::Name,
    keyring::Keyring,
    output,
    passwords::Passwords,
    plaintext,
    time::{Bound, parse_bound},
    verification::Verifier,
};

#[derive(Args)]
#[command(
    after_help = "Nothing is written until the whole message has passed its integrity check. \
A missing or bad signature does not fail the command: it leaves --verifications-out empty.

Examples:
  secant-pgp decrypt depot.key < readings.asc > readings.csv
  secant-pgp decrypt --verify-with meter.cert --verifications-out signers.txt depot.key \\
      < readings.asc > readings.csv && test -s signers.txt"
)]
pub struct Decrypt {
    /// The secret keys
    #[arg(required = true)]
    keys: Vec<Name>,
    /// The certificates of the signers to accept; may be repeated
    #[arg(long, value_name = "CERTS")]
    verify_with: Vec<Name>,
    /// A new file for the good signatures, as `verify` writes them
    #[arg(long, value_name = "FILE", alias = "verify-out")]
    verifications_out: Option<Name>,
    /// Ignore signatures made before this time, such as 2030-01-31T12:00:00Z
    #[arg(long, value_name = "DATE", default_value = "-", value_parser = parse_bound)]
    #[arg(requires = "verify_with")]
    verify_not_before: Bound,
    /// Ignore signatures made after this time, and judge expiry at it
    #[arg(long, value_name = "DATE", default_value = "now", value_parser = parse_bound)]
    #[arg(requires = "verify_with")]
    verify_not_after: Bound,
    /// The most that a compressed message may grow to
    #[arg(long, value_name = "BYTES", default_value_t = 256 << 20)]
    max_decompressed: u64,
    #[command(flatten)]
    passwords: Passwords,
}

impl Decrypt {
    pub fn run(self) -> Result {
        if self.verify_with.is_empty() == self.verifications_out.is_some() {
            let cause = "--verify-with and --verifications-out need each other";
            return Err(Failure::new(Code::IncompleteVerification, cause));
        }
        let passwords = self.passwords.read()?;
        let signers = Keyring::read(&self.verify_with)?.supported();
        let keys = Keyring::read(&self.keys)?.supported();
        let report = match &self.verifications_out {
            Some(name) => Some((name, name.open_for_output()?)),
            None => None,
        };

        let (packets, reader) = Envelope::read()?.open(&keys, &passwords)?;
        let Contents {
            data,
            is_text,
            signatures,
        } = Contents::read(packets, self.max_decompressed)?;
        let verifier = Verifier {
            certificates: &signers,
            not_before: self.verify_not_before,
            not_after: self.verify_not_after,
            reader: Some(reader.primary.fingerprint()),
        };
        let verdicts = verifier.judge(&signatures, |digester| digester.read(&data[..]))?;

        // The mode is not signed, so it may not change bytes that a signature vouches for.
        if is_text && !verdicts.has_binary {
            output::write(&plaintext::with_line_feeds(&data))?;
        } else {
            output::write(&data)?;
        }
        // Last, so that it never vouches for data that was written only in part.
        if let Some((name, destination)) = report {
            let written = destination.finish(verdicts.lines.as_bytes());
            written.map_err(|error| name.unwritable(error))?;
            if let Err(failure) = verdicts.require_one() {
                tell(&format!("warning: {}", failure.message));
            }
        }
        Ok(())
    }
}
