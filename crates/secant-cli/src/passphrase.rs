//! Passphrases: from a file or a prompt, never from an argument.
//!
//! `--passphrase-file` is added here to every command that takes a `KEY`, and serves all its keys.

use std::{
    io::{self, IsTerminal},
    sync::OnceLock,
};

use clap::{Arg, ArgMatches, Command, value_parser};
use secant::{
    Error,
    text::{Buffer, to_utf8},
};

use crate::{
    failure::{Failure, escaped},
    input::Input,
};

const OPTION: &str = "passphrase-file";

static FILE: OnceLock<Input> = OnceLock::new();

pub fn with_option(command: Command) -> Command {
    let takes_key = command.get_arguments().any(|argument| {
        argument
            .get_value_names()
            .is_some_and(|names| names == ["KEY"])
    });
    let help = if takes_key || command.get_name() == "inspect" {
        "A file whose first line is the passphrase of an encrypted key"
    } else if command
        .get_arguments()
        .any(|argument| argument.get_id() == "encrypt")
    {
        "Encrypt the key with the first line of this file"
    } else {
        return command.mut_subcommands(with_option);
    };
    let option = Arg::new(OPTION).long(OPTION).value_name("FILE").help(help);
    command.arg(option.value_parser(value_parser!(Input)).display_order(91))
}

pub fn remember_option(matches: &ArgMatches) {
    if let Some((_, inner)) = matches.subcommand() {
        remember_option(inner);
    } else if let Ok(Some(file)) = matches.try_get_one::<Input>(OPTION) {
        FILE.get_or_init(|| file.clone());
    }
}

/// `--passphrase-file`
pub fn file() -> Option<&'static Input> {
    FILE.get()
}

/// The passphrase that opens `key`.
pub fn of_key(key: &Input) -> Result<Buffer, Failure> {
    // A pipe can be read only once, and a command may have two keys.
    static FIRST_LINE: OnceLock<Result<Buffer, Failure>> = OnceLock::new();
    match file() {
        Some(file) => FIRST_LINE.get_or_init(|| first_line(file)).clone(),
        None => ask(&format!("Passphrase for {}: ", escaped(&key.to_string())))
            .ok_or_else(|| key.blame(Error::PassphraseRequired)),
    }
}

/// The passphrase to encrypt with, if a file is given or `is_wanted`.
pub fn new(file: Option<&Input>, is_wanted: bool) -> Result<Option<Buffer>, Failure> {
    if let Some(file) = file {
        return match first_line(file)? {
            empty if empty.is_empty() => Err(file.blame(Error::EmptyPassphrase)),
            passphrase => Ok(Some(passphrase)),
        };
    }
    if !is_wanted {
        return Ok(None);
    }
    let ask = |prompt| {
        ask(prompt).ok_or_else(|| {
            Failure::error("--encrypt needs a terminal to ask for the passphrase")
                .advise("name a file that holds it: see --help")
        })
    };
    let passphrase = ask("New passphrase: ")?;
    if passphrase != ask("The same again: ")? {
        return Err(Failure::error("the passphrases differ").advise("try again"));
    }
    Ok(Some(passphrase))
}

/// Spaces count. A byte-order mark and the line end do not.
fn first_line(file: &Input) -> Result<Buffer, Failure> {
    let mut text = to_utf8(&file.read_small()?);
    let end = text
        .iter()
        .position(|&byte| (byte == b'\n') | (byte == b'\r'));
    let len = end.unwrap_or(text.len());
    text.truncate(len);
    Ok(text)
}

/// `None` if nobody is there to answer. A script that captures our messages must not hang.
fn ask(prompt: &str) -> Option<Buffer> {
    if !io::stdin().is_terminal() && !io::stderr().is_terminal() {
        return None;
    }
    Some(rpassword::prompt_password(prompt).ok()?.into_bytes().into())
}
