//! `secant-pgp`: a Stateless OpenPGP command line. The packets are the `pgp` crate's, and the ECDSA
//! and ECDH are Secant's.

mod armor;
mod certificate;
mod commands;
mod curves;
mod ecdh;
mod failure;
mod files;
mod key;
mod keyring;
mod plaintext;
mod signer;
mod time;
mod verification;

use std::process::ExitCode;

use clap::{Parser, error::ErrorKind};

use crate::{
    commands::Command,
    failure::{Code, Failure, Result, tell},
};

/// Stateless OpenPGP with elliptic curves. Data comes from standard input and goes to standard
/// output; keys, certificates and passwords are files, @ENV:NAME or @FD:NUMBER.
#[derive(Parser)]
#[command(name = "secant-pgp", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    run().map_or_else(
        |failure| {
            tell(&failure.message);
            ExitCode::from(failure.code as u8)
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result {
    let mistake = match Arguments::try_parse() {
        Ok(arguments) => {
            secant::Backend::active()?;
            return arguments.command.run();
        }
        Err(help) if !help.use_stderr() => return files::write_output(help.to_string().as_bytes()),
        Err(mistake) => mistake,
    };
    let code = match mistake.kind() {
        ErrorKind::InvalidSubcommand => Code::UnsupportedSubcommand,
        ErrorKind::MissingRequiredArgument
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Code::MissingArgument,
        _ => Code::UnsupportedOption,
    };
    mistake.to_string().lines().for_each(failure::write_line);
    Err(Failure::new(code, "wrong usage"))
}
