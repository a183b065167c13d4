//! `secant-pgp`: a Stateless OpenPGP command line. The packets are the `pgp` crate's, and the ECDSA
//! and ECDH are Secant's.

#![allow(
    missing_docs,
    reason = "only the program and its checks use this library"
)]

pub mod armor;
pub mod certificate;
mod commands;
pub mod contents;
mod curves;
mod descriptor;
pub mod ecdh;
pub mod envelope;
mod failure;
mod files;
pub mod key;
pub mod keyring;
pub mod lock;
mod output;
pub mod packet;
mod passwords;
mod plaintext;
mod revocations;
mod signature;
pub mod signer;
pub mod time;
pub mod verification;

use std::process::ExitCode;

use clap::{
    Parser,
    error::{ContextKind, ContextValue, ErrorKind},
};
use secant::{Depth, secretly};

use crate::{
    commands::Command,
    failure::{Code, Failure, Result, shown, tell},
};

/// Stateless OpenPGP with elliptic curves. Data comes from standard input and goes to standard
/// output; keys, certificates and passwords are files, @ENV:NAME or @FD:NUMBER.
#[derive(Parser)]
#[command(name = "secant-pgp", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    // This wipes the copies of keys in the frames of this crate and of `pgp`, as deep as can be.
    secretly(Depth::of::<{ 64 << 10 }>(), run).map_or_else(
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
        Err(help) if !help.use_stderr() => return output::write(help.to_string().as_bytes()),
        Err(mistake) => mistake,
    };
    let code = match mistake.kind() {
        ErrorKind::InvalidSubcommand => Code::UnsupportedSubcommand,
        ErrorKind::MissingRequiredArgument
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => Code::MissingArgument,
        _ => Code::UnsupportedOption,
    };
    fit_to_show(mistake)
        .to_string()
        .lines()
        .for_each(failure::write_line);
    Err(Failure::new(code, "wrong usage"))
}

/// The parser's errors quote the argument at fault, which may be a key or hold a line end.
fn fit_to_show(mut mistake: clap::Error) -> clap::Error {
    for kind in [
        ContextKind::InvalidArg,
        ContextKind::InvalidValue,
        ContextKind::InvalidSubcommand,
    ] {
        if let Some(ContextValue::String(argument)) = mistake.get(kind)
            && let fit = shown(argument)
            && fit != *argument
        {
            mistake.insert(kind, ContextValue::String(fit));
            // The tip quotes it again.
            mistake.remove(ContextKind::Suggested);
        }
    }
    mistake
}
