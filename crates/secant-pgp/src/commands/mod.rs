//! One file for each command that does more than print.

mod decrypt;
mod encrypt;
mod extract_cert;
mod generate_key;
mod sign;
mod verify;

use clap::Subcommand;

use crate::{
    curves,
    failure::{Code, Failure, Result},
    output,
};

#[derive(Subcommand)]
pub enum Command {
    /// Make a secret key
    GenerateKey(generate_key::GenerateKey),
    /// Write the certificate of a secret key
    ExtractCert(extract_cert::ExtractCert),
    /// Make detached signatures
    Sign(sign::Sign),
    /// Verify detached signatures
    Verify(verify::Verify),
    /// Encrypt, and perhaps sign
    Encrypt(encrypt::Encrypt),
    /// Decrypt, and perhaps verify
    Decrypt(decrypt::Decrypt),
    /// List the curves for generate-key --profile
    #[command(after_help = "Example:\n  secant-pgp list-profiles generate-key")]
    ListProfiles {
        /// The command whose profiles to list
        subcommand: String,
    },
    /// Print the name and version
    Version,
}

impl Command {
    pub fn run(self) -> Result {
        match self {
            Self::GenerateKey(command) => command.run(),
            Self::ExtractCert(command) => command.run(),
            Self::Sign(command) => command.run(),
            Self::Verify(command) => command.run(),
            Self::Encrypt(command) => command.run(),
            Self::Decrypt(command) => command.run(),
            Self::ListProfiles { subcommand } if subcommand == "generate-key" => {
                let lines = curves::ALL.map(|(curve, note)| format!("{curve}: {note}\n"));
                output::write(lines.concat().as_bytes())
            }
            Self::ListProfiles { .. } => Err(Failure::new(
                Code::UnsupportedProfile,
                "only generate-key has profiles",
            )),
            Self::Version => {
                output::write(concat!("secant-pgp ", env!("CARGO_PKG_VERSION"), "\n").as_bytes())
            }
        }
    }
}
