//! The `secant` command: arguments, files and messages. The cryptography is the library's.

#![allow(missing_docs, reason = "only the program and `fuzz/` use this library")]

mod commands;
mod curves;
mod date;
mod explain;
mod failure;
mod help;
mod input;
mod key_formats;
mod key_id;
mod key_options;
mod options;
mod output;
mod passphrase;
mod signatures;
mod sources;
mod stdio;
mod threads;
mod wiping;

use std::{env, error::Error, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser};
use secant::{Backend, text::fit_to_show};

// The readers that `fuzz/` drives.
use crate::{
    commands::Command,
    failure::{Failure, Status, tell},
    output::Output,
};
pub use crate::{
    commands::{batch, handshake::revoked},
    date::parse_period,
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

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    let status = wiping::wiped(run).unwrap_or_else(|failure| {
        tell(&fit_to_show(&format!("secant: {failure}"), env::args_os()));
        failure.status
    });
    ExitCode::from(status as u8)
}

/// Every command and option, with what is added to them in one place.
fn interface() -> clap::Command {
    help::with_examples(key_options::add(Arguments::command()))
}

fn parse() -> Result<Arguments, clap::Error> {
    let mut interface = interface();
    let matches = interface.try_get_matches_from_mut(env::args_os())?;
    key_options::remember(&interface, &matches);
    Arguments::from_arg_matches(&matches)
}

fn run() -> Result<Status, Failure> {
    if env::args_os().any(|argument| input::is_private_key_text(&argument.to_string_lossy())) {
        return Err(
            Failure::error("an argument holds a private key instead of its file's name")
                .advise("put the key in a file, or pipe it in and write -"),
        );
    }
    match parse() {
        Ok(arguments) => {
            Backend::active().map_err(|error| {
                Failure::from(error).advise("unset it to use the fastest back end")
            })?;
            key_options::check_are_used()?;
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
            let message = fit_to_show(&mistake.to_string(), env::args_os());
            message.lines().for_each(tell);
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
