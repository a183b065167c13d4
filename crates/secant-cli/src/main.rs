//! The `secant` command: arguments, files and messages. The cryptography is the library's.

mod commands;
mod curves;
mod failure;
mod input;
mod options;
mod output;
mod signatures;

use std::{error::Error, process::ExitCode};

use clap::Parser;
use secant::Backend;

use crate::{
    commands::Command,
    failure::{Failure, Status, tell},
    output::Output,
};

/// Sign, verify and agree on keys with elliptic curves.
#[derive(Parser)]
#[command(
    name = "secant",
    version,
    after_help = "Exit status: 0 done or valid; 1 a curve, key or signature fails a check; \
                  2 wrong usage, or input that cannot be read."
)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

fn main() -> ExitCode {
    let status = run().unwrap_or_else(|failure| {
        tell(&format!("secant: {failure}"));
        failure.status
    });
    ExitCode::from(status as u8)
}

fn run() -> Result<Status, Failure> {
    match Arguments::try_parse() {
        Ok(arguments) => {
            Backend::active().map_err(|error| {
                Failure::from(error).advise("unset it to use the fastest back end")
            })?;
            arguments.command.run()
        }
        Err(mistake) if mistake.use_stderr() => {
            // A curve is loaded as its argument is parsed, and may fail a check.
            if let Some(failure) = mistake
                .source()
                .and_then(|source| source.downcast_ref::<Failure>())
            {
                return Err(failure.clone());
            }
            mistake.to_string().lines().for_each(tell);
            Ok(Status::Error)
        }
        Err(help) => {
            Output::default()
                .text()?
                .finish_with(help.to_string().as_bytes())?;
            Ok(Status::Done)
        }
    }
}
