//! `secant-pgp verify`

use std::io::{self, Seek};

use clap::Args;
use pgp::{packet::Signature, types::Tag};

use crate::{
    failure::{Failure, Result},
    files::{self, Name, unreadable_input},
    keyring::Keyring,
    output,
    packet::Packet,
    time::{Bound, parse_bound},
    verification::{MAX_SIGNATURES, Verifier},
};

const SPOOLED_IN_MEMORY: usize = 16 << 20;

#[derive(Args)]
#[command(
    after_help = "Each good signature gives a line: its time, the fingerprints of its key and \
its certificate, and its mode. With none, the exit code is 3.

Example:
  secant-pgp verify report.sig meter.cert < report.pdf"
)]
pub struct Verify {
    /// The detached signatures
    signatures: Name,
    /// The certificates of the signers to accept
    #[arg(required = true)]
    certs: Vec<Name>,
    /// Ignore signatures made before this time, such as 2030-01-31T12:00:00Z
    #[arg(long, value_name = "DATE", default_value = "-", value_parser = parse_bound)]
    not_before: Bound,
    /// Ignore signatures made after this time, and judge expiry at it
    #[arg(long, value_name = "DATE", default_value = "now", value_parser = parse_bound)]
    not_after: Bound,
}

impl Verify {
    pub fn run(self) -> Result {
        let signatures = signatures_in(self.signatures.read_beside_input()?)
            .map_err(|failure| failure.about(&self.signatures))?;
        let verifier = Verifier {
            certificates: &Keyring::read(&self.certs)?.supported(),
            not_before: self.not_before,
            not_after: self.not_after,
            reader: None,
        };

        // Standard input can be read only once, so several passes need a copy.
        let passes = signatures
            .iter()
            .filter(|signature| verifier.issuers_of(signature).next().is_some())
            .count();
        let mut copy = tempfile::spooled_tempfile(SPOOLED_IN_MEMORY);
        if passes > 1 {
            io::copy(&mut io::stdin(), &mut copy).map_err(unreadable_input)?;
        }
        let verdicts = verifier.judge(&signatures, |digester| {
            if passes == 1 {
                return digester.read(io::stdin());
            }
            copy.rewind().map_err(unreadable_input)?;
            digester.read(&mut copy)
        })?;
        verdicts.require_one()?;
        output::write(verdicts.lines.as_bytes())
    }
}

fn signatures_in(file: files::Buffer) -> Result<Vec<Signature>> {
    let packets = Packet::all_in(file)?;
    let signatures: Vec<_> = packets.iter().filter_map(Packet::signature).collect();
    if signatures.is_empty() || packets.iter().any(|packet| packet.tag != Tag::Signature) {
        return Err(Failure::bad_data(
            "this is not a detached signature; it comes before the certificates",
        ));
    }
    if signatures.len() > MAX_SIGNATURES {
        return Err(Failure::bad_data(format!(
            "it holds more than {MAX_SIGNATURES} signatures"
        )));
    }
    Ok(signatures)
}
